//! What the search sees: variables, integer equations, side constraints and a pool of values.
//!
//! Lowering a [`Problem`] removes the unknowns that are not cells (the line sum and the letters),
//! rewrites the rows over the pool's integers, and drops the values that no cell can reach. The
//! lines stay as they are, unreduced, since short equations with unit factors prune best.

use std::sync::Arc;

use super::cell_rows::CellRows;
use super::echelon::Echelon;
use super::pool::Pool;
use super::problem::Problem;
use super::row::Row;
use super::side::{PartialGrid, SideConstraint};
use super::simplex::{self, Objective};
use super::term::{Interval, Term};
use super::tighten::{counted_from, tighten};
use crate::model::Scale;
use crate::model::{Error, LineName, Reason};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// Σ factor × variable = constant. Over the pool, none of its partial sums overflows 64 bits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Equation {
    pub terms: Vec<Term>,
    pub constant: i64,
}

impl Equation {
    /// Whether every factor is 1.
    pub(crate) fn is_sum(&self) -> bool {
        self.terms.iter().all(|term| term.factor == 1)
    }

    /// The equation as a row, with each variable in the column that `column` gives it.
    pub(crate) fn row(&self, column: impl Fn(usize) -> usize) -> Row {
        let widened = |term: &Term| Term::new(column(term.variable), term.factor.into());
        Row::new(
            self.terms.iter().map(widened).collect(),
            self.constant.into(),
        )
    }

    pub(crate) fn from_rows(rows: &[Row], pool: &Pool) -> Result<Vec<Self>, Halt> {
        let high = pool.ends().high;
        let equations = rows.iter().map(|row| Self::from_row(row, high));
        equations.collect::<Option<_>>().ok_or(Halt::OVERFLOW)
    }

    /// `None` if a partial sum of values up to `high` could overflow.
    pub(crate) fn from_row(row: &Row, high: i64) -> Option<Self> {
        let sizes = row.terms.iter().map(|term| term.factor.abs());
        let largest_sum = sizes
            .fold(0, i128::saturating_add)
            .saturating_mul(high.max(1).into())
            .saturating_add(row.constant.abs());
        if largest_sum > i64::MAX.into() {
            return None;
        }
        let narrowed = |term: &Term<i128>| Term::new(term.variable, term.factor as i64);
        Some(Self {
            terms: row.terms.iter().map(narrowed).collect(),
            constant: row.constant as i64,
        })
    }
}

/// The variables are the blank cells in reading order, and take their values from the pool.
#[derive(Clone, Debug)]
pub(crate) struct System {
    pub variables: usize,
    pub equations: Vec<Equation>,
    pub side: Arc<[SideConstraint]>,
    pub pool: Pool,
    /// By equation, as far as the equations are the puzzle's lines.
    pub line_names: Vec<LineName>,
    /// If the line sum is unknown, the blanks of the line with which the others are compared.
    pub line_of_unknown_sum: Option<Vec<usize>>,
    /// The range is open, and the equations give it no end.
    unbounded: bool,
}

impl System {
    pub(crate) fn new(problem: &Problem, control: &Control) -> Result<Self, Halt> {
        let variables = problem.blanks;
        let mut pool = problem.pool.clone();
        let CellRows {
            rows,
            line_names,
            line_of_unknown_sum,
        } = CellRows::new(&problem.puzzle, problem.sum, control)?;
        let rescaled = rows.into_iter().map(|row| rescale(row, problem.scale));
        let mut rows = rescaled.collect::<Result<Vec<Row>, Halt>>()?;
        let mut unbounded = false;
        if !pool.is_used_whole(variables) {
            let bounded = tighten(&rows, variables, &mut pool, control)?;
            unbounded = !bounded && pool.cut_off;
        } else if problem.puzzle.shape().order().is_none() && variables > 0 {
            // A square's rows imply the pool's total; a figure's lines may not.
            let all_variables = (0..variables).map(|variable| Term::new(variable, 1));
            let total = pool.iter().map(i128::from).sum();
            rows.push(Row::new(all_variables.collect(), total));
        }

        let equations = Equation::from_rows(&rows, &pool)?;
        Ok(Self {
            variables,
            equations,
            side: SideConstraint::all_of(problem)?.into(),
            pool,
            line_names,
            line_of_unknown_sum,
            unbounded,
        })
    }

    /// A system over a finite pool that stands for no puzzle of its own.
    pub(crate) fn of(variables: usize, equations: Vec<Equation>, pool: Pool) -> Self {
        Self {
            variables,
            equations,
            side: Arc::default(),
            pool,
            line_names: Vec::new(),
            line_of_unknown_sum: None,
            unbounded: false,
        }
    }

    /// Adds an equation, and takes it from each other one that this makes shorter.
    pub(crate) fn assume(&mut self, assumed: Equation) -> Result<(), Halt> {
        let assumed = assumed.row(|variable| variable);
        let mut rows = Vec::new();
        for equation in &self.equations {
            let mut row = equation.row(|variable| variable);
            let mut variables = assumed.terms.iter().map(|term| term.variable);
            if let Some(shared) = variables.find(|&variable| row.coefficient(variable) != 0) {
                let rest = row.eliminate(shared, &assumed)?;
                if rest.terms.len() < row.terms.len() {
                    row = rest;
                }
            }
            rows.push(row);
        }
        rows.push(assumed);
        rows.retain(|row| !row.is_trivial());
        if rows.iter().any(|row| row.terms.is_empty()) {
            return Err(Reason::Contradiction.into());
        }
        self.equations = Equation::from_rows(&rows, &self.pool)?;
        self.line_names.clear();
        Ok(())
    }

    /// Whether these integers meet the equations and the side constraints.
    pub(crate) fn is_met_by(&self, integers: &[i64]) -> bool {
        let holds = |Equation { terms, constant }: &Equation| {
            terms
                .iter()
                .map(|it| it.factor * integers[it.variable])
                .sum::<i64>()
                == *constant
        };
        let grid = PartialGrid {
            value_of: &|variable| Some(integers[variable]),
            unused: &[],
        };
        // The user's own rules come last, and are the quickest to test.
        self.equations.iter().rev().all(holds)
            && self.side.iter().rev().all(|it| it.survey(&grid).is_ok())
    }

    /// The terms in all the equations.
    pub(crate) fn terms(&self) -> usize {
        self.equations
            .iter()
            .map(|equation| equation.terms.len())
            .sum()
    }

    /// Refuses a job that needs every solution, if the pool may not hold them all.
    pub(super) fn require_every_solution(&self) -> Result<(), Halt> {
        if self.unbounded {
            Err(Error::Unbounded.into())
        } else if self.pool.cut_off {
            Err(self.pool.past_end())
        } else {
            Ok(())
        }
    }

    /// A bound on `sign` times the sum of some variables, which are taken as real numbers. One
    /// linear program keeps them above the pool's least value, and another below its greatest.
    pub(crate) fn greatest_signed_sum(
        &self,
        variables: &[usize],
        sign: i32,
        control: &Control,
    ) -> Result<Option<i128>, Halt> {
        let Interval { low, high } = self.pool.ends();
        let mut bounds = Vec::new();
        for (end, direction) in [(low, 1), (high, -1)] {
            if direction < 0 && self.pool.cut_off {
                break;
            }
            // Each variable is `end` plus `direction` times one that is not negative.
            let rows = self.equations.iter().map(|equation| {
                let mut row = counted_from(end, &equation.row(|variable| variable));
                row.constant *= i128::from(direction);
                row
            });
            let objective = Objective::Signed {
                variables,
                sign: sign * direction,
            };
            let at_end = i128::from(sign) * i128::from(end) * variables.len() as i128;
            let bound = simplex::greatest(objective, rows, self.variables, control)?;
            bounds.extend(bound.map(|bound| bound.saturating_add(at_end)));
        }
        Ok(bounds.into_iter().min())
    }

    /// Solves for the variables to which `column` gives the lowest columns.
    pub(crate) fn echelon(
        &self,
        column: impl Fn(usize) -> usize,
        control: &Control,
    ) -> Result<Echelon, Halt> {
        let rows = self.equations.iter().map(|equation| equation.row(&column));
        Echelon::new(rows, control)
    }
}

/// Rewrites a row over values as one over their integers.
///
/// With v = (offset + step × t) / scale, the row Σ a × v = c becomes
/// step × Σ a × t = scale × c − offset × Σ a.
fn rescale(mut row: Row, scale: Scale) -> Result<Row, Halt> {
    if row.terms.is_empty() {
        return Err(Reason::Contradiction.into());
    }
    let right_side = || {
        let mut factors = row.terms.iter().map(|term| term.factor);
        let offsets = factors
            .try_fold(0, i128::checked_add)?
            .checked_mul(scale.offset.into())?;
        row.constant
            .checked_mul(scale.denominator.into())?
            .checked_sub(offsets)
    };
    let right_side = right_side().ok_or(Halt::OVERFLOW)?;
    let common = row.common_factor();
    let divisor = common
        .checked_mul(scale.step.into())
        .ok_or(Halt::OVERFLOW)?;
    if right_side % divisor != 0 {
        return Err(Reason::NoneInPool.into());
    }
    for term in &mut row.terms {
        term.factor /= common;
    }
    row.constant = right_side / divisor;
    Ok(row.in_lowest_terms())
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;

    use super::*;
    use crate::model::{Formula, Limit, Puzzle, Rules, Shape, Values};

    fn lowered(puzzle: &Puzzle) -> Result<System, Halt> {
        let control = Control::default();
        System::new(&Problem::new(Cow::Borrowed(puzzle), &control)?, &control)
    }

    fn figure(cells: usize, lines: &[&[usize]], rules: Rules) -> Puzzle {
        let lines = lines.iter().map(|line| line.to_vec()).collect();
        let shape = Shape::figure(cells, lines, None).unwrap();
        Puzzle::new(shape, vec![None; cells], rules).unwrap()
    }

    fn rows(system: &System) -> Vec<Row> {
        let equations = system.equations.iter();
        equations
            .map(|equation| equation.row(|variable| variable))
            .collect()
    }

    fn times_x(factor: i64) -> Formula {
        Formula {
            terms: vec![("x".to_owned(), factor.into())],
            constant: 0.into(),
        }
    }

    #[test]
    fn evenly_spaced_values_give_the_normal_system() {
        let spaced: Values = "1/2,2,7/2,5,13/2,8,19/2,11,25/2".parse().unwrap();
        let [normal, spaced] = [Values::Normal, spaced].map(|values| {
            lowered(&Puzzle::empty(3, Rules::default().values(values)).unwrap()).unwrap()
        });
        assert_eq!(rows(&normal)[0], Row::dense(&[1, 1, 1], 12));
        assert_eq!(normal.terms(), 24);
        assert_eq!(normal.equations, spaced.equations);
    }

    #[test]
    fn an_unknown_sum_is_removed_and_a_figure_gets_its_pools_total() {
        let system = lowered(&figure(4, &[&[0, 1, 2], &[2, 3]], Rules::default())).unwrap();
        let expected = [Row::dense(&[1, 1, 0, -1], -1), Row::dense(&[1, 1, 1, 1], 6)];
        assert_eq!(rows(&system), expected);
    }

    #[test]
    fn letters_are_removed_and_their_ties_stay() {
        let mut puzzle = figure(2, &[&[0, 1]], Rules::default().values(0..=99).sum(9));
        puzzle.tie(0, times_x(1)).unwrap();
        puzzle.tie(1, times_x(2)).unwrap();
        let system = lowered(&puzzle).unwrap();
        assert_eq!(
            rows(&system),
            [Row::dense(&[1, 1], 9), Row::dense(&[2, -1], 0)]
        );
        assert_eq!(system.pool.ends(), Interval::new(0, 9));
    }

    #[test]
    fn an_equation_between_the_pools_steps_is_a_proof() {
        let odd: Values = "1,3,5,7".parse().unwrap();
        let puzzle = figure(3, &[&[0, 1], &[2]], Rules::default().values(odd));
        assert!(matches!(
            lowered(&puzzle),
            Err(Halt::Impossible(Reason::NoneInPool))
        ));
    }

    #[test]
    fn an_open_range_is_complete_only_if_a_sum_closes_it_within_the_limit() {
        let every_solution = |rules: Rules| {
            lowered(&Puzzle::empty(3, rules).unwrap())
                .unwrap()
                .require_every_solution()
        };
        let open = Rules::default().values(1..);
        assert!(every_solution(open.clone().sum(30)).is_ok());
        assert!(matches!(
            every_solution(open.clone()),
            Err(Halt::Refused(Error::Unbounded))
        ));
        assert!(matches!(
            every_solution(open.sum(2_400_000_000_000_000)),
            Err(Halt::Refused(Error::Limit(Limit::Value)))
        ));
    }

    #[test]
    fn an_equation_that_could_overflow_is_refused() {
        let row = Row::dense(&[1 << 31, -(1 << 31)], 0);
        assert!(Equation::from_row(&row, (1 << 31) - 1).is_some());
        assert!(Equation::from_row(&row, 1 << 31).is_none());
    }
}
