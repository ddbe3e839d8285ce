//! The guided searches against the pruning levels, and each instruction set against the others.

use std::collections::BTreeSet;

use fearless_simd::Level as InstructionSet;
use rand::Rng;
use rand::seq::index;

use super::beam::Beam;
use super::dive::Dive;
use super::method::estimate;
use super::reduced::Reduced;
use crate::jobs::solve::one_grid;
use crate::model::{Kind, Puzzle, Rules, Value, Values};
use crate::presolve::{Equation, Pool, System, Term};
use crate::runtime::Halt;
use crate::runtime::algorithm::Strategy;
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::{Finder, Finding};
use crate::search::{SearchTree, samples};

type SolutionSet = Vec<Vec<i64>>;

/// `None` if that proves that there is no solution.
fn reduced(system: &System) -> Option<Reduced> {
    match Reduced::new(system, &Control::default()) {
        Err(Halt::Impossible(_)) => None,
        result => Some(result.unwrap()),
    }
}

/// All that a dive reports, in order.
fn dived(system: &System, seed: u64, set: InstructionSet) -> SolutionSet {
    let (control, mut found) = (Control::default(), Vec::new());
    let Some(reduced) = reduced(system) else {
        return found;
    };
    let mut dive = Dive::new(&reduced, control.random(seed), control)
        .unwrap()
        .unwrap();
    dive.instruction_set = set;
    loop {
        match dive.take_turn().unwrap().finding {
            Finding::Solution(solution) => found.push(solution),
            Finding::Exhausted => return found,
            Finding::Nothing | Finding::GaveUp => {}
        }
    }
}

/// What a beam reports in its first turns.
fn beamed(system: &System, seed: u64, set: InstructionSet) -> SolutionSet {
    let (control, mut found) = (Control::default(), Vec::new());
    let Some(reduced) = reduced(system) else {
        return found;
    };
    let mut beam = Beam::new(&reduced, control.random(seed), control);
    beam.instruction_set = set;
    for _ in 0..5 {
        if let Finding::Solution(solution) = beam.take_turn().unwrap().finding {
            found.push(solution);
        }
    }
    found
}

/// Returns whether the beam found a solution.
fn assert_agree(system: &System, seed: u64, expected: &SolutionSet) -> bool {
    let (fastest, portable) = (InstructionSet::new(), InstructionSet::baseline());
    let found = dived(system, seed, fastest);
    assert_eq!(found, dived(system, seed, portable));
    assert!(
        BTreeSet::from_iter(&found).into_iter().eq(expected),
        "{system:?}"
    );

    let found = beamed(system, seed, fastest);
    assert_eq!(found, beamed(system, seed, portable));
    assert!(
        found.iter().all(|it| expected.binary_search(it).is_ok()),
        "{system:?}"
    );
    !found.is_empty()
}

/// Any factors, copies among the values, and sometimes pairs, or a constant that is off by one.
fn random_system(random: &mut Random) -> System {
    let variables = random.random_range(1..=8);
    let span = [4, 12, 5000][random.random_range(0..3)];
    let mut planted: Vec<i64> = (0..variables)
        .map(|_| random.random_range(0..=span))
        .collect();
    let mut equations = Vec::new();
    if random.random_bool(0.3) {
        for one in (0..variables / 2).map(|pair| 2 * pair) {
            planted[one + 1] = span - planted[one];
            let terms = vec![Term::new(one, 1), Term::new(one + 1, 1)];
            equations.push(Equation {
                terms,
                constant: span,
            });
        }
    }
    for _ in 0..random.random_range(0..4) {
        let length = random.random_range(1..=variables);
        let mut cells = index::sample(random, variables, length).into_vec();
        cells.sort_unstable();
        let term = |cell| Term::new(cell, [1, 1, 1, -1, 2, -3][random.random_range(0..6)]);
        let terms: Vec<Term> = cells.into_iter().map(term).collect();
        let sum: i64 = terms
            .iter()
            .map(|term| term.factor * planted[term.variable])
            .sum();
        let constant = sum + i64::from(random.random_bool(0.1));
        equations.push(Equation { terms, constant });
    }
    planted.sort_unstable();
    System::of(variables, equations, Pool::listed(planted, false))
}

#[test]
fn any_equations_and_copies_match_brute_force() {
    let (mut solvable, mut beam_solved) = (0, 0);
    for seed in 0..600 {
        let system = random_system(&mut Control::default().random(seed));
        let expected = samples::brute_force(&system);
        solvable += u32::from(!expected.is_empty());
        beam_solved += u32::from(assert_agree(&system, seed, &expected));
    }
    assert!((400..600).contains(&solvable), "{solvable}");
    assert!(
        beam_solved * 100 > solvable * 95,
        "{beam_solved} of {solvable}"
    );
}

fn with_blanks(square: &Puzzle, grid: &[Value], blanks: usize, random: &mut Random) -> System {
    let mut clues: Vec<_> = grid.iter().copied().map(Some).collect();
    for cell in index::sample(random, grid.len(), blanks) {
        clues[cell] = None;
    }
    samples::system_of(&square.with_clues(clues)).unwrap()
}

#[test]
fn squares_match_the_pruning_levels() {
    let doubled = Values::List((0..36).map(|value| (value / 2 * 3).into()).collect());
    let mut total = 0;
    for (order, rules, blanks) in [
        (4, Rules::default(), 13),
        (5, Rules::default(), 18),
        (6, Rules::default(), 22),
        (7, Rules::default(), 25),
        (9, Rules::default(), 30),
        (5, Rules::default().kind(Kind::Semi), 15),
        (5, Rules::default().kind(Kind::Pandiagonal), 22),
        (7, Rules::default().kind(Kind::Associative), 32),
        (6, Rules::default().kind(Kind::Concentric), 24),
        (6, Rules::default().values(doubled), 17),
    ] {
        let square = Puzzle::empty(order, rules).unwrap();
        for seed in 0..4 {
            let control = Control::default().seed(seed);
            let grid = one_grid(&square, u64::MAX, &control).unwrap();
            let system = with_blanks(&square, &grid, blanks, &mut control.random(0));
            let pruning = SearchTree::level(&system, Strategy::Support, false).unwrap();
            let expected = samples::sorted(samples::solutions(
                pruning.walk(&Control::default()).as_mut(),
            ));
            assert_agree(&system, seed, &expected);
            total += expected.len();
        }
    }
    assert!(total > 200, "{total}");
}

#[test]
fn the_estimate_is_near_the_published_count_of_order_five() {
    let system = samples::system_of(&Puzzle::empty(5, Rules::default()).unwrap()).unwrap();
    let estimate = estimate(&reduced(&system).unwrap(), &Control::default()).unwrap();
    assert!(
        (estimate - (8.0 * 275_305_224f32).ln()).abs() < 1.0,
        "{estimate}"
    );
}

#[test]
fn the_rings_of_a_concentric_square_become_pairs() {
    let puzzle = Puzzle::empty(7, Rules::default().kind(Kind::Concentric)).unwrap();
    let reduced = reduced(&samples::system_of(&puzzle).unwrap()).unwrap();
    assert_eq!((reduced.cells(), reduced.variables.len()), (48, 24));
    // A top row and a left column for each of three rings.
    assert_eq!(reduced.equations.len(), 6);
}
