//! The result of `solve`.

use std::io::{self, Write};

use durer_core::{General, Optimum, Report, Solution, Solved, Uniqueness};

use super::format::Format;
use super::frame::Slot;
use super::json;
use super::printer::Printer;
use super::puzzle_file::{LayoutLine, write_figure};
use crate::entry::Entry;
use crate::marks::{asked_for, marks, named_once};
use crate::results::SolveResult;
use crate::text::{capitalised, joined, listed, plural};
use crate::words::bounds::measure_name;
use crate::words::{open_bound, why_impossible};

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
        match (self.format, &report.outcome) {
            (Format::Json, _) => {
                let mut result = SolveResult::new(entry, report, seconds);
                json::word_reason(&mut result.reason, self.naming, advice);
                json::write_line(&mut self.out, &result)
            }
            (Format::Text, outcome) => {
                self.begin(entry)?;
                if let Solved::Found(_) = outcome {
                    write_figure(&mut self.out, entry, LayoutLine::IfNeeded)?;
                }
                self.outcome_text(entry, outcome, advice)?;
                if let Some(sentence) = open_bound(entry, report) {
                    self.paragraph("", "", &(capitalised(&sentence) + "."))?;
                }
                self.general_beside_text(entry, outcome)
            }
            (_, Solved::Found(solution)) => self.grid(entry, &solution.grid),
            _ => Ok(()),
        }
    }

    /// Prints the values of the starred cells and the letters alone, on one line, or else that of
    /// the only blank. Returns false, and prints nothing, if there are none.
    pub fn marked(&mut self, entry: &Entry, solution: &Solution) -> io::Result<bool> {
        let marks = asked_for(entry, solution);
        if marks.is_empty() {
            return Ok(false);
        }
        let values = marks
            .iter()
            .map(|mark| entry.style.for_programs().show(mark.value));
        writeln!(self.out, "{}", joined(" ", values))?;
        Ok(true)
    }

    pub(super) fn outcome_text(
        &mut self,
        entry: &Entry,
        outcome: &Solved,
        advice: &str,
    ) -> io::Result<()> {
        let sentence = match outcome {
            Solved::Found(solution) => return self.solution_text(entry, solution),
            Solved::Impossible(reason) => {
                let reason = why_impossible(entry, reason).worded(self.naming);
                format!("No solution: {reason}{advice}.")
            }
            Solved::Stopped => {
                "Stopped before a solution was found. There may still be one.".to_owned()
            }
        };
        self.assumed_rules(entry)?;
        self.paragraph("", "", &sentence)?;
        if let Some(solution) = entry.only_solution_in_any_numbers(outcome) {
            writeln!(self.out, "\nIn any numbers, there is exactly one:\n")?;
            self.draw_solution(entry, &solution.grid)?;
            self.marks_text(entry, &solution)?;
            if let Some(totals) = entry.totals_sentence(&solution) {
                writeln!(self.out, "{totals}.")?;
            }
        }
        Ok(())
    }

    fn marks_text(&mut self, entry: &Entry, solution: &Solution) -> io::Result<()> {
        writeln!(self.out)?;
        for mark in named_once(marks(entry, solution)) {
            writeln!(self.out, "{} = {}", mark.name, entry.show(mark.value))?;
        }
        Ok(())
    }

    fn solution_text(&mut self, entry: &Entry, solution: &Solution) -> io::Result<()> {
        if let Uniqueness::Infinite(general) = &solution.uniqueness {
            self.general_text(entry, general, "The")?;
            writeln!(self.out, "\nFor example:\n")?;
        }
        self.draw_solution(entry, &solution.grid)?;
        self.marks_text(entry, solution)?;
        self.assumed_rules(entry)?;
        let about_sum = match (entry.totals_sentence(solution), solution.optimum) {
            (Some(totals), Some(optimum)) if solution.sum.and(solution.product).is_some() => {
                format!(
                    "{totals}. That {} is {}.\n",
                    measure_name(optimum.extreme),
                    standing(optimum)
                )
            }
            (Some(totals), Some(optimum)) => format!("{totals}, {}.\n", standing(optimum)),
            (Some(totals), None) => format!("{totals}. "),
            (None, _) => String::new(),
        };
        let verdict = match &solution.uniqueness {
            Uniqueness::Unique if solution.optimum.is_some() => &format!(
                "No other solution has this {}.",
                solution.optimum.map_or("", |it| measure_name(it.extreme))
            ),
            Uniqueness::Multiple(_) if solution.optimum.is_some() => "Other solutions have it too.",
            Uniqueness::Unique => "The solution is unique.",
            Uniqueness::Multiple(_) => "There are other solutions too.",
            Uniqueness::Infinite(_) => "This is one of infinitely many solutions.",
            Uniqueness::Unsettled => "There may be other solutions.",
        };
        self.paragraph("", "", &(about_sum + verdict))
    }

    /// For a puzzle in letters that states no values.
    pub(super) fn general_beside_text(
        &mut self,
        entry: &Entry,
        outcome: &Solved,
    ) -> io::Result<()> {
        if let Some(general) = outcome
            .solution()
            .and_then(|it| entry.general_beside(&it.uniqueness))
        {
            writeln!(self.out)?;
            self.general_text(entry, &general, "In any numbers, the")?;
        }
        Ok(())
    }

    /// `opening` is the first sentence's start, up to its article.
    fn general_text(&mut self, entry: &Entry, general: &General, opening: &str) -> io::Result<()> {
        let start = |free| {
            format!(
                "{opening} general solution has {}",
                plural(free, "free parameter")
            )
        };
        let Some(formulas) = &general.cells else {
            let why = if entry.puzzle.rules().has_products() {
                ""
            } else {
                ", and is too large to print"
            };
            return writeln!(self.out, "{}{why}.", start(general.free));
        };

        let terms = formulas.iter().flat_map(|formula| &formula.terms);
        let mut names: Vec<&String> = terms.map(|(name, _)| name).collect();
        // The line sum comes last, and `x10` after `x9`.
        names.sort_by_key(|&name| (general.sum_name.as_ref() == Some(name), name.len(), name));
        names.dedup();
        let mut sentence = format!(
            "{}, {}",
            start(names.len()),
            listed(names.into_iter().cloned())
        );
        if let Some(name) = &general.sum_name {
            sentence += &format!(", where {name} is the line sum");
        }
        self.paragraph("", "", &(sentence + ":"))?;
        writeln!(self.out)?;

        let labels = formulas.iter().map(|formula| entry.show_formula(formula));
        let labels: Vec<String> = labels.collect();
        self.draw(entry, &|cell| Slot::Label(&labels[cell]))?;

        let mut facts = Vec::new();
        if let (Some(sum), None) = (&general.sum, &general.sum_name) {
            facts.push(format!("The line sum is {}.", entry.spaced(sum)));
        }
        if !general.bound_letters.is_empty() {
            facts.push(format!("Here {}.", bound_letters(entry, general)));
        }
        if !facts.is_empty() {
            writeln!(self.out)?;
            self.paragraph("", "", &facts.join(" "))?;
        }
        Ok(())
    }
}

/// Such as `x = 3 and z = 2y`.
pub(super) fn bound_letters(entry: &Entry, general: &General) -> String {
    let letters = general.bound_letters.iter();
    listed(letters.map(|it| format!("{} = {}", it.name, entry.spaced(&it.formula))))
}

/// How a line sum stands among those of all the solutions.
fn standing(optimum: Optimum) -> String {
    let best = if optimum.extreme.is_least() {
        "least"
    } else {
        "greatest"
    };
    if optimum.is_proved {
        format!("the {best} possible")
    } else {
        format!("the {best} found before the stop, and not proved to be the {best} possible")
    }
}
