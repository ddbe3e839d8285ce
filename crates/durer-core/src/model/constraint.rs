//! A puzzle's rules, one by one, as a method must answer for them.
//!
//! Each method matches on [`Constraint`] with no `_` arm, to say that it enforces the constraint or
//! to decline the puzzle. So a new variant does not compile until every method has answered.

use super::condition::Relation;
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
    /// A rule that is no linear equation.
    Side(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    /// The rows, the columns and any diagonals share the sum of their values' k-th powers.
    Powers(u32),
    /// These lines share a product.
    Products(Equalities),
    /// The rows, the columns and the diagonals have different sums.
    DifferentSums,
    /// They have different sums, which are consecutive integers.
    ConsecutiveSums,
    /// The user's own rules that are not equations.
    Inequalities,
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
    /// The user's own rules that are equations.
    Stated,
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
        // Every field is named, so that a new one must be given its constraint. The sum and the
        // product belong to the lines, and totals have already made the shape a figure.
        let Rules {
            values,
            repeats,
            kinds,
            sum: _,
            row_sums: _,
            column_sums: _,
            product: _,
            conditions,
        } = self.rules();
        let linear = Constraint::Linear;
        let mut constraints = Vec::new();
        if !repeats && *values != Values::Any {
            constraints.push(Constraint::AllDifferent);
        }
        if self.shape().order().is_none() {
            constraints.push(linear(Equalities::Listed));
        } else if self.rules().has_equal_sums() {
            constraints.extend(self.groups_of_lines().map(linear));
        }
        if self.has_ties() {
            constraints.push(linear(Equalities::Formulas));
        }
        if conditions.iter().any(|it| it.relation == Relation::Equal) {
            constraints.push(linear(Equalities::Stated));
        }
        let mut sides = Vec::from_iter(kinds.iter().flat_map(|&kind| self.sides_of(kind)));
        if conditions.iter().any(|it| it.relation != Relation::Equal) {
            sides.push(Side::Inequalities);
        }
        constraints.extend(sides.into_iter().map(Constraint::Side));
        constraints
    }

    pub(crate) fn side_constraints(&self) -> impl Iterator<Item = Side> + use<> {
        self.constraints().into_iter().filter_map(|it| match it {
            Constraint::Side(side) => Some(side),
            Constraint::AllDifferent | Constraint::Linear(_) => None,
        })
    }

    /// Whether all its rules about cells are linear equations.
    pub fn is_linear(&self) -> bool {
        self.side_constraints().next().is_none()
    }

    /// The order, if it is a magic or a semi-magic square with no other rule.
    pub(crate) fn plain_order(&self) -> Option<usize> {
        let is_plain = |constraint| match constraint {
            Constraint::AllDifferent => true,
            Constraint::Linear(equalities) => equalities.are_plain(),
            Constraint::Side(_) => false,
        };
        let order = self.shape().order();
        order.filter(|_| self.constraints().into_iter().all(is_plain))
    }

    /// A square's lines, whatever they share.
    pub(super) fn groups_of_lines(&self) -> impl Iterator<Item = Equalities> {
        let diagonals = self
            .rules()
            .has_diagonals()
            .then_some(Equalities::Diagonals);
        let kinds = self.rules().kinds.iter().copied();
        let further = kinds.filter(|&kind| kind.is_linear() && kind != Kind::Semi);
        let straight = [Equalities::RowsAndColumns].into_iter().chain(diagonals);
        straight.chain(further.map(Equalities::OfKind))
    }

    /// What a kind adds to a square's equations. One that another kind implies adds nothing.
    fn sides_of(&self, kind: Kind) -> Vec<Side> {
        let has = |other| self.rules().has(other);
        match kind {
            Kind::Bimagic if has(Kind::Trimagic) => Vec::new(),
            Kind::Bimagic => vec![Side::Powers(2)],
            Kind::Trimagic => vec![Side::Powers(2), Side::Powers(3)],
            Kind::Multiplicative if has(Kind::AddMult) => Vec::new(),
            Kind::Multiplicative | Kind::AddMult => {
                self.groups_of_lines().map(Side::Products).collect()
            }
            Kind::Heterosquare if has(Kind::Antimagic) => Vec::new(),
            Kind::Heterosquare => vec![Side::DifferentSums],
            Kind::Antimagic => vec![Side::ConsecutiveSums],
            Kind::Semi
            | Kind::Pandiagonal
            | Kind::Associative
            | Kind::MostPerfect
            | Kind::Franklin
            | Kind::Concentric
            | Kind::Compact
            | Kind::Complete => Vec::new(),
        }
    }
}
