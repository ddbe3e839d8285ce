//! Each part of local search on its own, and both finders against the checker.

use rand::Rng;

use super::finder::Repair;
use super::grid::WorkingGrid;
use super::spares::SpareValues;
use super::subset::SubsetSum;
use super::values::ValueSubset;
use super::{close, repair};
use crate::methods::construct::{Classic, Construction};
use crate::model::check::check;
use crate::model::{Kind, Puzzle, Rules, Shape, Value, Values};
use crate::presolve::Problem;
use crate::runtime::control::Control;
use crate::runtime::finder::{Finder, Finding};
use crate::search::samples::model_of;

/// Enough for any puzzle here, and few enough that a failing test ends.
const MOST_TURNS: usize = 200;

fn problem(puzzle: &Puzzle) -> Problem<'_> {
    model_of(puzzle).unwrap().problem
}

fn empty(order: usize, values: Values, sum: Option<i64>) -> Puzzle {
    let rules = Rules {
        values,
        sum: sum.map(Value::from),
        ..Rules::default()
    };
    Puzzle::empty(order, rules).unwrap()
}

/// A magic square with every seventh cell given.
fn sparse(order: usize) -> Puzzle {
    let square = Construction::new(order, Classic::Matlab).unwrap().unwrap();
    let mut clues = vec![None; order * order];
    for (cell, value) in square.grid().into_iter().enumerate().step_by(7) {
        clues[cell] = Some(value);
    }
    Puzzle::new(Shape::square(order).unwrap(), clues, Rules::default()).unwrap()
}

fn first_solution(finder: &mut impl Finder) -> Vec<i64> {
    for _ in 0..MOST_TURNS {
        match finder.take_turn().unwrap().finding {
            Finding::Solution(filled) => return filled,
            finding => assert_eq!(finding, Finding::Nothing),
        }
    }
    panic!("no solution in {MOST_TURNS} turns");
}

#[test]
fn a_subset_has_its_sum_and_is_seldom_missed() {
    let mut random = Control::default().random(0);
    let mut subsets = SubsetSum::default();
    let mut found = 0;
    for _ in 0..100 {
        let items: Vec<i64> = (0..20).map(|_| random.random_range(-200..=200)).collect();
        let target = items.iter().step_by(3).sum();
        if let Some(subset) = subsets.find(items.iter().copied(), target, &mut 0) {
            let chosen = (0..items.len()).filter(|index| subset & (1 << index) != 0);
            assert_eq!(chosen.map(|index| items[index]).sum::<i64>(), target);
            found += 1;
        }
    }
    assert!(found >= 80, "{found}");
    assert_eq!(subsets.find([2, 4, -6].into_iter(), 3, &mut 0), None);
    assert_eq!(subsets.find([2, -2].into_iter(), 0, &mut 0), Some(0));
}

#[test]
fn spares_lend_only_what_the_pool_has() {
    let puzzle = empty(3, Values::Range(0, 19), None);
    let problem = problem(&puzzle);
    let mut spares = SpareValues::new(&problem.pool, &[1, 2]);
    assert!(!spares.trade(&[1], &[2]), "in use");
    assert!(!spares.trade(&[1], &[20]), "outside the pool");
    assert!(!spares.trade(&[1, 2], &[5, 5]), "only one copy");
    assert!(spares.trade(&[1, 2], &[2, 5]));
    assert!(spares.trade(&[5], &[1]), "given back");
}

#[test]
fn a_subset_has_distinct_values_with_the_total_of_its_sum() {
    let mut random = Control::default().random(0);
    for sum in [None, Some(500)] {
        let puzzle = empty(6, Values::Range(0, 200), sum);
        let problem = problem(&puzzle);
        for attempt in 0..10 {
            let mut subset = ValueSubset::draw(&problem, 6, attempt, &mut random).unwrap();
            assert_eq!(subset.values.iter().sum::<i64>(), 6 * subset.sum);
            assert!(sum.is_none_or(|sum| sum == subset.sum));
            subset.values.sort_unstable();
            subset.values.dedup();
            assert_eq!(subset.values.len(), 36);
        }
    }
}

#[test]
fn each_phase_does_its_part_and_keeps_the_errors_true() {
    let control = Control::default();
    let mut random = control.random(0);
    let puzzle = sparse(30);
    let problem = problem(&puzzle);
    let mut draft = WorkingGrid::random(&problem, 0, &mut random).unwrap();
    let energy = |draft: &WorkingGrid| draft.errors.iter().map(|error| error * error).sum::<i64>();

    let at_first = energy(&draft);
    draft.anneal(30, &mut random, &control);
    assert!(draft.errors_are_true());
    assert!(energy(&draft) < at_first / 100);

    assert!(close::diagonals_and_short_lines(
        &mut draft,
        &mut random,
        &control
    ));
    for line in draft.geometry.diagonals() {
        assert_eq!(draft.errors[line], 0);
        assert!(draft.geometry.cells(line).all(|cell| !draft.movable[cell]));
    }

    assert!(repair::rows_and_columns(
        &mut draft,
        8,
        &mut random,
        &control
    ));
    assert!(draft.errors_are_true());
    assert_eq!(energy(&draft), 0);
}

#[test]
fn repair_solves_plain_squares() {
    let control = Control::default();
    for puzzle in [
        sparse(12),
        empty(9, Values::Normal, None),
        empty(8, Values::From(1), Some(8000)),
    ] {
        let problem = problem(&puzzle);
        let filled = first_solution(&mut Repair::new(&problem, control.random(0), control));
        assert!(check(&puzzle, &problem.values(&filled)).unwrap().is_valid());
    }
}

#[test]
fn repair_finds_nothing_in_a_family_or_once_stopped() {
    let family = Rules {
        kinds: vec![Kind::Pandiagonal],
        ..Rules::default()
    };
    let running = Control::default();
    for (puzzle, control) in [
        (Puzzle::empty(7, family).unwrap(), running),
        (sparse(30), running.stop_when(&|| true)),
    ] {
        let problem = problem(&puzzle);
        let turn = Repair::new(&problem, control.random(0), control)
            .take_turn()
            .unwrap();
        assert_eq!(turn.finding, Finding::Nothing);
        assert!(turn.slices > 0.0);
    }
}
