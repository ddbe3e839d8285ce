//! Hands units out to the threads, and knows at any time exactly what is left.
//!
//! What is left is everything at or after a position in `open`, within that position's unit, and
//! every unit at or after `next`. Units are found only as they are needed, so there may be any
//! number of them.

use super::slice::{Path, Slice};

pub(crate) struct Queue {
    pub next: Option<Path>,
    pub open: Vec<Path>,
    /// The units before `next`.
    pub issued: u64,
    /// The open positions that no thread has taken up.
    waiting: Vec<Path>,
}

pub(crate) enum Claim {
    /// A position to work on from, which no other thread has.
    Position(Path),
    /// There was nothing this time, but there may be on asking again.
    NotYet,
    /// Whatever is left is in other threads' hands.
    NoMore,
}

impl Queue {
    /// All of a tree.
    pub(crate) fn whole() -> Self {
        Self::resume(Some(Vec::new()), Vec::new(), 0)
    }

    pub(crate) fn resume(next: Option<Path>, open: Vec<Path>, issued: u64) -> Self {
        Self {
            next,
            waiting: open.clone(),
            open,
            issued,
        }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.next.is_none() && self.open.is_empty()
    }

    /// `look` finds the first unit at or after a position. One that is not `wanted` is passed over.
    pub(crate) fn claim(
        &mut self,
        look: impl FnOnce(&Path) -> Slice<Option<Path>>,
        wanted: impl FnOnce(&Path) -> bool,
    ) -> Claim {
        if let Some(position) = self.waiting.pop() {
            return Claim::Position(position);
        }
        let Some(from) = &self.next else {
            return Claim::NoMore;
        };
        let Slice { found, next, .. } = look(from);
        self.next = next;
        let Some(unit) = found else {
            return Claim::NotYet;
        };
        self.issued += 1;
        if !wanted(&unit) {
            return Claim::NotYet;
        }
        self.open.push(unit.clone());
        Claim::Position(unit)
    }

    /// A thread has come from one position to a later one, or to the end of the unit.
    pub(crate) fn advance(&mut self, from: &Path, to: Option<&Path>) {
        let place = self
            .open
            .iter()
            .position(|open| open == from)
            .expect("the position was claimed");
        self.open.remove(place);
        self.open.extend(to.cloned());
    }

    /// The units that are done or were passed over.
    pub(crate) fn finished(&self) -> u64 {
        self.issued.saturating_sub(self.open.len() as u64)
    }
}
