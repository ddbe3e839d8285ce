//! Counting, solving and listing under criterion, by the pruning levels and by `auto`.
//!
//! Each benchmark calls the library in this process, so neither start-up nor reading is timed.

use criterion::Criterion;
use durer_core::{Control, Listing, Puzzle, Strategy, count, solutions, solve};
use durer_formats::{ReadOptions, read};

/// Criterion's least number of samples, since one count of order 5 takes seconds.
const SAMPLES: usize = 10;

/// The strategies that count an empty square of order 4 quickly enough to be sampled.
const STRONGEST: &[Strategy] = &[Strategy::Forced, Strategy::Support, Strategy::Auto];

/// A puzzle, and the strategies to time on it.
struct Case {
    name: &'static str,
    /// A puzzle file, or an order.
    text: &'static str,
    strategies: &'static [Strategy],
}

const COUNTS: &[Case] = &[
    Case {
        name: "order 3",
        text: "3",
        strategies: Strategy::ALL,
    },
    Case {
        name: "Dürer",
        text: include_str!("../puzzles/durer.txt"),
        strategies: Strategy::ALL,
    },
    Case {
        name: "order 4",
        text: "4",
        strategies: STRONGEST,
    },
    Case {
        name: "order 6, 14 clues",
        text: include_str!("../puzzles/order6-multiple.txt"),
        strategies: STRONGEST,
    },
    Case {
        name: "order 5",
        text: "5",
        strategies: &[Strategy::Auto],
    },
];

/// One puzzle for each verdict of `solve`, and one for each of its other main methods.
const SOLVES: &[Case] = &[
    Case {
        name: "order 6, unique",
        text: include_str!("../puzzles/order6-unique.txt"),
        strategies: STRONGEST,
    },
    Case {
        name: "order 6, multiple",
        text: include_str!("../puzzles/order6-multiple.txt"),
        strategies: STRONGEST,
    },
    Case {
        name: "order 6, none",
        text: include_str!("../puzzles/order6-none.txt"),
        strategies: STRONGEST,
    },
    Case {
        name: "order 7, a wide range",
        text: "values: 1..400\nsum: 700\n7",
        strategies: &[Strategy::Auto],
    },
    Case {
        name: "order 9, concentric",
        text: "kind: concentric\n9",
        strategies: &[Strategy::Auto],
    },
];

/// A list is timed up to this many solutions.
const MOST_LISTED: usize = 100_000;

const LISTS: &[Case] = &[
    Case {
        name: "order 4",
        text: "4",
        strategies: STRONGEST,
    },
    Case {
        name: "order 5",
        text: "5",
        strategies: &[Strategy::Auto],
    },
    Case {
        name: "order 6",
        text: "6",
        strategies: &[Strategy::Auto],
    },
];

/// Times `task` on each case under each of its strategies, as `task_name/case/strategy`.
fn time_cases<Outcome>(
    criterion: &mut Criterion,
    task_name: &str,
    cases: &[Case],
    task: impl Fn(&Puzzle, &Control) -> Outcome,
) {
    for case in cases {
        let entries = read(case.name, case.text.as_bytes(), &ReadOptions::default());
        let puzzle = entries.expect("each case is a puzzle").remove(0).puzzle;
        let mut group = criterion.benchmark_group(format!("{task_name}/{}", case.name));
        for &strategy in case.strategies {
            let control = Control::default().strategy(strategy);
            group.bench_function(strategy.name(), |bencher| {
                bencher.iter(|| task(&puzzle, &control));
            });
        }
        group.finish();
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(SAMPLES)
        .configure_from_args();
    time_cases(&mut criterion, "count", COUNTS, |puzzle, control| {
        count(puzzle, control).expect("each case can be counted")
    });
    time_cases(&mut criterion, "solve", SOLVES, |puzzle, control| {
        solve(puzzle, control).expect("each case is within the limits")
    });
    time_cases(&mut criterion, "list", LISTS, |puzzle, control| {
        let grids = solutions(puzzle, Listing::default(), control);
        let grids = grids.expect("each case can be listed");
        grids.take(MOST_LISTED).map(std::hint::black_box).count()
    });
    criterion.final_summary();
}
