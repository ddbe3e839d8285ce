//! The families of squares. A kind is only more lines, or fewer.

use serde::Serialize;

/// A family of squares. M is the line sum, P is 2M/n, and positions wrap round.
///
/// It is printed, parsed and serialized by its [name](Self::name).
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    strum::Display,
    schemars::JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    /// The diagonals are free.
    Semi,
    /// Every broken diagonal sums to M.
    Pandiagonal,
    /// Cells opposite through the centre sum to P.
    Associative,
    /// Every 2×2 block sums to 2P, and cells n/2 apart along a diagonal sum to P.
    MostPerfect,
    /// Half lines sum to M/2, 2×2 blocks to 2P and bent diagonals to M. The diagonals are free.
    Franklin,
    /// Every inner square of order 3 or more is magic.
    Concentric,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Semi,
        Self::Pandiagonal,
        Self::Associative,
        Self::MostPerfect,
        Self::Franklin,
        Self::Concentric,
    ];

    /// The name in options and files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Semi => "semi",
            Self::Pandiagonal => "pandiagonal",
            Self::Associative => "associative",
            Self::MostPerfect => "most-perfect",
            Self::Franklin => "franklin",
            Self::Concentric => "concentric",
        }
    }
}
