//! `durer solve`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use durer_core::{Solved, Uniqueness, solve, solve_extreme, solve_extreme_first, solve_first};
use durer_formats::{Entry, Format, why_impossible};

use super::job::{GRID_FORMATS, Job, for_each_puzzle};
use crate::messages::{FLAGS, advice_after_reason, in_any_numbers, note};
use crate::options::Takes;
use crate::session::Session;
use crate::status::Status;

pub const NO_MARKS: &str =
    "--marked needs a cell that is marked with * or a letter, or a single blank";

/// Find one solution, and tell whether it is the only one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo '16 ? ? 13 / ? ? 11 ? / 9 ? ? * / ? 15 ? 1' | durer solve
  echo '3/8 ? ? / ? ? 1/4 / ? ? ?' | durer solve --sum 1
  durer solve 4 --values primes --sum min
  durer solve hexagon:3
  durer solve 10 --first --seed 7")]
pub struct Solve {
    /// An order, a shape such as star:6, a file, or - for standard input (the default)
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    /// Skip the search for a second solution
    #[arg(long)]
    first: bool,
    /// Print only the values of the starred and lettered cells, or of the only blank
    #[arg(long)]
    marked: bool,
}

impl Job for Solve {
    const FORMATS: &[Format] = GRID_FORMATS;
    const TAKES: Takes = Takes::PuzzleAndStrategy;
    const HAS_STATUS: bool = true;

    fn run(&self, session: &mut Session) -> Result<Status> {
        for_each_puzzle(&self.puzzles, session, |entry, session| {
            self.solve(entry, session)
        })
    }
}

impl Solve {
    fn solve(&self, entry: &Entry, session: &mut Session) -> Result<Status> {
        let (puzzle, extreme) = (&entry.puzzle, session.common.extreme());
        let timed = session.run("solving", |control| match extreme {
            Some(extreme) if self.first => solve_extreme_first(puzzle, extreme, &control),
            Some(extreme) => solve_extreme(puzzle, extreme, &control),
            None if self.first => solve_first(puzzle, &control),
            None => solve(puzzle, &control),
        })?;
        let report = &timed.result;
        if extreme.is_none()
            && let Some(freed) = in_any_numbers(entry, &report.outcome)
        {
            return self.solve(&freed, session);
        }
        session.note_answer(report);
        let advice = advice_after_reason(entry, &report.outcome, &session.control());
        // JSON always has the marked cells.
        if self.marked && session.format() != Format::Json {
            print_marked(entry, &report.outcome, session)?;
            note_verdict(entry, &report.outcome, &advice);
        } else {
            session.deliver(|output| output.solved(entry, report, &advice, timed.seconds))?;
            if !matches!(session.format(), Format::Text | Format::Json) {
                note_verdict(entry, &report.outcome, &advice);
            }
        }
        Ok(Status::of_solved(&report.outcome))
    }
}

fn print_marked(entry: &Entry, outcome: &Solved, session: &mut Session) -> Result<()> {
    if let Solved::Found(solution) = outcome {
        let has_marks = session.deliver(|output| output.marked(entry, solution))?;
        if !has_marks {
            bail!(NO_MARKS);
        }
    }
    Ok(())
}

/// For output that holds only numbers, and so has no place for the verdict.
fn note_verdict(entry: &Entry, outcome: &Solved, advice: &str) {
    match outcome {
        Solved::Found(solution) => {
            if solution.optimum.is_some_and(|optimum| !optimum.is_proved) {
                note("stopped before this sum was proved to be the best");
            }
            if let Uniqueness::Multiple(_) | Uniqueness::Infinite(_) = solution.uniqueness {
                note("this is one of several solutions");
            }
        }
        Solved::Impossible(reason) => {
            let reason = why_impossible(entry, reason).worded(FLAGS);
            note(format!("no solution: {reason}{advice}"));
        }
        _ => note("stopped before a solution was found"),
    }
}
