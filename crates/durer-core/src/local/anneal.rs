//! Simulated annealing on the squared errors of the lines, swapping values that are close in rank.

use rand::Rng;

use crate::algebra::System;
use crate::algebra::Term;
use crate::control::Control;
use crate::control::Random;

const COLDEST: f64 = 0.8;

pub(crate) struct Anneal {
    /// In ascending order, each with the variable that holds it.
    ranked: Vec<(i64, usize)>,
    lines: Vec<Vec<usize>>,
    errors: Vec<i64>,
}

impl Anneal {
    /// Takes each variable's value and lines, and each line's excess.
    pub(super) fn new(variables: Vec<(i64, Vec<usize>)>, errors: Vec<i64>) -> Self {
        let mut ranked: Vec<(i64, usize)> = variables
            .iter()
            .map(|variable| variable.0)
            .zip(0..)
            .collect();
        ranked.sort_unstable();
        Self {
            ranked,
            lines: variables.into_iter().map(|variable| variable.1).collect(),
            errors,
        }
    }

    /// Applies to any system of plain sums that uses its whole pool.
    pub(crate) fn of_system(system: &System) -> Option<Self> {
        let mut variables: Vec<_> = system
            .pool
            .iter()
            .take(system.variables)
            .map(|value| (value, Vec::new()))
            .collect();
        let mut errors = Vec::new();
        for (line, equation) in system.equations.iter().enumerate() {
            let mut error = -equation.constant;
            for &Term { variable, factor } in &equation.terms {
                error += variables.get(variable).filter(|_| factor == 1)?.0;
                variables[variable].1.push(line);
            }
            errors.push(error);
        }
        system
            .pool
            .is_used_whole(system.variables)
            .then(|| Self::new(variables, errors))
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.errors.iter().all(|&error| error == 0)
    }

    pub(crate) fn values(&self) -> Vec<i64> {
        let mut values = vec![0; self.ranked.len()];
        self.ranked
            .iter()
            .for_each(|&(value, variable)| values[variable] = value);
        values
    }

    /// Cools from hot to cold, or until every line is right. Returns the number of moves tried.
    pub(crate) fn cool(&mut self, sweeps: u64, random: &mut Random, control: &Control) -> u64 {
        let size = self.ranked.len();
        let span = self
            .ranked
            .last()
            .map_or(0, |last| last.0 - self.ranked[0].0)
            .max(2) as f64;
        let (hottest, gap) = (span * span / 16.0 + COLDEST, span / size as f64);
        for sweep in 0..sweeps {
            if size < 2 || self.is_solved() || control.stopped() {
                return sweep * size as u64;
            }
            let temperature = hottest * (COLDEST / hottest).powf(sweep as f64 / sweeps as f64);
            let window = (2 + (2.0 * temperature.sqrt() / gap) as usize).min(size - 1);
            for low in 0..size - 1 {
                let high = low + 1 + random.random_range(0..window.min(size - 1 - low));
                let (one, other, step) = (
                    self.ranked[low].1,
                    self.ranked[high].1,
                    self.ranked[high].0 - self.ranked[low].0,
                );
                let rise = self.add(one, step) + self.add(other, -step);
                if rise <= 0.0
                    || rise < 8.0 * temperature
                        && random.random::<f64>() < (-rise / temperature).exp()
                {
                    (self.ranked[low].1, self.ranked[high].1) = (other, one);
                } else {
                    self.add(other, step);
                    self.add(one, -step);
                }
            }
        }
        sweeps * size as u64
    }

    /// Adds to a variable's lines, and returns the rise in the squared errors.
    #[inline]
    fn add(&mut self, variable: usize, step: i64) -> f64 {
        let mut slope = 0.0;
        for &line in &self.lines[variable] {
            slope += 2.0 * self.errors[line] as f64 + step as f64;
            self.errors[line] += step;
        }
        slope * step as f64
    }
}
