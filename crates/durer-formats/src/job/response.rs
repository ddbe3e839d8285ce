//! What a job gives back. [`Printer::response`](crate::Printer::response) prints it in any format.

use durer_core::{
    BooleanModel, Branching, Checkpoint, Classification, Construction, Counted, Estimate,
    Explanation, FormulaJudgement, IntegerModel, Judgement, Report, Solved,
};

use crate::advice::Advice;
use crate::bench::Comparison;
use crate::entry::Entry;
use crate::worksheet::Worksheet;

/// The end of one job.
#[derive(Debug)]
pub struct Response {
    /// How it ended.
    pub status: Status,
    /// The time that it took, without the reading of its puzzle.
    pub seconds: f64,
    /// What it found.
    pub answer: Answer,
}

/// How a job ended, as the command's exit status. A batch ends with the highest of its puzzles'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// It did what was asked.
    Done = 0,
    /// The answer is no: there is no solution, or the grid is not valid.
    Negative = 1,
    /// Some input or option was refused.
    BadInput = 2,
    /// It was cut short.
    Stopped = 3,
}

impl Status {
    pub(super) fn of_solved(outcome: &Solved) -> Self {
        match outcome {
            Solved::Found(solution) => match solution.optimum {
                Some(optimum) if !optimum.is_proved => Self::Stopped,
                _ => Self::Done,
            },
            Solved::Impossible(_) => Self::Negative,
            Solved::Stopped => Self::Stopped,
        }
    }
}

/// What a job found. An [`Entry`] is the puzzle under the rules that it was answered by.
#[derive(Debug)]
pub enum Answer {
    /// A solution or a reason, and what may give a solution if there is none.
    Solved(Entry, Report<Solved>, Option<Advice>),
    /// The same, with the steps.
    Explained(Entry, Explanation, Option<Advice>),
    /// A count.
    Counted(Entry, Report<Counted>),
    /// The first state of each shard of a count.
    Planned(Vec<Checkpoint>),
    /// The sum of some shards, and the shards that are missing or unfinished.
    Merged(Report<Counted>, Vec<u32>),
    /// A list has ended. Its grids were an [event](super::Event::Grids).
    Listed,
    /// The judgement of a grid of numbers.
    Checked(Entry, Judgement, Classification),
    /// The judgement of a grid of formulas.
    CheckedFormulas(Entry, FormulaJudgement),
    /// A square that needed no search.
    Constructed(Construction),
    /// The empty puzzle, and the new ones that were made from it.
    Generated(Entry, Worksheet),
    /// The user's own puzzles, with their answers.
    Sheet(Worksheet),
    /// An estimate of a count.
    Estimated(Estimate),
    /// The strategies' runs on each puzzle.
    Compared(Vec<Comparison>),
    /// The puzzle as a model for MiniZinc, with the search that was asked for.
    Exported(Entry, IntegerModel, Option<Branching>),
    /// The puzzle as a pseudo-Boolean model.
    Encoded(BooleanModel),
}
