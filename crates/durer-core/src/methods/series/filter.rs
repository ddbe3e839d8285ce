//! The rules that the search by whole lines does not know, such as broken diagonals or the user's
//! own. Each square that it finds stands for many, and every one of those is tested.

use crate::methods::Chunk;
use crate::model::{Constraint, Side};
use crate::presolve::{Group, Symmetries, System};

/// Every symmetry is written out, and a semi-magic square may have too many.
pub(super) const MOST_WRITTEN_SYMMETRIES: u32 = 50_000;
/// What it takes to make one image and to test it.
const SECONDS_PER_IMAGE: f64 = 2e-7;

/// Whether the series and their cover enforce it, with no filter.
pub(super) fn is_built_in(constraint: Constraint) -> bool {
    match constraint {
        Constraint::AllDifferent => true,
        Constraint::Linear(lines) | Constraint::Side(Side::Products(lines)) => lines.are_plain(),
        Constraint::Side(Side::Powers(_) | Side::DifferentSums | Side::ConsecutiveSums) => true,
        Constraint::Side(Side::Inequalities) => false,
    }
}

pub(super) struct ImageFilter {
    system: System,
    symmetries: Symmetries,
}

impl ImageFilter {
    /// `None` if the group is too large.
    pub(super) fn new(system: &System, group: &Group) -> Option<Self> {
        (group.order() <= MOST_WRITTEN_SYMMETRIES.into()).then(|| Self {
            system: system.clone(),
            symmetries: group.written_out(system.variables),
        })
    }

    /// For each square that is found.
    pub(super) fn seconds(&self) -> f64 {
        SECONDS_PER_IMAGE * self.symmetries.len() as f64
    }

    /// The images of these squares that keep every rule.
    pub(super) fn images(&self, classes: &Chunk) -> Chunk {
        let (mut kept, mut image) = (Vec::new(), Vec::new());
        for square in classes.solutions() {
            for member in 0..self.symmetries.len() {
                image.clear();
                image.extend(self.symmetries.image(member, &square));
                kept.extend(self.system.is_met_by(&image).then(|| image.clone()));
            }
        }
        kept.into_iter().collect()
    }
}
