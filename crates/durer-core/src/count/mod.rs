//! Exact counts.

mod checkpoint;
mod fingerprint;
mod ledger;
mod number;
mod split;
mod work;

pub use checkpoint::Checkpoint;
pub use number::Count;

use crate::algebra::Term;
use crate::algebra::{Equation, Halt, Problem, Space, System, entropy};
use crate::model::symmetry::Symmetry;
use crate::model::{Error, Limit, Puzzle, Reason, Values};
use crate::{Control, Report, Strategy};
use ledger::Ledger;
use split::Shard;
use work::Work;

/// How a count ended.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Counted {
    /// The exact count.
    #[non_exhaustive]
    Complete {
        /// The number of solutions.
        total: Count,
        /// The number up to rotation and reflection, for a square with no clues.
        distinct: Option<Count>,
        /// Why the total is 0, if that needed no search.
        reason: Option<Reason>,
    },
    /// There are infinitely many solutions.
    #[non_exhaustive]
    Infinite {
        /// The number of free parameters.
        free: usize,
    },
    /// One of several shards is done.
    #[non_exhaustive]
    Shard {
        /// What it adds to the total.
        subtotal: Count,
    },
    /// The stop signal came first, or shards are missing.
    #[non_exhaustive]
    Stopped {
        /// The solutions in the part that was searched.
        at_least: Count,
    },
}

/// Counts a puzzle's solutions. Neither the count nor the nodes depend on the number of threads.
pub fn count(puzzle: &Puzzle, control: &Control) -> Result<Report<Counted>, Error> {
    settle(puzzle, |nodes| count_afresh(puzzle, control, nodes))
}

/// Whether counting a magic or semi-magic square of order 6 or more would clearly take years.
pub fn out_of_reach(puzzle: &Puzzle) -> bool {
    let judge = || {
        Problem::new(puzzle, &Control::default())
            .is_ok_and(|problem| entropy::is_out_of_reach(&problem))
    };
    puzzle.shape().order() >= Some(6) && puzzle.rules().is_plain() && judge()
}

/// Turns the ways that preparation can end into outcomes.
fn settle(
    puzzle: &Puzzle,
    job: impl FnOnce(&mut u64) -> Result<Counted, Halt>,
) -> Result<Report<Counted>, Error> {
    let mut nodes = 0;
    let outcome = match job(&mut nodes) {
        Ok(outcome) => outcome,
        Err(Halt::Impossible(reason)) => without_search(puzzle, 0, Some(reason)),
        Err(Halt::Stopped) => Counted::Stopped { at_least: 0.into() },
        Err(Halt::Refused(error)) => return Err(error),
    };
    Ok(Report { outcome, nodes })
}

fn has_classes(puzzle: &Puzzle) -> bool {
    puzzle.shape().order().is_some() && puzzle.is_blank()
}

fn without_search(puzzle: &Puzzle, total: u64, reason: Option<Reason>) -> Counted {
    Counted::Complete {
        total: total.into(),
        distinct: has_classes(puzzle).then(|| total.into()),
        reason,
    }
}

fn count_rationals(puzzle: &Puzzle, control: &Control) -> Result<Counted, Halt> {
    Ok(match Space::new(puzzle, control)?.free() {
        0 => without_search(puzzle, 1, None),
        free => Counted::Infinite { free },
    })
}

fn count_afresh(puzzle: &Puzzle, control: &Control, nodes: &mut u64) -> Result<Counted, Halt> {
    if puzzle.rules().values == Values::Any {
        return count_rationals(puzzle, control);
    }
    let problem = Problem::new(puzzle, control)?;
    let mut counts = Vec::new();
    for part in parts(&problem, control)? {
        let work = Work::new(&problem, &part, None, control)?;
        let ledger = Ledger::default().run(&work, Shard::WHOLE, control);
        *nodes += ledger.nodes;
        counts.push((part.times, work.split.weight().times(ledger.counted)));
        if !ledger.is_done() {
            return Ok(Counted::Stopped {
                at_least: counts.swap_remove(0).1,
            });
        }
    }
    Ok(combine(has_classes(puzzle), counts))
}

/// One of the searches that a count needs.
struct Part {
    system: System,
    strategy: Strategy,
    /// The number of rotations and reflections that keep just as many solutions as it counts.
    times: u32,
}

/// The whole puzzle, and then, for Burnside's lemma, the solutions that each symmetry keeps.
fn parts(problem: &Problem, control: &Control) -> Result<Vec<Part>, Halt> {
    let system = System::new(problem, control)?;
    system.require_every_solution()?;
    let order = problem.puzzle.shape().order().unwrap_or(0);
    let mut parts = vec![Part {
        system,
        strategy: control.strategy,
        times: if order == 1 { 8 } else { 1 },
    }];
    if has_classes(problem.puzzle) && order > 1 && !problem.pool.is_distinct() {
        // Each symmetry has a copy of the system, with one more equation of two terms for each cell.
        Limit::Terms
            .admit(Symmetry::CLASSES.len() * (parts[0].system.terms() + 2 * order * order))?;
        for (symmetry, times) in Symmetry::CLASSES {
            let mut system = parts[0].system.clone();
            let moved = (0..order * order)
                .map(|cell| (cell, symmetry.source(order, cell)))
                .filter(|pair| pair.0 != pair.1);
            system.equations.extend(moved.map(|(one, other)| Equation {
                terms: vec![Term::new(one, 1), Term::new(other, -1)],
                constant: 0,
            }));
            // A square with equal rows and columns meets these equations, so they never contradict.
            parts.push(Part {
                system,
                strategy: Strategy::Auto,
                times,
            });
        }
    }
    Ok(parts)
}

/// Takes each part's `times` and count.
fn combine(has_classes: bool, mut counts: Vec<(u32, Count)>) -> Counted {
    let kept: Count = counts
        .iter()
        .map(|(times, count)| count.times((*times).into()))
        .sum();
    Counted::Complete {
        total: counts.swap_remove(0).1,
        distinct: has_classes.then(|| kept.eighth()),
        reason: None,
    }
}
