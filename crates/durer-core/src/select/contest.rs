//! Chooses among complete methods by sampling each one's work.
//!
//! The tree that `choose` names is probed first. Each challenger is then measured, if that costs
//! only a small share of the best time so far, and the quickest wins. Work is counted and never
//! timed, and the samples ignore the seed, so a puzzle always gets the same method.

use std::f64::consts::LN_10;

use super::choose::{self, Challenger, Purpose};
use super::features::{self, ProblemFeatures, SystemFeatures};
use super::trees::{self, unless_past_limit};
use super::tuning;
use crate::methods::kernel::{Kernel, Subsets, line_kernel, line_kernel_order};
use crate::methods::tables::Tables;
use crate::presolve::{Problem, System};
use crate::runtime::Halt;
use crate::runtime::algorithm::{Algorithm, Decision, Strategy};
use crate::runtime::control::Control;
use crate::runtime::forecast::Forecast;
use crate::search::{Probe, SearchTree, VariableOrder};

/// A complete method that is ready to run.
pub(crate) enum Method<'a> {
    Lines(Kernel),
    /// With the free variables, which determine the others.
    Digits {
        kernel: Kernel,
        free: Vec<usize>,
    },
    Subsets(Subsets<'a>),
    Tables(Tables),
    Tree(Box<SearchTree>),
}

impl Method<'_> {
    pub(crate) fn algorithm(&self) -> Algorithm {
        match self {
            Self::Lines(_) | Self::Subsets(_) => Algorithm::LineKernel,
            Self::Digits { .. } => Algorithm::DigitKernel,
            Self::Tables(_) => Algorithm::Tables,
            Self::Tree(tree) => tree.algorithm(),
        }
    }
}

/// What a method is wanted for, which says how long the choice may take.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub purpose: Purpose,
    /// The job is done only if it takes under this many seconds.
    pub most_at_stake: f64,
}

impl Budget {
    fn allowance(self, stake: f64) -> f64 {
        choose::allowance(self.purpose, stake.min(self.most_at_stake))
    }
}

pub(crate) struct Chosen<'a> {
    pub method: Method<'a>,
    pub forecast: Forecast,
    pub(super) why: &'static str,
}

impl Chosen<'_> {
    /// The forecast to refuse a count on. A probe that ran out of time is given longer, with as few
    /// members as can be, until it is clear that the tree is hopeless.
    pub(crate) fn final_forecast(&self, control: &Control) -> Forecast {
        let ln_enough = tuning::HOPELESS_NODES.ln();
        match &self.method {
            Method::Tree(tree)
                if self.forecast.is_lower_bound
                    && self.forecast.seconds() < tree.seconds(tuning::HOPELESS_NODES) =>
            {
                let probe = Probe {
                    population: tuning::MEMBERS_OF_LAST_PROBE,
                    ln_enough,
                    ..tree.probe_lasting(tuning::LAST_PROBE_SECONDS)
                };
                Forecast::of_tree(tree, &probe.run_unseeded(tree, control))
            }
            _ => self.forecast,
        }
    }
}

/// The quickest method for a system. `problem` is given if the system is all of it, which is what
/// the line kernel needs.
pub(super) fn quickest<'a>(
    problem: Option<&'a Problem>,
    system: &System,
    budget: Budget,
    control: &Control,
) -> Result<Chosen<'a>, Halt> {
    let purpose = budget.purpose;
    let favourite = trees::favourite(problem, system, purpose, control)?;
    // At order 5 the line kernel's forecast is quick and sure, so a glance at the tree will do.
    let mut first_budget = budget;
    if problem.and_then(line_kernel_order) == Some(tuning::ORDER_OF_QUICK_LINE_KERNEL) {
        first_budget.most_at_stake = budget.most_at_stake.min(tuning::STAKE_BESIDE_LINE_KERNEL);
    }
    // A composed tree has no rival, and is slow to sample, so that is done only for a gate.
    let is_composed = problem.is_some() && control.composition.is_some();
    let forecast = if is_composed && control.gate.is_none() {
        Forecast::of_seconds(0.0)
    } else {
        let probed = first_forecast(&favourite.tree, first_budget, control);
        with_guess(probed, problem, &favourite.tree)
    };
    let mut contest = Contest {
        problem,
        system,
        budget,
        control,
        greedy: favourite.greedy,
        best: Chosen {
            why: favourite.why,
            forecast,
            method: Method::Tree(Box::new(favourite.tree)),
        },
    };
    if control.strategy == Strategy::Auto {
        for challenger in choose::challengers(purpose) {
            contest.hear(challenger)?;
            if choose::is_clear_win(
                contest.best.method.algorithm(),
                contest.best.forecast,
                forecast,
            ) {
                break;
            }
        }
    }
    if control.stopped() {
        return Err(Halt::Stopped);
    }
    control.announce(Decision {
        algorithm: contest.best.method.algorithm(),
        why: contest.best.why,
    });
    Ok(contest.best)
}

/// Probes again and again, for as long as a larger probe is worth its time.
///
/// A small probe can be far too low, if it misses the few large subtrees. So where a plan's own
/// estimate is higher, somewhat more is taken to be at stake.
fn first_forecast(tree: &SearchTree, budget: Budget, control: &Control) -> Forecast {
    let own_nodes = tree.variable_order().map_or(0.0, |order| order.nodes);
    let mut seconds = tuning::FIRST_PROBE_SECONDS;
    loop {
        let estimate = tree.probe_lasting(seconds).run_unseeded(tree, control);
        let forecast = Forecast::of_tree(tree, &estimate);
        let is_clearly_hopeless =
            forecast.is_lower_bound && forecast.seconds() > tuning::HOPELESS_SECONDS;
        let stake = if estimate.is_exact || is_clearly_hopeless {
            0.0
        } else if estimate.is_whole {
            let probed = forecast.seconds();
            probed.max(tree.seconds(own_nodes).min(tuning::MOST_DOUBT * probed))
        } else {
            f64::INFINITY
        };
        seconds *= tuning::PROBE_GROWTH;
        if seconds > budget.allowance(stake) || control.stopped() {
            return forecast;
        }
    }
}

/// A probe that is cut short has seen only the top of the tree, which may say far less than a guess
/// at the solutions does.
fn with_guess(probed: Forecast, problem: Option<&Problem>, tree: &SearchTree) -> Forecast {
    if probed.is_lower_bound
        && let Some(log10_solutions) = problem.and_then(features::log10_solutions)
        && let log10_visited = log10_solutions - tree.ln_symmetries() / LN_10
        && choose::is_out_of_reach(log10_visited)
        && let guessed = Forecast::of_solutions(log10_visited)
        && guessed.log10_seconds > probed.log10_seconds
    {
        return guessed;
    }
    probed
}

fn probe(tree: &SearchTree, seconds: f64, control: &Control) -> Forecast {
    let estimate = tree.probe_lasting(seconds).run_unseeded(tree, control);
    Forecast::of_tree(tree, &estimate)
}

struct Contest<'a, 'b> {
    problem: Option<&'a Problem<'a>>,
    system: &'b System,
    budget: Budget,
    control: &'b Control<'b>,
    /// The greedy plan's order, if the system can be planned.
    greedy: Option<VariableOrder>,
    best: Chosen<'a>,
}

impl<'a> Contest<'a, '_> {
    fn hear(&mut self, challenger: Challenger) -> Result<(), Halt> {
        let (system, control) = (self.system, self.control);
        let stake = self.best.forecast.seconds().min(self.budget.most_at_stake);
        if !choose::is_worth_measuring(challenger, stake, &SystemFeatures::of(system)) {
            return Ok(());
        }
        let allowance = self.budget.allowance(stake);
        match challenger {
            Challenger::LineKernel => {
                if let Some(order) = self.problem.and_then(line_kernel_order)
                    && choose::is_worth_listing_lines(order, self.budget.purpose, stake)
                    && let Some(lines) = self.problem.and_then(line_kernel)
                    && (self.budget.purpose == Purpose::Count || lines.can_list())
                {
                    let kernel = Kernel::lines(lines);
                    self.offer(kernel.seconds(), Method::Lines(kernel));
                }
            }
            Challenger::Subsets => {
                if let Some(subsets) = self.problem.and_then(Subsets::new) {
                    self.offer(subsets.seconds(), Method::Subsets(subsets));
                }
            }
            Challenger::Tables => {
                if let Some(tables) = Tables::new(system)
                    && let Some(seconds) = tables.seconds(control)?
                {
                    self.offer(seconds, Method::Tables(tables));
                }
            }
            Challenger::DigitKernel => {
                if let Some(free) = self.greedy.as_ref().map(|greedy| greedy.order.clone())
                    && let Some(kernel) = Kernel::digits(system, &free, control)
                {
                    self.offer(kernel.seconds(), Method::Digits { kernel, free });
                }
            }
            Challenger::Plans => self.hear_plans(allowance)?,
            Challenger::Level(level) => {
                let features = self.problem.map(ProblemFeatures::of);
                if self.best.method.algorithm() != Algorithm::Level(level)
                    && !features.is_some_and(|it| choose::is_past_rungs(&it, stake))
                {
                    self.offer_tree(SearchTree::level(system, level, false)?, allowance);
                }
            }
        }
        Ok(())
    }

    /// Plans several variants, each for as long as it then probes it.
    fn hear_plans(&mut self, allowance: f64) -> Result<(), Halt> {
        let Some(greedy) = &self.greedy else {
            return Ok(());
        };
        let (system, control) = (self.system, self.control);
        let variants = choose::variants(allowance, &SystemFeatures::of(system));
        let seconds = allowance / variants as f64;
        let steps = seconds / tuning::SECONDS_PER_PLANNING_STEP;
        let mut heard = Vec::new();
        if self.best.method.algorithm() == Algorithm::Plan {
            heard.push(greedy.order.clone());
        }
        for variant in 0..variants {
            // A good variant leaves less at stake for the others.
            if variant as f64 * seconds > self.budget.allowance(self.best.forecast.seconds()) {
                break;
            }
            let order = trees::order(system, self.budget.purpose, steps, variant, control);
            if let Some(order) = unless_past_limit(order)?
                && !heard.contains(&order.order)
            {
                heard.push(order.order.clone());
                if let Some(tree) = unless_past_limit(SearchTree::planned(system, order, control))?
                {
                    self.offer_tree(tree, seconds);
                }
            }
        }
        Ok(())
    }

    /// A small probe is more often too low than too high, so a tree must win twice.
    fn offer_tree(&mut self, tree: SearchTree, allowance: f64) {
        let first_heat = tuning::SHARE_OF_FIRST_HEAT * allowance;
        if !self.is_beaten_by(probe(&tree, first_heat, self.control)) {
            return;
        }
        let forecast = probe(&tree, allowance, self.control);
        let margin = match self.best.method {
            Method::Tree(_) => 1.0,
            _ => tuning::MARGIN_OF_TREE,
        };
        if !forecast.is_lower_bound && margin * forecast.seconds() < self.best.forecast.seconds() {
            self.take(forecast, Method::Tree(Box::new(tree)));
        }
    }

    fn offer(&mut self, seconds: f64, method: Method<'a>) {
        let forecast = Forecast::of_seconds(seconds);
        if self.is_beaten_by(forecast) {
            self.take(forecast, method);
        }
    }

    fn is_beaten_by(&self, forecast: Forecast) -> bool {
        forecast.log10_seconds < self.best.forecast.log10_seconds
    }

    fn take(&mut self, forecast: Forecast, method: Method<'a>) {
        let why = "a sample of each method's work shows it to be the quickest";
        self.best = Chosen {
            method,
            forecast,
            why,
        };
    }
}
