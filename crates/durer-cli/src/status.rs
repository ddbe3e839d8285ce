//! How a run ends.

/// The exit statuses. A batch ends with the highest of its puzzles'.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    Negative = 1,
    BadInput = 2,
    Stopped = 3,
}

/// The stop signal came before there was anything to report.
#[derive(Debug)]
pub struct Interrupted;

impl std::fmt::Display for Interrupted {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("stopped before anything more was known")
    }
}
