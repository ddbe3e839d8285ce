//! The planned search: eliminate first, branch on the free variables alone, and compute each other
//! variable as soon as it is determined.
//!
//! - `order` and `variable_order` choose the variables to branch on, one to a level.
//! - `derivation` works out what each level determines, as a `form` in the choices so far, and a
//!   `guard` for each partial sum.
//! - `masked` runs the derivation in `slots` and a `value_mask`, if the values fit a word, and
//!   counts its `tail` in batches. `wide` runs it on any pool.

mod derivation;
mod form;
mod guard;
mod masked;
mod order;
mod slots;
mod tail;
mod value_mask;
mod variable_order;
mod wide;

use super::walk::{Walk, Walker};
use crate::model::Limit;
use crate::presolve::{Equation, System};
use crate::runtime::Halt;
use crate::runtime::control::Control;
use derivation::Derivation;
use masked::Masked;
use slots::Slots;
pub(crate) use variable_order::VariableOrder;
use wide::Wide;

/// A system made ready for the planned search. It never changes, so threads share one.
pub(crate) struct Plan {
    derivation: Derivation,
    /// If the values and the sums are small enough for them.
    slots: Option<Slots>,
}

impl Plan {
    /// Fails if the order does not fit the system, or if the plan would overflow or be too large.
    pub(crate) fn new(
        system: &System,
        order: &VariableOrder,
        control: &Control,
    ) -> Result<Self, Halt> {
        let derivation = Derivation::new(system, &order.order, &order.orbits, control)?;
        let slots = if system.pool.ends().high < u128::BITS.into() {
            Slots::new(&derivation)
        } else {
            None
        };
        Ok(Self { derivation, slots })
    }

    /// Whether the guards may fit in memory: an equation gets up to one for each term, and they are
    /// half its length on average.
    pub(crate) fn may_fit(system: &System) -> bool {
        let guard_terms = |equation: &Equation| (equation.terms.len() as u64).pow(2) / 2;
        system.equations.iter().map(guard_terms).sum::<u64>() <= Limit::Terms.most()
    }

    /// A walk by the quickest tree that can hold the values.
    pub(crate) fn walk(&self) -> Box<dyn Walk + '_> {
        self.walk_within(self.derivation.pool.iter())
            .unwrap_or_else(|| Box::new(Walker::new(Wide::new(&self.derivation), &[])))
    }

    pub(crate) fn runs_in_masks(&self) -> bool {
        self.slots.is_some()
    }

    /// A walk that uses only these of the pool's values. `None` unless the plan runs in masks.
    pub(crate) fn walk_within(
        &self,
        values: impl Iterator<Item = i64>,
    ) -> Option<Box<dyn Walk + '_>> {
        let (derivation, slots) = (&self.derivation, self.slots.as_ref()?);
        Some(if derivation.pool.ends().high < u64::BITS.into() {
            let tree = Masked::<u64>::new(derivation, slots, values);
            Box::new(Walker::new(tree, &[]))
        } else {
            let tree = Masked::<u128>::new(derivation, slots, values);
            Box::new(Walker::new(tree, &[]))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Puzzle, Rules};
    use crate::search::samples::{self, brute_force, solutions, sorted};
    use crate::search::walk::Brancher;

    fn derivation(system: &System, order: &[usize]) -> Result<Derivation, Halt> {
        let orbits = vec![Vec::new(); order.len()];
        Derivation::new(system, order, &orbits, &Control::default())
    }

    /// Lists by one tree, and counts by another.
    fn listed<T: Brancher>(tree: impl Fn() -> T) -> Vec<Vec<i64>> {
        let found = solutions(&mut Walker::new(tree(), &[]));
        let counted = Walker::new(tree(), &[]).count(u64::MAX);
        assert!(counted.is_done && counted.solutions == found.len() as u128);
        found
    }

    #[test]
    fn masked_and_wide_find_what_a_brute_force_finds() {
        let control = Control::default();
        let mut masked = 0;
        for system in samples::all() {
            let expected = brute_force(&system);
            let Ok(echelon) = system.echelon(|variable| variable, &control) else {
                assert!(expected.is_empty());
                continue;
            };
            let order = VariableOrder::cheapest(&system, &echelon, 1e5, &control)
                .unwrap()
                .order;
            let derivation = derivation(&system, &order).unwrap();
            let by_wide = listed(|| Wide::new(&derivation));
            if let Some(slots) = Slots::new(&derivation) {
                let values = || system.pool.iter();
                let narrow = listed(|| Masked::<u64>::new(&derivation, &slots, values()));
                let broad = listed(|| Masked::<u128>::new(&derivation, &slots, values()));
                assert_eq!([&narrow, &broad], [&by_wide; 2]);
                masked += by_wide.len();
            }
            assert_eq!(sorted(by_wide), expected, "{system:?}");
        }
        assert!(masked > 100);
    }

    #[test]
    fn orbits_leave_one_square_of_order_three() {
        let system = samples::system_of(&Puzzle::empty(3, Rules::default()).unwrap()).unwrap();
        // The first corner is the least, and the first edge is less than its mirror image.
        let orbits = [vec![], vec![2, 6, 8], vec![3]];
        let derivation =
            Derivation::new(&system, &[4, 0, 1], &orbits, &Control::default()).unwrap();
        let only = [[1, 6, 5, 8, 4, 0, 3, 2, 7]];
        assert_eq!(listed(|| Wide::new(&derivation)), only);
        let slots = Slots::new(&derivation).unwrap();
        let masked = || Masked::<u64>::new(&derivation, &slots, system.pool.iter());
        assert_eq!(listed(masked), only);
    }

    #[test]
    fn an_order_that_does_not_fit_is_refused() {
        let system = samples::system_of(&Puzzle::empty(3, Rules::default()).unwrap()).unwrap();
        assert!(derivation(&system, &[4, 0]).is_err());
        assert!(derivation(&system, &[4, 0, 1, 2]).is_err());
    }
}
