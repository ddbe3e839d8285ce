//! Runs a plan whose values fit one word, with bit v standing for the value v.
//!
//! A dependent that moves in step with the choice, or against it, filters all the choices with one
//! shift of the unused values. Each choice that passes is then placed, with all its dependents.
//!
//! Each dependent has a slot, numbered in the order of the levels. For each depth a row of `bases`
//! holds every slot's numerator as far as the levels above have chosen. Going down adds the choice
//! times the level's row of `factors`, a block of slots at a time:
//!
//! ```text
//!               level 0 | level 1 | level 2         the slots of each level's dependents
//! bases[0]        c   c | c       | c   c   c       the forms' constants
//! bases[1]              | b       | b   b   b       bases[0] + choice 0 × factors[0]
//! bases[2]              |         | b   b   b       bases[1] + choice 1 × factors[1]
//! ```

use std::ops::Range;

use super::derivation::{Dependent, Derivation};
use super::form::Form;
use super::value_mask::ValueMask;
use crate::algebra::Interval;
use crate::search::walk::{Child, Subtree, Tree};

/// The most nodes that a subtree may hold and still be counted without a pause.
const LARGEST_TAIL: f64 = 2e7;
/// The slots in a block, which is one vector.
const BLOCK: usize = 8;
/// With a form's factors and its constant below these, no numerator overflows 32 bits.
const FACTORS_LIMIT: i64 = 1 << 20;
const CONSTANT_LIMIT: i64 = 1 << 28;
/// A choice that every value exceeds.
const NOT_CHOSEN: i64 = -1;

/// A dependent, whose value is (base + slope × choice) / divisor.
#[derive(Clone, Copy)]
struct Slot {
    slope: i32,
    divisor: i32,
    /// The index in `choices` of the one that it must exceed.
    exceeds: usize,
}

/// A level of the derivation, in slots and masks.
struct MaskedLevel<W> {
    slots: Range<usize>,
    /// The index in `choices` of the one that its choice must exceed.
    exceeds: usize,
    range: W,
    /// Every choice that passes the filter fits: values repeat, and each dependent is filtered.
    filter_is_exact: bool,
}

pub(super) struct Masked<'a, W> {
    derivation: &'a Derivation,
    levels: Vec<MaskedLevel<W>>,
    slots: Vec<Slot>,
    /// The values that are used up when they are placed: all, or none if values repeat.
    consumed: W,
    /// A row for each level: its choice's factor in each slot.
    factors: Vec<[i32; BLOCK]>,
    /// A row for each depth: each slot's numerator over the levels above.
    bases: Vec<[i32; BLOCK]>,
    blocks_per_row: usize,
    /// One for each level, and then `NOT_CHOSEN`, for whatever has no choice to exceed.
    choices: Vec<i64>,
    /// By depth: the values that the levels above have left.
    unused: Vec<W>,
    /// By depth: the choices still to try.
    candidates: Vec<W>,
    /// The first level from which subtrees are counted by recursion, with no guards.
    tail: usize,
    /// The nodes of the subtree that is being counted.
    nodes: u64,
}

impl<'a, W: ValueMask> Masked<'a, W> {
    /// `None` if the values or the sums do not fit.
    pub(super) fn new(derivation: &'a Derivation) -> Option<Self> {
        let (pool, levels) = (&derivation.pool, derivation.levels.len());
        let dependents = derivation.levels.iter().flat_map(|level| &level.dependents);
        // A bit cannot count copies.
        let pool_fits = pool.ends().high < W::BITS.into() && (pool.repeats || pool.is_distinct());
        if !pool_fits || !dependents.clone().all(|each| fits_32_bits(&each.form)) {
            return None;
        }
        let blocks_per_row = dependents.count().div_ceil(BLOCK);
        let mut all = W::NONE;
        for value in pool.iter() {
            all = all | W::bit(value as i32);
        }
        let tail_levels = 1 + LARGEST_TAIL.log(pool.len().max(2) as f64) as usize;
        let mut tree = Self {
            derivation,
            levels: Vec::new(),
            slots: Vec::new(),
            consumed: if pool.repeats { W::NONE } else { all },
            factors: vec![[0; BLOCK]; levels * blocks_per_row],
            bases: vec![[0; BLOCK]; (levels + 1) * blocks_per_row],
            blocks_per_row,
            choices: vec![NOT_CHOSEN; levels + 1],
            unused: vec![all; levels + 1],
            candidates: vec![all; levels],
            tail: levels.saturating_sub(tail_levels),
            nodes: 0,
        };
        tree.lay_out_levels();
        Some(tree)
    }

    fn lay_out_levels(&mut self) {
        let derivation = self.derivation;
        let nothing_to_exceed = derivation.levels.len();
        for level in &derivation.levels {
            let first = self.slots.len();
            for Dependent { form, exceeds, .. } in &level.dependents {
                let slot = self.slots.len();
                self.bases.as_flattened_mut()[slot] = form.constant as i32;
                for term in form.terms() {
                    let row = &mut self.factors[term.variable * self.blocks_per_row..];
                    row.as_flattened_mut()[slot] = term.factor as i32;
                }
                self.slots.push(Slot {
                    slope: form.slope as i32,
                    divisor: form.divisor as i32,
                    exceeds: exceeds.unwrap_or(nothing_to_exceed),
                });
            }
            let is_filtered = |slot: &Slot| slot.slope.abs() == 1 && slot.divisor == 1;
            let all_are_filtered = self.slots[first..].iter().all(is_filtered);
            self.levels.push(MaskedLevel {
                slots: first..self.slots.len(),
                exceeds: level.exceeds.unwrap_or(nothing_to_exceed),
                range: W::within(level.range),
                filter_is_exact: derivation.pool.repeats && all_are_filtered,
            });
        }
    }

    /// The choices that no single dependent with a slope of ±1 rules out.
    #[inline(always)]
    fn filter(&mut self, depth: usize, unused: W) -> W {
        // A dependent may have to exceed this very choice, which only `place` can test.
        self.choices[depth] = NOT_CHOSEN;
        let level = &self.levels[depth];
        let slots = level.slots.clone();
        let bases = self.bases[depth * self.blocks_per_row..].as_flattened();
        let mut candidates = unused.above(self.choices[level.exceeds]) & level.range;
        for (slot, &base) in self.slots[slots.clone()].iter().zip(&bases[slots]) {
            let allowed = unused.above(self.choices[slot.exceeds]);
            match (slot.slope, slot.divisor) {
                (1, 1) => candidates.intersect(&allowed.reached_by_adding_to(base)),
                (-1, 1) => candidates.intersect(&allowed.reached_by_taking_from(base)),
                _ => {}
            }
        }
        candidates
    }

    /// The values that stay unused after a choice and its dependents, if they all fit.
    #[inline(always)]
    fn place(&mut self, depth: usize, unused: W, choice: i32) -> Option<W> {
        self.choices[depth] = choice.into();
        let slots = self.levels[depth].slots.clone();
        let bases = self.bases[depth * self.blocks_per_row..].as_flattened();
        let mut unused = unused ^ (W::bit(choice) & self.consumed);
        // No early exit: which dependent fails is hard to predict.
        let mut fits = true;
        for (slot, &base) in self.slots[slots.clone()].iter().zip(&bases[slots]) {
            let mut value = base + slot.slope * choice;
            if slot.divisor != 1 {
                fits &= value % slot.divisor == 0;
                value /= slot.divisor;
            }
            let bit = W::bit(value) & unused;
            fits &= !bit.is_empty() & (i64::from(value) > self.choices[slot.exceeds]);
            unused = unused ^ (bit & self.consumed);
        }
        if fits { Some(unused) } else { None }
    }

    /// Makes the next depth's row of bases, for the slots of the later levels.
    #[inline(always)]
    fn descend(&mut self, depth: usize, choice: i32) {
        let row = depth * self.blocks_per_row;
        let (own, next) = self.bases[row..].split_at_mut(self.blocks_per_row);
        for block in self.levels[depth].slots.end / BLOCK..self.blocks_per_row {
            let (bases, factors) = (own[block], self.factors[row + block]);
            next[block] = std::array::from_fn(|lane| bases[lane] + factors[lane] * choice);
        }
    }

    /// The solutions below a node of the tail, by plain recursion.
    fn count(&mut self, depth: usize, unused: W, candidates: W) -> u64 {
        self.nodes += candidates.count() as u64;
        let is_last = depth + 1 == self.levels.len();
        if is_last && self.levels[depth].filter_is_exact {
            return candidates.count() as u64;
        }
        let mut total = 0;
        for choice in candidates.ascending() {
            let Some(unused) = self.place(depth, unused, choice as i32) else {
                continue;
            };
            if is_last {
                total += 1;
                continue;
            }
            self.descend(depth, choice as i32);
            let candidates = self.filter(depth + 1, unused);
            if !candidates.is_empty() {
                total += self.count(depth + 1, unused, candidates);
            }
        }
        total
    }
}

fn fits_32_bits(form: &Form) -> bool {
    let factors: i64 = form.terms().map(|term| term.factor.abs()).sum();
    factors + form.divisor < FACTORS_LIMIT && form.constant.abs() < CONSTANT_LIMIT
}

impl<W: ValueMask> Tree for Masked<'_, W> {
    fn open(&mut self, depth: usize, _: Option<usize>) -> Option<usize> {
        let level = self.derivation.levels.get(depth)?;
        let unused = self.unused[depth];
        let mut candidates = self.filter(depth, unused);
        if depth < self.tail {
            candidates.intersect(&W::within(level.allowed(&self.choices)));
        }
        // The largest values are needed by the variables that must exceed this one.
        for value in unused.descending().take(level.exceeded_by) {
            candidates.remove(value);
        }
        self.candidates[depth] = candidates;
        Some(level.variable)
    }

    fn skip_below(&mut self, depth: usize, value: i64) {
        self.candidates[depth].intersect(&W::within(Interval::new(value, W::BITS.into())));
    }

    fn next(&mut self, depth: usize) -> Child {
        let Some(choice) = self.candidates[depth].lowest() else {
            return Child::Spent;
        };
        self.candidates[depth].remove(choice);
        let Some(unused) = self.place(depth, self.unused[depth], choice as i32) else {
            return Child::Dead(choice as i64);
        };
        self.unused[depth + 1] = unused;
        self.descend(depth, choice as i32);
        Child::Alive(choice as i64)
    }

    fn solution(&self) -> Vec<i64> {
        self.derivation.solution(&self.choices)
    }

    fn count_below(&mut self, depth: usize) -> Option<Subtree> {
        if depth < self.tail {
            return None;
        }
        self.open(depth, None)?;
        Some(Subtree {
            solutions: self.count(depth, self.unused[depth], self.candidates[depth]),
            nodes: std::mem::take(&mut self.nodes),
        })
    }

    fn is_consistent(&self, depth: usize) -> bool {
        let mut unused = self.unused[0];
        for value in self.derivation.placed(depth, &self.choices) {
            unused.subtract(&(W::bit(value as i32) & self.consumed));
        }
        if unused != self.unused[depth] {
            return false;
        }
        let Some(level) = self.derivation.levels.get(depth) else {
            return true;
        };
        let row = self.bases[depth * self.blocks_per_row..].as_flattened();
        let bases = row[self.levels[depth].slots.clone()].iter();
        bases
            .zip(&level.dependents)
            .all(|(&base, dependent)| dependent.form.base(&self.choices) == base.into())
    }
}
