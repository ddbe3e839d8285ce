//! The rules for a square's lines that are no linear equations, all in one form.

use super::check::Measure;
use super::constraint::{Equalities, Side};
use super::line::Line;
use super::puzzle::Puzzle;

/// Something is worked out from each of some lines, and those totals stand so to each other.
pub(crate) struct LineRule<'a> {
    pub lines: Vec<Line<'a>>,
    pub measure: Measure,
    pub totals: LineTotals,
}

/// What a rule asks of the totals of its lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineTotals {
    Equal,
    /// They are the puzzle's product, whether or not that is stated.
    LineProduct,
    Different,
    /// They are different integers with no gap.
    Consecutive,
}

impl Puzzle {
    pub(crate) fn line_rules(&self) -> Vec<LineRule<'_>> {
        let of_side = |side| self.line_rules_of(side);
        self.side_constraints().flat_map(of_side).collect()
    }

    fn line_rules_of(&self, side: Side) -> Vec<LineRule<'_>> {
        let of_straight_lines = |measure, totals| {
            let lines = self.straight_lines().collect();
            vec![LineRule {
                lines,
                measure,
                totals,
            }]
        };
        match side {
            Side::Powers(power) => of_straight_lines(Measure::Powers(power), LineTotals::Equal),
            Side::DifferentSums => of_straight_lines(Measure::Sum, LineTotals::Different),
            Side::ConsecutiveSums => of_straight_lines(Measure::Sum, LineTotals::Consecutive),
            // Every square has these. The other full lines share their product, and pairs have one
            // of their own.
            Side::Products(Equalities::RowsAndColumns) => {
                let groups = self.product_lines().into_iter();
                let totals = [LineTotals::LineProduct, LineTotals::Equal];
                let rule = |(lines, totals)| LineRule {
                    lines,
                    measure: Measure::Product,
                    totals,
                };
                groups.zip(totals).map(rule).collect()
            }
            Side::Products(_) | Side::Inequalities => Vec::new(),
        }
    }
}
