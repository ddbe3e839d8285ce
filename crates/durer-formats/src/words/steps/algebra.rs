//! School algebra: each equation as it comes from the grid, then with its like terms collected.

use durer_core::{Basis, Formula, LineName, Unknown, Value, Working};

use super::identity;
use super::phrases::cell_subject;
use crate::entry::Entry;
use crate::number::ONE;
use crate::text::{capitalised, joined, listed};

impl Entry {
    /// One working in English, on one line.
    pub fn narrate_working(&self, working: &Working) -> String {
        let teller = Teller {
            entry: self,
            working,
        };
        match working.basis {
            Basis::Line { line, share } => teller.by_line(line, share),
            Basis::Identity { line, share } => {
                let fact = identity(self, line, share);
                format!("{fact} {}", teller.by_line(line, share))
            }
            Basis::Crossing { cell, lines } => teller.by_crossing(cell, lines),
            Basis::Cell(cell) => format!(
                "{} is {}. That gives {}.",
                capitalised(&self.cell_name(cell)),
                teller.total(&working.right),
                teller.solving()
            ),
        }
    }

    /// A formula within a sentence, such as `2x − 3`.
    pub(crate) fn spaced(&self, formula: &Formula) -> String {
        let text = self.show_formula(formula);
        let (first, rest) = text.split_at(usize::from(text.starts_with('-')));
        format!("{first}{}", rest.replace('+', " + ").replace('-', " − "))
    }
}

struct Teller<'a> {
    entry: &'a Entry,
    working: &'a Working,
}

impl Teller<'_> {
    fn by_line(&self, line: LineName, share: Value) -> String {
        let Working { left, right, .. } = self.working;
        let name = capitalised(&self.entry.line_name(line));
        let result = self.entry.spaced(&self.working.result);
        let verb = if left.len() == 1 { "is" } else { "makes" };
        match self.working.unknown {
            Some(Unknown::Sum) if share == ONE => {
                format!(
                    "{name} is full, so the line sum is {}.",
                    self.addition(left)
                )
            }
            Some(Unknown::Sum) => {
                format!(
                    "{name} {verb} {}, so the line sum is {result}.",
                    self.addition(left)
                )
            }
            Some(Unknown::Cell(_)) if left.is_empty() => format!("{name} must be {result}."),
            Some(Unknown::Cell(cell)) => format!(
                "{name} has {}, so {} is {} − {} = {result}.",
                listed(left.iter().map(|cell| self.entry.spaced(cell))),
                cell_subject(self.entry, cell),
                self.total(right),
                self.total_as_operand(left)
            ),
            _ => format!("{name} must make {}{}", self.total(right), self.equation()),
        }
    }

    fn by_crossing(&self, cell: usize, [one, other]: [LineName; 2]) -> String {
        let entry = self.entry;
        let opening = format!(
            "{} and {} have the same sum and share {}, so their other cells add up alike",
            capitalised(&entry.line_name(one)),
            entry.line_name(other),
            cell_subject(entry, cell),
        );
        let Some(Unknown::Cell(found)) = self.working.unknown else {
            return opening + &self.equation();
        };
        format!(
            "{opening}: {} is {} − {} = {}.",
            cell_subject(entry, found),
            self.total(&self.working.left),
            self.total_as_operand(&self.working.right),
            entry.spaced(&self.working.result)
        )
    }

    /// Ends a sentence with the equation and its solution.
    fn equation(&self) -> String {
        let Working { left, right, .. } = self.working;
        if left.len() == 1 && right.len() == 1 {
            return format!(": {}.", self.solving());
        }
        let (left, right) = (self.terms(left), self.terms(right));
        format!(": {left} = {right}. That is {}.", self.solving())
    }

    /// Such as `4x + 3 = 39, so x = 9`.
    fn solving(&self) -> String {
        let Working { left, right, .. } = self.working;
        let collected = format!("{} = {}", self.total(left), self.total(right));
        let Some(Unknown::Letter(letter)) = &self.working.unknown else {
            return format!("{collected}, which is never true");
        };
        let solved = format!("{letter} = {}", self.entry.spaced(&self.working.result));
        if solved == collected {
            solved
        } else {
            format!("{collected}, so {solved}")
        }
    }

    /// Such as `(x + 5) + 2x = 3x + 5`.
    fn addition(&self, side: &[Formula]) -> String {
        if side.len() == 1 {
            self.total(side)
        } else {
            format!("{} = {}", self.terms(side), self.total(side))
        }
    }

    fn terms(&self, side: &[Formula]) -> String {
        if side.len() == 1 {
            return self.total(side);
        }
        joined(
            " + ",
            side.iter().map(|term| operand(self.entry.spaced(term))),
        )
    }

    fn total(&self, side: &[Formula]) -> String {
        match Formula::total(side) {
            Some(total) => self.entry.spaced(&total),
            None => joined(" + ", side.iter().map(|term| self.entry.spaced(term))),
        }
    }

    fn total_as_operand(&self, side: &[Formula]) -> String {
        operand(self.total(side))
    }
}

/// In brackets, if it has a sign or several terms.
fn operand(text: String) -> String {
    if text.contains([' ', '-']) {
        format!("({text})")
    } else {
        text
    }
}
