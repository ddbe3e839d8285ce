//! A system that uses its whole pool, in the form that the guided searches need.
//!
//! - The variables that the equations fix are gone.
//! - Values are doubled and counted from the pool's centre, which may lie between two integers.
//! - Where many cells form complementary pairs, as in an associative or a concentric square, one
//!   variable stands for each pair. It uses up its value v, and −v as well.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use num_integer::Integer;

use crate::model::{Error, Fraction, Limit, Reason};
use crate::presolve::{Echelon, Row, System, Term};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// It takes this many equations of two cells with one sum to treat them as complementary pairs.
const FEWEST_PAIRS: usize = 3;
/// Pairs that are rarer than one for every so many variables are left as plain equations.
const MOST_VARIABLES_PER_PAIR: usize = 6;
/// Besides those of the pairs. Each level of a `guide` takes time in the square of this.
const MOST_EQUATIONS: usize = 1000;

/// A variable's cells, which are variables of the system.
#[derive(Clone, Copy)]
pub(super) struct Variable {
    cell: usize,
    complement: Option<usize>,
}

impl Variable {
    pub(super) fn is_pair(self) -> bool {
        self.complement.is_some()
    }

    pub(super) fn cells(self) -> usize {
        1 + usize::from(self.is_pair())
    }
}

#[derive(Clone)]
pub(crate) struct Reduced {
    pub(super) variables: Vec<Variable>,
    /// No two are the same, and each is as short as taking others from it makes it.
    pub(super) equations: Vec<Row>,
    /// One for each cell, in ascending order.
    pub(super) values: Vec<i64>,
    /// The greatest common divisor of the values' differences.
    pub(super) spacing: f64,
    twice_centre: i64,
    /// By variable of the system.
    fixed: Vec<Option<i64>>,
}

impl Reduced {
    /// It may prove on the way that there is no solution.
    pub(crate) fn new(system: &System, control: &Control) -> Result<Self, Halt> {
        debug_assert!(system.pool.is_used_whole(system.variables));
        let mut fixed = vec![None; system.variables];
        let mut values: Vec<i64> = system.pool.iter().collect();
        // Elimination is quick only once the pairs are gone, so it comes last, and may start it
        // over.
        loop {
            let reduced = Self::around(system, fixed.clone(), &values)?;
            let forced = reduced.forced_cells(control)?;
            if forced.is_empty() {
                return Ok(reduced);
            }
            for FixedCell { cell, value } in forced {
                let place = values.binary_search_by_key(&value, |&it| i128::from(it).into());
                fixed[cell] = Some(values.remove(place.or(Err(Reason::NoneInPool))?));
            }
        }
    }

    /// Of the cells that are not `fixed`, which are to hold these values.
    fn around(system: &System, fixed: Vec<Option<i64>>, values: &[i64]) -> Result<Self, Halt> {
        let rows = shortened(open_rows(system, &fixed), system.variables)?;
        let (twice_centre, pairs) = match complementary_pairs(&rows, values.len()) {
            Some(found) => found,
            None => (twice_mean(values), Vec::new()),
        };

        let mut variables = Vec::new();
        // Each open cell as a multiple of its variable.
        let mut multiples: Vec<Option<Term<i128>>> = vec![None; system.variables];
        let singles = (0..system.variables).map(|cell| Variable {
            cell,
            complement: None,
        });
        for variable in pairs.into_iter().chain(singles) {
            let is_open = |cell: usize| fixed[cell].is_none() && multiples[cell].is_none();
            if is_open(variable.cell) && variable.complement.is_none_or(is_open) {
                multiples[variable.cell] = Some(Term::new(variables.len(), 1));
                if let Some(complement) = variable.complement {
                    multiples[complement] = Some(Term::new(variables.len(), -1));
                }
                variables.push(variable);
            }
        }

        let mut equations = Vec::new();
        for row in &rows {
            let row = centred(row, &multiples, twice_centre);
            if says_something(&row)? && !equations.contains(&row) {
                equations.push(row);
            }
            if equations.len() > MOST_EQUATIONS {
                return Err(Error::Limit(Limit::Terms).into());
            }
        }
        let values: Vec<i64> = values
            .iter()
            .map(|value| 2 * value - twice_centre)
            .collect();
        let gaps = values.windows(2).map(|pair| pair[1] - pair[0]);
        Ok(Self {
            variables,
            equations,
            spacing: gaps.fold(0, |common, gap| gap.gcd(&common)).max(1) as f64,
            values,
            twice_centre,
            fixed,
        })
    }

    fn forced_cells(&self, control: &Control) -> Result<Vec<FixedCell>, Halt> {
        let mut forced = Vec::new();
        for row in Echelon::new(self.equations.iter().cloned(), control)?.rows() {
            let Some(value) = row.forced_value() else {
                continue;
            };
            let variable = self.variables[row.lead().variable];
            let uncentred = |cell, value: Fraction| FixedCell {
                cell,
                value: (value + i128::from(self.twice_centre)) / 2,
            };
            if value.numer().abs().max(*value.denom()) > i64::MAX.into() {
                return Err(Halt::OVERFLOW);
            }
            forced.push(uncentred(variable.cell, value));
            forced.extend(variable.complement.map(|cell| uncentred(cell, -value)));
        }
        Ok(forced)
    }

    /// The cells that are still open.
    pub(crate) fn cells(&self) -> usize {
        self.values.len()
    }

    pub(super) fn sum_of_squares(&self) -> f64 {
        self.values
            .iter()
            .map(|&value| (value as f64).powi(2))
            .sum()
    }

    /// Of one value, and never 0.
    pub(super) fn variance(&self) -> f64 {
        (self.sum_of_squares() / self.cells().max(1) as f64).max(1.0)
    }

    /// The greatest size of a value.
    pub(super) fn reach(&self) -> i64 {
        let sizes = self.values.iter().map(|value| value.abs());
        sizes.max().unwrap_or(0)
    }

    /// Whether these values of the variables meet the equations.
    pub(super) fn is_solved_by(&self, values: &[i64]) -> bool {
        self.equations.iter().all(|equation| {
            let terms = equation.terms.iter();
            let sum: i128 = terms
                .map(|it| it.factor * i128::from(values[it.variable]))
                .sum();
            sum == equation.constant
        })
    }

    /// The system's solution in which the variables have these values.
    pub(super) fn solution(&self, values: &[i64]) -> Vec<i64> {
        let mut solution: Vec<i64> = self.fixed.iter().map(|it| it.unwrap_or(0)).collect();
        for (variable, value) in self.variables.iter().zip(values) {
            solution[variable.cell] = (self.twice_centre + value) / 2;
            if let Some(complement) = variable.complement {
                solution[complement] = (self.twice_centre - value) / 2;
            }
        }
        solution
    }
}

/// A cell that the equations fix, and its value in the system.
struct FixedCell {
    cell: usize,
    value: Fraction,
}

/// False for 0 = 0, and a proof for 0 = 1.
fn says_something(row: &Row) -> Result<bool, Reason> {
    if row.terms.is_empty() && row.constant != 0 {
        return Err(Reason::NoneInPool);
    }
    Ok(!row.terms.is_empty())
}

/// The equations, with the fixed variables moved into their constants.
fn open_rows(system: &System, fixed: &[Option<i64>]) -> Vec<Row> {
    let mut rows = Vec::new();
    for equation in &system.equations {
        let mut row = equation.row(|variable| variable);
        row.terms.retain(|term| {
            let value = fixed[term.variable];
            row.constant -= term.factor * i128::from(value.unwrap_or(0));
            value.is_none()
        });
        rows.push(row);
    }
    rows
}

/// Takes from each row the shorter ones that lie within it. A concentric square's rows then become
/// its pairs, and the rims of its rings.
fn shortened(mut rows: Vec<Row>, variables: usize) -> Result<Vec<Row>, Reason> {
    rows.sort_by_cached_key(|row| row.terms.len());
    let mut starting_with: Vec<Vec<Row>> = vec![Vec::new(); variables];
    let mut kept = Vec::new();
    for mut row in rows {
        let starts = row.terms.iter().map(|term| term.variable);
        let mut parts: Vec<&Row> = starts.flat_map(|start| &starting_with[start]).collect();
        parts.sort_by_cached_key(|part| Reverse(part.terms.len()));
        for part in parts {
            if part
                .terms
                .iter()
                .all(|it| row.coefficient(it.variable) == it.factor)
            {
                row.terms.retain(|it| part.coefficient(it.variable) == 0);
                row.constant -= part.constant;
            }
        }
        if says_something(&row)? {
            starting_with[row.lead().variable].push(row.clone());
            kept.push(row);
        }
    }
    Ok(kept)
}

/// The commonest sum of two cells, and the cells that have it, if they are many.
fn complementary_pairs(rows: &[Row], cells: usize) -> Option<(i64, Vec<Variable>)> {
    let mut by_sum: BTreeMap<i128, Vec<Variable>> = BTreeMap::new();
    for row in rows {
        if let [one, other] = row.terms[..]
            && one.factor == 1
            && other.factor == 1
        {
            by_sum.entry(row.constant).or_default().push(Variable {
                cell: one.variable,
                complement: Some(other.variable),
            });
        }
    }
    let (sum, pairs) = by_sum.into_iter().max_by_key(|(_, pairs)| pairs.len())?;
    if pairs.len() < FEWEST_PAIRS.max(cells / MOST_VARIABLES_PER_PAIR) {
        return None;
    }
    Some((i64::try_from(sum).ok()?, pairs))
}

fn twice_mean(values: &[i64]) -> i64 {
    let total: i128 = values.iter().map(|&value| i128::from(value)).sum();
    (2 * total / values.len().max(1) as i128) as i64
}

/// With y = 2x − c, the row Σ a × x = b becomes Σ a × y = 2b − c × Σ a.
fn centred(row: &Row, multiples: &[Option<Term<i128>>], twice_centre: i64) -> Row {
    let mut constant = 2 * row.constant;
    let mut terms = Vec::new();
    for term in &row.terms {
        let multiple = multiples[term.variable].expect("each open cell has a variable");
        terms.push(Term::new(multiple.variable, multiple.factor * term.factor));
        constant -= term.factor * i128::from(twice_centre);
    }
    Row::new(terms, constant).in_lowest_terms()
}
