//! Pools with a step, of primes and of consecutive integers, against the lists that they stand for.

use durer_core::{
    Control, Error, Extreme, Limit, Listing, Puzzle, Rules, Shape, Solved, Uniqueness, Value,
    Values, check, count, solutions, solve, solve_extreme_first,
};
use proptest::prelude::*;

fn with_values(clues: &str, values: &str) -> Puzzle {
    let rules = Rules::default().values(values.parse::<Values>().unwrap());
    clues.parse::<Puzzle>().unwrap().with_rules(rules).unwrap()
}

fn sorted(puzzle: &Puzzle) -> Vec<Vec<Value>> {
    let listing = Listing::default().sorted(true);
    solutions(puzzle, listing, &Control::default())
        .unwrap()
        .collect()
}

/// Every job gives what these solutions imply.
#[track_caller]
fn assert_has(puzzle: &Puzzle, mut expected: Vec<Vec<Value>>) {
    let control = Control::default();
    expected.sort();
    assert_eq!(sorted(puzzle), expected);
    let unsorted = solutions(puzzle, Listing::default(), &control).unwrap();
    assert_eq!(unsorted.count(), expected.len());
    let counted = count(puzzle, &control).unwrap().outcome;
    assert_eq!(counted.total(), Some(&(expected.len() as u64).into()));
    match solve(puzzle, &control).unwrap().outcome.solution() {
        Some(solution) => {
            assert!(expected.contains(&solution.grid));
            assert_eq!(solution.is_unique(), expected.len() == 1);
        }
        None => assert!(expected.is_empty()),
    }
}

#[test]
fn a_short_form_has_the_solutions_of_its_list() {
    for (short, list) in [
        ("2..21:2", "2,4,6,8,10,12,14,16,18,20"),
        ("-1/2..7/2:1/2", "-1/2,0,1/2,1,3/2,2,5/2,3,7/2"),
        (
            "primes:4..113",
            "5,7,11,13,17,19,23,29,31,37,41,43,47,53,59,61,67,71,73,79,83,89,97,101,103,107,109,113",
        ),
    ] {
        assert_eq!(short.parse::<Values>().unwrap().to_string(), short);
        let expected = sorted(&with_values("3", list));
        assert!(!expected.is_empty());
        assert_has(&with_values("3", short), expected);
    }
}

#[test]
fn an_open_pool_is_bounded_by_the_equations() {
    for (open, closed, centre) in [
        ("primes", "primes:2..5000", 59),
        ("primes", "primes:2..5000", 1669),
        ("primes", "primes:2..5000", 60),
        ("primes:10..", "primes:10..5000", 127),
        ("1..:2", "1..99:2", 21),
        (
            "1,primes",
            "1,2,3,5,7,11,13,17,19,23,29,31,37,41,43,47,53,59,61,67,71,73",
            37,
        ),
        ("squares", "squares:1..2000", 625),
    ] {
        let clues = format!("? ? ? / ? {centre} ? / ? ? ?");
        assert_has(
            &with_values(&clues, open),
            sorted(&with_values(&clues, closed)),
        );
    }
}

#[test]
fn a_union_holds_each_value_once() {
    let union: Values = "1/2,4,squares,cubes:-8..".parse().unwrap();
    assert_eq!(union.to_string(), "1/2,4,squares,cubes:-8..");
    assert_eq!(union.up_to(9).unwrap().to_string(), "-8,-1,0,1/2,1,4,8,9");
    assert!(union.admits(1_000_000.into(), 9) && !union.admits((-27).into(), 9));
    let twice: Values = "1,1,primes".parse().unwrap();
    assert!(Puzzle::empty(3, Rules::default().values(twice)).is_err());
}

#[test]
fn primes_past_those_that_are_listed_are_refused_and_never_ruled_out() {
    let control = Control::default();
    let large = with_values("? ? ? / ? 1480028171 ? / ? ? ?", "primes");
    assert_eq!(
        solve(&large, &control).unwrap_err(),
        Error::Limit(Limit::Sequence)
    );
    assert_eq!(
        count(&with_values("3", "primes"), &control).unwrap_err(),
        Error::Unbounded
    );
    let least = solve_extreme_first(&with_values("3", "primes"), Extreme::Least, &control);
    assert_eq!(
        least.unwrap().outcome.solution().unwrap().sum,
        Some(177.into())
    );
}

#[test]
fn the_checker_finds_the_run_and_what_is_outside_a_pool() {
    let grid = |last: i64| [18, 11, 16, 13, 15, 17, 14, 19, last].map(Value::from);
    let judge = |values, last| check(&with_values("3", values), &grid(last)).unwrap();
    assert!(judge("consecutive", 12).is_valid());
    assert_eq!(judge("consecutive", 40).outside, [40.into()]);
    assert_eq!(judge("consecutive", 40).missing, [12.into()]);
    assert_eq!(
        judge("11..:2", 12).outside,
        [12, 14, 16, 18].map(Value::from)
    );
    assert_eq!(judge("primes", 11).repeated, [11.into()]);
}

#[test]
fn with_no_clue_and_no_sum_a_run_may_start_anywhere() {
    let control = Control::default();
    let solved = |order| {
        solve(&with_values(order, "consecutive"), &control)
            .unwrap()
            .outcome
    };
    assert!(matches!(
        solved("1").solution().unwrap().uniqueness,
        Uniqueness::Multiple(_)
    ));
    assert!(matches!(solved("2"), Solved::Impossible(_)));
    assert_eq!(
        count(&with_values("3", "consecutive"), &control).unwrap_err(),
        Error::Unbounded
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 120,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn consecutive_values_are_every_run_in_turn(
        name in prop::sample::select(&["3x3", "triangle:3", "2x4"][..]),
        placed in prop::collection::vec((0..6usize, -3..6i64), 0..3),
        sum in prop::option::of(-6..14i64),
    ) {
        prop_assume!(sum.is_some() || !placed.is_empty());
        let shape = Shape::named(name.parse().unwrap()).unwrap();
        let cells = shape.cells();
        let mut clues = vec![None; cells];
        for (cell, value) in placed {
            clues[cell] = Some(value.into());
        }
        let mut rules = Rules::default().values(Values::Consecutive);
        rules.sum = sum.map(Value::from);
        let puzzle = Puzzle::new(shape, clues, rules.clone()).unwrap();
        let of_run = |start: i64| {
            let rules = rules.clone().values(start..=start + cells as i64 - 1);
            sorted(&puzzle.with_rules(rules).unwrap())
        };
        assert_has(&puzzle, (-15..10).flat_map(of_run).collect());
    }
}
