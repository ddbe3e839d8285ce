//! The result of `explain`.

use std::io::{self, Write};

use durer_core::{Explanation, Solved, Step, Uniqueness, Unknown};
use serde_json::{Value as Json, json};

use super::steps::{Narrator, technique_name};
use super::{Format, Printer, json, solve};
use crate::Entry;

impl<W: Write> Printer<W> {
    /// Prints a worked solution. `advice` follows the reason if there is no solution.
    pub fn explained(
        &mut self,
        entry: &Entry,
        explanation: &Explanation,
        advice: &str,
        seconds: f64,
    ) -> io::Result<()> {
        let (report, narrator) = (&explanation.report, Narrator(entry));
        let other = match &report.outcome {
            Solved::Found(solution) => {
                if let Uniqueness::Multiple(other) = &solution.uniqueness {
                    Some(other)
                } else {
                    None
                }
            }
            _ => None,
        };
        if self.format == Format::Json {
            let mut fields = solve::fields(entry, report, advice, seconds, self.naming);
            fields["difficulty"] = explanation.difficulty.name().into();
            fields["steps"] = explanation
                .steps
                .iter()
                .map(|step| step_json(&narrator, step))
                .collect();
            if let Some(other) = other {
                fields["other_solution"] = entry.puzzle.shape().order().map_or_else(
                    || json::values(other),
                    |order| other.chunks(order).map(json::values).collect(),
                );
            }
            return self.solved_json(entry, report, fields);
        }
        if self.format != Format::Text {
            return self.solved(entry, report, advice, seconds);
        }
        self.begin(entry)?;
        self.puzzle(entry, entry.puzzle.clues())?;
        writeln!(self.out)?;
        let (width, mut reached) = (
            explanation.steps.len().to_string().len(),
            entry.puzzle.clues().to_vec(),
        );
        for (number, step) in (1..).zip(&explanation.steps) {
            writeln!(
                self.out,
                "{number:>width$}. {}",
                narrator
                    .tell(step)
                    .replace('\n', &format!("\n{:width$}  ", ""))
            )?;
            if let Some((Unknown::Cell(cell), value)) = step.finds {
                reached[cell] = Some(value);
            }
        }
        let is_open = matches!(report.outcome, Solved::Found(_)) && reached.contains(&None);
        self.out.write_all(if explanation.steps.is_empty() {
            b""
        } else {
            b"\n"
        })?;
        if is_open {
            writeln!(self.out, "Logic goes no further than this:\n")?;
            self.puzzle(entry, &reached)?;
            writeln!(self.out)?;
        }
        if let Some(other) = other {
            writeln!(self.out, "Here are two solutions:\n")?;
            self.solution(entry, other)?;
            writeln!(self.out)?;
        }
        self.solved_text(entry, &report.outcome, advice)?;
        match report.outcome {
            Solved::Found(_) if !is_open => {
                writeln!(self.out, "Difficulty: {}.", explanation.difficulty.name())
            }
            _ => Ok(()),
        }
    }
}

fn step_json(narrator: &Narrator, step: &Step) -> Json {
    let mut object =
        json!({"technique": technique_name(step), "text": narrator.tell(step).replace('\n', " ")});
    if let Some((Unknown::Cell(cell), value)) = step.finds {
        object["cell"] = narrator
            .0
            .puzzle
            .shape()
            .order()
            .map_or(json!(cell), |order| {
                json!([cell / order + 1, cell % order + 1])
            });
        object["value"] = json::value(value);
    }
    object
}
