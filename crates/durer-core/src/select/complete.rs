//! Selects a complete method by sampling each one's work.
//!
//! Simple rules name a first tree, which is probed. Each other method in the table is then sampled,
//! if that costs only a small share of the best time so far, and the quickest wins. Work is counted
//! and never timed, and the samples ignore the seed, so a puzzle always gets the same method.

use std::collections::HashSet;
use std::f64::consts::LN_10;

use super::features::Features;
use super::special::ASKED_FOR;
use super::table::{Comparison, MethodRow, TABLE, does_not_apply, rows_named};
use super::tuning;
use crate::methods::kernel::ByLines;
use crate::methods::trees::{ByIntervals, Planned, PruningLevel};
use crate::methods::{Enumerator, Method, Purpose, Request, Split};
use crate::model::Error;
use crate::presolve::{Model, System};
use crate::runtime::Halt;
use crate::runtime::algorithm::{Algorithm, Decision, Strategy};
use crate::runtime::control::Control;
use crate::runtime::forecast::Forecast;
use crate::search::{Probe, SearchTree, VariableOrder};

const TOO_MANY_VALUES: &str = "there are too many values for `support`";
const NO_STRONGER_TREE: &str = "there is no plan, and no stronger pruning fits";
/// The trees to try in turn where no rule speaks for a plan.
const OTHER_TREES: [(&dyn Method, &str); 7] = [
    (
        &PruningLevel(Strategy::Support),
        "no plan is likely to be quicker",
    ),
    (&PruningLevel(Strategy::Forced), NO_STRONGER_TREE),
    (&ByIntervals, NO_STRONGER_TREE),
    (&Planned, "the other trees are left out"),
    (&PruningLevel(Strategy::Bounds), NO_STRONGER_TREE),
    (&PruningLevel(Strategy::Line), NO_STRONGER_TREE),
    (&PruningLevel(Strategy::None), NO_STRONGER_TREE),
];

/// A complete method that is ready to run.
pub(crate) struct Chosen {
    pub enumerator: Box<dyn Enumerator>,
    pub decision: Decision,
    /// Unless its work was not sampled.
    pub forecast: Option<Forecast>,
}

impl Chosen {
    fn new(method: &dyn Method, enumerator: Box<dyn Enumerator>, why: &'static str) -> Self {
        Self {
            enumerator,
            decision: Decision {
                algorithm: method.name(),
                why,
            },
            forecast: None,
        }
    }

    fn plan(&self) -> Option<&VariableOrder> {
        self.enumerator.as_tree()?.variable_order()
    }

    /// Infinite if it was not sampled.
    pub(crate) fn seconds(&self) -> f64 {
        self.forecast.map_or(f64::INFINITY, Forecast::seconds)
    }

    /// The forecast to refuse a count on. A probe that ran out of time is given longer, with as few
    /// members as can be, until it is clear that the tree is hopeless.
    pub(crate) fn final_forecast(&self, control: &Control) -> Option<Forecast> {
        let forecast = self.forecast?;
        match self.enumerator.as_tree() {
            Some(tree)
                if forecast.is_lower_bound
                    && forecast.seconds() < tree.seconds(tuning::HOPELESS_NODES) =>
            {
                let probe = Probe {
                    population: tuning::MEMBERS_OF_LAST_PROBE,
                    ln_enough: tuning::HOPELESS_NODES.ln(),
                    ..tree.probe_lasting(tuning::LAST_PROBE_SECONDS)
                };
                Some(probe.run_unseeded(tree, control).forecast(tree))
            }
            _ => Some(forecast),
        }
    }
}

/// The enumerator that is quickest to its end. The job is done only if it takes under
/// `most_seconds`, so no more than a share of those goes into the choice.
pub(crate) fn quickest(
    model: &Model,
    purpose: Purpose,
    most_seconds: f64,
    control: &Control,
) -> Result<Chosen, Halt> {
    let selection = Selection {
        features: Features::of(model, control),
        purpose,
        most_seconds,
    };
    let chosen = match selection.without_comparison()? {
        Some(chosen) => selection.with_forecast(chosen)?,
        None => selection.compare(selection.with_forecast(selection.first_tree()?)?)?,
    };
    if control.stopped() {
        return Err(Halt::Stopped);
    }
    Ok(chosen)
}

/// The method that was asked for, or else the tree that the rules name, with no sampling.
pub(crate) fn first_tree(
    model: &Model,
    purpose: Purpose,
    control: &Control,
) -> Result<Chosen, Halt> {
    let selection = Selection {
        features: Features::of(model, control),
        purpose,
        most_seconds: 0.0,
    };
    match control.required() {
        Some(name) => selection.required(name),
        None => selection.first_tree(),
    }
}

/// The enumerator that follows a stored split, whichever one this release would choose. Where
/// several methods have the split, one that was asked for goes first, and one left out goes last.
pub(crate) fn resume(model: &Model, split: &Split, control: &Control) -> Result<Chosen, Halt> {
    let constraints = model.constraints();
    let has_split = |row: &&MethodRow| row.method.splits().contains(&split.name.as_str());
    let mut rows = Vec::from_iter(
        TABLE
            .iter()
            .filter(has_split)
            .filter(|row| row.enforces(&constraints)),
    );
    let is_required = |row: &MethodRow| control.required() == Some(row.method.name());
    rows.sort_by_key(|row| (!is_required(row), !control.allows(row.method.name())));
    for row in rows {
        match row.method.resume(model, split, control) {
            Ok(Some(enumerator)) => {
                return Ok(Chosen::new(
                    row.method,
                    enumerator,
                    "it follows the stored split",
                ));
            }
            Err(Halt::Refused(Error::TooWide)) if !is_required(row) => {}
            other => _ = other?,
        }
    }
    Err(Split::misfit().into())
}

/// For a count that is too large to sample, if it is clear without that that it is hopeless.
pub(crate) fn forecast_of_large(model: &Model, control: &Control) -> Option<Forecast> {
    let features = Features::of(model, control);
    // Where lines depend on each other, the guess at the solutions is far too low. But no search
    // finishes a shape that is too large to plan, and has fewer clues than a square has in a row.
    let is_vast = features.is_regular()
        && features.plain_order.is_none()
        && !features.repeats
        && features.blanks > tuning::MOST_PLANNED_VARIABLES
        && features.cells - features.blanks < features.cells.isqrt();
    let forecast = if is_vast {
        Forecast::PAST_SAMPLING
    } else if features.order.is_some() && features.blanks > tuning::MOST_SAMPLED_BLANKS {
        Forecast::of_solutions(
            features
                .log10_solutions()
                .filter(|&it| it > tuning::LOG10_WITHIN_REACH)?,
        )
    } else {
        return None;
    };
    (!is_taken_outright(model, Purpose::Count, control)).then_some(forecast)
}

/// Whether some enumerator suits the model so well that it needs no comparison.
pub(super) fn is_taken_outright(model: &Model, purpose: Purpose, control: &Control) -> bool {
    let selection = Selection {
        features: Features::of(model, control),
        purpose,
        most_seconds: 0.0,
    };
    matches!(selection.outright(), Ok(Some(_)))
}

struct Selection<'a> {
    features: Features<'a>,
    purpose: Purpose,
    most_seconds: f64,
}

impl Selection<'_> {
    /// `None` if the method is left out, does not apply, or meets a limit that another may not.
    fn ready(
        &self,
        method: &dyn Method,
        request: Request,
        why: &'static str,
    ) -> Result<Option<Chosen>, Halt> {
        let Features {
            model,
            control,
            constraints,
            ..
        } = &self.features;
        let is_allowed = control.allows(method.name())
            && control.required().is_none_or(|it| it == method.name());
        if !is_allowed || !constraints.iter().all(|&it| method.enforces(it)) {
            return Ok(None);
        }
        match method.enumerator(model, request, control) {
            Err(Halt::Refused(Error::Limit(_) | Error::TooWide))
                if control.required().is_none() =>
            {
                Ok(None)
            }
            ready => {
                let needs_tree = self.purpose == Purpose::Estimate;
                let ready =
                    ready?.filter(|enumerator| !needs_tree || enumerator.as_tree().is_some());
                Ok(ready.map(|enumerator| Chosen::new(method, enumerator, why)))
            }
        }
    }

    fn without_comparison(&self) -> Result<Option<Chosen>, Halt> {
        match self.features.control.required() {
            Some(name) => self.required(name).map(Some),
            None => self.outright(),
        }
    }

    fn required(&self, name: Algorithm) -> Result<Chosen, Halt> {
        let request = Request {
            planning_steps: tuning::MOST_PLANNING_STEPS,
            ..self.purpose.into()
        };
        for row in rows_named(name) {
            if let Some(chosen) = self.ready(row.method, request, ASKED_FOR)? {
                return Ok(chosen);
            }
        }
        Err(does_not_apply(name).into())
    }

    fn outright(&self) -> Result<Option<Chosen>, Halt> {
        for row in TABLE.iter().filter(|row| !row.method.splits().is_empty()) {
            if let Some(why) = (row.taken)(&self.features, self.purpose)
                && let Some(chosen) = self.ready(row.method, self.purpose.into(), why)?
            {
                return Ok(Some(chosen));
            }
        }
        Ok(None)
    }

    fn first_tree(&self) -> Result<Chosen, Halt> {
        let system = self.features.model.system(&self.features.control)?;
        if let Some(plan) = self.plan_if_likely_quickest(system)? {
            return Ok(plan);
        }
        for (method, why) in OTHER_TREES {
            if let Some(chosen) = self.ready(method, self.purpose.into(), why)? {
                return Ok(chosen);
            }
        }
        Err(Error::NoMethod.into())
    }

    fn plan_if_likely_quickest(&self, system: &System) -> Result<Option<Chosen>, Halt> {
        let request = Request::from(self.purpose);
        if self.purpose == Purpose::SortedList {
            return why_sorted_plan(system)
                .map_or(Ok(None), |why| self.ready(&Planned, request, why));
        }
        if system.variables > tuning::MOST_PLANNED_VARIABLES {
            return Ok(None);
        }
        let nodes = |chosen: &Chosen| chosen.plan().map_or(0.0, |order| order.nodes);
        let Some(mut best) = self.ready(&Planned, request, "")? else {
            return Ok(None);
        };
        // `solve` samples nothing, so it plans on for a small share of the greedy plan's time.
        let planning_steps =
            tuning::MOST_PLANNING_STEPS.min(nodes(&best) / tuning::NODES_PER_PLANNING_STEP);
        if self.purpose == Purpose::Solve
            && planning_steps >= tuning::FEWEST_PLANNING_STEPS
            && nodes(&best) <= tuning::HOPELESS_NODES
            && let Some(wider) = self.ready(
                &Planned,
                Request {
                    planning_steps,
                    ..request
                },
                "",
            )?
            && nodes(&wider) < nodes(&best)
        {
            best = wider;
        }
        let why = best.plan().and_then(|order| why_plan(system, order));
        Ok(why.map(|why| Chosen::new(&Planned, best.enumerator, why)))
    }

    /// The seconds that may go into sampling one method, if the best so far takes `best_seconds`.
    fn sampling_seconds(&self, best_seconds: f64) -> f64 {
        let most = match self.purpose {
            Purpose::Count | Purpose::Estimate => tuning::MOST_SECONDS_TO_SAMPLE_COUNT,
            Purpose::Solve | Purpose::List | Purpose::SortedList => {
                tuning::MOST_SECONDS_TO_SAMPLE_LIST
            }
        };
        most.min(best_seconds.min(self.most_seconds) * tuning::SAMPLED_SHARE)
    }

    fn with_forecast(&self, mut chosen: Chosen) -> Result<Chosen, Halt> {
        let control = &self.features.control;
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
        } = &self.features;
        // At order 5 the line kernel's forecast is quick and sure, so a glance at the tree will do.
        let has_quick_kernel = *plain_order == Some(tuning::ORDER_OF_QUICK_LINE_KERNEL)
            && *is_used_whole
            && self.purpose != Purpose::Estimate;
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
            && let Some(log10_solutions) = self.features.log10_solutions()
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
        let Features { model, control, .. } = &self.features;
        let first_seconds = best.seconds();
        let mut plans: HashSet<Vec<usize>> =
            best.plan().map(|it| it.order.clone()).into_iter().collect();
        for row in TABLE {
            let comparison = Comparison {
                features: &self.features,
                purpose: self.purpose,
                values: model.system(control)?.pool.len(),
                best_seconds: best.seconds().min(self.most_seconds),
                sampling_seconds: self.sampling_seconds(best.seconds()),
                is_best: best.decision.algorithm == row.method.name(),
            };
            let variants = (row.sampled)(&comparison);
            // Each variant is planned for as long as it is then sampled.
            let seconds = comparison.sampling_seconds / variants as f64;
            let planning_steps = seconds / tuning::SECONDS_PER_PLANNING_STEP;
            for variant in 0..variants {
                // A good variant leaves less time to spend on the others.
                if variant as f64 * seconds > self.sampling_seconds(best.seconds()) {
                    break;
                }
                let request = Request {
                    purpose: self.purpose,
                    planning_steps,
                    variant,
                };
                let why = "a sample of each method's work shows it to be the quickest";
                if let Some(rival) = self.ready(row.method, request, why)?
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
        let control = &self.features.control;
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

/// Why a plan beats propagation, if it does.
fn why_plan(system: &System, plan: &VariableOrder) -> Option<&'static str> {
    let most_values = tuning::MOST_SUPPORTED_VALUES_PER_VARIABLE * system.variables as u64;
    if plan.nodes <= tuning::MOST_PLANNED_NODES {
        Some("its tree is small")
    } else if system.equations.len() > tuning::EQUATIONS_PER_FREE_VARIABLE * plan.order.len() {
        Some("there are many equations to a free cell")
    } else if plan.breaks_symmetry() {
        Some("it can break the puzzle's symmetry")
    } else {
        (system.pool.len() > most_values).then_some(TOO_MANY_VALUES)
    }
}

fn why_sorted_plan(system: &System) -> Option<&'static str> {
    if system.variables <= tuning::MOST_VARIABLES_OF_SORTED_PLAN {
        Some("there are few blanks")
    } else if system.equations.len()
        >= system.variables / tuning::VARIABLES_PER_EQUATION_OF_SORTED_PLAN
    {
        Some("there are many equations to a blank")
    } else {
        (!SearchTree::fits(Strategy::Support, system.pool.len(), system.variables))
            .then_some(TOO_MANY_VALUES)
    }
}
