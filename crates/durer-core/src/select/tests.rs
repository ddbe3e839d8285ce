//! From puzzle to method. A change of threshold that moves a row here is a change to measure.

use std::borrow::Cow;
use std::sync::Mutex;

use super::turns::{beam, dive};
use super::{Searcher, portfolio};
use crate::jobs::count::count;
use crate::jobs::list::{Listing, solutions};
use crate::jobs::solve::solve_first;
use crate::methods::Workspace;
use crate::methods::construct::{Classic, Construction};
use crate::model::Kind::{Associative, Concentric, MostPerfect, Pandiagonal, Semi};
use crate::model::{Kind, Puzzle, Rules, Value, Values};
use crate::presolve::Model;
use crate::runtime::algorithm::{Algorithm, Decision, Strategy};
use crate::runtime::control::Control;
use crate::runtime::race::Budget;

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

fn squares(order: usize, sum: i64) -> Puzzle {
    let values: Values = "0,squares".parse().unwrap();
    Puzzle::empty(order, Rules::default().values(values).sum(sum)).unwrap()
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
        (squares(6, 2551), "series"),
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

/// The members that get turns, in the order of their first ones.
fn members(puzzle: &Puzzle) -> String {
    let control = Control::default();
    let model = Model::new(Cow::Borrowed(puzzle), &control).unwrap();
    let workspace = Workspace::new(&model, control);
    let budget = Budget {
        verdict: 0.0,
        total: 1.0,
    };
    let mut members = portfolio(&model, 1, budget, &control);
    members.retain(|member| member.confirmed_share(&workspace).unwrap().is_some());
    members.sort_by(|one, other| one.share.start.total_cmp(&other.share.start));
    let names = members.iter().map(|member| match member.searcher {
        Searcher::Finder(method, _) => method.name().name(),
        Searcher::Enumerator | Searcher::Quickest | Searcher::SharedUnits => "tree",
    });
    Vec::from_iter(names).join(" ")
}

#[test]
fn portfolios() {
    for (puzzle, expected) in [
        (with_clues(4, 6), "restarts beam dive beam tree"),
        (with_clues(9, 10), "repair beam beam restarts"),
        (with_clues(9, 40), "beam beam restarts"),
        (normal(50, &[]), "repair beam beam restarts tree"),
        (empty(3, &[], Values::From(1)), "windows tree beam descents"),
        (
            empty(5, &[], Values::From(1)),
            "windows beam repair descents tree",
        ),
        (
            normal(7, &[Associative]),
            "regular-squares beam beam restarts tree",
        ),
    ] {
        assert_eq!(
            members(&puzzle),
            expected,
            "{:?} {:?}",
            puzzle.shape().order(),
            puzzle.rules()
        );
    }
}

#[test]
fn the_dive_has_more_time_than_the_beam_only_where_solutions_are_few() {
    let favours_dive =
        |ln_solutions| dive(ln_solutions).map(|it| it.cost < beam(ln_solutions).cost);
    assert_eq!(
        [-5.0, 8.0, 16.0, 40.0].map(favours_dive),
        [Some(true), Some(true), Some(false), None]
    );
}

#[test]
fn a_large_square_of_a_kind_is_constructed_unless_a_level_is_named() {
    let puzzle = normal(8, &[Pandiagonal]);
    let by = |strategy| {
        first_choice(|control| _ = solve_first(&puzzle, &control.strategy(strategy)).unwrap())
    };
    assert_eq!(
        [by(Strategy::Auto), by(Strategy::Bounds)],
        ["construction", "bounds"]
    );
}
