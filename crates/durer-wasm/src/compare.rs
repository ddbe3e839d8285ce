//! A strategy's search step by step, and the times of several strategies.

use std::time::Duration;

use durer_core::{
    Composition, Control, SearchEvent, Values, broken_symmetries, count, observe_count,
    observe_solve,
};
use durer_formats::results::BenchResult;
use durer_formats::{BenchTask, Benchmark, Entry, Format};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::draft::Draft;
use crate::host::Host;
use crate::message::{Message, Reply, printed};

/// A browser's clock may tick only once a millisecond.
const LEAST_TIMED: Duration = Duration::from_millis(50);

/// The events of a search, up to so many nodes.
#[derive(Deserialize)]
pub(crate) struct Trace {
    draft: Draft,
    strategy: String,
    task: String,
    nodes: u64,
}

impl Trace {
    pub(crate) fn run(self) -> Reply {
        let entry = self.draft.entry()?;
        let composition: Composition = self.strategy.parse()?;
        let control = Control::default()
            .composition(&composition)
            .node_limit(self.nodes);
        let (puzzle, refused) = (&entry.puzzle, Message::about(&entry.puzzle));
        if puzzle.rules().values == Values::Any {
            let counted = count(puzzle, &control).map_err(refused)?.outcome;
            let total = counted.total().map_or("∞".to_owned(), ToString::to_string);
            return Ok(json!({ "events": [], "isWhole": true, "images": "1", "byAlgebra": total }));
        }
        let mut events = Vec::new();
        let observer = |event| events.push(event);
        let (is_whole, images) = match task(&self.task)? {
            BenchTask::First => (observe_solve(puzzle, &control, observer), Ok(1.into())),
            _ => (
                observe_count(puzzle, &control, observer),
                broken_symmetries(puzzle, &control),
            ),
        };
        let (is_whole, images) = (is_whole.map_err(&refused)?, images.map_err(&refused)?);
        let events: Vec<Json> = events.into_iter().map(|it| shown(&entry, it)).collect();
        Ok(json!({ "events": events, "isWhole": is_whole, "images": images }))
    }
}

/// The event, with its value and its line as the user knows them.
fn shown(entry: &Entry, event: SearchEvent) -> Json {
    let mut shown = json!(event);
    match event {
        SearchEvent::Place { value, .. } | SearchEvent::Deduce { value, .. } => {
            shown["value"] = json!(entry.show(value));
        }
        SearchEvent::Prune {
            line: Some(line), ..
        } => {
            let cells = entry.puzzle.cells_of(line).unwrap_or_default();
            shown["line"] = json!({ "name": entry.line_name(line), "cells": cells });
        }
        _ => {}
    }
    shown
}

#[derive(Deserialize)]
pub(crate) struct Bench {
    draft: Draft,
    strategies: Vec<String>,
    task: String,
    /// The cap on each run.
    seconds: f64,
}

impl Bench {
    pub(crate) fn run(self, host: Host) -> Reply {
        let entry = self.draft.entry()?;
        let strategies = self.strategies.iter().map(|name| name.parse());
        let strategies = strategies.collect::<Result<Vec<Composition>, _>>()?;
        let seconds = host.stopwatch();
        let clock = || Duration::from_secs_f64(seconds());
        let cap = Duration::try_from_secs_f64(self.seconds).map_err(|error| error.to_string())?;
        let benchmark = Benchmark::new(task(&self.task)?, &clock)
            .time_limit(cap)
            .least_time(LEAST_TIMED);
        let compared = benchmark.compare(
            "This puzzle",
            &entry.puzzle,
            &strategies,
            &Control::default(),
        );
        let compared = [compared.map_err(Message::about(&entry.puzzle))?];
        Ok(json!({
            "results": BenchResult::new(&compared).results,
            "refused": Vec::from_iter(compared[0].refused.iter().flat_map(|it| &it.strategies)),
            "chart": printed(Format::Svg, |printer| printer.compared(&compared))?,
        }))
    }
}

fn task(name: &str) -> Result<BenchTask, String> {
    name.parse().map_err(|_| format!("there is no task {name}"))
}
