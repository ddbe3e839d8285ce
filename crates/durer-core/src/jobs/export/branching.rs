//! How a pruning level chooses its cells and values, for another solver to copy.

use std::borrow::Cow;

use crate::model::{Error, Puzzle, Values};
use crate::presolve::Model;
use crate::runtime::Halt;
use crate::runtime::algorithm::Strategy;
use crate::runtime::composition::{CellOrder, Composition, ValueOrder};
use crate::runtime::control::Control;
use crate::search::fixed_order;

/// A strategy's choice of cell and of value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branching {
    /// The setting `cell`, or the one nearest to what the pruning level does without it.
    pub cell: CellOrder,
    /// The setting `value`.
    pub value: ValueOrder,
    /// The blank cells in the order of `diagonals` or `line`. `None` means reading order.
    pub cells: Option<Vec<usize>>,
}

impl Branching {
    /// The strategy must be a pruning level.
    pub fn new(puzzle: &Puzzle, strategy: &Composition, control: &Control) -> Result<Self, Error> {
        strategy.require_level()?;
        let cell = strategy.cell.unwrap_or(match strategy.strategy() {
            Strategy::Forced => CellOrder::Line,
            Strategy::Support => CellOrder::Fewest,
            _ => CellOrder::Reading,
        });
        let cells = match cell {
            // A puzzle that presolve settles needs no order.
            CellOrder::Diagonals | CellOrder::Line => cells_in_order(puzzle, cell, control)
                .or_else(|halt| halt.settle(|_| None, || None))?,
            CellOrder::Reading | CellOrder::Fewest | CellOrder::Weighted => None,
        };
        Ok(Self {
            cell,
            value: strategy.value.unwrap_or_default(),
            cells,
        })
    }
}

fn cells_in_order(
    puzzle: &Puzzle,
    order: CellOrder,
    control: &Control,
) -> Result<Option<Vec<usize>>, Halt> {
    if puzzle.rules().values == Values::Any {
        return Ok(None);
    }
    let model = Model::new(Cow::Borrowed(puzzle), control)?;
    let blanks = model.problem.blank_cells();
    let variables = fixed_order(&model.problem, model.system(control)?, order)?;
    Ok(variables.map(|it| it.into_iter().map(|variable| blanks[variable]).collect()))
}
