//! Solves as a person would, rates puzzles by what that takes, and makes new ones.
//!
//! A `Statement` holds a puzzle's lines and pool, and a `Sheet` what is known so far. A technique
//! is a function from a sheet to the [`Step`] that it allows, if any; the `Tutor` tries them from
//! the easiest up. Every step is a deduction, and never a guess: it holds in every solution. Where
//! several solutions are left, `choices` goes on to one of them, after what `corners` can tell.
//!
//! | Difficulty | Techniques                                        | Files                      |
//! |------------|---------------------------------------------------|----------------------------|
//! | Easy       | the line sum, a formula, a line's last cell       | `arithmetic`               |
//! | Medium     | crossing lines, identities, pairs, the only place | `arithmetic`, `candidates` |
//! | Hard       | combined equations, a trial                       | `combine`, `trial`         |
//!
//! A multiplication square has its own easy and medium techniques, in `products`. The user's rules
//! and unequal sums have easy ones, in `own_rules`.
//!
//! An equation in the puzzle's letters, from `algebra`, may have any difficulty. A new puzzle comes
//! from the `maker`, which takes clues from one of the `squares`.

mod algebra;
mod arithmetic;
mod candidates;
mod choices;
mod combine;
mod corners;
mod explain;
mod fault;
mod fitting;
mod generate;
mod maker;
mod open_puzzles;
mod own_rules;
mod products;
mod recipe;
mod running_sums;
mod sheet;
mod squares;
mod statement;
mod step;
mod trial;
mod tutor;
mod unused;
mod working;

pub use explain::{Explanation, explain};
pub use generate::{Generated, GeneratedPuzzle, generate_set};
pub use recipe::Recipe;
pub use running_sums::{RunningSum, RunningSums, cells_of_step, running_sums, sources_of_step};
pub use step::{Difficulty, Exclusion, Multiplication, Step, Technique, WrittenEquation};
pub use working::{Basis, Unknown, Working};
