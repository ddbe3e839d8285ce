//! Runs a plan whose values fit one word. Here bit v stands for the value v itself, so a dependent
//! that moves in step with the choice filters all the choices with one shift.
//!
//! ```text
//! free values     0 1 1 0 1 1 0 0     {1, 2, 4, 5}, bit 0 on the left
//! y = x + 3       0 1 1 0 0 0 0 0     free >> 3: the x whose y is free
//! y = 6 − x       0 1 1 0 1 1 0 0     the free values reversed, then shifted
//! ```

use std::ops::{BitAnd, BitXor};

use super::Plan;
use crate::algebra::Term;
use crate::search::ladder::mask::Mask;
use crate::search::walk::{Child, Tree};

/// The most nodes that a subtree may hold and still be counted without a pause.
const LARGEST_TAIL: f64 = 2e7;
/// The dependents' partial sums are updated in blocks of this many, one vector each.
const BLOCK: usize = 8;

pub(super) trait Word: Mask + Copy + BitAnd<Output = Self> + BitXor<Output = Self> {
    const BITS: i32;
    fn reversed(self) -> Self;
    /// Moves bit `offset` to bit 0; the offset may be negative or large.
    fn shifted(self, offset: i32) -> Self;
    /// The value's bit, or none if it is out of range.
    fn bit(value: i32) -> Self;
}

macro_rules! word {
    ($word:ty) => {
        impl Word for $word {
            const BITS: i32 = <$word>::BITS as i32;
            #[inline(always)]
            fn reversed(self) -> Self {
                self.reverse_bits()
            }
            #[inline(always)]
            fn shifted(self, offset: i32) -> Self {
                self.unbounded_shr(offset as u32) | self.unbounded_shl(offset.wrapping_neg() as u32)
            }
            #[inline(always)]
            fn bit(value: i32) -> Self {
                (1 as $word).unbounded_shl(value as u32)
            }
        }
    };
}

word!(u64);
word!(u128);

/// A dependent: (partial sum + factor × choice) / divisor.
#[derive(Clone, Copy)]
struct Slot {
    factor: i32,
    divisor: i32,
    /// An index into `choices`: the value must exceed that one.
    above: usize,
}

#[derive(Clone)]
struct Stage<W> {
    slots: std::ops::Range<usize>,
    above: usize,
    range: W,
    /// Every choice that passes the filter fits: values repeat, and each dependent has a unit slope.
    filter_is_exact: bool,
}

pub(super) struct Masked<'a, W> {
    plan: &'a Plan,
    stages: Vec<Stage<W>>,
    slots: Vec<Slot>,
    /// All ones if a value is used up when it is placed, and zero if values repeat.
    consumed: W,
    /// For each level, its choice's factor in each slot.
    factors: Vec<[i32; BLOCK]>,
    /// For each level, each slot's sum over the levels above.
    partials: Vec<[i32; BLOCK]>,
    blocks: usize,
    /// One for each level, and then −1, which stands for no lower bound.
    choices: Vec<i64>,
    free: Vec<W>,
    candidates: Vec<W>,
    /// The first level from which subtrees are counted by recursion, with no guards.
    tail: usize,
    nodes: u64,
}

impl<'a, W: Word> Masked<'a, W> {
    /// `None` if the values or the sums do not fit.
    pub(super) fn new(plan: &'a Plan) -> Option<Self> {
        let (pool, depth) = (&plan.pool, plan.levels.len());
        let dependents = || plan.levels.iter().flat_map(|level| &level.dependents);
        let small = |form: &super::Form| {
            let weight =
                form.terms.iter().map(|term| term.factor.abs()).sum::<i64>() + form.divisor;
            weight < 1 << 20 && form.constant.abs() < 1 << 28
        };
        let fits = pool.ends().high < W::BITS.into() && (pool.repeats || pool.is_distinct());
        if !fits || !dependents().all(|dependent| small(&dependent.form)) {
            return None;
        }
        let blocks = dependents().count().div_ceil(BLOCK);
        let mut factors = vec![[0; BLOCK]; depth * blocks];
        let mut partials = vec![[0; BLOCK]; (depth + 1) * blocks];
        let (mut stages, mut slots) = (Vec::new(), Vec::new());
        for level in &plan.levels {
            let first = slots.len();
            for super::Dependent { form, above, .. } in &level.dependents {
                let slot = slots.len();
                partials.as_flattened_mut()[slot] = form.constant as i32;
                for &Term {
                    variable: level,
                    factor,
                } in &form.terms
                {
                    factors[level * blocks..].as_flattened_mut()[slot] = factor as i32;
                }
                let factor = form.terms.last()?.factor as i32;
                slots.push(Slot {
                    factor,
                    divisor: form.divisor as i32,
                    above: above.unwrap_or(depth),
                });
            }
            let range = between::<W>(level.range.0, level.range.1);
            let filter_is_exact = pool.repeats
                && slots[first..]
                    .iter()
                    .all(|slot| slot.factor.abs() == 1 && slot.divisor == 1);
            stages.push(Stage {
                filter_is_exact,
                slots: first..slots.len(),
                above: level.above.unwrap_or(depth),
                range,
            });
        }
        let all = pool
            .iter()
            .fold(W::bit(-1), |mask, value| mask.or(&W::bit(value as i32)));
        let tail_levels = 1 + LARGEST_TAIL.log(pool.len().max(2) as f64) as usize;
        Some(Self {
            plan,
            stages,
            slots,
            consumed: if pool.repeats { W::bit(-1) } else { all },
            factors,
            partials,
            blocks,
            choices: vec![-1; depth + 1],
            free: vec![all; depth + 1],
            candidates: vec![all; depth],
            tail: depth.saturating_sub(tail_levels),
            nodes: 0,
        })
    }

    #[inline(always)]
    fn over(&self, level: usize, free: W) -> W {
        free.minus(&W::below((self.choices[level] + 1) as usize, 0))
    }

    /// The choices that no single dependent with a unit slope rules out.
    #[inline(always)]
    fn filter(&mut self, depth: usize, free: W) -> W {
        self.choices[depth] = -1;
        let stage = &self.stages[depth];
        let partials = self.partials[depth * self.blocks..].as_flattened();
        let mut candidates = self.over(stage.above, free) & stage.range;
        for (slot, &partial) in self.slots[stage.slots.clone()]
            .iter()
            .zip(&partials[stage.slots.clone()])
        {
            let allowed = self.over(slot.above, free);
            match (slot.factor, slot.divisor) {
                (1, 1) => candidates = candidates & allowed.shifted(partial),
                (-1, 1) => {
                    candidates = candidates & allowed.reversed().shifted(W::BITS - 1 - partial)
                }
                _ => {}
            }
        }
        candidates
    }

    /// The values that stay free after a choice and its dependents, if they all fit.
    #[inline(always)]
    fn place(&mut self, depth: usize, free: W, choice: i32) -> Option<W> {
        self.choices[depth] = choice.into();
        let slots = self.stages[depth].slots.clone();
        let partials = self.partials[depth * self.blocks..].as_flattened();
        let mut free = free ^ (W::bit(choice) & self.consumed);
        let mut fits = true;
        for (slot, &partial) in self.slots[slots.clone()].iter().zip(&partials[slots]) {
            let mut value = partial + slot.factor * choice;
            if slot.divisor != 1 {
                fits &= value % slot.divisor == 0;
                value /= slot.divisor;
            }
            let bit = W::bit(value) & free;
            fits &= !bit.is_empty() & (i64::from(value) > self.choices[slot.above]);
            free = free ^ (bit & self.consumed);
        }
        fits.then_some(free)
    }

    /// Adds a choice to the partial sums of the later levels.
    #[inline(always)]
    fn descend(&mut self, depth: usize, choice: i32) {
        let (first, row) = (self.stages[depth].slots.end / BLOCK, depth * self.blocks);
        let (above, below) = self.partials[row..].split_at_mut(self.blocks);
        for block in first..self.blocks {
            let (partial, factor) = (above[block], self.factors[row + block]);
            below[block] = std::array::from_fn(|lane| partial[lane] + factor[lane] * choice);
        }
    }

    fn count(&mut self, depth: usize, free: W, candidates: W) -> u64 {
        self.nodes += candidates.count() as u64;
        let last = depth + 1 == self.stages.len();
        if last && self.stages[depth].filter_is_exact {
            return candidates.count() as u64;
        }
        let mut total = 0;
        for choice in candidates.ascending() {
            let Some(free) = self.place(depth, free, choice as i32) else {
                continue;
            };
            if last {
                total += 1;
                continue;
            }
            self.descend(depth, choice as i32);
            let candidates = self.filter(depth + 1, free);
            if !candidates.is_empty() {
                total += self.count(depth + 1, free, candidates);
            }
        }
        total
    }
}

/// The values from `low` to `high`.
fn between<W: Word>(low: i64, high: i64) -> W {
    let below = |value: i64| W::below(value.clamp(0, W::BITS.into()) as usize, 0);
    below(high + 1).minus(&below(low))
}

impl<W: Word> Tree for Masked<'_, W> {
    fn open(&mut self, depth: usize, _: Option<usize>) -> Option<usize> {
        let level = self.plan.levels.get(depth)?;
        let free = self.free[depth];
        let mut candidates = self.filter(depth, free);
        if depth < self.tail {
            let (low, high) = level.interval(&self.choices);
            candidates = candidates & between(low, high);
        }
        free.descending()
            .take(level.larger)
            .for_each(|value| candidates.remove(value));
        self.candidates[depth] = candidates;
        Some(level.variable)
    }

    fn skip_below(&mut self, depth: usize, value: i64) {
        self.candidates[depth] = self.candidates[depth] & between(value, W::BITS.into());
    }

    fn next(&mut self, depth: usize) -> Child {
        let Some(choice) = self.candidates[depth].lowest() else {
            return Child::Spent;
        };
        self.candidates[depth].remove(choice);
        let Some(free) = self.place(depth, self.free[depth], choice as i32) else {
            return Child::Dead(choice as i64);
        };
        self.free[depth + 1] = free;
        self.descend(depth, choice as i32);
        Child::Alive(choice as i64)
    }

    fn solution(&self) -> Vec<i64> {
        self.plan.solution(&self.choices)
    }

    fn count_below(&mut self, depth: usize) -> Option<(u64, u64)> {
        if depth < self.tail {
            return None;
        }
        self.open(depth, None)?;
        let solutions = self.count(depth, self.free[depth], self.candidates[depth]);
        Some((solutions, std::mem::take(&mut self.nodes)))
    }
}
