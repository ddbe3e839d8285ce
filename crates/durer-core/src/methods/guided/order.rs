//! Chooses the order in which the lines are closed, by simulated annealing.
//!
//! It starts with the shortest lines first. A move takes a line to another place, and is kept if
//! the order's `cost` falls, or by chance if it rises a little.

use fearless_simd::prelude::*;
use fearless_simd::{Level as InstructionSet, dispatch};
use rand::Rng;
use rand::seq::SliceRandom;

use super::lanes::rough_ln_of;
use super::order_cost::{CostModel, OrderCost, OrderEvaluator};
use super::reduced::Reduced;
use crate::runtime::control::Random;

/// Annealing cools from the first of these to the second, in the logarithm of the cost.
const HOTTEST: f32 = 0.4;
const COLDEST: f32 = 0.02;

pub(super) struct Order {
    pub variables: Vec<usize>,
    /// The logarithm of the sum of 1/Z.
    pub ln_cost: f32,
    /// The open variables at the level with the least Z.
    pub narrowest: usize,
    /// The work that finding it took.
    pub slices: f64,
}

pub(super) struct Planner<'a> {
    reduced: &'a Reduced,
    evaluator: OrderEvaluator<'a>,
}

impl<'a> Planner<'a> {
    pub(super) fn new(reduced: &'a Reduced, model: CostModel) -> Self {
        Self {
            reduced,
            evaluator: OrderEvaluator::new(reduced, model),
        }
    }

    /// The best order that so many moves find.
    pub(super) fn plan(&mut self, moves: u64, random: &mut Random) -> Order {
        let mut lines: Vec<usize> = (0..self.reduced.equations.len()).collect();
        self.sort_shortest_first(&mut lines, random);
        let cost =
            dispatch!(InstructionSet::new(), simd => self.anneal(simd, &mut lines, moves, random));
        self.sort_shortest_first(&mut lines[..cost.unreached], random);
        self.evaluator.note_places(&lines);

        let mut variables: Vec<usize> = (0..self.reduced.variables.len()).collect();
        variables.shuffle(random);
        variables.sort_by_cached_key(|&variable| self.evaluator.precedence(variable));
        Order {
            variables,
            ln_cost: cost.ln_cost,
            narrowest: cost.narrowest,
            slices: self.evaluator.take_slices(),
        }
    }

    /// Takes next the line with the fewest open cells, with some chance in the choice.
    fn sort_shortest_first(&self, lines: &mut [usize], random: &mut Random) {
        let equations = &self.reduced.equations;
        let length = |line: usize| equations[line].terms.len() as f32 + random.random::<f32>();
        let mut open: Vec<f32> = (0..equations.len()).map(length).collect();
        let mut is_placed = vec![false; self.reduced.variables.len()];
        for place in 0..lines.len() {
            let rest = place..lines.len();
            let shortest =
                rest.min_by(|&one, &other| open[lines[one]].total_cmp(&open[lines[other]]));
            lines.swap(place, shortest.unwrap_or(place));
            for term in &equations[lines[place]].terms {
                if !std::mem::replace(&mut is_placed[term.variable], true) {
                    for incidence in &self.evaluator.incidences[term.variable] {
                        open[incidence.line] -= 1.0;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn anneal<S: Simd>(
        &mut self,
        simd: S,
        best_lines: &mut [usize],
        moves: u64,
        random: &mut Random,
    ) -> OrderCost {
        let mut best = self.evaluator.evaluate(simd, best_lines);
        let (mut current, mut lines) = (best, best_lines.to_vec());
        let mut tried = lines.clone();
        for step in 0..moves {
            if current.unreached == lines.len() {
                break;
            }
            let one = random.random_range(0..lines.len());
            let other = random.random_range(current.unreached..lines.len());
            tried.copy_from_slice(&lines);
            let between = &mut tried[one.min(other)..=one.max(other)];
            match random.random_range(0..4) {
                0 => between.rotate_left(1),
                1 => between.rotate_right(1),
                _ => between.swap(0, between.len() - 1),
            }
            let cost = self.evaluator.evaluate(simd, &tried);
            let temperature = COLDEST + HOTTEST * (1.0 - step as f32 / moves as f32);
            if cost.ln_cost < current.ln_cost - temperature * rough_ln_of(random.random()) {
                current = cost;
                std::mem::swap(&mut lines, &mut tried);
                if current.ln_cost < best.ln_cost {
                    best = current;
                    best_lines.copy_from_slice(&lines);
                }
            }
        }
        best
    }
}
