//! Counts kinds with many lines one binary digit at a time, for all the cells at once.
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
use serde::{Deserialize, Serialize};

use super::enumerator::{Kernel, Prices};
use crate::methods::chunk::Chunk;
use crate::methods::enumerator::Enumerator;
use crate::methods::method::{Method, Ready, Request};
use crate::methods::split::Split;
use crate::methods::trees::plan_order;
use crate::model::Constraint;
use crate::presolve::{Group, Model, System};
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::Control;
use group::PlaneGroup;
use lift::{DigitNode, Lifting};

const PRICES: Prices = Prices {
    start: 0.0,
    unit: 1e-5,
    effort: 2e-7,
};
const LOW_DIGITS: &str = "low-digits";

/// The split by the two lowest binary digits of every blank cell.
#[derive(Serialize, Deserialize)]
struct LowDigits {
    /// These variables determine the others.
    free: Vec<usize>,
}

pub(crate) struct ByDigits;

impl Method for ByDigits {
    fn name(&self) -> Algorithm {
        Algorithm("digit-kernel")
    }

    fn scope(&self) -> &'static str {
        "it is for puzzles that use every one of at most 64 small values, and have few free cells"
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::AllDifferent | Constraint::Linear(_) => true,
            Constraint::Side(_) => false,
        }
    }

    fn enumerator(
        &self,
        model: &Model,
        request: Request,
        control: &Control,
    ) -> Ready<dyn Enumerator> {
        let (system, problem) = (model.system(control)?, &model.problem);
        if !(1..=u64::BITS as usize).contains(&problem.blanks) {
            return Ok(None);
        }
        let free = plan_order(system, request.purpose.into(), control)?.order;
        Ok(DigitKernel::new(system, free, control)?.map(|kernel| Box::new(kernel) as _))
    }

    fn splits(&self) -> &'static [&'static str] {
        &[LOW_DIGITS]
    }

    fn resume(&self, model: &Model, split: &Split, control: &Control) -> Ready<dyn Enumerator> {
        let (LowDigits { free }, system) = (split.parameters()?, model.system(control)?);
        if free.iter().any(|&variable| variable >= system.variables) {
            return Ok(None);
        }
        Ok(DigitKernel::new(system, free, control)?.map(|kernel| Box::new(kernel) as _))
    }
}

pub(super) struct DigitKernel {
    lifting: Lifting,
    group: PlaneGroup,
    free: Vec<usize>,
    units: Vec<UnitMasks>,
}

impl DigitKernel {
    /// Applies if small distinct values are all used, and the variables are whole combinations of
    /// a few. Those of `free`, which must determine the others, are preferred as those few.
    pub(super) fn new(
        system: &System,
        free: Vec<usize>,
        control: &Control,
    ) -> Result<Option<Self>, Halt> {
        let lifting = Lifting::new(system, &free, control);
        let parts = lifting.and_then(|it| Some((it, PlaneGroup::of(system, &free, control)?)));
        let Some((lifting, group)) = parts else {
            return if control.stopped() {
                Err(Halt::Stopped)
            } else {
                Ok(None)
            };
        };
        let mut kernel = Self {
            lifting,
            group,
            free,
            units: Vec::new(),
        };
        for first in kernel.least_children(kernel.lifting.root()) {
            let children = kernel.least_children(first);
            kernel.units.extend(children.iter().map(DigitNode::unit));
        }
        kernel.units.sort_unstable();
        Ok(Some(kernel))
    }

    /// The children that no symmetry makes smaller.
    fn least_children(&self, node: DigitNode) -> Vec<DigitNode> {
        let mut children = Vec::new();
        self.lifting.expand(node, &mut children);
        children.retain(|child| self.group.is_least(child.unit()));
        children
    }
}

impl Kernel for DigitKernel {
    fn stored_split(&self) -> Split {
        Split::new(
            LOW_DIGITS,
            LowDigits {
                free: self.free.clone(),
            },
        )
    }

    fn len(&self) -> u64 {
        self.units.len() as u64
    }

    fn masks(&self, number: u64) -> UnitMasks {
        self.units[number as usize]
    }

    fn number_from(&self, masks: UnitMasks) -> u64 {
        self.units.partition_point(|&unit| unit < masks) as u64
    }

    fn counter_in(&self, instructions: InstructionSet) -> Counter<'_> {
        instructions.counter(DepthFirst {
            kernel: self,
            stack: Vec::new(),
        })
    }

    fn symmetries(&self) -> Group {
        Group {
            factors: vec![self.group.symmetries.clone()],
        }
    }

    /// A rank is the value itself.
    fn chunk(&self, ranks: Vec<u8>) -> Chunk {
        let variables = self.group.symmetries.members[0].len();
        Chunk::of_ranks(ranks, (0..u64::BITS.into()).collect(), variables)
    }

    fn prices(&self) -> Prices {
        PRICES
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
        let DigitKernel { lifting, group, .. } = self.kernel;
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
