//! What the caller supplies to a job, and what it gets back besides the outcome.

use std::fmt;
use std::ops::ControlFlow;

pub(crate) use durer_kernel::mix;
use rand::SeedableRng;
use serde::Serialize;

use crate::model::Value;
use crate::runtime::algorithm::{Algorithm, Decision, Strategy};
use crate::runtime::composition::Composition;
use crate::runtime::counters::Counters;
use crate::runtime::forecast::Forecast;

pub(crate) type Random = rand_xoshiro::Xoshiro256PlusPlus;

pub(crate) type StopSignal<'a> = &'a (dyn Fn() -> bool + Sync);
type ForecastJudge<'a> = &'a (dyn Fn(Forecast) -> ControlFlow<()> + Sync);

/// How a job runs. Jobs use the current rayon pool, and never read a clock.
#[derive(Clone, Copy, Default)]
pub struct Control<'a> {
    pub(crate) strategy: Strategy,
    /// A pruning level's settings and rules, if it has any.
    pub(crate) composition: Option<&'a Composition>,
    /// The method that `auto` must take, and those that it must not.
    pub(crate) only: Option<Algorithm>,
    without: &'a [Algorithm],
    pub(crate) seed: u64,
    pub(crate) node_limit: Option<u64>,
    /// What a helper thread may hold. The lead has no such limit, so that its turns do not depend
    /// on the number of threads.
    pub(crate) most_bytes: Option<u64>,
    stop: Option<StopSignal<'a>>,
    progress: Option<&'a (dyn Fn(f64) + Sync)>,
    observer: Option<&'a (dyn Fn(Decision) + Sync)>,
    on_bounds: Option<&'a (dyn Fn(SumBounds) + Sync)>,
    pub(crate) on_forecast: Option<ForecastJudge<'a>>,
}

impl fmt::Debug for Control<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Control");
        fields
            .field("strategy", &self.strategy)
            .field("composition", &self.composition)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

impl<'a> Control<'a> {
    /// Chooses the strategy.
    #[must_use]
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self {
            strategy,
            composition: None,
            only: None,
            without: &[],
            ..self
        }
    }

    /// Chooses a strategy with its settings and rules.
    ///
    /// A sorted or random list and a [`Checkpoint`](crate::Checkpoint) have an order of their own,
    /// so they take its pruning level alone.
    #[must_use]
    pub fn composition(self, composition: &'a Composition) -> Self {
        Self {
            strategy: composition.strategy(),
            composition: composition.has_settings().then_some(composition),
            only: composition.only,
            without: &composition.without,
            ..self
        }
    }

    /// Stops a count or a solve soon after it passes this many nodes, and never before.
    ///
    /// A solve then runs on one thread, so that whether it finishes is the same on every run.
    #[must_use]
    pub fn node_limit(self, nodes: u64) -> Self {
        Self {
            node_limit: Some(nodes),
            ..self
        }
    }

    /// Seeds every random choice.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops the job once `stop` is true. It is asked often, from any thread, and must stay true.
    #[must_use]
    pub fn stop_when(self, stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self {
            stop: Some(stop),
            ..self
        }
    }

    /// Reports the share of the work that is done, from 0 to 1, where the job can tell.
    #[must_use]
    pub fn progress(self, progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self {
            progress: Some(progress),
            ..self
        }
    }

    /// Tells `observer` of each method that the job starts, and why.
    #[must_use]
    pub fn on_decision(self, observer: &'a (dyn Fn(Decision) + Sync)) -> Self {
        Self {
            observer: Some(observer),
            ..self
        }
    }

    /// Tells `judge` how long [`count`](crate::count) would take, before it starts. If that breaks,
    /// the count ends at once, as if it had been stopped. Where several runs of consecutive values
    /// fit, it is told of each in turn.
    #[must_use]
    pub fn on_forecast(self, judge: &'a (dyn Fn(Forecast) -> ControlFlow<()> + Sync)) -> Self {
        Self {
            on_forecast: Some(judge),
            ..self
        }
    }

    /// Tells `observer` whenever the search for the least or the greatest sum has come further.
    #[must_use]
    pub fn on_bounds(self, observer: &'a (dyn Fn(SumBounds) + Sync)) -> Self {
        Self {
            on_bounds: Some(observer),
            ..self
        }
    }

    /// For a job inside a job, whose progress and methods are not the caller's concern.
    pub(crate) fn quiet(self) -> Self {
        Self {
            progress: None,
            observer: None,
            on_bounds: None,
            on_forecast: None,
            ..self
        }
    }

    /// For a job whose order of search is fixed.
    pub(crate) fn without_settings(self) -> Self {
        Self {
            composition: None,
            ..self
        }
    }

    /// For a step of a job that the method which was asked for leaves to others.
    pub(crate) fn with_any_method(self) -> Self {
        Self {
            strategy: Strategy::Auto,
            composition: None,
            only: None,
            ..self
        }
    }

    /// The method that was asked for, as a pruning level or by `only`.
    pub(crate) fn required(&self) -> Option<Algorithm> {
        self.only
            .or((self.strategy != Strategy::Auto).then(|| self.strategy.into()))
    }

    /// Whether neither `only` nor `without` rules the method out.
    pub(crate) fn allows(&self, method: Algorithm) -> bool {
        self.only.is_none_or(|only| only == method) && !self.without.contains(&method)
    }

    /// For a part of a job, whose progress `report` passes on as that of the whole.
    pub(crate) fn with_progress_through(self, report: &'a (dyn Fn(f64) + Sync)) -> Self {
        Self {
            progress: self.progress.and(Some(report)),
            ..self
        }
    }

    /// For a job that is only the first part of the caller's.
    pub(crate) fn without_progress(self) -> Self {
        Self {
            progress: None,
            ..self
        }
    }

    pub(crate) fn announce(&self, decision: Decision) {
        if let Some(observer) = self.observer {
            observer(decision);
        }
    }

    pub(crate) fn report_bounds(&self, bounds: SumBounds) {
        if let Some(observer) = self.on_bounds {
            observer(bounds);
        }
    }

    pub(crate) fn stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop())
    }

    pub(crate) fn stop_signal(&self) -> StopSignal<'a> {
        self.stop.unwrap_or(&|| false)
    }

    pub(crate) fn is_past_node_limit(&self, nodes: u64) -> bool {
        self.node_limit.is_some_and(|limit| nodes > limit)
    }

    pub(crate) fn wants_progress(&self) -> bool {
        self.progress.is_some()
    }

    pub(crate) fn report(&self, share: f64) {
        if let Some(progress) = self.progress {
            progress(share.clamp(0.0, 1.0));
        }
    }

    /// One of the seed's independent streams.
    pub(crate) fn random(&self, stream: u64) -> Random {
        Random::seed_from_u64(mix(self.seed) ^ stream)
    }
}

/// The two ends of the search for the least or the greatest sum. It is over when they meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SumBounds {
    /// The nearest sum that is not yet ruled out.
    pub bound: Value,
    /// The sum of the best solution so far.
    pub best: Option<Value>,
}

/// A job's outcome, and the work that it took.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report<T> {
    /// What the job found.
    pub outcome: T,
    /// The values tried in cells, or the partial squares that a kernel visited.
    pub nodes: u64,
    /// The work of the pruning level, if one was asked for in [`count`](crate::count) or
    /// [`solve`](crate::solve).
    pub counters: Option<Counters>,
    /// The method that gave the outcome.
    pub algorithm: Algorithm,
    /// If the least or the greatest sum was sought, the nearest sum that is not ruled out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<Value>,
}

/// What a job has done so far, which is reported however it ends.
pub(crate) struct Log {
    pub nodes: u64,
    pub counters: Option<Counters>,
    pub algorithm: Algorithm,
}

impl Log {
    pub(crate) fn new() -> Self {
        Self {
            nodes: 0,
            counters: None,
            algorithm: Algorithm::SCREENING,
        }
    }

    /// It keeps counters if a pruning level was asked for. Other methods have none.
    pub(crate) fn counting(control: &Control) -> Self {
        let is_asked = |&level: &Strategy| control.required() == Some(level.into());
        Self {
            counters: Strategy::ALL.iter().any(is_asked).then(Counters::default),
            ..Self::new()
        }
    }

    pub(crate) fn add(&mut self, more: Counters) {
        if let Some(counters) = &mut self.counters {
            *counters += more;
        }
    }

    pub(crate) fn report<T>(&self, outcome: T) -> Report<T> {
        Report {
            outcome,
            nodes: self.nodes,
            counters: self.counters,
            algorithm: self.algorithm,
            bound: None,
        }
    }
}
