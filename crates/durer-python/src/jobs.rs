//! Each function of the package: it reads its puzzle, runs the engine, and replies in JSON.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::mpsc::sync_channel;
use std::time::{Duration, Instant};

use durer_core::{
    Classic, Composition, Construction, Control, Error, Limit, Listed, Listing, Puzzle, Recipe,
    Solved, Strategy, Value, check, check_formulas, classify, count, estimate, explain,
    generate_set, solutions, solve, solve_extreme, solve_extreme_first, solve_first,
};
use durer_formats::results::{
    BenchResult, CheckResult, CountResult, EstimateResult, ExplainResult, GenerateResult,
    GridResult, SolveResult,
};
use durer_formats::{
    Advice, Benchmark, Entry, ReadOptions, Refused, Remark, Worksheet, why_no_construction,
    why_too_few, why_too_long,
};
use serde::Serialize;
use serde_json::Value as Json;

use crate::protocol::{Bench, Call, Cells, Generate, Message, Request};
use crate::reading::{Input, KEYWORDS, frame, worded};

/// A list works this many cells ahead of its reader.
pub(crate) const MOST_WAITING_CELLS: usize = 100_000;

#[derive(Serialize)]
struct Reply<'a, T> {
    result: T,
    frame: Option<Json>,
    notes: &'a [String],
}

/// A job while it runs.
struct Run<'a> {
    request: &'a Request,
    inputs: &'a [Input],
    options: ReadOptions,
    control: Control<'a>,
    is_stopped: &'a (dyn Fn() -> bool + Sync),
    started: Instant,
    notes: Vec<String>,
}

/// A refusal is the text of a `ValueError`.
type Outcome = Result<Message, String>;

impl Request {
    /// Returns the last message. Only a list has an earlier one to `send`.
    pub(crate) fn run(
        &self,
        inputs: &[Input],
        is_stopped: &(dyn Fn() -> bool + Sync),
        progress: Option<&(dyn Fn(f64) + Sync)>,
        send: impl FnOnce(Message),
    ) -> Outcome {
        if self.reading.extreme().is_some() && !matches!(self.call, Call::Solve { .. }) {
            return Err("sum: only solve takes \"min\" or \"max\"".to_owned());
        }
        let strategy: Composition = parsed(self.strategy.as_deref().unwrap_or("auto"))?;
        let control = Control::default().composition(&strategy).seed(self.seed);
        let control = control.stop_when(is_stopped);
        let mut run = Run {
            request: self,
            inputs,
            options: self
                .reading
                .options()?
                .full(matches!(self.call, Call::Check)),
            control: progress.map_or(control, |progress| control.progress(progress)),
            is_stopped,
            started: Instant::now(),
            notes: Vec::new(),
        };
        match &self.call {
            &Call::Solve { first } => run.entry().and_then(|entry| run.solve(&entry, first)),
            Call::Count => run.count(),
            &Call::Solutions {
                distinct,
                sorted,
                random,
            } => {
                let listing = Listing::default().distinct(distinct).sorted(sorted);
                run.list(listing.random(random), send)
            }
            Call::Check => run.check(),
            Call::Construct { order, method } => run.construct(*order, method.as_deref()),
            Call::Explain => run.entry().and_then(|entry| run.explain(&entry)),
            Call::Generate(job) => run.generate(job),
            &Call::Estimate { samples } => run.estimate(samples),
            Call::Bench(job) => run.bench(job),
        }
    }
}

impl Run<'_> {
    fn solve(&mut self, entry: &Entry, first: bool) -> Outcome {
        let (puzzle, extreme) = (&entry.puzzle, self.request.reading.extreme());
        let report = match extreme {
            Some(extreme) if first => solve_extreme_first(puzzle, extreme, &self.control),
            Some(extreme) => solve_extreme(puzzle, extreme, &self.control),
            None if first => solve_first(puzzle, &self.control),
            None => solve(puzzle, &self.control),
        };
        let report = report.map_err(refusal(puzzle))?;
        if let (Some(freed), None) = (entry.in_any_numbers(&report.outcome), extreme) {
            self.note(freed.remarks.clone());
            return self.solve(&freed, first);
        }
        let mut result = SolveResult::new(entry, &report, self.seconds());
        self.word_reason(entry, &report.outcome, &mut result.reason);
        Ok(Message::Reply(self.reply(Some(entry), result)))
    }

    fn explain(&mut self, entry: &Entry) -> Outcome {
        let explanation = explain(&entry.puzzle, &self.control).map_err(refusal(&entry.puzzle))?;
        let outcome = &explanation.report.outcome;
        if let Some(freed) = entry.in_any_numbers(outcome) {
            self.note(freed.remarks.clone());
            return self.explain(&freed);
        }
        if (self.is_stopped)() {
            self.note([Remark::from("the time limit may have cut the steps short")]);
        }
        let mut result = ExplainResult::new(entry, &explanation, self.seconds());
        self.word_reason(entry, outcome, &mut result.solved.reason);
        Ok(Message::Reply(self.reply(Some(entry), result)))
    }

    fn count(&mut self) -> Outcome {
        let entry = self.settled_entry()?;
        let too_long = OnceLock::new();
        let gate = |forecast| match why_too_long(&entry.puzzle, forecast, &|| self.seconds()) {
            Some(remark) => {
                too_long.get_or_init(|| remark);
                ControlFlow::Break(())
            }
            None => ControlFlow::Continue(()),
        };
        let control = match self.request.time_limit {
            Some(_) => self.control,
            None => self.control.on_forecast(&gate),
        };
        let report = count(&entry.puzzle, &control).map_err(refusal(&entry.puzzle))?;
        if let Some(remark) = too_long.into_inner() {
            return Err(worded(remark));
        }
        let mut result = CountResult::new(&entry, &report, self.seconds());
        result.reason = result.reason.map(|reason| worded(reason).into());

        Ok(Message::Reply(self.reply(None, result)))
    }

    fn list(&mut self, listing: Listing, send: impl FnOnce(Message)) -> Outcome {
        let entry = self.settled_entry()?;
        let puzzle = &entry.puzzle;
        let mut all = solutions(puzzle, listing, &self.control).map_err(refusal(puzzle))?;
        let (sender, receiver) = sync_channel(MOST_WAITING_CELLS / puzzle.shape().cells());
        send(Message::List(self.reply(Some(&entry), ()), receiver));
        let is_read = all
            .by_ref()
            .all(|grid| sender.send(Cells::new(grid)).is_ok());
        if let Some(error) = all.refusal() {
            return Err(refusal(puzzle)(error.clone()));
        }
        let is_whole = is_read && !matches!(all.report().outcome, Listed::Stopped);
        Ok(Message::ListEnded { is_whole })
    }

    fn check(&mut self) -> Outcome {
        let entry = self.entry()?;
        let puzzle = &entry.puzzle;
        let reply = if puzzle.formulas().is_empty() {
            let grid: Vec<Value> = puzzle.clues().iter().flatten().copied().collect();
            let judgement = check(puzzle, &grid).map_err(refusal(puzzle))?;
            let classes = classify(puzzle, &grid).map_err(refusal(puzzle))?;
            self.reply(None, CheckResult::new(&entry, &judgement, &classes))
        } else {
            let judgement = check_formulas(puzzle).map_err(refusal(puzzle))?;
            self.reply(None, CheckResult::of_formulas(&entry, &judgement))
        };
        Ok(Message::Reply(reply))
    }

    fn construct(&self, order: usize, method: Option<&str>) -> Outcome {
        // The command streams larger ones, but here every cell becomes an object.
        if order as u64 > Limit::Order.most() {
            return Err("past order 3,000, use the command `durer construct`".to_owned());
        }
        let mut rules = self.options.rules();
        rules.kinds.sort_unstable();
        let built = match method {
            None => Construction::of_kinds(order, &rules.kinds),
            Some(name) if rules.kinds.is_empty() => {
                Construction::new(order, parsed::<Classic>(name)?)
            }
            Some(_) => return Err("a kind chooses its own method, so leave that out".to_owned()),
        };
        let square = built
            .map_err(|error| advised(&error, None))?
            .map_err(|reason| {
                let reason = worded(why_no_construction(order, &reason));
                format!("there is no such square: {reason}")
            })?;
        let empty = Puzzle::empty(order, rules).map_err(|error| error.to_string())?;
        let reply = self.reply(Some(&empty.into()), GridResult::constructed(&square));
        Ok(Message::Reply(reply))
    }

    fn generate(&mut self, job: &Generate) -> Outcome {
        let template = self.entry()?;
        let mut recipe = Recipe::new(job.count).clues(job.clues).algebra(job.algebra);
        for grade in &job.difficulty {
            recipe = recipe.grade(parsed(grade)?);
        }
        let refused = refusal(&template.puzzle);
        let generated = generate_set(&template.puzzle, &recipe, &self.control).map_err(&refused)?;
        let mut sheet = Worksheet::new(None).with_steps(job.steps);
        let seed = self.request.seed;
        let added = sheet.add_generated(&template, &generated, seed, &Control::default());
        added.map_err(refused)?;
        self.note(why_too_few(
            &template,
            &generated,
            &recipe,
            (self.is_stopped)(),
        ));
        let results: Vec<GenerateResult> = GenerateResult::all(&sheet).collect();
        Ok(Message::Reply(self.reply(Some(&template), results)))
    }

    fn estimate(&mut self, samples: Option<u64>) -> Outcome {
        let Entry { puzzle, .. } = self.entry()?;
        let estimated = estimate(&puzzle, samples, &self.control).map_err(refusal(&puzzle))?;
        let result = EstimateResult::new(&estimated, self.seconds());
        Ok(Message::Reply(self.reply(None, result)))
    }

    fn bench(&mut self, job: &Bench) -> Outcome {
        let started = self.started;
        let clock = || started.elapsed();
        let mut benchmark = Benchmark::new(parsed(&job.task)?, &clock)
            .stop_when(self.is_stopped)
            .runs(job.runs)
            .seed(self.request.seed)
            .profile(job.profile);
        if let Some(cap) = job.cap {
            benchmark = benchmark.time_limit(duration(cap)?);
        }
        if let Some(nodes) = job.node_limit {
            benchmark = benchmark.node_limit(nodes);
        }
        let strategies = job.strategies.iter().map(|name| parsed(name));
        let mut strategies = strategies.collect::<Result<Vec<Composition>, _>>()?;
        if strategies.is_empty() {
            strategies.extend(Strategy::ALL.iter().map(|&each| Composition::from(each)));
        }

        let mut comparisons = Vec::new();
        for (name, puzzle) in self.named_puzzles()? {
            let compared = benchmark.compare(&name, &puzzle, &strategies, &self.control);
            let compared = compared.map_err(refusal(&puzzle))?;
            for Refused { strategies, error } in &compared.refused {
                self.notes
                    .push(format!("{name}, {}: {error}", strategies.join(", ")));
            }
            comparisons.push(compared);
        }
        Ok(Message::Reply(
            self.reply(None, BenchResult::new(&comparisons)),
        ))
    }

    /// Those of all the inputs, or else the built-in ones.
    fn named_puzzles(&mut self) -> Result<Vec<(String, Puzzle)>, String> {
        let mut named = Vec::new();
        if self.inputs.is_empty() {
            for entry in Benchmark::puzzles(&self.options).map_err(|it| it.worded(KEYWORDS))? {
                named.push((entry.title.unwrap_or_default(), entry.puzzle));
            }
        }
        for input in self.inputs {
            let entries = input.entries(&self.options)?;
            let is_alone = entries.len() == 1;
            for (number, entry) in (1..).zip(entries) {
                let suffix = if is_alone {
                    String::new()
                } else {
                    format!(" #{number}")
                };
                self.note(entry.remarks);
                named.push((format!("{}{suffix}", input.name), entry.puzzle));
            }
        }
        Ok(named)
    }

    fn entry(&mut self) -> Result<Entry, String> {
        let input = self.inputs.first().ok_or("there is no puzzle")?;
        let entry = input.only_entry(&self.options)?;
        self.note(entry.remarks.clone());
        Ok(entry)
    }

    /// Under the rules that `solve` would answer it by.
    fn settled_entry(&mut self) -> Result<Entry, String> {
        let entry = self.entry()?;
        let freed = entry.freed(&Control::default().stop_when(self.is_stopped));
        self.note(freed.iter().flat_map(|freed| freed.remarks.clone()));
        Ok(freed.unwrap_or(entry))
    }

    fn note(&mut self, remarks: impl IntoIterator<Item = Remark>) {
        self.notes.extend(remarks.into_iter().map(worded));
    }

    fn word_reason(&mut self, entry: &Entry, outcome: &Solved, reason: &mut Option<Remark>) {
        if let Some(remark) = reason {
            let control = Control::default().stop_when(self.is_stopped);
            remark
                .advice
                .extend(Advice::for_outcome(entry, outcome, &control));
            *remark = remark.worded(KEYWORDS).into();
        }
    }

    fn seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// `entry` is the puzzle of the result's grids, if it has any.
    fn reply(&self, entry: Option<&Entry>, result: impl Serialize) -> String {
        let reply = Reply {
            result,
            frame: entry.map(frame),
            notes: &self.notes,
        };
        serde_json::to_string(&reply).expect("every result can be written as JSON")
    }
}

pub(crate) fn duration(seconds: f64) -> Result<Duration, String> {
    Duration::try_from_secs_f64(seconds).map_err(|error| format!("time_limit: {error}"))
}

fn parsed<T: std::str::FromStr<Err: std::fmt::Display>>(name: &str) -> Result<T, String> {
    name.parse().map_err(|error| format!("{name:?}: {error}"))
}

fn refusal(puzzle: &Puzzle) -> impl Fn(Error) -> String {
    |error| advised(&error, Some(puzzle))
}

fn advised(error: &Error, puzzle: Option<&Puzzle>) -> String {
    let mut remark = Remark::from(error.to_string());
    remark.advice = Advice::for_error(error, puzzle);
    worded(remark)
}
