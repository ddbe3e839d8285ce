//! A request, and the way from it to its job.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::time::Duration;

use durer_core::Checkpoint;
use schemars::JsonSchema;
use serde::Deserialize;

use super::bench::Bench;
use super::check::check_grid;
use super::construct::{Construct, orders};
use super::context::{Context, Inputs, Outcome, only_input};
use super::count::{Count, Plan};
use super::estimate::Estimate;
use super::export::Export;
use super::generate::Generate;
use super::host::Host;
use super::input::Input;
use super::list::List;
use super::options::{Reading, Search};
use super::refusal::Refusal;
use super::response::Response;
use super::shard::merge;
use super::solve::{Solve, explain_steps};
use super::worksheet::Sheet;
use crate::entry::Entry;

/// A job with its own options.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Job {
    /// Finds one solution.
    Solve(Solve),
    /// Solves in steps that a pupil can follow.
    Explain {},
    /// Counts the solutions.
    Count(Count),
    /// Cuts a long count into shards.
    Plan(Plan),
    /// Adds up the states of a count's shards. It takes no input.
    #[serde(skip)]
    Merge(Vec<Checkpoint>),
    /// Estimates a count.
    Estimate(Estimate),
    /// Gives every solution.
    List(List),
    /// Judges a full grid, and classifies it.
    Check {},
    /// Builds a square. Its input holds an order.
    Construct(Construct),
    /// Makes new puzzles. Its input is the empty puzzle.
    Generate(Generate),
    /// Lays out the puzzles of all its inputs.
    Worksheet(Sheet),
    /// Times strategies on the puzzles of all its inputs.
    Bench(Bench),
    /// States a puzzle for other solvers.
    Export(Export),
}

impl Job {
    /// Whether it has work to finish after the stop signal, which its host should wait for.
    pub fn outlasts_a_stop(&self) -> bool {
        matches!(self, Self::Generate(_))
    }

    fn takes_strategy(&self) -> bool {
        matches!(
            self,
            Self::Solve(_)
                | Self::Count(_)
                | Self::Plan(_)
                | Self::List(_)
                | Self::Bench(_)
                | Self::Export(_)
        )
    }
}

/// All that the user asks for, but the inputs.
#[derive(Clone)]
pub struct Request {
    /// What to do.
    pub job: Job,
    /// How the inputs are read.
    pub reading: Reading,
    /// How the job searches.
    pub search: Search,
}

impl Request {
    /// The job, with the default for each of the shared options.
    pub fn new(job: Job) -> Self {
        Self {
            job,
            reading: Reading::default(),
            search: Search::default(),
        }
    }

    /// The time after which the [`Host`] must stop the job.
    pub fn deadline(&self) -> Option<Duration> {
        match &self.job {
            Job::Bench(_) => None,
            Job::Estimate(job) => job.budget(&self.search).or(self.search.time_limit),
            _ => self.search.time_limit,
        }
    }

    /// Does the job once. Unless it is `worksheet` or `bench`, it refuses more than one puzzle.
    pub fn run(
        &self,
        inputs: impl IntoIterator<Item = Result<Input, Refusal>>,
        host: &dyn Host,
    ) -> Result<Response, Refusal> {
        let reading = self.checked_reading()?;
        self.once(&mut inputs.into_iter(), &self.context(&reading, host))
    }

    /// Does the job for each puzzle in turn, if it is one that takes a batch, and otherwise once.
    /// A refusal costs none of the other responses. It ends early if `respond` breaks.
    pub fn run_batch(
        &self,
        inputs: impl IntoIterator<Item = Result<Input, Refusal>>,
        host: &dyn Host,
        mut respond: impl FnMut(Result<Response, Refusal>) -> ControlFlow<()>,
    ) -> Result<(), Refusal> {
        let reading = self.checked_reading()?;
        let context = &self.context(&reading, host);
        let mut inputs = inputs.into_iter();
        match &self.job {
            Job::Construct(job) => {
                let all: Result<Vec<_>, _> = inputs.map(|it| orders(it?, context)).collect();
                let _ = all?.concat().into_iter().try_for_each(|order| {
                    respond(timed(context, || job.run(order, context)))?;
                    unless(host.is_stopped())
                });
            }
            Job::Solve(Solve {
                certificate: None, ..
            })
            | Job::Explain {}
            | Job::Check {}
            | Job::Count(Count { shard: None }) => {
                let _ = inputs.try_for_each(|input| {
                    let mut flow = ControlFlow::Continue(());
                    let read = input.and_then(|input| {
                        context.for_each_puzzle(input, |entry| {
                            flow = respond(self.of_puzzle(entry, context));
                            flow
                        })
                    });
                    read.map_or_else(|refusal| respond(Err(refusal)), |()| flow)
                });
            }
            _ => drop(respond(self.once(&mut inputs, context))),
        }
        Ok(())
    }

    /// How this job reads its inputs. It refuses the shared options that the job would ignore.
    fn checked_reading(&self) -> Result<Cow<'_, Reading>, Refusal> {
        if !matches!(self.job, Job::Solve(_)) {
            self.reading.require_plain_sum()?;
        }
        if self.search.strategy.is_some() && !self.job.takes_strategy() {
            let cause = "it is only for solve, count, list, bench and export";
            return Err(Refusal::of_option("strategy", cause));
        }
        let mut reading = Cow::Borrowed(&self.reading);
        if matches!(self.job, Job::Check {}) {
            reading.to_mut().options.full = true;
        }
        Ok(reading)
    }

    fn context<'a>(&'a self, reading: &'a Reading, host: &'a dyn Host) -> Context<'a> {
        Context {
            reading,
            search: &self.search,
            host,
        }
    }

    fn once(&self, inputs: Inputs, context: &Context) -> Result<Response, Refusal> {
        match &self.job {
            Job::Merge(states) => timed(context, || merge(states)),
            Job::Worksheet(job) => timed(context, || job.run(inputs, context)),
            Job::Bench(job) => timed(context, || job.run(inputs, context)),
            Job::Construct(job) => match orders(only_input(inputs)?, context)?[..] {
                [order] => timed(context, || job.run(order, context)),
                _ => Err(Refusal::Invalid("this job takes just one order".into())),
            },
            Job::Generate(Generate {
                preset: Some(preset),
                ..
            }) => {
                let text = preset.options().puzzle.into();
                let first = inputs
                    .next()
                    .unwrap_or(Ok(Input::Bytes(preset.to_string(), text)));
                self.of_puzzle(
                    context.only_puzzle(&mut [first].into_iter().chain(inputs))?,
                    context,
                )
            }
            _ => self.of_puzzle(context.only_puzzle(inputs)?, context),
        }
    }

    fn of_puzzle(&self, entry: Entry, context: &Context) -> Result<Response, Refusal> {
        timed(context, || match &self.job {
            Job::Solve(job) => job.run(entry, context),
            Job::Explain {} => explain_steps(entry, context),
            Job::Count(job) => job.run(entry, context),
            Job::Plan(job) => job.run(entry, context),
            Job::Estimate(job) => job.run(entry, context),
            Job::List(job) => job.run(entry, context),
            Job::Check {} => check_grid(entry),
            Job::Generate(job) => job.run(entry, context),
            Job::Export(job) => job.run(entry, context),
            Job::Merge(_) | Job::Worksheet(_) | Job::Bench(_) | Job::Construct(_) => {
                unreachable!("these jobs read their own inputs")
            }
        })
    }
}

fn timed(context: &Context, job: impl FnOnce() -> Outcome) -> Result<Response, Refusal> {
    let started = context.seconds();
    let (status, answer) = job()?;
    Ok(Response {
        status,
        seconds: context.seconds() - started,
        answer,
    })
}

fn unless(is_over: bool) -> ControlFlow<()> {
    if is_over {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}
