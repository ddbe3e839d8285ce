//! The setting `value`: the order in which a cell's candidates are tried.

use rand::SeedableRng;
use rand::seq::SliceRandom;

use crate::runtime::composition::ValueOrder;
use crate::runtime::control::Random;
use crate::search::pruning::board::{Board, Residual};
use crate::search::pruning::mask::Mask;

/// Puts an open variable's ranks, which ascend, in order.
pub(super) fn arrange<M: Mask>(
    ranks: &mut [u32],
    order: ValueOrder,
    board: &Board<M>,
    variable: usize,
    seed: u64,
) {
    if ranks.len() < 2 {
        return;
    }
    match order {
        ValueOrder::Up => {}
        ValueOrder::Down => ranks.reverse(),
        ValueOrder::Random => ranks.shuffle(&mut Random::seed_from_u64(seed)),
        ValueOrder::Middle => {
            let value = |rank: u32| board.table.values[rank as usize];
            // Without a line of known sum, the mean is that of the two extreme candidates.
            let Residual { rest, open } = nearest_sum(board, variable).unwrap_or(Residual {
                rest: value(ranks[0]) + value(ranks[ranks.len() - 1]),
                open: 2,
            });
            ranks.sort_by_cached_key(|&rank| (open as i64 * value(rank)).abs_diff(rest));
        }
    }
}

/// Of the variable's plain sums, the one that is nearest completion.
fn nearest_sum<M: Mask>(board: &Board<M>, variable: usize) -> Option<Residual> {
    let occurrences = board.table.occurrences[variable].iter();
    let sums = occurrences.filter(|occurrence| board.table.is_sum[occurrence.equation]);
    sums.map(|occurrence| board.residuals[occurrence.equation])
        .min_by_key(|residual| residual.open)
}
