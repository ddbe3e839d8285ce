//! The parts that a step's sentences are made of: numbers, sums, cells and lines.

use durer_core::{Formula, LineName, Step, Unknown, Value};

use crate::entry::Entry;
use crate::text::{capitalised, listed};

/// Words one step.
pub(super) struct Narrator<'a> {
    pub entry: &'a Entry,
    step: &'a Step,
    /// The name of what the step finds. It is empty in a contradiction, which finds nothing.
    pub subject: String,
    /// The subject's value, likewise.
    pub answer: String,
}

impl<'a> Narrator<'a> {
    pub fn new(entry: &'a Entry, step: &'a Step) -> Self {
        let mut narrator = Self {
            entry,
            step,
            subject: String::new(),
            answer: String::new(),
        };
        if let Some((unknown, value)) = &step.finds {
            narrator.subject = narrator.unknown(unknown);
            narrator.answer = entry.show(*value);
        }
        narrator
    }

    pub fn found_value(&self) -> Option<Value> {
        self.step.finds.as_ref().map(|(_, value)| *value)
    }

    pub fn found_cell(&self) -> Option<usize> {
        match self.step.finds {
            Some((Unknown::Cell(cell), _)) => Some(cell),
            _ => None,
        }
    }

    /// A negative number after a sign takes brackets.
    pub fn operand(&self, value: Value) -> String {
        if value < Value::ZERO {
            format!("({})", self.entry.show(value))
        } else {
            self.entry.show(value)
        }
    }

    /// Such as `1, 2 and 3`.
    pub fn list(&self, values: &[Value]) -> String {
        listed(values.iter().map(|&value| self.entry.show(value)))
    }

    /// Such as `1 + (-2) + 3`.
    pub fn terms(&self, values: &[Value]) -> String {
        let Some((&first, rest)) = values.split_first() else {
            return String::new();
        };
        let mut text = self.entry.show(first);
        for &value in rest {
            text += &format!(" + {}", self.operand(value));
        }
        text
    }

    /// A line's name at the start of a sentence.
    pub fn opening(&self, line: LineName) -> String {
        capitalised(&self.entry.line_name(line))
    }

    pub fn formula_in(&self, cell: usize) -> Option<&Formula> {
        let mut formulas = self.entry.puzzle.formulas().iter();
        Some(&formulas.find(|(place, _)| *place == cell)?.1)
    }

    /// What the author wrote in a cell: a formula, or the puzzle's only star.
    pub fn label(&self, cell: usize) -> Option<String> {
        if let Some(formula) = self.formula_in(cell) {
            Some(self.entry.spaced(formula))
        } else if self.entry.stars == [cell] {
            Some("*".to_owned())
        } else {
            None
        }
    }

    /// A cell's label, or else its position.
    pub fn cell(&self, cell: usize) -> String {
        self.label(cell)
            .unwrap_or_else(|| cell_subject(self.entry, cell))
    }

    /// The cell that the step fills, by its position and any label.
    pub fn place(&self) -> String {
        let Some(cell) = self.found_cell() else {
            return self.subject.clone();
        };
        match self.label(cell) {
            Some(label) => format!("{}, {label},", cell_subject(self.entry, cell)),
            None => cell_subject(self.entry, cell),
        }
    }

    pub fn unknown(&self, unknown: &Unknown) -> String {
        match unknown {
            Unknown::Cell(cell) => self.cell(*cell),
            Unknown::Letter(name) => name.clone(),
            Unknown::Sum => "the line sum".to_owned(),
            Unknown::Product => "the product".to_owned(),
        }
    }
}

/// Such as `cell (2, 3)`, or `cell 7` in a figure without a name.
pub(super) fn cell_subject(entry: &Entry, cell: usize) -> String {
    let position = entry.position(cell);
    if position.starts_with('(') {
        format!("cell {position}")
    } else {
        position
    }
}
