//! What a value brings to a sum. With a Boolean for each value, any function of it is linear.

use crate::model::factors::exponent_in;

/// A function of one variable's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Weight {
    /// The first power is the value itself.
    Power(u32),
    /// How often this prime divides it. It is 0 for the value 0.
    Exponent(u64),
    /// Its remainder after division by this.
    Remainder(i64),
    // The others are 1 if the value is so, and 0 if not.
    Is(i64),
    IsNegative,
    IsNoFactorOf(i128),
}

impl Weight {
    pub(crate) const VALUE: Self = Self::Power(1);

    /// One that would not fit is the greatest that does, which no model admits.
    pub(crate) fn of(self, value: i64) -> i128 {
        match self {
            Self::Power(power) => i128::from(value).saturating_pow(power),
            Self::Exponent(_) if value == 0 => 0,
            Self::Exponent(prime) => exponent_in(value.unsigned_abs(), prime).into(),
            Self::Remainder(divisor) => value.rem_euclid(divisor).into(),
            Self::Is(wanted) => (value == wanted).into(),
            Self::IsNegative => (value < 0).into(),
            Self::IsNoFactorOf(product) => (product.checked_rem(value.into()) != Some(0)).into(),
        }
    }
}

/// A term of a sum: a multiple of the weight of a variable's value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summand {
    pub variable: usize,
    pub weight: Weight,
    pub factor: i128,
}

impl Summand {
    pub(crate) fn new(variable: usize, weight: Weight) -> Self {
        Self {
            variable,
            weight,
            factor: 1,
        }
    }

    pub(crate) fn times(self, multiple: i128) -> Self {
        Self {
            factor: self.factor * multiple,
            ..self
        }
    }

    pub(super) fn at(self, value: i64) -> i128 {
        self.weight.of(value).saturating_mul(self.factor)
    }
}
