//! Streams a puzzle's solutions.
//!
//! A `source` finds solutions in rounds, and a `stream` gives out their `images` under the puzzle's
//! symmetries, one by one or as a `page` of text. These are the sources:
//!
//! | Source | Gives |
//! |---|---|
//! | `ordered` | One solution of each class, from any enumerator |
//! | `blocks` | Every solution, in lexicographic order |
//! | `keys` | Squares from all over a space that is too large to finish |
//! | `finds` | What `solve` finds from one seed after another, where a tree would stall |
//! | `random` | Solutions drawn at random |

mod blocks;
mod finds;
mod images;
mod keys;
mod listing;
mod neighbours;
mod ordered;
mod orientations;
mod page;
mod random;
mod runs;
mod seen;
mod solutions;
mod source;
mod stream;
mod variations;

pub use listing::{Listed, Listing};
pub use page::Page;
pub use solutions::{Solutions, solutions};
