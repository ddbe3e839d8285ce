//! A solution with its verdict, the steps to it, the other solutions, and a grid as a file.

use durer_core::{
    Control, Listed, Listing, Report, Solved, Uniqueness, Unknown, Value, cells_of_step, explain,
    solutions, solve, solve_extreme,
};
use durer_formats::results::{ExplainResult, Mark, SolveResult};
use durer_formats::{Advice, Entry, Format, why_impossible};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::draft::Draft;
use crate::host::Host;
use crate::message::{Message, Reply, notes, printed};

#[derive(Deserialize)]
pub(crate) struct Solve {
    draft: Draft,
}

impl Solve {
    pub(crate) fn run(self, host: Host) -> Reply {
        self.solve(&without_remarks(self.draft.entry_for_solving()?), host)
    }

    fn solve(&self, entry: &Entry, host: Host) -> Reply {
        let (puzzle, control, seconds) = (&entry.puzzle, Control::default(), host.stopwatch());
        let report = match self.draft.extreme() {
            Some(extreme) => solve_extreme(puzzle, extreme, &control),
            None => solve(puzzle, &control),
        };
        let report = report.map_err(Message::about(puzzle))?;
        match entry.in_any_numbers(&report.outcome) {
            Some(freed) if self.draft.extreme().is_none() => self.solve(&freed, host),
            _ => Ok(verdict(entry, &report, seconds())),
        }
    }
}

#[derive(Deserialize)]
pub(crate) struct Explain {
    draft: Draft,
}

impl Explain {
    pub(crate) fn run(self, host: Host) -> Reply {
        steps(&without_remarks(self.draft.entry()?), host)
    }
}

/// The page already shows the reader's remarks, beside the grid.
fn without_remarks(mut entry: Entry) -> Entry {
    entry.remarks.clear();
    entry
}

fn steps(entry: &Entry, host: Host) -> Reply {
    let (puzzle, seconds) = (&entry.puzzle, host.stopwatch());
    let explanation = explain(puzzle, &Control::default()).map_err(Message::about(puzzle))?;
    if let Some(freed) = entry.in_any_numbers(&explanation.report.outcome) {
        return steps(&freed, host);
    }
    // The workings in letters come last, and have no step of their own.
    let told = ExplainResult::new(entry, &explanation, 0.0).steps;
    let mut steps = Vec::new();
    for (index, told) in told.iter().enumerate() {
        let step = explanation.steps.get(index);
        let fills = step.and_then(|step| match step.finds {
            Some((Unknown::Cell(cell), value)) => {
                Some(json!({ "cell": cell, "value": entry.show(value) }))
            }
            _ => None,
        });
        let lit = step.map_or(Vec::new(), |step| cells_of_step(puzzle, step));
        steps.push(json!({ "text": told.text, "fills": fills, "lit": lit }));
    }
    Ok(json!({
        "verdict": verdict(entry, &explanation.report, seconds()),
        "difficulty": explanation.difficulty,
        "steps": steps,
    }))
}

/// `result` is what the command line prints as JSON. The rest is in the author's style of number.
fn verdict(entry: &Entry, report: &Report<Solved>, seconds: f64) -> Json {
    let result = SolveResult::new(entry, report, seconds);
    let mark = |mark: &Mark| format!("{} = {}", mark.name, entry.show(mark.value));
    let marks: Vec<String> = result.marked.iter().map(mark).collect();
    let reason = match &report.outcome {
        Solved::Impossible(reason) => {
            let advice = Advice::for_outcome(entry, &report.outcome, &Control::default());
            Some(Message::from(why_impossible(entry, reason)).advising(advice))
        }
        _ => None,
    };
    let (mut grids, mut sum_name) = (Vec::new(), None);
    if let Some(solution) = report.outcome.solution() {
        grids.push(shown(entry, &solution.grid));
        match &solution.uniqueness {
            Uniqueness::Multiple(other) => grids.push(shown(entry, other)),
            Uniqueness::Infinite(general) => sum_name = general.sum_name.as_ref(),
            _ => {}
        }
    }
    json!({
        "grids": grids,
        "sum": result.sum.map(|sum| entry.show(sum)),
        "sumName": sum_name,
        "marks": marks,
        "reason": reason,
        "assumed": entry.assumed_rules(),
        "inAnyNumbers": entry.only_solution_in_any_numbers(&report.outcome).map(|it| shown(entry, &it.grid)),
        "notes": notes(&entry.remarks),
        "result": result,
    })
}

fn shown(entry: &Entry, grid: &[Value]) -> Vec<String> {
    grid.iter().map(|&value| entry.show(value)).collect()
}

/// Some of the solutions, in an order that is the same at each call.
#[derive(Deserialize)]
pub(crate) struct List {
    draft: Draft,
    distinct: bool,
    sorted: bool,
    skip: usize,
    take: usize,
}

impl List {
    pub(crate) fn run(self) -> Reply {
        let entry = self.draft.settled_entry()?;
        let listing = Listing::default()
            .distinct(self.distinct)
            .sorted(self.sorted);
        let control = Control::default();
        let mut all =
            solutions(&entry.puzzle, listing, &control).map_err(Message::about(&entry.puzzle))?;
        let page = all.by_ref().skip(self.skip).take(self.take);
        let grids: Vec<Vec<String>> = page.map(|grid| shown(&entry, &grid)).collect();
        if grids.len() < self.take && matches!(all.report().outcome, Listed::Stopped) {
            return Err("the list could not be taken further".into());
        }
        Ok(json!(grids))
    }
}

/// A full grid as the text of a file.
#[derive(Deserialize)]
pub(crate) struct Print {
    draft: Draft,
    cells: Vec<String>,
    format: String,
}

impl Print {
    pub(crate) fn run(self) -> Reply {
        let format = self
            .format
            .parse::<Format>()
            .map_err(|error| error.to_string())?;
        let entry = self.draft.entry_for_solving()?;
        let filled = self.draft.filled(self.cells)?;
        let Some(grid) = filled
            .clues()
            .iter()
            .copied()
            .collect::<Option<Vec<Value>>>()
        else {
            return Err("the grid is not full".into());
        };
        Ok(json!(
            printed(format, |printer| printer.grid(&entry, &grid))?
        ))
    }
}
