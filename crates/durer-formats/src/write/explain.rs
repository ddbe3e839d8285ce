//! The result of `explain`.

use std::io::{self, Write};

use durer_core::{Explanation, Solved, Step, Unknown, Value};

use super::format::Format;
use super::frame::digits;
use super::json;
use super::printer::Printer;
use crate::entry::Entry;
use crate::results::{ExplainResult, other_solution};

impl<W: Write> Printer<W> {
    /// Prints a worked solution. `advice` follows the reason if there is no solution.
    pub fn explained(
        &mut self,
        entry: &Entry,
        explanation: &Explanation,
        advice: &str,
        seconds: f64,
    ) -> io::Result<()> {
        match self.format {
            Format::Json => {
                let mut result = ExplainResult::new(entry, explanation, seconds);
                json::word_reason(&mut result.solved.reason, self.naming, advice);
                json::write_line(&mut self.out, &result)
            }
            Format::Text => self.explanation_text(entry, explanation, advice),
            _ => self.solved(entry, &explanation.report, advice, seconds),
        }
    }

    fn explanation_text(
        &mut self,
        entry: &Entry,
        explanation: &Explanation,
        advice: &str,
    ) -> io::Result<()> {
        self.begin(entry)?;
        self.draw_puzzle(entry, entry.puzzle.clues())?;
        writeln!(self.out)?;
        self.numbered_steps(entry, explanation)?;

        let outcome = &explanation.report.outcome;
        let is_solved = matches!(outcome, Solved::Found(_));
        let reached = cells_after(entry, explanation.all_steps());
        let is_filled = !reached.contains(&None);
        if is_solved && !is_filled && explanation.in_letters.is_empty() {
            writeln!(self.out, "Logic goes no further than this:\n")?;
            self.draw_puzzle(entry, &reached)?;
            writeln!(self.out)?;
        }
        if let Some(other) = other_solution(outcome) {
            let opening = if is_filled {
                "Other choices give other solutions, such as"
            } else {
                "Here are two solutions"
            };
            writeln!(self.out, "{opening}:\n")?;
            self.draw_solution(entry, other)?;
            writeln!(self.out)?;
            if is_filled {
                writeln!(self.out, "The choices above give:\n")?;
            }
        }
        self.outcome_text(entry, outcome, advice)?;
        if is_solved && is_filled && explanation.with_choices.is_empty() {
            writeln!(self.out, "Difficulty: {}.", explanation.difficulty)?;
        }
        self.general_beside_text(entry, outcome)
    }

    fn numbered_steps(&mut self, entry: &Entry, explanation: &Explanation) -> io::Result<()> {
        let steps = Vec::from_iter(explanation.all_steps().map(|step| entry.narrate(step)));
        let in_letters = explanation
            .in_letters
            .iter()
            .map(|it| entry.narrate_working(it));
        let count = steps.len() + in_letters.len();
        if count == 0 {
            return Ok(());
        }
        let width = digits(count as u64);
        let indent = " ".repeat(width + ". ".len());
        for (number, text) in (1..).zip(steps.into_iter().chain(in_letters)) {
            self.paragraph(&format!("{number:>width$}. "), &indent, &text)?;
        }
        writeln!(self.out)
    }
}

/// The clues, and the cells that the steps fill.
fn cells_after<'a>(entry: &Entry, steps: impl Iterator<Item = &'a Step>) -> Vec<Option<Value>> {
    let mut cells = entry.puzzle.clues().to_vec();
    for step in steps {
        if let Some((Unknown::Cell(cell), value)) = step.finds {
            cells[cell] = Some(value);
        }
    }
    cells
}
