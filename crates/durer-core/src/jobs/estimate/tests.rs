//! Each sampler's errors against exact counts, on puzzles that `estimate` itself would count.

use super::*;
use crate::model::{Kind, Rules, Shape};
use crate::presolve::Model;
use crate::search::samples::model_of;

const SEEDS: u64 = 12;

fn assert_errors_are_honest(puzzle: &Puzzle, samples: u64, sampler: impl Fn(&Model) -> Estimator) {
    let control = Control::default();
    let exact = count(puzzle, &control)
        .unwrap()
        .outcome
        .total()
        .unwrap()
        .log10();
    let sampler = sampler(&model_of(puzzle).unwrap());
    let miss = |seed| {
        let found = sampler.run(Some(samples), &control.seed(seed));
        Some((found.log10_total? - exact) / found.log10_error?)
    };
    let misses: Vec<f64> = (0..SEEDS).filter_map(miss).collect();
    let squares: f64 = misses.iter().map(|miss| miss * miss).sum();
    let spread = (squares / misses.len() as f64).sqrt();
    assert!(
        misses.len() as u64 >= SEEDS - 2 && (0.4..1.7).contains(&spread),
        "{puzzle:?}, in standard errors: {misses:?}"
    );
}

fn with_clues() -> Puzzle {
    "? ? 1 ? ? / ? ? ? ? ? / ? ? 13 ? ? / ? 12 ? ? ? / ? ? ? ? ?"
        .parse()
        .unwrap()
}

#[test]
fn a_descent_has_honest_errors_for_clues_kinds_pools_and_figures() {
    let sides = vec![
        vec![0, 1, 2, 3, 4],
        vec![4, 5, 6, 7, 8],
        vec![8, 9, 10, 11, 0],
    ];
    let triangle = Shape::figure(12, sides, None).unwrap();
    for puzzle in [
        with_clues(),
        Puzzle::empty(5, Rules::default().kind(Kind::Associative)).unwrap(),
        Puzzle::empty(4, Rules::default().values(0..=6).repeats(true)).unwrap(),
        Puzzle::empty(3, Rules::default().values(1..=700)).unwrap(),
        Puzzle::new(triangle, vec![None; 12], Rules::default()).unwrap(),
    ] {
        assert_errors_are_honest(&puzzle, 2400, |model| {
            Estimator::Descent(Box::new(Descent::new(model, &Control::default()).unwrap()))
        });
    }
}

#[test]
fn cooling_has_honest_errors_with_clues() {
    assert_errors_are_honest(&with_clues(), 4000, |model| {
        Estimator::Cooling(Cooling::new(Geometry::new(&model.problem).unwrap()))
    });
}
