//! Exact counts.
//!
//! A count is one or more searches (`parts`). Each is cut into units in a named way (`split`),
//! which a method counts (`work`) and a `ledger` adds up. A `checkpoint` stores the ledgers.

mod checkpoint;
mod fingerprint;
mod ledger;
mod number;
mod outcome;
mod parts;
mod split;
mod work;

pub use checkpoint::Checkpoint;
pub use number::Count;
pub use outcome::Counted;

use crate::algebra::{Halt, Problem};
use crate::auto;
use crate::control::{Control, Log, Report};
use crate::model::{Error, Puzzle, Values};
use ledger::Ledger;
use parts::Subtotal;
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

/// Whether counting a magic or semi-magic square of order 6 or more would clearly take years.
/// It makes no search, and takes time in proportion to the cells.
pub fn out_of_reach(puzzle: &Puzzle) -> bool {
    auto::is_out_of_reach(puzzle)
}

fn count_afresh(puzzle: &Puzzle, control: &Control, log: &mut Log) -> Result<Counted, Halt> {
    if puzzle.rules().values == Values::Any {
        return Ok(match auto::rational_space(puzzle, control, log)?.free() {
            0 => Counted::without_search(puzzle, 1, None),
            free => Counted::Infinite { free },
        });
    }
    let problem = Problem::new(puzzle, control)?;
    let mut subtotals = Vec::new();
    for part in parts::of(&problem, control)? {
        let report = |share: f64| control.report(part.overall(share));
        let control = part.control(control).progress(&report);
        let work = match Work::new(&problem, &part.system, None, &control) {
            Err(Halt::Stopped) => return Ok(parts::stopped(subtotals)),
            work => work?,
        };
        if subtotals.is_empty() {
            log.algorithm = work.algorithm();
        }
        let mut ledger = Ledger::default();
        ledger.run(&work, Shard::WHOLE, &control);
        log.nodes += ledger.nodes;
        subtotals.push(Subtotal {
            times: part.times,
            solutions: work.split.solutions(ledger.counted),
        });
        if !ledger.is_done() {
            return Ok(parts::stopped(subtotals));
        }
    }
    Ok(parts::combine(puzzle.is_empty_square(), subtotals))
}

#[cfg(test)]
mod tests;
