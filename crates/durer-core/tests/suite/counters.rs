//! Decisions, deductions and failures, which mean the same at every pruning level.

use durer_core::*;

use crate::{agreement, rules};

const LEVELS: [&str; 5] = ["none", "line", "bounds", "forced", "support"];

type Job = fn(&Puzzle, &Control) -> Option<Counters>;
const COUNT: Job = |puzzle, control| count(puzzle, control).unwrap().counters;
const SOLVE: Job = |puzzle, control| solve(puzzle, control).unwrap().counters;
const FIRST: Job = |puzzle, control| solve_first(puzzle, control).unwrap().counters;

fn figures(job: Job, puzzle: &Puzzle, strategy: &str) -> [u64; 3] {
    let strategy: Composition = strategy.parse().unwrap();
    let counters = job(puzzle, &Control::default().composition(&strategy)).unwrap();
    [counters.decisions, counters.deductions, counters.failures]
}

#[test]
fn with_the_same_branching_a_stronger_level_makes_no_more_decisions() {
    let squares = (0..60).map(|seed| agreement::random_square(seed, 6));
    let mut savings = [0; 4];
    for puzzle in squares.chain((0..60).map(|seed| rules::random_puzzle(seed).0)) {
        for branching in ["cell=reading", "cell=diagonals+value=down"] {
            for job in [COUNT, FIRST] {
                let decisions =
                    LEVELS.map(|level| figures(job, &puzzle, &format!("{level}+{branching}"))[0]);
                for (saving, pair) in savings.iter_mut().zip(decisions.windows(2)) {
                    assert!(pair[0] >= pair[1], "{decisions:?} {branching} {puzzle:?}");
                    *saving += pair[0] - pair[1];
                }
            }
        }
    }
    assert!(!savings.contains(&0), "{savings:?}");
}

#[test]
fn the_plain_search_decides_all_but_the_last_cell_and_fails_on_every_wrong_grid() {
    let grids: u64 = (1..=9).product();
    let partial_grids: u64 = (1..9).map(|cells| (10 - cells..=9).product::<u64>()).sum();
    let puzzle = "3".parse().unwrap();
    assert_eq!(
        figures(COUNT, &puzzle, "none"),
        [partial_grids, grids, grids - 8]
    );
}

#[test]
fn a_puzzle_that_propagation_solves_takes_no_decision() {
    let puzzle = "8 1 ? / ? 5 ? / ? ? ?".parse().unwrap();
    for strategy in [
        "forced",
        "support",
        "forced+value=down",
        "support+cell=reading",
    ] {
        for job in [COUNT, SOLVE, FIRST] {
            assert_eq!(figures(job, &puzzle, strategy), [0, 6, 0], "{strategy}");
        }
    }
}

#[test]
fn a_setting_that_changes_nothing_changes_no_figure() {
    for seed in 0..40 {
        let puzzle = agreement::random_square(seed, 6);
        for level in LEVELS {
            let composed = figures(COUNT, &puzzle, &format!("{level}+value=up"));
            assert_eq!(
                figures(COUNT, &puzzle, level),
                composed,
                "{level} {puzzle:?}"
            );
        }
    }
}

#[test]
fn no_figure_depends_on_the_threads() {
    let pools = [1, 3].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads));
    let pools = pools.map(|pool| pool.build().unwrap());
    // The first two searches are long enough for the threads to share them.
    for (text, strategy, job) in [
        (
            "2 ? ? ? / ? ? 9 ? / ? ? ? ? / ? ? ? ?",
            "line+value=down",
            FIRST,
        ),
        ("1 ? ? ? / ? ? 2 ? / ? ? ? 8 / ? ? ? ?", "line", FIRST),
        ("1 ? ? ? / ? ? 2 ? / ? ? ? 8 / ? ? ? ?", "line", SOLVE),
        ("4", "support", COUNT),
        ("1 ? ? ? / ? ? 7 ? / ? ? ? ? / ? ? ? ?", "bounds", COUNT),
        (
            "1 ? ? ? / ? ? ? ? / ? ? ? ? / ? ? ? ?",
            "forced+value=random",
            COUNT,
        ),
    ] {
        let puzzle: Puzzle = text.parse().unwrap();
        let [alone, shared] =
            (pools.each_ref()).map(|it| it.install(|| figures(job, &puzzle, strategy)));
        assert_eq!(alone, shared, "{strategy} on {text}");
    }
}

#[test]
fn other_methods_have_no_counters() {
    assert_eq!(COUNT(&"4".parse().unwrap(), &Control::default()), None);
}
