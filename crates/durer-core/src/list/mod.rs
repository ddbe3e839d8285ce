//! Streams a puzzle's solutions.

mod keys;
mod neighbours;
mod solutions;

use std::ops::ControlFlow;

pub use solutions::{Listed, Listing, Solutions, solutions};

use crate::control::{Control, Report};
use crate::model::{Error, Puzzle, Value};

/// Gives each solution to `sink` once, on the calling thread, in bounded memory.
/// The order does not depend on the number of threads.
///
/// [`solutions`] gives the same as an iterator.
pub fn list(
    puzzle: &Puzzle,
    listing: Listing,
    control: &Control,
    mut sink: impl FnMut(&[Value]) -> ControlFlow<()>,
) -> Result<Report<Listed>, Error> {
    let mut solutions = solutions(puzzle, listing, control)?;
    for grid in &mut solutions {
        if sink(&grid).is_break() {
            break;
        }
    }
    Ok(solutions.report())
}
