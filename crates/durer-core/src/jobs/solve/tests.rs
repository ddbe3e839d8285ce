//! A first solution never takes much more work than all of them do.

use std::borrow::Cow;

use rand::Rng;
use rand::seq::IteratorRandom;

use super::portfolio::Shared;
use super::solve_first;
use super::units::UnitQueue;
use crate::methods::Purpose;
use crate::model::{Puzzle, Rules, Value, Values};
use crate::presolve::Model;
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::{Finder, Finding};
use crate::runtime::race::{Budget, Portfolios};
use crate::select;

/// A puzzle whose count takes more slices than this is left out.
const MOST_SLICES: f64 = 600.0;

/// A sparse square of order 6 with some of its cells as clues. Its values may repeat.
fn sparse_puzzle(random: &mut Random) -> Puzzle {
    let empty = Puzzle::empty(6, Rules::default()).unwrap();
    let mut grid = [0; 36];
    for _ in 0..3 {
        let control = Control::default()
            .seed(random.random())
            .node_limit(u64::MAX);
        let (report, factor) = (
            solve_first(&empty, &control).unwrap(),
            random.random_range(1..40),
        );
        for (cell, value) in grid
            .iter_mut()
            .zip(&report.outcome.solution().unwrap().grid)
        {
            *cell += factor * value.numerator();
        }
    }
    let (mut clues, count) = (vec![None; grid.len()], random.random_range(0..6));
    for cell in (0..grid.len()).choose_multiple(random, count) {
        clues[cell] = Some(Value::from(grid[cell]));
    }
    let pool = Values::List(grid.map(Value::from).to_vec());
    empty
        .with_rules(Rules::default().values(pool))
        .unwrap()
        .with_clues(clues)
}

/// The slices until a turn finds what is wanted, unless they are more than `most`.
fn slices_until(
    finder: &mut dyn Finder,
    is_wanted: fn(&Finding) -> bool,
    most: f64,
) -> Option<f64> {
    let mut slices = 0.0;
    while slices <= most {
        let turn = finder.take_turn().unwrap();
        slices += turn.slices;
        if is_wanted(&turn.finding) {
            return Some(slices);
        }
    }
    None
}

#[test]
fn a_first_solution_takes_at_most_three_times_the_work_of_a_count() {
    let (control, mut tested) = (Control::default(), 0);
    for seed in 0..16 {
        let puzzle = sparse_puzzle(&mut control.random(seed));
        let model = Model::new(Cow::Borrowed(&puzzle), &control).unwrap();
        let chosen = select::quickest(&model, Purpose::Count, f64::INFINITY, &control).unwrap();
        let units = UnitQueue::new(chosen.enumerator);
        let is_end = |finding: &Finding| *finding == Finding::Exhausted;
        let Some(count) = slices_until(&mut *units.finder(control), is_end, MOST_SLICES) else {
            continue;
        };
        let budget = Budget {
            verdict: 0.0,
            total: f64::INFINITY,
        };
        let shared = Shared::new(&model, 1, budget, &control);
        let is_solution = |finding: &Finding| matches!(finding, Finding::Solution(_));
        let first = slices_until(
            &mut shared.finders(0, control),
            is_solution,
            3.0 * count + 100.0,
        );
        assert!(
            first.is_some(),
            "seed {seed}, whose count takes {count} slices"
        );
        tested += 1;
    }
    assert!(tested >= 6, "{tested}");
}
