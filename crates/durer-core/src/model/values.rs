//! The pool of values, as the rules state it.

use std::fmt;
use std::ops::{RangeFrom, RangeInclusive};
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::error::Error;
use super::primes::is_prime;
use super::value::Value;

/// The pool that cells take their values from.
///
/// Its text is that of a `values:` rule: `normal`, `any`, `1..9`, `1..`, `31,37,41`, `2..30:2`,
/// `primes`, `primes:31..101` or `consecutive`. A list is serialized as a sequence, and any other
/// pool as its text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    /// Evenly spaced values.
    Stepped {
        /// The first.
        low: Value,
        /// No value is greater than this. Without it, they go on for ever.
        high: Option<Value>,
        /// The distance from each to the next, which is positive.
        step: Value,
    },
    /// The primes in a range.
    Primes {
        /// No value is less than this.
        low: i64,
        /// No value is greater than this. Without it, they go on for ever.
        high: Option<i64>,
    },
    /// Any run of consecutive integers, with one for each cell.
    Consecutive,
}

impl Values {
    /// All the primes.
    pub const PRIMES: Self = Self::Primes { low: 2, high: None };

    /// Whether the values go on upwards for ever, from a least one.
    pub(crate) fn is_open(&self) -> bool {
        matches!(
            self,
            Self::From(_) | Self::Stepped { high: None, .. } | Self::Primes { high: None, .. }
        )
    }

    /// Whether a cell may hold the value.
    pub fn admits(&self, value: Value, cells: usize) -> bool {
        let is_within = |low: i64, high: Option<i64>| {
            let integer = value.as_integer();
            integer.is_some_and(|it| low <= it && high.is_none_or(|high| it <= high))
        };
        match *self {
            Self::Normal => is_within(1, Some(cells as i64)),
            Self::Range(low, high) => is_within(low, Some(high)),
            Self::From(low) => is_within(low, None),
            Self::List(ref list) => list.contains(&value),
            Self::Any => true,
            Self::Stepped { low, high, step } => {
                let steps = value.checked_sub(low).and_then(|it| it.checked_div(step));
                let is_on_step = steps.and_then(Value::as_integer).is_some_and(|it| it >= 0);
                is_on_step && high.is_none_or(|high| value <= high)
            }
            Self::Primes { low, high } => is_within(low, high) && is_prime(value),
            Self::Consecutive => is_within(i64::MIN, None),
        }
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
            Self::Stepped { low, high, step } => {
                write!(formatter, "{low}..{}:{step}", or_nothing(*high))
            }
            _ if *self == Self::PRIMES => formatter.write_str("primes"),
            Self::Primes { low, high } => write!(formatter, "primes:{low}..{}", or_nothing(*high)),
            Self::Consecutive => formatter.write_str("consecutive"),
        }
    }
}

fn or_nothing(end: Option<impl ToString>) -> String {
    end.map_or(String::new(), |end| end.to_string())
}

impl FromStr for Values {
    type Err = Error;

    /// Reads what `Display` writes. Both ends of `1..9` are included.
    fn from_str(text: &str) -> Result<Self, Error> {
        let end = |end: &str| {
            let not_a_range = |_| Error::invalid(format!("`{text}` is not a range of integers"));
            end.trim().parse::<i64>().map_err(not_a_range)
        };
        let text = text.trim();
        if let Some((low, high)) = text
            .strip_prefix("primes:")
            .and_then(|it| it.split_once(".."))
        {
            let high = (!high.is_empty()).then(|| end(high)).transpose()?;
            return Ok(Self::Primes {
                low: end(low)?,
                high,
            });
        }
        if let Some((range, step)) = text.split_once(':')
            && let Some((low, high)) = range.split_once("..")
        {
            return Ok(Self::Stepped {
                low: low.parse()?,
                high: (!high.is_empty()).then(|| high.parse()).transpose()?,
                step: step.parse()?,
            });
        }
        Ok(match (text, text.split_once("..")) {
            ("normal", _) => Self::Normal,
            ("any", _) => Self::Any,
            ("primes", _) => Self::PRIMES,
            ("consecutive", _) => Self::Consecutive,
            (_, Some((low, ""))) => Self::From(end(low)?),
            (_, Some((low, high))) => Self::Range(end(low)?, end(high)?),
            (_, None) => Self::List(text.split(',').map(str::parse).collect::<Result<_, _>>()?),
        })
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
