//! The three ways in which a job can end before it has its result.

use crate::model::{Error, Limit, Reason};

#[derive(Clone, Debug)]
pub(crate) enum Halt {
    /// The puzzle is proved to have no solution.
    Impossible(Reason),
    /// The caller's stop signal came.
    Stopped,
    /// The job cannot be done, which says nothing about the solutions.
    Refused(Error),
}

impl Halt {
    /// A number does not fit the integers that hold it.
    pub(crate) const OVERFLOW: Self = Self::Refused(Error::Limit(Limit::Value));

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

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Self::Refused(limit.into())
    }
}
