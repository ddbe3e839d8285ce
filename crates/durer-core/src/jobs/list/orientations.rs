//! Finds the images of a square that are in Frénicle's form, without trying each in turn.
//!
//! With distinct values, that form has the least corner at the top left, and the lesser of that
//! corner's neighbours on its right. So six values settle which of eight orientations it is.

use std::collections::BTreeMap;

use crate::model::symmetry::least_image;
use crate::presolve::Symmetries;

/// The members of a group whose images are rotations and reflections of each other.
pub(super) struct Orientations {
    corners: [Corner; 4],
}

/// A corner of those images. It and its neighbours are given as variables of the solution.
struct Corner {
    variable: usize,
    neighbours: [usize; 2],
    /// The member that brings it to the top left, with each neighbour on its right.
    members: [Option<usize>; 2],
}

impl Orientations {
    /// For a group on a square with no clues, of order 2 or more.
    pub(super) fn of(order: usize, group: &Symmetries) -> Vec<Self> {
        let mut by_image = BTreeMap::new();
        for (number, member) in group.members.iter().enumerate() {
            let own = by_image.entry(least_image(order, member));
            let own = own.or_insert_with(|| Self::with_no_member(order, member));
            for corner in own.corners.iter_mut().filter(|it| it.variable == member[0]) {
                corner.members[usize::from(corner.neighbours[1] == member[1])] = Some(number);
            }
        }
        by_image.into_values().collect()
    }

    fn with_no_member(order: usize, image: &[usize]) -> Self {
        let (near, far) = ([0, 1], [order - 1, order - 2]);
        let corner = |([row, next_row], [column, next_column]): ([usize; 2], [usize; 2])| Corner {
            variable: image[row * order + column],
            neighbours: [
                image[row * order + next_column],
                image[next_row * order + column],
            ],
            members: [None; 2],
        };
        Self {
            corners: [(near, near), (near, far), (far, near), (far, far)].map(corner),
        }
    }

    /// The member whose image of the solution is in Frénicle's form, if the group has it.
    #[inline]
    pub(super) fn least(&self, solution: &[i64]) -> Option<usize> {
        let corner = self.corners.iter().min_by_key(|it| solution[it.variable])?;
        let [one, other] = corner.neighbours.map(|variable| solution[variable]);
        corner.members[usize::from(other < one)]
    }
}
