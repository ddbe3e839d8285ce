//! What a list is asked for, and how it ended.

use serde::Serialize;

use crate::model::Reason;

/// Which solutions to list, and in what order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// Only the least of each grid's rotations and reflections: for a square, Frénicle's form. It
    /// must be a square or a named figure, with no clues.
    pub distinct: bool,
    /// In lexicographic order, by rows.
    pub sorted: bool,
    /// Drawn at random by the seed. Where the count is quick, every solution is equally likely. The
    /// memory grows with the solutions listed, by some 40 bytes each.
    pub random: bool,
}

impl Listing {
    /// Says whether to list only the least of each grid's rotations and reflections.
    #[must_use]
    pub fn distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }

    /// Says whether to list in lexicographic order.
    #[must_use]
    pub fn sorted(self, sorted: bool) -> Self {
        Self { sorted, ..self }
    }

    /// Says whether to draw the solutions at random.
    #[must_use]
    pub fn random(self, random: bool) -> Self {
        Self { random, ..self }
    }
}

/// How a list ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Listed {
    /// Every solution was listed, and there was at least one.
    Complete,
    /// The caller asked for no more.
    Enough,
    /// There is no solution.
    Impossible(Reason),
    /// The stop signal came first, or a [limit](crate::Solutions::refusal).
    Stopped,
}
