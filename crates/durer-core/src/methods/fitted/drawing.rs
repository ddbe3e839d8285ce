//! Most-perfect squares as a finder.

use num_bigint::BigUint;

use super::reversible::Reversible;
use crate::runtime::Halt;
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::{Finder, Finding, SLICES_PER_SECOND, Turn};

/// Drawing a square costs this much, besides going through the radices.
const SLICES_PER_CELL: f64 = 1e-4;

/// Draws the most-perfect squares that keep the clues, at random.
pub(crate) struct Drawing<'a> {
    reversible: Reversible,
    /// How many there are, from the first turn on.
    count: Option<BigUint>,
    draws: u32,
    random: Random,
    control: Control<'a>,
}

impl<'a> Drawing<'a> {
    pub(crate) fn new(reversible: Reversible, random: Random, control: Control<'a>) -> Self {
        Self {
            reversible,
            count: None,
            draws: 0,
            random,
            control,
        }
    }
}

impl Finder for Drawing<'_> {
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        let count = match &self.count {
            Some(count) => count,
            None => self.count.insert(self.reversible.count(&self.control)?),
        };
        // Random draws cannot tell when they have given all of several squares.
        let has_given_all = *count == self.draws.min(1).into();
        let mut slices = self.reversible.seconds() * SLICES_PER_SECOND;
        let finding = if !has_given_all {
            self.draws = self.draws.saturating_add(1);
            let mut drawn = self.reversible.draw(1, &mut self.random, &self.control)?;
            slices += SLICES_PER_CELL * drawn[0].len() as f64;
            Finding::Solution(drawn.remove(0))
        } else if self.reversible.is_whole_family() {
            Finding::Exhausted
        } else {
            Finding::GaveUp
        };
        Ok(Turn {
            finding,
            slices,
            nodes: 0,
        })
    }
}
