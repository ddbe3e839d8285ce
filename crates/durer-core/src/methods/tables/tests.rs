//! Tables against a brute force and the plain search, with room to spare and with none.

use num_bigint::BigUint;

use super::cases::Tables;
use super::last_part::PartialCount;
use super::schedule::{MEMORY, Schedule};
use super::sweep;
use super::trace::TracedCase;
use crate::methods::trees::greedy_plan;
use crate::model::{Kind, Puzzle, Rules, Shape};
use crate::presolve::System;
use crate::runtime::algorithm::Strategy;
use crate::runtime::control::Control;
use crate::search::SearchTree;
use crate::search::samples::{self, brute_force, system_of};

fn total(tables: &Tables) -> BigUint {
    let count = |case| tables.count(case, &Control::default()).unwrap().unwrap();
    (0..tables.len()).map(|case| count(case).solutions).sum()
}

fn searched(system: &System) -> BigUint {
    let tree = SearchTree::level(system, Strategy::Forced, false).unwrap();
    let counted = PartialCount::of_walk(&tree, tree.walk(&Control::default()), &Control::default());
    counted.unwrap().solutions
}

fn empty(order: usize, rules: Rules) -> System {
    system_of(&Puzzle::empty(order, rules).unwrap()).unwrap()
}

/// Lines of three cells that share none.
fn triples(lines: usize, rules: Rules) -> System {
    let cells: Vec<usize> = (0..3 * lines).collect();
    let shape = Shape::figure(cells.len(), cells.chunks(3).map(Vec::from).collect(), None);
    system_of(&Puzzle::new(shape.unwrap(), vec![None; cells.len()], rules).unwrap()).unwrap()
}

#[test]
fn any_cut_into_cases_counts_what_a_brute_force_finds() {
    for system in samples::all() {
        let expected = BigUint::from(brute_force(&system).len());
        for cases in [1, 60] {
            let mut tables = Tables::new(&system).unwrap();
            tables.cut_into(cases, &Control::default()).unwrap();
            assert_eq!(total(&tables), expected, "{system:?}");
        }
    }
}

#[test]
fn kinds_agree_with_the_search() {
    for &kind in Kind::ALL.iter().filter(|it| it.is_linear()) {
        let rules = Rules::default().kind(kind);
        let copies: crate::Values = "0,0,0,0,1,1,1,1,1,2,2,2,2,3,3,3,3".parse().unwrap();
        for rules in [
            rules.clone().values(0..=2).repeats(true),
            rules.values(copies),
        ] {
            let system = empty(4, rules);
            assert_eq!(
                total(&Tables::new(&system).unwrap()),
                searched(&system),
                "{kind}"
            );
        }
    }
}

#[test]
fn a_sweep_without_memory_counts_the_same_by_more_work() {
    let system = empty(5, Rules::default().values(0..).repeats(true).sum(6));
    let control = Control::default();
    let schedule = Schedule::new(&system, &control).unwrap().unwrap();
    let [roomy, cramped] =
        [MEMORY, 0].map(|memory| sweep::count(&schedule, memory, &control).unwrap());
    assert_eq!(
        [&roomy.solutions, &cramped.solutions],
        [&2_750_715u32.into(); 2]
    );
    assert!(cramped.nodes > roomy.nodes);
}

#[test]
fn pieces_meet_again_between_independent_parts() {
    let system = triples(6, Rules::default().values(1..=20).sum(31));
    let control = Control::default();
    let mut schedule = Schedule::new(&system, &control).unwrap().unwrap();
    let roomy = sweep::count(&schedule, MEMORY, &control).unwrap();
    let meeting = sweep::count(&schedule, 0, &control).unwrap();
    schedule.part_ends.clear();
    let apart = sweep::count(&schedule, 0, &control).unwrap();
    assert_eq!(
        [&meeting.solutions, &apart.solutions],
        [&roomy.solutions; 2]
    );
    let nodes = [roomy.nodes, meeting.nodes, apart.nodes];
    assert!(
        nodes.is_sorted() && meeting.nodes < apart.nodes,
        "{nodes:?}"
    );
}

#[test]
fn independent_parts_multiply_past_any_word() {
    let rules = Rules::default().values(0..=9).repeats(true).sum(13);
    let one = searched(&triples(1, rules.clone()));
    assert_eq!(
        total(&Tables::new(&triples(40, rules)).unwrap()),
        one.pow(40)
    );
}

#[test]
fn a_last_part_that_is_searched_multiplies_too() {
    let system = empty(6, Rules::default().kind(Kind::Concentric));
    let schedule = Schedule::new(&system, &Control::default())
        .unwrap()
        .unwrap();
    assert!(schedule.last_part.is_some());

    // The same with a few clues in the ring, where a search can follow.
    let mut clues = [0; 36];
    clues[..6].copy_from_slice(&[1, 35, 34, 30, 5, 6]);
    let rules = Rules::default().kind(Kind::Concentric);
    let system = system_of(&Puzzle::normal(&clues).unwrap().with_rules(rules).unwrap()).unwrap();
    let tables = Tables::new(&system).unwrap();
    let schedule = tables.schedule(0, &Control::default()).unwrap().unwrap();
    assert!(schedule.last_part.is_some());
    let tree = greedy_plan(&system, &Control::default()).unwrap();
    let planned =
        PartialCount::of_walk(&tree, tree.walk(&Control::default()), &Control::default()).unwrap();
    assert_eq!(total(&tables), planned.solutions);
}

#[test]
fn each_place_is_traced_to_a_solution_of_its_own() {
    let control = Control::default();
    let system = empty(
        3,
        Rules::default()
            .values(0..=2)
            .repeats(true)
            .kind(Kind::Semi)
            .sum(3),
    );
    let schedule = Schedule::new(&system, &control).unwrap().unwrap();
    let traced = TracedCase::new(schedule, MEMORY, &control)
        .unwrap()
        .unwrap();
    let places = Vec::from_iter((0..traced.total()).map(BigUint::from));
    let solutions = traced
        .solutions(&places, system.variables, &control)
        .unwrap();
    assert_eq!(samples::sorted(solutions), brute_force(&system));
}
