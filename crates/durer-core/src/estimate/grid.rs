//! One arrangement of the values, and its Metropolis moves. Its energy is the sum of its lines' squared errors.

use std::f32::consts::LN_2;

use rand::RngCore;
use rand::seq::SliceRandom;

use crate::control::Random;

#[derive(Clone, Copy)]
struct Place {
    /// Indices into the errors.
    row: u16,
    column: u16,
    /// 1 on each diagonal that counts, and 0 off it.
    diagonals: [i16; 2],
}

pub(super) struct Grid {
    /// By value, from 0.
    places: Vec<Place>,
    errors: Vec<i64>,
    diagonal_errors: [i64; 2],
}

impl Clone for Grid {
    fn clone(&self) -> Self {
        Self {
            places: self.places.clone(),
            errors: self.errors.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.places.clone_from(&source.places);
        self.errors.clone_from(&source.errors);
        self.diagonal_errors = source.diagonal_errors;
    }
}

impl Grid {
    pub(super) const BYTES_PER_CELL: usize = size_of::<Place>();

    pub(super) fn random(order: usize, diagonals: bool, random: &mut Random) -> Self {
        let place = |cell: usize| {
            let (row, column) = (cell / order, cell % order);
            let diagonals =
                [row == column, row + column + 1 == order].map(|on| i16::from(on && diagonals));
            Place {
                row: row as u16,
                column: (order + column) as u16,
                diagonals,
            }
        };
        let mut places: Vec<Place> = (0..order * order).map(place).collect();
        places.shuffle(random);
        let sum = (order * (order * order - 1) / 2) as i64;
        let mut grid = Self {
            places: Vec::new(),
            errors: vec![-sum; 2 * order],
            diagonal_errors: [-sum * i64::from(diagonals); 2],
        };
        (0..)
            .zip(&places)
            .for_each(|(value, &place)| grid.add(place, value));
        Self { places, ..grid }
    }

    pub(super) fn energy(&self) -> f64 {
        self.errors
            .iter()
            .chain(&self.diagonal_errors)
            .map(|&error| (error as f64).powi(2))
            .sum()
    }

    #[inline(always)]
    fn add(&mut self, place: Place, step: i64) {
        self.errors[usize::from(place.row)] += step;
        self.errors[usize::from(place.column)] += step;
        (0..2).for_each(|index| {
            self.diagonal_errors[index] += step * i64::from(place.diagonals[index])
        });
    }

    /// Offers each value a swap with one at most `window` above it.
    pub(super) fn sweep(&mut self, coldness: f32, window: u64, random: &mut Random) {
        for low in 0..self.places.len() - 1 {
            let bits = random.next_u64();
            let step = 1 + (((bits >> 32) * window) >> 32) as usize;
            let Some(&other) = self.places.get(low + step) else {
                continue;
            };
            let (one, step) = (self.places[low], step as i64);
            let across = |own: u16, theirs: u16| {
                2 * (self.errors[usize::from(own)] - self.errors[usize::from(theirs)]
                    + step * i64::from(own != theirs))
            };
            let along = |index: usize| {
                let sign = i64::from(one.diagonals[index] - other.diagonals[index]);
                sign * (2 * self.diagonal_errors[index] + sign * step)
            };
            let slope =
                across(one.row, other.row) + across(one.column, other.column) + along(0) + along(1);
            if accepts(coldness * (slope * step) as f32, bits as u32) {
                self.add(one, step);
                self.add(other, -step);
                self.places.swap(low, low + step as usize);
            }
        }
    }
}

/// True with the chance e^−rise. The leading zeros settle most cases without a logarithm.
#[inline(always)]
fn accepts(rise: f32, bits: u32) -> bool {
    let floor = (bits | 1).leading_zeros() as f32 * LN_2;
    rise < floor + LN_2 && (rise <= floor || rise < -(bits as f32 / 4_294_967_296.0).ln())
}
