//! Cools one population. The schedule is fixed in advance, which keeps the estimate unbiased.

use rand::Rng;

use super::grid::Grid;
use crate::control::Control;
use crate::control::Random;

/// Past this inverse temperature hardly a move is accepted.
const COLDEST: f64 = 4.0;
/// Past this one, moves are too rare to be worth much time.
const FROZEN: f64 = 2.5;
const POPULATION: u64 = 300;
/// The cells that one population may hold.
const MOST_CELLS: u64 = 1 << 22;

struct Stage {
    coldness: f64,
    window: u64,
    sweeps: u32,
}

pub(super) struct Schedule {
    order: usize,
    diagonals: bool,
    stages: Vec<Stage>,
    /// Large enough that populations differ by less than their mean, up to order 10 or so.
    pub population: u64,
}

impl Schedule {
    pub(super) fn new(order: usize, diagonals: bool) -> Self {
        let (side, cells) = (order as f64, (order * order) as u64);
        // Each stage changes the weights by about the same small share.
        let ratio = 1.0 + 0.4 / side.sqrt();
        // Cold grids change slowly, so they get more sweeps.
        let stage = |coldness: f64| Stage {
            coldness,
            window: (coldness.sqrt().recip().ceil() as u64).clamp(2, cells - 1),
            sweeps: if coldness > FROZEN {
                1
            } else {
                (1.0 + 10.0 * coldness.min(1.2)) as u32
            },
        };
        let coldnesses =
            std::iter::successors(Some(1.0 / side.powi(5)), |coldness| Some(coldness * ratio));
        let stages = coldnesses
            .take_while(|&coldness| coldness < COLDEST)
            .map(stage)
            .collect();
        Self {
            order,
            diagonals,
            stages,
            population: POPULATION.min(MOST_CELLS / cells).max(1),
        }
    }

    /// The memory of a population of this size and of its offspring.
    pub(super) fn bytes(&self, size: u64) -> u64 {
        2 * size * (self.order * self.order * Grid::BYTES_PER_CELL) as u64
    }

    /// The logarithm of the share of all grids that are magic, or `None` if the stop signal came.
    pub(super) fn cool(&self, size: usize, random: &mut Random, control: &Control) -> Option<f64> {
        let mut grids: Vec<Grid> = (0..size)
            .map(|_| Grid::random(self.order, self.diagonals, random))
            .collect();
        let mut offspring = grids.clone();
        let (mut logarithm, mut reached) = (0.0, 0.0);
        for stage in &self.stages {
            let mut weights: Vec<f64> = grids.iter().map(Grid::energy).collect();
            let (least, step) = (
                weights.iter().copied().fold(f64::INFINITY, f64::min),
                stage.coldness - reached,
            );
            weights
                .iter_mut()
                .for_each(|weight| *weight = (step * (least - *weight)).exp());
            let mean = weights.iter().sum::<f64>() / size as f64;
            (logarithm, reached) = (logarithm + mean.ln() - step * least, stage.coldness);

            // Systematic resampling: one random offset, and then even steps through the weights.
            let (mut parent, mut rest) = (0, random.random::<f64>() * mean);
            for child in &mut offspring {
                while rest >= weights[parent] && parent + 1 < size {
                    (rest, parent) = (rest - weights[parent], parent + 1);
                }
                child.clone_from(&grids[parent]);
                rest += mean;
                for _ in 0..stage.sweeps {
                    if control.stopped() {
                        return None;
                    }
                    child.sweep(stage.coldness as f32, stage.window, random);
                }
            }
            std::mem::swap(&mut grids, &mut offspring);
        }
        let magic = grids.iter().filter(|grid| grid.energy() == 0.0).count();
        Some(logarithm + (magic as f64 / size as f64).ln())
    }
}
