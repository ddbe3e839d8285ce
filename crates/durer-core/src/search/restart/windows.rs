//! Restarts on ever wider windows of a large pool, so that the solution found is a small one.

use rand::SeedableRng;

use super::runs::restarts;
use crate::presolve::{Interval, System};
use crate::runtime::Halt;
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::{Finder, Finding, Turn};
use crate::search::pruning::ranked::RankedSystem;

/// The most values in a window.
pub(crate) const WIDEST_WINDOW: i64 = 2000;
/// The first window has a value for each variable, and each attempt widens it by this factor.
const GROWTH: f64 = 1.4;
/// The windows start narrow again after this many attempts.
const WINDOWS_PER_ROUND: u32 = 12;
/// An attempt gets this many slices, and one more for every few attempts before it.
const FIRST_SLICES: u32 = 2;
const ATTEMPTS_PER_EXTRA_SLICE: u32 = 4;
const MOST_SLICES: u32 = 100;

pub(crate) struct Windows<'a> {
    system: &'a System,
    /// The mean value of the longest line whose sum is known. Windows are centred on it.
    mean: Option<i64>,
    attempts: u32,
    random: Random,
    control: Control<'a>,
}

impl<'a> Windows<'a> {
    pub(crate) fn new(system: &'a System, random: Random, control: Control<'a>) -> Self {
        let sums = system.equations.iter().filter(|equation| equation.is_sum());
        let longest = sums.max_by_key(|equation| equation.terms.len());
        let mean = longest.map(|equation| equation.constant / equation.terms.len() as i64);
        Self {
            system,
            mean,
            attempts: 0,
            random,
            control,
        }
    }

    fn next_window(&mut self) -> System {
        let Interval { low, high } = self.system.pool.ends();
        let growth = GROWTH.powi((self.attempts % WINDOWS_PER_ROUND) as i32);
        let width = WIDEST_WINDOW.min((self.system.variables as f64 * growth) as i64);
        let start = self
            .mean
            .map_or(low, |mean| (mean - width / 2).min(high - width).max(low));
        let mut window = self.system.clone();
        window
            .pool
            .restrict(start, window.pool.after(start, width as usize));
        self.attempts += 1;
        window
    }
}

impl Finder for Windows<'_> {
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        let table = RankedSystem::new(&self.next_window())?;
        let mut search = restarts(&table, Random::from_rng(&mut self.random), &self.control);
        let slices = MOST_SLICES.min(FIRST_SLICES + self.attempts / ATTEMPTS_PER_EXTRA_SLICE);
        let mut attempt = Turn {
            finding: Finding::Nothing,
            slices: slices.into(),
            nodes: 0,
        };
        for _ in 0..slices {
            let turn = search.take_turn()?;
            attempt.nodes += turn.nodes;
            match turn.finding {
                Finding::Nothing => {}
                // That is true of this window only.
                Finding::Exhausted => break,
                finding => return Ok(Turn { finding, ..attempt }),
            }
        }
        Ok(attempt)
    }
}
