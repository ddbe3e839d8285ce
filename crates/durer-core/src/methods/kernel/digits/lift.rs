//! The search tree: a node with k planes is lifted to its children with k + 1.
//!
//! Invariant: a node's planes meet every equation modulo 2^k, and they spell the pool's values
//! modulo 2^k, each as often as the pool has it. At the last plane the values are the pool's own,
//! so only the equations are left to test.

use std::ops::RangeInclusive;

use super::coset::{Coset, MOST_FREE};
use super::residues::{Combinations, Residues, VARIABLE_ROOM, plane};
use crate::presolve::{Equation, Pool, System};
use crate::runtime::control::Control;
use durer_kernel::UnitMasks;

const UNIT_PLANES: usize = 2;
/// Enough for a different value in each bit of a plane.
const MOST_PLANES: usize = 6;
/// The binary digits that the largest value may have. A unit leaves at least one to search.
const PLANES: RangeInclusive<usize> = UNIT_PLANES + 1..=MOST_PLANES;
/// The classes that the last plane splits.
const MOST_CLASSES: usize = 1 << (MOST_PLANES - 1);

#[derive(Clone, Copy)]
pub(super) struct DigitNode {
    /// The variables, counting the free ones' digits in all but the newest plane. Siblings share
    /// these, and each adds its own plane once it is taken from the stack.
    residues: Residues,
    /// From the lowest digit up, and zero from `depth` on.
    planes: [u64; MOST_PLANES],
    depth: usize,
}

impl DigitNode {
    pub(super) fn unit(&self) -> UnitMasks {
        [self.planes[0], self.planes[1]]
    }
}

pub(super) struct Lifting {
    equations: Vec<Equation>,
    variables: usize,
    combinations: Combinations,
    /// For each plane, and each value of the digits below it, how many values have a 1 there.
    ones: Vec<Vec<u32>>,
}

impl Lifting {
    /// `None` unless the system is small and tight enough, and uses each of its values once.
    pub(super) fn new(system: &System, base: &[usize], control: &Control) -> Option<Self> {
        let (variables, pool) = (system.variables, &system.pool);
        let planes = (i64::BITS - pool.ends().high.leading_zeros()) as usize;
        let fits = variables < VARIABLE_ROOM && PLANES.contains(&planes);
        if !fits || !pool.is_distinct() || !pool.is_used_whole(variables) {
            return None;
        }
        let combinations = Combinations::new(system, base, control)?;
        if combinations.free.len() > MOST_FREE {
            return None;
        }
        Some(Self {
            equations: system.equations.clone(),
            variables,
            combinations,
            ones: (0..planes).map(|digit| count_ones(pool, digit)).collect(),
        })
    }

    pub(super) fn root(&self) -> DigitNode {
        DigitNode {
            residues: self.combinations.origin,
            planes: [0; MOST_PLANES],
            depth: 0,
        }
    }

    /// The node whose planes are the unit's.
    #[inline(always)]
    pub(super) fn node_of(&self, unit: UnitMasks) -> DigitNode {
        let mut node = self.root();
        node.planes[..UNIT_PLANES].copy_from_slice(&unit);
        node.depth = UNIT_PLANES;
        self.combinations.add_digit(&mut node.residues, unit[0], 0);
        node
    }

    #[inline(always)]
    pub(super) fn is_leaf(&self, node: &DigitNode) -> bool {
        node.depth == self.ones.len()
    }

    /// Pushes the node with each next plane that gives every class its number of ones.
    #[inline(always)]
    pub(super) fn expand(&self, mut node: DigitNode, stack: &mut Vec<DigitNode>) {
        self.add_newest_plane(&mut node);
        let digit = node.depth;
        let ones = &self.ones[digit];
        let mut classes = [0; MOST_CLASSES];
        self.find_classes(&node, &mut classes);

        let flips = self.combinations.free.iter().map(|free| free.flips);
        let mut candidates = Coset::new(plane(&node.residues, digit), flips);
        for (&class, &ones) in classes.iter().zip(ones) {
            if !candidates.require_parity(class, ones) {
                return;
            }
        }
        node.depth += 1;
        for step in 1..=candidates.size() {
            // Every class is counted, since an early exit would be mispredicted.
            let mut mismatch = 0;
            for (class, ones) in classes.iter().zip(ones) {
                mismatch |= (candidates.point & class).count_ones() ^ ones;
            }
            if mismatch == 0 {
                node.planes[digit] = candidates.point;
                stack.push(node);
            }
            candidates.gray_step(step);
        }
    }

    /// A leaf meets the equations modulo a power of two. This tests them exactly, and gives the
    /// variables' values if it is a solution.
    #[inline(always)]
    pub(super) fn solution<'a>(&self, node: &'a mut DigitNode) -> Option<&'a [u8]> {
        self.add_newest_plane(node);
        let values = &node.residues[..self.variables];
        let holds = |equation: &Equation| {
            let terms = equation.terms.iter();
            let products = terms.map(|term| term.factor * i64::from(values[term.variable]));
            products.sum::<i64>() == equation.constant
        };
        // A residue with a digit above the planes is not the value that they spell.
        let all_digits = values.iter().fold(0, |digits, value| digits | value);
        (all_digits >> node.depth == 0 && self.equations.iter().all(holds)).then_some(values)
    }

    /// Brings the residues up to date with the planes.
    #[inline(always)]
    fn add_newest_plane(&self, node: &mut DigitNode) {
        if let Some(digit) = node.depth.checked_sub(1) {
            let newest = node.planes[digit];
            self.combinations
                .add_digit(&mut node.residues, newest, digit);
            debug_assert_eq!(plane(&node.residues, digit), newest);
        }
    }

    /// Entry r becomes the variables whose digits so far spell r. Each plane splits every class.
    #[inline(always)]
    fn find_classes(&self, node: &DigitNode, classes: &mut [u64; MOST_CLASSES]) {
        classes[0] = (1 << self.variables) - 1;
        for (digit, plane) in node.planes[..node.depth].iter().enumerate() {
            let (with_zero, with_one) = classes.split_at_mut(1 << digit);
            for (with_zero, with_one) in with_zero.iter_mut().zip(with_one) {
                let class = *with_zero;
                *with_zero = class & !plane;
                *with_one = class & plane;
            }
        }
    }
}

/// Entry r is the number of values that have a 1 at this digit, and r below it.
fn count_ones(pool: &Pool, digit: usize) -> Vec<u32> {
    let bit = 1 << digit;
    let mut ones = vec![0; bit];
    for value in pool.iter().map(|value| value as usize) {
        if value & bit != 0 {
            ones[value % bit] += 1;
        }
    }
    ones
}
