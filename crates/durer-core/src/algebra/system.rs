//! What the search sees: variables, integer equations and a pool of values.

use num_integer::Integer;

use super::equations::Equations;
use super::problem::Units;
use super::simplex::{self, Objective};
use super::term::Interval;
use super::term::Term;
use super::{Echelon, Halt, Pool, Problem, Row};
use crate::control::Control;
use crate::model::{Error, Limit, Reason};

/// Σ coefficient × variable = constant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Equation {
    pub terms: Vec<Term>,
    pub constant: i64,
}

impl Equation {
    pub(crate) fn row(&self, column: impl Fn(usize) -> usize) -> Row {
        let terms = self
            .terms
            .iter()
            .map(|&Term { variable, factor }| Term::new(column(variable), factor.into()));
        Row::new(terms.collect(), self.constant.into())
    }

    /// `None` if a partial sum of values up to `high` could overflow.
    pub(crate) fn from_row(row: &Row, high: i64) -> Option<Self> {
        let weight = row.terms.iter().fold(0i128, |weight, term| {
            weight.saturating_add(term.factor.abs())
        });
        let reach = weight
            .saturating_mul(high.max(1).into())
            .saturating_add(row.constant.abs());
        let terms = row.terms.iter().map(
            |&Term {
                 variable: column,
                 factor,
             }| Term::new(column, factor as i64),
        );
        (reach <= i64::MAX.into()).then(|| Self {
            terms: terms.collect(),
            constant: row.constant as i64,
        })
    }
}

/// The variables are the blank cells in reading order.
#[derive(Clone, Debug)]
pub(crate) struct System {
    pub variables: usize,
    pub equations: Vec<Equation>,
    pub pool: Pool,
    /// The range is open, and the equations give it no end.
    unbounded: bool,
}

impl System {
    pub(crate) fn new(problem: &Problem, control: &Control) -> Result<Self, Halt> {
        let equations = Equations::new(problem.puzzle, problem.sum)?;
        let (letters, sum_column) = (equations.letters, equations.sum_column());
        let mut rows = without_column(equations.lines, sum_column)?;
        let ties = Echelon::new(equations.formulas, control)?;
        rows.extend(
            ties.rows()
                .filter(|row| row.terms[0].variable >= letters)
                .cloned(),
        );
        let mut rows = rows
            .into_iter()
            .map(|row| rescale(row, letters, problem.units))
            .collect::<Result<Vec<_>, _>>()?;
        rows.retain(|row| !row.terms.is_empty());

        let (variables, mut pool) = (problem.blanks, problem.pool.clone());
        if problem.puzzle.shape().order().is_none()
            && pool.is_used_whole(variables)
            && variables > 0
        {
            // A square's rows imply this equation; a figure's lines may not.
            rows.push(Row::new(
                (0..variables)
                    .map(|variable| Term::new(variable, 1))
                    .collect(),
                pool.iter().map(i128::from).sum(),
            ));
        }
        let bounded =
            pool.is_used_whole(variables) || tighten(&rows, variables, &mut pool, control)?;
        let unbounded = !bounded && pool.cut_off;
        let high = pool.ends().high;
        let equations = rows
            .into_iter()
            .map(|row| Equation::from_row(&row, high).ok_or(Limit::Value));
        let equations = equations
            .collect::<Result<_, _>>()
            .map_err(|_| Halt::OVERFLOW)?;
        Ok(Self {
            variables,
            equations,
            pool,
            unbounded,
        })
    }

    /// The terms in all the equations.
    pub(crate) fn terms(&self) -> usize {
        self.equations
            .iter()
            .map(|equation| equation.terms.len())
            .sum()
    }

    /// Refuses a job that needs every solution, if the pool may not hold them all.
    pub(crate) fn require_every_solution(&self) -> Result<(), Halt> {
        if self.unbounded {
            Err(Error::Unbounded.into())
        } else if self.pool.cut_off {
            Err(Halt::CUT_OFF)
        } else {
            Ok(())
        }
    }

    /// Solves for the variables with the lowest columns.
    pub(crate) fn echelon(
        &self,
        column: impl Fn(usize) -> usize,
        control: &Control,
    ) -> Result<Echelon, Halt> {
        Echelon::new(
            self.equations.iter().map(|equation| equation.row(&column)),
            control,
        )
    }
}

/// Removes an unknown sum by comparing every line with the one that has the fewest blanks.
fn without_column(mut rows: Vec<Row>, column: usize) -> Result<Vec<Row>, Halt> {
    let holders = (0..rows.len()).filter(|&index| rows[index].coefficient(column) != 0);
    let Some(index) = holders.min_by_key(|&index| rows[index].terms.len()) else {
        return Ok(rows);
    };
    let reference = rows.remove(index);
    // Each comparison adds the terms of the reference.
    Limit::Terms.admit(
        rows.iter()
            .map(|row| row.terms.len() + reference.terms.len())
            .sum(),
    )?;
    let compare = |row: Row| {
        if row.coefficient(column) == 0 {
            Ok(row)
        } else {
            row.eliminate(column, &reference)
        }
    };
    rows.into_iter().map(compare).collect()
}

/// Rewrites a row over values as one over their integers, with the columns counted from the first cell.
fn rescale(mut row: Row, letters: usize, units: Units) -> Result<Row, Halt> {
    if row.terms.is_empty() {
        return if row.constant == 0 {
            Ok(row)
        } else {
            Err(Reason::Contradiction.into())
        };
    }
    let weight = row
        .terms
        .iter()
        .try_fold(0i128, |weight, term| weight.checked_add(term.factor));
    let shift = weight.and_then(|weight| weight.checked_mul(units.offset.into()));
    let constant = row.constant.checked_mul(units.scale.into()).zip(shift);
    let constant = constant
        .and_then(|(constant, shift)| constant.checked_sub(shift))
        .ok_or(Halt::OVERFLOW)?;
    let common = row.terms.iter().fold(0, |common, term| {
        if common == 1 {
            1
        } else {
            term.factor.gcd(&common)
        }
    });
    let divisor = common
        .checked_mul(units.step.into())
        .ok_or(Halt::OVERFLOW)?;
    if constant % divisor != 0 {
        return Err(Reason::NoneInPool.into());
    }
    row.terms
        .iter_mut()
        .for_each(|term| *term = Term::new(term.variable - letters, term.factor / common));
    Ok(Row {
        terms: row.terms,
        constant: constant / divisor,
    }
    .in_lowest_terms())
}

/// Drops the values that no variable can reach. Returns whether the equations bound every variable.
fn tighten(
    rows: &[Row],
    variables: usize,
    pool: &mut Pool,
    control: &Control,
) -> Result<bool, Halt> {
    /// Below this many values, a linear program costs more than it saves.
    const WIDE: u64 = 1 << 12;
    let Interval { low, high } = pool.ends();
    let (mut least, mut most) = (vec![i128::from(low); variables], vec![i128::MAX; variables]);
    for row in rows
        .iter()
        .filter(|row| row.terms.iter().all(|term| term.factor == 1))
    {
        let others = row.terms.len() as i128 - 1;
        for &Term { variable, .. } in &row.terms {
            most[variable] = most[variable].min(row.constant - others * i128::from(low));
            least[variable] = least[variable].max(row.constant - others * i128::from(high));
        }
    }
    let mut top = most.into_iter().max().unwrap_or(0);
    // Counted from the smallest value left, so that no variable is negative.
    let shift = |row: &Row| Row {
        constant: row.constant
            - row
                .terms
                .iter()
                .map(|term| term.factor * i128::from(low))
                .sum::<i128>(),
        ..row.clone()
    };
    let greatest = |objective: Objective| -> Result<i128, Halt> {
        let bound = simplex::greatest(objective, rows.iter().map(shift), variables, control)?;
        Ok(bound.map_or(i128::MAX, |bound| bound.saturating_add(low.into())))
    };
    if top == i128::MAX && (pool.len() > WIDE || pool.cut_off) {
        top = greatest(Objective::Total)?;
    }
    // Those bounds are loose, so a sharp one decides whether an open range is needed past the limit.
    let within_limit = |bound: i128| bound <= high.into();
    let mut cut_off = pool.cut_off && variables > 0 && !within_limit(top);
    if cut_off && top != i128::MAX {
        cut_off = !within_limit(greatest(Objective::AnyVariable)?);
    }
    let clamp = |bound: i128| bound.clamp(i128::from(low) - 1, i128::from(high) + 1) as i64;
    pool.narrow(clamp(least.into_iter().min().unwrap_or(0)), clamp(top));
    pool.cut_off = cut_off;
    Ok(top != i128::MAX)
}
