//! An order of the variables, as exact arithmetic. A level chooses one free variable's value, and
//! computes the variables that this forces.
//!
//! Elimination gives each forced variable a row: divisor × variable + Σ factor × free = constant.
//! A search keeps each row's rest, which is its constant less the terms that are known, in one lane
//! of a vector. The rows that close last come first, so the open ones are always a prefix.
//!
//! ```text
//! rests    5  −3   8 |  2   7        the level closes the last two rows
//! column   1   0  −1 |  1  −1        so choosing v forces (2 − v) and (7 + v), over their divisors,
//! child  5−v  −3 8+v                 and leaves this
//! ```
//!
//! Rests are whole numbers, which an `f32` holds exactly up to 2^24.

use fearless_simd::{Simd, f32x8};

use super::lanes::{Lanes, packed};
use super::reduced::Reduced;
use crate::presolve::Echelon;
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// A variable that a level forces. Its value is (its rest − factor × v) / divisor.
#[derive(Clone, Copy)]
pub(super) struct ForcedVariable {
    pub variable: usize,
    pub is_pair: bool,
    pub lane: usize,
    pub factor: f32,
    pub divisor: f32,
    pub reciprocal: f32,
}

impl ForcedVariable {
    /// Its value times its divisor.
    #[inline(always)]
    pub(super) fn multiple(&self, rests: &[Lanes], chosen: f32) -> f32 {
        rests.as_flattened()[self.lane] - self.factor * chosen
    }

    /// Its value times its divisor, for eight choices.
    #[inline(always)]
    pub(super) fn multiples<S: Simd>(&self, rests: &[Lanes], chosen: f32x8<S>) -> f32x8<S> {
        chosen * -self.factor + rests.as_flattened()[self.lane]
    }
}

#[derive(Clone)]
pub(super) struct Level {
    /// The free variable.
    pub variable: usize,
    pub is_pair: bool,
    pub forced: Vec<ForcedVariable>,
    /// The free variable's factor in each open row.
    pub column: Vec<Lanes>,
    /// What is open before the choice.
    pub open: Open,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Open {
    pub cells: usize,
    pub variables: usize,
    /// Each row closes with one variable, and the others are free.
    pub rows: usize,
}

impl Open {
    pub(super) fn freedom(self) -> usize {
        self.variables - self.rows
    }

    /// The dimensions of all the ways to place the unused values. Pairs always have the right
    /// total, and else that takes one away.
    pub(super) fn dimensions(self) -> usize {
        self.variables - usize::from(self.cells < 2 * self.variables)
    }
}

pub(super) struct Levels {
    pub levels: Vec<Level>,
    /// The rests before any choice.
    pub constants: Vec<Lanes>,
    /// By lane: a bound on the size of its rest.
    pub largest_rests: Vec<f64>,
}

impl Levels {
    pub(super) fn new(reduced: &Reduced, order: &[usize], control: &Control) -> Result<Self, Halt> {
        // Elimination solves for the lowest columns, so the order is reversed.
        let by_column: Vec<usize> = order.iter().rev().copied().collect();
        let mut columns = vec![0; order.len()];
        for (column, &variable) in by_column.iter().enumerate() {
            columns[variable] = column;
        }
        let equations = reduced.equations.iter();
        let echelon = Echelon::new(equations.map(|it| it.renumbered(|it| columns[it])), control)?;
        // No variable is fixed, so each row has a free one. It closes with the lowest.
        let mut rows: Vec<_> = echelon.rows().collect();
        rows.sort_by_cached_key(|row| row.terms[1].variable);

        let reach = reduced.reach().max(1) as f64;
        let mut largest_rests = Vec::new();
        for row in &rows {
            let sizes = row.terms.iter().map(|term| term.factor.abs() as f64);
            largest_rests.push(sizes.sum::<f64>() * reach + row.constant.abs() as f64);
        }

        let (mut levels, mut open) = (Vec::new(), Open::default());
        for column in (0..order.len()).filter(|&column| echelon.row(column).is_none()) {
            let mut include = |column: usize| {
                let variable = reduced.variables[by_column[column]];
                open.cells += variable.cells();
                open.variables += 1;
                (by_column[column], variable.is_pair())
            };
            let (variable, is_pair) = include(column);
            let mut forced = Vec::new();
            let closing = rows.iter().enumerate().skip(open.rows);
            for (lane, row) in closing.take_while(|(_, row)| row.terms[1].variable == column) {
                let (variable, is_pair) = include(row.lead().variable);
                let divisor = row.lead().factor as f32;
                forced.push(ForcedVariable {
                    variable,
                    is_pair,
                    lane,
                    factor: row.terms[1].factor as f32,
                    divisor,
                    reciprocal: divisor.recip(),
                });
            }
            open.rows += forced.len();
            let factors = rows[..open.rows].iter().map(|row| row.coefficient(column));
            levels.push(Level {
                variable,
                is_pair,
                forced,
                column: packed(factors.map(|factor| factor as f32), 0.0),
                open,
            });
        }
        levels.reverse();
        Ok(Self {
            levels,
            constants: packed(rows.iter().map(|row| row.constant as f32), 0.0),
            largest_rests,
        })
    }

    /// What is open after so many levels.
    pub(super) fn open_at(&self, depth: usize) -> Open {
        self.levels.get(depth).map_or(Open::default(), |it| it.open)
    }

    /// Every variable's value, given the choice at each level.
    pub(super) fn values(&self, choices: &[f32]) -> Vec<i64> {
        let mut values = vec![0; self.open_at(0).variables];
        let mut rests = self.constants.clone();
        for (level, &chosen) in self.levels.iter().zip(choices) {
            values[level.variable] = chosen as i64;
            for forced in &level.forced {
                values[forced.variable] = (forced.multiple(&rests, chosen) / forced.divisor) as i64;
            }
            let rests = rests.as_flattened_mut().iter_mut();
            for (rest, factor) in rests.zip(level.column.as_flattened()) {
                *rest -= factor * chosen;
            }
        }
        values
    }
}
