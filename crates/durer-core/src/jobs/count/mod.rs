//! Exact counts.
//!
//! A count is one or more searches (`parts`). Each is cut into units in a named way (`split`),
//! which a method counts (`work`, `worker`) and a `ledger` adds up. A `checkpoint` stores the
//! ledgers. A `profile` of the units turns what is done into `progress`.

mod checkpoint;
mod fingerprint;
mod ledger;
mod outcome;
mod parts;
mod profile;
mod progress;
mod runs;
mod split;
mod work;
mod worker;

pub use checkpoint::Checkpoint;
pub use outcome::Counted;

use crate::model::{Count, Error, Puzzle, Values};
use crate::presolve::{Problem, Runs};
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::{Control, Log, Report};
use crate::runtime::forecast::Forecast;
use crate::select;
use ledger::{Ledger, ShardRun};
use parts::{Part, Subtotal};
use split::Shard;
use work::Work;

/// Counts a puzzle's solutions. Neither the count nor the nodes depend on the number of threads.
pub fn count(puzzle: &Puzzle, control: &Control) -> Result<Report<Counted>, Error> {
    let mut log = Log::new();
    let outcome = match count_afresh(puzzle, control, &mut log) {
        Ok(outcome) => outcome,
        Err(halt) => halt.settle(
            |reason| Counted::without_search(puzzle, 0, Some(reason)),
            || Counted::Stopped {
                at_least: Count::default(),
            },
        )?,
    };
    Ok(log.report(outcome))
}

/// Whether a magic or semi-magic square of order 6 or more has so many solutions that visiting them
/// would clearly take years. It makes no search, and takes time in proportion to the cells.
///
/// Some counts need not visit them: [`Control::on_forecast`] tells how long any count would take.
pub fn out_of_reach(puzzle: &Puzzle) -> bool {
    select::is_out_of_reach(puzzle)
}

fn count_afresh(puzzle: &Puzzle, control: &Control, log: &mut Log) -> Result<Counted, Halt> {
    if puzzle.rules().values == Values::Any {
        return Ok(match select::rational_space(puzzle, control, log)?.free() {
            0 => Counted::without_search(puzzle, 1, None),
            free => Counted::Infinite { free },
        });
    }
    if let Some(runs) = Runs::several(puzzle) {
        return runs::count(&runs, control, log);
    }
    let problem = Problem::narrowed(puzzle, control)?;
    if let Some(reversible) = select::reversible(&problem, control) {
        log.algorithm = Algorithm::ReversibleSquares;
        pass_gate(control, || Some(Forecast::of_seconds(reversible.seconds())))?;
        let total = Count::new(reversible.count(control)?);
        return Ok(parts::outright(puzzle.images(), total));
    }
    pass_gate(control, || select::forecast_of_large(&problem))?;

    let mut subtotals = Vec::new();
    for part in parts::of(&problem, control)? {
        match count_part(&problem, &part, control, log, &mut subtotals) {
            Err(Halt::Stopped) => return Ok(parts::stopped(subtotals)),
            counted => counted?,
        }
    }
    Ok(parts::combine(puzzle.images(), subtotals))
}

/// Adds the part's subtotal to those before it, even if it is stopped on the way.
fn count_part(
    problem: &Problem,
    part: &Part,
    control: &Control,
    log: &mut Log,
    subtotals: &mut Vec<Subtotal>,
) -> Result<(), Halt> {
    let chosen = part.choose(problem, control)?;
    if subtotals.is_empty() {
        log.algorithm = chosen.method.algorithm();
        pass_gate(control, || Some(chosen.final_forecast(control)))?;
    }
    let report = |share: f64| control.report(part.overall(share));
    let control = part.reporting(control, &report);
    let work = Work::new(chosen, problem, None, &control)?;
    let mut ledger = Ledger::default();
    ledger.run(&ShardRun::new(&work, Shard::WHOLE, control, &|| false))?;
    log.nodes += ledger.nodes;
    subtotals.push(Subtotal {
        times: part.times,
        solutions: work.split.solutions(ledger.counted()),
    });
    if ledger.is_done() {
        Ok(())
    } else {
        Err(Halt::Stopped)
    }
}

/// Lets the caller turn the count down, if it has asked to, and if there is a forecast.
fn pass_gate(control: &Control, forecast: impl FnOnce() -> Option<Forecast>) -> Result<(), Halt> {
    if let Some(gate) = control.gate
        && let Some(forecast) = forecast()
        && gate(forecast).is_break()
    {
        return Err(Halt::Stopped);
    }
    Ok(())
}

#[cfg(test)]
mod tests;
