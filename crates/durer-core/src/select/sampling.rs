//! Compares complete methods by sampling each one's work.
//!
//! A first tree is probed. Each other method in the table is then sampled, if that costs only a
//! small share of the best time so far, and the quickest wins. Work is counted and never timed, and
//! the samples ignore the seed, so a puzzle always gets the same method.

use std::collections::HashSet;
use std::f64::consts::LN_10;

use super::chosen::Chosen;
use super::features::Features;
use super::selection::Selection;
use super::table::{Comparison, TABLE, does_not_apply};
use super::tuning;
use crate::methods::kernel::ByLines;
use crate::methods::{Method, Purpose, Request};
use crate::runtime::Halt;
use crate::runtime::forecast::Forecast;
use crate::search::SearchTree;

pub(super) struct Sampling<'a> {
    pub selection: &'a Selection<'a>,
    /// The job is done only if it takes less than this.
    pub most_seconds: f64,
    /// The most seconds that may go into sampling one method.
    pub longest_sample: f64,
    /// How many similar jobs the choice will serve.
    pub runs: f64,
}

impl Sampling<'_> {
    pub(super) fn quickest(&self) -> Result<Chosen, Halt> {
        let chosen = match self.selection.without_comparison()? {
            Some(chosen) => self.with_forecast(chosen)?,
            None => self.compare(self.with_forecast(self.selection.first_tree()?)?)?,
        };
        if self.selection.features.control.stopped() {
            return Err(Halt::Stopped);
        }
        Ok(chosen)
    }

    /// The seconds that a better choice could save, if the best so far takes `best_seconds`.
    fn at_stake(&self, best_seconds: f64) -> f64 {
        self.most_seconds.min(self.runs * best_seconds)
    }

    /// The seconds that may go into sampling one method then.
    fn sampling_seconds(&self, best_seconds: f64) -> f64 {
        self.longest_sample
            .min(self.at_stake(best_seconds) * tuning::SAMPLED_SHARE)
    }

    fn with_forecast(&self, mut chosen: Chosen) -> Result<Chosen, Halt> {
        let control = &self.selection.features.control;
        chosen.forecast = match chosen.enumerator.as_tree() {
            // A composed tree has no rival, and is slow to sample, so that is done only on request.
            Some(_) if control.composition.is_some() && control.on_forecast.is_none() => {
                Some(Forecast::of_seconds(0.0))
            }
            Some(tree) => Some(self.with_guess(self.probe_while_it_pays(tree), tree)),
            None => {
                let forecast = chosen
                    .enumerator
                    .forecast(self.sampling_seconds(f64::INFINITY), control)?;
                Some(forecast.ok_or_else(|| does_not_apply(chosen.decision.algorithm))?)
            }
        };
        Ok(chosen)
    }

    /// Probes again and again, for as long as a larger probe is worth its time.
    ///
    /// A small probe can be far too low, if it misses the few large subtrees. So where a plan's own
    /// estimate is higher, the tree is taken to be somewhat larger than the probe says.
    fn probe_while_it_pays(&self, tree: &SearchTree) -> Forecast {
        let Features {
            control,
            plain_order,
            is_used_whole,
            ..
        } = &self.selection.features;
        // At order 5 the line kernel's forecast is quick and sure, so a glance at the tree will do.
        let has_quick_kernel = *plain_order == Some(tuning::ORDER_OF_QUICK_LINE_KERNEL)
            && *is_used_whole
            && self.selection.purpose != Purpose::Estimate;
        let longest = if has_quick_kernel {
            tuning::SECONDS_BESIDE_LINE_KERNEL
        } else {
            f64::INFINITY
        };
        let own_seconds = tree.seconds(tree.variable_order().map_or(0.0, |order| order.nodes));
        let mut seconds = tuning::FIRST_PROBE_SECONDS;
        loop {
            let estimate = tree.probe_lasting(seconds).run_unseeded(tree, control);
            let (forecast, probed) = (estimate.forecast(tree), estimate.forecast(tree).seconds());
            let is_clearly_hopeless = forecast.is_lower_bound && probed > tuning::HOPELESS_SECONDS;
            let may_take = if estimate.is_exact || is_clearly_hopeless {
                0.0
            } else if estimate.is_whole {
                probed.max(own_seconds.min(tuning::MOST_DOUBT * probed))
            } else {
                f64::INFINITY
            };
            seconds *= tuning::PROBE_GROWTH;
            if seconds > self.sampling_seconds(may_take.min(longest)) || control.stopped() {
                return forecast;
            }
        }
    }

    /// A probe that is cut short has seen only the top of the tree, which may say far less than a
    /// guess at the solutions does.
    fn with_guess(&self, probed: Forecast, tree: &SearchTree) -> Forecast {
        if probed.is_lower_bound
            && let Some(log10_solutions) = self.selection.features.log10_solutions()
            && let log10_visited = log10_solutions - tree.ln_symmetries() / LN_10
            && log10_visited > tuning::LOG10_WITHIN_REACH
            && let guessed = Forecast::of_solutions(log10_visited)
            && guessed.log10_seconds > probed.log10_seconds
        {
            return guessed;
        }
        probed
    }

    /// The quickest of the first tree and of the methods that are worth sampling.
    fn compare(&self, mut best: Chosen) -> Result<Chosen, Halt> {
        let Features { model, control, .. } = &self.selection.features;
        let first_seconds = best.seconds();
        let mut plans: HashSet<Vec<usize>> =
            best.plan().map(|it| it.order.clone()).into_iter().collect();
        for row in TABLE {
            let comparison = Comparison {
                features: &self.selection.features,
                purpose: self.selection.purpose,
                values: model.system(control)?.pool.len(),
                best_seconds: self.at_stake(best.seconds()),
                sampling_seconds: self.sampling_seconds(best.seconds()),
                is_best: best.decision.algorithm == row.method.name(),
            };
            let variants = (row.sampled)(&comparison);
            // Each variant is planned for as long as it is then sampled.
            let seconds = comparison.sampling_seconds / variants as f64;
            let planning_steps = seconds / Request::SECONDS_PER_STEP;
            for variant in 0..variants {
                // A good variant leaves less time to spend on the others.
                if variant as f64 * seconds > self.sampling_seconds(best.seconds()) {
                    break;
                }
                let request = Request {
                    purpose: self.selection.purpose,
                    planning_steps,
                    variant,
                };
                let why = "a sample of each method's work shows it to be the quickest";
                if let Some(rival) = self.selection.ready(row.method, request, why)?
                    && rival.plan().is_none_or(|it| plans.insert(it.order.clone()))
                {
                    best = self.quicker(best, rival, seconds)?;
                }
            }
            if best.decision.algorithm == ByLines.name()
                && tuning::CLEAR_LEAD * best.seconds() < first_seconds
            {
                break;
            }
        }
        Ok(best)
    }

    /// A small probe is more often too low than too high, so a tree must win twice.
    fn quicker(&self, best: Chosen, mut rival: Chosen, seconds: f64) -> Result<Chosen, Halt> {
        let control = &self.selection.features.control;
        let to_beat = best.forecast.map_or(f64::INFINITY, |it| it.log10_seconds);
        let mut margin: f64 = 1.0;
        if let Some(tree) = rival.enumerator.as_tree() {
            if tree
                .forecast(tuning::SHARE_OF_FIRST_PROBE * seconds, control)
                .log10_seconds
                >= to_beat
            {
                return Ok(best);
            }
            if best.enumerator.as_tree().is_none() {
                margin = tuning::MARGIN_OF_TREE;
            }
        }
        rival.forecast = rival.enumerator.forecast(seconds, control)?;
        let wins = |it: Forecast| !it.is_lower_bound && it.log10_seconds + margin.log10() < to_beat;
        Ok(if rival.forecast.is_some_and(wins) {
            rival
        } else {
            best
        })
    }
}
