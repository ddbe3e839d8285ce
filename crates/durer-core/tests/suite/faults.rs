//! Faults that a release once had, each with the right answer.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use durer_core::*;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

const LIMIT: i64 = Limit::Value.most() as i64;
const PAST_THE_LIMIT: Error = Error::Limit(Limit::Value);

fn rules(values: Values, kinds: &[Kind]) -> Rules {
    let mut rules = Rules::default();
    rules.values = values;
    rules.kinds = kinds.to_vec();
    rules
}

fn empty(order: usize, values: Values, kinds: &[Kind]) -> Puzzle {
    Puzzle::empty(order, rules(values, kinds)).unwrap()
}

fn total(puzzle: &Puzzle) -> Result<Count, Error> {
    match count(puzzle, &Control::default())?.outcome {
        Counted::Complete { total, .. } => Ok(total),
        other => panic!("{other:?}"),
    }
}

/// The first solutions of a list.
fn listed(puzzle: &Puzzle, listing: Listing, most: usize) -> Result<Vec<Vec<Value>>, Error> {
    Ok(solutions(puzzle, listing, &Control::default())?
        .take(most)
        .collect())
}

/// Whether a job that may never end gets as far as a search. Each try is stopped later.
fn starts_searching<T>(job: impl Fn(&Control) -> Result<Report<T>, Error>) -> bool {
    (0..16).any(|round| {
        let asked = AtomicU64::new(0);
        let stop = || asked.fetch_add(1, Relaxed) >= 20 << round;
        job(&Control::default().stop_when(&stop)).unwrap().nodes > 0
    })
}

#[test]
fn every_job_gives_one_answer_on_any_number_of_threads() {
    let four = empty(4, Values::Normal, &[]);
    let mut clues = [0; 25];
    (clues[0], clues[12]) = (1, 13);
    let five = Puzzle::normal(&clues).unwrap();
    let answers = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| {
            let control = Control::default();
            assert_eq!(total(&four), Ok(7040.into()));
            assert!(matches!(
                solve(&empty(9, Values::Normal, &[]), &control)
                    .unwrap()
                    .outcome,
                Solved::Found(_)
            ));
            format!(
                "{:?} {:?} {:?} {:?}",
                total(&five),
                listed(&four, Listing::default(), 2000),
                estimate(&four, Some(480), &control),
                generate_set(
                    &four,
                    &Recipe::new(3).difficulty(Difficulty::Easy),
                    &control
                )
            )
        })
    };
    let alone = answers(1);
    assert_eq!(answers(3), alone);
    assert_eq!(answers(256), alone);
}

#[test]
fn equations_too_large_for_memory_are_refused_by_name() {
    let too_large = Some(Error::Limit(Limit::Terms));
    let control = Control::default();
    let rational = empty(400, Values::Any, &[Kind::Concentric]);
    assert_eq!(count(&rational, &control).err(), too_large);
    let normal = empty(400, Values::Normal, &[Kind::Concentric]);
    assert_eq!(count(&normal, &control).err(), too_large);
    assert_eq!(explain(&normal, &control).err(), too_large);
    assert_eq!(
        generate_set(
            &normal,
            &Recipe::new(1).difficulty(Difficulty::Easy),
            &control
        )
        .err(),
        Some(Error::Limit(Limit::GeneratedOrder))
    );
    let masks = count(
        &empty(300, Values::Normal, &[]),
        &control.strategy(Strategy::Bounds),
    );
    assert_eq!(masks.err(), Some(Error::TooWide));
}

#[test]
fn a_large_square_over_the_rationals_is_solved() {
    let order = 300;
    let mut clues = vec![None; order * order];
    clues[1] = Value::fraction(-1, 3);
    let puzzle = Puzzle::new(
        Shape::square(order).unwrap(),
        clues,
        rules(Values::Any, &[]),
    )
    .unwrap();
    let parameters = order * order - 2 * order - 1;
    let counted = count(&puzzle, &Control::default()).unwrap().outcome;
    assert!(matches!(counted, Counted::Infinite { free, .. } if free == parameters));
    let Solved::Found(solution) = solve(&puzzle, &Control::default()).unwrap().outcome else {
        panic!()
    };
    assert!(
        matches!(solution.uniqueness, Uniqueness::Infinite(general) if general.free == parameters)
    );
}

/// A square of order 3 from an open range, with every value counted from the range's start.
#[derive(Debug)]
struct OpenSquare {
    clues: Vec<Option<i64>>,
    sum: Option<i64>,
    repeats: bool,
}

impl OpenSquare {
    fn random(random: &mut Random) -> Self {
        let mut clues = vec![None; 9];
        for _ in 0..random.random_range(0..4) {
            clues[random.random_range(0..9)] = Some(random.random_range(0..14));
        }
        let sum = random
            .random_bool(0.7)
            .then(|| 3 * random.random_range(2..12));
        Self {
            clues,
            sum,
            repeats: random.random_bool(0.3),
        }
    }

    fn from(&self, start: i64) -> Result<Puzzle, Error> {
        let mut rules = rules(Values::From(start), &[]);
        rules.repeats = self.repeats;
        rules.sum = self.sum.map(|sum| (sum + 3 * start).into());
        let clues = self
            .clues
            .iter()
            .map(|clue| clue.map(|clue| (clue + start).into()))
            .collect();
        Puzzle::new(Shape::square(3)?, clues, rules)
    }
}

fn verdict(solved: &Solved) -> &'static str {
    match solved {
        Solved::Found(solution) if solution.uniqueness == Uniqueness::Unique => "unique",
        Solved::Found(_) => "several",
        _ => "none",
    }
}

#[test]
fn shifting_an_open_range_changes_no_answer_or_else_meets_the_limit() {
    let control = Control::default();
    type Job<'a> = &'a dyn Fn(&Puzzle) -> Result<String, Error>;
    let jobs: [Job; 5] = [
        &|puzzle| Ok(total(puzzle)?.to_string()),
        &|puzzle| {
            Ok(listed(puzzle, Listing::default(), usize::MAX)?
                .len()
                .to_string())
        },
        &|puzzle| Ok(verdict(&solve(puzzle, &control)?.outcome).to_owned()),
        &|puzzle| {
            let explanation = explain(puzzle, &control)?;
            // The steps may differ, but each is a deduction, so every solution bears it out.
            if let Solved::Found(solution) = &explanation.report.outcome {
                for step in &explanation.steps {
                    let Some((Unknown::Cell(cell), value)) = step.finds else {
                        continue;
                    };
                    assert_eq!(solution.grid[cell], value);
                    if let Uniqueness::Multiple(other) = &solution.uniqueness {
                        assert_eq!(other[cell], value);
                    }
                }
            }
            Ok(verdict(&explanation.report.outcome).to_owned())
        },
        &|puzzle| {
            let mut checkpoint = Checkpoint::new(puzzle, 0, 1, &control)?.unwrap();
            match checkpoint
                .advance(puzzle, &control, &|| false, |_| ControlFlow::Continue(()))?
                .outcome
            {
                Counted::Complete { total, .. } => Ok(total.to_string()),
                other => panic!("{other:?}"),
            }
        },
    ];
    let (mut agreed, mut refused) = (0, 0);
    for seed in 0..200 {
        let random = &mut Random::seed_from_u64(seed);
        let square = OpenSquare::random(random);
        for (number, job) in jobs.iter().enumerate() {
            let expected = job(&square.from(0).unwrap());
            assert_eq!(
                job(&square.from(-LIMIT).unwrap()),
                expected,
                "job {number} of {square:?}"
            );
            for room in [8, random.random_range(0..16), random.random_range(16..40)] {
                let answer = square.from(LIMIT - room).and_then(|puzzle| job(&puzzle));
                if answer == Err(PAST_THE_LIMIT) {
                    refused += 1;
                } else {
                    assert_eq!(
                        answer, expected,
                        "job {number} of {square:?}, {room} below the limit"
                    );
                    agreed += 1;
                }
            }
        }
    }
    assert!(
        agreed > 500 && refused > 500,
        "{agreed} agreed, {refused} refused"
    );
}

#[test]
fn an_open_range_does_not_end_at_the_limit() {
    let square = OpenSquare {
        clues: vec![None; 9],
        sum: Some(27),
        repeats: false,
    };
    assert_eq!(total(&square.from(0).unwrap()), Ok(104.into()));
    assert_eq!(total(&square.from(LIMIT - 18).unwrap()), Ok(104.into()));
    assert_eq!(
        total(&square.from(LIMIT - 15).unwrap()),
        Err(PAST_THE_LIMIT)
    );
    let far = OpenSquare {
        sum: Some(3 * LIMIT),
        ..square
    };
    assert_eq!(
        solve(&far.from(0).unwrap(), &Control::default()).err(),
        Some(PAST_THE_LIMIT)
    );
    let too_few = empty(3, Values::From(LIMIT - 3), &[]);
    assert_eq!(
        estimate(&too_few, Some(100), &Control::default()).err(),
        Some(PAST_THE_LIMIT)
    );
}

#[test]
fn the_catalogues_of_order_four_are_the_published_ones() {
    let mut listing = Listing::default();
    (listing.distinct, listing.sorted) = (true, true);
    let mut groups = Vec::new();
    for (place, square) in
        (1..).zip(listed(&empty(4, Values::Normal, &[]), listing, usize::MAX).unwrap())
    {
        let classification = classify(&empty(4, Values::Normal, &[]), &square).unwrap();
        assert_eq!(classification.frenicle_index, Some(place));
        groups.push(classification.dudeney_group.unwrap());
    }
    assert_eq!(
        [781, 8, 551, 238].map(|place| groups[place - 1]),
        [7, 8, 9, 10]
    );
    let sizes: Vec<usize> = (1..=12)
        .map(|group| groups.iter().filter(|&&other| other == group).count())
        .collect();
    assert_eq!(sizes, [48, 48, 48, 96, 96, 304, 56, 56, 56, 56, 8, 8]);
}

/// Sixty cells in fifty random lines of twenty, whose elimination overflows 64 bits.
fn dense_figure() -> Puzzle {
    let random = &mut Random::seed_from_u64(1);
    let mut cells: Vec<usize> = (0..60).collect();
    let (mut lines, mut sums) = (Vec::new(), Vec::new());
    for _ in 0..50 {
        cells.shuffle(random);
        lines.push(cells[..20].to_vec());
        sums.push(
            cells[..20]
                .iter()
                .map(|&cell| cell as i64 + 1)
                .sum::<i64>()
                .into(),
        );
    }
    Puzzle::new(
        Shape::figure(60, lines, Some(sums)).unwrap(),
        vec![None; 60],
        Rules::default(),
    )
    .unwrap()
}

#[test]
fn a_method_that_cannot_start_gives_way() {
    let dense = dense_figure();
    // A count chooses its method as a list does, but takes seconds to split this search.
    assert!(starts_searching(|control| solve(&dense, control)));
    for listing in [Listing::default(), Listing::default().sorted(true)] {
        assert!(starts_searching(|control| {
            let mut list = solutions(&dense, listing, control)?;
            list.next();
            Ok(list.report())
        }));
    }

    let wide = Values::Range(1, 100_000_000);
    assert!(
        Checkpoint::new(&empty(21, wide.clone(), &[]), 0, 1, &Control::default())
            .unwrap()
            .is_some()
    );
    let pandiagonal = empty(22, Values::From(1), &[Kind::Pandiagonal]);
    assert!(starts_searching(|control| solve(&pandiagonal, control)));
    let associative = empty(21, wide, &[Kind::Associative]);
    assert!(
        check(
            &associative,
            &listed(&associative, Listing::default(), 1).unwrap()[0]
        )
        .unwrap()
        .is_valid()
    );
}

#[test]
fn a_stored_count_of_zero_keeps_its_reason() {
    let (puzzle, control) = (
        empty(6, Values::Normal, &[Kind::Pandiagonal]),
        Control::default(),
    );
    let mut checkpoint = Checkpoint::new(&puzzle, 0, 1, &control).unwrap().unwrap();
    let outcome = checkpoint
        .advance(&puzzle, &control, &|| false, |_| ControlFlow::Continue(()))
        .unwrap()
        .outcome;
    assert!(matches!(
        outcome,
        Counted::Complete {
            reason: Some(Reason::Parity { .. }),
            ..
        }
    ));
}

#[test]
fn an_empty_square_has_a_second_solution_unless_it_is_alone() {
    let uniqueness = |order: usize, values: Values, kinds: &[Kind]| {
        let mut rules = rules(values, kinds);
        rules.repeats = true;
        let report = solve(&Puzzle::empty(order, rules).unwrap(), &Control::default()).unwrap();
        let Solved::Found(solution) = report.outcome else {
            panic!()
        };
        solution.uniqueness
    };
    assert!(matches!(
        uniqueness(7, Values::Normal, &[Kind::Pandiagonal]),
        Uniqueness::Multiple(_)
    ));
    // A constant square is its own reflection, so these still take a search.
    assert!(matches!(
        uniqueness(3, Values::Range(1, 2), &[]),
        Uniqueness::Multiple(_)
    ));
    assert_eq!(uniqueness(3, Values::Range(1, 1), &[]), Uniqueness::Unique);
}

/// Propagation over many values asks the stop signal itself, and is then left unfinished.
#[test]
fn a_stop_at_any_moment_of_a_long_propagation_gives_no_false_verdict() {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    let shape = Shape::named("2x120".parse().unwrap()).unwrap();
    let puzzle = Puzzle::new(shape, vec![None; 240], Rules::default()).unwrap();
    for patience in [1, 2, 3, 5, 8, 13, 21, 34, 55] {
        let asked = AtomicU32::new(0);
        let stop = || asked.fetch_add(1, Relaxed) >= patience;
        let control = Control::default()
            .strategy(Strategy::Support)
            .stop_when(&stop);
        let solved = solve_first(&puzzle, &control).unwrap().outcome;
        assert!(!matches!(solved, Solved::Impossible(_)), "{patience}");
        asked.store(0, Relaxed);
        assert_eq!(count(&puzzle, &control).unwrap().outcome.total(), None);
    }
}

#[test]
fn a_sum_near_the_limit_has_an_example_in_any_numbers() {
    let sums = [400_000_000_000_001_i64, 840_000_000_000_001];
    for sum in sums.into_iter().flat_map(|sum| [sum, -sum, 1 - sum]) {
        for (order, kind) in [(3, Kind::Associative), (4, Kind::Pandiagonal)] {
            let plain = Rules::default().values(Values::Any).sum(sum);
            for rules in [plain.clone(), plain.kind(kind)] {
                let puzzle = Puzzle::empty(order, rules).unwrap();
                let solved = solve(&puzzle, &Control::default()).map(|it| it.outcome);
                assert!(solved.is_ok_and(|it| it.solution().is_some()), "{puzzle:?}");
            }
        }
    }
}
