//! The state that every rung shares: which variables are filled, and what each equation still needs.

use crate::algebra::Term;
use crate::search::ladder::mask::Mask;
use crate::search::ladder::table::Table;

const OPEN: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Need {
    /// What the open terms must add up to.
    pub rest: i64,
    pub open: usize,
}

pub(crate) struct Board<'a, M> {
    pub table: &'a Table,
    /// The ranks that have a copy left.
    pub unused: M,
    pub needs: Vec<Need>,
    copies: Vec<u32>,
    ranks: Vec<u32>,
    /// The filled variables, oldest first.
    filled: Vec<usize>,
}

impl<'a, M: Mask> Board<'a, M> {
    pub(crate) fn new(table: &'a Table) -> Self {
        let need = |equation: &crate::algebra::Equation| Need {
            rest: equation.constant,
            open: equation.terms.len(),
        };
        Self {
            table,
            unused: M::below(table.width(), table.width()),
            needs: table.equations.iter().map(need).collect(),
            copies: table.copies.clone(),
            ranks: vec![OPEN; table.variables()],
            filled: Vec::new(),
        }
    }

    #[inline(always)]
    pub(crate) fn filled(&self) -> usize {
        self.filled.len()
    }

    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.filled.len() == self.ranks.len()
    }

    #[inline(always)]
    pub(crate) fn is_open(&self, variable: usize) -> bool {
        self.ranks[variable] == OPEN
    }

    #[inline(always)]
    pub(crate) fn open_variables(&self) -> impl Iterator<Item = usize> {
        (0..self.ranks.len()).filter(|&variable| self.is_open(variable))
    }

    #[inline(always)]
    pub(crate) fn open_terms(&self, equation: usize) -> impl Iterator<Item = Term> {
        self.table.equations[equation]
            .terms
            .iter()
            .copied()
            .filter(|term| self.is_open(term.variable))
    }

    /// The ranks from `low` up to, but not including, `high`.
    #[inline(always)]
    pub(crate) fn between(&self, low: usize, high: usize) -> M {
        M::below(high, self.table.width()).minus(&M::below(low, self.table.width()))
    }

    /// The rank of a filled variable.
    pub(crate) fn rank(&self, variable: usize) -> usize {
        self.ranks[variable] as usize
    }

    /// Fills an open variable with an unused rank.
    #[inline(always)]
    pub(crate) fn fill(&mut self, variable: usize, rank: usize) {
        self.ranks[variable] = rank as u32;
        self.filled.push(variable);
        self.copies[rank] -= 1;
        if self.copies[rank] == 0 {
            self.unused.remove(rank);
        }
        let value = self.table.values[rank];
        for &(equation, factor) in &self.table.occurrences[variable] {
            self.needs[equation].rest -= factor * value;
            self.needs[equation].open -= 1;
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
            for &(equation, factor) in &self.table.occurrences[variable] {
                self.needs[equation].rest += factor * value;
                self.needs[equation].open += 1;
            }
        }
    }

    /// The values of a full board.
    pub(crate) fn solution(&self) -> Vec<i64> {
        self.ranks
            .iter()
            .map(|&rank| self.table.values[rank as usize])
            .collect()
    }
}
