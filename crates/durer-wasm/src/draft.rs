//! A puzzle as the page holds it: the text of each cell and of each field, just as it was typed.
//!
//! It is read by writing it out as a JSON puzzle with one cell to a line. So the reader alone says
//! what the text means, and the line of an error names its cell.

use durer_core::Value;
use durer_formats::job::Reading;
use durer_formats::results::FigureResult;
use durer_formats::{Assumption, Entry, read};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

use crate::message::Message;

/// A draft is copied at each key, and kept in the browser's storage.
const MOST_CELLS: usize = 250_000;
/// Where the first clue stands in the text that is read.
const FIRST_CLUE_LINE: usize = 2;

/// A puzzle as it was typed. Only the engine says what it means.
#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    /// Such as `4x4` or `star:6`. It is empty for a figure with its own lines.
    pub shape: String,
    /// The keys of a JSON puzzle that define such a figure.
    pub figure: Option<Map<String, Json>>,
    pub cells: Vec<String>,
    pub values: String,
    pub sum: String,
    pub kinds: Vec<String>,
    pub repeats: bool,
    /// The next four are left out while they are empty, since a saved count is found by its draft.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub row_sums: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub column_sums: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub product: String,
    /// The user's own, with `;` between them.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub rules: String,
    pub decimal_comma: bool,
}

impl Draft {
    pub(crate) fn of(entry: &Entry) -> Result<Self, Message> {
        let (puzzle, shape) = (&entry.puzzle, entry.shape());
        if shape.cells() > MOST_CELLS {
            return Err("this page takes up to 250,000 cells".into());
        }
        let rules = puzzle.rules();
        let totals = |totals: &[Option<Value>]| {
            let total = |total: &Option<Value>| total.map_or("?".to_owned(), |it| it.to_string());
            Vec::from_iter(totals.iter().map(total)).join(", ")
        };
        let mut draft = Self {
            row_sums: totals(&rules.row_sums),
            column_sums: totals(&rules.column_sums),
            cells: cells_of(entry),
            sum: rules.sum.map(|sum| entry.show(sum)).unwrap_or_default(),
            product: rules.product.map(|it| entry.show(it)).unwrap_or_default(),
            rules: Vec::from_iter(rules.conditions.iter().map(ToString::to_string)).join("; "),
            kinds: rules.kinds.iter().map(ToString::to_string).collect(),
            repeats: rules.repeats,
            ..Self::default()
        };
        let has_comma = |text: &String| text.contains(',');
        draft.decimal_comma = draft
            .cells
            .iter()
            .chain([&draft.sum, &draft.product])
            .any(has_comma);
        match (shape.order(), shape.name()) {
            (Some(order), _) => draft.shape = format!("{order}x{order}"),
            (None, Some(name)) => draft.shape = name.to_string(),
            (None, None) => draft.figure = serde_json::from_value(json!(FigureResult::of(entry)))?,
        }
        // Values that follow from the clues stay unstated, so that they go on following them.
        let as_written = entry.pool_rule(&rules.values);
        for values in [String::new(), as_written, rules.values.to_string()] {
            draft.values = values;
            if draft.entry().is_ok_and(|read| means_the_same(&read, entry)) {
                return Ok(draft);
            }
        }
        Err("the grid of this page cannot hold that puzzle as it was written".into())
    }

    /// Takes each rule that it lacks from an earlier draft, and names those.
    pub(crate) fn keep_rules_of(&mut self, earlier: &Self, is_square: bool) -> Vec<String> {
        let mut kept = Vec::new();
        for (name, own, earlier_text) in [
            ("values", &mut self.values, &earlier.values),
            ("line sum", &mut self.sum, &earlier.sum),
            ("product", &mut self.product, &earlier.product),
            ("rules", &mut self.rules, &earlier.rules),
            ("row sums", &mut self.row_sums, &earlier.row_sums),
            ("column sums", &mut self.column_sums, &earlier.column_sums),
        ] {
            if own.is_empty() && !earlier_text.trim().is_empty() {
                own.clone_from(earlier_text);
                self.decimal_comma |= earlier.decimal_comma;
                kept.push(format!("{name} {}", earlier_text.trim()));
            }
        }
        if self.kinds.is_empty() && is_square {
            self.kinds.clone_from(&earlier.kinds);
            kept.extend_from_slice(&earlier.kinds);
        }
        if earlier.repeats && !self.repeats {
            self.repeats = true;
            kept.push("values may repeat".to_owned());
        }
        kept
    }

    /// The same shape with no clue and no rule, which can be drawn whatever has been typed.
    pub(crate) fn bare(&self) -> Self {
        Self {
            shape: self.shape.clone(),
            figure: self.figure.clone(),
            decimal_comma: self.decimal_comma,
            ..Self::default()
        }
    }

    /// The values of these cells of the same shape, which are taken at their word: a 0 is no blank.
    pub(crate) fn filled(&self, cells: Vec<String>) -> Result<Vec<Option<Value>>, Message> {
        let filled = Self {
            cells,
            values: "any".to_owned(),
            ..self.bare()
        };
        Ok(filled.entry()?.puzzle.clues().to_vec())
    }

    pub(crate) fn reading(&self) -> Result<Reading, Message> {
        let switch = |is_on| if is_on { "yes" } else { "" };
        let settings = [
            ("input-format", "json"),
            ("decimal-comma", switch(self.decimal_comma)),
            ("values", self.values.trim()),
            ("sum", self.sum.trim()),
            ("product", self.product.trim()),
            ("rule", self.rules.trim()),
            ("row-sums", self.row_sums.trim()),
            ("column-sums", self.column_sums.trim()),
            ("kind", &self.kinds.join(",")),
            ("repeats", switch(self.repeats)),
        ];
        Ok(Reading::new(
            settings.into_iter().filter(|(_, text)| !text.is_empty()),
        )?)
    }

    /// A sum or a product of `min` or `max` is left open.
    pub(crate) fn entry(&self) -> Result<Entry, Message> {
        self.read(&self.reading()?)
    }

    pub(crate) fn read(&self, reading: &Reading) -> Result<Entry, Message> {
        let keys = match &self.figure {
            Some(figure) => json!(figure).to_string(),
            None => json!({ "shape": self.shape }).to_string(),
        };
        let typed = |&cell: &usize| !self.cells[cell].trim().is_empty();
        let typed: Vec<usize> = (0..self.cells.len()).filter(typed).collect();
        let clue = |&cell: &usize| format!("\n\"{cell}\":{}", json!(self.cells[cell].trim()));
        let clues: Vec<String> = typed.iter().map(clue).collect();
        let after_brace = &keys[1..];
        let text = format!("{{\"clues\":{{{}\n}},{after_brace}", clues.join(","));

        match read("", text.as_bytes(), &reading.options) {
            Ok(entries) if ![0, entries[0].puzzle.shape().cells()].contains(&self.cells.len()) => {
                Err("the cells do not fit the shape; choose the shape again".into())
            }
            Ok(mut entries) => Ok(entries.swap_remove(0)),
            Err(error) => Err(Message {
                cell: (error.line.checked_sub(FIRST_CLUE_LINE))
                    .and_then(|index| typed.get(index).copied()),
                ..error.cause().clone().into()
            }),
        }
    }
}

fn means_the_same(one: &Entry, other: &Entry) -> bool {
    let is_assumed = |entry: &Entry| entry.assumptions.contains(&Assumption::Normal);
    one.puzzle == other.puzzle && is_assumed(one) == is_assumed(other)
}

fn cells_of(entry: &Entry) -> Vec<String> {
    let clues = entry.puzzle.clues().iter();
    let mut cells: Vec<String> = clues
        .map(|clue| clue.map(|value| entry.show(value)).unwrap_or_default())
        .collect();
    for (cell, formula) in entry.puzzle.formulas() {
        cells[*cell] = entry.show_formula(formula);
    }
    for &cell in entry.stars() {
        cells[cell] = "*".to_owned();
    }
    cells
}
