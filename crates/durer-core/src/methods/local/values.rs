//! Chooses the values for the blanks, and the line sum if the puzzle leaves it open.
//!
//! With the clues, the values must add up to n line sums. A pool that is used whole leaves no
//! choice. From a larger one, values are drawn round the mean that they need, and are then traded
//! one at a time until their total is exact.

use rand::Rng;

use super::spares::SpareValues;
use crate::presolve::{BLANK, Interval, Pool, Problem};
use crate::runtime::control::Random;

/// With the sum open, later attempts raise the mean value by 1 to `ROOM_LEVELS` quarters of the
/// usual size of a value, in rotation.
const ROOM_LEVELS: u64 = 5;
/// They also rotate through this many consecutive sums, since the values may not suit the first.
const SUM_OFFSETS: u64 = 3;
/// Doubling a window's reach this often covers any pool.
const MOST_DOUBLINGS: u32 = 62;
/// The trades that may be tried to reach the total: some for each value, and some besides.
const TRADES_PER_VALUE: usize = 200;
const EXTRA_TRADES: usize = 2000;

pub(crate) struct ValueSubset<'a> {
    /// One for each blank.
    pub values: Vec<i64>,
    /// The line sum that their total suits.
    pub sum: i64,
    /// What is left of the pool, unless it is used whole.
    pub(super) spares: Option<SpareValues<'a>>,
}

impl<'a> ValueSubset<'a> {
    /// `None` if this attempt finds no values with the right total.
    pub(crate) fn draw(
        problem: &'a Problem,
        order: usize,
        attempt: u64,
        random: &mut Random,
    ) -> Option<Self> {
        let pool = &problem.pool;
        if pool.is_used_whole(problem.blanks) {
            return Some(Self {
                values: pool.iter().collect(),
                sum: problem.row_total()?,
                spares: None,
            });
        }
        let order = order as i128;
        let clue_total: i128 = clues(problem).map(i128::from).sum();
        let totals = *pool.extreme_sums(problem.blanks).last()?;
        let sum = match problem.row_total() {
            Some(sum) => i128::from(sum),
            None => {
                let whole = clue_total + totals.low + room(problem, totals, attempt);
                (whole + order - 1) / order + i128::from(attempt % SUM_OFFSETS)
            }
        };
        let total = sum * order - clue_total;
        if problem.blanks == 0 || !(totals.low..=totals.high).contains(&total) {
            return None;
        }
        let mean = (total / problem.blanks as i128) as i64;
        let mut values = values_round(mean, problem, random)?;
        let mut spares = SpareValues::new(pool, &values);
        if !trade_up_to(total, &mut values, pool, &mut spares, random) {
            return None;
        }
        Some(Self {
            values,
            sum: i64::try_from(sum).ok()?,
            spares: Some(spares),
        })
    }
}

fn clues(problem: &Problem) -> impl Iterator<Item = i64> {
    problem
        .given
        .iter()
        .copied()
        .filter(|&given| given != BLANK)
}

/// How far above their least total the blanks aim, when the sum is open. The smallest values come
/// first, and then roomier choices, up to the middle of the pool.
fn room(problem: &Problem, totals: Interval<i128>, attempt: u64) -> i128 {
    if attempt == 0 {
        return 0;
    }
    let blanks = problem.blanks as i128;
    let usual_value = i128::from(clues(problem).fold(0, i64::max)) + blanks;
    let quarters = i128::from(1 + attempt % ROOM_LEVELS);
    (blanks * usual_value * quarters / 4).min((totals.high - totals.low) / 2)
}

/// A random value for each blank. They spread about as widely as the clues, which they must offset.
fn values_round(mean: i64, problem: &Problem, random: &mut Random) -> Option<Vec<i64>> {
    let (pool, blanks) = (&problem.pool, problem.blanks);
    let distances = clues(problem).map(|clue| (clue - mean).abs());
    let spread = distances.fold(blanks as i64, i64::max);
    let ends = pool.ends();
    let reach = spread.min(mean - ends.low).min(ends.high - mean);
    if pool.repeats {
        let draw = |_| pool.next_from(random.random_range(mean - reach..=mean + reach));
        return Some((0..blanks).map(draw).collect());
    }
    // Widen a window of the pool until it has enough values.
    let mut window = pool.clone();
    for doubling in 0..MOST_DOUBLINGS {
        let reach = reach.saturating_add((1 << doubling) - 1);
        window = pool.clone();
        window.restrict(mean.saturating_sub(reach), mean.saturating_add(reach));
        if window.len() >= blanks as u64 {
            break;
        }
    }
    let choices = usize::try_from(window.len()).ok()?;
    let mut places = rand::seq::index::sample(random, choices, blanks).into_vec();
    places.sort_unstable();
    Some(window.at(&places).collect())
}

/// Trades values one at a time, never away from the total. Returns whether they reach it.
fn trade_up_to(
    total: i128,
    values: &mut [i64],
    pool: &Pool,
    spares: &mut SpareValues,
    random: &mut Random,
) -> bool {
    let mut lack = total - values.iter().map(|&value| i128::from(value)).sum::<i128>();
    let Interval { low, high } = pool.ends();
    for _ in 0..TRADES_PER_VALUE * values.len() + EXTRA_TRADES {
        if lack == 0 {
            return true;
        }
        let index = random.random_range(0..values.len());
        let old = values[index];
        // First try to make up all that is lacking, and then any part of it.
        let furthest = (i128::from(old) + lack).clamp(low.into(), high.into()) as i64;
        let partway = random.random_range(furthest.min(old)..=furthest.max(old));
        for wanted in [furthest, partway] {
            let new = pool.next_from(wanted);
            let rest = lack - i128::from(new - old);
            if rest.abs() <= lack.abs() && spares.trade(&[old], &[new]) {
                values[index] = new;
                lack = rest;
                break;
            }
        }
    }
    false
}
