//! Small systems for the tests of every search, and a brute force to compare them with.

use std::borrow::Cow;

use rand::Rng;
use rand::seq::index;

use super::walk::{Event, Walk};
use crate::model::{Kind, Puzzle, Rules, Values};
use crate::presolve::{Model, System};
use crate::runtime::algorithm::Strategy;
use crate::runtime::control::Control;

/// `None` if the puzzle fails before any search. It keeps the pool as it is stated.
pub(crate) fn model_of(puzzle: &Puzzle) -> Option<Model<'_>> {
    Model::new(
        Cow::Borrowed(puzzle),
        &Control::default().strategy(Strategy::Support),
    )
    .ok()
}

pub(crate) fn system_of(puzzle: &Puzzle) -> Option<System> {
    model_of(puzzle)?.system(&Control::default()).ok().cloned()
}

/// Order 3 with two clues and no stated sum: ranges and lists, with and without repeats.
pub(crate) fn of_order_three() -> Vec<System> {
    let mut systems = Vec::new();
    for seed in 0..150 {
        let mut random = Control::default().random(seed);
        let listed = (0..12).map(|_| random.random_range(-3..9).into()).collect();
        let mut rules = Rules {
            values: Values::Range(-2, 9),
            repeats: seed % 3 == 0,
            ..Rules::default()
        };
        if seed % 2 == 1 {
            rules.values = Values::List(listed);
        }
        if seed % 5 == 0 {
            rules.kinds.push(Kind::Semi);
        }
        let mut clues = vec![None; 9];
        for _ in 0..2 {
            clues[random.random_range(0..9)] = Some(random.random_range(0..8).into());
        }
        let puzzle = Puzzle::empty(3, rules).unwrap().with_clues(clues);
        systems.extend(system_of(&puzzle));
    }
    systems
}

/// Dürer's square with all but a few cells blanked.
pub(crate) fn of_order_four(clues: usize) -> Vec<System> {
    const DURER: [i64; 16] = [16, 3, 2, 13, 5, 10, 11, 8, 9, 6, 7, 12, 4, 15, 14, 1];
    let sample = |seed: u64| {
        let mut cells = [0; 16];
        for cell in index::sample(&mut Control::default().random(seed), 16, clues) {
            cells[cell] = DURER[cell];
        }
        system_of(&Puzzle::normal(&cells).unwrap()).unwrap()
    };
    (0..6).map(sample).collect()
}

pub(crate) fn all() -> Vec<System> {
    [of_order_three(), of_order_four(5)].concat()
}

/// Every solution, in lexicographic order. An equation is tested once its last variable is filled.
pub(crate) fn brute_force(system: &System) -> Vec<Vec<i64>> {
    let mut values: Vec<i64> = system.pool.iter().collect();
    values.dedup();
    let mut found = Vec::new();
    extend(system, &values, &mut Vec::new(), &mut found);
    found
}

fn extend(system: &System, values: &[i64], filled: &mut Vec<i64>, found: &mut Vec<Vec<i64>>) {
    for equation in &system.equations {
        let terms = equation.terms.iter();
        if terms.clone().all(|term| term.variable < filled.len()) {
            let sum: i64 = terms.map(|term| term.factor * filled[term.variable]).sum();
            if sum != equation.constant {
                return;
            }
        }
    }
    if filled.len() == system.variables {
        found.push(filled.clone());
        return;
    }
    for &value in values {
        if filled.iter().filter(|&&other| other == value).count() < system.pool.copies(value) {
            filled.push(value);
            extend(system, values, filled, found);
            filled.pop();
        }
    }
}

/// The solutions from the walk's position on. It pauses often, and seeks to where it was.
pub(crate) fn solutions(walk: &mut dyn Walk) -> Vec<Vec<i64>> {
    let mut found = Vec::new();
    loop {
        match walk.step(usize::MAX, &mut 50) {
            Event::Solution => found.push(walk.solution()),
            Event::Done => return found,
            Event::Paused | Event::Frontier => assert!(walk.seek(&walk.position(), 0)),
        }
    }
}

pub(crate) fn sorted(mut solutions: Vec<Vec<i64>>) -> Vec<Vec<i64>> {
    solutions.sort();
    solutions
}
