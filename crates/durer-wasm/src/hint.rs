//! Help for a player: which of their numbers cannot stay, and the next step from the others.

use durer_core::{
    Control, Puzzle, Solved, Source, Step, Unknown, Value, cells_of_step, explain, running_sums,
    solve_first, sources_of_step,
};
use durer_formats::job::Refusal;
use durer_formats::{Entry, why_impossible};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::draft::Draft;
use crate::message::Message;
use crate::shown::cells;

/// A hint names no more lines than this, and otherwise only lights them.
const MOST_NAMED_LINES: usize = 2;

/// Asks for a hint. Each list has a text for every cell.
#[derive(Deserialize, JsonSchema)]
pub struct Help {
    draft: Draft,
    revealed: Vec<String>,
    entries: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Hint {
    /// The cells whose entries leave no solution.
    mistakes: Vec<usize>,
    /// One that keeps all the other entries.
    solution: Vec<String>,
    /// There is none if the grid is full.
    next: Option<NextStep>,
}

#[derive(Serialize, JsonSchema)]
struct NextStep {
    /// The lines that it argues from, if they are few.
    lines: Vec<String>,
    lit: Vec<usize>,
    /// It leaves the cell's number for the player to work out.
    reason: String,
    cell: usize,
}

impl Help {
    pub(crate) fn run(self) -> Result<Hint, Message> {
        let (entry, control) = (self.draft.entry()?, Control::default());
        let entry = entry.freed(&control).unwrap_or(entry);
        let revealed = entry
            .puzzle
            .with_entries(&self.draft.filled(self.revealed)?)?;
        let (puzzle, mistakes) = without_mistakes(revealed, &self.draft.filled(self.entries)?);
        let explanation = explain(&puzzle, &control).map_err(Refusal::about(&puzzle))?;
        let grid = match &explanation.report.outcome {
            Solved::Found(solution) => &solution.grid,
            Solved::Impossible(reason) => {
                let mut reason = why_impossible(&entry, reason);
                reason.text.insert_str(0, "this puzzle has no solution: ");
                return Err(reason.into());
            }
            Solved::Stopped => return Err("the search for a solution gave up".into()),
        };
        Ok(Hint {
            mistakes,
            solution: cells(&entry, grid),
            next: next_step(&entry, explanation.all_steps()).or_else(|| free_choice(&puzzle)),
        })
    }
}

/// Writes in each entry that still leaves a solution, and returns the cells of the others.
fn without_mistakes(mut puzzle: Puzzle, entries: &[Option<Value>]) -> (Puzzle, Vec<usize>) {
    let solvable = |puzzle: &Puzzle, entries: &[Option<Value>]| {
        let filled = puzzle.with_entries(entries).ok()?;
        let report = solve_first(&filled, &Control::default()).ok()?;
        report.outcome.solution().is_some().then_some(filled)
    };
    if let Some(filled) = solvable(&puzzle, entries) {
        return (filled, Vec::new());
    }
    let mut mistakes = Vec::new();
    for cell in (0..entries.len()).filter(|&cell| entries[cell].is_some()) {
        let mut only = vec![None; entries.len()];
        only[cell] = entries[cell];
        match solvable(&puzzle, &only) {
            Some(filled) => puzzle = filled,
            None => mistakes.push(cell),
        }
    }
    (puzzle, mistakes)
}

/// The first step that fills a cell, after those that lead up to it.
fn next_step<'a>(entry: &Entry, steps: impl Iterator<Item = &'a Step>) -> Option<NextStep> {
    let at_start = running_sums(&entry.puzzle, entry.puzzle.clues());
    let is_sum_in_goal = at_start.is_ok_and(|it| it.sum.is_some());
    let mut reason = String::new();
    for step in steps {
        if let Some((Unknown::Cell(cell), _)) = step.finds {
            let line = |source| match source {
                Source::Line(line) => Some(entry.line_name(line)),
                _ => None,
            };
            let lines = Vec::from_iter(sources_of_step(step).into_iter().filter_map(line));
            return Some(NextStep {
                lines: if lines.len() <= MOST_NAMED_LINES {
                    lines
                } else {
                    Vec::new()
                },
                lit: cells_of_step(&entry.puzzle, step),
                reason: reason + &entry.narrate_as_hint(step),
                cell,
            });
        }
        if !(is_sum_in_goal && matches!(step.finds, Some((Unknown::Sum, _)))) {
            reason += &(entry.narrate(step) + "\n");
        }
    }
    None
}

/// Where no step gives a number, as when a letter stays free.
fn free_choice(puzzle: &Puzzle) -> Option<NextStep> {
    let cell = puzzle.clues().iter().position(Option::is_none)?;
    Some(NextStep {
        lines: Vec::new(),
        lit: vec![cell],
        reason: "The clues allow many solutions, so this number is a matter of choice.".to_owned(),
        cell,
    })
}
