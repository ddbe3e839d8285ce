//! The five pruning levels. Each is a short file, and adds to the one before it.
//!
//! | Level     | What it adds                                                        |
//! |-----------|---------------------------------------------------------------------|
//! | `none`    | tests the sums on the full grid                                     |
//! | `line`    | tests a line once it is complete                                    |
//! | `bounds`  | tests partial sums against the smallest and largest unused values   |
//! | `forced`  | computes a line's last cell, and fills the tightest line next       |
//! | `support` | keeps candidates for each cell, and revises them until none changes |
//!
//! What they share, from the bottom up:
//!
//! - `mask`: a set of values, as bits.
//! - `table`: the system with its values numbered, which never changes.
//! - `board`: the filled cells, the mask of unused values and each line's partial sum.
//! - `side`: the rules that are no equations, such as equal products, as the board sees them.
//! - `propagator`: the trait that a strategy implements.
//! - `tree`: the backtracking, which asks a pruning level what to try and what to prune.
//! - `composed`: the same, where settings choose the cells and the values in the pruning level's
//!   place.

pub(super) mod board;
mod bounds;
pub(super) mod composed;
mod forced;
mod line;
pub(super) mod mask;
mod none;
pub(super) mod propagator;
pub(super) mod ranked;
pub(super) mod side;
pub(super) mod support;
mod tree;

use super::walk::{Walk, Walker};
use crate::runtime::algorithm::Strategy;
use crate::runtime::composition::Observer;
use crate::runtime::control::StopSignal;
use bounds::Bounds;
use composed::{Composed, Setup};
use forced::Forced;
use line::CompleteLines;
use mask::with_mask;
use none::NoPruning;
use ranked::RankedSystem;
use support::Support;
use tree::PruningTree;

/// Runs `$body` with `$propagator` as the type of a strategy's pruning level, over masks of the
/// type `$mask`.
macro_rules! with_propagator {
    ($strategy:expr, $mask:ty, $propagator:ident => $body:expr) => {
        match $strategy {
            Strategy::None => with_propagator!(@as $propagator = NoPruning, $body),
            Strategy::Line => with_propagator!(@as $propagator = CompleteLines, $body),
            Strategy::Bounds => with_propagator!(@as $propagator = Bounds, $body),
            Strategy::Forced => with_propagator!(@as $propagator = Forced, $body),
            Strategy::Support => with_propagator!(@as $propagator = Support<$mask>, $body),
            Strategy::Auto => unreachable!("`auto` chooses a level, and is not one"),
        }
    };
    (@as $propagator:ident = $chosen:ty, $body:expr) => {{
        type $propagator = $chosen;
        $body
    }};
}

/// A walk of one pruning level's tree, with the narrowest mask that holds the table's values.
///
/// It branches first on the variables in `script`. With `sorted` it goes on in reading order, which
/// gives the solutions in lexicographic order; otherwise the pruning level chooses.
pub(crate) fn walk<'a>(
    table: &'a RankedSystem,
    level: Strategy,
    sorted: bool,
    script: &'a [usize],
    stop: StopSignal<'a>,
) -> Box<dyn Walk + 'a> {
    with_mask!(table.width(), M => with_propagator!(level, M, R => {
        Box::new(Walker::new(PruningTree::<M, R>::new(table, sorted, stop), script))
    }))
}

/// A walk by a composed strategy, which tells the observer of each step.
pub(crate) fn composed_walk<'a>(
    setup: &'a Setup,
    script: &'a [usize],
    observer: Option<Observer<'a>>,
    stop: StopSignal<'a>,
) -> Box<dyn Walk + 'a> {
    with_mask!(setup.table.width(), M => with_propagator!(setup.composition.strategy(), M, R => {
        Box::new(Walker::new(Composed::<M, R>::new(setup, observer, stop), script))
    }))
}

#[cfg(test)]
mod tests {
    use super::mask::LongMask;
    use super::*;
    use crate::model::{Puzzle, Rules, Values};
    use crate::presolve::System;
    use crate::search::samples::{self, brute_force, solutions, sorted};
    use crate::search::walk::Brancher;

    const NEVER: StopSignal = &|| false;
    const PRUNING_LEVELS: [Strategy; 4] = [
        Strategy::Line,
        Strategy::Bounds,
        Strategy::Forced,
        Strategy::Support,
    ];

    /// Returns the number of solutions.
    fn assert_finds_all(system: &System, levels: &[Strategy]) -> usize {
        let (table, expected) = (RankedSystem::new(system).unwrap(), brute_force(system));
        for &level in levels {
            let found =
                |sorted, script| solutions(&mut *walk(&table, level, sorted, script, NEVER));
            assert_eq!(found(true, &[]), expected, "{level:?} {system:?}");
            assert_eq!(sorted(found(false, &[])), expected, "{level:?} {system:?}");
            let scripted = sorted(found(false, &[0, 1, 2]));
            assert_eq!(scripted, expected, "{level:?} {system:?}");
        }
        expected.len()
    }

    #[test]
    fn each_level_finds_what_a_brute_force_finds() {
        let mut total = 0;
        for system in samples::all().iter().step_by(2) {
            total += assert_finds_all(system, &PRUNING_LEVELS);
        }
        assert!(total > 50);
        for system in samples::of_order_four(9) {
            assert!(assert_finds_all(&system, &[Strategy::None]) > 0);
        }
    }

    #[test]
    fn pools_wider_than_a_word_are_searched_whole() {
        for high in [100, 200, 300] {
            let rules = Rules {
                values: Values::Range(1, high),
                sum: Some((3 * high / 2).into()),
                ..Rules::default()
            };
            let mut clues = vec![None; 9];
            clues[0] = Some((high / 2 + 7).into());
            clues[1] = Some((high / 2 + 30).into());
            let puzzle = Puzzle::empty(3, rules).unwrap().with_clues(clues);
            let system = samples::system_of(&puzzle).unwrap();
            assert_eq!(assert_finds_all(&system, &PRUNING_LEVELS[2..]), 1);
        }
    }

    #[test]
    fn the_type_of_mask_does_not_change_the_tree() {
        fn size(tree: impl Brancher) -> (u128, u64) {
            let mut walk = Walker::new(tree, &[]);
            let solutions = walk.count(u64::MAX).solutions;
            (solutions, walk.take_nodes())
        }
        for system in samples::all().iter().step_by(3) {
            let table = RankedSystem::new(system).unwrap();
            for level in PRUNING_LEVELS {
                let word = with_propagator!(level, u64, R => size(PruningTree::<u64, R>::new(&table, false, NEVER)));
                let two = with_propagator!(level, u128, R => size(PruningTree::<u128, R>::new(&table, false, NEVER)));
                let long = with_propagator!(level, LongMask, R => {
                    size(PruningTree::<LongMask, R>::new(&table, false, NEVER))
                });
                assert_eq!([two, long], [word; 2]);
            }
        }
    }
}
