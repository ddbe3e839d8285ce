//! Chooses which values to use when the pool is larger than the grid, and lends out the others.

use std::collections::HashMap;

use rand::Rng;

use crate::algebra::Interval;
use crate::algebra::{BLANK, Pool, Problem};
use crate::control::Random;

pub(super) struct Stock<'a> {
    pool: &'a Pool,
    in_use: HashMap<i64, usize>,
}

impl<'a> Stock<'a> {
    /// A value for each blank, a line sum that their total suits, and what is left.
    pub(super) fn draw(
        problem: &'a Problem,
        number: u64,
        random: &mut Random,
    ) -> Option<(Vec<i64>, i64, Self)> {
        let (pool, order, blanks) = (
            &problem.pool,
            problem.plain_order()? as i128,
            problem.blanks,
        );
        let clues = || {
            problem
                .given
                .iter()
                .filter(|&&given| given != BLANK)
                .map(|&given| i128::from(given))
        };
        let (given, largest) = (clues().sum::<i128>(), clues().max().unwrap_or(0));
        let Interval {
            low: least,
            high: most,
        } = *pool.extreme_sums(blanks).last()?;
        let sum = match problem.row_total() {
            Some(sum) => i128::from(sum),
            None => {
                // The smallest values come first, and then roomier choices, up to the middle of the pool.
                let room = if number == 0 {
                    0
                } else {
                    blanks as i128 * (largest + blanks as i128) * i128::from(1 + number % 5) / 4
                };
                (given + least + room.min((most - least) / 2) + order - 1) / order
                    + i128::from(number % 3)
            }
        };
        let total = Some(sum * order - given)
            .filter(|total| blanks > 0 && (least..=most).contains(total))?;

        let (mean, Interval { low, high }) = ((total / blanks as i128) as i64, pool.ends());
        let spread = clues()
            .map(|clue| (clue as i64 - mean).abs())
            .max()
            .unwrap_or(0)
            .max(blanks as i64);
        let reach = spread.min(mean - low).min(high - mean);
        let mut stock = Self {
            pool,
            in_use: HashMap::new(),
        };
        let mut hand = Vec::with_capacity(blanks);
        if pool.repeats {
            hand.extend(
                (0..blanks)
                    .map(|_| pool.next_from(random.random_range(mean - reach..=mean + reach))),
            );
        } else {
            let mut window = pool.clone();
            for doubling in 0..62 {
                let reach = reach.saturating_add((1 << doubling) - 1);
                window = pool.clone();
                window.narrow(mean.saturating_sub(reach), mean.saturating_add(reach));
                if window.len() >= blanks as u64 {
                    break;
                }
            }
            let mut picks =
                rand::seq::index::sample(random, usize::try_from(window.len()).ok()?, blanks)
                    .into_vec();
            picks.sort_unstable();
            hand.extend(window.at(&picks));
        }
        hand.iter()
            .for_each(|&value| *stock.in_use.entry(value).or_default() += 1);
        stock.reach_total(&mut hand, total, random)?;
        Some((hand, i64::try_from(sum).ok()?, stock))
    }

    /// Trades values one at a time, each trade bringing the total nearer.
    fn reach_total(&mut self, hand: &mut [i64], total: i128, random: &mut Random) -> Option<()> {
        let mut lack = total - hand.iter().map(|&value| i128::from(value)).sum::<i128>();
        let Interval { low, high } = self.pool.ends();
        for _ in 0..200 * hand.len() + 2000 {
            if lack == 0 {
                return Some(());
            }
            let index = random.random_range(0..hand.len());
            let furthest = (i128::from(hand[index]) + lack).clamp(low.into(), high.into()) as i64;
            let anywhere =
                random.random_range(furthest.min(hand[index])..=furthest.max(hand[index]));
            for value in [furthest, anywhere].map(|wanted| self.pool.next_from(wanted)) {
                let rest = lack - i128::from(value - hand[index]);
                if rest.abs() <= lack.abs() && self.trade(&[hand[index]], &[value]) {
                    (hand[index], lack) = (value, rest);
                    break;
                }
            }
        }
        None
    }

    /// Takes back `old` and hands out `new`, if the pool has them.
    pub(super) fn trade(&mut self, old: &[i64], new: &[i64]) -> bool {
        let among =
            |values: &[i64], value: i64| values.iter().filter(|&&other| other == value).count();
        let in_use = |value: i64| self.in_use.get(&value).copied().unwrap_or(0);
        if new.iter().any(|&value| {
            in_use(value) + among(new, value) - among(old, value) > self.pool.copies(value)
        }) {
            return false;
        }
        new.iter()
            .for_each(|&value| *self.in_use.entry(value).or_default() += 1);
        old.iter()
            .for_each(|&value| *self.in_use.entry(value).or_default() -= 1);
        true
    }
}
