//! The node counts of the pruning levels, on the puzzles of `bench`. A level that lost some of its
//! pruning would still give every answer, and only these numbers would show it.

use durer_core::{Composition, Control, Puzzle, Strategy, count, solve_first};

const DURER: &str = "16 ? ? 13 / ? ? 11 ? / 9 ? ? ? / ? 15 ? 1";
const TWO_CLUES: &str = "1 ? ? ? / ? ? 7 ? / ? ? ? ? / ? ? ? ?";
const ORDER_5: &str = "17 ? ? ? 15 / ? 5 ? ? ? / ? ? ? 20 ? / 10 ? ? ? ? / ? ? 25 ? ?";
const ORDER_6: &str = "35 ? ? 26 ? ? / ? 32 ? ? 23 ? / 31 ? ? ? ? 20 / \
                       ? 28 33 ? ? ? / ? ? 34 12 ? 16 / 4 ? ? 13 18 ?";

#[test]
fn each_level_visits_its_pinned_nodes() {
    let pool = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
    };
    let (one_thread, three_threads) = (pool(1), pool(3));
    for (text, level, to_count, to_first_solution) in [
        ("3", Strategy::None, 986_409, 187_768),
        ("3", Strategy::Line, 9_505, 1_625),
        ("3", Strategy::Bounds, 2_845, 357),
        ("3", Strategy::Forced, 545, 231),
        ("3", Strategy::Support, 25, 8),
        (DURER, Strategy::None, 9_864_100, 1_009_012),
        (DURER, Strategy::Line, 1_281, 737),
        (DURER, Strategy::Bounds, 295, 251),
        (DURER, Strategy::Forced, 38, 17),
        (DURER, Strategy::Support, 0, 0),
        (TWO_CLUES, Strategy::Line, 13_689_332, 1_112_390),
        (TWO_CLUES, Strategy::Bounds, 1_004_198, 42_490),
        (TWO_CLUES, Strategy::Forced, 18_725, 3_914),
        (TWO_CLUES, Strategy::Support, 340, 6),
        ("4", Strategy::Forced, 3_857_252, 1_918),
        ("4", Strategy::Support, 83_288, 22),
        (ORDER_5, Strategy::Forced, 503_291, 54),
        (ORDER_5, Strategy::Support, 8_814, 12),
        (ORDER_6, Strategy::Forced, 269_525, 105_100),
        (ORDER_6, Strategy::Support, 2_082, 140),
    ] {
        let puzzle: Puzzle = text.parse().unwrap();
        let control = Control::default().strategy(level);
        let counted = three_threads.install(|| count(&puzzle, &control)).unwrap();
        let solved = one_thread
            .install(|| solve_first(&puzzle, &control))
            .unwrap();
        assert_eq!(
            [counted.nodes, solved.nodes],
            [to_count, to_first_solution],
            "{level} on {text}"
        );
    }
}

/// Without pruning, there is a node for each way to fill the first k cells, for each k.
#[test]
fn the_plain_search_counts_every_partial_grid() {
    for (text, blanks) in [("3", 9u64), (DURER, 10)] {
        let partial_grids: u64 = (0..blanks).map(|k| (k + 1..=blanks).product::<u64>()).sum();
        let control = Control::default().strategy(Strategy::None);
        let counted = count(&text.parse().unwrap(), &control).unwrap();
        assert_eq!(counted.nodes, partial_grids, "{text}");
    }
}

/// `value=up` is the default, so it builds the same tree by other code, in slices of another size.
#[test]
fn a_bare_level_has_the_nodes_of_the_same_level_with_a_setting() {
    for text in ["3", DURER, TWO_CLUES] {
        let puzzle: Puzzle = text.parse().unwrap();
        for level in ["line", "bounds", "forced", "support"] {
            let [bare, with_setting] =
                [level.to_owned(), format!("{level}+value=up")].map(|name| {
                    let strategy: Composition = name.parse().unwrap();
                    let control = Control::default().composition(&strategy);
                    count(&puzzle, &control).unwrap().nodes
                });
            assert_eq!(bare, with_setting, "{level} on {text}");
        }
    }
}
