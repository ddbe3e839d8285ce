//! Picks the value to try first in a cell. It only orders the search, and never prunes it.
//!
//! Each candidate gets a score, in natural logarithms of a likelihood, and the highest wins:
//!
//! - how likely it is to complete the cell's lines: as if each line's other cells were drawn at
//!   random from the unused values;
//! - a bonus for lying far from the mean. Using such values up early leaves values that lie close
//!   together, and those are far likelier to complete the last lines;
//! - noise, so that seeds and runs differ.

use rand::Rng;

use crate::runtime::control::Random;
use crate::search::pruning::board::Board;
use crate::search::pruning::mask::Mask;
use crate::search::pruning::ranked::{Occurrence, RankedSystem};
use crate::search::pruning::support::Support;

/// The score for each squared standard deviation between a value and the mean.
const OUTWARD_BONUS: f32 = 1.0;
/// The most that noise adds to a score, in the first run.
const NOISE: f32 = 0.6;
/// Later runs are noisier, so that they do not keep returning to the same failed choices. The noise
/// grows with the square root of a run's length, up to this factor.
const MOST_NOISE_GROWTH: f32 = 3.0;
/// The choice on an empty board is mostly noise, so that seeds give different squares.
const OPENING_NOISE: f32 = 10.0 * NOISE;
/// Where the line sum is unknown, nothing steers the choice, and extreme values would make a line
/// impossible. So the bonus becomes this penalty, and the noise is multiplied by this factor.
const UNSTEERED_OUTWARD_BONUS: f32 = -0.2 * OUTWARD_BONUS;
const UNSTEERED_NOISE_FACTOR: f32 = 3.0;
/// Added to the unused values' variance, in squared values, so that it can be divided by.
const VARIANCE_PADDING: f32 = 0.1;

/// The unused values, as offsets from the table's smallest.
#[derive(Clone, Copy)]
struct Spread {
    mean: f32,
    variance: f32,
}

impl Spread {
    fn of<M: Mask>(board: &Board<M>) -> Self {
        let offsets = || {
            let ranks = board.unused.ascending();
            ranks.map(|rank| board.table.offset(rank))
        };
        let count = board.unused.count() as f32;
        let mean = offsets().sum::<f32>() / count;
        let squares: f32 = offsets().map(|offset| (offset - mean).powi(2)).sum();
        Self {
            mean,
            variance: squares / count + VARIANCE_PADDING,
        }
    }
}

pub(super) struct ValueSelector {
    /// Every equation is a plain sum, which is not so where the line sum is unknown.
    is_steered: bool,
    random: Random,
}

impl ValueSelector {
    pub(super) fn new(table: &RankedSystem, random: Random) -> Self {
        Self {
            is_steered: table.is_sum.iter().all(|&is_sum| is_sum),
            random,
        }
    }

    /// One of an open variable's candidates, on a board that `support` has propagated. This run is
    /// `run_growth` times as long as the first.
    pub(super) fn guess<M: Mask>(
        &mut self,
        board: &Board<M>,
        support: &Support<M>,
        variable: usize,
        run_growth: f32,
    ) -> usize {
        let (domain, spread) = (support.domain(variable), Spread::of(board));
        let (outward_bonus, noise) = (self.outward_bonus(), self.noise(run_growth, board.filled()));
        let lowest = domain.common(&board.unused).next();
        let mut best_rank = lowest.expect("propagation leaves each open cell a candidate");
        let mut best_score = f32::NEG_INFINITY;
        for rank in domain.common(&board.unused) {
            let distance = board.table.offset(rank) - spread.mean;
            let score = outward_bonus * distance.powi(2) / spread.variance
                - misfit(board, spread, variable, rank)
                + noise * self.random.random::<f32>();
            if score > best_score {
                (best_rank, best_score) = (rank, score);
            }
        }
        best_rank
    }

    fn outward_bonus(&self) -> f32 {
        if self.is_steered {
            OUTWARD_BONUS
        } else {
            UNSTEERED_OUTWARD_BONUS
        }
    }

    fn noise(&self, run_growth: f32, filled: usize) -> f32 {
        let noise = if filled == 0 {
            OPENING_NOISE
        } else {
            NOISE * run_growth.sqrt().min(MOST_NOISE_GROWTH)
        };
        if self.is_steered {
            noise
        } else {
            UNSTEERED_NOISE_FACTOR * noise
        }
    }
}

/// How unlikely it is that a variable's lines are completed with this rank in it, as a negative
/// logarithm. The sum of a line's other open cells is taken to be Gaussian.
#[inline]
fn misfit<M: Mask>(board: &Board<M>, spread: Spread, variable: usize, rank: usize) -> f32 {
    let table = board.table;
    let mut total = 0.0;
    for &Occurrence { equation, .. } in &table.occurrences[variable] {
        if table.is_sum[equation] {
            let others = board.residuals[equation].open as f32 - 1.0;
            let left = board.rest_in_offsets(equation) - table.offset(rank);
            total += (left - others * spread.mean).powi(2) / (2.0 * others * spread.variance);
        }
    }
    total
}
