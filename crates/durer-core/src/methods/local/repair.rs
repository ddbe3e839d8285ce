//! Exact line repair.
//!
//! Swapping two rows' cells within some columns leaves every column's sum alone, so a subset sum
//! over the differences transfers one row's whole error to the other. Errors merge until the last
//! two cancel. Then the columns go likewise, which leaves the rows right.
//!
//! ```text
//! from    9  4  7     error +3           6  4  7     error 0
//! to      6  8  2     error −1     →     9  8  2     error +2
//! ```

use std::ops::Range;

use rand::Rng;
use rand::seq::IndexedRandom;

use super::grid::WorkingGrid;
use super::subset::SubsetSum;
use crate::runtime::control::{Control, Random};

/// The transfers that may be tried for each line, at a patience of 1.
const TRANSFERS_PER_LINE: usize = 30;
/// The wrong lines that are drawn in search of an error of the opposite sign.
const PARTNER_DRAWS: usize = 3;
/// With k wrong lines, a transfer goes to any line at all with the chance
/// `DETOUR_CHANCE` × `DETOUR_LINES` / k: mostly when few are left, and they may be stuck.
const DETOUR_LINES: usize = 2;
const DETOUR_CHANCE: f64 = 0.7;
/// The movable places looked at in one transfer. Their smallest differences enter the subset sum.
const SCANNED: usize = 384;
/// The steps that a transfer costs besides its scan and its subset sum.
const STEPS_PER_TRANSFER: u64 = 20;
/// With this many differences to choose from, greedy swaps first make the error small.
const PLENTY: usize = 14;
/// The chance of a swap at random when a transfer between two wrong lines fails.
const SHAKE_CHANCE: f64 = 0.5;

/// Returns whether every row and column ends up right. `patience` multiplies the transfers allowed.
pub(super) fn rows_and_columns(
    draft: &mut WorkingGrid,
    patience: usize,
    random: &mut Random,
    control: &Control,
) -> bool {
    let geometry = draft.geometry;
    let transfers = patience * TRANSFERS_PER_LINE * geometry.order;
    let mut repairer = Repairer {
        draft,
        random,
        swaps: Vec::new(),
        subsets: SubsetSum::default(),
    };
    repairer.parallel_lines(geometry.rows(), transfers, control)
        && repairer.parallel_lines(geometry.columns(), transfers, control)
}

/// The cells of two parallel lines at one place.
struct Swap {
    /// What swapping them would take from the first line and give to the second.
    difference: i64,
    cells: [usize; 2],
}

impl Swap {
    fn make(&self, draft: &mut WorkingGrid) {
        let [one, other] = self.cells;
        draft.swap(one, other);
    }
}

struct Repairer<'a, 'problem> {
    draft: &'a mut WorkingGrid<'problem>,
    random: &'a mut Random,
    /// Those that the current transfer may make.
    swaps: Vec<Swap>,
    subsets: SubsetSum,
}

impl Repairer<'_, '_> {
    /// Returns whether these transfers are enough to make all the lines right.
    fn parallel_lines(&mut self, lines: Range<usize>, transfers: usize, control: &Control) -> bool {
        let mut wrong: Vec<usize> = lines.clone().collect();
        wrong.retain(|&line| self.draft.errors[line] != 0);
        for _ in 0..transfers {
            let Some(&from) = wrong.choose(self.random) else {
                break;
            };
            if control.stopped() {
                break;
            }
            let to = self.choose_partner(from, &wrong, lines.clone());
            if to == from {
                continue;
            }
            if self.draft.errors[to] == 0 {
                wrong.push(to);
            }
            self.transfer(from, to);
            wrong.retain(|&line| self.draft.errors[line] != 0);
        }
        wrong.is_empty()
    }

    /// Usually a line with an error of the opposite sign, so that the two partly cancel.
    fn choose_partner(&mut self, from: usize, wrong: &[usize], lines: Range<usize>) -> usize {
        let errors = &self.draft.errors;
        let opposite = (0..PARTNER_DRAWS)
            .filter_map(|_| wrong.choose(self.random))
            .find(|&&line| errors[line].signum() != errors[from].signum());
        // Sending an error through a line that is right gives it new partners.
        let takes_detour = self.random.random_range(0..wrong.len()) < DETOUR_LINES
            && self.random.random_bool(DETOUR_CHANCE);
        match opposite {
            Some(&line) if !takes_detour => line,
            _ => self.random.random_range(lines),
        }
    }

    /// Tries to move all of one line's error into another.
    fn transfer(&mut self, from: usize, to: usize) {
        let is_merging = self.draft.errors[to] != 0;
        self.list_swaps(from, to);
        if self.swap_greedily(from, to, is_merging) {
            return;
        }
        self.swaps
            .sort_unstable_by_key(|swap| swap.difference.abs());
        let differences = self.swaps.iter().map(|swap| swap.difference);
        let error = self.draft.errors[from];
        if let Some(subset) = self.subsets.find(differences, error, &mut self.draft.steps) {
            for (bit, swap) in (0..u32::BITS).zip(&self.swaps) {
                if subset & (1 << bit) != 0 {
                    swap.make(self.draft);
                }
            }
            debug_assert_eq!(self.draft.errors[from], 0);
        } else if let Some(swap) = self.swaps.choose(self.random)
            && is_merging
            && self.random.random_bool(SHAKE_CHANCE)
        {
            // Two wrong lines lose nothing by a random swap, and get new errors to try.
            swap.make(self.draft);
        }
    }

    /// Lists the places where both lines' cells are movable, from a random one on.
    fn list_swaps(&mut self, from: usize, to: usize) {
        let draft = &mut *self.draft;
        let order = draft.geometry.order;
        let (from, to) = (draft.geometry.stride(from), draft.geometry.stride(to));
        let start = self.random.random_range(0..order);
        let swaps = (start..order)
            .chain(0..start)
            .map(|place| [from.cell(place), to.cell(place)])
            .filter(|&[one, other]| draft.movable[one] && draft.movable[other])
            .take(SCANNED)
            .map(|[one, other]| Swap {
                difference: draft.values[one] - draft.values[other],
                cells: [one, other],
            });
        self.swaps.clear();
        self.swaps.extend(swaps);
        draft.steps += STEPS_PER_TRANSFER + order.min(2 * SCANNED) as u64;
    }

    /// Makes the swaps that shrink the error of `from`: any if there are plenty, and otherwise only
    /// those that help `to` as well. Returns true if it stops early because that error is gone.
    fn swap_greedily(&mut self, from: usize, to: usize, is_merging: bool) -> bool {
        let draft = &mut *self.draft;
        let has_plenty = self.swaps.len() >= PLENTY;
        for swap in &mut self.swaps {
            let (error, partner_error) = (draft.errors[from], draft.errors[to]);
            let [one, other] = swap.cells;
            if error == 0 || draft.shift(one, other, error) {
                return true;
            }
            let helps = (error - swap.difference).abs() < error.abs();
            let helps_partner =
                is_merging && (partner_error + swap.difference).abs() < partner_error.abs();
            if helps && (has_plenty || helps_partner) {
                swap.make(draft);
                // It stays on the list, as the swap that would undo it.
                swap.difference = -swap.difference;
            }
        }
        false
    }
}
