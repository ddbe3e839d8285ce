//! From puzzle to method. A change of threshold that moves a row here is a change to measure.

use std::sync::Mutex;

use super::entrants::Role::{
    self, Beam, Descents, Dive, GuessingBeam, Regular, Repair, Restarts, Reversible, Walk, Windows,
};
use super::{admits, guided_schedule, portfolio};
use crate::jobs::count::count;
use crate::jobs::list::{Listing, solutions};
use crate::jobs::solve::solve_first;
use crate::methods::construct::{Classic, Construction};
use crate::model::Kind::{Associative, Concentric, MostPerfect, Pandiagonal, Semi};
use crate::model::{Kind, Puzzle, Rules, Value, Values};
use crate::presolve::{Problem, System};
use crate::runtime::algorithm::{Algorithm, Decision, Strategy};
use crate::runtime::control::Control;

fn empty(order: usize, kinds: &[Kind], values: Values) -> Puzzle {
    Puzzle::empty(
        order,
        Rules {
            values,
            kinds: kinds.to_vec(),
            ..Rules::default()
        },
    )
    .unwrap()
}

fn normal(order: usize, kinds: &[Kind]) -> Puzzle {
    empty(order, kinds, Values::Normal)
}

fn with_repeats(order: usize, largest: i64) -> Puzzle {
    Puzzle::empty(order, Rules::default().values(0..=largest).repeats(true)).unwrap()
}

/// So far apart that a plan's own estimate of its tree is far too low.
fn five_runs() -> Values {
    Values::List(
        (0..25)
            .map(|rank| Value::from(rank / 5 * 100 + rank % 5))
            .collect(),
    )
}

/// A normal square with this many clues, spread over the grid.
fn with_clues(order: usize, clues: usize) -> Puzzle {
    let square = Construction::new(order, Classic::Matlab).unwrap().unwrap();
    let grid: Vec<i64> = (0..order).flat_map(|row| square.row(row)).collect();
    let mut given = vec![None; grid.len()];
    // The stride shares no factor with any order here.
    for cell in (0..clues).map(|clue| clue * 37 % grid.len()) {
        given[cell] = Some(Value::from(grid[cell]));
    }
    normal(order, &[]).with_clues(given)
}

/// The first method that a job announces. The job is stopped there.
fn first_choice(job: impl FnOnce(&Control)) -> &'static str {
    let first: Mutex<Option<Algorithm>> = Mutex::new(None);
    let observer = |decision: Decision| _ = first.lock().unwrap().get_or_insert(decision.algorithm);
    let has_chosen = || first.lock().unwrap().is_some();
    job(&Control::default()
        .on_decision(&observer)
        .stop_when(&has_chosen));
    first.lock().unwrap().map_or("screening", Algorithm::name)
}

#[test]
fn counts() {
    for (puzzle, method) in [
        (normal(3, &[]), "plan"),
        (normal(4, &[]), "plan"),
        (normal(5, &[]), "line-kernel"),
        (normal(5, &[Semi]), "line-kernel"),
        (with_clues(5, 2), "line-kernel"),
        (with_clues(5, 10), "plan"),
        (empty(5, &[], Values::Range(1, 26)), "line-kernel"),
        (empty(5, &[], five_runs()), "line-kernel"),
        (with_repeats(6, 2), "tables"),
        (with_repeats(3, 2), "plan"),
        (normal(6, &[Concentric]), "tables"),
        (normal(6, &[]), "line-kernel"),
        (normal(6, &[Semi]), "line-kernel"),
        (with_clues(6, 10), "line-kernel"),
        (with_clues(6, 22), "plan"),
        (empty(3, &[], Values::Range(1, 100_000)), "plan"),
        (normal(5, &[Concentric]), "plan"),
        (normal(6, &[Pandiagonal]), "screening"),
        (normal(7, &[Pandiagonal, Associative]), "digit-kernel"),
        (normal(8, &[MostPerfect]), "reversible-squares"),
        (with_clues(9, 20), "support"),
        (normal(30, &[]), "support"),
        (empty(21, &[], Values::Range(1, 2_000_000)), "forced"),
        (empty(21, &[], Values::Range(1, 100_000_000)), "intervals"),
        (empty(4, &[], Values::Any), "elimination"),
        (empty(300, &[], Values::Any), "spanning-forest"),
    ] {
        let chosen = first_choice(|control| _ = count(&puzzle, control).unwrap());
        assert_eq!(
            chosen,
            method,
            "{:?} {:?}",
            puzzle.shape().order(),
            puzzle.rules()
        );
    }
}

#[test]
fn lists() {
    for (puzzle, sorted, method) in [
        (normal(4, &[]), false, "plan"),
        (normal(5, &[]), false, "line-kernel"),
        (
            normal(7, &[Pandiagonal, Associative]),
            false,
            "digit-kernel",
        ),
        (with_clues(6, 10), false, "plan"),
        (normal(5, &[]), true, "blocks"),
        (normal(6, &[]), false, "keys"),
        (normal(12, &[Associative]), false, "finds"),
        (normal(9, &[]), true, "support"),
        (normal(12, &[MostPerfect]), true, "plan"),
    ] {
        let listing = Listing::default().sorted(sorted);
        let chosen = first_choice(|control| _ = solutions(&puzzle, listing, control).unwrap());
        assert_eq!(
            chosen,
            method,
            "{:?} {:?}",
            puzzle.shape().order(),
            puzzle.rules()
        );
    }
}

/// The finders that apply, in the order of their first turns.
fn finders(puzzle: &Puzzle) -> Vec<Role> {
    let control = Control::default();
    let problem = Problem::new(puzzle, &control).unwrap();
    let system = System::new(&problem, &control).unwrap();
    let mut entrants = portfolio(&problem, 1, 0.0, &control);
    entrants.retain(|entrant| admits(entrant.role, system.pool.len(), system.variables));
    entrants.sort_by(|one, other| one.schedule.start.total_cmp(&other.schedule.start));
    entrants.iter().map(|entrant| entrant.role).collect()
}

#[test]
fn portfolios() {
    for (puzzle, roles) in [
        (
            with_clues(4, 6),
            &[Restarts, GuessingBeam, Dive, Beam, Walk][..],
        ),
        (
            with_clues(9, 10),
            &[Repair, GuessingBeam, Dive, Beam, Restarts],
        ),
        (with_clues(9, 40), &[GuessingBeam, Dive, Beam, Restarts]),
        (
            normal(50, &[]),
            &[Repair, GuessingBeam, Dive, Beam, Restarts, Walk],
        ),
        (
            empty(3, &[], Values::From(1)),
            &[Windows, Walk, GuessingBeam, Descents],
        ),
        (
            empty(5, &[], Values::From(1)),
            &[Windows, GuessingBeam, Repair, Walk, Descents],
        ),
        (
            normal(7, &[Associative]),
            &[
                Reversible,
                Regular,
                GuessingBeam,
                Dive,
                Beam,
                Restarts,
                Walk,
            ],
        ),
    ] {
        assert_eq!(
            finders(&puzzle),
            roles,
            "{:?} {:?}",
            puzzle.shape().order(),
            puzzle.rules()
        );
    }
}

#[test]
fn the_estimated_solutions_decide_between_the_dive_and_the_beam() {
    for (ln_solutions, expected) in [
        (Some(-5.0), &[Dive, Beam][..]),
        (Some(8.0), &[Dive, Beam]),
        (Some(16.0), &[Beam, Dive]),
        (Some(40.0), &[Beam]),
        (None, &[Beam]),
    ] {
        let cost = |role| guided_schedule(role, ln_solutions).map(|schedule| schedule.cost);
        let mut roles = vec![Beam, Dive];
        roles.retain(|&role| cost(role).is_some());
        roles.sort_by_key(|&role| cost(role).unwrap() as u32);
        assert_eq!(roles, expected, "{ln_solutions:?}");
    }
}

#[test]
fn a_large_family_is_constructed_unless_a_rung_is_named() {
    let puzzle = normal(8, &[Pandiagonal]);
    let by = |strategy| {
        first_choice(|control| _ = solve_first(&puzzle, &control.strategy(strategy)).unwrap())
    };
    assert_eq!(
        [by(Strategy::Auto), by(Strategy::Bounds)],
        ["construction", "bounds"]
    );
}
