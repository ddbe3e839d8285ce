//! Picks the value to try first in a cell. It only orders the search, and never prunes it.
//!
//! Each candidate gets a score, in natural logarithms of a likelihood, and the highest wins:
//!
//! - how likely it is to complete the cell's lines: by belief propagation high in the tree, and
//!   otherwise as if each line's other cells were drawn at random from the unused values;
//! - a bonus for lying far from the mean. Using such values up early leaves values that lie close
//!   together, and those are far likelier to complete the last lines;
//! - noise, so that seeds and runs differ.

use rand::Rng;

use super::belief::Beliefs;
use crate::control::Random;
use crate::search::ladder::board::Board;
use crate::search::ladder::mask::Mask;
use crate::search::ladder::support::Support;
use crate::search::ladder::table::{Occurrence, Table};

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

/// Beliefs are worth their cost only this many cells above the depth at which the search fails.
const BELIEF_MARGIN: f32 = 4.0;
/// The share that each failure has in the running mean of that depth.
const FAILURE_SHARE: f32 = 0.05;
/// The rounds of belief propagation before a decision, and before the first of a run, where the
/// messages left by the last decision are furthest off.
const BELIEF_ROUNDS: usize = 3;
const FIRST_BELIEF_ROUNDS: usize = 8;

/// Where the search stands when it asks for a guess.
#[derive(Clone, Copy)]
pub(super) struct Occasion {
    pub is_first_of_run: bool,
    /// How many times longer than the first run this one is.
    pub run_growth: f32,
}

/// The unused values, as offsets from the table's smallest.
#[derive(Clone, Copy)]
struct Spread {
    count: f32,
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
            count,
            mean,
            variance: squares / count + VARIANCE_PADDING,
        }
    }
}

/// The best of the candidates offered so far.
struct Contest<'a> {
    table: &'a Table,
    spread: Spread,
    outward_bonus: f32,
    noise: f32,
    random: &'a mut Random,
    best_rank: usize,
    best_score: f32,
}

impl Contest<'_> {
    #[inline]
    fn offer(&mut self, rank: usize, log_likelihood: f32) {
        let distance = self.table.offset(rank) - self.spread.mean;
        let score = log_likelihood
            + self.outward_bonus * distance.powi(2) / self.spread.variance
            + self.noise * self.random.random::<f32>();
        if score > self.best_score {
            self.best_rank = rank;
            self.best_score = score;
        }
    }
}

pub(super) struct Guesser {
    beliefs: Option<Beliefs>,
    /// Every equation is a plain sum, which is not so where the line sum is unknown.
    is_steered: bool,
    /// A running mean of the open cells at the decisions that fail.
    open_at_failure: f32,
    random: Random,
}

impl Guesser {
    pub(super) fn new(table: &Table, random: Random) -> Self {
        Self {
            beliefs: Beliefs::new(table),
            is_steered: table.is_sum.iter().all(|&is_sum| is_sum),
            open_at_failure: 0.0,
            random,
        }
    }

    /// Notes that a decision failed which was made with this many cells open.
    pub(super) fn record_failure(&mut self, open: usize) {
        self.open_at_failure += FAILURE_SHARE * (open as f32 - self.open_at_failure);
    }

    /// One of an open variable's candidates, on a board that `support` has propagated.
    pub(super) fn guess<M: Mask>(
        &mut self,
        board: &Board<M>,
        support: &Support<M>,
        variable: usize,
        occasion: Occasion,
    ) -> usize {
        let (domain, spread) = (support.domain(variable), Spread::of(board));
        let lowest = domain.common(&board.unused).next();
        let mut contest = Contest {
            table: board.table,
            spread,
            outward_bonus: self.outward_bonus(),
            noise: self.noise(occasion, board.filled()),
            random: &mut self.random,
            best_rank: lowest.expect("propagation leaves each open cell a candidate"),
            best_score: f32::NEG_INFINITY,
        };
        // Beliefs need a pool that is used whole, so there are as many open cells as values.
        let is_high_in_tree = spread.count > self.open_at_failure + BELIEF_MARGIN;
        if is_high_in_tree && let Some(beliefs) = &mut self.beliefs {
            let rounds = if occasion.is_first_of_run {
                FIRST_BELIEF_ROUNDS
            } else {
                BELIEF_ROUNDS
            };
            for _ in 0..rounds {
                beliefs.refine(board, support);
            }
            for belief in beliefs.about(board, variable, domain) {
                contest.offer(belief.rank, (belief.likelihood + f32::MIN_POSITIVE).ln());
            }
        } else {
            for rank in domain.common(&board.unused) {
                contest.offer(rank, -misfit(board, spread, variable, rank));
            }
        }
        contest.best_rank
    }

    fn outward_bonus(&self) -> f32 {
        if self.is_steered {
            OUTWARD_BONUS
        } else {
            UNSTEERED_OUTWARD_BONUS
        }
    }

    fn noise(&self, occasion: Occasion, filled: usize) -> f32 {
        let noise = if filled == 0 {
            OPENING_NOISE
        } else {
            NOISE * occasion.run_growth.sqrt().min(MOST_NOISE_GROWTH)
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
            let others = board.needs[equation].open as f32 - 1.0;
            let left = board.rest_in_offsets(equation) - table.offset(rank);
            total += (left - others * spread.mean).powi(2) / (2.0 * others * spread.variance);
        }
    }
    total
}
