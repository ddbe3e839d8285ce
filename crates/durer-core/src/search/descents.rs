//! Looks for a solution by descending a tree again and again, with random jumps among each node's
//! values. In a range of millions, a walk would never leave the least values, where cells collide.

use rand::Rng;

use super::tree::SearchTree;
use super::walk::{Event, Walk};
use crate::runtime::Halt;
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::{Finder, Finding, Turn};
use crate::runtime::slice::Choice;

/// A turn is one descent.
pub(crate) struct Descents<'a> {
    walk: Box<dyn Walk + 'a>,
    slice: u64,
    descents: u32,
    random: Random,
}

/// A jump is below 2^bits, and the first descents have this many bits.
const FEWEST_JUMP_BITS: u32 = 2;
/// The jumps get one more bit after this many descents.
const DESCENTS_PER_BIT: u32 = 200;
/// After this many sizes, the jumps span the limit of the values and start small again.
const JUMP_SIZES: u32 = 50;
/// The nodes that a descent spends on finding the next value that fits.
const PATIENCE: u64 = 100;
/// What a descent costs besides its nodes.
const SLICES_PER_DESCENT: f64 = 0.01;

impl<'a> Descents<'a> {
    pub(crate) fn new(tree: &'a SearchTree, random: Random, control: &Control<'a>) -> Self {
        Self {
            walk: tree.walk(control),
            slice: tree.slice,
            descents: 0,
            random,
        }
    }

    fn descend(&mut self, jump_bits: u32) -> Finding {
        let mut path: Vec<Choice> = Vec::new();
        loop {
            let depth = path.len();
            match self.child_from(&path, depth) {
                Event::Solution => return Finding::Solution(self.walk.solution()),
                Event::Frontier => path = self.walk.path().to_vec(),
                Event::Paused | Event::Done => return Finding::Nothing,
            }
            // If no value fits after a jump, a quarter of that jump is tried.
            for bits in (0..=jump_bits).rev().step_by(2) {
                let mut further = path.clone();
                further[depth].value += self.random.random_range(0..1 << bits);
                if self.child_from(&further, depth) == Event::Frontier {
                    path = self.walk.path().to_vec();
                    break;
                }
            }
        }
    }

    /// Moves to the first child, at or after `position`, of the node at `depth`.
    fn child_from(&mut self, position: &[Choice], depth: usize) -> Event {
        let mut budget = PATIENCE;
        self.walk.seek(position, depth);
        self.walk.step(depth + 1, &mut budget)
    }
}

impl Finder for Descents<'_> {
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        self.descents = self.descents.wrapping_add(1);
        let finding =
            self.descend(FEWEST_JUMP_BITS + self.descents / DESCENTS_PER_BIT % JUMP_SIZES);
        let nodes = self.walk.take_nodes();
        Ok(Turn {
            finding,
            slices: SLICES_PER_DESCENT + nodes as f64 / self.slice as f64,
            nodes,
        })
    }
}
