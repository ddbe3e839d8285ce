//! The setting `cell`: which open variable is filled next.
//!
//! `fewest` fails first: it takes the cell with the fewest values that its lines leave within
//! reach. `weighted` divides that number by the dead ends which the cell's lines have caused, and
//! so moves to where the puzzle is hard (dom/wdeg, by Boussemart, Hemery, Lecoutre and Saïs).

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::recipe::{Recipe, Weights};
use crate::runtime::composition::CellOrder;
use crate::search::ladder::board::Board;
use crate::search::ladder::forced::Forced;
use crate::search::ladder::mask::{Mask, Spares};
use crate::search::ladder::rung::Rung;

/// The bits kept after the point when a number of candidates is divided by a weight.
const SCORE_FRACTION_BITS: u32 = 40;

pub(super) struct CellChooser<'a> {
    recipe: &'a Recipe,
    weights: Weights,
    /// By equation: the ranks that it leaves within reach of an open cell, on the last board.
    reach: Vec<Range<usize>>,
}

impl<'a> CellChooser<'a> {
    pub(super) fn new(recipe: &'a Recipe) -> Self {
        Self {
            recipe,
            weights: recipe.weights(),
            reach: Vec::new(),
        }
    }

    /// Notes that an equation has caused a dead end.
    pub(super) fn blame(&self, equation: usize) {
        if self.recipe.composition.learns() {
            self.weights[equation].fetch_add(1, Relaxed);
        }
    }

    /// The board is not full. Ties go to the first variable in reading order.
    pub(super) fn choose<M: Mask>(
        &mut self,
        board: &Board<M>,
        rung: &impl Rung<M>,
        spares: &mut Spares<M>,
    ) -> usize {
        let chosen = match self.recipe.composition.cell {
            None => Some(rung.choose(board)),
            Some(CellOrder::Line) => Some(Forced.choose(board)),
            Some(CellOrder::Reading | CellOrder::Diagonals) => {
                let mut order = self.recipe.base.order.iter().copied();
                order.find(|&variable| board.is_open(variable))
            }
            Some(CellOrder::Fewest | CellOrder::Weighted) => {
                self.reach.clear();
                let equations = 0..board.needs.len();
                self.reach
                    .extend(equations.map(|equation| reach(board, equation)));
                board.open_variables().min_by_key(|&variable| {
                    let candidates = self.candidates(board, rung, variable, spares);
                    (candidates << SCORE_FRACTION_BITS) / self.weight(board, variable)
                })
            }
        };
        chosen.expect("the board is not full")
    }

    /// The values that the rung would try, and that every line leaves within reach.
    fn candidates<M: Mask>(
        &self,
        board: &Board<M>,
        rung: &impl Rung<M>,
        variable: usize,
        spares: &mut Spares<M>,
    ) -> u64 {
        let mut mask = spares.copy_of(&board.unused);
        rung.narrow(board, variable, &mut mask);
        for occurrence in &board.table.occurrences[variable] {
            mask.keep_only(self.reach[occurrence.equation].clone());
        }
        let count = mask.count() as u64;
        spares.recycle(mask);
        count
    }

    fn weight<M: Mask>(&self, board: &Board<M>, variable: usize) -> u64 {
        if !self.recipe.composition.learns() {
            return 1;
        }
        let occurrences = board.table.occurrences[variable].iter();
        let weights = occurrences.map(|each| self.weights[each.equation].load(Relaxed));
        weights.sum::<u64>().max(1)
    }
}

/// The ranks that one open cell of an equation can have, if the others hold unused values.
///
/// With factors other than 1, only an equation's last cell is narrowed.
fn reach<M: Mask>(board: &Board<M>, equation: usize) -> Range<usize> {
    let (table, unused, need) = (board.table, &board.unused, board.needs[equation]);
    if need.open == 1
        && let Some(last) = board.open_terms(equation).next()
    {
        let rank = table.rank_of(last.factor, need.rest);
        return rank.map_or(0..0, |rank| rank..rank + 1);
    }
    if need.open == 0 || !table.is_sum[equation] {
        return 0..table.width();
    }
    let (others, value) = (need.open - 1, |rank: usize| table.values[rank]);
    let (least, most): (i64, i64) = if table.distinct {
        (
            unused.ascending().take(others).map(value).sum(),
            unused.descending().take(others).map(value).sum(),
        )
    } else {
        let all_at = |rank: Option<usize>| others as i64 * rank.map_or(0, value);
        (all_at(unused.lowest()), all_at(unused.highest()))
    };
    table.rank_from(need.rest - most)..table.rank_from(need.rest - least + 1)
}
