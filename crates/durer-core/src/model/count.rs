//! Counts of any size.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::model::Error;

/// A number of solutions. It has no upper limit, so it prints and serialises as decimal text.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(BigUint);

impl Count {
    /// The number, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        self.0.to_u128()
    }

    /// The nearest floating-point number, which is infinity past about 10^308.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().expect("what is too large becomes infinity")
    }

    /// Its decimal logarithm, however large it is.
    pub(crate) fn log10(&self) -> f64 {
        let dropped = self.0.bits().saturating_sub(u64::BITS.into());
        Self(&self.0 >> dropped).to_f64().log10() + dropped as f64 * std::f64::consts::LOG10_2
    }

    pub(crate) fn new(count: BigUint) -> Self {
        Self(count)
    }

    pub(crate) fn into_inner(self) -> BigUint {
        self.0
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.0 += &other.0;
    }

    pub(crate) fn times(&self, factor: u128) -> Self {
        Self(&self.0 * factor)
    }

    pub(crate) fn divided_by(&self, divisor: u32) -> Self {
        Self(&self.0 / divisor)
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl std::iter::Sum for Count {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        Self(counts.map(|count| count.0).sum())
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse()
            .map(Self)
            .map_err(|_| Error::invalid("a count is written in decimal digits"))
    }
}

impl Serialize for Count {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(de::Error::custom)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
