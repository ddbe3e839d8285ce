//! The steps of an explanation, with their arithmetic.
//!
//! `phrases` names numbers and cells. `sums` words the steps that add and subtract, `products`
//! those that multiply and divide, `candidates` those that rule values out, and `algebra` those in
//! letters. `equations` and `choices` have the longer arguments. This file picks among them, and
//! words the two techniques that hold other steps: an identity and a trial.

mod algebra;
mod candidates;
mod choices;
mod equations;
mod phrases;
mod products;
mod sums;

use durer_core::{LineName, Multiplication, Step, Technique, Unknown, Value};

use super::reason::cause;
use crate::entry::Entry;
use crate::text::{joined, listed_with};
use phrases::Narrator;

impl Entry {
    /// A step of an explanation in English, in the author's own letters and number style.
    /// A long argument has several lines.
    pub fn narrate(&self, step: &Step) -> String {
        let mut told = tell(&Narrator::new(self, step), &step.technique);
        if let Some((Unknown::Sum, sum)) = step.finds
            && let Some(column_sum) = self.column_sum(sum)
        {
            told += &format!(
                " That is for a row. The columns share the same total, so each makes {}.",
                self.show(column_sum)
            );
        }
        told
    }

    /// The same with a box in place of the number that it finds, for a pupil to work out.
    pub fn narrate_as_hint(&self, step: &Step) -> String {
        let mut narrator = Narrator::new(self, step);
        // These would say nothing without the number.
        if !matches!(
            step.technique,
            Technique::OnlyPlace { .. } | Technique::Choice | Technique::Search
        ) {
            narrator.answer = "□".to_owned();
        }
        tell(&narrator, &step.technique)
    }
}

/// The name in results.
pub(crate) fn technique_name(step: &Step) -> &'static str {
    match step.technique {
        Technique::CornerValues { .. }
        | Technique::CornerRange { .. }
        | Technique::CornerTotal { .. }
        | Technique::LastCorner { .. } => "corners",
        _ if step.finds.is_none() => "contradiction",
        Technique::Choice => "choice",
        Technique::SumOfValues { .. }
        | Technique::SumOfCover { .. }
        | Technique::SumOfLine { .. } => "sum",
        Technique::LastCell { .. } => "last-cell",
        Technique::Formula { .. } => "formula",
        Technique::Crossing { .. } => "crossing-lines",
        Technique::Combination { .. } => "combination",
        Technique::OnlyPlace { .. } => "only-place",
        Technique::Identity { .. } => "identity",
        Technique::Equations { .. } => "equations",
        Technique::Trial { .. } => "trial",
        Technique::Algebra { .. } => "algebra",
        Technique::Multiplication(Multiplication::FullLine { .. }) => "product",
        Technique::Multiplication(Multiplication::Division { .. }) => "last-cell",
        Technique::Multiplication(Multiplication::Crossing { .. }) => "crossing-lines",
        Technique::Multiplication(_) => "identity",
        Technique::Rule { .. } => "rule",
        Technique::OtherSums { .. } => "other-sums",
        Technique::Search => "search",
        Technique::NoFit { .. } | Technique::Contradiction(_) => "contradiction",
    }
}

fn tell(narrator: &Narrator, technique: &Technique) -> String {
    match technique {
        Technique::SumOfValues { total, rows } => narrator.sum_of_values(*total, *rows),
        Technique::SumOfCover {
            total,
            lines,
            times,
        } => narrator.sum_of_cover(*total, *lines, *times),
        Technique::Algebra { workings } => joined(
            "\n",
            workings.iter().map(|it| narrator.entry.narrate_working(it)),
        ),
        Technique::SumOfLine { line, known, share } => narrator.sum_of_line(*line, known, *share),
        Technique::LastCell {
            line,
            known,
            wanted,
        } => narrator.last_cell(*line, known, *wanted),
        Technique::Formula { cell } => narrator.formula(*cell),
        Technique::Crossing { cell, lines, known } => narrator.crossing(*cell, *lines, known),
        Technique::Equations {
            parts,
            factor,
            total,
        } => narrator.equations(parts, *factor, *total),
        Technique::Combination {
            line,
            rest,
            sets,
            excluded,
        } => narrator.combination(*line, *rest, sets, excluded),
        Technique::CornerValues { corners, others } => narrator.corner_values(corners, others),
        Technique::CornerRange { total, least, most } => {
            narrator.corner_range(*total, *least, *most)
        }
        Technique::CornerTotal {
            total,
            sum,
            corners,
            sets,
        } => narrator.corner_total(*total, *sum, *corners, sets),
        Technique::LastCorner {
            total,
            sum,
            corners,
            known,
        } => narrator.last_corner(*total, *sum, *corners, known),
        Technique::Choice => narrator.choice(),
        Technique::Multiplication(how) => narrator.multiplication(how),
        Technique::Rule { rule } => narrator.rule(*rule),
        Technique::OtherSums { lines, taken } => narrator.other_sums(lines, taken),
        Technique::OnlyPlace { excluded } => narrator.only_place(excluded),
        Technique::NoFit { line, rest, blanks } => narrator.no_fit(*line, *rest, *blanks),
        Technique::Identity { line, share, step } => {
            let fact = identity(narrator.entry, *line, *share);
            format!("{fact} {}", tell(narrator, step))
        }
        Technique::Trial { cell, attempts } => trial(narrator, *cell, attempts),
        Technique::Contradiction(reason) => {
            let cause = cause(narrator.entry, reason);
            format!("There is a contradiction: {cause}.")
        }
        Technique::Search => format!(
            "No short argument settles another cell here. A complete search shows that {} is {}.",
            narrator.subject, narrator.answer
        ),
    }
}

fn identity(entry: &Entry, line: LineName, share: Value) -> String {
    let fact = match line {
        LineName::Pair(one, other) if one == other => {
            format!(
                "the centre is {share} of the line sum, since the four lines through it make the \
                 three rows and three more centres"
            )
        }
        LineName::Pair(..) => {
            format!("two cells opposite through the centre make {share} of the line sum")
        }
        LineName::Corners => "the four corners add up to the line sum".to_owned(),
        _ => format!("{} adds up to the line sum", entry.line_name(line)),
    };
    match entry.puzzle.shape().order() {
        Some(order) => format!("In every magic square of order {order}, {fact}."),
        None => format!("In every solution, {fact}."),
    }
}

/// Each attempt ends in a contradiction. The value that the step finds, if any, is the survivor.
fn trial(narrator: &Narrator, cell: usize, attempts: &[(Value, Vec<Step>)]) -> String {
    let entry = narrator.entry;
    let cell = narrator.cell(cell);
    let mut options: Vec<Value> = attempts.iter().map(|(value, _)| *value).collect();
    options.extend(narrator.found_value());
    options.sort_unstable();
    if options.is_empty() {
        return format!("No unused value lets all the lines through {cell} be completed.");
    }
    let options = listed_with("or", options.iter().map(|&value| entry.show(value)));
    let mut lines = vec![format!(
        "The lines through {cell} can only be completed if it is {options}."
    )];
    for (value, steps) in attempts {
        let story: Vec<String> = steps.iter().map(|step| entry.narrate(step)).collect();
        let value = entry.show(*value);
        lines.push(format!("Suppose that it is {value}. {}", story.join(" ")));
    }
    if narrator.found_value().is_none() {
        lines.push("So no value is left for it.".to_owned());
    } else if !attempts.is_empty() {
        lines.push(format!("So it is {}.", narrator.answer));
    }
    lines.join("\n")
}
