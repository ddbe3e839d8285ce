//! A pseudo-Boolean model, which is linear constraints on variables that are 0 or 1, and its file.
//!
//! Each cell has one Boolean for each value, of which exactly one is true. Some rules need a few
//! more such variables, called helpers. The cells determine them, so they add no solution.

use std::io::{self, Write};
use std::ops::Range;

use super::weight::Summand;
use crate::model::Limit;
use crate::presolve::{Row, Term};

/// With no greater factor, the sum of all a model's terms fits in 128 bits.
pub(crate) const GREATEST_FACTOR: i128 = 10i128.pow(Limit::BooleanFactor.most() as u32);

/// A puzzle as a pseudo-Boolean model, which has exactly the puzzle's solutions.
#[derive(Debug, Default)]
pub struct BooleanModel {
    /// The cells, and then the helpers.
    pub(crate) variables: Vec<BooleanVariable>,
    pub(crate) cells: usize,
    /// By Boolean: its variable, and the value that it stands for.
    pub(crate) booleans: Vec<(usize, i64)>,
    pub(crate) constraints: Vec<BooleanConstraint>,
    /// By the place of a value in the pool: the constraint on its copies. Empty if values repeat.
    pub(crate) copies: Vec<usize>,
    /// The comments at the top of the file.
    pub(super) heading: Vec<String>,
}

#[derive(Debug)]
pub(crate) struct BooleanVariable {
    pub name: String,
    /// In ascending order of their values.
    pub booleans: Range<usize>,
    /// The constraint that exactly one of them is true.
    pub constraint: usize,
}

/// The row's left side is its constant, or else at least that. Its columns are the Booleans.
#[derive(Debug)]
pub(crate) struct BooleanConstraint {
    pub(super) comment: String,
    pub row: Row,
    pub is_equation: bool,
    /// The same left side over the variables. It is empty unless the constraint is a sum.
    pub summands: Vec<Summand>,
}

impl BooleanModel {
    /// Writes it in the OPB format, with names for the variables as VeriPB allows them.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (booleans, constraints) = (self.booleans.len(), self.constraints.len());
        writeln!(out, "* #variable= {booleans} #constraint= {constraints}")?;
        for line in &self.heading {
            writeln!(out, "* {line}")?;
        }
        let names = self.names();
        for constraint in &self.constraints {
            writeln!(out, "* {}", constraint.comment)?;
            let Row { terms, constant } = &constraint.row;
            // The format has no empty sum.
            let nothing = terms.is_empty().then_some(Term::new(0, 0));
            for term in terms.iter().chain(&nothing) {
                write!(out, "{:+} {} ", term.factor, names[term.variable])?;
            }
            let relation = if constraint.is_equation { "=" } else { ">=" };
            writeln!(out, "{relation} {constant} ;")?;
        }
        Ok(())
    }

    /// By Boolean, such as `r1c2_5`, or `r1c2_m5` for minus 5.
    pub(crate) fn names(&self) -> Vec<String> {
        let name = |&(variable, value): &(usize, i64)| {
            let sign = if value < 0 { "m" } else { "" };
            format!(
                "{}_{sign}{}",
                self.variables[variable].name,
                value.unsigned_abs()
            )
        };
        self.booleans.iter().map(name).collect()
    }

    /// A variable's Booleans, each with its value.
    pub(crate) fn values(&self, variable: usize) -> impl Iterator<Item = (usize, i64)> + Clone {
        let booleans = self.variables[variable].booleans.clone();
        booleans.map(|boolean| (boolean, self.booleans[boolean].1))
    }

    /// Each variable that a row over the Booleans has, with its terms.
    pub(crate) fn by_variable<'a>(
        &self,
        row: &'a Row,
    ) -> impl Iterator<Item = (usize, &'a [Term<i128>])> {
        let variable = |term: &Term<i128>| self.booleans[term.variable].0;
        let groups = row
            .terms
            .chunk_by(move |one, other| variable(one) == variable(other));
        groups.map(move |terms| (variable(&terms[0]), terms))
    }

    /// The Boolean that gives a variable this value, if it can have it.
    pub(super) fn boolean(&self, variable: usize, value: i64) -> Option<usize> {
        let booleans = self.variables[variable].booleans.clone();
        let place = self.booleans[booleans.clone()].binary_search(&(variable, value));
        Some(booleans.start + place.ok()?)
    }
}
