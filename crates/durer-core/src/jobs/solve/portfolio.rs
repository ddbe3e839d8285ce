//! One thread's finders, and how they take turns.
//!
//! Each finder has a clock, and the one whose clock is earliest goes next. A turn moves its clock
//! on by the work that it took, times the finder's cost. `select` sets the clocks and the costs.

use std::sync::OnceLock;

use super::units::UnitQueue;
use crate::methods::{Purpose, Workspace};
use crate::model::Error;
use crate::model::symmetry::Symmetry;
use crate::presolve::Model;
use crate::runtime::algorithm::{Algorithm, Decision};
use crate::runtime::control::Control;
use crate::runtime::counters::Counters;
use crate::runtime::finder::{Finder, Finding, Turn};
use crate::runtime::race::{Budget, FinderSet, Portfolios};
use crate::runtime::{Halt, parallel};
use crate::select::{self, Member, Searcher};

/// A finder that has just succeeded keeps its turn, for the second solution. Its clock moves this
/// little, so that one that repeats a solution for ever does not starve the others.
const COST_OF_SUCCESS: f64 = 0.1;
/// A random stream is the thread's number, and then this many bits for the finder's.
const STREAM_BITS: u32 = 8;

/// What the threads share.
pub(super) struct Shared<'a> {
    workspace: Workspace<'a>,
    members: Vec<Member>,
    /// The enumerator's units for the lead alone, and those for all the threads.
    own_units: Units,
    shared_units: Units,
    /// The enumerator that a count would take, with the slices after which it is due.
    quickest: OnceLock<Result<Option<(Queued, f64)>, Halt>>,
}

type Queued = (UnitQueue, Algorithm);
type Units = OnceLock<Result<Queued, Halt>>;

impl<'a> Shared<'a> {
    /// For this many threads, of which the lead has this budget.
    pub(super) fn new(
        model: &'a Model,
        threads: usize,
        budget: Budget,
        control: &Control<'a>,
    ) -> Self {
        Self {
            workspace: Workspace::new(model, *control),
            members: select::portfolio(model, threads, budget, control),
            own_units: OnceLock::new(),
            shared_units: OnceLock::new(),
            quickest: OnceLock::new(),
        }
    }

    /// The lead's units and the shared ones are the same search, so this is the further of the two.
    pub(super) fn counters(&self) -> Counters {
        let started = [&self.own_units, &self.shared_units].map(OnceLock::get);
        let queues = started.into_iter().flatten().flatten();
        let furthest = queues.map(|(units, _)| units.counters()).max();
        furthest.unwrap_or_default()
    }

    /// `control` is the thread's own, so that splitting the work ends when the race does.
    fn units(&self, is_shared: bool, control: &Control) -> Result<&Queued, Halt> {
        let slot = if is_shared {
            &self.shared_units
        } else {
            &self.own_units
        };
        let units = slot.get_or_init(|| {
            let mut chosen = select::first_tree(
                self.workspace.model,
                Purpose::Solve,
                &self.workspace.control,
            )?;
            if is_shared {
                chosen.enumerator.split(None, control)?;
            }
            Ok((UnitQueue::new(chosen.enumerator), chosen.decision.algorithm))
        });
        units.as_ref().map_err(Halt::clone)
    }

    fn quickest(&self) -> Result<&Option<(Queued, f64)>, Halt> {
        let quickest = self.quickest.get_or_init(|| {
            let Workspace { model, control, .. } = self.workspace;
            Ok(
                select::quickest_proof(model, 1.0, &control.quiet())?.map(|chosen| {
                    let due = select::wait_for_proof(chosen.seconds());
                    (
                        (UnitQueue::new(chosen.enumerator), chosen.decision.algorithm),
                        due,
                    )
                }),
            )
        });
        quickest.as_ref().map_err(Halt::clone)
    }
}

impl Portfolios for Shared<'_> {
    fn finders<'a>(&'a self, thread: u64, mut control: Control<'a>) -> impl FinderSet + 'a {
        let is_own = |member: &&Member| {
            thread == 0 || !matches!(member.searcher, Searcher::Enumerator | Searcher::Quickest)
        };
        let slot = |&member: &Member| Slot {
            member,
            clock: member.share.start,
            running: None,
        };
        control.most_bytes = (thread > 0).then(parallel::bytes_per_thread);
        Portfolio {
            shared: self,
            control,
            thread,
            slots: self.members.iter().filter(is_own).map(slot).collect(),
            spent: 0.0,
            algorithm: Algorithm::SCREENING,
            refusal: None,
        }
    }

    /// Every rotation and reflection of an empty square's solution is a solution.
    fn symmetric_image(&self, solution: &[i64]) -> Option<Vec<i64>> {
        let puzzle = &self.workspace.model.problem.puzzle;
        let order = puzzle.shape().order()?;
        if !puzzle.is_blank() || !puzzle.rules().conditions.is_empty() {
            return None;
        }
        let mut images = Symmetry::all()
            .rev()
            .map(|symmetry| symmetry.image(order, solution).collect());
        images.find(|image: &Vec<i64>| image != solution)
    }
}

struct Slot<'a> {
    member: Member,
    clock: f64,
    /// `None` until its first turn.
    running: Option<Running<'a>>,
}

struct Running<'a> {
    finder: Box<dyn Finder + 'a>,
    algorithm: Algorithm,
}

struct Portfolio<'a, 'p> {
    shared: &'a Shared<'p>,
    control: Control<'a>,
    thread: u64,
    slots: Vec<Slot<'a>>,
    /// The slices of all its turns.
    spent: f64,
    /// The method that took the last turn.
    algorithm: Algorithm,
    /// Why the last finder that could not start was refused.
    refusal: Option<Error>,
}

impl<'a> Portfolio<'a, '_> {
    /// `None` if the finder turns out not to apply.
    fn start(&self, searcher: Searcher) -> Result<Option<Running<'a>>, Halt> {
        let (shared, control) = (self.shared, self.control.without_progress());
        if let Searcher::Finder(method, stream) = searcher {
            let random = control.random(self.thread << STREAM_BITS | stream);
            let finder = method.finder(&shared.workspace, random, control)?;
            return Ok(finder.map(|finder| Running {
                finder,
                algorithm: method.name(),
            }));
        }
        let (units, algorithm) = match searcher {
            Searcher::Quickest => match shared.quickest()? {
                Some((queued, _)) => queued,
                None => return Ok(None),
            },
            _ => shared.units(matches!(searcher, Searcher::SharedUnits), &control)?,
        };
        Ok(Some(Running {
            finder: units.finder(control),
            algorithm: *algorithm,
        }))
    }

    /// Starts the slot's finder, unless its share puts that off. Returns false if it must leave.
    fn try_start(&mut self, index: usize) -> Result<bool, Halt> {
        let slot = &mut self.slots[index];
        let Some(share) = slot.member.confirmed_share(&self.shared.workspace)? else {
            return Ok(false);
        };
        slot.member.share = share;
        if slot.clock < share.start {
            slot.clock = share.start;
            return Ok(true);
        }
        let Member { searcher, why, .. } = slot.member;
        if let Searcher::Quickest = searcher
            && let Some((_, due)) = *self.shared.quickest()?
            && due > slot.member.due
        {
            slot.member.due = due;
            return Ok(true);
        }
        let Some(running) = self.start(searcher)? else {
            return Ok(false);
        };
        if !matches!(searcher, Searcher::SharedUnits) {
            let algorithm = running.algorithm;
            self.control.announce(Decision { algorithm, why });
        }
        self.slots[index].running = Some(running);
        Ok(true)
    }

    /// The slot whose clock is earliest, among those that can run. The others leave.
    fn next_slot(&mut self) -> Result<usize, Halt> {
        loop {
            let clock = |index: usize| self.slots[index].clock;
            let slots = (0..self.slots.len()).filter(|&it| self.slots[it].member.due <= self.spent);
            let Some(earliest) = slots.min_by(|&one, &other| clock(one).total_cmp(&clock(other)))
            else {
                // With no other finder left, one that waits is due at once.
                if let Some(waiting) = self.slots.first() {
                    self.spent = waiting.member.due;
                    continue;
                }
                let has_run = self.algorithm != Algorithm::SCREENING;
                let nothing_left = || select::nothing_left(has_run, &self.control);
                return Err(self.refusal.clone().unwrap_or_else(nothing_left).into());
            };
            if self.slots[earliest].running.is_some() {
                return Ok(earliest);
            }
            match self.try_start(earliest) {
                Ok(true) => continue,
                Ok(false) => {}
                Err(Halt::Refused(error)) => self.refusal = Some(error),
                Err(halt) => return Err(halt),
            }
            self.slots.remove(earliest);
        }
    }
}

impl Finder for Portfolio<'_, '_> {
    /// Once every finder has left, the error says why the last one did.
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        let earliest = self.next_slot()?;
        // A finder that waits has no time to make up for afterwards.
        let now = self.slots[earliest].clock;
        for slot in self
            .slots
            .iter_mut()
            .filter(|it| it.member.due > self.spent)
        {
            slot.clock = now;
        }
        let slot = &mut self.slots[earliest];
        let running = slot.running.as_mut().expect("the slot has started");
        self.algorithm = running.algorithm;
        let turn = running.finder.take_turn()?;
        self.spent += turn.slices;
        if turn.finding == Finding::GaveUp {
            self.slots.remove(earliest);
            return Ok(turn);
        }
        let Workspace { model, control, .. } = &self.shared.workspace;
        slot.clock += match turn.finding {
            Finding::Solution(_) => COST_OF_SUCCESS,
            // The search has only run out of the values below the limit, which proves nothing.
            Finding::Exhausted if model.is_cut_off(control)? => {
                return Err(model.problem.pool.past_end());
            }
            _ => turn.slices * slot.member.share.cost,
        };
        Ok(turn)
    }
}

impl FinderSet for Portfolio<'_, '_> {
    fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    fn nodes_of_proof(&self, own: u64) -> u64 {
        let is_sharing = |slot: &Slot| {
            matches!(slot.member.searcher, Searcher::SharedUnits) && slot.running.is_some()
        };
        match self.shared.shared_units.get() {
            Some(Ok((units, _))) if self.slots.iter().any(is_sharing) => units.nodes(),
            _ => own,
        }
    }
}
