//! The named ways to cut a count into units. Stored state refers to them, so none ever changes:
//! a new way gets a new name. docs/long-counts.md defines each by its mathematics.

use serde::{Deserialize, Serialize};

use super::Count;
use crate::model::Error;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "kebab-case")]
pub(super) enum Split {
    /// Order 5, by the sets of values in two rows.
    TwoRows,
    /// By the two lowest binary digits of every blank cell. `free` determines the other cells.
    LowDigits { free: Vec<usize> },
    /// By the values of the first `depth` of the cells in `order`, each below those of its orbit.
    FreeCells {
        order: Vec<usize>,
        orbits: Vec<Vec<usize>>,
        depth: usize,
    },
    /// By the values of the first `depth` blank cells in reading order.
    FirstCells { depth: usize },
}

impl Split {
    /// The solutions that each counted one stands for: the size of the symmetry group.
    pub(super) fn weight(&self) -> Count {
        let Self::FreeCells { orbits, .. } = self else {
            return 1.into();
        };
        orbits.iter().fold(1.into(), |size: Count, orbit| {
            size.times(orbit.len() as u128 + 1)
        })
    }

    pub(super) fn misfit() -> Error {
        Error::invalid("the stored split does not fit the puzzle")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Shard {
    pub index: u32,
    pub of: u32,
}

impl Shard {
    pub(super) const WHOLE: Self = Self { index: 0, of: 1 };

    pub(super) fn owns(self, label: u64) -> bool {
        label % u64::from(self.of.max(1)) == u64::from(self.index)
    }
}

impl std::fmt::Display for Shard {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}/{}", self.index, self.of)
    }
}
