//! The search by whole lines as a finder.
//!
//! One unit may be vast and have no solution, while the next has many. So several units are open
//! at a time, and take turns. More are opened as time goes on, and in the end all are searched.

use std::collections::VecDeque;

use crate::methods::{Enumerator, Worker};
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::runtime::finder::{Finder, Finding, Turn};
use crate::runtime::slice::{Path, SLICES_PER_SECOND};

pub(super) struct UnitsInTurn<'a> {
    enumerator: &'a dyn Enumerator,
    worker: Box<dyn Worker + 'a>,
    control: Control<'a>,
    /// The numbers of the units that are not yet open.
    unopened: Box<dyn Iterator<Item = u64>>,
    /// Whether those units hold every solution.
    is_complete: bool,
    open: VecDeque<Path>,
    turns: usize,
    found: Vec<Vec<i64>>,
}

impl<'a> UnitsInTurn<'a> {
    pub(super) fn new(
        enumerator: &'a dyn Enumerator,
        unopened: Box<dyn Iterator<Item = u64>>,
        is_complete: bool,
        control: Control<'a>,
    ) -> Self {
        Self {
            enumerator,
            worker: enumerator.worker(&control),
            control,
            unopened,
            is_complete,
            open: VecDeque::new(),
            turns: 0,
            found: Vec::new(),
        }
    }

    fn next_position(&mut self) -> Option<Path> {
        let wants_more = self.open.len() <= self.turns.isqrt();
        let number = wants_more.then(|| self.unopened.next()).flatten();
        number
            .and_then(|it| self.enumerator.unit(it))
            .or_else(|| self.open.pop_front())
    }
}

impl Finder for UnitsInTurn<'_> {
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        let mut turn = Turn {
            finding: Finding::Nothing,
            slices: 0.0,
            nodes: 0,
        };
        self.turns += 1;
        while self.found.is_empty() && turn.slices < 1.0 {
            let Some(position) = self.next_position() else {
                turn.finding = if self.is_complete {
                    Finding::Exhausted
                } else {
                    Finding::GaveUp
                };
                return Ok(turn);
            };
            let slice = self
                .worker
                .list(&position, self.enumerator.depth(), 1, &self.control)?;
            turn.slices += slice.seconds * SLICES_PER_SECOND;
            turn.nodes += slice.nodes;
            self.found = self.enumerator.witnesses(&slice.found);
            self.open.extend(slice.next);
        }
        turn.finding = self.found.pop().map_or(Finding::Nothing, Finding::Solution);
        Ok(turn)
    }
}
