//! `durer solve`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use durer_core::{Control, Solved, Uniqueness, solve, solve_first};
use durer_formats::{Advice, Entry, Format, why_impossible};

use super::job::{GRID_FORMATS, Job, for_each_puzzle};
use crate::messages::{FLAGS, note};
use crate::session::{Session, Timed};
use crate::status::Status;

/// Find one solution, and tell whether it is the only one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  echo '16 ? ? 13 / ? ? 11 ? / 9 ? ? * / ? 15 ? 1' | durer solve
  echo '3/8 ? ? / ? ? 1/4 / ? ? ?' | durer solve --sum 1
  durer solve 10 --first --seed 7")]
pub struct Solve {
    /// An order, a file, or - for standard input (the default)
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<PathBuf>,
    /// Skip the search for a second solution
    #[arg(long)]
    first: bool,
    /// Print only the values of the starred and lettered cells
    #[arg(long)]
    marked: bool,
}

impl Job for Solve {
    const FORMATS: &[Format] = GRID_FORMATS;

    fn run(&self, session: &mut Session) -> Result<Status> {
        for_each_puzzle(&self.puzzles, session, |entry, session| {
            self.solve(entry, session)
        })
    }
}

impl Solve {
    fn solve(&self, entry: &Entry, session: &mut Session) -> Result<Status> {
        let job = if self.first { solve_first } else { solve };
        let Timed {
            result: report,
            seconds,
        } = session.run("solving", |control| job(&entry.puzzle, &control))?;
        let advice = advice(entry, &report.outcome, &session.control());
        // JSON always has the marked cells.
        let only_marked = self.marked && session.format() != Format::Json;
        if !only_marked {
            session.deliver(|output| output.solved(entry, &report, &advice, seconds))?;
        } else if let Solved::Found(solution) = &report.outcome
            && !session.deliver(|output| output.marked(entry, solution))?
        {
            bail!("--marked needs a cell that is marked with * or a letter");
        }
        let verdict_is_printed =
            !only_marked && matches!(session.format(), Format::Text | Format::Json);
        if !verdict_is_printed {
            note_verdict(entry, &report.outcome, &advice);
        }
        Ok(status(&report.outcome))
    }
}

fn note_verdict(entry: &Entry, outcome: &Solved, advice: &str) {
    match outcome {
        Solved::Found(solution) => {
            if !matches!(
                solution.uniqueness,
                Uniqueness::Unique | Uniqueness::Unsettled
            ) {
                note("this is one of several solutions");
            }
        }
        Solved::Impossible(reason) => note(format!(
            "no solution: {}{advice}",
            why_impossible(entry, reason).worded(FLAGS)
        )),
        _ => note("stopped before a solution was found"),
    }
}

pub fn status(outcome: &Solved) -> Status {
    match outcome {
        Solved::Found(_) => Status::Done,
        Solved::Impossible(_) => Status::Negative,
        _ => Status::Stopped,
    }
}

/// What follows the reason if there is no solution.
pub fn advice(entry: &Entry, outcome: &Solved, control: &Control) -> String {
    Advice::for_outcome(entry, outcome, control)
        .map(|advice| advice.worded(FLAGS))
        .unwrap_or_default()
}
