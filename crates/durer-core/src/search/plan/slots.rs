//! A plan's arithmetic in small integers and masks, for values that fit one word.
//!
//! Each variable has a slot, in the order of the levels: a level's choice, and then its dependents.
//! A node has a row, which holds every slot's numerator as far as the levels above have chosen.
//! Going down adds the choice times the level's factors, a block of slots at a time:
//!
//! ```text
//!               level 0   | level 1 | level 2
//! the root      0  c  c   | 0  c    | 0  c  c      the forms' constants
//! its child     v  v  v   | 0  b    | 0  b  b      + choice 0 × the factors of level 0
//! its child               | v  v    | 0  b  b      + choice 1 × the factors of level 1
//! ```
//!
//! A dependent that moves in step with the choice, or against it, filters all the choices with one
//! shift of the unused values. Each choice that passes is then placed, with all its dependents.

use super::derivation::Derivation;
use super::form::Form;
use super::value_mask::{UnusedMask, ValueMask};
use crate::presolve::Interval;

/// The slots in a block, which is one vector.
const BLOCK: usize = 8;

pub(super) type SlotBlock = [i16; BLOCK];

/// To break a symmetry, the value in one slot must exceed that in another.
#[derive(Clone, Copy)]
struct SlotInequality {
    slot: usize,
    exceeded: usize,
}

#[derive(Clone, Copy)]
struct Division {
    slot: usize,
    divisor: i16,
}

/// One level of the derivation.
#[derive(Default)]
pub(super) struct SlotLevel {
    /// The slot of its choice.
    first: usize,
    /// The blocks before this one are not read at this level or below it.
    first_block: usize,
    /// By block: the choice's factor in each slot.
    factors: Vec<SlotBlock>,
    /// Its dependents: those that are base + choice, base − choice, and the others.
    rising: Vec<usize>,
    falling: Vec<usize>,
    others: Vec<Division>,
    inequalities: Vec<SlotInequality>,
    range: Option<Interval>,
    repeats: bool,
}

pub(super) struct Slots {
    pub levels: Vec<SlotLevel>,
    /// The root's row.
    pub constants: Vec<SlotBlock>,
}

impl Slots {
    /// `None` if a numerator could overflow, or a bit would have to count copies of a value.
    pub(super) fn new(derivation: &Derivation) -> Option<Self> {
        let pool = &derivation.pool;
        let mut dependents = derivation.levels.iter().flat_map(|level| &level.dependents);
        if !(pool.repeats || pool.is_distinct())
            || !dependents.all(|each| fits_a_slot(&each.form, pool.ends().high))
        {
            return None;
        }
        let mut levels = Vec::new();
        let mut slots = 0;
        for level in &derivation.levels {
            levels.push(SlotLevel {
                first: slots,
                range: Some(level.range).filter(|&range| range != pool.ends()),
                repeats: pool.repeats,
                ..SlotLevel::default()
            });
            slots += 1 + level.dependents.len();
        }
        let mut constants = vec![SlotBlock::default(); slots.div_ceil(BLOCK)];
        for level in &mut levels {
            level.factors = constants.clone();
            level.factors.as_flattened_mut()[level.first] = 1;
        }

        for (depth, level) in derivation.levels.iter().enumerate() {
            let first = levels[depth].first;
            let mut orders = vec![(first, level.exceeds)];
            for (slot, dependent) in (first + 1..).zip(&level.dependents) {
                let form = &dependent.form;
                constants.as_flattened_mut()[slot] = form.constant as i16;
                for term in form.terms() {
                    levels[term.variable].factors.as_flattened_mut()[slot] = term.factor as i16;
                }
                levels[depth].add_dependent(slot, form);
                orders.push((slot, dependent.exceeds));
            }
            for (slot, exceeds) in orders {
                if let Some(exceeded) = exceeds.map(|level| levels[level].first) {
                    let inequality = SlotInequality { slot, exceeded };
                    levels[depth].inequalities.push(inequality);
                }
            }
        }

        let mut first_read = slots;
        for level in levels.iter_mut().rev() {
            let exceeded = level.inequalities.iter().map(|each| each.exceeded);
            first_read = exceeded.fold(first_read.min(level.first), usize::min);
            level.first_block = first_read / BLOCK;
        }
        Some(Self { levels, constants })
    }
}

fn fits_a_slot(form: &Form, largest_value: i64) -> bool {
    let factors: i128 = form.terms().map(|term| i128::from(term.factor.abs())).sum();
    let largest = factors * i128::from(largest_value.max(1)) + i128::from(form.constant.abs());
    largest.max(form.divisor.into()) <= i16::MAX.into()
}

impl SlotLevel {
    fn add_dependent(&mut self, slot: usize, form: &Form) {
        match (form.slope, form.divisor as i16) {
            (1, 1) => self.rising.push(slot),
            (-1, 1) => self.falling.push(slot),
            (_, divisor) => self.others.push(Division { slot, divisor }),
        }
    }

    /// Whether every choice that passes the filter fits.
    pub(super) fn filter_is_exact(&self) -> bool {
        self.repeats && self.others.is_empty() && self.inequalities.is_empty()
    }

    /// The choices that no single dependent with a slope of ±1 rules out.
    #[inline(always)]
    pub(super) fn filter<W: ValueMask>(&self, row: &[SlotBlock], unused: UnusedMask<W>) -> W {
        let bases = row.as_flattened();
        let mut candidates = unused.values;
        for &slot in &self.rising {
            candidates = candidates & unused.reached_by_adding_to(bases[slot].into());
        }
        for &slot in &self.falling {
            candidates = candidates & unused.reached_by_taking_from(bases[slot].into());
        }
        if let Some(range) = self.range {
            candidates = candidates & W::within(range);
        }
        for &SlotInequality { slot, exceeded } in &self.inequalities {
            // A dependent may have to exceed this very choice, which only `place` can test.
            if exceeded == self.first {
                continue;
            }
            let lead = i64::from(bases[slot]) - i64::from(bases[exceeded]);
            if slot == self.first || self.rising.contains(&slot) {
                candidates = candidates & W::within(Interval::new(1 - lead, W::BITS.into()));
            } else if self.falling.contains(&slot) {
                candidates = candidates & W::within(Interval::new(0, lead - 1));
            }
        }
        candidates
    }

    /// Makes the child's row, and takes the level's values from `unused`. Tells whether all fit.
    /// The choice must have passed the filter.
    ///
    /// There is no early exit, since which dependent fails is hard to predict.
    #[inline(always)]
    pub(super) fn place<W: ValueMask>(
        &self,
        choice: i16,
        row: &[SlotBlock],
        child_row: &mut [SlotBlock],
        unused: &mut UnusedMask<W>,
    ) -> bool {
        let blocks = self.factors.len();
        let (row, child_row) = (&row[..blocks], &mut child_row[..blocks]);
        for block in self.first_block..blocks {
            let (bases, factors) = (row[block], self.factors[block]);
            child_row[block] = std::array::from_fn(|lane| bases[lane] + factors[lane] * choice);
        }

        let numerators = child_row.as_flattened();
        let mut fits = true;
        if !self.repeats {
            unused.take(choice.into());
            // The filter has seen these in range and unused, but two of them may be equal.
            for &slot in &self.rising {
                fits &= unused.take(numerators[slot].into());
            }
            for &slot in &self.falling {
                fits &= unused.take(numerators[slot].into());
            }
        }
        for &Division { slot, divisor } in &self.others {
            let numerator = child_row.as_flattened()[slot];
            let value = numerator / divisor;
            child_row.as_flattened_mut()[slot] = value;
            fits &= (value * divisor == numerator) & unused.holds(value.into());
            if !self.repeats {
                unused.take(value.into());
            }
        }
        let values = child_row.as_flattened();
        for &SlotInequality { slot, exceeded } in &self.inequalities {
            fits &= values[slot] > values[exceeded];
        }
        fits
    }

    /// The bases of its dependents in a row.
    pub(super) fn bases<'a>(&self, row: &'a [SlotBlock]) -> &'a [i16] {
        let dependents = self.rising.len() + self.falling.len() + self.others.len();
        &row.as_flattened()[self.first + 1..][..dependents]
    }
}
