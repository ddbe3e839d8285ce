//! One share of a count, as data that can be stored and taken up again.

use std::collections::HashSet;
use std::num::NonZeroU32;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::fingerprint::fingerprint;
use super::ledger::{Ledger, ShardRun};
use super::outcome::Counted;
use super::parts::{self, SQUARE_SYMMETRIES, Subtotal};
use super::shard::Shard;
use crate::methods::fitted::ByReversibleSquares;
use crate::methods::{Method, Split};
use crate::model::{Count, Error, Limit, Puzzle, Reason};
use crate::presolve::{KeptValues, Model, Presolved, Runs, presolve};
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::{Control, Log, Report};
use crate::select;

const MOST_SHARDS: u32 = 1_000_000;

type Save<'a> = &'a mut dyn FnMut(&Checkpoint) -> ControlFlow<()>;

/// How far one shard of a count has come.
///
/// Its serde form is a stored format: every later release reads it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Checkpoint {
    puzzle: String,
    shard: Shard,
    has_classes: bool,
    /// For a named figure with classes, the number of its rotations and reflections.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    symmetries: Option<NonZeroU32>,
    /// What presolve had left of the pool, if that was not all of it. The splits are over those.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    kept_values: Option<KeptValues>,
    /// The answer, if it needed no search.
    outright: Option<Outright>,
    parts: Vec<Record>,
    /// Where several runs of consecutive values may fit, the same shard of each, in ascending
    /// order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    runs: Vec<Checkpoint>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Outright {
    /// 0 or 1.
    Total(u64),
    /// Infinitely many, with this many parameters.
    Free(usize),
    /// This many most-perfect squares. New state has a split for them instead.
    Reversible(Count),
}

/// One of the count's parts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Record {
    times: u32,
    split: Split,
    ledger: Ledger,
}

impl Checkpoint {
    /// Plans shard `index`, counted from 0, of `shards`.
    /// `None` means that the stop signal came first.
    pub fn new(
        puzzle: &Puzzle,
        index: u32,
        shards: u32,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        if shards > MOST_SHARDS {
            return Err(Error::invalid(
                "the number of shards is past the limit of 1,000,000",
            ));
        }
        let images = puzzle.images();
        let mut checkpoint = Self {
            puzzle: fingerprint(puzzle),
            shard: Shard {
                index: 0,
                of: shards,
            },
            has_classes: images.is_some(),
            symmetries: images
                .filter(|&it| it != SQUARE_SYMMETRIES || puzzle.shape().name().is_some())
                .and_then(NonZeroU32::new),
            kept_values: None,
            outright: None,
            parts: Vec::new(),
            runs: Vec::new(),
        };
        match checkpoint.plan(puzzle, &control.without_settings()) {
            Ok(()) => {}
            Err(Halt::Impossible(_)) => checkpoint.outright = Some(Outright::Total(0)),
            Err(Halt::Stopped) => return Ok(None),
            Err(Halt::Refused(error)) => return Err(error),
        }
        checkpoint.sibling(index).map(Some)
    }

    fn plan(&mut self, puzzle: &Puzzle, control: &Control) -> Result<(), Halt> {
        match presolve(puzzle, control)? {
            Presolved::Rational => {
                let space = select::rational_space(puzzle, &control.quiet(), &mut Log::new())?;
                self.outright = Some(match space.free() {
                    0 => Outright::Total(1),
                    free => Outright::Free(free),
                });
            }
            Presolved::Runs(runs) => {
                for start in runs.starts()? {
                    let planned = Self::new(&*runs.case(start)?, 0, self.shard.of, control)?;
                    self.runs.push(planned.ok_or(Halt::Stopped)?);
                }
            }
            Presolved::Discrete(model) => {
                self.kept_values = model.kept_values;
                for part in parts::of(&model, control)? {
                    let split = part
                        .choose(control)?
                        .enumerator
                        .split(Some(self.shard.of), control)?;
                    self.parts.push(Record {
                        times: part.times,
                        split,
                        ledger: Ledger::default(),
                    });
                }
            }
        }
        Ok(())
    }

    /// Another shard of the same count, with the same split and no work done.
    pub fn sibling(&self, index: u32) -> Result<Self, Error> {
        let shards = self.shard.of;
        if index >= shards {
            return Err(Error::invalid(format!(
                "there is no shard {index} of {shards}: shards count from 0"
            )));
        }
        let mut sibling = self.clone();
        sibling.shard.index = index;
        for part in &mut sibling.parts {
            part.ledger = Ledger::default();
        }
        for run in &mut sibling.runs {
            *run = run.sibling(index)?;
        }
        Ok(sibling)
    }

    /// The shard's index, and the number of shards.
    pub fn shard(&self) -> (u32, u32) {
        (self.shard.index, self.shard.of)
    }

    /// Whether it belongs to this puzzle.
    pub fn is_for(&self, puzzle: &Puzzle) -> bool {
        self.puzzle == fingerprint(puzzle)
    }

    /// Whether the shard is counted to its end.
    pub fn is_done(&self) -> bool {
        self.parts.iter().all(|part| part.ledger.is_done()) && self.runs.iter().all(Self::is_done)
    }

    /// Counts on until the shard is done, the stop signal comes or `save` breaks.
    ///
    /// Whenever `due` turns true, and at the end, the threads pause and `save` gets the state.
    pub fn advance(
        &mut self,
        puzzle: &Puzzle,
        control: &Control,
        due: &(dyn Fn() -> bool + Sync),
        mut save: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<Report<Counted>, Error> {
        if !self.is_for(puzzle) {
            return Err(Error::invalid("the state belongs to another puzzle"));
        }
        let mut log = Log::new();
        // A reason is not stored, since it is quick to find again.
        let mut proof: Option<Reason> = None;
        match self.count_on(puzzle, control, due, &mut save, &mut log) {
            Ok(()) | Err(Halt::Stopped) => {}
            // A later release may prove at once what an earlier one set out to search for.
            Err(Halt::Impossible(reason)) => {
                proof = Some(reason);
                if !self.is_done() {
                    for part in &mut self.parts {
                        part.ledger.close();
                    }
                    let _nothing_is_left_to_stop = save(self);
                }
            }
            // A finished count stands, unless it rests on where an open range is cut off.
            Err(Halt::Refused(error)) => {
                let is_cut_off = puzzle.rules().values.is_open() && error == Limit::Value.into();
                if is_cut_off || !self.is_done() {
                    return Err(error);
                }
            }
        }
        let mut report = Self::merge(std::slice::from_ref(self))?;
        report.algorithm = log.algorithm;
        match &mut report.outcome {
            Counted::Complete { reason, .. } => *reason = proof,
            Counted::Stopped { at_least } if self.is_done() => {
                report.outcome = Counted::Shard {
                    subtotal: std::mem::take(at_least),
                };
            }
            _ => {}
        }
        Ok(report)
    }

    fn count_on(
        &mut self,
        puzzle: &Puzzle,
        control: &Control,
        due: &(dyn Fn() -> bool + Sync),
        save: Save,
        log: &mut Log,
    ) -> Result<(), Halt> {
        let control = &control.without_settings();
        match presolve(puzzle, control)? {
            Presolved::Rational => select::rational_space(puzzle, control, log).map(drop),
            Presolved::Runs(runs) => self.count_runs_on(&runs, control, due, save, log),
            Presolved::Discrete(_) if matches!(self.outright, Some(Outright::Reversible(_))) => {
                log.algorithm = ByReversibleSquares.name();
                Ok(())
            }
            // Writing the equations down shows again why there is no solution.
            Presolved::Discrete(model) if self.parts.is_empty() => model.system(control).map(drop),
            Presolved::Discrete(_) => {
                let model = Model::stored(puzzle, self.kept_values, control)?;
                self.count_parts_on(&model, control, due, save, log)
            }
        }
    }

    fn count_parts_on(
        &mut self,
        model: &Model,
        control: &Control,
        due: &(dyn Fn() -> bool + Sync),
        save: Save,
        log: &mut Log,
    ) -> Result<(), Halt> {
        let parts = parts::of(model, control)?;
        if parts.len() != self.parts.len() {
            return Err(Split::misfit().into());
        }
        for (index, part) in parts.iter().enumerate() {
            let Record { split, ledger, .. } = &self.parts[index];
            let chosen = select::resume(part.model(), split, &part.control(control))?;
            if !ledger
                .positions()
                .all(|it| chosen.enumerator.holds(it, control))
            {
                return Err(Split::misfit().into());
            }
            if index == 0 {
                log.algorithm = chosen.decision.algorithm;
                control.announce(chosen.decision);
            }
            let report = |share: f64| control.report(part.overall(share));
            if ledger.is_done() {
                continue;
            }
            let run = ShardRun::new(&chosen, self.shard, part.reporting(control, &report), due);
            while !self.parts[index].ledger.is_done() {
                self.parts[index].ledger.run(&run)?;
                if save(self).is_break() || control.stopped() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn count_runs_on(
        &mut self,
        runs: &Runs,
        control: &Control,
        due: &(dyn Fn() -> bool + Sync),
        save: Save,
        log: &mut Log,
    ) -> Result<(), Halt> {
        let cases = self.runs.len();
        if runs.starts()?.count() != cases {
            return Err(Split::misfit().into());
        }
        for (index, start) in runs.starts()?.enumerate() {
            let mut run = self.runs[index].clone();
            if run.is_done() {
                continue;
            }
            let report = |share: f64| control.report((index as f64 + share) / cases as f64);
            let mut flow = ControlFlow::Continue(());
            let mut save_run = |run: &Self| {
                self.runs[index] = run.clone();
                flow = save(self);
                flow
            };
            let (case, control) = (runs.case(start)?, control.progress(&report));
            log.algorithm = run
                .advance(&case, &control, due, &mut save_run as Save)?
                .algorithm;
            if flow.is_break() || !run.is_done() {
                break;
            }
        }
        Ok(())
    }

    /// Adds up shards. The count is complete only if every shard is there and done.
    pub fn merge(shards: &[Self]) -> Result<Report<Counted>, Error> {
        let first = shards
            .first()
            .ok_or_else(|| Error::invalid("there are no shards"))?;
        first.require_siblings(shards)?;
        let mut subtotals = Vec::new();
        let mut nodes: u64 = 0;
        for (index, record) in first.parts.iter().enumerate() {
            let ledgers = || shards.iter().map(|shard| &shard.parts[index].ledger);
            if !select::has_split(&record.split) {
                return Err(Split::misfit());
            }
            let solutions = record
                .split
                .solutions(ledgers().map(Ledger::counted).sum())?;
            subtotals.push(Subtotal {
                times: record.times,
                solutions,
            });
            nodes = ledgers()
                .map(|ledger| ledger.nodes)
                .fold(nodes, u64::saturating_add);
        }
        let mut of_runs = Vec::new();
        for index in 0..first.runs.len() {
            let of_run: Vec<Self> = shards.iter().map(|it| it.runs[index].clone()).collect();
            let merged = Self::merge(&of_run)?;
            nodes = nodes.saturating_add(merged.nodes);
            of_runs.push(merged.outcome);
        }
        let is_whole = shards.len() == first.shard.of as usize && shards.iter().all(Self::is_done);
        let symmetries = first.symmetries.map_or(SQUARE_SYMMETRIES, u32::from);
        let images = first.has_classes.then_some(symmetries);
        let outcome = match first.outright.clone() {
            _ if !of_runs.is_empty() => Counted::added_up(&of_runs),
            _ if !is_whole => parts::stopped(subtotals),
            Some(Outright::Free(free)) => Counted::Infinite { free },
            Some(Outright::Reversible(total)) => parts::outright(images, total),
            Some(Outright::Total(total)) => parts::combine(
                images,
                vec![Subtotal {
                    times: symmetries,
                    solutions: total.into(),
                }],
            ),
            None if subtotals.is_empty() => return Err(Split::misfit()),
            None => parts::combine(images, subtotals),
        };
        Ok(Report {
            bound: None,
            outcome,
            nodes,
            counters: None,
            algorithm: Algorithm::MERGE,
        })
    }

    /// The shards must be different shares of this count, by this split.
    fn require_siblings(&self, shards: &[Self]) -> Result<(), Error> {
        let plan = self.sibling(0)?;
        let mut seen = HashSet::new();
        for other in shards {
            let fault = if other.puzzle != self.puzzle {
                "belong to different puzzles"
            } else if other.sibling(0)? != plan {
                "come from different splits of the count"
            } else if other.shard.index >= other.shard.of || !seen.insert(other.shard.index) {
                "overlap"
            } else {
                continue;
            };
            return Err(Error::invalid(format!(
                "shards {} and {} {fault}",
                self.shard, other.shard
            )));
        }
        Ok(())
    }
}
