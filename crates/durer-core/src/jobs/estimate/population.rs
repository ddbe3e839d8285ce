//! Cools one population: population annealing, after Hukushima and Iba.
//!
//! Let Z(β) be the mean of e^(−βE) over all grids, so that Z(0) is 1 and Z(∞) is the share that is
//! magic. Invariant: the replicas are a sample of e^(−βE), and the product of the mean weights so
//! far estimates Z(β). To raise β by δ, each replica is weighted by e^(−δE), the population is
//! resampled by weight, and sweeps part the copies. The schedule is fixed in advance, which keeps
//! the estimate unbiased.

use rand::Rng;

use super::replica::{Geometry, Replica};
use crate::runtime::control::{Control, Random};

/// The first inverse temperature is 1/n to this power, as a random line's squared error grows so.
const HOTTEST_POWER: i32 = 5;
/// Each plateau raises it by this share over √n, so the weights vary about as much at any order.
const BETA_GROWTH: f64 = 0.4;
/// Past this inverse temperature hardly a move is accepted.
const COLDEST_BETA: f64 = 4.0;
/// Cold replicas change slowly, so a plateau has one sweep and this many more for each unit of β,
/// up to `SLOWEST_BETA`.
const SWEEPS_PER_BETA: f64 = 10.0;
const SLOWEST_BETA: f64 = 1.2;
/// Past this one, moves are too rare to be worth more than one sweep.
const FROZEN_BETA: f64 = 2.5;
/// However cold it is, a value is offered partners up to this far above it.
const LEAST_WINDOW: u64 = 2;
/// The replicas in a population: enough that populations differ by less than their mean, up to
/// order 10 or so.
const MOST_REPLICAS: u64 = 300;
/// The cells that one population may hold.
const MOST_CELLS: u64 = 1 << 22;

/// One temperature of the schedule.
struct Plateau {
    /// The inverse temperature.
    beta: f64,
    /// How far apart two swapped values may be. A swap of values d apart costs about d².
    window: u64,
    sweeps: u32,
}

impl Plateau {
    fn new(beta: f64, cells: u64) -> Self {
        let sweeps = if beta > FROZEN_BETA {
            1
        } else {
            (1.0 + SWEEPS_PER_BETA * beta.min(SLOWEST_BETA)) as u32
        };
        Self {
            beta,
            window: (beta.sqrt().recip().ceil() as u64).clamp(LEAST_WINDOW, cells - 1),
            sweeps,
        }
    }
}

pub(super) struct Cooling {
    board: Geometry,
    plateaus: Vec<Plateau>,
    /// The most replicas that a population should have.
    pub full_size: u64,
}

impl Cooling {
    /// There must be at least three blanks.
    pub(super) fn new(board: Geometry) -> Self {
        let order = board.order as f64;
        let cells = board.values.len() as u64;
        let ratio = 1.0 + BETA_GROWTH / order.sqrt();
        let mut plateaus = Vec::new();
        let mut beta = 1.0 / order.powi(HOTTEST_POWER);
        while beta < COLDEST_BETA {
            plateaus.push(Plateau::new(beta, cells));
            beta *= ratio;
        }
        Self {
            board,
            plateaus,
            full_size: (MOST_CELLS / cells).clamp(1, MOST_REPLICAS),
        }
    }

    /// The memory of a population of this size and of its offspring.
    pub(super) fn bytes(&self, size: u64) -> u64 {
        2 * size * (self.board.values.len() * Replica::BYTES_PER_CELL) as u64
    }

    /// The natural logarithm of the magic grids, or `None` if the stop signal came.
    pub(super) fn cool(&self, size: usize, random: &mut Random, control: &Control) -> Option<f64> {
        let mut replicas = Vec::with_capacity(size);
        for _ in 0..size {
            if control.stopped() {
                return None;
            }
            replicas.push(Replica::random(&self.board, random));
        }
        let mut offspring = replicas.clone();
        let fillings = 1..=self.board.values.len();
        let mut log_count: f64 = fillings.map(|factor| (factor as f64).ln()).sum();
        let mut beta = 0.0;
        for plateau in &self.plateaus {
            let weights = BoltzmannWeights::new(&replicas, plateau.beta - beta);
            log_count = log_count + weights.mean.ln() - weights.log_scale;
            beta = plateau.beta;
            for (child, parent) in offspring.iter_mut().zip(weights.resample(random.random())) {
                child.clone_from(&replicas[parent]);
                for _ in 0..plateau.sweeps {
                    if control.stopped() {
                        return None;
                    }
                    child.sweep(&self.board.values, beta as f32, plateau.window, random);
                }
            }
            std::mem::swap(&mut replicas, &mut offspring);
        }
        debug_assert!(
            replicas
                .iter()
                .all(|replica| replica.errors_are_true(&self.board))
        );
        // The last step, to an infinite β, leaves weight only on the magic replicas.
        let magic = replicas
            .iter()
            .filter(|replica| replica.energy() == 0.0)
            .count();
        Some(log_count + (magic as f64 / size as f64).ln())
    }
}

/// Each replica's e^(−δE), scaled so that the greatest is 1 and they cannot all underflow.
struct BoltzmannWeights {
    each: Vec<f64>,
    mean: f64,
    /// The logarithm of the factor by which they were scaled up.
    log_scale: f64,
}

impl BoltzmannWeights {
    fn new(replicas: &[Replica], beta_rise: f64) -> Self {
        let energies: Vec<f64> = replicas.iter().map(Replica::energy).collect();
        let least = energies.iter().copied().fold(f64::INFINITY, f64::min);
        let weight = |energy: f64| (beta_rise * (least - energy)).exp();
        let each: Vec<f64> = energies.into_iter().map(weight).collect();
        Self {
            mean: each.iter().sum::<f64>() / each.len() as f64,
            log_scale: beta_rise * least,
            each,
        }
    }

    /// Systematic resampling: the parents at even steps through the weights, from a random `offset`
    /// between 0 and 1. Each is chosen as often as its weight deserves, give or take one.
    fn resample(&self, offset: f64) -> impl Iterator<Item = usize> {
        let mut parent = 0;
        let mut ahead = offset * self.mean;
        std::iter::repeat_with(move || {
            while ahead >= self.each[parent] && parent + 1 < self.each.len() {
                ahead -= self.each[parent];
                parent += 1;
            }
            ahead += self.mean;
            parent
        })
    }
}
