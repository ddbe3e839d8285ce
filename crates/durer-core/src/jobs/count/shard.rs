//! One of the shares into which a count is divided.

use serde::{Deserialize, Serialize};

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
