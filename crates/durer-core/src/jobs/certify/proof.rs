//! A proof's text, in VeriPB's format 3. Constraints are numbered from 1, the model's first.

use std::io::{self, Write};

use crate::jobs::export::BooleanModel;
use crate::model::Error;
use crate::presolve::Row;
use crate::runtime::Halt;

/// Why there is no proof.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The stop signal came.
    #[error("it was stopped")]
    Stopped,
    /// The claim is false.
    #[error("the model has a solution")]
    Satisfiable,
    /// The puzzle cannot be stated as such a model.
    #[error(transparent)]
    Refused(#[from] Error),
    /// The proof could not be written.
    #[error(transparent)]
    Write(#[from] io::Error),
}

impl From<Halt> for ProofError {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped => Self::Stopped,
            Halt::Refused(error) => Self::Refused(error),
            Halt::Impossible(_) => {
                Error::invalid("the rules cannot be stated for this pool").into()
            }
        }
    }
}

/// A whole multiple of the constraint with this number. It is never negative.
#[derive(Clone, Copy)]
pub(super) struct Multiple {
    pub number: u64,
    pub times: i128,
}

pub(super) struct Proof<'a> {
    out: &'a mut dyn Write,
    names: Vec<String>,
    /// By constraint of the model. An equation has two numbers: for at least, and then at most.
    numbers: Vec<u64>,
    last_number: u64,
}

impl<'a> Proof<'a> {
    pub(super) fn begin(model: &BooleanModel, out: &'a mut dyn Write) -> io::Result<Self> {
        writeln!(out, "pseudo-Boolean proof version 3.0")?;
        let (mut numbers, mut last_number) = (Vec::new(), 0);
        for constraint in &model.constraints {
            numbers.push(last_number + 1);
            last_number += 1 + u64::from(constraint.is_equation);
        }
        Ok(Self {
            out,
            names: model.names(),
            numbers,
            last_number,
        })
    }

    /// Only an equation of the model may be taken a negative number of times.
    pub(super) fn multiple(&self, constraint: usize, times: i128) -> Multiple {
        Multiple {
            number: self.numbers[constraint] + u64::from(times < 0),
            times: times.abs(),
        }
    }

    pub(super) fn comment(&mut self, text: &str) -> io::Result<()> {
        writeln!(self.out, "% {text}")
    }

    /// Adds the constraints up, and divides. Like the next two, it returns the result's number.
    pub(super) fn add_up(&mut self, multiples: &[Multiple], divisor: i128) -> io::Result<u64> {
        write!(self.out, "pol")?;
        for (index, Multiple { number, times }) in multiples.iter().enumerate() {
            write!(self.out, " {number}")?;
            if *times > 1 {
                write!(self.out, " {times} *")?;
            }
            if index > 0 {
                write!(self.out, " +")?;
            }
        }
        if divisor > 1 {
            write!(self.out, " {divisor} d")?;
        }
        self.end_step()
    }

    /// States that the row's left side is at least its constant, as propagation confirms.
    pub(super) fn state(&mut self, row: &Row) -> io::Result<u64> {
        write!(self.out, "rup")?;
        for term in &row.terms {
            write!(self.out, " {} {}", term.factor, self.names[term.variable])?;
        }
        write!(self.out, " >= {}", row.constant)?;
        self.end_step()
    }

    /// States that these Booleans are not all true, as propagation confirms.
    pub(super) fn rule_out(&mut self, booleans: impl Iterator<Item = usize>) -> io::Result<u64> {
        write!(self.out, "rup")?;
        for boolean in booleans {
            write!(self.out, " 1 ~{}", self.names[boolean])?;
        }
        write!(self.out, " >= 1")?;
        self.end_step()
    }

    /// Lets the checker drop steps that are no longer needed, which keeps its memory small.
    pub(super) fn forget(&mut self, numbers: &[u64]) -> io::Result<()> {
        if numbers.is_empty() {
            return Ok(());
        }
        write!(self.out, "del id")?;
        for number in numbers {
            write!(self.out, " {number}")?;
        }
        writeln!(self.out, " ;")
    }

    /// Propagation must by now end in a conflict.
    pub(super) fn conclude(mut self) -> io::Result<()> {
        let contradiction = self.rule_out(std::iter::empty())?;
        writeln!(self.out, "output NONE ;")?;
        writeln!(self.out, "conclusion UNSAT : {contradiction} ;")?;
        writeln!(self.out, "end pseudo-Boolean proof ;")
    }

    fn end_step(&mut self) -> io::Result<u64> {
        writeln!(self.out, " ;")?;
        self.last_number += 1;
        Ok(self.last_number)
    }
}
