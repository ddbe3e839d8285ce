//! Puzzles that the plain searches cannot finish: families with clues, tight pools, extreme sums.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use durer_core::Kind::{Associative, Concentric, Franklin, MostPerfect, Pandiagonal};
use durer_core::*;
use rand::seq::{IndexedRandom, index};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

fn square(order: usize, rules: Rules, clues: &[(usize, i64)]) -> Puzzle {
    let mut cells = vec![None; order * order];
    for &(cell, value) in clues {
        cells[cell] = Some(value.into());
    }
    Puzzle::new(Shape::square(order).unwrap(), cells, rules).unwrap()
}

fn of_kind(kind: Kind) -> Rules {
    Rules::default().kind(kind)
}

fn primes_below(end: i64) -> Values {
    let is_prime = |&number: &i64| (2..number).all(|divisor| number % divisor != 0);
    Values::List((2..end).filter(is_prime).map(Value::from).collect())
}

/// `solve` has its solutions checked, so finding one is the whole test.
fn method_that_solves(puzzle: &Puzzle) -> &'static str {
    let one_thread = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    let report = one_thread
        .install(|| solve_first(puzzle, &Control::default()))
        .unwrap();
    assert!(report.outcome.solution().is_some(), "{puzzle:?}");
    report.algorithm.name()
}

fn all_solutions(puzzle: &Puzzle, strategy: Strategy) -> Vec<Vec<Value>> {
    let control = Control::default().strategy(strategy);
    let mut grids: Vec<_> = solutions(puzzle, Listing::default(), &control)
        .unwrap()
        .collect();
    grids.sort();
    grids
}

#[test]
fn families_with_clues_are_solved() {
    let clues = [(1, 5), (30, 17)];
    for (order, rules, method) in [
        (16, of_kind(Associative), "beam"),
        (13, of_kind(Concentric), "beam"),
        (16, of_kind(Concentric), "beam"),
        (11, of_kind(Pandiagonal), "regular-squares"),
        (15, of_kind(Pandiagonal), "regular-squares"),
        (
            13,
            of_kind(Pandiagonal).kind(Associative),
            "regular-squares",
        ),
        (12, of_kind(MostPerfect), "reversible-squares"),
        (16, of_kind(Franklin), "reversible-squares"),
        (14, of_kind(Pandiagonal).values(1..), "beam"),
        (14, of_kind(Associative).values(1..=400), "beam"),
    ] {
        assert_eq!(
            method_that_solves(&square(order, rules, &clues)),
            method,
            "{order}"
        );
    }
}

#[test]
fn a_restricted_family_never_says_that_there_is_no_solution() {
    // In a most-perfect square, these two cells would hold complements.
    let clues = [(0, 1), (36, 2)];
    let control = Control::default();
    let report = solve(&square(8, of_kind(MostPerfect), &clues), &control).unwrap();
    assert!(matches!(report.outcome, Solved::Impossible(_)));
    assert_eq!(
        method_that_solves(&square(8, of_kind(Pandiagonal), &clues)),
        "beam"
    );
}

#[test]
fn the_verdicts_of_most_perfect_squares_match_the_pruning_levels() {
    const SQUARE: [i64; 16] = [11, 16, 5, 18, 6, 17, 12, 15, 20, 7, 14, 9, 13, 10, 19, 8];
    let mut verdicts = HashSet::new();
    for seed in 0..60 {
        let mut random = Random::seed_from_u64(seed);
        // Three clues are from a solution, and a fourth is anything.
        let (mut clues, cells) = (Vec::new(), index::sample(&mut random, 16, 4));
        for cell in cells.iter().take(1 + seed as usize % 4) {
            let value = if clues.len() < 3 {
                SQUARE[cell]
            } else {
                random.random_range(5..21)
            };
            clues.push((cell, value));
        }
        let puzzle = square(4, of_kind(MostPerfect).values(5..=20), &clues);
        let expected = all_solutions(&puzzle, Strategy::Forced).len().min(2);
        let found = match solve(&puzzle, &Control::default()).unwrap().outcome {
            Solved::Found(solution) if solution.is_unique() => 1,
            Solved::Found(solution) if solution.uniqueness != Uniqueness::Unsettled => 2,
            Solved::Impossible(_) => 0,
            other => panic!("{other:?}"),
        };
        assert_eq!(found, expected, "{puzzle:?}");
        verdicts.insert(found);
    }
    assert_eq!(verdicts.len(), 3);
}

fn hexagon(side: i64, rules: Rules) -> Puzzle {
    let span = || 1 - side..side;
    let cells = span().flat_map(|row| span().map(move |column| [row, column, row + column]));
    let cells: Vec<[i64; 3]> = cells.filter(|cell| cell[2].abs() < side).collect();
    let mut lines = Vec::new();
    for axis in 0..3 {
        for place in span() {
            lines.push(
                (0..cells.len())
                    .filter(|&cell| cells[cell][axis] == place)
                    .collect(),
            );
        }
    }
    let shape = Shape::figure(cells.len(), lines, None).unwrap();
    Puzzle::new(shape, vec![None; cells.len()], rules).unwrap()
}

fn cube(side: usize) -> Puzzle {
    let at = |[layer, row, column]: [usize; 3]| (layer * side + row) * side + column;
    let mut lines = Vec::new();
    for (one, other) in (0..side * side).map(|place| (place / side, place % side)) {
        lines.push((0..side).map(|step| at([step, one, other])).collect());
        lines.push((0..side).map(|step| at([one, step, other])).collect());
        lines.push((0..side).map(|step| at([one, other, step])).collect());
    }
    for flips in 0..4 {
        let along = |bit: usize, step: usize| {
            if flips & bit == 0 {
                step
            } else {
                side - 1 - step
            }
        };
        lines.push(
            (0..side)
                .map(|step| at([step, along(1, step), along(2, step)]))
                .collect(),
        );
    }
    let shape = Shape::figure(side.pow(3), lines, None).unwrap();
    Puzzle::new(shape, vec![None; side.pow(3)], Rules::default()).unwrap()
}

#[test]
fn tight_pools_and_figures_are_solved() {
    for puzzle in [
        square(5, Rules::default().values(1..=65).sum(65), &[]),
        square(5, Rules::default().values(1..).sum(66), &[]),
        square(7, Rules::default().values(1..=100).sum(532), &[]),
        square(6, Rules::default().values(primes_below(1224)).sum(432), &[]),
        hexagon(4, Rules::default().values(3..=39)),
        cube(4),
    ] {
        method_that_solves(&puzzle);
    }
}

/// Order 3, semi-magic or not, or a triangle, with values to spare and perhaps a clue.
fn with_spare_values(random: &mut Random) -> Puzzle {
    let mut list: Vec<i64> = (0..13).map(|_| random.random_range(-3..12)).collect();
    if random.random_bool(0.5) {
        // All but one agree modulo 2 or 3.
        let modulus = random.random_range(2..4);
        list = (0..12).map(|value| value * modulus).collect();
        list.push(modulus * random.random_range(-1..12) + 1);
    }
    let mut rules =
        Rules::default().values(Values::List(list.iter().map(|&it| it.into()).collect()));
    if random.random_bool(0.3) {
        list = (-2..11).collect();
        rules = rules.values(-2..=10);
    }
    let triangle = vec![vec![0, 1, 2], vec![2, 3, 4], vec![4, 5, 0]];
    let grid = vec![vec![0, 1, 2], vec![3, 4, 5], vec![0, 3, 4], vec![1, 2, 5]];
    let shape = match random.random_range(0..4) {
        0 => Shape::figure(6, triangle, None),
        1 => Shape::figure(6, grid, None),
        choice => {
            rules.kinds.extend((choice == 2).then_some(Kind::Semi));
            Shape::square(3)
        }
    };
    let shape = shape.unwrap();
    let mut clues = vec![None; shape.cells()];
    if random.random_bool(0.5) {
        clues[random.random_range(0..shape.cells())] = list.choose(random).map(|&it| it.into());
    }
    Puzzle::new(shape, clues, rules).unwrap()
}

#[test]
fn narrowing_and_extreme_sums_match_the_pruning_levels() {
    let mut solvable = 0;
    for seed in 0..120 {
        let puzzle = with_spare_values(&mut Random::seed_from_u64(seed));
        let mut by_sum: BTreeMap<Value, Vec<Vec<Value>>> = BTreeMap::new();
        for grid in all_solutions(&puzzle, Strategy::Forced) {
            let sum = check(&puzzle, &grid).unwrap().sum.unwrap();
            by_sum.entry(sum).or_default().push(grid);
        }
        solvable += u32::from(!by_sum.is_empty());

        for (extreme, expected) in [
            (Extreme::Least, by_sum.first_key_value()),
            (Extreme::Greatest, by_sum.last_key_value()),
        ] {
            let outcome = solve_extreme(&puzzle, extreme, &Control::default())
                .unwrap()
                .outcome;
            let found = outcome.solution().map(|it| {
                (
                    it.sum.unwrap(),
                    it.is_unique(),
                    it.optimum.unwrap().is_proved,
                )
            });
            assert_eq!(
                found,
                expected.map(|(&sum, grids)| (sum, grids.len() == 1, true)),
                "{puzzle:?}"
            );
        }
        for sum in -6..80 {
            let stated = puzzle.with_rules(puzzle.rules().clone().sum(sum)).unwrap();
            let expected = by_sum.remove(&sum.into()).unwrap_or_default();
            assert_eq!(
                all_solutions(&stated, Strategy::Auto),
                expected,
                "{stated:?}"
            );
        }
    }
    assert!((60..120).contains(&solvable), "{solvable}");
}

fn extreme_sum(puzzle: &Puzzle, extreme: Extreme) -> Value {
    let report = solve_extreme_first(puzzle, extreme, &Control::default()).unwrap();
    let solution = report.outcome.solution().unwrap();
    assert!(solution.optimum.unwrap().is_proved);
    solution.sum.unwrap()
}

/// OEIS A164843.
#[test]
fn primes_have_their_published_least_sums() {
    for (order, least) in [(3, 177), (4, 120), (5, 233), (6, 432), (7, 733), (8, 1154)] {
        let puzzle = square(order, Rules::default().values(primes_below(1000)), &[]);
        assert_eq!(extreme_sum(&puzzle, Extreme::Least), least.into());
    }
}

/// OEIS A073502 has the first four, and A179440 the last.
#[test]
fn sparse_pools_have_their_known_least_sums() {
    for (order, values, kinds, least) in [
        (3, "1,primes", &[][..], 111),
        (4, "1,primes", &[], 102),
        (5, "1,primes", &[], 213),
        (6, "1,primes", &[], 408),
        (5, "squares", &[], 1375),
        (6, "0,squares", &[], 2551),
        (4, "primes", &[Pandiagonal], 240),
    ] {
        let mut rules = Rules::default().values(values.parse::<Values>().unwrap());
        rules.kinds = kinds.to_vec();
        assert_eq!(
            extreme_sum(&square(order, rules, &[]), Extreme::Least),
            least.into()
        );
    }
}

#[test]
fn a_sparse_pool_is_solved_with_no_sum_stated() {
    for order in [5, 7] {
        let puzzle = square(
            order,
            Rules::default().values(Values::all(Sequence::Squares)),
            &[],
        );
        let report = solve(&puzzle, &Control::default()).unwrap();
        assert!(matches!(
            report.outcome.solution().unwrap().uniqueness,
            Uniqueness::Multiple(_)
        ));
    }
}

#[test]
fn the_equations_bound_the_sum_in_a_vast_range() {
    // With the centre m, a third of the sum, the cells reach to m ± (|corner − m| + 1) at least.
    let puzzle = square(
        3,
        Rules::default().values(1..=1_000_000_000),
        &[(0, 500_000_000)],
    );
    assert_eq!(extreme_sum(&puzzle, Extreme::Least), 750_000_003.into());
    assert_eq!(
        extreme_sum(&puzzle, Extreme::Greatest),
        2_249_999_997.into()
    );
}

#[test]
fn a_sum_without_an_extreme_is_refused() {
    for values in [Values::From(1), Values::Any] {
        let puzzle = square(3, Rules::default().values(values), &[]);
        assert!(solve_extreme_first(&puzzle, Extreme::Greatest, &Control::default()).is_err());
    }
}

#[test]
fn a_stopped_search_never_claims_the_best_sum_wrongly() {
    let puzzle = square(3, Rules::default().values(primes_below(3000)), &[(1, 1009)]);
    let least = extreme_sum(&puzzle, Extreme::Least);
    let mut outcomes = HashSet::new();
    for limit in (0..24).map(|power| 1 << power) {
        let asked = AtomicU32::new(0);
        let stop = || asked.fetch_add(1, Relaxed) >= limit;
        let control = Control::default().stop_when(&stop);
        let report = solve_extreme_first(&puzzle, Extreme::Least, &control).unwrap();
        assert!(report.bound <= Some(least));
        let is_proved = match report.outcome {
            Solved::Found(solution) => {
                let is_proved = solution.optimum.unwrap().is_proved;
                assert!(solution.sum >= Some(least) && report.bound.is_some());
                assert_eq!(is_proved, report.bound == solution.sum);
                Some(is_proved)
            }
            Solved::Stopped => None,
            other => panic!("{other:?}"),
        };
        outcomes.insert(is_proved);
    }
    assert!(outcomes.contains(&None) && outcomes.contains(&Some(true)));
}

/// The least is 395, by OEIS A179440.
#[test]
fn a_search_that_is_stopped_between_its_ends_gives_both() {
    let puzzle = square(5, of_kind(Pandiagonal).values(Values::PRIMES), &[]);
    let has_best = AtomicBool::new(false);
    let watch = |ends: SumBounds| has_best.store(ends.best.is_some(), Relaxed);
    let stop = || has_best.load(Relaxed);
    let control = Control::default().on_bounds(&watch).stop_when(&stop);
    let report = solve_extreme_first(&puzzle, Extreme::Least, &control).unwrap();
    let solution = report.outcome.solution().unwrap();
    assert!(!solution.optimum.unwrap().is_proved);
    assert!(report.bound.is_some_and(|it| it < 395.into()) && solution.sum >= Some(395.into()));
}

#[test]
fn a_node_limit_ends_the_search_for_the_best_sum() {
    let puzzle = square(5, Rules::default().values(primes_below(200)), &[]);
    let control = Control::default().strategy(Strategy::None).node_limit(10);
    let report = solve_extreme(&puzzle, Extreme::Least, &control).unwrap();
    assert_eq!(report.outcome, Solved::Stopped);
}

#[test]
fn large_families_are_listed_without_repeats() {
    for (order, kind) in [
        (8, Pandiagonal),
        (12, Associative),
        (14, Concentric),
        (13, Pandiagonal),
        (16, Franklin),
    ] {
        let (puzzle, control) = (square(order, of_kind(kind), &[]), Control::default());
        for listing in [Listing::default(), Listing::default().distinct(true)] {
            let grids: HashSet<_> = solutions(&puzzle, listing, &control)
                .unwrap()
                .take(60)
                .collect();
            assert_eq!(grids.len(), 60);
            assert!(
                grids
                    .iter()
                    .all(|grid| check(&puzzle, grid).unwrap().is_valid())
            );
        }
    }
}

#[test]
fn a_list_of_finds_ends_with_every_solution() {
    for (order, kind, step) in [(12, MostPerfect, 29), (16, Associative, 2)] {
        let report = solve_first(
            &square(order, of_kind(kind), &[(1, 5)]),
            &Control::default(),
        )
        .unwrap();
        let grid = &report.outcome.solution().unwrap().grid;
        // Opposite cells are never both kept, so more than 128 are blank.
        let is_kept = |cell: usize| cell.is_multiple_of(step) && cell < grid.len() - 20;
        let clues = (0..grid.len()).map(|cell| is_kept(cell).then_some(grid[cell]));
        let puzzle = Puzzle::new(
            Shape::square(order).unwrap(),
            clues.collect(),
            of_kind(kind),
        )
        .unwrap();

        let (control, finds) = (Control::default(), "auto+only=finds".parse().unwrap());
        let list = solutions(&puzzle, Listing::default(), &control.composition(&finds));
        let grids = Vec::from_iter(list.unwrap());
        let counted = count(&puzzle, &control).unwrap().outcome;
        assert_eq!(
            counted.total().and_then(|it| it.to_u64()),
            Some(grids.len() as u64)
        );
        assert_eq!(HashSet::<_>::from_iter(&grids).len(), grids.len());
    }
}
