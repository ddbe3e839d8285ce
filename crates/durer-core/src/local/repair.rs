//! Exact line repair. Swapping two rows' cells within some columns leaves every column's sum alone,
//! so a subset sum over the differences moves one row's whole error into the other. Errors merge
//! until the last two cancel. Then the columns go likewise.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::square::Square;
use super::subset::SubsetSum;
use crate::control::Control;
use crate::control::Random;

/// The places looked at in one transfer. The smallest of their differences enter the subset sum.
const SCANNED: usize = 384;
/// With this many differences to choose from, greedy swaps first make the error small.
const PLENTY: usize = 14;
const TRIES_PER_LINE: usize = 30;

pub(super) fn all_lines(
    square: &mut Square,
    patience: usize,
    random: &mut Random,
    control: &Control,
) -> bool {
    let mut repair = Repair {
        differences: Vec::new(),
        subsets: SubsetSum::default(),
    };
    [0, square.order]
        .into_iter()
        .all(|first| repair.parallel_lines(square, first, patience, random, control))
}

struct Repair {
    /// What swapping would take from the first line, and the two cells.
    differences: Vec<(i64, [usize; 2])>,
    subsets: SubsetSum,
}

impl Repair {
    fn parallel_lines(
        &mut self,
        square: &mut Square,
        first: usize,
        patience: usize,
        random: &mut Random,
        control: &Control,
    ) -> bool {
        let lines = first..first + square.order;
        let mut wrong: Vec<usize> = lines
            .clone()
            .filter(|&line| square.errors[line] != 0)
            .collect();
        for _ in 0..patience * TRIES_PER_LINE * square.order {
            let Some(&from) = wrong.choose(random).filter(|_| !control.stopped()) else {
                break;
            };
            let opposes =
                |line: &usize| square.errors[*line].signum() != square.errors[from].signum();
            let opposite = (0..3)
                .filter_map(|_| wrong.choose(random).copied())
                .find(opposes);
            // Sending an error through a line that is right gives it new partners.
            let detour = random.random_range(0..wrong.len()) < 2 && random.random_bool(0.7);
            let to = opposite
                .filter(|_| !detour)
                .unwrap_or_else(|| random.random_range(lines.clone()));
            if to != from {
                wrong.extend((square.errors[to] == 0).then_some(to));
                self.transfer(square, from, to, random);
                wrong.retain(|&line| square.errors[line] != 0);
            }
        }
        wrong.is_empty()
    }

    fn transfer(&mut self, square: &mut Square, from: usize, to: usize, random: &mut Random) {
        let ((one, step), (other, _)) = (square.course(from), square.course(to));
        let (order, start) = (square.order, random.random_range(0..square.order));
        let pairs = (start..order)
            .chain(0..start)
            .map(|place| [one + place * step, other + place * step]);
        let pairs = pairs
            .filter(|cells| square.movable[cells[0]] && square.movable[cells[1]])
            .take(SCANNED);
        self.differences.clear();
        self.differences
            .extend(pairs.map(|cells| (square.values[cells[0]] - square.values[cells[1]], cells)));
        square.work += 20 + order.min(2 * SCANNED) as u64;

        let (plenty, merging) = (self.differences.len() >= PLENTY, square.errors[to] != 0);
        for (difference, cells) in &mut self.differences {
            let (error, partner) = (square.errors[from], square.errors[to]);
            if error == 0 || square.spare.is_some() && square.shift(cells[0], cells[1], error) {
                return;
            }
            let nearer = (error - *difference).abs() < error.abs();
            if nearer && (plenty || merging && (partner + *difference).abs() < partner.abs()) {
                square.swap(cells[0], cells[1]);
                *difference = -*difference;
            }
        }
        self.differences
            .sort_unstable_by_key(|difference| difference.0.abs());
        let sizes = self.differences.iter().map(|difference| difference.0);
        if let Some(subset) = self
            .subsets
            .find(sizes, square.errors[from], &mut square.work)
        {
            let chosen = self
                .differences
                .iter()
                .zip(0..u32::BITS)
                .filter(|(_, bit)| subset >> bit & 1 == 1);
            chosen.for_each(|((_, cells), _)| square.swap(cells[0], cells[1]));
        } else if let Some((_, cells)) = self
            .differences
            .choose(random)
            .filter(|_| merging && random.random_bool(0.5))
        {
            // Two wrong lines lose nothing by a random swap, and get new errors to try.
            square.swap(cells[0], cells[1]);
        }
    }
}
