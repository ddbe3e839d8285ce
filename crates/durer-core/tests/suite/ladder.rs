//! The ladder's node counts, on the puzzles of `bench`. A rung that lost some of its pruning would
//! still give every answer, and only these numbers would show it.

use durer_core::{Control, Puzzle, Strategy, count, solve_first};

const DURER: &str = "16 ? ? 13 / ? ? 11 ? / 9 ? ? ? / ? 15 ? 1";
const TWO_CLUES: &str = "1 ? ? ? / ? ? 7 ? / ? ? ? ? / ? ? ? ?";
const ORDER_5: &str = "17 ? ? ? 15 / ? 5 ? ? ? / ? ? ? 20 ? / 10 ? ? ? ? / ? ? 25 ? ?";
const ORDER_6: &str = "35 ? ? 26 ? ? / ? 32 ? ? 23 ? / 31 ? ? ? ? 20 / \
                       ? 28 33 ? ? ? / ? ? 34 12 ? 16 / 4 ? ? 13 18 ?";

#[test]
fn each_rung_visits_its_pinned_nodes() {
    let pool = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
    };
    let (one_thread, three_threads) = (pool(1), pool(3));
    for (text, rung, to_count, to_first_solution) in [
        ("3", Strategy::None, 984_729, 187_768),
        ("3", Strategy::Line, 9_505, 1_625),
        ("3", Strategy::Bounds, 2_845, 357),
        ("3", Strategy::Forced, 545, 231),
        ("3", Strategy::Support, 25, 8),
        (DURER, Strategy::None, 9_862_084, 1_009_012),
        (DURER, Strategy::Line, 1_281, 737),
        (DURER, Strategy::Bounds, 295, 251),
        (DURER, Strategy::Forced, 38, 17),
        (DURER, Strategy::Support, 10, 3),
        (TWO_CLUES, Strategy::Line, 13_689_188, 1_112_390),
        (TWO_CLUES, Strategy::Bounds, 1_004_113, 42_490),
        (TWO_CLUES, Strategy::Forced, 18_725, 3_914),
        (TWO_CLUES, Strategy::Support, 305, 6),
        ("4", Strategy::Forced, 3_855_250, 1_918),
        ("4", Strategy::Support, 81_891, 22),
        (ORDER_5, Strategy::Forced, 503_144, 54),
        (ORDER_5, Strategy::Support, 8_112, 12),
        (ORDER_6, Strategy::Forced, 269_340, 105_100),
        (ORDER_6, Strategy::Support, 1_534, 526),
    ] {
        let puzzle: Puzzle = text.parse().unwrap();
        let control = Control::default().strategy(rung);
        let counted = three_threads.install(|| count(&puzzle, &control)).unwrap();
        let solved = one_thread
            .install(|| solve_first(&puzzle, &control))
            .unwrap();
        assert_eq!(
            [counted.nodes, solved.nodes],
            [to_count, to_first_solution],
            "{rung} on {text}"
        );
    }
}
