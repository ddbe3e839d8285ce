//! Draws solutions at random, none twice.
//!
//! Each draw is independent of the others, and one that has come before is passed over. Where the
//! solutions can be counted quickly, every one is exactly as likely as any other, and the list ends
//! when as many have come as there are. Elsewhere the draws are `approximate`.

mod approximate;
mod uniform;

use num_bigint::BigUint;

use super::seen::Seen;
use super::source::SolutionSource;
use crate::methods::{Chunk, Purpose};
use crate::model::Error;
use crate::presolve::Model;
use crate::runtime::Halt;
use crate::runtime::algorithm::Decision;
use crate::runtime::control::{Control, Random};
use crate::select;
use approximate::Approximate;
use uniform::Uniform;

/// A batch of exact draws may take a pass over all the work, so the batches grow fast.
const FIRST_BATCH: usize = 128;
const BATCH_GROWTH: usize = 8;
/// Batches stop growing once their solutions hold this many values.
const MOST_VALUES_IN_BATCH: usize = 1 << 23;

pub(super) fn source(
    model: &Model,
    control: &Control,
) -> Result<(Box<dyn SolutionSource>, Decision), Halt> {
    let (control, mut tree) = (&control.quiet(), None);
    if select::forecast_of_large(model, control).is_none() {
        model.require_every_solution(control)?;
        if let Some(chosen) = select::draws_exactly(model, control)? {
            match ExactDraws::new(Uniform::new(chosen.enumerator, control)?, model, control) {
                // Tables may count more than they can give the solutions of.
                Err(Halt::Refused(Error::NotApplicable { .. })) if control.only.is_none() => {}
                exact => return Ok((Box::new(exact?), chosen.decision)),
            }
        }
        tree =
            Some(select::first_tree(model, Purpose::Solve, &control.with_any_method())?.enumerator);
    }
    Ok((
        Box::new(Approximate::new(tree, control)),
        select::approximate_draws(control)?,
    ))
}

struct ExactDraws {
    uniform: Uniform,
    seen: Seen,
    batch: usize,
    random: Random,
    /// The first batch, until it is taken.
    first: Option<Vec<Chunk>>,
}

impl ExactDraws {
    fn new(uniform: Uniform, model: &Model, control: &Control) -> Result<Self, Halt> {
        let mut draws = Self {
            uniform,
            seen: Seen::default(),
            batch: FIRST_BATCH,
            random: control.random(0),
            first: None,
        };
        draws.first = draws.next(model, control)?;
        Ok(draws)
    }
}

impl SolutionSource for ExactDraws {
    fn next(&mut self, model: &Model, control: &Control) -> Result<Option<Vec<Chunk>>, Halt> {
        if self.first.is_some() || self.uniform.total() == BigUint::from(self.seen.len()) {
            return Ok(self.first.take());
        }
        let batch = self
            .batch
            .min(1 + MOST_VALUES_IN_BATCH / model.problem.given.len());
        self.batch = BATCH_GROWTH * batch;
        let mut solutions = self
            .uniform
            .draw(batch, &mut self.random, &control.quiet())?;
        solutions.retain(|solution| self.seen.insert(solution));
        Ok(Some(vec![solutions.into_iter().collect()]))
    }

    /// Those of the count that the draws rest on.
    fn nodes(&self) -> u64 {
        self.uniform.nodes
    }
}
