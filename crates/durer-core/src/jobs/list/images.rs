//! Turns one solution of a class into the grids that are listed: its images under the group, or for
//! a distinct list, those of them that are the least of their rotations and reflections.

use super::orientations::Orientations;
use crate::model::Value;
use crate::model::symmetry::is_least;
use crate::presolve::{Problem, Symmetries};

pub(super) struct Images {
    pub symmetries: Symmetries,
    /// The order, if only the least of each square's rotations and reflections is listed.
    distinct_order: Option<usize>,
    /// For a distinct list with a group: its members, by the squares that they turn.
    orientations: Vec<Orientations>,
    /// For a distinct list of a named figure, or under the user's own rules: its rotations and reflections.
    of_figure: Vec<Vec<usize>>,
    /// The cell of each variable.
    blanks: Vec<usize>,
}

/// One thread's buffers.
#[derive(Default)]
pub(super) struct Buffers {
    members: Vec<usize>,
    values: Vec<Value>,
    grid: Vec<Value>,
}

impl Images {
    pub(super) fn new(problem: &Problem, symmetries: Symmetries, distinct: bool) -> Self {
        let distinct_order = problem.order_if_fully_symmetric().filter(|_| distinct);
        // Only distinct values have a group, and only from order 2 on.
        let orientations = match distinct_order {
            Some(order) if symmetries.len() > 1 => Orientations::of(order, &symmetries),
            _ => Vec::new(),
        };
        let is_distinct_figure = distinct && distinct_order.is_none();
        Self {
            symmetries,
            of_figure: if is_distinct_figure {
                problem.symmetries()
            } else {
                Vec::new()
            },
            distinct_order,
            orientations,
            blanks: problem.blank_cells(),
        }
    }

    pub(super) fn is_distinct(&self) -> bool {
        self.distinct_order.is_some() || !self.of_figure.is_empty()
    }

    /// Makes `members` those that take the solution to an image which is listed.
    #[inline]
    fn listed_members(&self, solution: &[i64], members: &mut Vec<usize>) {
        members.clear();
        if !self.orientations.is_empty() {
            members.extend(self.orientations.iter().filter_map(|it| it.least(solution)));
        } else if self
            .distinct_order
            .is_none_or(|order| is_least(order, solution))
        {
            members.extend(0..self.symmetries.len());
        }
    }

    /// Visits each full grid, in the user's values.
    #[inline]
    pub(super) fn for_each(
        &self,
        problem: &Problem,
        solution: &[i64],
        buffers: &mut Buffers,
        mut visit: impl FnMut(&[Value]),
    ) {
        let Buffers {
            members,
            values,
            grid,
        } = buffers;
        if grid.is_empty() {
            *grid = problem.values(solution);
        }
        values.clear();
        values.extend(solution.iter().map(|&integer| problem.scale.value(integer)));
        self.listed_members(solution, members);
        for &member in members.iter() {
            let image = self.symmetries.image(member, values);
            if self.blanks.len() == grid.len() {
                for (cell, value) in grid.iter_mut().zip(image) {
                    *cell = value;
                }
            } else {
                for (&cell, value) in self.blanks.iter().zip(image) {
                    grid[cell] = value;
                }
            }
            let is_before_image =
                |sources: &Vec<usize>| grid.iter().le(sources.iter().map(|&cell| &grid[cell]));
            if self.of_figure.iter().all(is_before_image) {
                visit(grid);
            }
        }
    }
}
