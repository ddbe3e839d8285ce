//! How a run ends.

use durer_core::Solved;

/// The exit statuses. A batch ends with the highest of its puzzles'.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    Negative = 1,
    BadInput = 2,
    Stopped = 3,
}

impl Status {
    /// The status of `solve` and of `explain`.
    pub fn of_solved(outcome: &Solved) -> Self {
        match outcome {
            Solved::Found(solution) => match solution.optimum {
                Some(optimum) if !optimum.is_proved => Self::Stopped,
                _ => Self::Done,
            },
            Solved::Impossible(_) => Self::Negative,
            _ => Self::Stopped,
        }
    }
}

/// The stop signal came before there was anything to report.
#[derive(Debug)]
pub struct Interrupted;

impl std::fmt::Display for Interrupted {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("stopped before anything more was known")
    }
}
