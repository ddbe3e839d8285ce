//! Solves over all the rationals: the general solution, and a pleasant example of it.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use num_integer::Integer;
use rand::Rng;

use super::discrete;
use super::general::formulas;
use super::integers::Goal;
use super::outcome::{Answer, General, Uniqueness};
use crate::model::{Fraction, Puzzle, Rules, Value, Values, common_denominator};
use crate::presolve::{Family, MOST_CELLS_WITH_FORMULAS, Model, Space};
use crate::runtime::Halt;
use crate::runtime::algorithm::Strategy;
use crate::runtime::control::{Control, Log};
use crate::select;

/// The work that goes into an example in distinct positive integers.
const EXAMPLE_SLICES: u64 = 300;
/// Where there is no example in positive integers, random ones are drawn, with this many cells in
/// all.
const SAMPLED_CELLS: usize = 20_000;
/// The parameters of random examples reach one further after this many draws.
const DRAWS_PER_WIDENING: usize = 20;
/// What a figure's lines are taken to have, for the size of its line sum.
const TYPICAL_LINE_CELLS: usize = 3;

pub(super) fn solve(puzzle: &Puzzle, control: &Control, log: &mut Log) -> Result<Answer, Halt> {
    let space = select::rational_space(puzzle, control, log)?;
    if space.free() == 0 {
        return Ok(Answer {
            grid: space.example()?,
            uniqueness: Uniqueness::Unique,
        });
    }
    let grid = match (distinct_positive_example(puzzle, control), &space) {
        (Some(grid), _) => grid,
        (None, Space::Eliminated(family)) => best_sample(puzzle, family, control)?,
        (None, Space::Spanned(_) | Space::Multiplied(_)) => space.example()?,
    };
    let general = match &space {
        Space::Eliminated(_) if grid.len() <= MOST_CELLS_WITH_FORMULAS => {
            formulas(puzzle, space.free(), control)?
        }
        _ => General {
            free: space.free(),
            cells: None,
            sum_name: None,
            sum: None,
            bound_letters: Vec::new(),
        },
    };
    Ok(Answer {
        grid,
        uniqueness: Uniqueness::Infinite(general),
    })
}

fn distinct_positive_example(puzzle: &Puzzle, control: &Control) -> Option<Vec<Value>> {
    let rules = Rules {
        values: Values::From(1),
        repeats: false,
        ..puzzle.rules().clone()
    };
    let control = control.quiet().strategy(Strategy::Auto);
    let model = Model::new(Cow::Owned(puzzle.with_rules(rules).ok()?), &control).ok()?;
    let answer = discrete::solve(
        &model,
        Goal::attempt(EXAMPLE_SLICES),
        &control,
        &mut Log::new(),
    );
    Some(answer.ok()?.grid)
}

/// What makes an example unpleasant, worst first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    /// The checker would refuse it.
    is_past_limit: bool,
    new_fractions: usize,
    repeats: usize,
    not_positive: usize,
}

impl Flaws {
    /// `denominator` is that of the clues.
    fn of(grid: &[Value], denominator: i128) -> Self {
        Self {
            is_past_limit: common_denominator(grid.iter().copied()).is_err(),
            new_fractions: grid
                .iter()
                .filter(|value| denominator % i128::from(value.denominator()) != 0)
                .count(),
            repeats: grid.len() - grid.iter().collect::<HashSet<_>>().len(),
            not_positive: grid.iter().filter(|value| value.numerator() <= 0).count(),
        }
    }
}

/// The least flawed of some random members whose cells are about as large as the clues.
fn best_sample(puzzle: &Puzzle, family: &Family, control: &Control) -> Result<Vec<Value>, Halt> {
    let cells = puzzle.shape().cells();
    let clues: Vec<Value> = puzzle.clues().iter().flatten().copied().collect();
    let mut denominator = 1;
    for value in clues.iter().chain(&puzzle.rules().sum) {
        denominator = i128::from(value.denominator()).lcm(&denominator);
    }
    let total: i128 = clues
        .iter()
        .map(|clue| clue.scaled(denominator as i64))
        .sum();
    let typical_cell = total / clues.len().max(1) as i128;
    let line_cells = puzzle.shape().order().unwrap_or(TYPICAL_LINE_CELLS) as i128;
    let typical_sum = typical_cell * line_cells;

    let mut random = control.random(0);
    let mut samples = Vec::new();
    for draw in 0..(SAMPLED_CELLS / cells).max(1) {
        let reach = (cells + draw / DRAWS_PER_WIDENING) as i128;
        let mut parameters = HashMap::new();
        for &column in &family.free {
            let typical = if column == family.elimination.sum_column() {
                typical_sum
            } else {
                typical_cell
            };
            parameters.insert(
                column,
                Fraction::new(typical + random.random_range(-reach..=reach), denominator),
            );
        }
        samples.extend(family.member(|column| parameters[&column]).ok());
    }
    // Clues or a sum near the limit can push every draw past it. Parameters of 0, or equal shares
    // of the sum, may stay inside.
    let share = puzzle.rules().sum.map(|sum| sum.widen() / line_cells);
    for parameter in [0.into()].into_iter().chain(share) {
        samples.extend(family.member(|_| parameter).ok());
    }
    let best = samples
        .into_iter()
        .min_by_key(|grid| Flaws::of(grid, denominator));
    best.ok_or(Halt::OVERFLOW)
}
