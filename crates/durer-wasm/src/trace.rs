//! A strategy's search, step by step.

use durer_core::{
    Cause, Composition, Control, Count, SearchEvent, Values, broken_symmetries, count,
    observe_count, observe_solve,
};
use durer_formats::job::Refusal;
use durer_formats::{BenchTask, Entry};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::board::Line;
use crate::draft::Draft;
use crate::message::Message;

/// Asks for the events of a search, up to so many nodes.
#[derive(Deserialize, JsonSchema)]
pub struct Replay {
    draft: Draft,
    strategy: String,
    task: BenchTask,
    nodes: u64,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Trace {
    events: Vec<Move>,
    is_whole: bool,
    /// How many solutions each one that is found stands for.
    images: Count,
    /// In any numbers there is no search, and this is the number of solutions.
    by_algebra: Option<String>,
}

/// An event of the search, with its value and its line as the user knows them.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "lowercase")]
enum Move {
    Place {
        depth: usize,
        cell: usize,
        value: String,
    },
    Deduce {
        cell: usize,
        value: String,
    },
    Prune {
        cause: Cause,
        line: Option<Line>,
    },
    Solution,
}

impl Replay {
    pub(crate) fn run(self) -> Result<Trace, Message> {
        let reading = self.draft.reading()?;
        reading.require_plain_sum()?;
        let entry = self.draft.read(&reading)?;
        let composition: Composition = self.strategy.parse()?;
        let control = Control::default()
            .composition(&composition)
            .node_limit(self.nodes);
        let trace = self.trace(&entry, &control);
        Ok(trace.map_err(Refusal::about(&entry.puzzle))?)
    }

    fn trace(&self, entry: &Entry, control: &Control) -> Result<Trace, durer_core::Error> {
        let puzzle = &entry.puzzle;
        let mut trace = Trace {
            events: Vec::new(),
            is_whole: true,
            images: 1.into(),
            by_algebra: None,
        };
        let observer = |event| trace.events.extend(shown(entry, event));
        if puzzle.rules().values == Values::Any {
            let counted = count(puzzle, control)?.outcome;
            trace.by_algebra = Some(counted.total().map_or("∞".to_owned(), Count::to_string));
        } else if self.task == BenchTask::First {
            trace.is_whole = observe_solve(puzzle, control, observer)?;
        } else {
            trace.is_whole = observe_count(puzzle, control, observer)?;
            trace.images = broken_symmetries(puzzle, control)?;
        }
        Ok(trace)
    }
}

/// The depth of the next value shows any step back, so that needs no event of its own.
fn shown(entry: &Entry, event: SearchEvent) -> Option<Move> {
    Some(match event {
        SearchEvent::Place { depth, cell, value } => {
            let value = entry.show(value);
            Move::Place { depth, cell, value }
        }
        SearchEvent::Deduce { cell, value } => {
            let value = entry.show(value);
            Move::Deduce { cell, value }
        }
        SearchEvent::Prune { cause, line, .. } => {
            let line = line.map(|name| Line::new(entry, name));
            Move::Prune { cause, line }
        }
        SearchEvent::Solution { .. } => Move::Solution,
        SearchEvent::Backtrack { .. } | SearchEvent::Restart => return None,
    })
}
