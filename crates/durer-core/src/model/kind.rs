//! The kinds of square. A kind changes which lines there are, or what they must share.

use serde::Serialize;

/// A kind of square. M is the line sum, P is 2M/n, and positions wrap round.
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
    /// Every 2×2 block sums to 2P.
    Compact,
    /// Cells n/2 apart along a diagonal sum to P.
    Complete,
    /// It is still magic when each value is squared.
    Bimagic,
    /// It is still magic when each value is squared, and when each is cubed.
    Trimagic,
    /// The lines share a product in place of a sum.
    Multiplicative,
    /// The lines share a sum, and a product.
    AddMult,
    /// The rows, the columns and the two diagonals all have different sums.
    Heterosquare,
    /// Those sums are consecutive integers.
    Antimagic,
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
        Self::Compact,
        Self::Complete,
        Self::Bimagic,
        Self::Trimagic,
        Self::Multiplicative,
        Self::AddMult,
        Self::Heterosquare,
        Self::Antimagic,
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
            Self::Compact => "compact",
            Self::Complete => "complete",
            Self::Bimagic => "bimagic",
            Self::Trimagic => "trimagic",
            Self::Multiplicative => "multiplicative",
            Self::AddMult => "add-mult",
            Self::Heterosquare => "heterosquare",
            Self::Antimagic => "antimagic",
        }
    }

    /// Whether it only changes which lines share the sum.
    pub fn is_linear(self) -> bool {
        self < Self::Bimagic
    }

    /// Whether its definition halves the order.
    pub fn needs_even_order(self) -> bool {
        use Kind::{Compact, Complete, Franklin, MostPerfect};
        matches!(self, MostPerfect | Franklin | Compact | Complete)
    }

    /// Whether a square can be asked to be of this kind and of the other.
    pub(super) fn goes_with(self, other: Self) -> bool {
        use Kind::*;
        let has_product_lines = matches!(other, Semi | Pandiagonal | Associative);
        match self {
            Heterosquare | Antimagic => matches!(other, Heterosquare | Antimagic),
            Multiplicative => has_product_lines || matches!(other, Multiplicative | AddMult),
            AddMult => has_product_lines || !other.is_linear(),
            _ => true,
        }
    }
}
