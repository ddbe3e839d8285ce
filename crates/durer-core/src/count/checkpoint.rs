//! One share of a count, as data that can be stored and taken up again.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::fingerprint::fingerprint;
use super::ledger::Ledger;
use super::split::{Shard, Split};
use super::work::Work;
use super::{Count, Counted, combine, count_rationals, has_classes, parts, settle};
use crate::algebra::{Halt, Problem};
use crate::model::{Error, Limit, Puzzle, Values};
use crate::{Control, Report};

const MOST_SHARDS: u32 = 1_000_000;

/// How far one shard of a count has come. Its serde form is a stored format: every later release reads it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    puzzle: String,
    shard: Shard,
    has_classes: bool,
    /// The answer, if it needed no search.
    outright: Option<Outright>,
    parts: Vec<Record>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Outright {
    Total(u64),
    Free(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Record {
    times: u32,
    split: Split,
    ledger: Ledger,
}

impl Checkpoint {
    /// Plans shard `index`, counted from 0, of `shards`. `None` means that the stop signal came first.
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
        let mut records = Vec::new();
        let planned = settle(puzzle, |_| {
            if puzzle.rules().values == Values::Any {
                return count_rationals(puzzle, control);
            }
            let problem = Problem::new(puzzle, control)?;
            for part in parts(&problem, control)? {
                let split = Work::new(&problem, &part, Some(shards), control)?.split;
                records.push(Record {
                    times: part.times,
                    split,
                    ledger: Ledger::default(),
                });
            }
            Ok(Counted::Shard { subtotal: 0.into() })
        });
        let outright = match planned?.outcome {
            Counted::Stopped { .. } => return Ok(None),
            Counted::Complete { total, .. } => Some(Outright::Total((total != 0.into()).into())),
            Counted::Infinite { free } => Some(Outright::Free(free)),
            Counted::Shard { .. } => None,
        };
        let shard = Shard {
            index: 0,
            of: shards,
        };
        Self {
            puzzle: fingerprint(puzzle),
            shard,
            has_classes: has_classes(puzzle),
            outright,
            parts: records,
        }
        .sibling(index)
        .map(Some)
    }

    /// Another shard of the same count, with the same split and no work done.
    pub fn sibling(&self, index: u32) -> Result<Self, Error> {
        if index >= self.shard.of {
            return Err(Error::invalid(format!(
                "there is no shard {index} of {}: shards count from 0",
                self.shard.of
            )));
        }
        let mut sibling = Self {
            shard: Shard {
                index,
                ..self.shard
            },
            ..self.clone()
        };
        sibling
            .parts
            .iter_mut()
            .for_each(|part| part.ledger = Ledger::default());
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
        self.parts.iter().all(|part| part.ledger.is_done())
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
        let pause = || control.stopped() || due();
        let mut run = || -> Result<(), Halt> {
            if puzzle.rules().values == Values::Any {
                // Only a count of 0 has anything to find again: its reason.
                if self.outright == Some(Outright::Total(0)) {
                    count_rationals(puzzle, control)?;
                }
                return Ok(());
            }
            let problem = Problem::new(puzzle, control)?;
            let parts = parts(&problem, control)?;
            for (index, part) in parts.iter().enumerate() {
                let record = self
                    .parts
                    .get(index)
                    .filter(|_| parts.len() == self.parts.len())
                    .ok_or_else(Split::misfit)?;
                let work = Work::restore(&problem, part, &record.split, &record.ledger, control)?;
                while !self.parts[index].ledger.is_done() {
                    let ledger = &mut self.parts[index].ledger;
                    *ledger =
                        std::mem::take(ledger).run(&work, self.shard, &control.stop_when(&pause));
                    if save(self).is_break() || control.stopped() {
                        return Ok(());
                    }
                }
            }
            Ok(())
        };
        let is_open_range = matches!(puzzle.rules().values, Values::From(_));
        let mut proof = None;
        match run() {
            // An earlier release may have stored a count of an open range that ends at the limit.
            Err(Halt::Refused(error @ Error::Limit(Limit::Value))) if is_open_range => {
                return Err(error);
            }
            Err(Halt::Impossible(reason)) if self.is_done() => proof = Some(reason),
            Err(Halt::Refused(_)) if self.is_done() => {}
            Err(Halt::Refused(error)) => return Err(error),
            // A later release may prove at once what an earlier one set out to search for.
            Err(Halt::Impossible(reason)) => {
                proof = Some(reason);
                self.parts
                    .iter_mut()
                    .for_each(|part| (part.ledger.next, part.ledger.open) = (None, Vec::new()));
                let _ = save(self);
            }
            Ok(()) | Err(Halt::Stopped) => {}
        }
        let mut report = Self::merge(std::slice::from_ref(self))?;
        // The reason is not stored, since it is quick to find again.
        if let Counted::Complete { reason, .. } = &mut report.outcome {
            *reason = proof;
        }
        if let (Counted::Stopped { at_least }, true) = (&report.outcome, self.is_done()) {
            report.outcome = Counted::Shard {
                subtotal: at_least.clone(),
            };
        }
        Ok(report)
    }

    /// Adds up shards. The count is complete only if every shard is there and done.
    pub fn merge(shards: &[Self]) -> Result<Report<Counted>, Error> {
        let first = shards
            .first()
            .ok_or_else(|| Error::invalid("there are no shards"))?;
        let mut seen = std::collections::HashSet::new();
        for other in shards {
            let fault = match () {
                () if other.puzzle != first.puzzle => "belong to different puzzles",
                () if other.sibling(0)? != first.sibling(0)? => {
                    "come from different splits of the count"
                }
                () if other.shard.index >= other.shard.of || !seen.insert(other.shard.index) => {
                    "overlap"
                }
                () => continue,
            };
            return Err(Error::invalid(format!(
                "shards {} and {} {fault}",
                first.shard, other.shard
            )));
        }
        let part = |(index, record): (usize, &Record)| {
            (
                record.times,
                shards
                    .iter()
                    .map(|shard| {
                        record
                            .split
                            .weight()
                            .times(shard.parts[index].ledger.counted)
                    })
                    .sum(),
            )
        };
        let mut counts: Vec<(u32, Count)> = first.parts.iter().enumerate().map(part).collect();
        let whole = shards.len() == first.shard.of as usize && shards.iter().all(Self::is_done);
        let outcome = match first.outright {
            _ if !whole => Counted::Stopped {
                at_least: counts.drain(..).next().map_or(0.into(), |count| count.1),
            },
            Some(Outright::Free(free)) => Counted::Infinite { free },
            Some(Outright::Total(total)) => combine(first.has_classes, vec![(8, total.into())]),
            None if counts.is_empty() => return Err(Split::misfit()),
            None => combine(first.has_classes, counts),
        };
        let nodes = shards
            .iter()
            .flat_map(|shard| &shard.parts)
            .fold(0, |nodes: u64, part| {
                nodes.saturating_add(part.ledger.nodes)
            });
        Ok(Report { outcome, nodes })
    }
}
