//! The methods that look for a solution. Each works in slices of about a millisecond, counted and not timed.

use rand::Rng;

use crate::Control;
use crate::algebra::{BLANK, Halt, Problem, System};
use crate::construct::Construction;
use crate::control::Random;
use crate::local::{self, Anneal};
use crate::model::Kind;
use crate::model::symmetry::Turn;
use crate::search::{Choice, Engine, Probe, Step, Table, Walk, restarts};

/// The steps of local search in a slice.
const LOCAL_SLICE: u64 = 250_000;

/// The most values in a window of a wide pool.
pub(super) const WIDEST_WINDOW: i64 = 2000;

pub(super) enum Finding {
    Solution(Vec<i64>),
    /// Every solution has been reported.
    Exhausted,
    Nothing,
}

/// What a turn took.
#[derive(Default)]
pub(super) struct Cost {
    pub slices: f64,
    pub nodes: u64,
}

pub(super) type Finder<'a> = Box<dyn FnMut(&mut Cost) -> Result<Finding, Halt> + 'a>;

fn finding(step: Step, solution: impl FnOnce() -> Vec<i64>) -> Finding {
    match step {
        Step::Solution => Finding::Solution(solution()),
        Step::Done => Finding::Exhausted,
        _ => Finding::Nothing,
    }
}

/// The engine's own walk, from start to end.
pub(super) fn walking(engine: &Engine) -> Finder<'_> {
    let mut walk = engine.walk();
    Box::new(move |cost| {
        let step = walk.step(usize::MAX, &mut { engine.slice });
        *cost = Cost {
            slices: 1.0,
            nodes: walk.take_nodes(),
        };
        Ok(finding(step, || walk.solution()))
    })
}

pub(super) fn restarting(table: &Table, random: Random) -> Finder<'_> {
    let mut probe = restarts(table, random);
    Box::new(move |cost| Ok(run_probe(&mut *probe, table, 1, cost)))
}

fn run_probe(probe: &mut dyn Probe, table: &Table, slices: u64, cost: &mut Cost) -> Finding {
    let allowed = slices * table.support_slice();
    let mut budget = allowed;
    let step = probe.step(&mut budget);
    *cost = Cost {
        slices: slices as f64,
        nodes: allowed - budget,
    };
    finding(step, || probe.solution())
}

pub(super) fn repairing<'a>(
    problem: &'a Problem,
    mut random: Random,
    control: Control<'a>,
) -> Finder<'a> {
    let mut numbers = 0..;
    Box::new(move |cost| {
        let mut work = 0;
        let filled = local::attempt(
            problem,
            numbers.next().unwrap_or(0),
            &mut random,
            &control,
            &mut work,
        );
        *cost = Cost {
            slices: 0.05 + work as f64 / LOCAL_SLICE as f64,
            nodes: 0,
        };
        Ok(filled.map_or(Finding::Nothing, Finding::Solution))
    })
}

pub(super) fn annealing<'a>(
    mut anneal: Anneal,
    mut random: Random,
    control: Control<'a>,
) -> Finder<'a> {
    let mut sweeps = 100;
    Box::new(move |cost| {
        sweeps = (sweeps + sweeps / 8).min(100_000);
        cost.slices =
            0.05 + 10.0 * anneal.cool(sweeps, &mut random, &control) as f64 / LOCAL_SLICE as f64;
        Ok(if anneal.is_solved() {
            Finding::Solution(anneal.values())
        } else {
            Finding::Nothing
        })
    })
}

/// A square of a kind in evenly spaced values needs no search, if some image of it keeps the clues.
pub(super) fn constructed(problem: &Problem, control: &Control) -> Option<Vec<i64>> {
    let (puzzle, cells) = (problem.puzzle, problem.given.len());
    let order = puzzle
        .shape()
        .order()
        .filter(|&order| order > 5 && !puzzle.rules().is_plain() && !puzzle.has_ties())?;
    let square = Construction::of_kinds(order, &puzzle.rules().kinds)
        .ok()?
        .ok()?;
    // Any run of consecutive values will do, if it has the right sum.
    let excess = problem
        .row_total()
        .map_or(0, |total| 2 * total - (order * (cells - 1)) as i64);
    let first =
        Some(excess / (2 * order as i64)).filter(|first| first * 2 * order as i64 == excess)?;
    let grid: Vec<i64> = (0..order)
        .flat_map(|row| square.row(row))
        .map(|value| first + value - 1)
        .collect();
    // These kinds stay what they are when the rows and columns are rotated, so one clue can always be met.
    let wraps = puzzle
        .rules()
        .kinds
        .iter()
        .all(|kind| matches!(kind, Kind::Pandiagonal | Kind::MostPerfect));
    let clue = problem
        .given
        .iter()
        .position(|&given| given != BLANK)
        .filter(|_| wraps);
    Turn::all()
        .cycle()
        .skip(control.seed as usize % 8)
        .take(8)
        .find_map(|turn| {
            let mut image: Vec<i64> = turn.image(order, &grid).collect();
            if let Some(cell) = clue {
                let place = image
                    .iter()
                    .position(|&value| value == problem.given[cell])?;
                image.rotate_left((place / order + order - cell / order) % order * order);
                image
                    .chunks_mut(order)
                    .for_each(|row| row.rotate_left((place + order - cell % order) % order));
            }
            let pairs = || image.iter().copied().zip(problem.given.iter().copied());
            let fits = pairs().all(|(value, given)| {
                if given == BLANK {
                    problem.supply.copies(value) > 0
                } else {
                    value == given
                }
            });
            fits.then(|| {
                pairs()
                    .filter(|pair| pair.1 == BLANK)
                    .map(|pair| pair.0)
                    .collect()
            })
        })
}

/// Searches ever wider windows of a large pool, so that the solution found is a small one.
pub(super) fn narrowing(system: &System, mut random: Random) -> Finder<'_> {
    let (low, high) = system.supply.ends();
    let sums = system
        .equations
        .iter()
        .filter(|equation| equation.terms.iter().all(|term| term.1 == 1));
    let mean = sums
        .max_by_key(|equation| equation.terms.len())
        .map(|equation| equation.constant / equation.terms.len() as i64);
    let mut attempt = 0u32;
    Box::new(move |cost| {
        let width = ((system.variables as f64 * 1.4f64.powi((attempt % 12) as i32)) as i64)
            .min(WIDEST_WINDOW);
        let start = mean.map_or(low, |mean| (mean - width / 2).min(high - width).max(low));
        let mut window = system.clone();
        window
            .supply
            .narrow(start, window.supply.after(start, width as usize));
        attempt += 1;
        let table = Table::new(&window)?;
        let mut probe = restarts(&table, rand::SeedableRng::from_rng(&mut random));
        Ok(
            match run_probe(
                &mut *probe,
                &table,
                (2 + u64::from(attempt / 4)).min(100),
                cost,
            ) {
                Finding::Exhausted => Finding::Nothing,
                finding => finding,
            },
        )
    })
}

/// Descends a plan with random jumps of growing size, for ranges that are too wide to walk through.
pub(super) fn diving(engine: &Engine, mut random: Random) -> Finder<'_> {
    let (mut walk, mut attempt) = (engine.walk(), 0);
    Box::new(move |cost| {
        attempt += 1;
        let solution = dive(&mut *walk, 2 + attempt / 200 % 50, &mut random);
        let nodes = walk.take_nodes();
        *cost = Cost {
            slices: 0.01 + nodes as f64 / engine.slice as f64,
            nodes,
        };
        Ok(solution.map_or(Finding::Nothing, Finding::Solution))
    })
}

fn dive(walk: &mut dyn Walk, bits: u32, random: &mut Random) -> Option<Vec<i64>> {
    const PATIENCE: u64 = 100;
    let mut path: Vec<Choice> = Vec::new();
    loop {
        let depth = path.len();
        walk.seek(&path, depth);
        match walk.step(depth + 1, &mut { PATIENCE }) {
            Step::Solution => return Some(walk.solution()),
            Step::Frontier => path = walk.path().to_vec(),
            _ => return None,
        }
        for bits in (0..=bits).rev().step_by(2) {
            let mut further = path.clone();
            further[depth].value += random.random_range(0..1 << bits);
            walk.seek(&further, depth);
            if walk.step(depth + 1, &mut { PATIENCE }) == Step::Frontier {
                path = walk.path().to_vec();
                break;
            }
        }
    }
}
