//! Why a job is refused. A puzzle without a solution is an answer, not an error.

use serde::Serialize;

use super::kind::Kind;

/// A size that the engine does not go past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Limit {
    /// The order of a puzzle.
    #[error("the order is past the limit of 3,000")]
    Order,
    /// The order of a constructed square.
    #[error("the order is past the limit of 20,000")]
    ConstructedOrder,
    /// The number of values in a list.
    #[error("the list of values is past the limit of 10,000,000")]
    Pool,
    /// The number of cells, and of lines, in a shape.
    #[error("the shape is past the limit of 10,000 cells and 10,000 lines")]
    Shape,
    /// The size of a value, after scaling by the common denominator.
    #[error("a value, given or needed, is past the limit of ±10^15, after clearing any fractions")]
    Value,
    /// The terms in the equations of a complete search, an elimination or an explanation.
    #[error("the equations are past the limit of 20,000,000 terms")]
    Terms,
    /// The width of a range of primes, or the number of powers. An open sequence is listed as far
    /// as its puzzle is likely to need.
    #[error(
        "the answer may need more of the values than are listed: at most 10^7 powers, or the \
         primes in a range 10^7 wide"
    )]
    Sequence,
    /// The order of a generated puzzle, whose time grows faster than the square of its cells.
    #[error("the order is past the limit of 100 for new puzzles")]
    GeneratedOrder,
    /// The product of a line.
    #[error("a line's product, given or needed, may be past the limit of 10^18")]
    Product,
    /// The sum of a line's squares or cubes.
    #[error("a line's sum of squares or cubes may be past the limit of 10^18")]
    Power,
    /// The prime factors of a product, or of a value in one.
    #[error("a number in a product has two prime factors past the limit of 10,000,000")]
    Factor,
    /// The order of a multiplicative square of any numbers.
    #[error("the order is past the limit of 30 for products of any numbers")]
    ExponentOrder,
    /// The terms in the constraints of a pseudo-Boolean model.
    #[error("the pseudo-Boolean model is past the limit of 5,000,000 terms")]
    BooleanTerms,
    /// A number in such a constraint, as a power of ten.
    #[error("a number in the pseudo-Boolean model is past the limit of 10^30")]
    BooleanFactor,
}

impl Limit {
    /// The largest size allowed.
    pub const fn most(self) -> u64 {
        match self {
            Self::Order => 3_000,
            Self::ConstructedOrder => 20_000,
            Self::GeneratedOrder => 100,
            Self::ExponentOrder | Self::BooleanFactor => 30,
            Self::BooleanTerms => 5_000_000,
            Self::Pool | Self::Sequence | Self::Factor => 10_000_000,
            Self::Product | Self::Power => 1_000_000_000_000_000_000,
            Self::Shape => 10_000,
            Self::Value => 1_000_000_000_000_000,
            Self::Terms => 20_000_000,
        }
    }

    /// Refuses a size that is past the limit.
    pub(crate) fn admit(self, size: usize) -> Result<(), Error> {
        if size as u64 <= self.most() {
            Ok(())
        } else {
            Err(self.into())
        }
    }
}

/// A job that cannot be started.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something is too large.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// The puzzle or the request is malformed; the text says how.
    #[error("{0}")]
    Invalid(String),
    /// The kind's definition halves the order.
    #[error("{kind} squares need an even order, and {order} is odd")]
    OddOrder {
        /// The kind asked for.
        kind: Kind,
        /// The order asked for.
        order: usize,
    },
    /// The values have no upper end, and the equations give them none.
    #[error("the values have no upper bound, and the equations do not give them one")]
    Unbounded,
    /// The values are any numbers, and some rule needs a search.
    #[error("the equations leave cells free, and these rules then need a pool of values")]
    NeedsPool,
    /// There are infinitely many solutions, so they cannot be listed.
    #[error("there are infinitely many solutions")]
    Infinite,
    /// The chosen strategy keeps a mask of the values, and there are too many.
    #[error(
        "this strategy keeps masks of the values, and the puzzle has too many for that: \
        the limits are 2^21 blanks, 10^7 values and 2^32 for their product \
        (support: 2^20 values, 2^31; with settings: 2^20, 2^26)"
    )]
    TooWide,
    /// The method that was asked for cannot do this job.
    #[error("the method `{method}` does not apply, since {why}")]
    NotApplicable {
        /// Its name.
        method: &'static str,
        /// The reason, as a clause for people.
        why: String,
    },
    /// The methods that could do this job were all left out.
    #[error("the methods that apply have all been left out")]
    NoMethod,
    /// No method builds a square of these kinds at this order, though one may exist.
    #[error("no construction here makes that kind at that order")]
    NoConstruction,
    /// The independent checker rejected a solution: a fault in Durer.
    #[error("internal fault: the checker rejected a solution; please report this puzzle")]
    Rejected,
    /// The job needs one pool, and the values are any of several runs of consecutive integers.
    #[error("several runs of consecutive integers may fit, and this job takes one")]
    SeveralRuns,
}

impl Error {
    pub(crate) fn invalid(text: impl Into<String>) -> Self {
        Self::Invalid(text.into())
    }
}
