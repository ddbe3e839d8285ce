//! The named ways to cut a count into units. Stored state refers to them, so none ever changes:
//! a new way gets a new name. docs/long-counts.md defines each by its mathematics.

use serde::{Deserialize, Serialize};

use crate::methods::tables::Cases;
use crate::model::Count;
use crate::model::Error;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "kebab-case")]
pub(super) enum Split {
    /// Order 5, by the sets of values in two rows.
    TwoRows,
    /// Order 6, likewise. A position within a unit names two more rows.
    FourRows,
    /// By the two lowest binary digits of every blank cell. `free` determines the other cells.
    LowDigits { free: Vec<usize> },
    /// By the values of the first `depth` of the cells in `order`, each below those of its orbit.
    /// A composed strategy, which is never stored, chooses those cells itself.
    FreeCells {
        order: Vec<usize>,
        orbits: Vec<Vec<usize>>,
        depth: usize,
    },
    /// By the values of the first `depth` blank cells in reading order. A count that is not stored
    /// may leave the choice of these cells to its pruning level.
    FirstCells { depth: usize },
    /// By the values of some sums of cells.
    Sums(Cases),
    /// Order 5, by the set of values in the blank cells.
    Subsets,
}

impl Split {
    /// The solutions that `counted` ones stand for. Where symmetry is broken, each stands for as
    /// many as the group has members, which is the product of the orbits' sizes.
    pub(super) fn solutions(&self, counted: Count) -> Count {
        let mut solutions = counted;
        if let Self::FreeCells { orbits, .. } = self {
            for orbit in orbits {
                solutions = solutions.times(orbit.len() as u128 + 1);
            }
        }
        solutions
    }

    /// Whether a system of this size has every variable that the split names.
    pub(super) fn fits(&self, variables: usize) -> bool {
        let exist = |named: &Vec<usize>| named.iter().all(|&variable| variable < variables);
        match self {
            Self::TwoRows | Self::FourRows | Self::Subsets => true,
            Self::Sums(cases) => cases.fit(variables),
            Self::LowDigits { free } => exist(free),
            Self::FreeCells { order, orbits, .. } => {
                order.len() == orbits.len() && exist(order) && orbits.iter().all(exist)
            }
            Self::FirstCells { depth } => *depth <= variables,
        }
    }

    pub(super) fn misfit() -> Error {
        Error::invalid("the stored split does not fit the puzzle")
    }
}

/// Share `index` of a count in `of` shares.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Shard {
    pub index: u32,
    pub of: u32,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { index: 0, of: 1 };

    pub(super) fn owns(self, label: u64) -> bool {
        label.checked_rem(self.of.into()) == Some(self.index.into())
    }

    /// The least label that it owns from this one on.
    pub(super) fn next_own(self, label: u64) -> u64 {
        let index = u64::from(self.index);
        let rounds = label.saturating_sub(index);
        index
            + rounds
                .checked_next_multiple_of(self.of.into())
                .unwrap_or(rounds)
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}/{}", self.index, self.of)
    }
}
