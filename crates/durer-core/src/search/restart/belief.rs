//! Belief propagation, which guesses how likely each value is in each cell. It only orders the
//! search, so being wrong costs time and never a solution.
//!
//! A line tells each of its cells a mean and a variance: those of what the other cells leave of its
//! sum. That is the line's opinion, a bell curve over the values. A cell's belief is the product of
//! its lines' opinions, and it tells each line what it would believe without that line. Each value
//! also has a weight, scaled until the cells together expect to use it once.
//!
//! Without beliefs, a first solution took 3.2 times the nodes and 2.4 times the CPU time on
//! CSPLib's 40 puzzles. On 36 hard completions of orders 7 to 15 it took 2.3 times the nodes and
//! 1.6 times the CPU time, with most of the loss from order 12 up (one thread, two seeds, each run
//! cut off at a second).

use crate::search::ladder::board::Board;
use crate::search::ladder::mask::Mask;
use crate::search::ladder::support::Support;
use crate::search::ladder::table::Table;

/// The most lines through a cell. More opinions could underflow when they are multiplied.
const MOST_LINES: usize = 4;
/// The most values. A round takes time in the square of this.
const MOST_VALUES: usize = 256;

/// (1 + z/k)^k tends to e^z. With this k it stands in for a Gaussian's reciprocal.
const BELL_POWER: i32 = 8;
/// The cap on 1 + z/k, which keeps a product of opinions within the range of `f32`.
const LARGEST_BELL_ROOT: f32 = 6.0;
/// Added to an opinion's variance, in squared values, so that none is ever certain.
const VARIANCE_PADDING: f32 = 1.0;
/// A uniform distribution's variance is its squared span over this.
const UNIFORM_VARIANCE_DIVISOR: f32 = 12.0;

/// A round divides a value's weight by its expected uses, but by no less and no more than these.
const FEWEST_USES: f32 = 0.2;
const MOST_USES: f32 = 5.0;
/// The least weight, as a share of the greatest, so that every value can recover.
const LEAST_WEIGHT: f32 = 1e-6;
/// The least that weights are divided by when the greatest is scaled to 1.
const LEAST_SCALE: f32 = 1e-9;

/// Lists are padded with zeros to whole blocks, which lets the compiler vectorise their sums.
const BLOCK: usize = 8;
type Block = [f32; BLOCK];

#[derive(Clone, Copy, Default)]
struct Moments {
    mean: f32,
    variance: f32,
}

/// How likely a rank is in some variable, up to a factor that all its ranks share.
pub(super) struct Belief {
    pub rank: usize,
    pub likelihood: f32,
}

/// Values are offsets from the table's smallest throughout.
pub(super) struct Beliefs {
    /// For each variable and each of its lines, what it is expected to hold, ignoring that line.
    messages: Vec<Vec<Moments>>,
    /// By line: the sum of its open variables' messages.
    totals: Vec<Moments>,
    /// By rank.
    weights: Vec<f32>,
    /// The ranks that are unused in this round. The lists below have an entry for each.
    ranks: Vec<usize>,
    values: Vec<Block>,
    unused_weights: Vec<Block>,
    expected_uses: Vec<Block>,
    /// For the variable at hand: the reciprocal of each line's opinion, and its belief.
    doubts: [Vec<Block>; MOST_LINES],
    belief: Vec<Block>,
}

impl Beliefs {
    /// Applies where a few different values are all used, and each variable is in a few plain sums.
    pub(super) fn new(table: &Table) -> Option<Self> {
        let occurrences = &table.occurrences;
        let has_few_lines = occurrences.iter().all(|lines| lines.len() <= MOST_LINES);
        let has_plain_sums = table.is_sum.iter().all(|&is_sum| is_sum);
        let is_permutation = table.whole && table.distinct;
        let has_few_values = (1..=MOST_VALUES).contains(&table.width());
        if !(has_few_lines && has_plain_sums && is_permutation && has_few_values) {
            return None;
        }
        let span = table.offset(table.width() - 1);
        let uniform = Moments {
            mean: span / 2.0,
            variance: span * span / UNIFORM_VARIANCE_DIVISOR,
        };
        let messages = occurrences.iter().map(|lines| vec![uniform; lines.len()]);
        Some(Self {
            messages: messages.collect(),
            totals: vec![Moments::default(); table.equations.len()],
            weights: vec![1.0; table.width()],
            ranks: Vec::new(),
            values: Vec::new(),
            unused_weights: Vec::new(),
            expected_uses: Vec::new(),
            doubts: Default::default(),
            belief: Vec::new(),
        })
    }

    /// One round of messages, starting from the last round's.
    pub(super) fn refine<M: Mask>(&mut self, board: &Board<M>, support: &Support<M>) {
        self.list_unused(board);
        self.add_up_messages(board);
        for variable in board.open_variables() {
            let share = 1.0 / self.form_belief(board, variable, support.domain(variable));
            let uses = self.expected_uses.as_flattened_mut();
            for (uses, belief) in uses.iter_mut().zip(self.belief.as_flattened()) {
                *uses += belief * share;
            }
            self.send_messages(board.table, variable);
        }
        self.rescale_weights();
    }

    /// A variable's candidates in ascending order, on the board of the last round.
    pub(super) fn about<M: Mask>(
        &mut self,
        board: &Board<M>,
        variable: usize,
        domain: &M,
    ) -> impl Iterator<Item = Belief> {
        self.form_belief(board, variable, domain);
        let entries = self.ranks.iter().zip(self.belief.as_flattened());
        entries
            .map(|(&rank, &likelihood)| Belief { rank, likelihood })
            .filter(|belief| domain.contains(belief.rank))
    }

    fn list_unused<M: Mask>(&mut self, board: &Board<M>) {
        self.ranks.clear();
        self.ranks.extend(board.unused.ascending());
        let lists = [
            &mut self.values,
            &mut self.unused_weights,
            &mut self.expected_uses,
            &mut self.belief,
        ];
        for list in lists.into_iter().chain(&mut self.doubts) {
            list.clear();
            list.resize(self.ranks.len().div_ceil(BLOCK), [0.0; BLOCK]);
        }
        for (place, &rank) in self.ranks.iter().enumerate() {
            self.values.as_flattened_mut()[place] = board.table.offset(rank);
            self.unused_weights.as_flattened_mut()[place] = self.weights[rank];
        }
    }

    fn add_up_messages<M: Mask>(&mut self, board: &Board<M>) {
        self.totals.fill(Moments::default());
        for variable in board.open_variables() {
            let lines = board.table.occurrences[variable].iter();
            for (line, message) in lines.zip(&self.messages[variable]) {
                self.totals[line.equation].mean += message.mean;
                self.totals[line.equation].variance += message.variance;
            }
        }
    }

    /// Fills `doubts` and `belief` for a variable, and returns the belief's total.
    fn form_belief<M: Mask>(&mut self, board: &Board<M>, variable: usize, domain: &M) -> f32 {
        let belief = self.belief.as_flattened_mut();
        let weights = self.unused_weights.as_flattened().iter().zip(&self.ranks);
        for (belief, (weight, &rank)) in belief.iter_mut().zip(weights) {
            *belief = weight * f32::from(domain.contains(rank));
        }
        let lines = board.table.occurrences[variable].iter();
        for ((line, own), doubts) in lines.zip(&self.messages[variable]).zip(&mut self.doubts) {
            // What the line's other cells leave for this one.
            let total = self.totals[line.equation];
            let mean = board.rest_in_offsets(line.equation) - (total.mean - own.mean);
            let variance = (total.variance - own.variance).max(0.0) + VARIANCE_PADDING;
            let sharpness = 1.0 / (2.0 * BELL_POWER as f32 * variance);
            let entries = doubts.as_flattened_mut().iter_mut().zip(belief.iter_mut());
            for ((doubt, belief), value) in entries.zip(self.values.as_flattened()) {
                let root = 1.0 + (value - mean) * (value - mean) * sharpness;
                // Unlike `min`, which must mind NaN, this is one vector instruction.
                let root = if root < LARGEST_BELL_ROOT {
                    root
                } else {
                    LARGEST_BELL_ROOT
                };
                *doubt = root.powi(BELL_POWER);
                *belief /= *doubt;
            }
        }
        let mut total = [0.0; BLOCK];
        for block in &self.belief {
            for lane in 0..BLOCK {
                total[lane] += block[lane];
            }
        }
        sum(total).max(f32::MIN_POSITIVE)
    }

    /// Tells each of a variable's lines what the belief just formed would be without that line.
    /// The totals change at once, so the later variables of this round hear of it.
    fn send_messages(&mut self, table: &Table, variable: usize) {
        let lines = table.occurrences[variable].iter().zip(&self.doubts);
        for ((line, doubts), message) in lines.zip(&mut self.messages[variable]) {
            let fresh = moments(&self.values, &self.belief, doubts);
            self.totals[line.equation].mean += fresh.mean - message.mean;
            self.totals[line.equation].variance += fresh.variance - message.variance;
            *message = fresh;
        }
    }

    /// Moves each unused value towards one expected use, and makes the greatest weight 1.
    fn rescale_weights(&mut self) {
        let mut greatest = LEAST_SCALE;
        for (&rank, uses) in self.ranks.iter().zip(self.expected_uses.as_flattened()) {
            self.weights[rank] /= uses.clamp(FEWEST_USES, MOST_USES);
            greatest = greatest.max(self.weights[rank]);
        }
        for &rank in &self.ranks {
            self.weights[rank] = (self.weights[rank] / greatest).max(LEAST_WEIGHT);
        }
    }
}

/// The mean and variance under the belief, with one line's opinion taken out.
fn moments(values: &[Block], belief: &[Block], doubts: &[Block]) -> Moments {
    let [mut weights, mut weighted, mut squares] = [[0.0; BLOCK]; 3];
    for ((values, belief), doubts) in values.iter().zip(belief).zip(doubts) {
        for lane in 0..BLOCK {
            let weight = belief[lane] * doubts[lane];
            weights[lane] += weight;
            weighted[lane] += weight * values[lane];
            squares[lane] += weight * values[lane] * values[lane];
        }
    }
    let total = sum(weights).max(f32::MIN_POSITIVE);
    let mean = sum(weighted) / total;
    Moments {
        mean,
        variance: (sum(squares) / total - mean.powi(2)).max(0.0),
    }
}

#[inline]
fn sum(block: Block) -> f32 {
    block.iter().sum()
}
