//! The result of `solve`.

use std::io::{self, Write};

use durer_core::{General, Report, Solution, Solved, Uniqueness, Value};
use serde_json::{Value as Json, json};

use super::grid::Cell;
use super::words::{listed, why_impossible};
use super::{Format, Printer, figure, json};
use crate::{Entry, Naming};

impl<W: Write> Printer<W> {
    /// Prints the outcome of solving. `advice` follows the reason if there is no solution.
    /// Formats that hold only a grid print nothing where there is none.
    pub fn solved(
        &mut self,
        entry: &Entry,
        report: &Report<Solved>,
        advice: &str,
        seconds: f64,
    ) -> io::Result<()> {
        match (&report.outcome, self.format) {
            (_, Format::Json) => self.solved_json(
                entry,
                report,
                fields(entry, report, advice, seconds, self.naming),
            ),
            (outcome, Format::Text) => {
                self.begin(entry)?;
                if matches!(outcome, Solved::Found(_)) {
                    self.figure_lines(entry, false)?;
                }
                self.solved_text(entry, outcome, advice)
            }
            (Solved::Found(solution), _) => self.grid(entry, &solution.grid),
            _ => Ok(()),
        }
    }

    /// Prints the values of the starred cells and the letters alone, on one line.
    /// Returns false, and prints nothing, if there are none.
    pub fn marked(&mut self, entry: &Entry, solution: &Solution) -> io::Result<bool> {
        let values: Vec<String> = marks(entry, solution)
            .into_iter()
            .map(|mark| entry.style.show(mark.1))
            .collect();
        if !values.is_empty() {
            writeln!(self.out, "{}", values.join(" "))?;
        }
        Ok(!values.is_empty())
    }

    pub(super) fn solved_json(
        &mut self,
        entry: &Entry,
        report: &Report<Solved>,
        fields: Json,
    ) -> io::Result<()> {
        self.object_and(&fields, "solution")?;
        match &report.outcome {
            Solved::Found(solution) => self.solution(entry, &solution.grid)?,
            _ => self.out.write_all(b"null")?,
        }
        self.out.write_all(b"}\n")
    }

    pub(super) fn solved_text(
        &mut self,
        entry: &Entry,
        outcome: &Solved,
        advice: &str,
    ) -> io::Result<()> {
        let solution = match outcome {
            Solved::Found(solution) => solution,
            Solved::Impossible(reason) => {
                return writeln!(
                    self.out,
                    "No solution: {}{advice}.",
                    why_impossible(entry, reason).worded(self.naming)
                );
            }
            _ => {
                return writeln!(
                    self.out,
                    "Stopped before a solution was found. There may still be one."
                );
            }
        };
        if let Uniqueness::Infinite(general) = &solution.uniqueness {
            self.general(entry, general)?;
        }
        self.solution(entry, &solution.grid)?;
        writeln!(self.out)?;
        for (name, value) in marks(entry, solution) {
            writeln!(self.out, "{name} = {}", entry.style.show(value))?;
        }
        let verdict = match solution.uniqueness {
            Uniqueness::Unique => "The solution is unique.",
            Uniqueness::Multiple(_) => "There are other solutions too.",
            Uniqueness::Infinite(_) => "This is one of infinitely many solutions.",
            _ => "There may be other solutions.",
        };
        let sum = solution.sum.map_or_else(String::new, |sum| {
            format!("The line sum is {}. ", entry.style.show(sum))
        });
        writeln!(self.out, "{sum}{verdict}")
    }

    fn general(&mut self, entry: &Entry, general: &General) -> io::Result<()> {
        let parameters = format!(
            "{} free parameter{}",
            general.free,
            if general.free == 1 { "" } else { "s" }
        );
        let Some(formulas) = &general.cells else {
            return writeln!(
                self.out,
                "The general solution has {parameters}, and is too large to print. For example:\n"
            );
        };
        let mut names: Vec<&String> = formulas
            .iter()
            .flat_map(|formula| &formula.terms)
            .map(|term| &term.0)
            .collect();
        names.sort_by_key(|&name| (general.sum_name.as_ref() == Some(name), name.len(), name));
        names.dedup();
        let sum = general.sum_name.as_ref().map_or_else(String::new, |name| {
            format!(", where {name} is the line sum")
        });
        writeln!(
            self.out,
            "The general solution has {parameters}, {}{sum}:\n",
            listed(names.into_iter().cloned())
        )?;
        let labels: Vec<String> = formulas
            .iter()
            .map(|formula| entry.style.show_formula(formula))
            .collect();
        self.draw(entry, |cell| Cell::Label(&labels[cell]))?;
        writeln!(self.out, "\nFor example:\n")
    }
}

/// The stars and the letters with their values, in reading order.
fn marks(entry: &Entry, solution: &Solution) -> Vec<(String, Value)> {
    let star = |(number, &cell): (usize, &usize)| {
        (
            cell,
            if entry.stars.len() == 1 {
                "*".to_owned()
            } else {
                format!("*{number}")
            },
            solution.grid[cell],
        )
    };
    let mut first_cell = std::collections::HashMap::new();
    for (cell, formula) in entry.puzzle.formulas().iter().rev() {
        first_cell.extend(formula.terms.iter().map(|term| (&term.0, *cell)));
    }
    let letters = solution
        .letters
        .iter()
        .map(|(name, value)| (first_cell[name], name.clone(), *value));
    // Where the letters are not determined one by one, as in x+y, the formula itself is the mark.
    let known: std::collections::HashSet<&String> =
        solution.letters.iter().map(|letter| &letter.0).collect();
    let open = entry
        .puzzle
        .formulas()
        .iter()
        .filter(|tie| tie.1.terms.iter().any(|term| !known.contains(&term.0)));
    let formulas = open.map(|(cell, formula)| {
        (
            *cell,
            entry.style.show_formula(formula),
            solution.grid[*cell],
        )
    });
    let mut marks: Vec<_> = (1..)
        .zip(&entry.stars)
        .map(star)
        .chain(letters)
        .chain(formulas)
        .collect();
    marks.sort_by_key(|mark| mark.0);
    marks
        .into_iter()
        .map(|(_, name, value)| (name, value))
        .collect()
}

/// Every field but `solution`.
pub(super) fn fields(
    entry: &Entry,
    report: &Report<Solved>,
    advice: &str,
    seconds: f64,
    naming: Naming,
) -> Json {
    let mut object = json!({"status": "stopped", "sum": null, "marked": {}});
    match &report.outcome {
        Solved::Found(solution) => {
            object["status"] = match &solution.uniqueness {
                Uniqueness::Unique => "unique",
                Uniqueness::Multiple(_) => "multiple",
                Uniqueness::Infinite(general) => {
                    let formulas = general.cells.as_ref().map(|cells| {
                        cells
                            .iter()
                            .map(|cell| entry.style.show_formula(cell))
                            .collect::<Vec<_>>()
                    });
                    object["free"] = general.free.into();
                    object["general"] = match (&formulas, entry.puzzle.shape().order()) {
                        (Some(formulas), Some(order)) => formulas.chunks(order).collect(),
                        _ => formulas.into(),
                    };
                    "infinite"
                }
                _ => "solved",
            }
            .into();
            object["sum"] = solution.sum.map(json::value).into();
            object["marked"] = marks(entry, solution)
                .into_iter()
                .map(|(name, value)| (name, json::value(value)))
                .collect();
        }
        Solved::Impossible(reason) => {
            object["status"] = "none".into();
            object["reason"] = (why_impossible(entry, reason).worded(naming) + advice).into();
        }
        _ => {}
    }
    if let Some(title) = &entry.title {
        object["title"] = title.as_str().into();
    }
    figure::add_fields(&mut object, entry);
    object["rules"] = json::rules(entry.puzzle.rules());
    object["stats"] = json::stats(report.nodes, seconds);
    object
}
