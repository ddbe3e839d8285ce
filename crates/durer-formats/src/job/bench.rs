//! The job `bench`.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use durer_core::{Composition, Error, PruningRule, Puzzle, Strategy};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_with::{As, DisplayFromStr, DurationSecondsWithFrac};

use super::context::{Context, Inputs, Outcome, require_from_one};
use super::host::Event;
use super::input::Input;
use super::refusal::{Refusal, advised};
use super::response::{Answer, Status};
use crate::advice::{Advice, Setting};
use crate::bench::{BenchTask, Benchmark, Comparison, Refused};

const DEFAULT_CAP: Duration = Duration::from_secs(1);
/// A quicker run is repeated for this long, since a single time would be mostly noise.
const LEAST_TIME: Duration = Duration::from_millis(5);
const MOST_RUNS: u64 = 100_000;

/// Times strategies on some puzzles, or else on a built-in set.
///
/// The time limit and the node limit cap each run. With neither, the cap is a second.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Bench {
    /// Speed-ups are against the first. The default is the search's own strategy, or else all.
    #[serde(with = "As::<Vec<DisplayFromStr>>")]
    #[schemars(with = "Vec<String>")]
    pub strategies: Vec<Composition>,
    /// A rule of the user's own. Each pruning level runs without it, and then with it.
    #[serde(skip)]
    pub pruning: Option<Arc<dyn PruningRule>>,
    /// What each run does.
    pub task: BenchTask,
    /// How many times each strategy runs, in turns. The default is once.
    pub runs: Option<u32>,
    /// Caps each run at this many nodes, so that capped results repeat.
    pub node_limit: Option<u64>,
    /// Adds the nodes at each depth, and why they were pruned.
    pub profile: bool,
    /// For a coarse clock: a quicker run is repeated for this many seconds, in place of 5 ms.
    #[serde(with = "As::<DurationSecondsWithFrac<f64>>")]
    #[schemars(with = "f64")]
    pub least_time: Duration,
}

impl Bench {
    pub(super) fn run(&self, inputs: Inputs, context: &Context) -> Outcome {
        require_from_one("runs", self.runs.unwrap_or(1).into(), MOST_RUNS)?;
        let strategies = self.chosen_strategies(context)?;
        if self.profile && strategies.iter().any(is_auto) {
            context.note("`auto` is not one tree, so it has no profile");
        }
        let (clock, is_stopped) = (|| context.host.elapsed(), || context.host.is_stopped());
        let benchmark = self.capped(Benchmark::new(self.task, &clock), context);
        let benchmark = benchmark
            .stop_when(&is_stopped)
            .runs(self.runs.unwrap_or(1))
            .seed(context.search.seed.unwrap_or_default())
            .least_time(self.least_time.max(LEAST_TIME))
            .profile(self.profile);

        let mut sitting = Sitting {
            context,
            comparisons: Vec::new(),
            last_refusal: None,
            status: Status::Done,
        };
        for (name, puzzle) in sitting.named_puzzles(inputs)? {
            if is_stopped() {
                break;
            }
            sitting.pass_on_refusal();
            let compared = context.work(&name, |control| {
                benchmark.compare(&name, &puzzle, &strategies, &control)
            });
            match compared {
                Ok(comparison) => sitting.add(comparison, &puzzle, &strategies),
                Err(error) => sitting.skip(refusal(&error, &puzzle, &name)),
            }
        }
        sitting.end()
    }

    fn capped<'a>(&self, benchmark: Benchmark<'a>, context: &Context) -> Benchmark<'a> {
        let benchmark = self
            .node_limit
            .map_or(benchmark, |nodes| benchmark.node_limit(nodes));
        match (context.search.time_limit, self.node_limit) {
            (Some(limit), _) => benchmark.time_limit(limit),
            (None, None) => benchmark.time_limit(DEFAULT_CAP),
            // A cap by time would keep the results from repeating.
            (None, Some(_)) => benchmark,
        }
    }

    fn chosen_strategies(&self, context: &Context) -> Result<Vec<Composition>, Refusal> {
        let named = match &context.search.strategy {
            _ if !self.strategies.is_empty() => self.strategies.clone(),
            Some(strategy) if strategy.to_string() != Strategy::Auto.name() => {
                vec![strategy.clone()]
            }
            _ => Strategy::ALL.iter().map(|&each| each.into()).collect(),
        };
        let Some(rule) = &self.pruning else {
            return Ok(named);
        };
        if named.iter().all(is_auto) {
            let cause = "`auto` chooses its own methods; name a strategy such as `bounds`";
            return Err(Refusal::of_option("pruning", cause));
        }
        let mut strategies = Vec::new();
        for strategy in named {
            strategies.push(strategy.clone());
            strategies.extend(strategy.with_rule(Arc::clone(rule)).ok());
        }
        Ok(strategies)
    }
}

fn is_auto(strategy: &Composition) -> bool {
    strategy.strategy() == Strategy::Auto
}

/// The runs so far. A refusal of one puzzle costs none of the others' results.
struct Sitting<'a> {
    context: &'a Context<'a>,
    comparisons: Vec<Comparison>,
    /// It is held back, since it is the job's own refusal if nothing else can be run.
    last_refusal: Option<Refusal>,
    status: Status,
}

impl Sitting<'_> {
    /// The puzzles take their input's name, and a number if it has several.
    fn named_puzzles(&mut self, inputs: Inputs) -> Result<Vec<(String, Puzzle)>, Refusal> {
        let mut inputs = inputs.peekable();
        if inputs.peek().is_none() {
            let built_in = Benchmark::puzzles(&self.context.reading.options)?.into_iter();
            let named = built_in.map(|entry| (entry.title.unwrap_or_default(), entry.puzzle));
            return Ok(named.collect());
        }
        let mut named = Vec::new();
        for input in inputs {
            let first = named.len();
            let read = input.and_then(|input: Input| {
                let name = input.name();
                self.context.for_each_puzzle(input, |entry| {
                    named.push((name.clone(), entry.puzzle));
                    ControlFlow::Continue(())
                })
            });
            if let own @ [_, _, ..] = &mut named[first..] {
                for (number, (name, _)) in (1..).zip(own) {
                    *name += &format!(" #{number}");
                }
            }
            if let Err(refusal) = read {
                self.skip(refusal);
            }
        }
        Ok(named)
    }

    fn add(&mut self, comparison: Comparison, puzzle: &Puzzle, strategies: &[Composition]) {
        let name = &comparison.puzzle;
        for Refused { strategies, error } in &comparison.refused {
            let place = format!("{name}, {}", strategies.join(", "));
            self.skip(refusal(error, puzzle, &place));
        }
        for dissenter in comparison.dissenters() {
            let has_rule = |it: &Composition| it.has_rules() && it.to_string() == dissenter;
            self.context.note(if strategies.iter().any(has_rule) {
                format!("`{dissenter}` loses solutions of {name}, so its rule cuts too much")
            } else {
                format!("the strategies disagree on {name}; please report this puzzle")
            });
            self.status = self.status.max(Status::Negative);
        }
        self.comparisons.push(comparison);
    }

    fn skip(&mut self, refusal: Refusal) {
        self.pass_on_refusal();
        self.status = self.status.max(refusal.status());
        self.last_refusal = Some(refusal);
    }

    fn pass_on_refusal(&mut self) {
        if let Some(refusal) = self.last_refusal.take() {
            self.context.tell(Event::Skipped(&refusal));
        }
    }

    fn end(mut self) -> Outcome {
        if let Some(refusal) = self.last_refusal.take_if(|_| self.comparisons.is_empty()) {
            return Err(refusal);
        }
        self.pass_on_refusal();
        if self.context.host.is_stopped() {
            self.status = Status::Stopped;
        }
        Ok((self.status, Answer::Compared(self.comparisons)))
    }
}

/// The engine's error, after the puzzle and the strategies that it is about.
fn refusal(error: &Error, puzzle: &Puzzle, place: &str) -> Refusal {
    let mut cause = advised(error, Some(puzzle)).after(place);
    // A lone `auto` as the strategy would run them all.
    for advice in &mut cause.advice {
        if let Advice::Set { settings, .. } = advice
            && let [Setting::Strategy(strategy)] = settings[..]
        {
            *settings = vec![Setting::Strategies(strategy)];
        }
    }
    Refusal::Invalid(cause)
}
