//! The pool of values, as the rules state it.

use std::fmt;
use std::ops::{RangeFrom, RangeInclusive};
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::error::Error;
use super::sequence::Sequence;
use super::value::Value;

/// The pool that cells take their values from.
///
/// Its text is that of a `values:` rule: `normal`, `any`, `1..9`, `1..`, `31,37,41`, `2..30:2`,
/// `primes`, `squares:100..900`, `1,primes` or `consecutive`. A list is serialized as an array, and
/// any other pool as its text.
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
    /// The members of a sequence that lie in a range.
    Sequence {
        /// Which one.
        sequence: Sequence,
        /// No value is less than this.
        low: i64,
        /// No value is greater than this. Without it, they go on for ever.
        high: Option<i64>,
    },
    /// Some values and some sequences together, with each value once.
    Union {
        /// The values, of which no two are the same.
        listed: Vec<Value>,
        /// Each sequence, with the number from which it goes on for ever.
        sequences: Vec<(Sequence, i64)>,
    },
    /// Any run of consecutive integers, with one for each cell.
    Consecutive,
}

impl Values {
    /// All the primes.
    pub const PRIMES: Self = Self::all(Sequence::Primes);

    /// A sequence from its start on, with no end.
    pub const fn all(sequence: Sequence) -> Self {
        Self::Sequence {
            sequence,
            low: sequence.start(),
            high: None,
        }
    }

    /// Whether the values go on upwards for ever, from a least one.
    pub(crate) fn is_open(&self) -> bool {
        matches!(self, Self::From(_) | Self::Stepped { high: None, .. })
            || !self.open_sequences().is_empty()
    }

    /// The sequences in it that have no end, each with the number that it starts from.
    pub fn open_sequences(&self) -> Vec<(Sequence, i64)> {
        match *self {
            Self::Sequence {
                sequence,
                low,
                high: None,
            } => vec![(sequence, low)],
            Self::Union { ref sequences, .. } => sequences.clone(),
            _ => Vec::new(),
        }
    }

    /// The same with its open sequences ended at `end`. Any other pool is as it was.
    pub fn up_to(&self, end: i64) -> Result<Self, Error> {
        Ok(match *self {
            Self::Sequence {
                sequence,
                low,
                high: None,
            } => Self::Sequence {
                sequence,
                low,
                high: Some(end),
            },
            Self::Union {
                ref listed,
                ref sequences,
            } => {
                let mut all = listed.clone();
                all.retain(|&value| value <= end.into());
                for &(sequence, low) in sequences {
                    all.extend(sequence.between(low, end)?.into_iter().map(Value::from));
                }
                all.sort_unstable();
                all.dedup();
                Self::List(all)
            }
            ref other => other.clone(),
        })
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
            Self::Sequence {
                sequence,
                low,
                high,
            } => is_within(low, high) && sequence.contains(value),
            Self::Union {
                ref listed,
                ref sequences,
            } => {
                let has = |&(it, low): &(Sequence, i64)| is_within(low, None) && it.contains(value);
                listed.contains(&value) || sequences.iter().any(has)
            }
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
            &Self::Sequence { sequence, .. } if *self == Self::all(sequence) => {
                sequence.fmt(formatter)
            }
            Self::Sequence {
                sequence,
                low,
                high,
            } => write!(formatter, "{sequence}:{low}..{}", or_nothing(*high)),
            Self::Union { listed, sequences } => {
                let named = sequences.iter().map(|&(sequence, low)| {
                    Self::Sequence {
                        sequence,
                        low,
                        high: None,
                    }
                    .to_string()
                });
                let items = listed.iter().map(Value::to_string).chain(named);
                formatter.write_str(&Vec::from_iter(items).join(","))
            }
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
        let not_a_range = || Error::invalid(format!("`{text}` is not a range of integers"));
        let end = |end: &str| end.trim().parse::<i64>().map_err(|_| not_a_range());
        let text = text.trim();
        if text.contains(',') {
            return of_items(text.split(','));
        }
        let (name, range) = text.split_once(':').unwrap_or((text, ""));
        if let Ok(sequence) = name.parse() {
            let Some((low, high)) = range.split_once("..") else {
                return range
                    .is_empty()
                    .then_some(Self::all(sequence))
                    .ok_or_else(not_a_range);
            };
            let high = (!high.is_empty()).then(|| end(high)).transpose()?;
            return Ok(Self::Sequence {
                sequence,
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
            ("consecutive", _) => Self::Consecutive,
            (_, Some((low, ""))) => Self::From(end(low)?),
            (_, Some((low, high))) => Self::Range(end(low)?, end(high)?),
            (_, None) => Self::List(vec![text.parse()?]),
        })
    }
}

/// Numbers, and perhaps sequences with no end.
fn of_items<'a>(items: impl Iterator<Item = &'a str>) -> Result<Values, Error> {
    let (mut listed, mut sequences) = (Vec::new(), Vec::new());
    for item in items {
        match item.parse() {
            Ok(value) => listed.push(value),
            Err(error) => match item.parse::<Values>()?.open_sequences()[..] {
                [sequence] => sequences.push(sequence),
                _ => return Err(error),
            },
        }
    }
    Ok(if sequences.is_empty() {
        Values::List(listed)
    } else {
        Values::Union { listed, sequences }
    })
}

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::List(list) => serializer.collect_seq(list),
            _ => serializer.collect_str(self),
        }
    }
}
