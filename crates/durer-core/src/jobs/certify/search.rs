//! A depth-first search in which each dead end is one step of the proof.
//!
//! The step says that the decisions so far are not all true. With the earlier decisions, that makes
//! the last one false, for the checker as for the search. So the search goes on from there, until
//! propagation finds a conflict with no decision at all.

use std::cmp::Reverse;

use super::proof::ProofError;
use super::propagation::Literal;
use super::prover::Prover;
use crate::runtime::control::Control;

/// The pressure on a variable from a sum with one other open variable. It falls with the square of
/// their number.
const FULL_PRESSURE: u64 = 1 << 32;

/// A value that is tried.
struct Trial {
    boolean: usize,
    /// The propagation before it, and the number of steps that were then kept.
    mark: usize,
    steps: usize,
    /// The share of the whole search that the values after it have.
    share_after: f64,
}

pub(super) fn refute(prover: &mut Prover, control: &Control) -> Result<(), ProofError> {
    prover
        .proof
        .comment("Each further step rules out one partial grid.")?;
    let (mut trials, mut steps) = (Vec::<Trial>::new(), Vec::new());
    let (mut done, mut share) = (0.0, 1.0);
    while !control.stopped() {
        if !prover.propagation.has_conflict() {
            let (boolean, candidates) = choose(prover).ok_or(ProofError::Satisfiable)?;
            let own_share = share / candidates as f64;
            trials.push(Trial {
                boolean,
                mark: prover.propagation.mark(),
                steps: steps.len(),
                share_after: share - own_share,
            });
            share = own_share;
            prover.propagation.assume(Literal::new(boolean, true));
            continue;
        }
        let Some(last) = trials.pop() else {
            return Ok(());
        };
        let decisions = trials.iter().chain([&last]).map(|trial| trial.boolean);
        let step = prover.proof.rule_out(decisions)?;
        prover.proof.forget(&steps.split_off(last.steps))?;
        steps.push(step);
        (done, share) = (done + share, last.share_after);
        control.report(done);
        prover.propagation.rewind(last.mark);
        prover.propagation.assume(Literal::new(last.boolean, false));
    }
    Err(ProofError::Stopped)
}

/// The variable with the fewest candidates for the pressure on it. Returns its first candidate, and
/// the number of them.
fn choose(prover: &Prover) -> Option<(usize, usize)> {
    let candidates = |variable: usize| {
        let booleans = prover.model.variables[variable].booleans.clone();
        booleans.filter(|&it| prover.propagation.value(it).is_none())
    };
    let variables = 0..prover.model.variables.len();
    let sizes = Vec::from_iter(variables.clone().map(|it| candidates(it).count()));
    let mut pressures = vec![1; sizes.len()];
    for sum in &prover.sums {
        let open = sum.iter().filter(|&&it| sizes[it] > 0).count();
        let pressure = FULL_PRESSURE / (open.max(2) as u64 - 1).pow(2);
        for &variable in sum {
            pressures[variable] += pressure;
        }
    }
    let open = variables.filter(|&it| sizes[it] > 0);
    let best = open.min_by_key(|&it| Reverse(pressures[it] / sizes[it] as u64))?;
    Some((candidates(best).next()?, sizes[best]))
}
