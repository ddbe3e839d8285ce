//! Products, powers, unequal sums and the user's own rules, against a brute force and against
//! published figures.

use std::collections::BTreeSet;

use durer_core::*;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::methods::try_each_method;

/// A brute force tries at most this many grids.
const MOST_GRIDS: usize = 3000;
const RELATIONS: [Relation; 6] = [
    Relation::Equal,
    Relation::NotEqual,
    Relation::Less,
    Relation::AtMost,
    Relation::Greater,
    Relation::AtLeast,
];

/// Full grids, each with its kinds, and some values to spare or `*` for repeats.
const SQUARES: [(&str, &[Kind], &str); 14] = [
    ("2 9 12 / 36 6 1 / 3 4 18", &[Kind::Multiplicative], "8,24"),
    (
        "2 9 12 / 36 6 1 / 3 4 18",
        &[Kind::Multiplicative, Kind::Semi],
        "5",
    ),
    (
        "-2 9 -12 / 36 6 1 / -3 4 -18",
        &[Kind::Multiplicative],
        "2,-1,0",
    ),
    (
        "1/3 3/2 2 / 6 1 1/6 / 1/2 2/3 3",
        &[Kind::Multiplicative, Kind::Associative],
        "4",
    ),
    ("0 1 2 / 2 0 -1 / 1 1 0", &[Kind::Multiplicative], "*"),
    (
        "1 24 10 60 / 30 20 3 8 / 12 2 120 5 / 40 15 4 6",
        &[Kind::Multiplicative, Kind::Pandiagonal],
        "9",
    ),
    (
        "1 2 3 4 / 3 4 1 2 / 4 3 2 1 / 2 1 4 3",
        &[Kind::AddMult],
        "*",
    ),
    (
        "1 2 3 4 / 3 4 1 2 / 4 3 2 1 / 2 1 4 3",
        &[Kind::Trimagic],
        "*",
    ),
    ("1 5 9 / 5 9 1 / 9 1 5", &[Kind::Bimagic, Kind::Semi], "*"),
    ("8 4 9 / 1 7 2 / 3 6 5", &[Kind::Heterosquare], "10"),
    (
        "8 10 5 7 / 12 15 4 2 / 1 11 9 16 / 13 3 14 6",
        &[Kind::Antimagic],
        "17",
    ),
    (
        "1 8 13 12 / 14 11 2 7 / 4 5 16 9 / 15 10 3 6",
        &[Kind::Compact],
        "0",
    ),
    (
        "1 8 13 12 / 14 11 2 7 / 4 5 16 9 / 15 10 3 6",
        &[Kind::Complete],
        "17",
    ),
    ("16 3 2 13 / 5 10 11 8 / 9 6 7 12 / 4 15 14 1", &[], "0"),
];

fn term(name: &str, factor: i64, constant: Value) -> Formula {
    let terms = vec![(name.to_owned(), factor.into())];
    Formula { terms, constant }
}

/// Such as `2*r1c2 < r3c1 + 4`. It is true of the grid, or else just false.
fn random_condition(grid: &[Value], random: &mut Random) -> Condition {
    let order = grid.len().isqrt();
    let [one, other] = [(); 2].map(|()| random.random_range(0..grid.len()));
    let name = |cell| format!("r{}c{}", cell / order + 1, cell % order + 1);
    let factors = [[1, 2, -1], [0, 1, 1]].map(|it| *it.choose(random).unwrap());
    let times = |cell: usize, factor: i64| grid[cell].checked_mul(factor.into()).unwrap();
    let difference = times(one, factors[0]).checked_sub(times(other, factors[1]));
    let slack = [0, 0, 0, 1, -3].choose(random).copied().unwrap().into();
    Condition {
        left: term(&name(one), factors[0], Value::ZERO),
        relation: *RELATIONS.choose(random).unwrap(),
        right: term(
            &name(other),
            factors[1],
            difference.unwrap().checked_add(slack).unwrap(),
        ),
    }
}

/// A puzzle, and the values that its blanks may take.
pub fn random_puzzle(seed: u64) -> (Puzzle, Vec<Value>) {
    let random = &mut Random::seed_from_u64(seed);
    let (text, kinds, spares) = SQUARES[seed as usize % SQUARES.len()];
    let number = |text: &str| text.parse::<Value>().ok();
    let grid = Vec::from_iter(text.split(' ').filter_map(number));
    let mut rules = kinds
        .iter()
        .copied()
        .fold(Rules::default(), Rules::kind)
        .repeats(spares == "*");
    let mut pool = BTreeSet::from_iter(grid.iter().copied());
    pool.extend(
        spares
            .split(',')
            .filter_map(number)
            .filter(|_| random.random()),
    );
    rules.values = Values::List(pool.iter().copied().collect());
    for _ in 0..random.random_range(0..3) {
        rules = rules.condition(random_condition(&grid, random));
    }
    let order = grid.len().isqrt();
    if rules.has_products() && random.random() {
        rules.product = grid[..order]
            .iter()
            .copied()
            .try_fold(1.into(), Value::checked_mul);
    }

    let mut cells = Vec::from_iter(0..grid.len());
    cells.shuffle(random);
    let mut clues = Vec::from_iter(grid.iter().copied().map(Some));
    let unused = |clues: &[Option<Value>]| {
        let is_free = |&it: &Value| rules.repeats || !clues.contains(&Some(it));
        Vec::from_iter(pool.iter().copied().filter(is_free))
    };
    for (blanks, cell) in (1..).zip(cells) {
        let clue = clues[cell].take();
        let values = unused(&clues).len();
        let choices = (0..blanks).map(|it| if rules.repeats { values } else { values - it });
        if choices.product::<usize>() > MOST_GRIDS {
            clues[cell] = clue;
            break;
        }
    }
    let values = unused(&clues);
    (
        Puzzle::new(Shape::square(order).unwrap(), clues, rules).unwrap(),
        values,
    )
}

/// Every way to fill the blanks that the checker passes, in ascending order.
fn brute_force(puzzle: &Puzzle, values: &[Value]) -> Vec<Vec<Value>> {
    let mut grids = vec![Vec::new()];
    for clue in puzzle.clues() {
        let longer = |grid: Vec<Value>| {
            let options = clue.as_ref().map_or(values, std::slice::from_ref).iter();
            let options = options.filter(|it| puzzle.rules().repeats || !grid.contains(it));
            Vec::from_iter(options.map(|&it| [&grid[..], &[it]].concat()))
        };
        grids = grids.into_iter().flat_map(longer).collect();
    }
    grids.retain(|grid| check(puzzle, grid).unwrap().is_valid());
    grids
}

#[test]
fn every_method_agrees_with_a_brute_force_or_declines() {
    let (mut methods, mut solvable) = (BTreeSet::new(), 0);
    for seed in 0..5 * SQUARES.len() as u64 {
        let (puzzle, values) = random_puzzle(seed);
        let expected = brute_force(&puzzle, &values);
        solvable += usize::from(!expected.is_empty());
        let ran = try_each_method(&puzzle, &expected).into_iter();
        methods.extend(
            ran.filter(|_| !puzzle.is_linear())
                .map(|(method, _)| method),
        );
    }
    assert!(solvable > 2 * SQUARES.len(), "{solvable}");
    for method in [
        "none", "line", "bounds", "forced", "support", "restarts", "series",
    ] {
        assert!(methods.contains(method), "{method}");
    }
}

/// The solutions, and those up to rotation and reflection.
fn counts(puzzle: &Puzzle) -> [Option<u64>; 2] {
    let counted = count(puzzle, &Control::default()).unwrap().outcome;
    [counted.total(), counted.distinct()].map(|it| it.and_then(Count::to_u64))
}

fn multiplicative() -> Rules {
    Rules::default().kind(Kind::Multiplicative).values(1..)
}

fn with_rules(grid: &str, rules: Rules) -> Puzzle {
    grid.parse::<Puzzle>().unwrap().with_rules(rules).unwrap()
}

/// OEIS A114060.
#[test]
fn the_least_products_are_the_published_ones() {
    let pandiagonal = multiplicative().kind(Kind::Pandiagonal);
    let plain = [(3, 216), (4, 5040), (5, 302_400), (6, 25_945_920)];
    let plain = plain.map(|(order, product)| (order, multiplicative(), product));
    for (order, rules, product) in plain.into_iter().chain([(4, pandiagonal, 14_400)]) {
        let puzzle = Puzzle::empty(order, rules).unwrap();
        let report = solve_extreme_first(&puzzle, Extreme::LeastProduct, &Control::default());
        let solved = report.unwrap().outcome;
        let solution = solved.solution().unwrap();
        assert_eq!(solution.product, Some(product.into()));
        assert!(solution.optimum.unwrap().is_proved);
    }
}

#[test]
fn an_extreme_product_is_that_of_a_list_of_every_solution() {
    for grid in ["3", "? 4 ? / ? ? ? / ? ? ?", "12 ? ? / ? ? ? / ? ? ?"] {
        let (puzzle, control) = (
            with_rules(grid, multiplicative().values(1..=50)),
            Control::default(),
        );
        let product = |grid: Vec<Value>| Solution::of_grid(&puzzle, grid).unwrap().product;
        let all = solutions(&puzzle, Listing::default(), &control).unwrap();
        let products = BTreeSet::from_iter(all.map(product));
        let ends = [products.first(), products.last()];
        for (extreme, end) in [Extreme::LeastProduct, Extreme::GreatestProduct]
            .into_iter()
            .zip(ends)
        {
            let solved = solve_extreme(&puzzle, extreme, &control).unwrap().outcome;
            assert_eq!(Some(&solved.solution().unwrap().product), end, "{grid}");
        }
    }
}

#[test]
fn clues_can_bound_all_the_positive_integers_without_fixing_the_product() {
    // The centre is 6, 12, 18 or 36, and the greatest value is 36⁴ ÷ (12² × 9) = 1296.
    let grid = "12 9 ? / ? ? ? / ? ? ?";
    let [open, bounded] = [multiplicative(), multiplicative().values(1..=1296)]
        .map(|rules| counts(&with_rules(grid, rules.repeats(true))));
    assert_eq!(open, bounded);
    assert_eq!(open[0], Some(4));
    let free = with_rules("12 ? ? / ? ? ? / ? ? ?", multiplicative());
    assert_eq!(
        count(&free, &Control::default()).err(),
        Some(Error::Unbounded)
    );
    let solved = solve(&free, &Control::default()).unwrap().outcome;
    assert!(matches!(
        solved.solution().unwrap().uniqueness,
        Uniqueness::Multiple(_)
    ));
}

#[test]
fn products_of_any_numbers_have_their_signs_and_need_rational_roots() {
    let counted = |grid| {
        let puzzle = with_rules(grid, multiplicative().values(Values::Any));
        solve(&puzzle, &Control::default()).unwrap();
        count(&puzzle, &Control::default()).unwrap().outcome
    };
    let total = |grid| counted(grid).total().and_then(Count::to_u64);
    assert_eq!(total("1/2 ? ? / ? -2 ? / ? 1/4 ?"), Some(1));
    // The centre is 6 or -6.
    assert_eq!(total("2 9 ? / ? ? ? / ? ? 18"), Some(2));
    assert_eq!(total("2 ? ? / ? ? ? / ? ? 3"), Some(0));
    assert_eq!(total("2 ? ? / ? ? ? / ? ? -18"), Some(0));
    assert!(matches!(
        counted("-2 ? ? / ? ? ? / ? ? -18"),
        Counted::Infinite { free: 1, .. }
    ));
}

#[test]
fn a_product_of_zero_is_refused_in_any_numbers_and_solved_in_a_pool() {
    let rules = Rules::default().product(0).repeats(true);
    let refusal = Puzzle::empty(3, rules.clone().values(Values::Any)).unwrap_err();
    assert!(refusal.to_string().contains("include 0"), "{refusal}");

    let puzzle = Puzzle::empty(3, rules.values(0..=9)).unwrap();
    let solved = solve(&puzzle, &Control::default()).unwrap().outcome;
    assert!(solved.solution().is_some());
}

#[test]
fn products_and_powers_past_the_limit_are_refused() {
    let huge = Values::List((1..=17).map(|it| Value::from(it << 45)).collect());
    for kind in [Kind::Multiplicative, Kind::AddMult] {
        let puzzle = Puzzle::empty(4, Rules::default().kind(kind).values(huge.clone())).unwrap();
        assert_eq!(
            count(&puzzle, &Control::default()).err(),
            Some(Limit::Product.into())
        );
    }
    let cubes = Rules::default().kind(Kind::Trimagic).values(1..=1 << 45);
    let puzzle = Puzzle::empty(4, cubes).unwrap();
    assert_eq!(
        count(&puzzle, &Control::default()).err(),
        Some(Limit::Power.into())
    );
}

#[test]
fn bimagic_squares_start_at_order_eight() {
    let solved = |order| {
        let puzzle = Puzzle::empty(order, Rules::default().kind(Kind::Bimagic)).unwrap();
        solve_first(&puzzle, &Control::default()).unwrap().outcome
    };
    assert!((2..=6).all(|order| matches!(solved(order), Solved::Impossible(_))));
    assert!(solved(8).solution().is_some());
}

#[test]
fn squares_of_unequal_sums_are_counted_and_found() {
    let empty = |order, kind| Puzzle::empty(order, Rules::default().kind(kind)).unwrap();
    assert_eq!(
        counts(&empty(3, Kind::Heterosquare)),
        [Some(24_960), Some(3120)]
    );
    assert_eq!(counts(&empty(3, Kind::Antimagic)), [Some(0); 2]);
    for (order, kind) in (4..=12).flat_map(|it| [(it, Kind::Antimagic), (it, Kind::Heterosquare)]) {
        let puzzle = empty(order, kind);
        let solved = solve_first(&puzzle, &Control::default()).unwrap().outcome;
        let classes = classify(&puzzle, &solved.solution().unwrap().grid).unwrap();
        assert!(classes.kinds.contains(&kind));
    }
}

#[test]
fn distinct_squares_are_counted_by_the_symmetries_that_keep_the_rules() {
    let rule = |left: &str, relation, right: Formula| Condition {
        left: term(left, 1, Value::ZERO),
        relation,
        right,
    };
    let cases = [
        (rule("r2c2", Relation::Equal, Value::from(5).into()), 8),
        (
            rule("r1c1", Relation::NotEqual, term("r3c3", 1, Value::ZERO)),
            4,
        ),
        (
            rule("r1c1", Relation::AtMost, term("r3c3", 1, Value::ZERO)),
            2,
        ),
        (
            rule("r1c2", Relation::Less, term("r1c1", 1, Value::ZERO)),
            1,
        ),
    ];
    for (condition, symmetries) in cases {
        for repeats in [false, true] {
            let rules = Rules::default()
                .condition(condition.clone())
                .repeats(repeats);
            let puzzle = Puzzle::empty(3, rules).unwrap();
            let listed = |listing| {
                solutions(&puzzle, listing, &Control::default())
                    .unwrap()
                    .count() as u64
            };
            let [all, distinct] = [false, true].map(|it| listed(Listing::default().distinct(it)));
            assert_eq!(counts(&puzzle), [Some(all), Some(distinct)], "{condition}");
            assert_eq!(
                listed(Listing::default().distinct(true).sorted(true)),
                distinct
            );
            assert!(repeats || all == symmetries * distinct, "{condition}");
        }
    }
}

#[test]
fn generated_puzzles_keep_the_rules_and_are_unique() {
    let less = Condition {
        left: term("r1c1", 1, Value::ZERO),
        relation: Relation::Less,
        right: term("r1c2", 1, Value::ZERO),
    };
    let antimagic = Rules::default().kind(Kind::Antimagic);
    let cases = [
        (3, multiplicative()),
        (4, multiplicative()),
        (4, antimagic),
        (4, Rules::default().condition(less)),
    ];
    for (order, rules) in cases {
        let empty = Puzzle::empty(order, rules).unwrap();
        let made = generate_set(&empty, &Recipe::new(4), &Control::default()).unwrap();
        assert_eq!(made.puzzles.len(), 4);
        for GeneratedPuzzle { puzzle, .. } in made.puzzles {
            assert_eq!(counts(&puzzle)[0], Some(1));
            let steps = explain(&puzzle, &Control::default()).unwrap().steps;
            assert!(steps.iter().all(|it| it.technique != Technique::Search));
        }
    }
}

#[test]
fn each_step_holds_in_every_solution() {
    for seed in 0..10 * SQUARES.len() as u64 {
        let (puzzle, _) = random_puzzle(seed);
        let all =
            Vec::from_iter(solutions(&puzzle, Listing::default(), &Control::default()).unwrap());
        for step in explain(&puzzle, &Control::default()).unwrap().steps {
            match step.finds {
                Some((Unknown::Cell(cell), value)) => {
                    assert!(all.iter().all(|it| it[cell] == value), "{seed}")
                }
                None => assert!(all.is_empty(), "{seed}"),
                Some(_) => {}
            }
        }
    }
}
