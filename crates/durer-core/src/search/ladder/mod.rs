//! The ladder of pruning strategies. Each rung is a short file, and adds to the one before it.
//!
//! | Rung      | What it adds                                                        |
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
//! - `rung`: the trait that a strategy implements.
//! - `tree`: the backtracking, which asks a rung what to try and what to prune.
//! - `composed`: the same, where settings choose the cells and the values in the rung's place.

pub(super) mod board;
mod bounds;
pub(super) mod composed;
mod forced;
mod line;
pub(super) mod mask;
mod none;
pub(super) mod rung;
pub(super) mod support;
pub(super) mod table;
mod tree;

use super::walk::{Walk, Walker};
use crate::runtime::algorithm::Strategy;
use crate::runtime::composition::Observer;
use crate::runtime::control::StopSignal;
use bounds::Bounds;
use composed::{Composed, Recipe};
use forced::Forced;
use line::CompleteLines;
use mask::with_mask;
use none::NoPruning;
use support::Support;
use table::Table;
use tree::Ladder;

/// Runs `$body` with `$rung` as the type of a strategy's rung, over masks of the type `$mask`.
macro_rules! with_rung {
    ($strategy:expr, $mask:ty, $rung:ident => $body:expr) => {
        match $strategy {
            Strategy::None => with_rung!(@as $rung = NoPruning, $body),
            Strategy::Line => with_rung!(@as $rung = CompleteLines, $body),
            Strategy::Bounds => with_rung!(@as $rung = Bounds, $body),
            Strategy::Forced => with_rung!(@as $rung = Forced, $body),
            Strategy::Support => with_rung!(@as $rung = Support<$mask>, $body),
            Strategy::Auto => unreachable!("`auto` chooses a rung, and is not one"),
        }
    };
    (@as $rung:ident = $chosen:ty, $body:expr) => {{
        type $rung = $chosen;
        $body
    }};
}

/// A walk of one rung's tree, with the narrowest mask that holds the table's values.
///
/// It branches first on the variables in `script`. With `sorted` it goes on in reading order, which
/// gives the solutions in lexicographic order; otherwise the rung chooses.
pub(crate) fn walk<'a>(
    table: &'a Table,
    rung: Strategy,
    sorted: bool,
    script: &'a [usize],
    stop: StopSignal<'a>,
) -> Box<dyn Walk + 'a> {
    with_mask!(table.width(), M => with_rung!(rung, M, R => {
        Box::new(Walker::new(Ladder::<M, R>::new(table, sorted, stop), script))
    }))
}

/// The same for a composed strategy, which tells the observer of each step.
pub(crate) fn composed_walk<'a>(
    recipe: &'a Recipe,
    script: &'a [usize],
    observer: Option<Observer<'a>>,
    stop: StopSignal<'a>,
) -> Box<dyn Walk + 'a> {
    with_mask!(recipe.table.width(), M => with_rung!(recipe.composition.strategy(), M, R => {
        Box::new(Walker::new(Composed::<M, R>::new(recipe, observer, stop), script))
    }))
}

#[cfg(test)]
mod tests {
    use super::mask::LongMask;
    use super::*;
    use crate::model::{Puzzle, Rules, Values};
    use crate::presolve::System;
    use crate::search::samples::{self, brute_force, solutions, sorted};
    use crate::search::walk::Tree;

    const NEVER: StopSignal = &|| false;
    const PRUNING_RUNGS: [Strategy; 4] = [
        Strategy::Line,
        Strategy::Bounds,
        Strategy::Forced,
        Strategy::Support,
    ];

    /// Returns the number of solutions.
    fn assert_finds_all(system: &System, rungs: &[Strategy]) -> usize {
        let (table, expected) = (Table::new(system).unwrap(), brute_force(system));
        for &rung in rungs {
            let found = |sorted, script| solutions(&mut *walk(&table, rung, sorted, script, NEVER));
            assert_eq!(found(true, &[]), expected, "{rung:?} {system:?}");
            assert_eq!(sorted(found(false, &[])), expected, "{rung:?} {system:?}");
            let scripted = sorted(found(false, &[0, 1, 2]));
            assert_eq!(scripted, expected, "{rung:?} {system:?}");
        }
        expected.len()
    }

    #[test]
    fn each_rung_finds_what_a_brute_force_finds() {
        let mut total = 0;
        for system in samples::all().iter().step_by(2) {
            total += assert_finds_all(system, &PRUNING_RUNGS);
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
            assert_eq!(assert_finds_all(&system, &PRUNING_RUNGS[2..]), 1);
        }
    }

    #[test]
    fn the_type_of_mask_does_not_change_the_tree() {
        fn size(tree: impl Tree) -> (u128, u64) {
            let mut walk = Walker::new(tree, &[]);
            let solutions = walk.count(u64::MAX).solutions;
            (solutions, walk.take_nodes())
        }
        for system in samples::all().iter().step_by(3) {
            let table = Table::new(system).unwrap();
            for rung in PRUNING_RUNGS {
                let word =
                    with_rung!(rung, u64, R => size(Ladder::<u64, R>::new(&table, false, NEVER)));
                let two =
                    with_rung!(rung, u128, R => size(Ladder::<u128, R>::new(&table, false, NEVER)));
                let long = with_rung!(rung, LongMask, R => {
                    size(Ladder::<LongMask, R>::new(&table, false, NEVER))
                });
                assert_eq!([two, long], [word; 2]);
            }
        }
    }
}
