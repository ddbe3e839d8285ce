//! Complete search. This page is a tour of it, and the heart of Durer.
//!
//! # From a puzzle to a board
//!
//! ```text
//! Puzzle         cells, clues and rules, in the user's numbers               model/
//! Problem        the same in integers from 0, with no plain contradiction    presolve/problem.rs
//! System         a variable for each blank, and an equation for each line    presolve/system.rs
//! RankedSystem   a rank for each value, and each variable's equations        pruning/ranked.rs
//! Board          what is filled, what is unused, and each line's residual    pruning/board.rs
//! ```
//!
//! # The plain search
//!
//! The unused values are the bits of a mask, so trying each is a loop over set bits. Each line
//! keeps what its open cells must still add up to. A branch is cut as soon as the smallest unused
//! values overshoot that, or the largest fall short. The work is split by the choices in the first
//! row: each is a subtree of its own, and rayon's threads take them one by one.
//!
//! Here is all of that for order 3, with the split at the first cell:
//!
//! ```
//! use rayon::prelude::*;
//!
//! const LINES: [[usize; 3]; 8] = [
//!     [0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6],
//! ];
//!
//! #[derive(Clone, Copy)]
//! struct Board {
//!     unused: u32,    // bit v is set while the value v is unused
//!     rest: [i32; 8], // what each line's open cells must add up to
//!     open: [usize; 8],
//! }
//!
//! fn values(mask: u32) -> impl DoubleEndedIterator<Item = i32> {
//!     (1..=9).filter(move |value| mask >> value & 1 == 1)
//! }
//!
//! /// The solutions with `value` in `cell`, where the cells before it are filled.
//! fn count(mut board: Board, cell: usize, value: i32) -> u64 {
//!     board.unused &= !(1 << value);
//!     for line in (0..8).filter(|&line| LINES[line].contains(&cell)) {
//!         board.rest[line] -= value;
//!         board.open[line] -= 1;
//!         let least: i32 = values(board.unused).take(board.open[line]).sum();
//!         let most: i32 = values(board.unused).rev().take(board.open[line]).sum();
//!         if !(least..=most).contains(&board.rest[line]) {
//!             return 0;
//!         }
//!     }
//!     if board.unused == 0 {
//!         return 1;
//!     }
//!     values(board.unused).map(|next| count(board, cell + 1, next)).sum()
//! }
//!
//! let empty = Board { unused: 0b11_1111_1110, rest: [15; 8], open: [3; 8] };
//! let total: u64 = (1..=9).into_par_iter().map(|first| count(empty, 0, first)).sum();
//! assert_eq!(total, 8);
//! ```
//!
//! That is the pruning level `bounds`. The real one differs in three ways:
//!
//! - The pruning is a `Propagator`, so weaker and stronger ones share the board and the loop:
//!   `pruning/`.
//! - The recursion is a `Walker` with a path of choices, which can pause anywhere and go on later,
//!   on any thread or from a file: `walk.rs`.
//! - The split goes along the first row until there are about a thousand units, and they are
//!   handed out from a queue: `cut.rs`. Where clues or spare values offer a better
//!   start, the two pruning levels that choose their own cells take it: `methods/trees/`.
//!
//! # The other complete searches
//!
//! | Folder | Idea | A `Walker` runs it |
//! |---|---|---|
//! | `plan/` | Eliminate first; branch on the free cells only, and compute the others | yes |
//! | `intervals/` | Prune as `forced` does, without masks, where they would not fit | yes |
//! | `restart/` | `support`, which learns where it fails and starts again | no |
//! | `../guided/dive.rs` | Go first where the most completions are expected | no |
//!
//! A `SearchTree` is a system made ready for one tree. Which one a puzzle gets is decided in
//! `select/`, which compares their sizes by `probe.rs`.

mod cut;
mod descents;
mod intervals;
mod plan;
mod probe;
mod pruning;
mod restart;
#[cfg(test)]
pub(crate) mod samples;
mod scaling;
mod tree;
mod walk;

pub(crate) use cut::{Cut, FEWEST_UNITS};
pub(crate) use descents::Descents;
pub(crate) use plan::{Plan, VariableOrder};
pub(crate) use probe::Probe;
pub(crate) use pruning::composed::{Extent, Setup, fixed_order};
pub(crate) use pruning::ranked::RankedSystem;
pub(crate) use restart::{WIDEST_WINDOW, Windows, restarts};
pub(crate) use tree::SearchTree;
pub(crate) use walk::{Event, Walk};
