//! Constructions, completions and lists at many orders, against the independent checker.

use std::collections::HashSet;

use durer_core::*;
use rand::{Rng, SeedableRng};

fn is_valid(order: usize, kinds: &[Kind], grid: &[Value]) -> bool {
    let mut rules = Rules::default();
    rules.kinds = kinds.to_vec();
    check(&Puzzle::empty(order, rules).unwrap(), grid)
        .unwrap()
        .is_valid()
}

fn first(puzzle: &Puzzle, seed: u64) -> Vec<Value> {
    match solve_first(puzzle, &Control::default().seed(seed))
        .unwrap()
        .outcome
    {
        Solved::Found(solution) if check(puzzle, &solution.grid).unwrap().is_valid() => {
            solution.grid
        }
        other => panic!("{other:?} for {:?}", puzzle.rules()),
    }
}

#[test]
fn every_method_is_magic_at_each_of_its_orders() {
    for order in (1..=70).filter(|&order| order != 2) {
        for (method, applies) in [
            (Classic::Matlab, true),
            (Classic::Bordered, true),
            (Classic::Siamese, order % 2 == 1),
            (Classic::Lux, order % 4 == 2),
        ] {
            let built = Construction::new(order, method)
                .map(|square| is_valid(order, &[], &square.unwrap().grid()));
            assert_eq!(built.ok(), applies.then_some(true), "{method:?} {order}");
        }
    }
    assert!(Construction::new(2, Classic::Matlab).unwrap().is_err());
}

#[test]
fn a_method_has_one_name_that_reads_back() {
    let names: Vec<&str> = Classic::ALL.iter().map(|method| method.name()).collect();
    assert_eq!(names, ["matlab", "siamese", "lux", "bordered"]);
    for &method in Classic::ALL {
        assert_eq!(method.to_string(), method.name());
        assert_eq!(method.name().parse::<Classic>().unwrap(), method);
    }
}

#[test]
fn matlab_order_six_is_the_known_one() {
    let square = Construction::new(6, Classic::Matlab).unwrap().unwrap();
    assert_eq!(
        square.row(1).chain(square.row(4)).collect::<Vec<_>>(),
        [3, 32, 7, 21, 23, 25, 30, 5, 34, 12, 14, 16]
    );
}

#[test]
fn every_kind_is_built_wherever_it_exists() {
    for order in 3..=64 {
        for (kinds, exists) in [
            (&[Kind::Pandiagonal][..], order > 3 && order % 4 != 2),
            (&[Kind::Associative], order % 4 != 2),
            (
                &[Kind::Pandiagonal, Kind::Associative],
                order > 4 && order % 4 != 2,
            ),
            (&[Kind::MostPerfect], order % 4 == 0),
            (&[Kind::Franklin, Kind::Pandiagonal], order % 8 == 0),
            (&[Kind::Concentric], true),
        ] {
            let built = Construction::of_kinds(order, kinds)
                .ok()
                .and_then(Result::ok);
            assert_eq!(
                built.map(|square| is_valid(order, kinds, &square.grid())),
                exists.then_some(true),
                "{kinds:?} {order}"
            );
        }
    }
}

#[test]
fn random_squares_are_completed_at_every_density() {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    for (order, share) in [
        (6, 0.4),
        (7, 0.4),
        (9, 0.5),
        (12, 0.5),
        (14, 0.9),
        (20, 0.3),
        (30, 0.5),
        (51, 0.6),
        (150, 0.5),
    ] {
        let square = first(
            &Puzzle::empty(order, Rules::default()).unwrap(),
            order as u64,
        );
        let clues: Vec<_> = square
            .into_iter()
            .map(|value| random.random_bool(share).then_some(value))
            .collect();
        let shape = Shape::square(order).unwrap();
        let puzzle = Puzzle::new(shape, clues.clone(), Rules::default()).unwrap();
        let solution = first(&puzzle, 0);
        assert!(
            clues
                .iter()
                .zip(solution)
                .all(|(clue, value)| clue.is_none_or(|clue| clue == value))
        );
    }
}

#[test]
fn other_values_and_sums_are_solved_at_any_order() {
    for order in [3, 4, 5, 8, 21] {
        let (side, size) = (order as i64, (order * order) as i64);
        for (values, repeats, sum) in [
            (Values::From(1), false, None),
            (Values::From(1), false, Some(side * 1_000_000_007)),
            (
                Values::Range(-1_000_000_000_000, 1_000_000_000_000),
                false,
                Some(0),
            ),
            (Values::Range(1, 2 * size), false, Some(side * (size - 1))),
            (Values::Range(0, 9), true, Some(side * 3)),
            (
                Values::List((0..size).map(|index| Value::from(7 * index - 20)).collect()),
                false,
                None,
            ),
        ] {
            let mut rules = Rules::default();
            rules.values = values;
            rules.repeats = repeats;
            rules.sum = sum.map(Value::from);
            assert_eq!(
                first(&Puzzle::empty(order, rules).unwrap(), 0).len(),
                order * order
            );
        }
    }
}

#[test]
fn a_pandiagonal_square_of_any_order_meets_one_clue() {
    for order in [7, 8, 9, 20] {
        let mut rules = Rules::default();
        rules.kinds = vec![Kind::Pandiagonal];
        let mut clues = vec![None; order * order];
        clues[order + 3] = Some(5.into());
        let puzzle = Puzzle::new(Shape::square(order).unwrap(), clues, rules).unwrap();
        assert_eq!(first(&puzzle, 0)[order + 3], 5.into());
    }
}

#[test]
fn a_few_spare_values_and_an_unknown_sum_are_solved_for_every_seed() {
    for (order, spare) in [(4, 1), (4, 4), (5, 1), (5, 4), (5, 30), (6, 4)] {
        let mut rules = Rules::default();
        rules.values = Values::Range(1, (order * order) as i64 + spare);
        let puzzle = Puzzle::empty(order, rules).unwrap();
        assert!((0..40).all(|seed| first(&puzzle, seed).len() == order * order));
    }
}

#[test]
fn seeds_give_different_squares() {
    for order in [4, 5, 6, 30] {
        let puzzle = Puzzle::empty(order, Rules::default()).unwrap();
        assert!(
            (0..6)
                .map(|seed| first(&puzzle, seed))
                .collect::<HashSet<_>>()
                .len()
                >= 4,
            "{order}"
        );
    }
}

#[test]
fn endless_lists_never_repeat_and_ignore_the_threads() {
    for order in [6, 7, 10, 33] {
        let on = |threads: usize| {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            let puzzle = Puzzle::empty(order, Rules::default()).unwrap();
            pool.install(|| {
                let list = solutions(&puzzle, Listing::default(), &Control::default());
                Vec::from_iter(list.unwrap().take(300))
            })
        };
        let grids = on(1);
        assert!(grids.iter().all(|grid| is_valid(order, &[], grid)));
        assert_eq!(grids.iter().collect::<HashSet<_>>().len(), 300);
        assert_eq!(grids, on(3));
    }
}
