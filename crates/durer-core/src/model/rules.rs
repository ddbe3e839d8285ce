//! The rules that a solution obeys: its values, its sum and its kinds.

use super::{Limit, Value};

/// The pool that cells take their values from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Values {
    /// The integers from 1 to the number of cells.
    #[default]
    Normal,
    /// The integers from the first to the second, both included.
    Range(i64, i64),
    /// The integers from this one upwards.
    From(i64),
    /// These values. One that is listed twice may be used twice.
    List(Vec<Value>),
    /// All rational numbers, with repeats.
    Any,
}

impl Values {
    /// Whether the value belongs to an open range, but lies past the limit where the engine cuts it off.
    pub(crate) fn cuts_off(&self, value: Value) -> bool {
        matches!(self, Self::From(_))
            && value
                .as_integer()
                .is_some_and(|integer| integer > Limit::Value.most() as i64)
    }
}

/// A family of squares. M is the line sum, P is 2M/n, and positions wrap round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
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

/// What a solution must obey. The default is a normal magic square.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The pool of values.
    pub values: Values,
    /// Whether each value may be used any number of times.
    pub repeats: bool,
    /// The line sum, if it is stated.
    pub sum: Option<Value>,
    /// The families that the square belongs to.
    pub kinds: Vec<Kind>,
}

impl Rules {
    /// Whether the two main diagonals must have the line sum.
    pub fn has_diagonals(&self) -> bool {
        self.has(Kind::Pandiagonal) || !(self.has(Kind::Semi) || self.has(Kind::Franklin))
    }

    pub(crate) fn has(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    /// Whether the only lines are rows, columns and perhaps the two diagonals.
    pub(crate) fn is_plain(&self) -> bool {
        self.kinds.iter().all(|&kind| kind == Kind::Semi)
    }
}
