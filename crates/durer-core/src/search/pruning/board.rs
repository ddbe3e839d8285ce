//! The state that every propagator shares: which variables are filled, which values are unused, and
//! what each equation still needs.
//!
//! Filling a variable updates only its own equations. Variables are emptied in the opposite order,
//! so the number filled is all that it takes to return to an earlier board.

use super::mask::Mask;
use super::ranked::{Occurrence, RankedSystem};
use crate::presolve::{Equation, Term};
use crate::runtime::composition::{BoardView, Frame};
use crate::runtime::control::StopSignal;

/// The rank of a variable that is not filled.
const OPEN: u32 = u32::MAX;

/// What is left of an equation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Residual {
    /// What the open terms must add up to.
    pub rest: i64,
    /// How many terms are open.
    pub open: usize,
}

impl Residual {
    /// Whether the equation is complete and wrong.
    #[inline(always)]
    pub(crate) fn is_broken(self) -> bool {
        self.open == 0 && self.rest != 0
    }
}

pub(crate) struct Board<'a, M> {
    pub table: &'a RankedSystem,
    /// Propagation asks this after each slice of its own work, since one node may take minutes.
    pub stop: StopSignal<'a>,
    /// The ranks that have a copy left.
    pub unused: M,
    /// By equation.
    pub residuals: Vec<Residual>,
    /// By rank: the copies left.
    copies: Vec<u32>,
    /// By variable.
    ranks: Vec<u32>,
    /// The filled variables, oldest first.
    filled: Vec<usize>,
}

impl<'a, M: Mask> Board<'a, M> {
    /// A board with every variable open.
    pub(crate) fn new(table: &'a RankedSystem, stop: StopSignal<'a>) -> Self {
        let residual = |equation: &Equation| Residual {
            rest: equation.constant,
            open: equation.terms.len(),
        };
        Self {
            table,
            stop,
            unused: M::full(table.width()),
            residuals: table.equations.iter().map(residual).collect(),
            copies: table.copies.clone(),
            ranks: vec![OPEN; table.variables()],
            filled: Vec::new(),
        }
    }

    /// How many variables are filled.
    #[inline(always)]
    pub(crate) fn filled(&self) -> usize {
        self.filled.len()
    }

    /// The variables that were filled after the first `count`.
    pub(crate) fn filled_since(&self, count: usize) -> &[usize] {
        &self.filled[count..]
    }

    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.filled.len() == self.ranks.len()
    }

    #[inline(always)]
    pub(crate) fn is_open(&self, variable: usize) -> bool {
        self.ranks[variable] == OPEN
    }

    /// In reading order.
    #[inline(always)]
    pub(crate) fn open_variables(&self) -> impl Iterator<Item = usize> {
        (0..self.ranks.len()).filter(|&variable| self.is_open(variable))
    }

    /// The first open variable of a board that is not full.
    #[inline(always)]
    pub(crate) fn first_open(&self) -> usize {
        self.open_variables().next().expect("the board is not full")
    }

    #[inline(always)]
    pub(crate) fn open_terms(&self, equation: usize) -> impl Iterator<Item = Term> {
        let terms = self.table.equations[equation].terms.iter().copied();
        terms.filter(|term| self.is_open(term.variable))
    }

    pub(crate) fn equations_of(&self, variable: usize) -> impl Iterator<Item = usize> {
        let occurrences = self.table.occurrences[variable].iter();
        occurrences.map(|occurrence| occurrence.equation)
    }

    /// The first equation that is complete and wrong.
    pub(crate) fn broken_equation(&self) -> Option<usize> {
        self.residuals.iter().position(|it| it.is_broken())
    }

    /// What is left of each of a variable's equations.
    #[inline(always)]
    pub(crate) fn residuals_of(&self, variable: usize) -> impl Iterator<Item = Residual> {
        let occurrences = self.table.occurrences[variable].iter();
        occurrences.map(|occurrence| self.residuals[occurrence.equation])
    }

    /// What a plain sum's open terms must add up to, if each is counted from the smallest value.
    #[inline]
    pub(crate) fn rest_in_offsets(&self, equation: usize) -> f32 {
        let residual = self.residuals[equation];
        (residual.rest - residual.open as i64 * self.table.values[0]) as f32
    }

    /// The rank of a filled variable.
    pub(crate) fn rank(&self, variable: usize) -> usize {
        self.ranks[variable] as usize
    }

    /// Fills an open variable with an unused rank.
    #[inline(always)]
    pub(crate) fn fill(&mut self, variable: usize, rank: usize) {
        debug_assert!(self.is_open(variable) && self.unused.contains(rank));
        self.ranks[variable] = rank as u32;
        self.filled.push(variable);
        self.copies[rank] -= 1;
        if self.copies[rank] == 0 {
            self.unused.remove(rank);
        }
        let value = self.table.values[rank];
        for &Occurrence { equation, factor } in &self.table.occurrences[variable] {
            self.residuals[equation].rest -= factor * value;
            self.residuals[equation].open -= 1;
        }
    }

    /// Empties the newest variables until `count` are filled.
    #[inline(always)]
    pub(crate) fn rewind(&mut self, count: usize) {
        while self.filled.len() > count
            && let Some(variable) = self.filled.pop()
        {
            let rank = std::mem::replace(&mut self.ranks[variable], OPEN) as usize;
            self.copies[rank] += 1;
            self.unused.insert_if(rank, true);
            let value = self.table.values[rank];
            for &Occurrence { equation, factor } in &self.table.occurrences[variable] {
                self.residuals[equation].rest += factor * value;
                self.residuals[equation].open += 1;
            }
        }
    }

    /// The values of a full board.
    pub(crate) fn solution(&self) -> Vec<i64> {
        let value = |&rank: &u32| self.table.values[rank as usize];
        self.ranks.iter().map(value).collect()
    }

    /// The board as a user's rule sees it.
    pub(crate) fn view<'b>(&'b self, frame: &'b Frame) -> BoardView<'b> {
        BoardView {
            frame,
            integers: &self.table.values,
            copies: &self.copies,
            ranks: &self.ranks,
        }
    }

    /// Whether the needs and the unused mask are what the filled variables give.
    pub(crate) fn is_consistent(&self) -> bool {
        let equations = self.table.equations.iter();
        let residuals = equations.map(|equation| self.recompute_residual(equation));
        residuals.eq(self.residuals.iter().copied()) && self.unused_is_consistent()
    }

    fn recompute_residual(&self, equation: &Equation) -> Residual {
        let mut residual = Residual {
            rest: equation.constant,
            open: 0,
        };
        for term in &equation.terms {
            if self.is_open(term.variable) {
                residual.open += 1;
            } else {
                residual.rest -= term.factor * self.table.values[self.rank(term.variable)];
            }
        }
        residual
    }

    /// Looks at the ranks in use and counts the others, since there may be millions.
    fn unused_is_consistent(&self) -> bool {
        let mut used: Vec<usize> = self.filled.iter().map(|&each| self.rank(each)).collect();
        used.sort_unstable();
        let mut used_up = 0;
        for uses in used.chunk_by(|one, other| one == other) {
            let rank = uses[0];
            let left = self.table.copies[rank] - uses.len() as u32;
            if self.copies[rank] != left || self.unused.contains(rank) != (left > 0) {
                return false;
            }
            used_up += usize::from(left == 0);
        }
        self.unused.count() + used_up == self.table.width()
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::runtime::control::Control;
    use crate::search::samples;

    #[test]
    fn rewinding_undoes_filling() {
        let mut random = Control::default().random(0);
        for system in samples::all() {
            let table = RankedSystem::new(&system).unwrap();
            let (mut board, empty) = (
                Board::<u64>::new(&table, &|| false),
                Board::<u64>::new(&table, &|| false),
            );
            for _ in 0..10 {
                while let Some(variable) = board.open_variables().choose(&mut random)
                    && let Some(rank) = board.unused.ascending().choose(&mut random)
                {
                    board.fill(variable, rank);
                    assert!(board.is_consistent());
                }
                let count = random.random_range(0..=board.filled());
                board.rewind(count);
                assert_eq!(board.open_variables().count(), system.variables - count);
                assert!(board.is_consistent());
            }
            board.rewind(0);
            assert_eq!(
                (board.residuals, board.unused),
                (empty.residuals, empty.unused)
            );
        }
    }

    #[test]
    fn the_recheck_sees_a_wrong_need_or_mask() {
        let table = RankedSystem::new(&samples::of_order_four(5)[0]).unwrap();
        let (mut one, mut other) = (
            Board::<u64>::new(&table, &|| false),
            Board::<u64>::new(&table, &|| false),
        );
        one.residuals[0].rest += 1;
        other.unused.remove(0);
        assert!(!one.is_consistent() && !other.is_consistent());
    }
}
