//! The search of last resort, for a system too large for masks and too dense or large for a plan.
//!
//! It prunes as `forced` does, but a node's candidates are an interval: the values that leave each of
//! the variable's equations within reach of its other open terms. Nothing is eliminated, so no
//! coefficient grows, and the memory is linear in the system, however many values there are.

use std::collections::HashMap;

use num_integer::Integer;

use super::walk::{Child, Tree};
use crate::algebra::Interval;
use crate::algebra::System;
use crate::algebra::Term;

/// Marks an open variable; values are never negative.
const OPEN: i64 = -1;

/// A variable's place in an equation.
#[derive(Clone, Copy)]
struct Occurrence {
    variable: u32,
    equation: u32,
    factor: i64,
}

/// A system, with each variable's equations at hand.
pub(super) struct Incidence {
    system: System,
    /// Sorted by variable. One list for all, since there may be millions of variables.
    occurrences: Vec<Occurrence>,
}

impl Incidence {
    pub(super) fn new(system: &System) -> Self {
        let mut occurrences = Vec::with_capacity(system.terms());
        for (equation, terms) in (0..).zip(system.equations.iter().map(|equation| &equation.terms))
        {
            for &Term { variable, factor } in terms {
                occurrences.push(Occurrence {
                    variable: variable as u32,
                    equation,
                    factor,
                });
            }
        }
        // The sort merges runs, and the equations are mostly in order already.
        occurrences.sort_by_key(|occurrence| occurrence.variable);
        Self {
            system: system.clone(),
            occurrences,
        }
    }

    /// The nodes that take about a millisecond. Choosing a variable looks at every equation.
    pub(super) fn slice(&self) -> u64 {
        1 + 1_000_000 / (self.system.equations.len() as u64 + 50)
    }

    fn of(&self, variable: usize) -> impl Iterator<Item = &Occurrence> {
        let start = self
            .occurrences
            .partition_point(|occurrence| (occurrence.variable as usize) < variable);
        self.occurrences[start..]
            .iter()
            .take_while(move |occurrence| occurrence.variable as usize == variable)
    }
}

/// What an equation's open terms must add up to, and what they can.
#[derive(Clone, Copy)]
struct Need {
    rest: i64,
    open: usize,
    least: i64,
    most: i64,
}

struct Node {
    variable: usize,
    /// The values still to try.
    next: i64,
    last: i64,
}

pub(super) struct Intervals<'a> {
    incidence: &'a Incidence,
    needs: Vec<Need>,
    values: Vec<i64>,
    /// How many variables hold each value that is in use.
    uses: HashMap<i64, usize>,
    nodes: Vec<Node>,
    /// The smallest and the largest value of the pool.
    low: i64,
    high: i64,
    /// Branch in reading order, which gives the solutions in lexicographic order.
    sorted: bool,
}

impl<'a> Intervals<'a> {
    pub(super) fn new(incidence: &'a Incidence, sorted: bool) -> Self {
        let system = &incidence.system;
        let Interval { low, high } = system.pool.ends();
        let values = vec![OPEN; system.variables];
        let mut tree = Self {
            incidence,
            needs: Vec::new(),
            values,
            uses: HashMap::new(),
            nodes: Vec::new(),
            low,
            high,
            sorted,
        };
        for equation in &system.equations {
            let mut need = Need {
                rest: equation.constant,
                open: equation.terms.len(),
                least: 0,
                most: 0,
            };
            for &Term { factor, .. } in &equation.terms {
                let (least, most) = tree.reach(factor);
                need.least += least;
                need.most += most;
            }
            tree.needs.push(need);
        }
        tree
    }

    /// The least and the most that an open term can be.
    fn reach(&self, factor: i64) -> (i64, i64) {
        if factor > 0 {
            (factor * self.low, factor * self.high)
        } else {
            (factor * self.high, factor * self.low)
        }
    }

    /// Moves a variable's terms out of its equations if `sign` is 1, and back in if it is −1.
    fn account(&mut self, variable: usize, value: i64, sign: i64) {
        for occurrence in self.incidence.of(variable) {
            let (least, most) = self.reach(occurrence.factor);
            let need = &mut self.needs[occurrence.equation as usize];
            need.rest -= sign * occurrence.factor * value;
            need.least -= sign * least;
            need.most -= sign * most;
            need.open = need.open.wrapping_add_signed(-sign as isize);
        }
    }

    /// Drops the nodes below `depth`, and empties the variables from there on.
    fn return_to(&mut self, depth: usize) {
        for index in depth..self.nodes.len() {
            let variable = self.nodes[index].variable;
            let value = std::mem::replace(&mut self.values[variable], OPEN);
            if value != OPEN {
                self.account(variable, value, -1);
                if let Some(uses @ 2..) = self.uses.remove(&value) {
                    self.uses.insert(value, uses - 1);
                }
            }
        }
        self.nodes.truncate(depth + 1);
    }

    /// The first open variable of the equation that is nearest completion, unless the order is fixed.
    fn choose(&self, depth: usize) -> Option<usize> {
        let is_open = |&variable: &usize| self.values[variable] == OPEN;
        if self.sorted {
            return (depth..self.values.len()).find(is_open);
        }
        let unfinished = (0..self.needs.len()).filter(|&equation| self.needs[equation].open > 0);
        match unfinished.min_by_key(|&equation| self.needs[equation].open) {
            Some(nearest) => self.incidence.system.equations[nearest]
                .terms
                .iter()
                .map(|&Term { variable, .. }| variable)
                .find(is_open),
            None => (0..self.values.len()).find(is_open),
        }
    }

    /// For an equation's last open variable the interval is exact, so a full grid meets every equation.
    fn node(&self, variable: usize) -> Node {
        let mut node = Node {
            variable,
            next: self.low,
            last: self.high,
        };
        for occurrence in self.incidence.of(variable) {
            let need = self.needs[occurrence.equation as usize];
            let (own_least, own_most) = self.reach(occurrence.factor);
            let least = need.rest - (need.most - own_most);
            let most = need.rest - (need.least - own_least);
            let (least, most) = if occurrence.factor > 0 {
                (least, most)
            } else {
                (-most, -least)
            };
            node.next = node
                .next
                .max(Integer::div_ceil(&least, &occurrence.factor.abs()));
            node.last = node
                .last
                .min(Integer::div_floor(&most, &occurrence.factor.abs()));
        }
        node
    }
}

impl Tree for Intervals<'_> {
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
            return Child::Spent;
        }
        node.next = value + 1;
        let uses = self.uses.get(&value).copied().unwrap_or(0);
        if uses >= pool.copies(value) {
            return Child::Dead(value);
        }
        self.uses.insert(value, uses + 1);
        self.values[variable] = value;
        self.account(variable, value, 1);
        Child::Alive(value)
    }

    fn solution(&self) -> Vec<i64> {
        self.values.clone()
    }
}

pub(super) fn walk<'a>(
    incidence: &'a Incidence,
    sorted: bool,
    script: &'a [usize],
) -> Box<dyn super::walk::Walk + 'a> {
    Box::new(super::walk::Walker::new(
        Intervals::new(incidence, sorted),
        script,
    ))
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::algebra::Problem;
    use crate::search::Engine;
    use crate::search::walk::{Event, Walk, Walker};
    use crate::{Control, Kind, Puzzle, Rules, Strategy, Values};

    fn solutions(walk: &mut dyn Walk) -> Vec<Vec<i64>> {
        let mut found = Vec::new();
        loop {
            match walk.step(usize::MAX, &mut 50) {
                Event::Solution => found.push(walk.solution()),
                Event::Done => return found,
                _ => assert!(walk.seek(&walk.position(), 0)),
            }
        }
    }

    #[test]
    fn finds_what_a_rung_finds() {
        let control = Control::default();
        let mut total = 0;
        for seed in 0..150 {
            let mut random = control.random(seed);
            let listed = (0..12).map(|_| random.random_range(-3..9).into()).collect();
            let values = [Values::Range(-2, 9), Values::List(listed)][seed as usize % 2].clone();
            let kinds = if seed % 5 == 0 {
                vec![Kind::Semi]
            } else {
                Vec::new()
            };
            let empty = Puzzle::empty(
                3,
                Rules {
                    values,
                    repeats: seed % 3 == 0,
                    sum: None,
                    kinds,
                },
            )
            .unwrap();
            let mut clues = vec![None; 9];
            for _ in 0..2 {
                clues[random.random_range(0..9)] = Some(random.random_range(0..8).into());
            }
            let puzzle = empty.with_clues(clues);
            let prepared =
                Problem::screened(&puzzle).and_then(|problem| System::new(&problem, &control));
            let Ok(system) = prepared else { continue };
            let expected = solutions(
                &mut *Engine::rung(&system, Strategy::Bounds, true)
                    .unwrap()
                    .walk(),
            );
            let incidence = Incidence::new(&system);
            assert_eq!(
                solutions(&mut Walker::new(Intervals::new(&incidence, true), &[])),
                expected,
                "{puzzle:?}"
            );
            let mut unsorted = solutions(&mut Walker::new(Intervals::new(&incidence, false), &[]));
            unsorted.sort();
            assert_eq!(unsorted, expected, "{puzzle:?}");
            total += expected.len();
        }
        assert!(total > 100);
    }
}
