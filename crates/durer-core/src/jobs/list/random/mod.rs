//! Draws solutions at random, none twice.
//!
//! Each draw is independent of the others, and one that has come before is passed over. Where the
//! solutions can be counted quickly, every one is exactly as likely as any other, and the list ends
//! when as many have come as there are. Elsewhere the draws are `approximate`.

mod approximate;
mod units;

use std::collections::HashSet;

use num_bigint::BigUint;
use rand::seq::IndexedRandom;

use super::chunk::{Chunk, fingerprint};
use super::whole::{Allowance, list_whole};
use crate::methods::fitted::Reversible;
use crate::methods::tables::Lottery;
use crate::presolve::{Problem, System};
use crate::runtime::Halt;
use crate::runtime::algorithm::{Algorithm, Decision};
use crate::runtime::control::{Control, Random};
use crate::search::Choice;
use crate::select::{self, Chosen, Method};
use approximate::Approximate;
use units::Units;

/// An exact batch may take a pass over all the work, so the batches grow fast, from this size,
const FIRST_BATCH: usize = 128;
const BATCH_GROWTH: usize = 8;
/// until their solutions hold this many values.
const MOST_VALUES_IN_BATCH: usize = 1 << 23;

enum Sampler {
    Reversible(Reversible),
    Tables(Lottery),
    Units(Units),
    Approximate(Approximate),
}

pub(super) struct Draws {
    sampler: Sampler,
    /// The number of solutions, if the draws are exact.
    total: Option<BigUint>,
    /// The fingerprint of each solution so far.
    seen: HashSet<u128>,
    batch: usize,
    random: Random,
    pub algorithm: Algorithm,
}

impl Draws {
    pub(super) fn new(problem: &Problem, control: &Control) -> Result<Self, Halt> {
        let (sampler, algorithm) = choose_sampler(problem, &control.quiet())?;
        let total = match &sampler {
            Sampler::Reversible(reversible) => Some(reversible.count(control)?),
            Sampler::Tables(lottery) => Some(lottery.total().into()),
            Sampler::Units(units) => Some(units.total()),
            Sampler::Approximate(_) => None,
        };
        let why = match total {
            Some(_) => "the count is quick, so the draws are exactly uniform",
            None => "the count is too long for exactly uniform draws",
        };
        control.announce(Decision { algorithm, why });
        Ok(Self {
            sampler,
            total,
            seen: HashSet::new(),
            batch: FIRST_BATCH,
            random: control.random(0),
            algorithm,
        })
    }

    /// Those of the count that exact draws rest on, or those of all the approximate draws.
    pub(super) fn nodes(&self) -> u64 {
        match &self.sampler {
            Sampler::Reversible(_) => 0,
            Sampler::Tables(lottery) => lottery.nodes,
            Sampler::Units(units) => units.nodes,
            Sampler::Approximate(approximate) => approximate.nodes(),
        }
    }

    /// The new solutions of one batch. `None` means that all have come.
    pub(super) fn next(
        &mut self,
        problem: &Problem,
        control: &Control,
    ) -> Result<Option<Vec<Chunk>>, Halt> {
        if self.total == Some(self.seen.len().into()) {
            return Ok(None);
        }
        let batch = self
            .batch
            .min(1 + MOST_VALUES_IN_BATCH / problem.given.len());
        self.batch = BATCH_GROWTH * batch;
        let (random, control) = (&mut self.random, &control.quiet());
        let mut solutions = match &mut self.sampler {
            Sampler::Reversible(reversible) => reversible.draw(batch, random, control)?,
            Sampler::Units(units) => units.draw(batch, random, control)?,
            Sampler::Tables(lottery) => {
                let drawn = lottery.draw(batch, random, control)?;
                let complete = |choices: &Vec<Choice>| completed(problem, choices, random, control);
                drawn.iter().map(complete).collect::<Result<_, _>>()?
            }
            Sampler::Approximate(approximate) => {
                match approximate.draw(problem, self.seen.len(), control)? {
                    Some(solutions) => solutions,
                    None => return Ok(None),
                }
            }
        };
        solutions.retain(|solution| self.seen.insert(fingerprint(solution)));
        Ok(Some(vec![solutions.into_iter().collect()]))
    }
}

fn choose_sampler(problem: &Problem, control: &Control) -> Result<(Sampler, Algorithm), Halt> {
    if let Some(reversible) = select::reversible(problem, control)
        && select::draws_exactly(reversible.seconds())
    {
        return Ok((
            Sampler::Reversible(reversible),
            Algorithm::ReversibleSquares,
        ));
    }
    let mut tree = None;
    if select::forecast_of_large(problem).is_none() {
        let system = System::new(problem, control)?;
        system.require_every_solution()?;
        let counting = select::counting(Some(problem), &system, control)?;
        if let Some(exact) = exact_sampler(counting, control)? {
            return Ok(exact);
        }
        tree = Some(select::walking(&system, control)?);
    }
    Ok((
        Sampler::Approximate(Approximate::new(tree, control)),
        Algorithm::Draws,
    ))
}

/// `None` if the count is too long, or if its method cannot draw.
fn exact_sampler(
    counting: Chosen,
    control: &Control,
) -> Result<Option<(Sampler, Algorithm)>, Halt> {
    let Chosen {
        method, forecast, ..
    } = counting;
    if forecast.is_lower_bound || !select::draws_exactly(forecast.seconds()) {
        return Ok(None);
    }
    let algorithm = method.algorithm();
    let sampler = match method {
        Method::Tables(tables) => Lottery::new(tables, control)?.map(Sampler::Tables),
        Method::Subsets(_) => None,
        Method::Lines(kernel) if !kernel.can_list() => None,
        method => Some(Sampler::Units(Units::new(method, control)?)),
    };
    Ok(sampler.map(|sampler| (sampler, algorithm)))
}

/// Tables may leave their last part to a search. Any of its solutions is then as good as another.
fn completed(
    problem: &Problem,
    choices: &[Choice],
    random: &mut Random,
    control: &Control,
) -> Result<Vec<i64>, Halt> {
    if choices.len() == problem.blanks {
        return Ok(choices.iter().map(|choice| choice.value).collect());
    }
    let whole = list_whole(problem, choices, Allowance::ANY, &|_| true, control)?;
    let solutions = whole.expect("any size is allowed").solutions;
    Ok(solutions.choose(random).expect("it was counted").clone())
}
