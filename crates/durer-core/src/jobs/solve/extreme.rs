//! Finds the least or the greatest line sum that has a solution. A product is found in the same way.
//!
//! The search works at both ends. The bound moves in from the end that the values allow: each sum
//! is a puzzle of its own, which presolve or the `prover` settles if that is quick. Otherwise the
//! finders of `solve` have a try, and the sum stays open if they fail. Round after round, the open
//! sums get twice the budget. Meanwhile a share of the time goes to sums further on, since a
//! solution there is something to show if time runs out. The best solution is proved once the
//! bound reaches it.

use std::borrow::Cow;

use rand::Rng;

use super::integers::{self, Goal};
use super::outcome::{Answer, Extreme, Optimum};
use super::prover::{SumProver, SumResult};
use super::sums::Sums;
use crate::model::{Error, Limit, Reason};
use crate::presolve::Model;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::{Control, Log, Random, SumBounds};
use crate::runtime::{Halt, parallel};

/// The slices that the finders get for a sum in the first round.
const FIRST_SLICES: u64 = 50;
/// A complete search runs in their place if it is forecast to take at most this many times as long.
const SLICES_OF_PROOF_PER_SLICE: f64 = 20.0;
/// A round stops its scan once this many sums are open, and one more than in the round before.
const FIRST_OPEN_SUMS: usize = 2;
/// Each further thread adds this many sums to those that are tried side by side.
const SUMS_PER_THREAD: usize = 8;
/// The slices that it takes to presolve a sum.
const SLICES_OF_PRESOLVE: f64 = 0.2;
/// The share of the work that goes to sums past the bound.
const SHARE_AHEAD: f64 = 0.2;
/// A try ahead passes over at most this many sums that presolve rules out.
const MOST_PASSED_SUMS: usize = 64;

/// A solution, with the total of a line.
struct Best {
    total: i128,
    solution: Vec<i64>,
    algorithm: Algorithm,
}

/// The model must state no sum.
pub(super) fn solve(
    model: &Model,
    extreme: Extreme,
    goal: Goal,
    control: &Control,
    log: &mut Log,
) -> Result<(Answer, Optimum), Halt> {
    let problem = &model.problem;
    let optimum = |is_proved| Optimum { extreme, is_proved };
    let is_known = if extreme.is_of_product() {
        problem.product.is_some()
    } else {
        problem.sum.is_some()
    };
    if is_known {
        return Ok((integers::solve(model, goal, control, log)?, optimum(true)));
    }

    let mut search = Search::new(model, extreme, control, log)?;
    if let Some(products) = &search.sums.products {
        products.require_end(extreme)?;
    }
    let is_proved = match search.run(|_| false) {
        Err(Halt::Stopped) if search.best.is_some() => false,
        ended => ended.map(|()| true)?,
    };
    let (model, best) = search.take_best()?;
    let goal = if is_proved { goal } else { Goal::FIRST };
    let answer = integers::judge(&model, best, goal, control, log)?;
    Ok((answer, optimum(is_proved)))
}

/// Any solution of a model that states no sum, or no product, within so many slices. It comes with
/// the model that states its own.
pub(super) fn any_solution(
    model: &Model,
    extreme: Extreme,
    slices: f64,
    control: &Control,
    log: &mut Log,
) -> Result<(Model<'static>, Vec<i64>), Halt> {
    let mut search = Search::new(model, extreme, control, log)?;
    search.most_slices = slices;
    match search.run(|search| search.best.is_some()) {
        Err(Halt::Stopped) if search.best.is_some() => {}
        ended => ended?,
    }
    search.take_best()
}

struct Search<'a> {
    model: &'a Model<'a>,
    sums: Sums,
    /// The totals that are neither solved nor refuted, and would be better than the best.
    open: Vec<i128>,
    best: Option<Best>,
    prover: SumProver,
    /// The work on the bound, apart from the prover's, and that on sums past it.
    slices: f64,
    slices_ahead: f64,
    /// It stops after this much of all its work.
    most_slices: f64,
    tries_ahead: u64,
    random: Random,
    control: Control<'a>,
    log: &'a mut Log,
}

impl<'a> Search<'a> {
    fn new(
        model: &'a Model,
        extreme: Extreme,
        control: &Control<'a>,
        log: &'a mut Log,
    ) -> Result<Self, Halt> {
        Ok(Self {
            model,
            sums: Sums::new(model, extreme, control)?,
            open: Vec::new(),
            best: None,
            prover: SumProver::default(),
            slices: 0.0,
            slices_ahead: 0.0,
            most_slices: f64::INFINITY,
            tries_ahead: 0,
            random: control.random(0),
            control: *control,
            log,
        })
    }

    /// Once the search is over: the best solution, and the model that states its total.
    fn take_best(&mut self) -> Result<(Model<'static>, Vec<i64>), Halt> {
        let Some(best) = self.best.take() else {
            return Err(match &self.sums.products {
                Some(products) if !products.is_whole => Limit::Product.into(),
                None if self.model.is_cut_off(&self.control)? => self.model.problem.pool.past_end(),
                _ => Reason::Exhausted {
                    nodes: self.log.nodes,
                }
                .into(),
            });
        };
        self.log.algorithm = best.algorithm;
        let puzzle = self.sums.stated(self.model, best.total)?;
        // A solution that is known is reported even after the stop signal.
        let model = Model::new(Cow::Owned(puzzle), &self.control.stop_when(&|| false))?;
        Ok((model, best.solution))
    }

    /// Until the two ends meet, or it `has_enough`.
    fn run(&mut self, has_enough: fn(&Self) -> bool) -> Result<(), Halt> {
        let (mut slices, mut most_open) = (FIRST_SLICES, FIRST_OPEN_SUMS);
        let at_once = 1 + SUMS_PER_THREAD * (rayon::current_num_threads() - 1);
        loop {
            self.settle(self.open.clone(), slices, most_open)?;
            while self.open.len() < most_open && self.sums.left() > 0 && !has_enough(self) {
                let totals = Vec::from_iter(self.sums.by_ref().take(at_once));
                self.open.extend(&totals);
                self.settle(totals, slices, most_open)?;
            }
            if self.open.is_empty() || has_enough(self) {
                return Ok(());
            }
            (slices, most_open) = (slices.saturating_mul(2), most_open + 1);
        }
    }

    /// Tries some of the open totals: all by the prover, and then the nearest by the finders.
    fn settle(&mut self, totals: Vec<i128>, slices: u64, most_open: usize) -> Result<(), Halt> {
        self.report()?;
        let attempts = parallel::map(rayon::current_num_threads(), totals.iter(), {
            let (model, prover, control) = (self.model, &self.prover, self.control.quiet());
            let sums = &self.sums;
            move |&total| {
                let puzzle = sums.stated(model, total)?;
                let model = Model::new(Cow::Owned(puzzle), &control)?;
                // A method that was asked for does all the work itself.
                if control.required().is_some() {
                    return Err(Halt::Stopped);
                }
                prover.attempt(&model, SLICES_OF_PROOF_PER_SLICE * slices as f64, &control)
            }
        });
        for (total, attempt) in totals.into_iter().zip(attempts) {
            let attempt = attempt.unwrap_or_else(SumResult::without_search);
            self.prover.learn_from(&attempt);
            self.slices += SLICES_OF_PRESOLVE;
            self.log.nodes += attempt.nodes;
            self.log.algorithm = attempt.algorithm;
            let Some(place) = self.open.iter().position(|&it| it == total) else {
                continue;
            };
            let result = match attempt.result {
                Err(Halt::Stopped) if place < most_open && !self.is_stopped() => {
                    self.slices += slices as f64;
                    self.find(Some(total), slices)
                }
                result => result,
            };
            match result {
                Ok(solution) => self.keep(total, solution),
                Err(Halt::Impossible(_)) => _ = self.open.remove(place),
                Err(Halt::Stopped) => {}
                Err(refusal) => return Err(refusal),
            }
        }
        let is_over = self.open.is_empty() && self.sums.left() == 0;
        if !is_over {
            self.report()?;
            self.look_ahead()?;
        }
        Ok(())
    }

    /// Fails after the stop signal, once it has told how far the search has come.
    fn report(&self) -> Result<(), Halt> {
        let sum = |total| self.sums.value(self.model, total);
        self.control.report_bounds(SumBounds {
            bound: sum(self.open.first().copied().unwrap_or(self.sums.next))?,
            best: self.best.as_ref().map(|best| sum(best.total)).transpose()?,
        });
        if self.is_stopped() {
            return Err(Halt::Stopped);
        }
        Ok(())
    }

    /// Looks for a better solution past the bound, if that work has fallen behind its share. The
    /// tries grow longer as the search does. With no solution yet, every other one takes any sum.
    fn look_ahead(&mut self) -> Result<(), Halt> {
        let due = SHARE_AHEAD * (self.slices + self.prover.slices) - self.slices_ahead;
        let slices = FIRST_SLICES * (1 + self.tries_ahead.isqrt()) / 2;
        if due < slices as f64 {
            return Ok(());
        }
        self.slices_ahead += slices as f64;
        self.tries_ahead += 1;
        if self.best.is_none() && self.tries_ahead % 2 == 1 && self.sums.products.is_none() {
            return self.try_any_sum(slices);
        }
        // Solutions lie thicker further on. With none yet, the sums there may have no end.
        let Sums {
            first, next, step, ..
        } = self.sums;
        let mut reach = self.sums.left();
        if self.best.is_none() {
            reach = reach.min(2 * (next - first).abs() + MOST_PASSED_SUMS as i128);
        }
        let start = (self.random.random::<f64>().sqrt() * reach as f64) as i128;
        for distance in (0..reach.min(start + 1)).rev().take(MOST_PASSED_SUMS) {
            let (total, nodes) = (next + step * distance, self.log.nodes);
            match self.find(Some(total), slices) {
                Ok(solution) => self.keep(total, solution),
                Err(Halt::Impossible(_)) if self.log.nodes == nodes => continue,
                // The scan will meet any refusal too, if it gets that far.
                Err(_) => {}
            }
            break;
        }
        Ok(())
    }

    /// This is also what shows that there is no solution at all, where the sums have no end.
    fn try_any_sum(&mut self, slices: u64) -> Result<(), Halt> {
        let solution = match self.find(None, slices) {
            // A stated sum narrows the values, so the scan may manage what this cannot.
            Err(Halt::Stopped | Halt::Refused(Error::TooWide)) => return Ok(()),
            result => result?,
        };
        let grid: Vec<i64> = self.model.problem.grid(&solution).collect();
        let line = self.model.problem.puzzle.full_line()?;
        self.keep(
            line.iter().map(|&cell| i128::from(grid[cell])).sum(),
            solution,
        );
        Ok(())
    }

    /// A solution from the finders, with this total or with any.
    fn find(&mut self, total: Option<i128>, slices: u64) -> Result<Vec<i64>, Halt> {
        let (goal, control) = (Goal::FIRST.within(slices as f64), &self.control.quiet());
        let outcome = match total {
            Some(total) => {
                let model = Model::new(Cow::Owned(self.sums.stated(self.model, total)?), control)?;
                integers::find(&model, goal, control, self.log)
            }
            None => integers::find(self.model, goal, control, self.log),
        };
        Ok(outcome?.first)
    }

    fn keep(&mut self, total: i128, solution: Vec<i64>) {
        let step = self.sums.step;
        self.sums.last = total - step;
        self.open.retain(|open| (total - open) * step > 0);
        let algorithm = self.log.algorithm;
        self.best = Some(Best {
            total,
            solution,
            algorithm,
        });
    }

    fn is_stopped(&self) -> bool {
        let is_spent = self.slices + self.slices_ahead + self.prover.slices > self.most_slices;
        is_spent || self.control.stopped() || self.control.is_past_node_limit(self.log.nodes)
    }
}
