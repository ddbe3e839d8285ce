//! Exact reasoning about the equations: what they force, what they leave free, and their
//! symmetries.
//!
//! A puzzle's lines and formulas become [`Equations`], which are [`Row`]s in the user's own
//! numbers, and [`Echelon`] solves rows. From there a puzzle goes one of two ways.
//!
//! - Over all the rationals, elimination is the whole answer: a [`Space`] of solutions.
//! - Over a discrete pool, the values are renumbered as small integers, which gives a [`Problem`].
//!   It is screened for contradictions that have a short reason, and then lowered to a [`System`]:
//!   variables, integer equations and a [`Pool`], which is all that a search sees.
//!
//! Any stage may end early with a [`Halt`]. An overflow is a refusal, and never a wrong answer.

pub(crate) mod automorphism;
mod cell_rows;
mod echelon;
mod elimination;
mod equations;
mod forest;
mod gaussian;
mod line_bounds;
pub(crate) mod modular;
mod open_pool;
mod pool;
mod prepare;
mod problem;
mod rational;
mod row;
mod runs;
mod scale;
mod simplex;
mod spanning;
mod symmetries;
mod system;
mod term;
mod tighten;
mod total_bounds;

pub(crate) use cell_rows::CellRows;
pub(crate) use echelon::Echelon;
pub(crate) use equations::{Equations, Known};
pub(crate) use gaussian::Gaussian;
pub(crate) use open_pool::is_cut_off;
pub(crate) use pool::Pool;
pub(crate) use problem::{BLANK, Problem};
pub(crate) use rational::{Family, MOST_CELLS_WITH_FORMULAS, Space, letter_values};
pub(crate) use row::Row;
pub(crate) use runs::Runs;
pub(crate) use scale::{Scale, WholePool};
pub(crate) use symmetries::Symmetries;
pub(crate) use system::{Equation, System};
pub(crate) use term::{Interval, Term};
pub(crate) use tighten::greatest_signed_sum;
