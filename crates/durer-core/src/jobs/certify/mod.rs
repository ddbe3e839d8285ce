//! Proves that a puzzle has no solution, or no other, in steps that the checker VeriPB can follow.
//!
//! The claim is that a pseudo-Boolean model has no solution. A step of the `proof` is of two kinds.
//! One adds up multiples of earlier constraints, which gives a `budget`. The other states something
//! that unit `propagation` confirms.
//!
//! The short reasons are tried first. `equations` combines the sums, and looks for a clash of
//! parity. `assignment` finds a sum that different values cannot reach. If neither settles it, a
//! `search` logs one step for each dead end.
//!
//! None of this uses presolve or the engine's searches, so it is also a second opinion on them.

mod assignment;
mod budget;
mod equations;
mod proof;
mod propagation;
mod prover;
mod search;

use std::io::Write;

pub use proof::ProofError;

use super::export::{BooleanModel, IntegerModel};
use crate::model::{Error, LineName, Puzzle, Value, Values};
use crate::runtime::control::Control;

/// A model that has no solution if a puzzle has none, or none but a known one.
#[derive(Debug)]
pub struct Certificate {
    model: BooleanModel,
}

impl Certificate {
    /// The model's comments call each line by its `name`. The pool must be finite, since Durer's
    /// own bound on any other would have to be taken on trust.
    pub fn new(
        puzzle: &Puzzle,
        known: Option<&[Value]>,
        name: &dyn Fn(LineName) -> String,
        control: &Control,
    ) -> Result<Self, ProofError> {
        let values = &puzzle.rules().values;
        if *values == Values::Any || values.is_open() {
            return Err(Error::invalid("it needs a finite pool of values").into());
        }
        let integers = IntegerModel::build(puzzle, control)?;
        let model = BooleanModel::translate(puzzle, &integers, known, name, control)?;
        Ok(Self { model })
    }

    /// The model, which does not depend on the proof.
    pub fn model(&self) -> &BooleanModel {
        &self.model
    }

    /// Writes the proof as it is found. After an error, what has been written is no proof.
    pub fn prove(&self, out: &mut dyn Write, control: &Control) -> Result<(), ProofError> {
        let mut prover = prover::Prover::new(&self.model, out)?;
        prover.reason_without_search(control)?;
        if !prover.propagation.has_conflict() {
            search::refute(&mut prover, control)?;
        }
        Ok(prover.proof.conclude()?)
    }
}
