//! Simulated annealing (Kirkpatrick, Gelatt and Vecchi) on the sum of the lines' squared errors.
//!
//! A move swaps two values, so the pool is always obeyed. A swap of values d apart costs about d²,
//! so at the temperature T only values within about √T of each other are offered. Invariant:
//! `errors` holds each line's total less its sum.
//!
//! `estimate::replica` has a Metropolis loop too. They are kept apart because an estimate must
//! sample its distribution exactly, with symmetric proposals, whereas this loop need only reach
//! zero: it takes any lines and any values, and cuts corners.

use rand::Rng;

use crate::runtime::control::{Control, Random};

/// The last temperature, in squared units of value.
const COLDEST: f64 = 0.8;
/// The first is above that by the square of this share of the values' span.
const HOTTEST_SHARE: f64 = 0.25;
/// A value's partner is at most `LEAST_WINDOW` ranks above it, plus those that `REACH` × √T spans.
const LEAST_WINDOW: usize = 2;
const REACH: f64 = 2.0;
/// A rise of this many times the temperature is refused without a draw.
const HOPELESS_RISE: f64 = 8.0;

/// A value, and the variable that has it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Holding {
    value: i64,
    variable: usize,
}

pub(super) struct Annealer {
    /// In ascending order. A move swaps the variables, and the values stay.
    ranked: Vec<Holding>,
    /// For each variable, the lines that it is in.
    lines: Vec<Vec<usize>>,
    errors: Vec<i64>,
}

impl Annealer {
    /// Takes each variable's value and lines, and each line's error.
    pub(super) fn new(values: &[i64], lines: Vec<Vec<usize>>, errors: Vec<i64>) -> Self {
        let holding = |(variable, &value)| Holding { value, variable };
        let mut ranked: Vec<Holding> = values.iter().enumerate().map(holding).collect();
        ranked.sort_unstable();
        Self {
            ranked,
            lines,
            errors,
        }
    }

    fn is_solved(&self) -> bool {
        self.errors.iter().all(|&error| error == 0)
    }

    /// Each variable's value.
    pub(super) fn values(&self) -> Vec<i64> {
        let mut values = vec![0; self.ranked.len()];
        for holding in &self.ranked {
            values[holding.variable] = holding.value;
        }
        values
    }

    /// Cools geometrically, until it is cold or every line is right. Returns the moves tried.
    pub(super) fn cool(&mut self, sweeps: u64, random: &mut Random, control: &Control) -> u64 {
        let [least, .., greatest] = self.ranked[..] else {
            // A move takes two values.
            return 0;
        };
        let size = self.ranked.len();
        let span = (greatest.value - least.value).max(2) as f64;
        let spacing = span / size as f64;
        let hottest = (HOTTEST_SHARE * span).powi(2) + COLDEST;
        let mut done = 0;
        while done < sweeps && !self.is_solved() && !control.stopped() {
            let temperature = hottest * (COLDEST / hottest).powf(done as f64 / sweeps as f64);
            let window = LEAST_WINDOW + (REACH * temperature.sqrt() / spacing) as usize;
            self.sweep(temperature, window, random);
            done += 1;
        }
        done * size as u64
    }

    /// Offers each value a swap with one at most `window` ranks above it, by Metropolis's rule.
    fn sweep(&mut self, temperature: f64, window: usize, random: &mut Random) {
        let last = self.ranked.len() - 1;
        for low in 0..last {
            let high = low + 1 + random.random_range(0..window.min(last - low));
            let (one, other) = (self.ranked[low].variable, self.ranked[high].variable);
            let change = self.ranked[high].value - self.ranked[low].value;
            let rise = self.add(one, change) + self.add(other, -change);
            let is_accepted = rise <= 0.0
                || (rise < HOPELESS_RISE * temperature
                    && random.random::<f64>() < (-rise / temperature).exp());
            if is_accepted {
                self.ranked[low].variable = other;
                self.ranked[high].variable = one;
            } else {
                self.add(other, change);
                self.add(one, -change);
            }
        }
    }

    /// Adds to a variable's lines, and returns the rise in the squared errors, which in each line
    /// is (e + c)² − e² = (2e + c) × c.
    #[inline]
    fn add(&mut self, variable: usize, change: i64) -> f64 {
        let mut slope = 0.0;
        for &line in &self.lines[variable] {
            slope += 2.0 * self.errors[line] as f64 + change as f64;
            self.errors[line] += change;
        }
        slope * change as f64
    }
}
