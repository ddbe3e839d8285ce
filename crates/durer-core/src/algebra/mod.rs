//! Exact reasoning about the equations: what they force, what they leave free, and their symmetries.

pub(crate) mod automorphism;
mod deduce;
mod echelon;
mod equations;
mod forest;
pub(crate) mod modular;
mod pool;
mod problem;
mod rational;
mod screen;
mod simplex;
mod system;
mod term;

pub(crate) use deduce::Elimination;
pub(crate) use echelon::{Echelon, Row};
pub(crate) use pool::Pool;
pub(crate) use problem::{BLANK, Problem, Units};
pub(crate) use rational::{Family, MOST_CELLS_WITH_FORMULAS, Space, letter_values};
pub(crate) use system::{Equation, System};
pub(crate) use term::{Interval, Term};

use crate::model::{Error, Limit, Reason};

/// Why preparing a puzzle ended before any search.
#[derive(Clone, Debug)]
pub(crate) enum Halt {
    Impossible(Reason),
    Stopped,
    Refused(Error),
}

impl Halt {
    pub(crate) const OVERFLOW: Self = Self::Refused(Error::Limit(Limit::Value));
    /// The answer depends on values of an open range that lie past the limit.
    pub(crate) const CUT_OFF: Self = Self::Refused(Error::Limit(Limit::Value));

    /// The job's outcome: a proof and a stop are both answers, and only a refusal is an error.
    pub(crate) fn settle<T>(
        self,
        impossible: impl FnOnce(Reason) -> T,
        stopped: impl FnOnce() -> T,
    ) -> Result<T, Error> {
        match self {
            Self::Impossible(reason) => Ok(impossible(reason)),
            Self::Stopped => Ok(stopped()),
            Self::Refused(error) => Err(error),
        }
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl From<Reason> for Halt {
    fn from(reason: Reason) -> Self {
        Self::Impossible(reason)
    }
}
