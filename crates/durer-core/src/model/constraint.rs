//! A puzzle's rules, one by one, as a method must answer for them.
//!
//! Each method matches on [`Constraint`] with no `_` arm, to say that it enforces the constraint or
//! to decline the puzzle. So a new variant does not compile until every method has answered.

use super::kind::Kind;
use super::puzzle::Puzzle;
use super::rules::Rules;
use super::values::Values;

/// Something that a solution obeys, besides keeping the clues and taking its values from the pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Constraint {
    /// No value is used more often than the pool holds it.
    AllDifferent,
    /// Some equations that are linear in the cells.
    Linear(Equalities),
}

/// A group of linear equations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Equalities {
    /// Each row and each column of a square has the line sum.
    RowsAndColumns,
    /// The two main diagonals of a square have the line sum.
    Diagonals,
    /// Each further line of this kind has its share of the line sum.
    OfKind(Kind),
    /// Each line that a figure lists has its sum. A grid with totals is such a figure.
    Listed,
    /// Formulas tie some cells together.
    Formulas,
    /// The grid equals one of its own rotations or reflections. No puzzle asks for that, but the
    /// count of distinct squares does.
    Symmetric,
}

impl Equalities {
    /// Whether a magic or a semi-magic square has them.
    pub(crate) fn are_plain(self) -> bool {
        matches!(self, Self::RowsAndColumns | Self::Diagonals)
    }
}

impl Puzzle {
    /// All its constraints. The lines are made from these, in this order.
    pub(crate) fn constraints(&self) -> Vec<Constraint> {
        // Every field is named, so that a new one must be given its constraint. The sum belongs to
        // the lines, and totals have already made the shape a figure.
        let Rules {
            values,
            repeats,
            kinds,
            sum: _,
            row_sums: _,
            column_sums: _,
        } = self.rules();
        let linear = Constraint::Linear;
        let mut constraints = Vec::new();
        if !repeats && *values != Values::Any {
            constraints.push(Constraint::AllDifferent);
        }
        if self.shape().order().is_none() {
            constraints.push(linear(Equalities::Listed));
        } else {
            constraints.push(linear(Equalities::RowsAndColumns));
            if self.rules().has_diagonals() {
                constraints.push(linear(Equalities::Diagonals));
            }
            constraints.extend(kinds.iter().copied().filter_map(of_kind));
        }
        if self.has_ties() {
            constraints.push(linear(Equalities::Formulas));
        }
        constraints
    }

    /// The order, if it is a magic or a semi-magic square with no other rule.
    pub(crate) fn plain_order(&self) -> Option<usize> {
        let is_plain = |constraint| match constraint {
            Constraint::AllDifferent => true,
            Constraint::Linear(equalities) => equalities.are_plain(),
        };
        let order = self.shape().order();
        order.filter(|_| self.constraints().into_iter().all(is_plain))
    }
}

/// What a kind adds to a square.
fn of_kind(kind: Kind) -> Option<Constraint> {
    match kind {
        Kind::Semi => None,
        Kind::Pandiagonal
        | Kind::Associative
        | Kind::MostPerfect
        | Kind::Franklin
        | Kind::Concentric => Some(Constraint::Linear(Equalities::OfKind(kind))),
    }
}
