//! The sequences of integers that a pool can name.

use std::iter::successors;

use num_integer::Roots;
use strum::{Display, EnumString};

use super::error::{Error, Limit};
use super::primes;
use super::value::Value;

/// A sequence of integers. It is printed and parsed by its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Sequence {
    /// 2, 3, 5, 7, ….
    Primes,
    /// The squares of the integers.
    Squares,
    /// The cubes of the integers, of either sign.
    Cubes,
}

impl Sequence {
    /// Where it starts if no range is given.
    pub const fn start(self) -> i64 {
        match self {
            Self::Primes => 2,
            Self::Squares | Self::Cubes => 1,
        }
    }

    pub(crate) fn contains(self, value: Value) -> bool {
        let Some(integer) = value.as_integer() else {
            return false;
        };
        match self.exponent() {
            None => primes::is_prime(value),
            Some(_) => self.from(integer).next() == Some(integer),
        }
    }

    /// Its members from `low` on, one at a time.
    pub(crate) fn from(self, low: i64) -> impl Iterator<Item = i64> {
        let member = move |index: i64| match self.exponent() {
            None => Some(index),
            Some(exponent) => index.checked_pow(exponent),
        };
        let indices = successors(Some(self.index_from(low)), |index| index.checked_add(1));
        let is_member = move |&it: &i64| self != Self::Primes || primes::is_prime(it.into());
        indices.map_while(member).filter(is_member)
    }

    /// Its members from `low` to `high`. It refuses a range that is too wide to list.
    pub fn between(self, low: i64, high: i64) -> Result<Vec<i64>, Error> {
        if high > self.furthest(low) {
            return Err(Limit::Sequence.into());
        }
        Ok(match self {
            Self::Primes => primes::between(low, high),
            _ => self.from(low).take_while(|&it| it <= high).collect(),
        })
    }

    /// The greatest number that a list from `low` on may reach.
    pub fn furthest(self, low: i64) -> i64 {
        self.past(low.max(0), Limit::Sequence.most() as i64)
    }

    /// A number that is so many `steps` past `start`. A step is from one power to the next, or for
    /// the primes, from one integer to the next.
    pub fn past(self, start: i64, steps: i64) -> i64 {
        let number = match self.exponent() {
            None => start.saturating_add(steps),
            Some(exponent) => (self.index_from(start) + steps).saturating_pow(exponent),
        };
        number.min(Limit::Value.most() as i64)
    }

    fn exponent(self) -> Option<u32> {
        match self {
            Self::Primes => None,
            Self::Squares => Some(2),
            Self::Cubes => Some(3),
        }
    }

    /// The root of the first power from `low` on, or for the primes, where to start testing.
    fn index_from(self, low: i64) -> i64 {
        let Some(exponent) = self.exponent() else {
            return low.max(self.start());
        };
        let low = i128::from(if self == Self::Squares {
            low.max(0)
        } else {
            low
        });
        let root = low.nth_root(exponent);
        (root + i128::from(root.pow(exponent) < low)) as i64
    }
}

#[test]
fn a_range_has_just_the_members_within_it() {
    use Sequence::{Cubes, Primes, Squares};
    assert_eq!(Squares.between(-5, 16), Ok(vec![0, 1, 4, 9, 16]));
    assert_eq!(Squares.between(5, 24), Ok(vec![9, 16]));
    assert_eq!(Cubes.between(-26, 27), Ok(vec![-8, -1, 0, 1, 8, 27]));
    for sequence in [Primes, Squares, Cubes] {
        let tested = (-1000..=1000).filter(|&it: &i64| sequence.contains(it.into()));
        assert_eq!(sequence.between(-1000, 1000), Ok(tested.collect()));
    }
    assert!(Squares.between(1, Limit::Value.most() as i64).is_err());
}
