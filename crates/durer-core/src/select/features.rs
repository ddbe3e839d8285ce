//! What `auto` measures of a model. None of it needs the equations, which a large grid cannot
//! afford to write down.

use super::{entropy, tuning};
use crate::model::{Constraint, Equalities};
use crate::presolve::Model;
use crate::runtime::control::Control;

pub(crate) struct Features<'a> {
    pub model: &'a Model<'a>,
    pub control: Control<'a>,
    pub constraints: Vec<Constraint>,
    pub cells: usize,
    pub blanks: usize,
    /// The values that the clues leave.
    pub values: u64,
    /// The blanks must take every one of them.
    pub is_used_whole: bool,
    pub repeats: bool,
    /// The order, if it is a square.
    pub order: Option<usize>,
    /// The order, if its only lines are rows, columns and perhaps the two diagonals.
    pub plain_order: Option<usize>,
    /// Letters, the user's own equations or a symmetry tie some cells together.
    pub has_ties: bool,
    /// Some rule is no linear equation.
    pub has_side: bool,
}

impl<'a> Features<'a> {
    pub(super) fn of(model: &'a Model, control: &Control<'a>) -> Self {
        let (problem, constraints) = (&model.problem, model.constraints());
        let has = |equalities| constraints.contains(&Constraint::Linear(equalities));
        let has_ties = [
            Equalities::Formulas,
            Equalities::Stated,
            Equalities::Symmetric,
        ]
        .into_iter()
        .any(has);
        Self {
            model,
            control: *control,
            cells: problem.given.len(),
            blanks: problem.blanks,
            values: problem.pool.len(),
            is_used_whole: problem.pool.is_used_whole(problem.blanks),
            repeats: problem.pool.repeats,
            order: problem.puzzle.shape().order(),
            plain_order: problem.plain_order().filter(|_| !has_ties),
            has_ties,
            has_side: !problem.puzzle.is_linear(),
            constraints,
        }
    }

    /// It is a square or a named shape, and only its lines constrain it.
    pub(super) fn is_regular(&self) -> bool {
        self.model.problem.puzzle.shape().symmetry_count().is_some()
            && !self.has_ties
            && !self.has_side
    }

    /// It is a square with more lines than a plain one.
    pub(super) fn has_extra_lines(&self) -> bool {
        self.order.is_some() && self.plain_order.is_none()
    }

    /// A plan makes use of further equations, where a search by whole lines can only test them.
    pub(super) fn suits_series(&self) -> bool {
        self.plain_order.is_some() || self.has_side
    }

    pub(super) fn is_wide(&self) -> bool {
        is_wide(self.values, self.blanks)
    }

    /// Whether the pool holds only a few of the integers between its ends.
    pub(super) fn is_sparse(&self) -> bool {
        let ends = self.model.problem.pool.ends();
        let values = self.values + (self.cells - self.blanks) as u64;
        ends.high.abs_diff(ends.low) > tuning::LEAST_GAP_OF_SPARSE_POOL * values
    }

    /// The decimal logarithm of a guess at the solutions, if they are finite.
    pub(super) fn log10_solutions(&self) -> Option<f64> {
        let problem = &self.model.problem;
        let is_open_ended = problem.puzzle.rules().values.is_open() && problem.sum.is_none();
        (!is_open_ended && !self.has_ties && !self.has_side)
            .then(|| entropy::log10_solutions(problem))?
    }

    /// Whether it is a plain square whose solutions would clearly take years to visit.
    pub(super) fn has_too_many_solutions(&self) -> bool {
        self.plain_order >= Some(tuning::SMALLEST_ORDER_OUT_OF_REACH)
            && self.log10_solutions() > Some(tuning::LOG10_WITHIN_REACH)
    }
}

pub(super) fn is_wide(values: u64, blanks: usize) -> bool {
    values > tuning::WIDEST_NARROW_POOL.max(tuning::VALUES_PER_BLANK_OF_WIDE_POOL * blanks as u64)
}
