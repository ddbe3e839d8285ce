//! `support`: each cell keeps a mask of candidates, and a value stays only while the cell's lines
//! can be completed with it. A cell with one candidate is filled, and so is the only place for a
//! value that must be used.
//!
//! This is propagation to a fixpoint. Every unfinished equation goes on an `agenda`; to `revise`
//! one may narrow some `domains`, which puts their other equations back on it. Filling a cell takes
//! a value from every other, so then the agenda starts afresh.
//!
//! After the stop signal it only tests the complete equations. That prunes less, and loses nothing.

mod agenda;
mod domains;
mod partners;
mod revise;

use super::board::Board;
use super::mask::{Mask, SpareMasks};
use super::propagator::Propagator;
use agenda::{Agenda, TIERS};
use domains::{Domains, Wipeout};
use revise::{Pruning, Reviser};

/// The bits kept after the point when a number of candidates is divided by a pressure.
const SCORE_FRACTION_BITS: u32 = 20;
/// The steps that take about a millisecond. A step is a word of a mask, or a candidate of a pair.
const STEPS_PER_SLICE: usize = 300_000;

pub(crate) struct Support<M> {
    domains: Domains<M>,
    agenda: Agenda,
    reviser: Reviser<M>,
    spares: SpareMasks<M>,
    /// The equation that caused the last failure, if one did.
    pub culprit: Option<usize>,
    /// Since the stop signal was last asked.
    steps: usize,
    pub is_stopped: bool,
}

impl<M: Mask> Propagator<M> for Support<M> {
    fn new(board: &Board<M>) -> Self {
        let table = board.table;
        Self {
            domains: Domains::new(table.variables(), table.width()),
            agenda: Agenda::new(table.equations.len()),
            reviser: Reviser::new(table),
            spares: SpareMasks::new(table.width()),
            culprit: None,
            steps: 0,
            is_stopped: false,
        }
    }

    fn admits_root(&mut self, board: &mut Board<M>) -> bool {
        self.propagate(board)
    }

    fn admits(&mut self, board: &mut Board<M>, _: usize) -> bool {
        self.propagate(board)
    }

    fn culprit(&self, _: &Board<M>) -> Option<usize> {
        self.culprit
    }

    /// The fewest candidates, favouring cells whose lines are nearly complete.
    fn choose(&self, board: &Board<M>) -> usize {
        // In 64 bits, so that every platform branches alike.
        let side_pressures = board.side_pressures();
        let score = |&variable: &usize| {
            let pressure = board.pressure(variable, &side_pressures);
            let candidates = self.domain(variable).count_common(&board.unused) as u64;
            (candidates << SCORE_FRACTION_BITS) / (pressure + 1)
        };
        let best = board.open_variables().min_by_key(score);
        best.expect("the board is not full")
    }

    #[inline(always)]
    fn narrow(&self, _: &Board<M>, variable: usize, candidates: &mut M) {
        candidates.intersect(self.domain(variable));
    }

    fn mark(&self) -> usize {
        self.domains.mark()
    }

    #[inline(always)]
    fn rewind(&mut self, mark: usize) {
        self.domains.rewind(mark);
    }
}

impl<M: Mask> Support<M> {
    /// The ranks that no equation rules out for a variable. Its candidates are the unused ones.
    #[inline(always)]
    pub(crate) fn domain(&self, variable: usize) -> &M {
        self.domains.of(variable)
    }

    /// Rules out one rank, until the next rewind past this point.
    pub(crate) fn exclude(&mut self, variable: usize, rank: usize) {
        self.domains.exclude(variable, rank);
    }

    /// Prunes until nothing changes, and returns false if some cell or value has no place left.
    #[inline(always)]
    pub(crate) fn propagate(&mut self, board: &mut Board<M>) -> bool {
        self.culprit = None;
        self.reach_fixpoint(board).is_ok()
    }

    #[inline(always)]
    fn reach_fixpoint(&mut self, board: &mut Board<M>) -> Result<(), Wipeout> {
        loop {
            let filled = board.filled();
            self.schedule_every_equation(board)?;
            self.spend(board, board.table.variables() * board.table.words());
            self.prune_until_a_cell_is_filled(board)?;
            if board.filled() == filled && !(board.has_side() && self.revise_side(board)?) {
                return Ok(());
            }
        }
    }

    /// Removes the candidates with which a total cannot meet its demand. Returns whether any went.
    #[inline(never)]
    fn revise_side(&mut self, board: &Board<M>) -> Result<bool, Wipeout> {
        let (table, mark) = (board.table, self.domains.mark());
        self.spend(board, table.side_steps(table.width()));
        let (mut before, mut kept) = (self.spares.empty(), self.spares.empty());
        let is_in_reach =
            board.for_each_opening(&|_| !self.is_stopped, &mut |variable, opening| {
                before.copy_from(self.domains.of(variable));
                before.intersect(&board.unused);
                kept.copy_from(&before);
                kept.keep_only(opening.places_in_reach(&table.values));
                if let Some(admits) = opening.finer_test() {
                    for rank in before.ascending() {
                        if kept.contains(rank) && !admits(table.values[rank]) {
                            kept.remove(rank);
                        }
                    }
                }
                if kept != before {
                    self.domains.narrow(variable, &kept);
                }
            });
        self.spares.recycle_all([before, kept]);
        is_in_reach
            .then_some(self.domains.mark() != mark)
            .ok_or(Wipeout)
    }

    #[inline(always)]
    fn schedule_every_equation(&mut self, board: &Board<M>) -> Result<(), Wipeout> {
        self.agenda.clear();
        for (equation, residual) in board.residuals.iter().enumerate() {
            if residual.is_broken() {
                self.culprit = Some(equation);
                return Err(Wipeout);
            }
            self.agenda
                .add_if(equation, residual.open, residual.open > 0);
        }
        Ok(())
    }

    /// Takes on a dearer tier of the agenda only if the cheaper ones fill no cell.
    #[inline(always)]
    fn prune_until_a_cell_is_filled(&mut self, board: &mut Board<M>) -> Result<(), Wipeout> {
        let filled = board.filled();
        for tiers in 1..=TIERS {
            let mark = self.domains.mark();
            self.revise_tiers(board, tiers)?;
            if self.is_stopped {
                break;
            }
            let may_have_singles = tiers == 1 || self.domains.mark() != mark;
            if may_have_singles {
                self.fill_singles(board)?;
            }
            if board.filled() > filled {
                break;
            }
        }
        Ok(())
    }

    /// Empties the first `tiers` of the agenda.
    #[inline(always)]
    fn revise_tiers(&mut self, board: &Board<M>, tiers: usize) -> Result<(), Wipeout> {
        let table = board.table;
        while !self.is_stopped
            && let Some(pending) = self.agenda.first(tiers)
        {
            match board.residuals[pending.equation].open {
                2 => self.spend(board, table.width()),
                terms => self.spend(board, terms * table.words()),
            }
            let mut pruning = Pruning {
                board,
                domains: &mut self.domains,
                agenda: &mut self.agenda,
            };
            if self.reviser.revise(pending.equation, &mut pruning).is_err() {
                self.culprit = Some(pending.equation);
                return Err(Wipeout);
            }
            // Removed last, so that its own narrowing does not bring it back.
            self.agenda.remove(pending);
        }
        Ok(())
    }

    #[inline(always)]
    fn spend(&mut self, board: &Board<M>, steps: usize) {
        self.steps += steps;
        while self.steps >= STEPS_PER_SLICE {
            self.steps -= STEPS_PER_SLICE;
            self.is_stopped = self.is_stopped || (board.stop)();
        }
    }

    #[inline(always)]
    fn fill_singles(&mut self, board: &mut Board<M>) -> Result<(), Wipeout> {
        let spares = &mut self.spares;
        let mut scratch = [spares.empty(), spares.empty(), spares.empty()];
        let outcome = self.fill_singles_using(board, &mut scratch);
        self.spares.recycle_all(scratch);
        outcome
    }

    /// Fills each cell that has one candidate, and then each value that has one place. Two masks
    /// count the places of all the values at once:
    ///
    /// ```text
    /// a cell's candidates   1 1 0 0
    /// another's             0 1 1 0
    /// once                  1 1 1 0
    /// twice                 0 1 0 0     every other unused value has one place, or none
    /// ```
    #[inline(always)]
    fn fill_singles_using(
        &self,
        board: &mut Board<M>,
        [candidates, once, twice]: &mut [M; 3],
    ) -> Result<(), Wipeout> {
        for variable in 0..board.table.variables() {
            if !board.is_open(variable) {
                continue;
            }
            candidates.copy_from(self.domain(variable));
            candidates.intersect(&board.unused);
            let lowest = candidates.lowest().ok_or(Wipeout)?;
            if candidates.highest() == Some(lowest) {
                board.fill(variable, lowest);
            } else {
                twice.unite_common(once, candidates);
                once.unite(candidates);
            }
        }
        if board.table.whole {
            let scarce = once;
            scarce.copy_from(&board.unused);
            scarce.subtract(twice);
            for rank in scarce.ascending() {
                let place = board
                    .open_variables()
                    .find(|&variable| self.domain(variable).contains(rank));
                board.fill(place.ok_or(Wipeout)?, rank);
            }
        }
        Ok(())
    }
}
