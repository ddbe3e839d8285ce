//! Side constraints on a board. Each pruning level takes as much of this as it does of equations.
//!
//! Nothing is kept between nodes, so a puzzle without them pays for one test of an empty list.

use super::board::Board;
use super::mask::Mask;
use super::ranked::RankedSystem;
use crate::presolve::{Interval, Opening, PartialGrid};

/// The pressure on a cell from a line in which it alone is open. It falls with the square of the
/// line's open cells.
pub(crate) const FULL_PRESSURE: u64 = 4096;

impl<M: Mask> Board<'_, M> {
    #[inline(always)]
    pub(crate) fn has_side(&self) -> bool {
        !self.table.side.is_empty()
    }

    /// Whether the totals that are complete meet their demands.
    #[inline(always)]
    pub(super) fn keeps_complete_totals(&self) -> bool {
        !self.has_side() || are_met(self.table, &|it| self.value_of(it), &[])
    }

    /// Whether the least and the greatest unused values can bring every total to its demand.
    #[inline(always)]
    pub(super) fn has_totals_in_reach(&self) -> bool {
        !self.has_side() || are_met(self.table, &|it| self.value_of(it), &self.unused_ends())
    }

    /// Visits each open variable that is `wanted`, once for each of its totals. Returns false, and
    /// may have left some out, if a total is out of reach.
    pub(super) fn for_each_opening(
        &self,
        wanted: &dyn Fn(usize) -> bool,
        visit: &mut dyn FnMut(usize, &Opening),
    ) -> bool {
        let grid = PartialGrid {
            value_of: &|it| self.value_of(it),
            unused: &self.unused_ends(),
        };
        for constraint in self.table.side.iter() {
            let Ok(survey) = constraint.survey(&grid) else {
                return false;
            };
            for total in &constraint.totals {
                for (place, term) in total.terms.iter().enumerate() {
                    if self.is_open(term.variable) && wanted(term.variable) {
                        visit(term.variable, &survey.opening(total, place));
                    }
                }
            }
        }
        true
    }

    /// By variable: the pressure from its totals. It is empty if there are none.
    #[inline(always)]
    pub(crate) fn side_pressures(&self) -> Vec<u64> {
        let mut pressures = Vec::new();
        for total in self.table.side.iter().flat_map(|it| &it.totals) {
            pressures.resize(self.table.variables(), 0);
            let open = total.terms.iter().filter(|it| self.is_open(it.variable));
            let pressure = FULL_PRESSURE / (open.clone().count().max(1) as u64).pow(2);
            for term in open {
                pressures[term.variable] += pressure;
            }
        }
        pressures
    }

    /// The pressure on an open variable from its equations, and from its totals.
    #[inline(always)]
    pub(super) fn pressure(&self, variable: usize, side_pressures: &[u64]) -> u64 {
        let residuals = self.residuals_of(variable);
        let pressures = residuals.map(|residual| FULL_PRESSURE / (residual.open as u64).pow(2));
        pressures.chain(side_pressures.get(variable).copied()).sum()
    }

    fn value_of(&self, variable: usize) -> Option<i64> {
        (!self.is_open(variable)).then(|| self.table.values[self.rank(variable)])
    }

    /// The unused values from both ends, for as many cells as a total has. With copies, any number of
    /// cells may hold the first.
    fn unused_ends(&self) -> Vec<Interval> {
        let (table, unused) = (self.table, &self.unused);
        let wanted = if table.distinct {
            table.longest_total
        } else {
            1
        };
        let ends = unused.ascending().zip(unused.descending()).take(wanted);
        ends.map(|(low, high)| Interval::new(table.values[low], table.values[high]))
            .collect()
    }
}

#[inline(never)]
fn are_met(
    table: &RankedSystem,
    value_of: &dyn Fn(usize) -> Option<i64>,
    unused: &[Interval],
) -> bool {
    let grid = PartialGrid { value_of, unused };
    table.side.iter().all(|it| it.survey(&grid).is_ok())
}
