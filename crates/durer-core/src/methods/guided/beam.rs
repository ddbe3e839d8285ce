//! Beam search for a first solution, at any size. It never claims that there is none.
//!
//! Each round plans a new order, and makes one `sweep`. After one that fails, the next is wider.
//! Where the puzzle needs a `guess`, each round makes a new one.

use std::borrow::Cow;

use fearless_simd::Level as InstructionSet;

use super::guess::Guesser;
use super::levels::Levels;
use super::order::Planner;
use super::order_cost::CostModel;
use super::reduced::Reduced;
use super::sweep::{Size, Sweep, SweepEvent};
use crate::presolve::System;
use crate::runtime::Halt;
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::{Finder, Finding, Turn};

/// Of a sweep.
const STEPS_PER_SLICE: f64 = 1.5e6;
/// What starting a round costs besides its annealing: this much, and some for each cell.
const SLICES_PER_ROUND: f64 = 0.1;
const SLICES_PER_CELL: f64 = 0.004;

/// The width doubles from the first of these to the second, as far as memory allows.
const FIRST_WIDTH: usize = 250;
const WIDEST: usize = 256_000;
const MOST_BYTES: u64 = 128 << 20;
const BEAMS_PER_THREAD: u64 = 2;
const COST_MODEL: CostModel = CostModel {
    narrowing: 0.2,
    sharpness: 0.25,
    skew: 0.5,
};
/// An order gets this many moves of annealing, and one more for so many states of width.
const FEWEST_MOVES: u64 = 80;
const STATES_PER_MOVE: usize = 16;
/// It gives up after this many rounds in a row that could not start.
const MOST_FALSE_STARTS: u32 = 50;
/// Sweeps hold the values in floats, which must be able to round them.
const LARGEST_VALUE: i64 = 1 << 21;

enum Subject<'a> {
    Fixed(&'a Reduced),
    Guessed(Guesser<'a>),
}

struct Round<'a> {
    reduced: Cow<'a, Reduced>,
    sweep: Sweep,
}

pub(crate) struct Beam<'a> {
    subject: Subject<'a>,
    width: usize,
    most_bytes: u64,
    round: Option<Round<'a>>,
    /// The solutions of the last round that have not been reported.
    found: Vec<Vec<i64>>,
    false_starts: u32,
    /// The work of this turn.
    slices: f64,
    nodes: u64,
    pub(super) instruction_set: InstructionSet,
    random: Random,
    control: Control<'a>,
}

impl<'a> Beam<'a> {
    pub(crate) fn new(reduced: &'a Reduced, random: Random, control: Control<'a>) -> Self {
        Self::of(Subject::Fixed(reduced), random, control)
    }

    pub(crate) fn guessing(guesser: Guesser<'a>, random: Random, control: Control<'a>) -> Self {
        Self::of(Subject::Guessed(guesser), random, control)
    }

    fn of(subject: Subject<'a>, random: Random, control: Control<'a>) -> Self {
        Self {
            subject,
            width: FIRST_WIDTH,
            most_bytes: control
                .most_bytes
                .map_or(MOST_BYTES, |bytes| MOST_BYTES.min(bytes / BEAMS_PER_THREAD)),
            round: None,
            found: Vec::new(),
            false_starts: 0,
            slices: 0.0,
            nodes: 0,
            instruction_set: InstructionSet::new(),
            random,
            control,
        }
    }

    /// Starts a round, or goes down one level of it.
    fn step(&mut self) -> Result<(), Halt> {
        let Some(Round { reduced, sweep }) = &mut self.round else {
            match self.start_round() {
                Ok(Some(round)) => (self.round, self.false_starts) = (Some(round), 0),
                Err(Halt::Stopped) => return Err(Halt::Stopped),
                // A guess has no solution, or the numbers are too large.
                Ok(None) | Err(Halt::Impossible(_) | Halt::Refused(_)) => self.false_starts += 1,
            }
            return Ok(());
        };
        let event = sweep.advance(self.instruction_set);
        self.nodes += std::mem::take(&mut sweep.nodes);
        self.slices += std::mem::take(&mut sweep.steps) as f64 / STEPS_PER_SLICE;
        match event {
            SweepEvent::Paused => return Ok(()),
            SweepEvent::Solutions(found) => {
                // In a large grid, a rest may have outgrown the digits of a float.
                let exact = found.iter().filter(|values| reduced.is_solved_by(values));
                self.found = exact.map(|values| reduced.solution(values)).collect();
            }
            SweepEvent::Died => self.width = WIDEST.min(2 * self.width),
        }
        self.round = None;
        Ok(())
    }

    fn start_round(&mut self) -> Result<Option<Round<'a>>, Halt> {
        self.slices += SLICES_PER_ROUND;
        let reduced = match &mut self.subject {
            Subject::Fixed(reduced) => Cow::Borrowed(*reduced),
            Subject::Guessed(guesser) => {
                let Some(system) = guesser.guess(&mut self.random, &self.control)? else {
                    return Ok(None);
                };
                self.slices += SLICES_PER_CELL * system.variables as f64;
                Cow::Owned(Reduced::new(&system, &self.control)?)
            }
        };
        if reduced.reach() > LARGEST_VALUE {
            return Ok(None);
        }
        let moves = FEWEST_MOVES + (self.width / STATES_PER_MOVE) as u64;
        let order = Planner::new(&reduced, COST_MODEL).plan(moves, &mut self.random);
        self.slices += order.slices + SLICES_PER_CELL * reduced.cells() as f64;
        let levels = Levels::new(&reduced, &order.variables, &self.control)?;
        let size = Size {
            width: self.width,
            narrowest: order.narrowest,
            most_bytes: self.most_bytes,
        };
        let sweep = Sweep::new(&reduced, levels, size, &mut self.random);
        Ok(Some(Round { reduced, sweep }))
    }
}

impl Finder for Beam<'_> {
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        while self.found.is_empty() && self.slices < 1.0 {
            self.step()?;
        }
        let finding = match self.found.pop() {
            Some(solution) => Finding::Solution(solution),
            None if self.false_starts >= MOST_FALSE_STARTS => Finding::GaveUp,
            None => Finding::Nothing,
        };
        Ok(Turn {
            finding,
            slices: std::mem::take(&mut self.slices),
            nodes: std::mem::take(&mut self.nodes),
        })
    }
}

/// A solution from one narrow round, for an easy system that uses its whole pool. It adds its work
/// to `slices`.
pub(crate) fn first_sweep(
    system: &System,
    slices: &mut f64,
    control: &Control,
) -> Option<Vec<i64>> {
    let reduced = Reduced::new(system, control).ok()?;
    let mut beam = Beam::new(&reduced, control.random(0), *control);
    while beam.step().is_ok() && beam.round.is_some() {}
    *slices += beam.slices;
    beam.found.pop()
}
