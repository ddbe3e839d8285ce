//! Writes a problem's side constraints down.

use super::constraint::{Demand, SideConstraint, Total};
use super::reach::PartialGrid;
use crate::model::check::Measure;
use crate::model::{
    CellCondition, Error, Kind, Limit, LineRule, LineTotals, Reason, Relation, Source,
};
use crate::presolve::pool::Pool;
use crate::presolve::problem::{BLANK, Problem};
use crate::presolve::row::Row;
use crate::presolve::term::{Interval, Term};
use crate::runtime::Halt;

/// No search compares totals that may be greater, so none is cut short by its 128 bits.
pub(crate) const GREATEST_TOTAL: i128 = 10i128.pow(37);

impl SideConstraint {
    /// Those of a problem. It fails if the clues alone break one.
    pub(crate) fn all_of(problem: &Problem) -> Result<Vec<Self>, Halt> {
        let (puzzle, mut all) = (&problem.puzzle, Vec::new());
        if puzzle.is_linear() {
            return Ok(all);
        }
        Limit::Terms.admit(puzzle.line_terms() as usize)?;
        for rule in puzzle.line_rules() {
            all.push(Self::of_lines(problem, &rule)?);
        }
        for (index, rule) in puzzle.conditions_without_sum()?.iter().enumerate() {
            if rule.relation != Relation::Equal {
                all.push(Self::of_inequality(problem, index, rule)?);
            }
        }
        for constraint in &all {
            // An open pool is searched a part at a time, and each part is admitted then.
            if !problem.pool.cut_off {
                constraint.admit_pool(&problem.pool)?;
            }
            let clues_alone = PartialGrid {
                value_of: &|_| None,
                unused: &[],
            };
            constraint
                .survey(&clues_alone)
                .map_err(|it| constraint.reason(it))?;
        }
        Ok(all)
    }

    fn of_lines(problem: &Problem, rule: &LineRule) -> Result<Self, Halt> {
        let demand = match (rule.totals, rule.measure) {
            (LineTotals::Equal, Measure::Powers(it)) => Demand::Equal(problem.total_of_powers(it)?),
            (LineTotals::Equal, _) => Demand::Equal(None),
            (LineTotals::LineProduct, _) => Demand::Equal(problem.product),
            (LineTotals::Different, _) => Demand::Different,
            (LineTotals::Consecutive, _) => {
                Demand::Consecutive(problem.range_of_consecutive_sums())
            }
        };
        let (blanks, mut constraint) = (
            problem.blank_cells(),
            Self::new(problem, rule.measure, demand),
        );
        for line in &rule.lines {
            let (mut known, mut terms) = (constraint.neutral(), Vec::new());
            for cell in line.cells() {
                match problem.given[cell] {
                    BLANK => terms.push(Term::new(blanks.partition_point(|&it| it < cell), 1)),
                    clue => known = constraint.combine(known, constraint.weight(clue)),
                }
            }
            constraint.totals.push(Total {
                source: Source::Line(line.name()),
                known,
                terms,
            });
        }
        Ok(constraint)
    }

    fn of_inequality(problem: &Problem, index: usize, rule: &CellCondition) -> Result<Self, Halt> {
        let mut constraint = Self::new(problem, Measure::Sum, Demand::Compared(rule.relation));
        let row = Row::of_condition(rule, problem.scale.denominator)?;
        let is_small = |term: &Term<i128>| term.factor.abs() <= Limit::Value.most().into();
        if !row.terms.iter().all(is_small) || row.constant.abs() > GREATEST_TOTAL {
            return Err(Halt::OVERFLOW);
        }
        let (blanks, mut known, mut terms) = (problem.blank_cells(), row.constant, Vec::new());
        for Term { variable, factor } in row.terms {
            match blanks.binary_search(&variable) {
                Ok(variable) => terms.push(Term::new(variable, factor)),
                Err(_) => known += factor * constraint.weight(problem.given[variable]),
            }
        }
        constraint.totals.push(Total {
            source: Source::Rule(index),
            known,
            terms,
        });
        Ok(constraint)
    }

    fn new(problem: &Problem, measure: Measure, demand: Demand) -> Self {
        Self {
            totals: Vec::new(),
            demand,
            measure,
            scale: problem.scale,
        }
    }

    /// Refuses a pool whose totals could pass the limit. That is harmless if the total is known,
    /// since one that is cut short is still not that.
    pub(crate) fn admit_pool(&self, pool: &Pool) -> Result<(), Error> {
        let Interval { low, high } = pool.ends();
        let greatest = self.weight(low).abs().max(self.weight(high).abs());
        let size = |total: &Total| {
            let weights = total.terms.iter().map(|_| greatest);
            weights.fold(total.known.saturating_abs(), |size, it| {
                self.combine(size, it)
            })
        };
        match (self.demand, self.measure) {
            (Demand::Equal(None), _) if self.totals.iter().all(|it| size(it) <= GREATEST_TOTAL) => {
                Ok(())
            }
            (Demand::Equal(None), Measure::Product) => Err(Limit::Product.into()),
            (Demand::Equal(None), _) => Err(Limit::Power.into()),
            _ => Ok(()),
        }
    }

    fn reason(&self, total: usize) -> Reason {
        let kind = match (self.measure, self.demand) {
            (Measure::Powers(2), _) => Kind::Bimagic,
            (Measure::Powers(_), _) => Kind::Trimagic,
            (Measure::Product, _) => Kind::Multiplicative,
            (Measure::Sum, Demand::Different) => Kind::Heterosquare,
            (Measure::Sum, _) => Kind::Antimagic,
        };
        match self.totals[total].source {
            Source::Line(line) => Reason::BrokenLine { line, kind },
            Source::Rule(rule) | Source::Formula(rule) => Reason::BrokenRule { rule },
        }
    }
}

impl Problem<'_> {
    /// The integers of the clues and of the pool, if the grid must hold just those.
    pub(crate) fn all_integers(&self) -> Option<impl Iterator<Item = i64>> {
        let clues = self.clues();
        (self.pool.is_used_whole(self.blanks)).then(|| clues.chain(self.pool.iter()))
    }

    /// What the k-th powers of a line's integers add up to, if the rows share those of the pool.
    pub(crate) fn total_of_powers(&self, power: u32) -> Result<Option<i128>, Halt> {
        let Some(integers) = self.all_integers() else {
            return Ok(None);
        };
        let powers = integers.map(|it| i128::from(it).saturating_pow(power));
        let (total, rows) = (powers.fold(0, i128::saturating_add), self.square_order());
        if total > GREATEST_TOTAL {
            Err(Limit::Power.into())
        } else if total % rows as i128 == 0 {
            Ok(Some(total / rows as i128))
        } else {
            Err(Reason::NoneInPool.into())
        }
    }

    /// Where the sums of an antimagic square lie, if its values are known whole numbers.
    ///
    /// Its 2n rows and columns hold each value twice. They are all but two of 2n + 2 consecutive
    /// sums, so their mean is within 1 of the middle of those.
    pub(crate) fn range_of_consecutive_sums(&self) -> Option<Interval<i128>> {
        let integers = self
            .all_integers()
            .filter(|_| self.scale.denominator == 1)?;
        let total: i128 = integers
            .map(|it| i128::from(self.scale.numerator(it)))
            .sum();
        let order = self.square_order() as i128;
        // The furthest sum is n + 3/2 from that mean.
        let spread = order * (2 * order + 3);
        Some(Interval::new(
            -(spread - 2 * total).div_euclid(2 * order),
            (spread + 2 * total).div_euclid(2 * order),
        ))
    }

    /// What the least of those sums may be, as a total of integers, if the values count in ones.
    pub(crate) fn starts_of_consecutive_sums(&self) -> Option<std::ops::RangeInclusive<i64>> {
        let sums = self
            .range_of_consecutive_sums()
            .filter(|_| self.scale.step == 1)?;
        let order = self.square_order() as i128;
        let total = |sum: i128| (sum - order * i128::from(self.scale.offset)) as i64;
        Some(total(sums.low)..=total(sums.high - (2 * order + 1)))
    }
}
