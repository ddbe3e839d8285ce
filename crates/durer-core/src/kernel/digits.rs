//! Counts tight families one binary digit at a time, for all the cells at once.
//!
//! A plane holds one digit of every variable, bit i for variable i. Given the lower planes, the
//! equations allow 2^d next planes, where d is the number of free variables: a coset of a linear code.
//! The variables that agree so far are a class, and the pool says how many of each class get a 1.
//! The parity of each such number is one more linear condition, so few planes are ever tried.
//!
//! ```text
//! values     5 2 7 0      plane 0:  1 0 1 0      its classes: {2, 0} and {5, 7}
//!                         plane 1:  0 1 1 0      exactly one 1 in each class
//! ```
//!
//! A work unit is the two lowest planes, taken only where they are the least of their symmetric images.

use std::collections::BTreeSet;

use super::vector::Vector;
use super::{Job, Tally, UnitMasks};
use crate::algebra::Term;
use crate::algebra::{Equation, System, automorphism};
use crate::control::Control;

const MOST_VARIABLES: usize = 63;
/// With more, there would be too many units to list.
const MOST_FREE: usize = 12;
const MOST_PLANES: usize = 6;
const LARGEST_GROUP: usize = 4096;

/// One byte for each variable, modulo 256.
type Residues = [u8; 64];

struct Free {
    variable: usize,
    /// Its factor in each variable.
    factors: Residues,
    /// The variables where that is odd.
    odd: u64,
}

pub(super) struct Digits {
    equations: Vec<Equation>,
    variables: usize,
    /// The variables when every free one is 0.
    origin: Residues,
    free: Vec<Free>,
    /// For each plane, and each value of the digits below it, how many values have a 1 there.
    ones: Vec<Vec<u32>>,
    group: Vec<Vec<usize>>,
}

#[derive(Clone, Copy)]
struct Node {
    /// The variables, counting the free ones' digits in all but the newest plane.
    residues: Residues,
    planes: [u64; MOST_PLANES],
    depth: usize,
}

impl Digits {
    /// Applies if small distinct values are all used, and the variables are whole combinations of a few.
    pub(super) fn new(system: &System, base: &[usize], control: &Control) -> Option<Self> {
        let (variables, pool) = (system.variables, &system.pool);
        let planes = (i64::BITS - pool.ends().high.leading_zeros()) as usize;
        if variables > MOST_VARIABLES
            || !(3..=MOST_PLANES).contains(&planes)
            || !pool.is_distinct()
            || !pool.is_used_whole(variables)
        {
            return None;
        }
        let column = |variable: usize| {
            variable
                + if base.contains(&variable) {
                    variables
                } else {
                    0
                }
        };
        let echelon = system.echelon(column, control).ok()?;
        let rows = || {
            (0..variables).filter_map(|variable| Some((variable, echelon.row(column(variable))?)))
        };
        let mut origin = [0; 64];
        rows().for_each(|(variable, row)| origin[variable] = row.constant as u8);
        let free = |variable: usize| {
            let mut factors = [0; 64];
            factors[variable] = 1;
            rows()
                .for_each(|(other, row)| factors[other] = -row.coefficient(column(variable)) as u8);
            Free {
                variable,
                odd: plane(&factors, 0),
                factors,
            }
        };
        let free: Vec<Free> = (0..variables)
            .filter(|&variable| echelon.row(column(variable)).is_none())
            .map(free)
            .collect();
        if free.len() > MOST_FREE || rows().any(|(_, row)| row.terms[0].factor != 1) {
            return None;
        }
        let ones = |digit: usize| {
            (1 << digit..2 << digit).map(move |low| {
                pool.iter()
                    .filter(|value| value % (2 << digit) == low)
                    .count() as u32
            })
        };
        let symmetries = automorphism::find(
            system,
            &system.echelon(|variable| variable, control).ok()?,
            base,
        )?;
        Some(Self {
            equations: system.equations.clone(),
            ones: (0..planes).map(|digit| ones(digit).collect()).collect(),
            group: closure(&symmetries.generators, variables)?,
            variables,
            origin,
            free,
        })
    }

    pub(super) fn units(&self) -> Vec<UnitMasks> {
        let children = |node: &Node| {
            let mut children = Vec::new();
            self.expand(*node, &mut children);
            children.retain(|child| {
                self.images([child.planes[0], child.planes[1]])
                    .all(|image| image[..] >= child.planes[..2])
            });
            children
        };
        let firsts = children(&self.root());
        let mut units: Vec<UnitMasks> = firsts
            .iter()
            .flat_map(children)
            .map(|node| [node.planes[0], node.planes[1]])
            .collect();
        units.sort_unstable();
        units
    }

    pub(super) fn lifter(&self) -> impl Job {
        Lifter {
            digits: self,
            stack: Vec::new(),
        }
    }

    fn root(&self) -> Node {
        Node {
            residues: self.origin,
            planes: [0; MOST_PLANES],
            depth: 0,
        }
    }

    fn images(&self, unit: UnitMasks) -> impl Iterator<Item = UnitMasks> {
        let moved = |map: &[usize], plane: u64| {
            map.iter()
                .enumerate()
                .fold(0, |image, (from, to)| image | (plane >> from & 1) << to)
        };
        self.group
            .iter()
            .map(move |map| unit.map(|plane| moved(map, plane)))
    }

    /// Adds the free variables' digits in the newest plane to the residues.
    #[inline(always)]
    fn absorb(&self, node: &mut Node) {
        let Some(digit) = node.depth.checked_sub(1) else {
            return;
        };
        let mut change = [0u8; 64];
        for free in &self.free {
            let taken = ((node.planes[digit] >> free.variable & 1) as u8).wrapping_neg();
            (0..64).for_each(|lane| {
                change[lane] = change[lane].wrapping_add(free.factors[lane] & taken)
            });
        }
        (0..64).for_each(|lane| {
            node.residues[lane] = node.residues[lane].wrapping_add(change[lane] << digit)
        });
    }

    /// Pushes the node with each next plane that gives every class its number of ones.
    #[inline(always)]
    fn expand(&self, mut node: Node, stack: &mut Vec<Node>) {
        self.absorb(&mut node);
        let ones = &self.ones[node.depth];
        let mut classes = [0; 1 << (MOST_PLANES - 1)];
        classes[0] = (1u64 << self.variables) - 1;
        for (digit, plane) in node.planes[..node.depth].iter().enumerate() {
            let (low, high) = classes.split_at_mut(1 << digit);
            low.iter_mut()
                .zip(high)
                .for_each(|(low, high)| (*low, *high) = (*low & !plane, *low & plane));
        }
        let mut next = plane(&node.residues, node.depth);
        let (mut basis, mut rank) = ([0; MOST_FREE], self.free.len());
        basis
            .iter_mut()
            .zip(&self.free)
            .for_each(|(vector, free)| *vector = free.odd);
        for (&class, &ones) in classes.iter().zip(ones) {
            // All ones if the vector changes the class's parity.
            let flips = |vector: u64| u64::from((vector & class).count_ones() & 1).wrapping_neg();
            let wrong = flips(next) ^ u64::from(ones & 1).wrapping_neg();
            let flipping = basis[..rank]
                .iter()
                .rev()
                .fold(0u32, |set, &vector| 2 * set + (flips(vector) & 1) as u32);
            if flipping == 0 {
                if wrong != 0 {
                    return;
                }
                continue;
            }
            let index = flipping.trailing_zeros() as usize;
            let pivot = basis[index];
            next ^= pivot & wrong;
            (0..MOST_FREE).for_each(|other| {
                basis[other] ^= pivot & u64::from(flipping >> other & 1).wrapping_neg()
            });
            rank -= 1;
            basis[index] = basis[rank];
        }
        node.depth += 1;
        for subset in 1..=1usize << rank {
            if classes.iter().zip(ones).fold(0, |excess, (class, ones)| {
                excess | (next & class).count_ones() ^ ones
            }) == 0
            {
                node.planes[node.depth - 1] = next;
                stack.push(node);
            }
            next ^= basis[subset.trailing_zeros() as usize % MOST_FREE];
        }
    }

    /// The planes meet the equations modulo a power of two. This tests them exactly.
    #[inline(always)]
    fn is_solution(&self, mut node: Node) -> bool {
        self.absorb(&mut node);
        let values = &node.residues[..self.variables];
        let total = |equation: &Equation| {
            equation
                .terms
                .iter()
                .map(|&Term { variable, factor }| factor * i64::from(values[variable]))
                .sum::<i64>()
        };
        values.iter().fold(0, |any, value| any | value) >> node.depth == 0
            && self
                .equations
                .iter()
                .all(|equation| total(equation) == equation.constant)
    }
}

struct Lifter<'a> {
    digits: &'a Digits,
    stack: Vec<Node>,
}

impl Job for Lifter<'_> {
    #[inline(always)]
    fn count<V: Vector>(&mut self, _: V, unit: UnitMasks) -> Tally {
        let digits = self.digits;
        let mut start = Node {
            depth: 1,
            ..digits.root()
        };
        start.planes[..2].copy_from_slice(&unit);
        digits.absorb(&mut start);
        self.stack.push(Node { depth: 2, ..start });
        let mut tally = Tally::default();
        while let Some(node) = self.stack.pop() {
            tally.nodes += 1;
            match node.depth == digits.ones.len() {
                true => tally.squares += u64::from(digits.is_solution(node)),
                false => digits.expand(node, &mut self.stack),
            }
        }
        tally.squares *= digits.images(unit).collect::<BTreeSet<_>>().len() as u64;
        tally
    }
}

/// One digit of every residue. The multiplication gathers a word's eight low bits in its top byte.
#[inline(always)]
fn plane(residues: &Residues, digit: usize) -> u64 {
    let gather = |bytes: &[u8; 8]| {
        (u64::from_le_bytes(*bytes) >> digit & 0x0101_0101_0101_0101)
            .wrapping_mul(0x0102_0408_1020_4080)
            >> 56
    };
    residues
        .as_chunks()
        .0
        .iter()
        .rev()
        .fold(0, |plane, bytes| plane << 8 | gather(bytes))
}

/// Every product of the generators, unless there are too many.
fn closure(generators: &[Vec<usize>], size: usize) -> Option<Vec<Vec<usize>>> {
    let (mut group, mut fresh) = (BTreeSet::new(), vec![(0..size).collect::<Vec<_>>()]);
    while let Some(map) = fresh.pop().filter(|_| group.len() <= LARGEST_GROUP) {
        if group.insert(map.clone()) {
            fresh.extend(
                generators
                    .iter()
                    .map(|generator| map.iter().map(|&image| generator[image]).collect()),
            );
        }
    }
    (group.len() <= LARGEST_GROUP).then(|| group.into_iter().collect())
}
