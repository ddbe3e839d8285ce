//! Sums of values from a pool, taken as Gaussian. That steers choices, and never proves anything.

use std::f64::consts::TAU;

use super::pool::Pool;
use super::system::Equation;
use super::term::Interval;

/// A larger range is taken as uniform, and not added up value by value.
const MOST_VALUES_ADDED_UP: u64 = 10_000;

pub(crate) struct Gaussian {
    pub mean: f64,
    pub variance: f64,
}

impl Gaussian {
    /// Of one value drawn from the pool.
    pub(crate) fn of(pool: &Pool) -> Self {
        let size = pool.len() as f64;
        let is_range = pool.holes().is_some();
        if is_range && pool.len() > MOST_VALUES_ADDED_UP {
            let Interval { low, high } = pool.ends();
            return Self {
                mean: (low + high) as f64 / 2.0,
                variance: size * size / 12.0,
            };
        }
        let mean = pool.iter().map(|value| value as f64).sum::<f64>() / size;
        let squares: f64 = pool.iter().map(|value| (value as f64 - mean).powi(2)).sum();
        Self {
            mean,
            variance: squares / size,
        }
    }

    /// The chance that an equation holds, if each variable is drawn from this.
    pub(crate) fn chance_of(&self, equation: &Equation) -> f64 {
        let factors = || equation.terms.iter().map(|term| term.factor as f64);
        let side = Self {
            mean: self.mean * factors().sum::<f64>(),
            variance: self.variance * factors().map(|factor| factor * factor).sum::<f64>(),
        };
        side.ln_chance(equation.constant as f64).exp()
    }

    /// The natural logarithm of the chance of one whole number, which is at most 1.
    pub(crate) fn ln_chance(&self, number: f64) -> f64 {
        if self.variance > 0.0 {
            let miss = number - self.mean;
            -(miss * miss / (2.0 * self.variance) + (TAU * self.variance).ln() / 2.0).max(0.0)
        } else {
            0.0
        }
    }
}
