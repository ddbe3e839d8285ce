//! Tests a side constraint on a partial grid, by the range that each total can still reach.
//!
//! A total's open variables can come to no less than the least unused values, and to no more than
//! the greatest. The ranges of all the totals then leave one range that each must meet. Equal
//! totals, for example, must all meet the intersection.

use super::constraint::{Demand, SideConstraint, Total};
use crate::model::Relation;
use crate::model::check::Measure;
use crate::presolve::term::Interval;

type Range = Interval<i128>;

const ANYTHING: Range = Interval::new(-i128::MAX, i128::MAX);

pub(crate) struct PartialGrid<'a> {
    /// A variable's integer, if it is filled.
    pub value_of: &'a dyn Fn(usize) -> Option<i64>,
    /// Entry k has the k-th least and the k-th greatest unused integer. If there is no entry,
    /// nothing is assumed of them, so only complete totals are tested.
    pub unused: &'a [Interval],
}

/// What a total can come to.
#[derive(Clone, Copy)]
struct TotalRange {
    /// Of the clues and the filled variables.
    known: i128,
    open: usize,
    range: Range,
}

/// What a partial grid leaves for each total of one constraint.
pub(crate) struct Survey<'a> {
    constraint: &'a SideConstraint,
    grid: &'a PartialGrid<'a>,
    allowed: Range,
    /// What no further total may be, in ascending order.
    taken: Vec<i128>,
}

/// What is left for one open variable by one of its totals.
pub(crate) struct Opening<'a> {
    survey: &'a Survey<'a>,
    factor: i128,
    /// The total without that variable.
    rest: TotalRange,
}

impl SideConstraint {
    /// It fails with the index of a total that cannot meet the demand.
    pub(crate) fn survey<'a>(&'a self, grid: &'a PartialGrid) -> Result<Survey<'a>, usize> {
        let reaches = Vec::from_iter(self.totals.iter().map(|it| self.reach(it, grid, None)));
        let mut survey = Survey {
            constraint: self,
            grid,
            allowed: self.stated_range(),
            taken: Vec::new(),
        };
        if let Demand::Compared(Relation::NotEqual) = self.demand {
            survey.taken.push(0);
        }
        for (index, &reach) in reaches.iter().enumerate() {
            if !survey.admits(reach) {
                return Err(index);
            }
            survey.learn(reach);
        }
        // A later total may have settled the product, which the earlier ones must divide.
        let product = survey.product().filter(|_| !grid.unused.is_empty());
        let is_no_factor =
            |reach: &TotalRange| product.is_some_and(|it| it.checked_rem(reach.known) != Some(0));
        reaches
            .iter()
            .position(is_no_factor)
            .map_or(Ok(survey), Err)
    }

    fn must_differ(&self) -> bool {
        matches!(
            self.demand,
            Demand::Different | Demand::Consecutive(_) | Demand::Compared(Relation::NotEqual)
        )
    }

    fn stated_range(&self) -> Range {
        let Range { low, high } = ANYTHING;
        match self.demand {
            Demand::Equal(Some(total)) => Range::new(total, total),
            Demand::Consecutive(Some(range)) => range,
            Demand::Compared(Relation::Equal) => Range::new(0, 0),
            Demand::Compared(Relation::Less) => Range::new(low, -1),
            Demand::Compared(Relation::AtMost) => Range::new(low, 0),
            Demand::Compared(Relation::Greater) => Range::new(1, high),
            Demand::Compared(Relation::AtLeast) => Range::new(0, high),
            Demand::Equal(None)
            | Demand::Different
            | Demand::Consecutive(None)
            | Demand::Compared(Relation::NotEqual) => ANYTHING,
        }
    }

    fn reach(&self, total: &Total, grid: &PartialGrid, except: Option<usize>) -> TotalRange {
        let (mut known, mut open) = (total.known, 0);
        let mut range = Range::new(self.neutral(), self.neutral());
        for term in total.terms.iter().filter(|it| Some(it.variable) != except) {
            if let Some(integer) = (grid.value_of)(term.variable) {
                known = self.combine(known, term.factor * self.weight(integer));
                continue;
            }
            // With factors, any term may take either extreme.
            let place = if let Demand::Compared(_) = self.demand {
                0
            } else {
                open
            };
            if let Some(ends) = grid.unused.get(place).or(grid.unused.last()) {
                let [one, other] = [ends.low, ends.high].map(|it| term.factor * self.weight(it));
                range.low = self.combine(range.low, one.min(other));
                range.high = self.combine(range.high, one.max(other));
            }
            open += 1;
        }
        let range = match open {
            1.. if !self.has_bounds(grid) => ANYTHING,
            _ => self.with(range, known),
        };
        TotalRange { known, open, range }
    }

    /// The least values give the least product only if all are positive.
    fn has_bounds(&self, grid: &PartialGrid) -> bool {
        let suits = |ends: &Interval| self.measure != Measure::Product || self.weight(ends.low) > 0;
        grid.unused.first().is_some_and(suits)
    }

    /// The range of a total with one more part.
    fn with(&self, range: Range, part: i128) -> Range {
        let [one, other] = [range.low, range.high].map(|end| self.combine(end, part));
        Range::new(one.min(other), one.max(other))
    }
}

impl Survey<'_> {
    /// For the open variable at this place among a total's terms.
    pub(crate) fn opening(&self, total: &Total, place: usize) -> Opening<'_> {
        let term = total.terms[place];
        Opening {
            survey: self,
            factor: term.factor,
            rest: self.constraint.reach(total, self.grid, Some(term.variable)),
        }
    }

    fn admits(&self, TotalRange { known, open, range }: TotalRange) -> bool {
        let is_in_range = range.high >= self.allowed.low && range.low <= self.allowed.high;
        let is_whole = || match self.constraint.demand {
            Demand::Consecutive(_) => known % i128::from(self.constraint.scale.denominator) == 0,
            _ => true,
        };
        is_in_range && (open > 0 || self.taken.binary_search(&known).is_err() && is_whole())
    }

    /// Narrows what is left for the other totals.
    fn learn(&mut self, TotalRange { known, open, range }: TotalRange) {
        let SideConstraint {
            demand,
            totals,
            scale,
            ..
        } = self.constraint;
        if let (Demand::Different | Demand::Consecutive(_), 0) = (demand, open) {
            self.taken
                .insert(self.taken.partition_point(|&it| it < known), known);
        }
        let furthest = match demand {
            Demand::Equal(_) => 0,
            Demand::Consecutive(_) => (totals.len() as i128 - 1) * i128::from(scale.denominator),
            Demand::Different | Demand::Compared(_) => return,
        };
        self.allowed.low = self.allowed.low.max(range.low.saturating_sub(furthest));
        self.allowed.high = self.allowed.high.min(range.high.saturating_add(furthest));
    }

    /// The product of each total, if that is known and is not 0.
    fn product(&self) -> Option<i128> {
        let Range { low, high } = self.allowed;
        (self.constraint.measure == Measure::Product && low == high && low != 0).then_some(low)
    }
}

impl Opening<'_> {
    /// Whether the variable is the last open one of its total.
    pub(crate) fn is_last(&self) -> bool {
        self.rest.open == 0
    }

    /// The places of those of some ascending integers that keep the total within reach.
    pub(crate) fn places_in_reach(&self, integers: &[i64]) -> std::ops::Range<usize> {
        let Survey {
            constraint,
            grid,
            allowed,
            ..
        } = *self.survey;
        if allowed == ANYTHING || !self.is_last() && !constraint.has_bounds(grid) {
            return 0..integers.len();
        }
        let is_low = |&integer: &i64| self.reach_with(integer).range.high < allowed.low;
        let is_high = |&integer: &i64| self.reach_with(integer).range.low > allowed.high;
        let rises = match constraint.measure {
            Measure::Product => self.rest.known >= 0,
            Measure::Sum | Measure::Powers(_) => self.factor > 0,
        };
        let is_early = |it: &i64| if rises { is_low(it) } else { is_high(it) };
        let is_late = |it: &i64| if rises { is_high(it) } else { is_low(it) };
        let start = integers.partition_point(is_early);
        start..start + integers[start..].partition_point(|it| !is_late(it))
    }

    /// A test of the integers that keep the total within reach, if it may still rule some out.
    pub(crate) fn finer_test(&self) -> Option<impl Fn(i64) -> bool> {
        let (survey, constraint) = (self.survey, self.survey.constraint);
        // What the open variables must multiply to. A word divides far faster than 128 bits do.
        let lacking = survey
            .product()
            .and_then(|it| i64::try_from(it.checked_div(self.rest.known)?).ok());
        let is_needed = if self.is_last() {
            constraint.must_differ()
        } else {
            lacking.is_some()
        };
        is_needed.then_some(move |integer| match lacking {
            Some(lacking) => lacking.checked_rem(constraint.scale.numerator(integer)) == Some(0),
            None => survey.admits(self.reach_with(integer)),
        })
    }

    fn reach_with(&self, integer: i64) -> TotalRange {
        let constraint = self.survey.constraint;
        let part = self.factor * constraint.weight(integer);
        TotalRange {
            known: constraint.combine(self.rest.known, part),
            open: self.rest.open,
            range: constraint.with(self.rest.range, part),
        }
    }
}
