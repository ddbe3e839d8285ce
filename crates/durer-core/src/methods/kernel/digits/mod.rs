//! Counts tight families one binary digit at a time, for all the cells at once.
//!
//! A plane holds one digit of every variable, bit i for variable i. The variables that agree in
//! the planes so far are a class, and the pool says how many of each class get a 1 in the next.
//!
//! ```text
//! values     5 2 7 0      plane 0:  1 0 1 0      its classes: {2, 0} and {5, 7}
//!                         plane 1:  0 1 1 0      exactly one 1 in each class
//! ```
//!
//! Given the lower planes, the equations allow 2^d next planes, where d is the number of free
//! variables (`residues`). They are a coset of a linear code. The parity of each class's number of
//! ones is one more linear condition, so elimination over GF(2) leaves few planes to try (`coset`).
//! `lift` searches depth first through the planes that pass.
//!
//! A work unit is the two lowest planes, taken only where they are the least of their images under
//! the system's symmetries (`group`). It counts once for each distinct image.

mod coset;
mod group;
mod lift;
mod residues;

use durer_kernel::{Counter, InnerLoop, InstructionSet, Tally, Task, UnitMasks, Vector};

use crate::presolve::{Symmetries, System};
use crate::runtime::control::Control;
use group::Group;
use lift::{DigitNode, Lifting};

pub(super) struct DigitKernel {
    lifting: Lifting,
    group: Group,
}

impl DigitKernel {
    /// Applies if small distinct values are all used, and the variables are whole combinations of
    /// a few. Those of `base`, which must determine the others, are preferred as the free ones.
    pub(super) fn new(system: &System, base: &[usize], control: &Control) -> Option<Self> {
        Some(Self {
            lifting: Lifting::new(system, base, control)?,
            group: Group::of(system, base, control)?,
        })
    }

    pub(super) fn symmetries(&self) -> &Symmetries {
        &self.group.symmetries
    }

    pub(super) fn units(&self) -> Vec<UnitMasks> {
        let mut units = Vec::new();
        for first in self.least_children(self.lifting.root()) {
            units.extend(self.least_children(first).iter().map(DigitNode::unit));
        }
        units.sort_unstable();
        units
    }

    /// The children that no symmetry makes smaller.
    fn least_children(&self, node: DigitNode) -> Vec<DigitNode> {
        let mut children = Vec::new();
        self.lifting.expand(node, &mut children);
        children.retain(|child| self.group.is_least(child.unit()));
        children
    }

    pub(super) fn counter(&self, instructions: InstructionSet) -> Counter<'_> {
        instructions.counter(DepthFirst {
            kernel: self,
            stack: Vec::new(),
        })
    }
}

struct DepthFirst<'a> {
    kernel: &'a DigitKernel,
    stack: Vec<DigitNode>,
}

impl InnerLoop for DepthFirst<'_> {
    /// It calls no vector operation: the compiler applies the instruction set to the plain loops.
    #[inline(always)]
    fn count<V: Vector>(&mut self, _: V, mut task: Task) -> Tally {
        let unit = task.unit;
        let DigitKernel { lifting, group } = self.kernel;
        let mut tally = Tally::default();
        let mut stabiliser = None;
        self.stack.push(lifting.node_of(unit));
        while let Some(mut node) = self.stack.pop() {
            tally.nodes += 1;
            if !lifting.is_leaf(&node) {
                lifting.expand(node, &mut self.stack);
            } else if let Some(values) = lifting.solution(&mut node) {
                tally.squares += 1;
                if let Some(found) = &mut task.found {
                    // Of a class's solutions within this unit, the least stands for it.
                    let is_no_smaller = |&member: &usize| {
                        let image = group.symmetries.image(member, values);
                        image.ge(values.iter().copied())
                    };
                    let stabiliser = stabiliser.get_or_insert_with(|| group.stabiliser(unit));
                    if stabiliser.iter().all(is_no_smaller) {
                        found.extend(values);
                    }
                }
            }
        }
        tally.squares *= u128::from(group.orbit_size(unit));
        (tally.visited, tally.effort) = (tally.nodes, tally.nodes);
        tally
    }
}
