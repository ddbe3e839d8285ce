//! Belief propagation, which guesses how likely each value is in each cell. It only orders the
//! search, so being wrong costs time and never a solution.
//!
//! A line tells each of its cells a mean and a variance: those of what the other cells leave of its
//! sum. Each value has a weight, scaled until the cells together expect to use it once.

use crate::search::ladder::board::Board;
use crate::search::ladder::mask::Mask;
use crate::search::ladder::{Rung, Support};

/// More opinions than this could underflow when they are multiplied.
const MOST_LINES: usize = 4;
/// A round takes time in the square of this.
const MOST_VALUES: usize = 256;
/// Lists are padded to whole blocks, which lets the compiler vectorise their sums.
const BLOCK: usize = 8;
type Block = [f32; BLOCK];

#[derive(Clone, Copy, Default)]
struct Moments {
    mean: f32,
    variance: f32,
}

pub(super) struct Beliefs {
    /// For each variable and each of its lines, what it is expected to hold if that line is ignored.
    messages: Vec<Vec<Moments>>,
    /// For each line, the sum of its open variables' messages.
    totals: Vec<Moments>,
    /// By rank.
    weights: Vec<f32>,
    /// The unused ranks, and for each its value, its weight and its expected uses.
    ranks: Vec<usize>,
    values: Vec<Block>,
    scales: Vec<Block>,
    uses: Vec<Block>,
    /// For the variable at hand: each line's opinion of each value, and the product of them all.
    opinions: Vec<Vec<Block>>,
    belief: Vec<Block>,
}

impl Beliefs {
    /// Applies where the pool is used whole, and each variable lies in a few plain sums.
    pub(super) fn new<M: Mask>(board: &Board<M>) -> Option<Self> {
        let table = board.table;
        let sparse = table
            .occurrences
            .iter()
            .all(|lines| lines.len() <= MOST_LINES)
            && table.is_sum.iter().all(|&is_sum| is_sum);
        if !(sparse && table.whole && table.distinct && table.width() <= MOST_VALUES) {
            return None;
        }
        let span = (table.values.last().unwrap_or(&0) - table.values.first().unwrap_or(&0)) as f32;
        let vague = Moments {
            mean: span / 2.0,
            variance: span * span / 12.0,
        };
        let (ranks, values, scales, uses, belief) = Default::default();
        Some(Self {
            messages: table
                .occurrences
                .iter()
                .map(|lines| vec![vague; lines.len()])
                .collect(),
            totals: vec![Moments::default(); table.equations.len()],
            weights: vec![1.0; table.width()],
            opinions: vec![Vec::new(); MOST_LINES],
            ranks,
            values,
            scales,
            uses,
            belief,
        })
    }

    /// One round of messages, starting from the last round's.
    pub(super) fn refine<M: Mask>(&mut self, board: &Board<M>, support: &Support<M>) {
        let table = board.table;
        self.ranks.clear();
        self.ranks.extend(board.unused.ascending());
        let blocks = self.ranks.len().div_ceil(BLOCK);
        for list in [
            &mut self.values,
            &mut self.scales,
            &mut self.uses,
            &mut self.belief,
        ]
        .into_iter()
        .chain(&mut self.opinions)
        {
            list.clear();
            list.resize(blocks, [0.0; BLOCK]);
        }
        for (place, &rank) in self.ranks.iter().enumerate() {
            self.values.as_flattened_mut()[place] = (table.values[rank] - table.values[0]) as f32;
            self.scales.as_flattened_mut()[place] = self.weights[rank];
        }
        self.totals.fill(Moments::default());
        for variable in board.open_variables() {
            for (&(line, _), message) in table.occurrences[variable]
                .iter()
                .zip(&self.messages[variable])
            {
                self.totals[line].mean += message.mean;
                self.totals[line].variance += message.variance;
            }
        }
        for variable in board.open_variables() {
            let share = 1.0 / self.weigh(board, support, variable);
            for (uses, belief) in self
                .uses
                .as_flattened_mut()
                .iter_mut()
                .zip(self.belief.as_flattened())
            {
                *uses += belief * share;
            }
            for (index, &(line, _)) in table.occurrences[variable].iter().enumerate() {
                let (old, fresh) = (
                    self.messages[variable][index],
                    moments(&self.values, &self.belief, &self.opinions[index]),
                );
                self.messages[variable][index] = fresh;
                self.totals[line].mean += fresh.mean - old.mean;
                self.totals[line].variance += fresh.variance - old.variance;
            }
        }
        let top =
            self.ranks
                .iter()
                .zip(self.uses.as_flattened())
                .fold(1e-9f32, |top, (&rank, uses)| {
                    self.weights[rank] /= uses.clamp(0.2, 5.0);
                    top.max(self.weights[rank])
                });
        self.ranks
            .iter()
            .for_each(|&rank| self.weights[rank] = (self.weights[rank] / top).max(1e-6));
    }

    /// Each unused rank with its likelihood in the variable, up to a common factor.
    pub(super) fn of<M: Mask>(
        &mut self,
        board: &Board<M>,
        support: &Support<M>,
        variable: usize,
    ) -> impl Iterator<Item = (usize, f32)> {
        self.weigh(board, support, variable);
        self.ranks
            .iter()
            .copied()
            .zip(self.belief.as_flattened().iter().copied())
    }

    /// Fills `opinions` and `belief`, and returns the belief's total.
    fn weigh<M: Mask>(&mut self, board: &Board<M>, support: &Support<M>, variable: usize) -> f32 {
        let candidates = support.candidates(board, variable);
        for ((belief, scale), &rank) in self
            .belief
            .as_flattened_mut()
            .iter_mut()
            .zip(self.scales.as_flattened())
            .zip(&self.ranks)
        {
            *belief = scale * f32::from(u8::from(candidates.contains(rank)));
        }
        let lines = board.table.occurrences[variable]
            .iter()
            .zip(&self.messages[variable]);
        for ((&(line, _), own), opinion) in lines.zip(&mut self.opinions) {
            let (need, total) = (board.needs[line], self.totals[line]);
            let centre = (need.rest - need.open as i64 * board.table.values[0]) as f32
                - (total.mean - own.mean);
            let sharpness = 1.0 / (16.0 * ((total.variance - own.variance).max(0.0) + 1.0));
            let lanes = opinion
                .as_flattened_mut()
                .iter_mut()
                .zip(self.belief.as_flattened_mut());
            for ((opinion, belief), value) in lanes.zip(self.values.as_flattened()) {
                // (1 + x²/16σ²)^8 stands in for the Gaussian's reciprocal; the cap keeps products in range.
                let root = 1.0 + (value - centre) * (value - centre) * sharpness;
                let root = if root < 6.0 { root } else { 6.0 };
                *opinion = root.powi(8);
                *belief /= *opinion;
            }
        }
        let mut total = [0.0; BLOCK];
        self.belief
            .iter()
            .for_each(|block| (0..BLOCK).for_each(|lane| total[lane] += block[lane]));
        total.iter().sum::<f32>().max(f32::MIN_POSITIVE)
    }
}

/// The mean and variance under the belief with one line's opinion taken out.
fn moments(values: &[Block], belief: &[Block], opinion: &[Block]) -> Moments {
    let mut sums = [[0.0; BLOCK]; 3];
    for ((values, belief), opinion) in values.iter().zip(belief).zip(opinion) {
        for lane in 0..BLOCK {
            let weight = belief[lane] * opinion[lane];
            sums[0][lane] += weight;
            sums[1][lane] += weight * values[lane];
            sums[2][lane] += weight * values[lane] * values[lane];
        }
    }
    let [total, first, second] = sums.map(|lanes| lanes.iter().sum::<f32>());
    let total = total.max(f32::MIN_POSITIVE);
    Moments {
        mean: first / total,
        variance: (second / total - (first / total).powi(2)).max(0.0),
    }
}
