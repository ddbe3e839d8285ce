//! Steps against the exact solver, and generated puzzles against the plain search.

use std::sync::Mutex;

use durer_core::*;
use rand::{Rng, SeedableRng};

const DIFFICULTIES: &[Difficulty] = Difficulty::ALL;

fn rules(values: Values, sum: Option<i64>, kinds: &[Kind]) -> Rules {
    let mut rules = Rules::default().values(values);
    rules.sum = sum.map(Value::from);
    rules.kinds = kinds.to_vec();
    rules
}

fn solutions(puzzle: &Puzzle, strategy: Strategy) -> Option<Count> {
    match count(puzzle, &Control::default().strategy(strategy))
        .unwrap()
        .outcome
    {
        Counted::Complete { total, .. } => Some(total),
        _ => None,
    }
}

fn with_clue(puzzle: &Puzzle, cell: usize, value: Value) -> Puzzle {
    let mut clues = puzzle.clues().to_vec();
    clues[cell] = Some(value);
    Puzzle::new(puzzle.shape().clone(), clues, puzzle.rules().clone()).unwrap()
}

/// Between choices, each step is forced by the clues and the choices so far.
fn assert_choices_end_in_the_solution(puzzle: &Puzzle, explanation: &Explanation) {
    let mut narrowed = puzzle.clone();
    for step in explanation.all_steps() {
        let before = solutions(&narrowed, Strategy::Auto);
        narrowed = match step.finds {
            Some((Unknown::Cell(cell), value)) => with_clue(&narrowed, cell, value),
            Some((Unknown::Sum, sum)) => {
                let rules = narrowed.rules().clone().sum(sum);
                narrowed.with_rules(rules).unwrap()
            }
            _ => continue,
        };
        if step.technique != Technique::Choice {
            assert_eq!(solutions(&narrowed, Strategy::Auto), before, "{step:?}");
        }
    }
    let grid: Option<Vec<Value>> = narrowed.clues().iter().copied().collect();
    assert!(check(puzzle, &grid.unwrap()).unwrap().is_valid());
}

#[test]
fn an_empty_figure_has_its_corners_derived_before_a_cell_is_chosen() {
    for name in ["3x3", "triangle:3", "triangle:4"] {
        let shape = Shape::named(name.parse().unwrap()).unwrap();
        let blanks = vec![None; shape.cells()];
        let puzzle = Puzzle::new(shape, blanks, Rules::default()).unwrap();
        let explanation = explain(&puzzle, &Control::default()).unwrap();
        assert_choices_end_in_the_solution(&puzzle, &explanation);
        let mut steps = explanation.all_steps();
        assert!(steps.any(|step| matches!(
            step.technique,
            Technique::CornerValues { .. } | Technique::CornerTotal { .. }
        )));
        assert_eq!(steps.next().unwrap().technique, Technique::Choice);
    }
}

/// A true step loses no solution, and a failed attempt has none.
fn assert_sound(puzzle: &Puzzle) -> Explanation {
    let explanation = explain(puzzle, &Control::default()).unwrap();
    let extent = |puzzle: &Puzzle| match count(puzzle, &Control::default()).unwrap().outcome {
        Counted::Complete { total, .. } => Ok(total),
        Counted::Infinite { free, .. } => Err(free),
        other => panic!("{other:?}"),
    };
    let all = extent(puzzle);
    for step in &explanation.steps {
        match step.finds {
            Some((Unknown::Cell(cell), value)) => {
                assert_eq!(
                    extent(&with_clue(puzzle, cell, value)),
                    all,
                    "{step:?} in {puzzle:?}"
                )
            }
            Some((Unknown::Sum, sum)) => {
                let mut rules = puzzle.rules().clone();
                rules.sum = Some(sum);
                assert_eq!(
                    extent(&puzzle.with_rules(rules).unwrap()),
                    all,
                    "{step:?} in {puzzle:?}"
                );
            }
            Some(_) => {}
            None => assert_eq!(all, Ok(0.into()), "{step:?} in {puzzle:?}"),
        }
        if let Technique::Equations { parts, total, .. } = &step.technique {
            let add =
                |sum: Value, it: &WrittenEquation| sum.checked_add(it.times.checked_mul(it.total)?);
            assert_eq!(parts.iter().try_fold(Value::integer(0), add), Some(*total));
        }
        if let Technique::Trial { cell, attempts } = &step.technique {
            assert!(
                attempts
                    .iter()
                    .all(|attempt| extent(&with_clue(puzzle, *cell, attempt.0)) == Ok(0.into()))
            );
        }
    }
    if !explanation.with_choices.is_empty() {
        assert_choices_end_in_the_solution(puzzle, &explanation);
    }
    let filled = explanation
        .steps
        .iter()
        .filter(|step| matches!(step.finds, Some((Unknown::Cell(_), _))))
        .count();
    let blanks = puzzle.clues().iter().filter(|clue| clue.is_none()).count();
    let ends_badly = explanation
        .steps
        .last()
        .is_some_and(|step| step.finds.is_none());
    assert_eq!(
        (ends_badly, filled == blanks && !ends_badly),
        (all == Ok(0.into()), all == Ok(1.into())),
        "{puzzle:?}"
    );
    explanation
}

#[test]
fn every_step_agrees_with_the_exact_solver() {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    let mut used = std::collections::HashSet::new();
    for seed in 0..400 {
        let order = random.random_range(3..=5);
        let size = (order * order) as i64;
        let values = [
            Values::Normal,
            Values::Normal,
            Values::Any,
            Values::Range(-3, size),
        ][seed as usize % 4]
            .clone();
        let empty = Puzzle::empty(order, rules(values, None, &[])).unwrap();
        let Solved::Found(square) = solve_first(&empty, &Control::default().seed(seed))
            .unwrap()
            .outcome
        else {
            panic!()
        };
        // With fewer clues, the exact counts that judge each step would take minutes.
        let given = [2, 4, 10][order - 3] + random.random_range(0..3);
        let kept = rand::seq::index::sample(&mut random, order * order, given).into_vec();
        let mut clues: Vec<_> = (0..order * order)
            .map(|cell| kept.contains(&cell).then_some(square.grid[cell]))
            .collect();
        if random.random_ratio(1, 4) {
            clues[random.random_range(0..order * order)] =
                Some(random.random_range(1..=size).into());
        }
        let explanation = assert_sound(
            &Puzzle::new(empty.shape().clone(), clues, empty.rules().clone()).unwrap(),
        );
        used.extend(
            explanation
                .steps
                .iter()
                .map(|step| std::mem::discriminant(&step.technique)),
        );
    }
    assert!(used.len() >= 10, "only {} techniques came up", used.len());
}

#[test]
fn generated_puzzles_are_unique_different_and_of_their_difficulty() {
    let eighths = Values::List(
        (1..=16)
            .map(|top| Value::fraction(top, 8).unwrap())
            .collect(),
    );
    let settings = [
        (3, rules(Values::Normal, None, &[]), &DIFFICULTIES[..2]),
        (3, rules(Values::Any, Some(1), &[]), &DIFFICULTIES[..2]),
        (4, rules(Values::Normal, None, &[]), DIFFICULTIES),
        (4, rules(eighths, None, &[]), DIFFICULTIES),
        (4, rules(Values::Range(-10, 10), Some(0), &[]), DIFFICULTIES),
        (
            5,
            rules(Values::Normal, None, &[Kind::Associative]),
            &DIFFICULTIES[..2],
        ),
        (6, rules(Values::Normal, None, &[]), DIFFICULTIES),
        (8, rules(Values::Normal, None, &[]), DIFFICULTIES),
    ];
    for (order, rules, difficulties) in settings {
        for &difficulty in difficulties {
            let made = generate_set(
                &Puzzle::empty(order, rules.clone()).unwrap(),
                &Recipe::new(3).difficulty(difficulty),
                &Control::default(),
            )
            .unwrap()
            .puzzles;
            assert!(
                made.len() == 3
                    && made[0].puzzle != made[1].puzzle
                    && made[1].puzzle != made[2].puzzle,
                "{order} {difficulty:?} {rules:?}"
            );
            for GeneratedPuzzle {
                puzzle,
                solution: grid,
                ..
            } in made
            {
                let plain = if order <= 4 {
                    Strategy::Bounds
                } else {
                    Strategy::Forced
                };
                assert_eq!(solutions(&puzzle, plain), Some(1.into()), "{puzzle:?}");
                assert!(check(&puzzle, &grid).unwrap().is_valid());
                let explanation = explain(&puzzle, &Control::default()).unwrap();
                assert_eq!(explanation.difficulty, difficulty, "{puzzle:?}");
                assert!(
                    explanation
                        .steps
                        .iter()
                        .all(|step| step.technique != Technique::Search)
                );
            }
        }
    }
}

#[test]
fn a_difficulty_that_cannot_be_had_is_not_lowered() {
    let empty = Puzzle::empty(3, Rules::default()).unwrap();
    assert_eq!(
        generate_set(
            &empty,
            &Recipe::new(1).difficulty(Difficulty::Hard),
            &Control::default()
        )
        .unwrap()
        .puzzles,
        []
    );
}

#[test]
fn a_seed_gives_the_same_puzzles_at_any_thread_count() {
    let empty = Puzzle::empty(5, Rules::default()).unwrap();
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| {
                generate_set(
                    &empty,
                    &Recipe::new(5).difficulty(Difficulty::Hard),
                    &Control::default().seed(3),
                )
            })
    };
    assert_eq!(on(1), on(3));
}

/// The shares that a job reports.
fn progress_of(job: impl FnOnce(&Control)) -> Vec<f64> {
    let shares = Mutex::new(Vec::new());
    job(&Control::default().progress(&|share| shares.lock().unwrap().push(share)));
    shares.into_inner().unwrap()
}

#[test]
fn explaining_reports_each_cell_that_it_fills() {
    let puzzle: Puzzle = "8 1 6 / ? 5 ? / 4 ? ?".parse().unwrap();
    let shares = progress_of(|control| assert!(explain(&puzzle, control).is_ok()));
    assert_eq!(shares, [0.25, 0.5, 0.75, 1.0]);
}

#[test]
fn generating_reports_the_puzzles_made_and_nothing_else() {
    let empty: Puzzle = "4".parse().unwrap();
    let shares = progress_of(|control| {
        assert!(
            generate_set(
                &empty,
                &Recipe::new(128).difficulty(Difficulty::Medium),
                control
            )
            .is_ok()
        );
    });
    assert!(
        shares.is_sorted() && shares.last() == Some(&1.0),
        "{shares:?}"
    );
    assert!(shares.iter().all(|share| (share * 128.0).fract() == 0.0));
}

#[test]
fn a_wide_pool_gives_algebra_of_the_medium_difficulty() {
    let recipe = Recipe::new(3).difficulty(Difficulty::Medium).algebra(true);
    for (order, seed) in [(3, 1), (3, 2), (3, 3), (4, 1)] {
        let empty = Puzzle::empty(order, Rules::default().values(1..=100)).unwrap();
        let made = generate_set(&empty, &recipe, &Control::default().seed(seed)).unwrap();
        assert_eq!(made.puzzles.len(), 3);
        for GeneratedPuzzle {
            puzzle, difficulty, ..
        } in &made.puzzles
        {
            assert_eq!(*difficulty, Difficulty::Medium);
            assert_eq!(solutions(puzzle, Strategy::Auto), Some(1.into()));
        }
    }
}
