//! Exact numbers.
//!
//! A [`Value`] is a fraction of 64-bit integers, small enough for a grid of millions. Arithmetic
//! widens to a 128-bit [`Fraction`], and fails if the result does not narrow again.

use std::cmp::Ordering;
use std::fmt;
use std::num::NonZeroI64;
use std::str::FromStr;

use num_integer::Integer;
use num_rational::Ratio;
use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub};
use serde::{Serialize, Serializer};

use super::error::{Error, Limit};

/// The wider fraction that intermediate results use.
pub(crate) type Fraction = Ratio<i128>;

const WHOLE_DENOMINATOR: NonZeroI64 = NonZeroI64::new(1).unwrap();

/// An exact rational number, kept in lowest terms.
///
/// It is printed as `12` or `3/8`, and parsed from those forms or from a decimal such as `0.375`.
/// An integer is serialized as a number, and any other value as its text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value {
    numerator: i64,
    // Never zero, so that `Option<Value>` is no larger than `Value`: grids hold millions.
    denominator: NonZeroI64,
}

impl Value {
    /// JavaScript rounds some integers past this, so JSON has them as strings.
    pub const GREATEST_JSON_INTEGER: u64 = (1 << f64::MANTISSA_DIGITS) - 1;

    /// Zero.
    pub const ZERO: Self = Self::integer(0);
    pub(crate) const ONE: Self = Self::integer(1);

    /// A whole number.
    pub const fn integer(value: i64) -> Self {
        Self {
            numerator: value,
            denominator: WHOLE_DENOMINATOR,
        }
    }

    /// `numerator / denominator`, or `None` if that divides by zero or does not fit 64 bits.
    pub fn fraction(numerator: i128, denominator: i128) -> Option<Self> {
        if denominator == 1 {
            return i64::try_from(numerator).ok().map(Self::integer);
        }
        // Reducing a fraction may negate either part, and the least integer has no negative.
        if denominator == 0 || numerator == i128::MIN || denominator == i128::MIN {
            return None;
        }
        Self::narrow(Fraction::new(numerator, denominator))
    }

    /// The numerator, which carries the sign.
    #[inline]
    pub const fn numerator(self) -> i64 {
        self.numerator
    }

    /// The denominator, which is positive.
    #[inline]
    pub const fn denominator(self) -> i64 {
        self.denominator.get()
    }

    /// The value, if it is a whole number.
    #[inline]
    pub const fn as_integer(self) -> Option<i64> {
        if self.denominator() == 1 {
            Some(self.numerator)
        } else {
            None
        }
    }

    /// A floating-point approximation, for drawing and plotting.
    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator() as f64
    }

    /// The sum, or `None` on overflow.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        self.combine(other, i64::checked_add, Fraction::checked_add)
    }

    /// The difference, or `None` on overflow.
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.combine(other, i64::checked_sub, Fraction::checked_sub)
    }

    /// The product, or `None` on overflow.
    pub fn checked_mul(self, other: Self) -> Option<Self> {
        self.combine(other, i64::checked_mul, Fraction::checked_mul)
    }

    /// The quotient, or `None` on overflow or division by zero.
    pub fn checked_div(self, other: Self) -> Option<Self> {
        Self::narrow(self.widen().checked_div(&other.widen())?)
    }

    /// Integers take the quick operation, `whole`.
    #[inline]
    fn combine(
        self,
        other: Self,
        whole: fn(i64, i64) -> Option<i64>,
        exact: fn(&Fraction, &Fraction) -> Option<Fraction>,
    ) -> Option<Self> {
        match (self.as_integer(), other.as_integer()) {
            (Some(own), Some(other)) => whole(own, other).map(Self::integer),
            _ => Self::narrow(exact(&self.widen(), &other.widen())?),
        }
    }

    pub(crate) fn widen(self) -> Fraction {
        Fraction::new_raw(self.numerator.into(), self.denominator().into())
    }

    fn narrow(fraction: Fraction) -> Option<Self> {
        Some(Self {
            numerator: i64::try_from(*fraction.numer()).ok()?,
            denominator: NonZeroI64::new(i64::try_from(*fraction.denom()).ok()?)?,
        })
    }

    /// 1 over the denominator: a stand-in where the denominator matters and the size does not.
    pub(crate) fn unit_fraction(self) -> Self {
        Self {
            numerator: 1,
            ..self
        }
    }

    /// The fraction as a value, or a refusal if it does not fit.
    pub(crate) fn exactly(fraction: Fraction) -> Result<Self, Error> {
        Self::narrow(fraction).ok_or(Error::Limit(Limit::Value))
    }

    /// The value times `scale`, which must be a multiple of its denominator.
    #[inline]
    pub(crate) fn scaled(self, scale: i64) -> i128 {
        let factor = if self.denominator() == 1 {
            scale
        } else {
            scale / self.denominator()
        };
        i128::from(self.numerator) * i128::from(factor)
    }
}

/// The least common denominator, provided that every value stays within the limit when scaled.
pub(crate) fn common_denominator(
    mut values: impl Iterator<Item = Value> + Clone,
) -> Result<i64, Error> {
    let most = i128::from(Limit::Value.most());
    let mut scale = 1i64;
    for value in values.clone().filter(|value| value.denominator() != 1) {
        let multiple = i128::from(scale).lcm(&value.denominator().into());
        scale = i64::try_from(multiple).map_err(|_| Limit::Value)?;
    }
    let within_limit = |value: Value| value.scaled(scale).abs() <= most;
    if i128::from(scale) > most || !values.all(within_limit) {
        return Err(Limit::Value.into());
    }
    Ok(scale)
}

impl From<i64> for Value {
    fn from(value: i64) -> Self {
        Self::integer(value)
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        let left = i128::from(self.numerator) * i128::from(other.denominator());
        left.cmp(&(i128::from(other.numerator) * i128::from(self.denominator())))
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_integer() {
            Some(integer) => write!(formatter, "{integer}"),
            None => write!(formatter, "{}/{}", self.numerator, self.denominator),
        }
    }
}

impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        parse(text).ok_or_else(|| {
            Error::invalid(format!(
                "`{text}` is not an integer, a fraction or a decimal that fits 64 bits"
            ))
        })
    }
}

fn parse(text: &str) -> Option<Value> {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    if let Some((numerator, denominator)) = text.split_once('/')
        && is_digits(denominator)
    {
        return Value::fraction(numerator.parse().ok()?, denominator.parse().ok()?);
    }
    if let Some((whole, decimals)) = text.split_once('.')
        && is_digits(decimals)
    {
        let denominator = 10i128.checked_pow(decimals.len().try_into().ok()?)?;
        return Value::fraction(format!("{whole}{decimals}").parse().ok()?, denominator);
    }
    text.parse().ok().map(Value::integer)
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.as_integer() {
            Some(integer) if integer.unsigned_abs() <= Self::GREATEST_JSON_INTEGER => {
                serializer.serialize_i64(integer)
            }
            _ => serializer.collect_str(self),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
