//! Every method against the plain search and the independent checker, on seeded random puzzles.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use durer_core::*;
use proptest::prelude::{ProptestConfig, any, proptest};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

fn rules(values: Values, repeats: bool, sum: Option<i64>, kinds: &[Kind]) -> Rules {
    let mut rules = Rules::default();
    (rules.values, rules.repeats, rules.sum, rules.kinds) =
        (values, repeats, sum.map(Value::from), kinds.to_vec());
    rules
}

fn listed(
    puzzle: &Puzzle,
    strategy: impl Into<Composition>,
    sorted: bool,
    distinct: bool,
) -> Vec<Vec<Value>> {
    let listing = Listing::default().sorted(sorted).distinct(distinct);
    let composition = strategy.into();
    let control = Control::default().composition(&composition);
    solutions(puzzle, listing, &control).unwrap().collect()
}

fn totals(puzzle: &Puzzle, strategy: impl Into<Composition>) -> (Count, Option<Count>) {
    match count(puzzle, &Control::default().composition(&strategy.into()))
        .unwrap()
        .outcome
    {
        Counted::Complete {
            total, distinct, ..
        } => (total, distinct),
        other => panic!("{other:?}"),
    }
}

/// Tries every value in every blank, with nothing but the checker.
fn brute_force(puzzle: &Puzzle, pool: &[Value]) -> Vec<Vec<Value>> {
    let mut grids = vec![Vec::new()];
    for clue in puzzle.clues() {
        let options = clue.map_or(pool.to_vec(), |clue| vec![clue]);
        grids = grids
            .iter()
            .flat_map(|grid| options.iter().map(|&value| [&grid[..], &[value]].concat()))
            .collect();
    }
    grids.retain(|grid| check(puzzle, grid).unwrap().is_valid());
    grids
}

/// The level with a random choice for some of the settings.
fn composed(level: Strategy, random: &mut Random) -> Composition {
    let mut text = level.to_string();
    for (key, choices) in [
        ("cell", "reading diagonals line fewest weighted"),
        ("value", "up down middle random"),
        ("symmetry", "on on off"),
        ("restarts", "on on off"),
    ] {
        let choices: Vec<&str> = choices.split(' ').collect();
        if random.random_ratio(3, 4) {
            text += &format!("+{key}={}", choices.choose(random).unwrap());
        }
    }
    text.parse().unwrap()
}

/// Tries each strategy bare, and each level with random settings too.
fn assert_all_agree(
    puzzle: &Puzzle,
    expected: &[Vec<Value>],
    strategies: &[Strategy],
    random: &mut Random,
) {
    let mut all: Vec<Composition> = strategies.iter().map(|&bare| bare.into()).collect();
    let levels = strategies.iter().filter(|&&each| each != Strategy::Auto);
    all.extend(levels.map(|&level| composed(level, random)));
    for strategy in all {
        let context = format!("{strategy:?} on {puzzle:?}");
        assert_eq!(
            totals(puzzle, strategy.clone()).0,
            (expected.len() as u64).into(),
            "{context}"
        );
        assert_eq!(
            listed(puzzle, strategy.clone(), true, false),
            expected,
            "{context}"
        );
        let mut unsorted = listed(puzzle, strategy.clone(), false, false);
        unsorted.sort();
        assert_eq!(unsorted, expected, "{context}");
        match solve(puzzle, &Control::default().composition(&strategy))
            .unwrap()
            .outcome
        {
            Solved::Found(solution) => {
                assert!(expected.contains(&solution.grid), "{context}");
                assert_eq!(
                    solution.uniqueness == Uniqueness::Unique,
                    expected.len() == 1,
                    "{context}"
                );
            }
            outcome => assert!(
                expected.is_empty() && outcome != Solved::Stopped,
                "{context}"
            ),
        }
    }
}

/// A pool, with its different values in ascending order.
fn random_pool(random: &mut Random, cells: i64) -> (Values, bool, Vec<Value>) {
    let low = random.random_range(-5..5);
    let range = |size: i64| {
        (
            Values::Range(low, low + size - 1),
            (low..low + size).map(Value::from).collect::<Vec<_>>(),
        )
    };
    let list = |values: Vec<Value>| {
        let mut different = values.clone();
        different.dedup();
        (Values::List(values), different)
    };
    let ((values, different), repeats) = match random.random_range(0..6) {
        0 => (range(cells), false),
        1 => (range(cells + 3), false),
        2 => (range(4), true),
        3 => (
            list((0..cells + 1).map(|index| Value::from(index / 3)).collect()),
            false,
        ),
        4 => (
            list(
                (0..cells + 2)
                    .map(|index| Value::fraction((3 * index + low).into(), 4).unwrap())
                    .collect(),
            ),
            false,
        ),
        _ => (
            list(
                (0..cells + 1)
                    .map(|index| Value::from(index / 3 * 1000 + index % 3))
                    .collect(),
            ),
            false,
        ),
    };
    (values, repeats, different)
}

/// Keeps all but `blanks` cells of a solution if there is one, and sometimes spoils a clue.
fn with_clues(empty: &Puzzle, blanks: usize, pool: &[Value], random: &mut Random) -> Puzzle {
    let cells = empty.shape().cells();
    // Proving that an empty grid has no solution can take hours, so the search is cut short.
    let polls = AtomicU32::new(0);
    let tired = || polls.fetch_add(1, Relaxed) > 400;
    let control = Control::default().seed(random.random()).stop_when(&tired);
    let alone = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    let mut clues: Vec<Option<Value>> = match alone
        .install(|| solve_first(empty, &control))
        .unwrap()
        .outcome
    {
        Solved::Found(solution) => solution.grid.into_iter().map(Some).collect(),
        _ => (0..cells)
            .map(|cell| Some(pool[cell % pool.len()]))
            .collect(),
    };
    if random.random_ratio(1, 5) {
        clues[random.random_range(0..cells)] = pool.choose(random).copied();
    }
    for cell in rand::seq::index::sample(random, cells, blanks.min(cells)) {
        clues[cell] = None;
    }
    Puzzle::new(empty.shape().clone(), clues, empty.rules().clone()).unwrap()
}

fn random_kinds(random: &mut Random, order: usize) -> Vec<Kind> {
    let fits =
        |kind: &Kind| kind.is_linear() && (order.is_multiple_of(2) || !kind.needs_even_order());
    Kind::ALL
        .iter()
        .copied()
        .filter(|kind| fits(kind) && random.random_ratio(1, 6))
        .collect()
}

/// A small square of any linear kind, over any finite pool, with so many blanks.
pub fn random_square(seed: u64, blanks: usize) -> Puzzle {
    let random = &mut Random::seed_from_u64(seed);
    let order = random.random_range(3..=4);
    let (values, repeats, pool) = random_pool(random, (order * order) as i64);
    let rules = rules(values, repeats, None, &random_kinds(random, order));
    with_clues(&Puzzle::empty(order, rules).unwrap(), blanks, &pool, random)
}

fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(cases(120))]

    #[test]
    fn small_squares_match_brute_force(seed in any::<u64>(), order in 1..=4usize) {
        let random = &mut Random::seed_from_u64(seed);
        let (values, repeats, pool) = random_pool(random, (order * order) as i64);
        let kinds = random_kinds(random, order);
        let empty = Puzzle::empty(order, rules(values, repeats, None, &kinds)).unwrap();
        let blanks = 30_000f64.log(pool.len().max(2) as f64) as usize;
        let puzzle = with_clues(&empty, blanks, &pool, random);
        assert_all_agree(&puzzle, &brute_force(&puzzle, &pool), Strategy::ALL, random);
    }

    #[test]
    fn figures_match_brute_force(
        seed in any::<u64>(),
        cells in 2..=5usize,
        lines in 1..=3usize,
        sum in proptest::option::of(-3..12i64),
    ) {
        let random = &mut Random::seed_from_u64(seed);
        let mut line = |_| {
            let mut members: Vec<usize> = (0..cells).collect();
            members.shuffle(random);
            members[..random.random_range(1..=cells)].to_vec()
        };
        let shape = Shape::figure(cells, (0..lines).map(&mut line).collect(), None).unwrap();
        let (values, repeats, pool) = random_pool(random, cells as i64);
        let rules = rules(values, repeats, sum, &[]);
        let puzzle = Puzzle::new(shape, vec![None; cells], rules).unwrap();
        assert_all_agree(&puzzle, &brute_force(&puzzle, &pool), Strategy::ALL, random);
    }

    #[test]
    fn larger_squares_match_the_plain_search(seed in any::<u64>(), order in 4..=5usize) {
        let random = &mut Random::seed_from_u64(seed);
        let (values, repeats, pool) = random_pool(random, (order * order) as i64);
        let kinds = if order == 4 { random_kinds(random, order) } else { Vec::new() };
        let empty = Puzzle::empty(order, rules(values, repeats, None, &kinds)).unwrap();
        let puzzle = with_clues(&empty, 9, &pool, random);
        let expected = listed(&puzzle, Strategy::Bounds, true, false);
        assert!(expected.iter().all(|grid| check(&puzzle, grid).unwrap().is_valid()));
        let strong = [Strategy::Forced, Strategy::Support, Strategy::Auto];
        assert_all_agree(&puzzle, &expected, &strong, random);
    }

    #[test]
    fn symmetry_and_burnside_match_the_unbroken_list(seed in any::<u64>(), order in 1..=3usize) {
        let random = &mut Random::seed_from_u64(seed);
        let (values, repeats, _) = random_pool(random, (order * order) as i64);
        let kinds = random_kinds(random, order);
        let puzzle = Puzzle::empty(order, rules(values, repeats, None, &kinds)).unwrap();
        let list = |distinct| listed(&puzzle, Strategy::Forced, false, distinct);
        let length = |distinct| Count::from(list(distinct).len() as u64);
        assert_eq!(totals(&puzzle, Strategy::Auto), (length(false), Some(length(true))));
    }
}

#[test]
fn wide_ranges_use_every_width_of_mask() {
    for high in [60, 100, 200] {
        let mut clues = vec![None; 9];
        clues[1] = Some(17.into());
        let puzzle = Puzzle::new(
            Shape::square(3).unwrap(),
            clues,
            rules(Values::Range(1, high), false, None, &[]),
        )
        .unwrap();
        let expected = listed(&puzzle, Strategy::Auto, true, false);
        assert!(
            expected.len() > 100
                && expected
                    .iter()
                    .all(|grid| check(&puzzle, grid).unwrap().is_valid())
        );
        assert_eq!(
            totals(&puzzle, Strategy::Auto).0,
            (expected.len() as u64).into()
        );
        assert_eq!(
            totals(&puzzle, Strategy::Support).0,
            (expected.len() as u64).into()
        );
    }
}

#[test]
fn an_open_range_is_counted_only_where_the_equations_bound_it() {
    let with = |clues: &[(usize, i64)], values: Values| {
        let clue = |cell| {
            clues
                .iter()
                .find(|clue| clue.0 == cell)
                .map(|clue| clue.1.into())
        };
        Puzzle::new(
            Shape::square(3).unwrap(),
            (0..9).map(clue).collect(),
            rules(values, false, None, &[]),
        )
        .unwrap()
    };
    for clues in [&[(4, 20)][..], &[(0, 20), (2, 31)]] {
        assert_eq!(
            totals(&with(clues, Values::From(1)), Strategy::Auto),
            totals(&with(clues, Values::Range(1, 120)), Strategy::Forced)
        );
    }
    assert_eq!(
        count(&with(&[(0, 20)], Values::From(1)), &Control::default()),
        Err(Error::Unbounded)
    );
}

#[test]
fn results_do_not_depend_on_the_threads() {
    let puzzle = Puzzle::empty(4, Rules::default()).unwrap();
    let on = |threads: usize, strategy: Strategy| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| {
            (
                count(&puzzle, &Control::default().strategy(strategy)).unwrap(),
                listed(&puzzle, strategy, false, false),
            )
        })
    };
    for strategy in [Strategy::Forced, Strategy::Support, Strategy::Auto] {
        assert_eq!(on(1, strategy), on(5, strategy));
        assert_eq!(on(2, strategy).1.len(), 7040);
    }
}

#[test]
fn the_880_fall_into_the_published_catalogues() {
    let squares = listed(
        &Puzzle::empty(4, Rules::default()).unwrap(),
        Strategy::Auto,
        true,
        true,
    );
    let mut groups = [0; 12];
    for (index, square) in (1..).zip(&squares) {
        let classes = classify(&Puzzle::empty(4, Rules::default()).unwrap(), square).unwrap();
        assert_eq!(classes.frenicle_index, Some(index));
        groups[usize::from(classes.dudeney_group.unwrap()) - 1] += 1;
    }
    assert_eq!(groups, [48, 48, 48, 96, 96, 304, 56, 56, 56, 56, 8, 8]);
}

#[test]
fn order_five_gives_the_published_counts() {
    assert_eq!(
        totals(&Puzzle::empty(5, Rules::default()).unwrap(), Strategy::Auto).1,
        Some(275_305_224.into())
    );
    let mut centre = [0; 25];
    centre[12] = 1;
    assert_eq!(
        totals(&Puzzle::normal(&centre).unwrap(), Strategy::Auto).0,
        (8 * 4_365_792).into()
    );
}
