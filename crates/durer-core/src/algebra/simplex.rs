//! An exact simplex method, which tells whether the equations bound an open range.

use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use super::term::Term;
use super::{Echelon, Halt, Row};
use crate::control::Control;
use crate::model::Reason;

/// The tableau is dense, so larger systems are taken to have no bound.
const MOST_VARIABLES: usize = 150;

/// What to find the greatest value of.
#[derive(Clone, Copy)]
pub(super) enum Objective {
    /// The sum of the variables.
    Total,
    /// The largest of the variables.
    AnyVariable,
}

/// The objective's greatest value when no variable is negative, or `None` if none is known.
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
    let number = |value: i128| BigRational::from_integer(value.into());
    let mut tableau = Tableau {
        rows: Vec::new(),
        basis: Vec::new(),
    };
    // Column `variables` is the one artificial variable, which lifts every negative constant.
    for row in echelon.rows() {
        let Term {
            variable: pivot,
            factor: lead,
        } = row.terms[0];
        let mut entries: Vec<_> = (0..variables)
            .map(|column| number(row.coefficient(column)) / number(lead))
            .collect();
        entries.extend([number(-1), number(row.constant) / number(lead)]);
        tableau.rows.push(entries);
        tableau.basis.push(pivot);
    }
    let lowest = (0..tableau.rows.len()).min_by_key(|&row| tableau.constant(row).clone());
    if let Some(row) = lowest.filter(|&row| tableau.constant(row).is_negative()) {
        tableau.pivot(row, variables);
        let lift = tableau.maximise(
            variables + 1,
            |column| -i32::from(column == variables),
            control,
        )?;
        if lift.is_some_and(|lift| lift.is_negative()) {
            return Err(Reason::NoneInPool.into());
        }
        if let Some(row) = tableau.basis.iter().position(|&column| column == variables)
            && let Some(column) =
                (0..variables).find(|&column| !tableau.rows[row][column].is_zero())
        {
            tableau.pivot(row, column);
        }
    }
    let whole = |value: Option<BigRational>| value?.floor().to_integer().to_i128();
    match objective {
        Objective::Total => Ok(whole(tableau.maximise(variables, |_| 1, control)?)),
        Objective::AnyVariable => {
            let mut largest = 0;
            for variable in 0..variables {
                let bound =
                    tableau.maximise(variables, |column| i32::from(column == variable), control)?;
                let Some(bound) = whole(bound) else {
                    return Ok(None);
                };
                largest = largest.max(bound);
            }
            Ok(Some(largest))
        }
    }
}

struct Tableau {
    /// Each row ends with its constant.
    rows: Vec<Vec<BigRational>>,
    basis: Vec<usize>,
}

impl Tableau {
    fn constant(&self, row: usize) -> &BigRational {
        &self.rows[row][self.rows[row].len() - 1]
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let unit: Vec<_> = self.rows[row]
            .iter()
            .map(|entry| entry / &self.rows[row][column])
            .collect();
        for other in self
            .rows
            .iter_mut()
            .filter(|other| !other[column].is_zero())
        {
            let factor = other[column].clone();
            other
                .iter_mut()
                .zip(&unit)
                .for_each(|(entry, unit)| *entry -= &factor * unit);
        }
        self.rows[row] = unit;
        self.basis[row] = column;
    }

    /// Uses Bland's rule, which cannot cycle. `None` means that there is no maximum.
    fn maximise(
        &mut self,
        columns: usize,
        gain: impl Fn(usize) -> i32,
        control: &Control,
    ) -> Result<Option<BigRational>, Halt> {
        let gain = |column: usize| BigRational::from_integer(gain(column).into());
        while !control.stopped() {
            let rows = 0..self.rows.len();
            let loss = |column: usize| {
                rows.clone()
                    .map(|row| gain(self.basis[row]) * &self.rows[row][column])
                    .sum()
            };
            let Some(column) = (0..columns).find(|&column| gain(column) > loss(column)) else {
                return Ok(Some(
                    rows.map(|row| gain(self.basis[row]) * self.constant(row))
                        .sum(),
                ));
            };
            let blocking = rows.filter(|&row| self.rows[row][column].is_positive());
            match blocking.min_by_key(|&row| {
                (
                    self.constant(row) / &self.rows[row][column],
                    self.basis[row],
                )
            }) {
                Some(row) => self.pivot(row, column),
                None => return Ok(None),
            }
        }
        Err(Halt::Stopped)
    }
}
