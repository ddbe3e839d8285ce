//! The line sums that the search for the least or the greatest has yet to try.
//!
//! Each is held as the total of one line's integers.

use super::outcome::Extreme;
use crate::model::{Error, LineSum, Puzzle, Value};
use crate::presolve::Model;
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// So few sums are refuted one by one sooner than a linear program is solved.
const MOST_SUMS_WITHOUT_SIMPLEX: i128 = 1000;

pub(super) struct Sums {
    /// The cells of the line.
    pub cells: usize,
    /// Where the scan began, where it goes on, and where it ends.
    pub first: i128,
    pub next: i128,
    pub last: i128,
    /// Towards the other end: 1 or −1.
    pub step: i128,
}

/// The cells of a line that has the line sum.
pub(super) fn full_line(puzzle: &Puzzle) -> Result<Vec<usize>, Error> {
    let mut lines = puzzle.lines();
    match lines.find(|line| matches!(line.sum(), LineSum::Share(Value::ONE))) {
        Some(line) => Ok(line.cells().collect()),
        None => Err(Error::invalid(
            "this figure has no line sum to make least or greatest",
        )),
    }
}

impl Sums {
    /// Its ends are bounds from the line's own cells, from the total of all the cells, and from the
    /// equations over the real numbers.
    pub(super) fn new(model: &Model, extreme: Extreme, control: &Control) -> Result<Self, Halt> {
        let problem = &model.problem;
        let line = full_line(&problem.puzzle)?;
        let blanks = problem.blank_cells();
        let variables: Vec<usize> = line
            .iter()
            .filter_map(|cell| blanks.binary_search(cell).ok())
            .collect();
        let given: i128 = line
            .iter()
            .map(|&cell| i128::from(problem.given[cell].max(0)))
            .sum();
        let reach = problem.pool.extreme_sums(variables.len())[variables.len()];
        let (mut low, mut high) = (given + reach.low, given + reach.high);

        if let Some(sums) = problem.sums_by_total(control)? {
            let [one, other] = sums.map(|sum| problem.scale.integer_sum(line.len(), sum));
            low = low.max(one.min(other).ceil().to_integer());
            high = high.min(one.max(other).floor().to_integer());
        }
        let system = model.system(control)?;
        if extreme == Extreme::Greatest && system.pool.cut_off {
            let cause = "the greatest sum needs values that have an end, such as 1..100";
            return Err(Error::invalid(cause).into());
        }
        // An empty square's equations allow any sum.
        if high - low > MOST_SUMS_WITHOUT_SIMPLEX && !problem.puzzle.is_empty_square() {
            if let Some(bound) = system.greatest_signed_sum(&variables, -1, control)? {
                low = low.max(given.saturating_sub(bound));
            }
            if let Some(bound) = system.greatest_signed_sum(&variables, 1, control)? {
                high = high.min(given.saturating_add(bound));
            }
        }

        let (next, step, last) = match extreme {
            Extreme::Least => (low, 1, high),
            Extreme::Greatest => (high, -1, low),
        };
        Ok(Self {
            cells: line.len(),
            first: next,
            next,
            step,
            last,
        })
    }

    pub(super) fn left(&self) -> i128 {
        ((self.last - self.next) * self.step + 1).max(0)
    }
}

impl Iterator for Sums {
    type Item = i128;

    fn next(&mut self) -> Option<i128> {
        let total = (self.left() > 0).then_some(self.next)?;
        self.next += self.step;
        Some(total)
    }
}
