//! The pool of values, as the rules state it.

use std::fmt;
use std::ops::{RangeFrom, RangeInclusive};
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::error::{Error, Limit};
use super::value::Value;

/// The pool that cells take their values from.
///
/// Its text is that of a `values:` rule: `normal`, `any`, `1..9`, `1..` or `31,37,41`. A list is
/// serialized as a sequence, and any other pool as its text.
#[derive(Clone, Debug, Default, PartialEq, Eq, strum::EnumCount)]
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
    /// Whether the value belongs to an open range, but lies past the limit at which the engine
    /// cuts that range off.
    pub(crate) fn cuts_off(&self, value: Value) -> bool {
        let past_limit = |integer: i64| integer > Limit::Value.most() as i64;
        matches!(self, Self::From(_)) && value.as_integer().is_some_and(past_limit)
    }
}

impl From<RangeInclusive<i64>> for Values {
    fn from(range: RangeInclusive<i64>) -> Self {
        Self::Range(*range.start(), *range.end())
    }
}

impl From<RangeFrom<i64>> for Values {
    fn from(range: RangeFrom<i64>) -> Self {
        Self::From(range.start)
    }
}

impl fmt::Display for Values {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Normal => formatter.write_str("normal"),
            Self::Range(low, high) => write!(formatter, "{low}..{high}"),
            Self::From(low) => write!(formatter, "{low}.."),
            Self::List(list) => {
                for (index, value) in list.iter().enumerate() {
                    let separator = if index == 0 { "" } else { "," };
                    write!(formatter, "{separator}{value}")?;
                }
                Ok(())
            }
            Self::Any => formatter.write_str("any"),
        }
    }
}

impl FromStr for Values {
    type Err = Error;

    /// Reads what `Display` writes. Both ends of `1..9` are included.
    fn from_str(text: &str) -> Result<Self, Error> {
        let end = |end: &str| {
            let not_a_range = |_| Error::invalid(format!("`{text}` is not a range of integers"));
            end.trim().parse::<i64>().map_err(not_a_range)
        };
        match text.trim() {
            "normal" => Ok(Self::Normal),
            "any" => Ok(Self::Any),
            text => Ok(match text.split_once("..") {
                Some((low, "")) => Self::From(end(low)?),
                Some((low, high)) => Self::Range(end(low)?, end(high)?),
                None => Self::List(text.split(',').map(str::parse).collect::<Result<_, _>>()?),
            }),
        }
    }
}

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::List(list) => serializer.collect_seq(list),
            _ => serializer.collect_str(self),
        }
    }
}
