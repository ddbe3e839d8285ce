//! Backtracking in which a node's candidates are an interval.
//!
//! Each equation keeps what its open terms must add up to, and the least and the most that they
//! can. For its last open variable the interval is exact, so a full grid meets every equation.

use std::collections::HashMap;

use super::incidence::Incidence;
use crate::presolve::{Equation, Interval};
use crate::search::pruning::board::Residual;
use crate::search::scaling::{products, quotients};
use crate::search::walk::{Brancher, Child};

/// Marks an open variable; values are never negative.
const OPEN: i64 = -1;

/// An equation's open terms: what they must add up to, and what they can.
#[derive(Clone, Copy, PartialEq)]
struct OpenTerms {
    residual: Residual,
    reach: Interval,
}

impl OpenTerms {
    /// Works them out afresh, for variables that lie between `ends`.
    fn of(equation: &Equation, values: &[i64], ends: Interval) -> Self {
        let mut terms = Self {
            residual: Residual {
                rest: equation.constant,
                open: 0,
            },
            reach: Interval::new(0, 0),
        };
        for term in &equation.terms {
            match values[term.variable] {
                OPEN => terms.add(products(term.factor, ends)),
                value => terms.residual.rest -= term.factor * value,
            }
        }
        terms
    }

    fn add(&mut self, term: Interval) {
        self.residual.open += 1;
        self.reach.low += term.low;
        self.reach.high += term.high;
    }

    fn remove(&mut self, term: Interval) {
        self.residual.open -= 1;
        self.reach.low -= term.low;
        self.reach.high -= term.high;
    }
}

struct IntervalNode {
    variable: usize,
    /// The values still to try.
    next: i64,
    last: i64,
}

pub(super) struct Intervals<'a> {
    incidence: &'a Incidence,
    /// By equation.
    open_terms: Vec<OpenTerms>,
    /// By variable.
    values: Vec<i64>,
    /// How many variables hold each value that is in use.
    uses: HashMap<i64, usize>,
    /// The open nodes, by depth.
    nodes: Vec<IntervalNode>,
    /// The smallest and the largest value of the pool.
    ends: Interval,
    /// Branch in reading order, which gives the solutions in lexicographic order.
    sorted: bool,
}

impl<'a> Intervals<'a> {
    pub(super) fn new(incidence: &'a Incidence, sorted: bool) -> Self {
        let system = &incidence.system;
        let (values, ends) = (vec![OPEN; system.variables], system.pool.ends());
        let open_terms = |equation| OpenTerms::of(equation, &values, ends);
        Self {
            incidence,
            open_terms: system.equations.iter().map(open_terms).collect(),
            values,
            uses: HashMap::new(),
            nodes: Vec::new(),
            ends,
            sorted,
        }
    }

    fn fill(&mut self, variable: usize, value: i64) {
        self.values[variable] = value;
        *self.uses.entry(value).or_default() += 1;
        for coefficient in self.incidence.of(variable) {
            let terms = &mut self.open_terms[coefficient.equation as usize];
            terms.residual.rest -= coefficient.factor * value;
            terms.remove(products(coefficient.factor, self.ends));
        }
    }

    fn empty(&mut self, variable: usize) {
        let value = std::mem::replace(&mut self.values[variable], OPEN);
        let uses = self.uses.remove(&value).expect("a filled value is in use");
        if uses > 1 {
            self.uses.insert(value, uses - 1);
        }
        for coefficient in self.incidence.of(variable) {
            let terms = &mut self.open_terms[coefficient.equation as usize];
            terms.residual.rest += coefficient.factor * value;
            terms.add(products(coefficient.factor, self.ends));
        }
    }

    /// Empties the variables from `depth` on, and drops the nodes below it.
    fn return_to(&mut self, depth: usize) {
        for index in depth..self.nodes.len() {
            let variable = self.nodes[index].variable;
            if self.values[variable] != OPEN {
                self.empty(variable);
            }
        }
        self.nodes.truncate(depth + 1);
    }

    /// The first open variable of the equation nearest completion, unless the order is fixed.
    fn choose(&self, depth: usize) -> Option<usize> {
        let is_open = |&variable: &usize| self.values[variable] == OPEN;
        if self.sorted {
            return (depth..self.values.len()).find(is_open);
        }
        let open = |&equation: &usize| self.open_terms[equation].residual.open;
        let unfinished = (0..self.open_terms.len()).filter(|equation| open(equation) > 0);
        let Some(nearest) = unfinished.min_by_key(open) else {
            return (0..self.values.len()).find(is_open);
        };
        let terms = &self.incidence.system.equations[nearest].terms;
        terms.iter().map(|term| term.variable).find(is_open)
    }

    /// The values that leave each of the variable's equations within reach of its other open terms.
    fn node(&self, variable: usize) -> IntervalNode {
        let mut node = IntervalNode {
            variable,
            next: self.ends.low,
            last: self.ends.high,
        };
        for coefficient in self.incidence.of(variable) {
            let mut others = self.open_terms[coefficient.equation as usize];
            others.remove(products(coefficient.factor, self.ends));
            let rest = others.residual.rest;
            let own = Interval::new(rest - others.reach.high, rest - others.reach.low);
            let values = quotients(coefficient.factor, own);
            node.next = node.next.max(values.low);
            node.last = node.last.min(values.high);
        }
        node
    }
}

impl Brancher for Intervals<'_> {
    fn open(&mut self, depth: usize, wanted: Option<usize>) -> Option<usize> {
        self.return_to(depth);
        self.nodes.truncate(depth);
        let variable = wanted.or_else(|| self.choose(depth))?;
        if self.values.get(variable) != Some(&OPEN) {
            return None;
        }
        self.nodes.push(self.node(variable));
        Some(variable)
    }

    fn skip_below(&mut self, depth: usize, value: i64) {
        self.nodes[depth].next = self.nodes[depth].next.max(value);
    }

    fn next(&mut self, depth: usize) -> Child {
        self.return_to(depth);
        let pool = &self.incidence.system.pool;
        let node = &mut self.nodes[depth];
        let (variable, value) = (node.variable, pool.next_from(node.next));
        if value > node.last {
            self.nodes.pop();
            return Child::NoValueLeft;
        }
        node.next = value + 1;
        let uses = self.uses.get(&value).copied().unwrap_or_default();
        if uses >= pool.copies(value) {
            return Child::Dead(value);
        }
        self.fill(variable, value);
        Child::Alive(value)
    }

    fn solution(&self) -> Vec<i64> {
        self.values.clone()
    }

    fn is_consistent(&self, depth: usize) -> bool {
        let equations = self.incidence.system.equations.iter();
        let afresh = equations.map(|equation| OpenTerms::of(equation, &self.values, self.ends));
        afresh.eq(self.open_terms.iter().copied()) && self.uses.values().sum::<usize>() == depth
    }
}
