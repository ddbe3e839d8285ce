//! Turns a puzzle into a [`Problem`], or finds a short reason why it has no solution.
//!
//! The tests run from the plainest to the deepest, since the first to fail is the reason that the
//! user reads: the pool's size, the clues, the line sum, single lines, and last elimination.

use std::borrow::Cow;

use super::elimination::{Elimination, ForcedCell};
use super::line_bounds;
use super::open_pool::is_cut_off;
use super::pool::Pool;
use super::problem::{BLANK, Problem};
use super::restate::with_rules_as_clues;
use super::side::SideConstraint;
use super::whole_pool::WholePool;
use crate::model::{Fraction, Puzzle, Reason, Value};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// Elimination only sharpens reasons and finds the sum, so puzzles with more blanks go without.
pub(super) const MOST_BLANKS_TO_ELIMINATE: usize = 700;

impl<'a> Problem<'a> {
    pub(super) fn new(puzzle: Cow<'a, Puzzle>, control: &Control) -> Result<Self, Halt> {
        let has_rules = !puzzle.rules().conditions.is_empty() && puzzle.images().is_some();
        let symmetries_of_rules = has_rules.then(|| puzzle.symmetries());
        let puzzle = with_rules_as_clues(puzzle)?;
        let whole = WholePool::new(&puzzle)?;
        let cells = puzzle.shape().cells();
        require_enough_values(&whole, cells)?;
        let given = clue_integers(&puzzle, &whole)?;
        let used = used_integers(&given, &whole)?;
        let blanks = cells - used.len();
        let mut sum = sum_from_rules(&puzzle, &whole)?;
        if blanks < cells {
            sum = line_bounds::full_lines(&puzzle, sum)?;
        }

        let WholePool { scale, mut pool } = whole;
        pool.take(used);
        let mut problem = Self {
            puzzle,
            scale,
            given,
            blanks,
            pool,
            sum,
            product: None,
            symmetries_of_rules,
        };
        line_bounds::open_lines(&problem)?;
        if blanks <= MOST_BLANKS_TO_ELIMINATE {
            problem.eliminate(control)?;
        }
        if problem.puzzle.rules().has_products() {
            problem.settle_product(control)?;
        }
        // This tests the clues against the side constraints.
        SideConstraint::all_of(&problem)?;
        Ok(problem)
    }

    /// The same with more clues, which are the pool's `integers` in these blank `cells`. It goes
    /// without elimination, since the reason for a failure does not matter.
    pub(super) fn with_clues(&self, cells: &[usize], integers: &[i64]) -> Result<Self, Halt> {
        let (mut clues, mut given) = (self.puzzle.clues().to_vec(), self.given.clone());
        for (&cell, &integer) in cells.iter().zip(integers) {
            (clues[cell], given[cell]) = (Some(self.scale.value(integer)), integer);
        }
        let (mut pool, mut used) = (self.pool.clone(), integers.to_vec());
        used.sort_unstable();
        pool.take(used);
        let puzzle = self.puzzle.with_clues(clues);
        let problem = Self {
            sum: line_bounds::full_lines(&puzzle, self.sum)?,
            puzzle: Cow::Owned(puzzle),
            scale: self.scale,
            given,
            blanks: self.blanks - cells.len(),
            pool,
            product: self.product,
            symmetries_of_rules: None,
        };
        line_bounds::open_lines(&problem)?;
        Ok(problem)
    }

    /// The same puzzle with a line sum, and with just these sorted integers for its blanks.
    pub(crate) fn with_values(&self, integers: Vec<i64>, sum: Fraction) -> Result<Self, Halt> {
        let problem = Self {
            pool: Pool::listed(integers, false),
            sum: Some(sum),
            ..self.clone()
        };
        line_bounds::open_lines(&problem)?;
        Ok(problem)
    }

    /// Learns the line sum if the equations force it, and tests what else they force.
    ///
    /// A number that grows too long is no reason to refuse: the search goes on without it.
    fn eliminate(&mut self, control: &Control) -> Result<(), Halt> {
        let elimination = match Elimination::new(&self.puzzle, self.sum, control) {
            Err(Halt::Refused(_)) => return Ok(()),
            result => result?,
        };
        if let Some(forced) = elimination.forced_sum()
            && Value::exactly(forced).is_ok()
        {
            self.sum = Some(forced);
            line_bounds::open_lines(self)?;
        }
        for ForcedCell { cell, value } in elimination.forced_cells() {
            if let Ok(value) = Value::exactly(value) {
                self.require_available(cell, value)?;
            }
        }
        match elimination.equal_cells() {
            Some(cells) if self.pool.is_distinct() => Err(Reason::ForcedEqual { cells }.into()),
            _ => Ok(()),
        }
    }

    /// Tests that the pool still holds the value that the equations put in a cell.
    fn require_available(&self, cell: usize, value: Value) -> Result<(), Halt> {
        if is_cut_off(&self.puzzle, value) {
            return Err(self.pool.past_end());
        }
        match self.scale.integer(value) {
            Some(integer) if self.pool.copies(integer) > 0 => Ok(()),
            _ => {
                let used = self.puzzle.clues().contains(&Some(value));
                Err(Reason::ForcedValue { cell, value, used }.into())
            }
        }
    }
}

fn require_enough_values(whole: &WholePool, cells: usize) -> Result<(), Halt> {
    let values = whole.pool.len();
    if whole.pool.repeats || values >= cells as u64 {
        Ok(())
    } else if whole.pool.cut_off {
        Err(whole.pool.past_end())
    } else {
        Err(Reason::TooFewValues { values, cells }.into())
    }
}

/// Each cell's integer, or [`BLANK`]. Fails if a clue is not in the pool.
fn clue_integers(puzzle: &Puzzle, whole: &WholePool) -> Result<Vec<i64>, Halt> {
    let mut given = vec![BLANK; puzzle.clues().len()];
    for (cell, clue) in puzzle.clues().iter().enumerate() {
        let Some(value) = *clue else { continue };
        match whole.scale.integer(value) {
            Some(integer) if whole.pool.copies(integer) > 0 => given[cell] = integer,
            _ if is_cut_off(puzzle, value) => return Err(whole.pool.past_end()),
            _ => return Err(Reason::Outside { value, cell }.into()),
        }
    }
    Ok(given)
}

/// The clues' integers in ascending order. Fails if one is used more often than the pool allows.
fn used_integers(given: &[i64], whole: &WholePool) -> Result<Vec<i64>, Reason> {
    let mut used: Vec<i64> = given
        .iter()
        .copied()
        .filter(|&clue| clue != BLANK)
        .collect();
    used.sort_unstable();
    for run in used.chunk_by(|one, other| one == other) {
        let integer = run[0];
        if run.len() > 1 && run.len() > whole.pool.copies(integer) {
            return Err(Reason::Repeated {
                value: whole.scale.value(integer),
                cells: (0..given.len())
                    .filter(|&cell| given[cell] == integer)
                    .collect(),
            });
        }
    }
    Ok(used)
}

/// The line sum that is stated, or that a shape forces by sharing its whole pool among its rows.
fn sum_from_rules(puzzle: &Puzzle, whole: &WholePool) -> Result<Option<Fraction>, Halt> {
    let stated = puzzle.rules().sum;
    if let Some(forced) = whole.forced_sum(puzzle) {
        return match stated {
            Some(stated) if stated.widen() != forced => {
                let forced = Value::exactly(forced)?;
                Err(Reason::ValuesForceSum { forced, stated }.into())
            }
            _ => Ok(Some(forced)),
        };
    }
    Ok(stated.map(Value::widen))
}
