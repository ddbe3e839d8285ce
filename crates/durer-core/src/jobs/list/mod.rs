//! Streams a puzzle's solutions.
//!
//! A `feed` finds solutions in rounds, and a `stream` gives out their `images` under the puzzle's
//! symmetries, one by one or as a `page` of text. A feed has one of five sources:
//!
//! | Source | Gives |
//! |---|---|
//! | `classes` | One solution of each class, from the quickest kernel or tree |
//! | `blocks` | Every solution, in lexicographic order |
//! | `keys` | Squares from all over a space that is too large to finish |
//! | `finds` | What `solve` finds from one seed after another, where a tree would stall |
//! | `random` | Solutions drawn at random |

mod blocks;
mod chunk;
mod classes;
mod feed;
mod finds;
mod images;
mod keys;
mod listing;
mod neighbours;
mod ordered;
mod page;
mod random;
mod runs;
mod solutions;
mod stream;
mod variations;
mod whole;

use std::ops::ControlFlow;

pub use listing::{Listed, Listing};
pub use page::Page;
pub use solutions::{Solutions, solutions};

use crate::model::{Error, Puzzle, Value};
use crate::runtime::control::{Control, Report};

/// Gives each solution to `sink` once, on the calling thread.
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
