//! What a puzzle is: cells, a pool of values, linear equations and side constraints.
//!
//! A [`Puzzle`] is a [`Shape`], a clue or a blank for each cell, and [`Rules`]. Those give its
//! [`Constraint`]s, whose equations are its [`Line`]s, each a set of cells with a sum, and its
//! [`Formula`]s. Every number is an exact [`Value`]. A puzzle without a solution has a [`Reason`],
//! and a job that is refused has an [`Error`].

mod cell_condition;
pub(crate) mod check;
mod condition;
mod constraint;
mod count;
mod error;
pub(crate) mod factors;
mod formula;
mod kind;
mod line;
mod line_rule;
mod lines;
mod named;
mod numbering;
pub(crate) mod plain_square;
mod primes;
mod puzzle;
mod reason;
mod route;
mod rules;
mod scale;
mod schema;
mod sequence;
mod shape;
mod source;
pub(crate) mod symmetry;
mod text;
mod totals;
mod value;
mod values;

pub(crate) use cell_condition::CellCondition;
pub use condition::{Condition, Relation};
pub(crate) use constraint::{Constraint, Equalities, Side};
pub use count::Count;
pub use error::{Error, Limit};
pub use formula::Formula;
pub use kind::Kind;
pub use line::{Line, LineName, LineSum};
pub(crate) use line_rule::{LineRule, LineTotals};
pub use named::{NamedShape, Point};
pub(crate) use numbering::{random_below, take_digit};
pub use puzzle::Puzzle;
pub use reason::Reason;
pub use rules::Rules;
pub(crate) use scale::Scale;
pub use sequence::Sequence;
pub(crate) use shape::Cover;
pub use shape::Shape;
pub use source::Source;
pub(crate) use text::parse_name;
pub use value::Value;
pub(crate) use value::{Fraction, common_denominator};
pub use values::Values;
