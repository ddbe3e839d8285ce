//! Exact counts.
//!
//! A count is one or more searches (`parts`). An enumerator cuts each into units, which a `ledger`
//! adds up. A `checkpoint` stores the ledgers of one `shard`.

mod calibration;
mod checkpoint;
mod fingerprint;
mod ledger;
mod outcome;
mod parts;
mod shard;

pub use checkpoint::Checkpoint;
pub use outcome::Counted;

use crate::model::{Count, Error, Puzzle};
use crate::presolve::{Model, Presolved, Runs, presolve};
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::{Control, Log, Report};
use crate::runtime::forecast::Forecast;
use crate::select;
use ledger::{Ledger, ShardRun};
use parts::{Part, Subtotal};
use shard::Shard;

/// Counts a puzzle's solutions. Neither the count nor the work depends on the number of threads.
pub fn count(puzzle: &Puzzle, control: &Control) -> Result<Report<Counted>, Error> {
    let mut log = Log::counting(control);
    let counted = presolve(puzzle, control).and_then(|presolved| match presolved {
        Presolved::Rational => Ok(
            match select::rational_space(puzzle, control, &mut log)?.free() {
                0 => Counted::without_search(puzzle, 1, None),
                free => Counted::Infinite { free },
            },
        ),
        Presolved::Runs(runs) => count_runs(&runs, control, &mut log),
        Presolved::Discrete(model) => count_model(&model, control, &mut log),
    });
    let outcome = counted.or_else(|halt| {
        halt.settle(
            |reason| Counted::without_search(puzzle, 0, Some(reason)),
            || Counted::Stopped {
                at_least: Count::default(),
            },
        )
    })?;
    Ok(log.report(outcome))
}

/// No two runs of consecutive values share a solution, so their counts add up.
fn count_runs(runs: &Runs, control: &Control, log: &mut Log) -> Result<Counted, Halt> {
    let starts = runs.starts()?;
    let cases = starts.clone().count() as f64;
    let mut outcomes = Vec::new();
    for (done, start) in starts.enumerate() {
        let report = |share: f64| control.report((done as f64 + share) / cases);
        let mut own = control.with_progress_through(&report);
        own.node_limit = own.node_limit.map(|limit| limit.saturating_sub(log.nodes));
        let counted = count(&*runs.case(start)?, &own)?;
        log.nodes += counted.nodes;
        log.add(counted.counters.unwrap_or_default());
        if counted.algorithm != Algorithm::SCREENING {
            log.algorithm = counted.algorithm;
        }
        let is_complete = counted.outcome.total().is_some();
        outcomes.push(counted.outcome);
        if !is_complete {
            break;
        }
    }
    Ok(Counted::added_up(&outcomes))
}

fn count_model(model: &Model, control: &Control, log: &mut Log) -> Result<Counted, Halt> {
    offer_forecast(control, || select::forecast_of_large(model, control))?;
    let mut subtotals = Vec::new();
    for part in parts::of(model, control)? {
        match count_part(&part, control, log, &mut subtotals) {
            Err(Halt::Stopped) => return Ok(parts::stopped(subtotals)),
            counted => counted?,
        }
    }
    Ok(parts::combine(model.problem.images(), subtotals))
}

/// Adds the part's subtotal to those before it, even if it is stopped on the way.
fn count_part(
    part: &Part,
    control: &Control,
    log: &mut Log,
    subtotals: &mut Vec<Subtotal>,
) -> Result<(), Halt> {
    let mut chosen = part.choose(control)?;
    if subtotals.is_empty() {
        log.algorithm = chosen.decision.algorithm;
        offer_forecast(control, || chosen.final_forecast(control))?;
    }
    let report = |share: f64| control.report(part.overall(share));
    let control = part.reporting(control, &report);
    let split = chosen.enumerator.split(None, &control)?;
    let mut ledger = Ledger::default();
    let counters = ledger.run(&ShardRun::new(&chosen, Shard::WHOLE, control, &|| false))?;
    // The later parts are searched by any method.
    if subtotals.is_empty() {
        log.add(counters);
    }
    log.nodes += ledger.nodes;
    subtotals.push(Subtotal {
        times: part.times,
        solutions: split.solutions(ledger.counted())?,
    });
    if ledger.is_done() {
        Ok(())
    } else {
        Err(Halt::Stopped)
    }
}

/// Lets the caller turn the count down, if it has asked to, and if there is a forecast.
fn offer_forecast(
    control: &Control,
    forecast: impl FnOnce() -> Option<Forecast>,
) -> Result<(), Halt> {
    if let Some(on_forecast) = control.on_forecast
        && let Some(forecast) = forecast()
        && on_forecast(forecast).is_break()
    {
        return Err(Halt::Stopped);
    }
    Ok(())
}

#[cfg(test)]
mod tests;
