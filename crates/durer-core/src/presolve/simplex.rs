//! An exact simplex method, which tells whether the equations bound an open range.
//!
//! The variables are real and not negative. The method walks from vertex to vertex of the region
//! that the equations leave them, never lowering the objective, until no edge raises it or one
//! raises it without end. Its bounds go into proofs, so its numbers are big rationals.
//!
//! The first phase finds a vertex with one artificial variable, and the second optimises. Both
//! pivot by Bland's rule (lowest index first), which cannot cycle.

use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use super::echelon::Echelon;
use super::row::Row;
use crate::model::Reason;
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// The tableau is dense, so a system with more variables is taken to have no bound.
const MOST_VARIABLES: usize = 150;

/// What to find the greatest value of.
#[derive(Clone, Copy)]
pub(super) enum Objective<'a> {
    /// The sum of the variables, which bounds each of them by one optimisation.
    Total,
    /// The largest of the variables, which takes an optimisation for each.
    AnyVariable,
    /// The sum of these variables, times 1 or −1.
    Signed { variables: &'a [usize], sign: i32 },
}

/// The objective's greatest value, rounded down, or `None` if no bound is known.
///
/// Fails with a proof if the rows have no solution in which no variable is negative.
pub(super) fn greatest(
    objective: Objective,
    rows: impl Iterator<Item = Row>,
    variables: usize,
    control: &Control,
) -> Result<Option<i128>, Halt> {
    if variables > MOST_VARIABLES {
        return Ok(None);
    }
    let echelon = match Echelon::new(rows, control) {
        Err(Halt::Refused(_)) => return Ok(None),
        result => result?,
    };
    let mut tableau = Tableau::new(&echelon, variables);
    tableau.find_vertex(control)?;

    let rounded = |maximum: Option<BigRational>| maximum?.floor().to_integer().to_i128();
    match objective {
        Objective::Total => Ok(rounded(tableau.maximise(variables, |_| 1, control)?)),
        Objective::Signed {
            variables: some,
            sign,
        } => {
            let gain = |column| sign * i32::from(some.contains(&column));
            Ok(rounded(tableau.maximise(variables, gain, control)?))
        }
        Objective::AnyVariable => {
            let mut largest = 0;
            for variable in 0..variables {
                let gain = |column| i32::from(column == variable);
                match rounded(tableau.maximise(variables, gain, control)?) {
                    Some(bound) => largest = largest.max(bound),
                    None => return Ok(None),
                }
            }
            Ok(Some(largest))
        }
    }
}

/// Σ entry × variable = constant, solved for the `basic` variable: that has the entry 1 here, and
/// 0 in every other constraint.
struct TableauRow {
    basic: usize,
    entries: Vec<BigRational>,
    constant: BigRational,
}

/// It stands for the point where each basic variable equals its constant, and the others are 0.
/// That point is a vertex once no constant is negative, and `maximise` keeps it so.
struct Tableau {
    constraints: Vec<TableauRow>,
    /// The artificial variable's column, which comes after all the others.
    artificial: usize,
}

impl Tableau {
    fn new(echelon: &Echelon, variables: usize) -> Self {
        let constraint = |row: &Row| {
            let lead = row.lead();
            let divided = |number: i128| BigRational::new(number.into(), lead.factor.into());
            let entries = (0..variables).map(|column| divided(row.coefficient(column)));
            // Raising the artificial variable raises every basic variable alike.
            let artificial_entry = BigRational::from_integer((-1).into());
            TableauRow {
                basic: lead.variable,
                entries: entries.chain([artificial_entry]).collect(),
                constant: divided(row.constant),
            }
        };
        Self {
            constraints: echelon.rows().map(constraint).collect(),
            artificial: variables,
        }
    }

    /// The first phase: raises the artificial variable until nothing is negative, and then drives
    /// it back to 0. If it cannot get there, the equations have no solution.
    fn find_vertex(&mut self, control: &Control) -> Result<(), Halt> {
        let artificial = self.artificial;
        let constant = |row: &usize| &self.constraints[*row].constant;
        let negative = (0..self.constraints.len()).filter(|row| constant(row).is_negative());
        let Some(lowest) = negative.min_by_key(constant) else {
            return Ok(());
        };
        self.pivot(lowest, artificial);

        let gain = |column| -i32::from(column == artificial);
        let maximum = self.maximise(artificial + 1, gain, control)?;
        if maximum
            .expect("a negated variable is at most 0")
            .is_negative()
        {
            return Err(Reason::NoneInPool.into());
        }
        // If it is still basic, though 0, the second phase might raise it again.
        if let Some(row) = self
            .constraints
            .iter()
            .position(|row| row.basic == artificial)
            && let entries = &self.constraints[row].entries[..artificial]
            && let Some(column) = entries.iter().position(|entry| !entry.is_zero())
        {
            self.pivot(row, column);
        }
        Ok(())
    }

    /// The greatest Σ gain × variable, using the first `columns` columns, or `None` if it has none.
    fn maximise(
        &mut self,
        columns: usize,
        gain: impl Fn(usize) -> i32,
        control: &Control,
    ) -> Result<Option<BigRational>, Halt> {
        let gain = |column: usize| BigRational::from_integer(gain(column).into());
        while !control.stopped() {
            debug_assert!(
                self.constraints
                    .iter()
                    .all(|row| !row.constant.is_negative())
            );
            // Raising a variable by 1 lowers each basic variable by its entry.
            let loss = |column: usize| -> BigRational {
                let rows = self.constraints.iter();
                rows.map(|row| gain(row.basic) * &row.entries[column]).sum()
            };
            let Some(entering) = (0..columns).find(|&column| gain(column) > loss(column)) else {
                let rows = self.constraints.iter();
                return Ok(Some(rows.map(|row| gain(row.basic) * &row.constant).sum()));
            };
            match self.first_to_reach_zero(entering) {
                Some(leaving) => self.pivot(leaving, entering),
                None => return Ok(None),
            }
        }
        Err(Halt::Stopped)
    }

    /// The ratio test: the row whose basic variable first falls to 0 as `column` is raised.
    fn first_to_reach_zero(&self, column: usize) -> Option<usize> {
        (0..self.constraints.len())
            .filter(|&row| self.constraints[row].entries[column].is_positive())
            .min_by_key(|&row| {
                let row = &self.constraints[row];
                (&row.constant / &row.entries[column], row.basic)
            })
    }

    /// Makes `column` the basic variable of `row`.
    fn pivot(&mut self, row: usize, column: usize) {
        let old = &self.constraints[row];
        let divisor = &old.entries[column];
        let solved = TableauRow {
            basic: column,
            entries: old.entries.iter().map(|entry| entry / divisor).collect(),
            constant: &old.constant / divisor,
        };
        for other in &mut self.constraints {
            let factor = other.entries[column].clone();
            if factor.is_zero() {
                continue;
            }
            for (entry, solved_entry) in other.entries.iter_mut().zip(&solved.entries) {
                *entry -= &factor * solved_entry;
            }
            other.constant -= &factor * &solved.constant;
        }
        self.constraints[row] = solved;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bound(objective: Objective, variables: usize, rows: &[Row]) -> Result<Option<i128>, Halt> {
        greatest(
            objective,
            rows.iter().cloned(),
            variables,
            &Control::default(),
        )
    }

    #[test]
    fn finds_the_greatest_total_and_the_greatest_variable() {
        // The solutions run from (0, 3, 10) to (10, 13, 0).
        let rows = [Row::dense(&[1, -1, 0], -3), Row::dense(&[0, 1, 1], 13)];
        assert_eq!(bound(Objective::Total, 3, &rows).unwrap(), Some(23));
        assert_eq!(bound(Objective::AnyVariable, 3, &rows).unwrap(), Some(13));
    }

    #[test]
    fn starts_outside_the_region_and_rounds_down() {
        // With z free, the reduced rows give x = −1 + z and 2y = 7 − 2z, so z is from 1 to 7/2.
        let rows = [Row::dense(&[1, 0, -1], -1), Row::dense(&[0, 2, 2], 7)];
        assert_eq!(bound(Objective::Total, 3, &rows).unwrap(), Some(6));
        assert_eq!(bound(Objective::AnyVariable, 3, &rows).unwrap(), Some(3));
    }

    #[test]
    fn a_ray_or_a_variable_in_no_equation_has_no_bound() {
        for row in [Row::dense(&[1, -1], -2), Row::dense(&[1, 0], 5)] {
            for objective in [Objective::Total, Objective::AnyVariable] {
                assert_eq!(
                    bound(objective, 2, std::slice::from_ref(&row)).unwrap(),
                    None
                );
            }
        }
    }

    #[test]
    fn a_region_of_one_point_is_bounded() {
        let rows = [Row::dense(&[1, 0, -1], -1), Row::dense(&[0, 1, 1], 1)];
        assert_eq!(bound(Objective::Total, 3, &rows).unwrap(), Some(1));
    }

    #[test]
    fn an_empty_region_is_a_proof() {
        let rows = [Row::dense(&[1, 0, -1], -2), Row::dense(&[0, 1, 1], 1)];
        assert!(matches!(
            bound(Objective::Total, 3, &rows),
            Err(Halt::Impossible(Reason::NoneInPool))
        ));
    }
}
