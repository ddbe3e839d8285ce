//! A side constraint, and the arithmetic of its totals.

use crate::model::check::Measure;
use crate::model::{Relation, Scale, Source};
use crate::presolve::term::{Interval, Term};

#[derive(Debug)]
pub(crate) struct SideConstraint {
    pub totals: Vec<Total>,
    pub(super) demand: Demand,
    pub(super) measure: Measure,
    pub(super) scale: Scale,
}

#[derive(Debug)]
pub(crate) struct Total {
    pub(super) source: Source,
    /// What the clues come to.
    pub(super) known: i128,
    /// Only an inequality has factors other than 1.
    pub terms: Vec<Term<i128>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Demand {
    /// The totals are equal, and are this if it is known.
    Equal(Option<i128>),
    Different,
    /// They are different whole numbers with no gap, and lie in this range if one is known.
    Consecutive(Option<Interval<i128>>),
    /// The one total stands so to 0.
    Compared(Relation),
}

impl SideConstraint {
    /// What one of the pool's integers brings to a total. That never falls as the integer rises.
    ///
    /// Lines that share a sum still share a sum of squares if every value is shifted alike, and so
    /// on for cubes. So powers are taken of the integers, which are not negative.
    pub(super) fn weight(&self, integer: i64) -> i128 {
        match self.measure {
            Measure::Powers(power) => i128::from(integer).saturating_pow(power),
            Measure::Sum | Measure::Product => self.scale.numerator(integer).into(),
        }
    }

    /// The total of no values.
    pub(super) fn neutral(&self) -> i128 {
        (self.measure == Measure::Product).into()
    }

    pub(super) fn combine(&self, one: i128, other: i128) -> i128 {
        match self.measure {
            Measure::Product => one.saturating_mul(other),
            Measure::Sum | Measure::Powers(_) => one.saturating_add(other),
        }
    }
}
