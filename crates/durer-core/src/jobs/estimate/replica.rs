//! One arrangement of the values in the blank cells, and its Metropolis moves.
//!
//! Its energy E is the sum of its lines' squared errors, so it is magic exactly when E is 0. A
//! sweep keeps the distribution e^(−βE), because every proposal is symmetric: two values are as
//! likely to be offered the swap back. That is why this loop is not shared with `local::anneal`,
//! which need only find a minimum, and cuts corners that would bias an estimate.
//!
//! Invariant: the errors are each line's total less the line sum.

use std::f32::consts::LN_2;

use rand::RngCore;
use rand::seq::SliceRandom;

use crate::model::plain_square::Junction;
use crate::presolve::{BLANK, Problem};
use crate::runtime::control::Random;

/// The lines through a cell, packed into eight bytes and read without a branch.
#[derive(Clone, Copy)]
struct CellLines {
    /// Indices into the errors.
    row: u16,
    column: u16,
    /// 1 on each diagonal that counts, and 0 off it.
    diagonals: [i16; 2],
}

impl From<Junction> for CellLines {
    fn from(junction: Junction) -> Self {
        Self {
            row: junction.row as u16,
            column: junction.column as u16,
            diagonals: [junction.on_falling.into(), junction.on_rising.into()],
        }
    }
}

/// What all the replicas of a puzzle share.
pub(super) struct Geometry {
    pub order: usize,
    /// In ascending order.
    pub values: Vec<i64>,
    blanks: Vec<CellLines>,
    /// The replica in which only the clues are placed.
    clued: Replica,
}

impl Geometry {
    /// Applies to a plain square that uses the whole of a range of integers.
    pub(super) fn new(problem: &Problem) -> Option<Self> {
        let (geometry, sum) = (problem.plain_square()?, problem.row_total()?);
        if problem.pool.holes().is_none() || !problem.pool.is_used_whole(problem.blanks) {
            return None;
        }
        let diagonal_sum = if geometry.has_diagonals { sum } else { 0 };
        let mut clued = Replica {
            places: Vec::new(),
            errors: vec![-sum; geometry.columns().end],
            diagonal_errors: [-diagonal_sum; 2],
        };
        let mut blanks = Vec::new();
        for (cell, &given) in problem.given.iter().enumerate() {
            let place = geometry.junction(cell).into();
            match given {
                BLANK => blanks.push(place),
                clue => clued.add(place, clue),
            }
        }
        Some(Self {
            order: geometry.order,
            values: problem.pool.iter().collect(),
            blanks,
            clued,
        })
    }
}

pub(super) struct Replica {
    /// Where each of the board's values is.
    places: Vec<CellLines>,
    /// Those of the rows, and then those of the columns.
    errors: Vec<i64>,
    /// Always 0 if the diagonals do not count.
    diagonal_errors: [i64; 2],
}

/// Written out, because a derived `clone_from` would allocate at every resampling.
impl Clone for Replica {
    fn clone(&self) -> Self {
        Self {
            places: self.places.clone(),
            errors: self.errors.clone(),
            diagonal_errors: self.diagonal_errors,
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.places.clone_from(&source.places);
        self.errors.clone_from(&source.errors);
        self.diagonal_errors = source.diagonal_errors;
    }
}

impl Replica {
    pub(super) const BYTES_PER_CELL: usize = size_of::<CellLines>();

    /// Every arrangement is as likely as any other.
    pub(super) fn random(board: &Geometry, random: &mut Random) -> Self {
        let mut places = board.blanks.clone();
        places.shuffle(random);
        Self::with_places(board, places)
    }

    fn with_places(board: &Geometry, places: Vec<CellLines>) -> Self {
        let mut replica = board.clued.clone();
        for (&value, &place) in board.values.iter().zip(&places) {
            replica.add(place, value);
        }
        Self { places, ..replica }
    }

    /// Rechecks the errors from the places.
    pub(super) fn errors_are_true(&self, board: &Geometry) -> bool {
        let fresh = Self::with_places(board, self.places.clone());
        fresh.errors == self.errors && fresh.diagonal_errors == self.diagonal_errors
    }

    pub(super) fn energy(&self) -> f64 {
        let errors = self.errors.iter().chain(&self.diagonal_errors);
        errors.map(|&error| (error as f64).powi(2)).sum()
    }

    /// Offers each value a swap with one at most `window` ranks above it.
    pub(super) fn sweep(&mut self, values: &[i64], beta: f32, window: u64, random: &mut Random) {
        for low in 0..self.places.len() - 1 {
            // The high half of one draw picks the partner, and the low half decides the move.
            let bits = random.next_u64();
            let high = low + 1 + (((bits >> u32::BITS) * window) >> u32::BITS) as usize;
            let Some(&other) = self.places.get(high) else {
                continue;
            };
            let one = self.places[low];
            let change = values[high] - values[low];
            if accepts(beta * self.rise(one, other, change) as f32, bits as u32) {
                self.add(one, change);
                self.add(other, -change);
                self.places.swap(low, high);
            }
        }
    }

    /// What the energy would gain if one place rose by `change` and the other fell by it. A line
    /// that rises by c gains (e + c)² − e² = (2e + c) × c, and one through both places stays.
    #[inline(always)]
    fn rise(&self, one: CellLines, other: CellLines, change: i64) -> i64 {
        let parallel = |rising: u16, falling: u16| {
            let gap = self.errors[usize::from(rising)] - self.errors[usize::from(falling)];
            2 * (gap + change * i64::from(rising != falling))
        };
        let diagonal = |index: usize| {
            let sign = i64::from(one.diagonals[index] - other.diagonals[index]);
            sign * (2 * self.diagonal_errors[index] + sign * change)
        };
        let straight = parallel(one.row, other.row) + parallel(one.column, other.column);
        (straight + diagonal(0) + diagonal(1)) * change
    }

    #[inline(always)]
    fn add(&mut self, place: CellLines, change: i64) {
        self.errors[usize::from(place.row)] += change;
        self.errors[usize::from(place.column)] += change;
        for index in 0..self.diagonal_errors.len() {
            self.diagonal_errors[index] += change * i64::from(place.diagonals[index]);
        }
    }
}

/// True with the chance e^−rise, that is if rise < −ln u for the uniform fraction u in `bits`. The
/// leading zeros of u bound its logarithm within ln 2, which settles most cases without one.
#[inline(always)]
fn accepts(rise: f32, bits: u32) -> bool {
    const DRAWS: f32 = (1u64 << u32::BITS) as f32;
    let floor = (bits | 1).leading_zeros() as f32 * LN_2;
    rise < floor + LN_2 && (rise <= floor || rise < -(bits as f32 / DRAWS).ln())
}
