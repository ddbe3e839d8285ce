//! Exact reasoning that comes before any search: what the equations force, what they leave free,
//! and their symmetries.
//!
//! Every job starts with [`presolve`], in `pipeline.rs`. Over a pool of values, that
//!
//! 1. renumbers the values as small integers, which gives a [`Problem`] (`whole_pool`, `prepare`);
//! 2. looks for a contradiction with a short reason, in single lines and then by elimination
//!    (`line_bounds`, `elimination`);
//! 3. drops the values that the total of all the cells rules out (`total_bounds`), or that do not
//!    divide the product (`products`);
//! 4. and, for a method that asks, writes the rest as a [`System`] of variables, equations and
//!    `side` constraints.
//!
//! Over all the rationals, elimination is the whole answer: a [`Space`] of solutions.
//!
//! An overflow at any stage is a refusal, and never a wrong answer.

pub(crate) mod automorphism;
mod cell_rows;
mod echelon;
mod elimination;
mod equations;
mod exponents;
mod forest;
mod gaussian;
mod lattice;
mod line_bounds;
pub(crate) mod modular;
mod open_pool;
mod pipeline;
mod pool;
mod prepare;
mod problem;
mod products;
mod rational;
mod restate;
mod row;
mod runs;
mod side;
mod simplex;
mod spanning;
mod symmetries;
mod system;
mod term;
mod tighten;
mod total_bounds;
mod whole_pool;

pub(crate) use cell_rows::CellRows;
pub(crate) use echelon::Echelon;
pub(crate) use equations::{Equations, Known};
pub(crate) use gaussian::Gaussian;
pub(crate) use open_pool::is_cut_off;
pub(crate) use pipeline::{Model, Presolved, presolve};
pub(crate) use pool::Pool;
pub(crate) use problem::{BLANK, Problem};
pub(crate) use products::scaled_product;
pub(crate) use rational::{Family, MOST_CELLS_WITH_FORMULAS, Space, letter_values};
pub(crate) use restate::with_pool;
pub(crate) use row::Row;
pub(crate) use runs::Runs;
pub(crate) use side::{Opening, PartialGrid, SideConstraint};
pub(crate) use symmetries::{Group, Symmetries};
pub(crate) use system::{Equation, System};
pub(crate) use term::{Interval, Term};
pub(crate) use total_bounds::KeptValues;
pub(crate) use whole_pool::WholePool;
