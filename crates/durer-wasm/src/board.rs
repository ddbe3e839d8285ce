//! What the page draws: where the cells are, and what their lines add up to.

use durer_core::{RunningSums, Value, Values, running_sums};
use durer_formats::{Diagram, Entry, ReadOptions, read};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::draft::Draft;
use crate::message::{Message, Reply, notes};

/// A larger grid is solved, but not drawn.
const MOST_DRAWN_CELLS: usize = 900;

/// A draft with no clues.
#[derive(Deserialize)]
pub(crate) struct Empty {
    shape: String,
}

impl Empty {
    pub(crate) fn run(self) -> Reply {
        let text = json!({ "shape": self.shape, "clues": {} }).to_string();
        let entries = read("", text.as_bytes(), &ReadOptions::default());
        let entries = entries.map_err(|error| error.cause().clone())?;
        Ok(json!(Draft::of(&entries[0])?))
    }
}

/// The board of a draft, with its sums or else its fault.
#[derive(Deserialize)]
pub(crate) struct View {
    draft: Draft,
    /// The cells as they are shown, if a solution or some steps have filled more of them.
    shown: Option<Vec<String>>,
}

impl View {
    pub(crate) fn run(self) -> Reply {
        let bare = self.draft.bare().entry()?;
        let cells = bare.puzzle.shape().cells();
        let is_drawn = cells <= MOST_DRAWN_CELLS && cells == self.draft.cells.len();
        let board = is_drawn.then(|| board(&bare));
        let read = self.draft.entry_for_solving().and_then(|entry| {
            Ok(json!({
                "board": board,
                "sums": is_drawn.then(|| self.sums(&entry)).transpose()?,
                "isAnyNumbers": entry.puzzle.rules().values == Values::Any,
                "notes": notes(&entry.remarks),
            }))
        });
        Ok(read.unwrap_or_else(|fault| json!({ "board": board, "notes": [], "fault": fault })))
    }

    fn sums(&self, entry: &Entry) -> Result<Json, Message> {
        let puzzle = &entry.puzzle;
        let mut cells = puzzle.clues().to_vec();
        if let Some(shown) = &self.shown {
            cells = self.draft.filled(shown.clone())?.clues().to_vec();
        }
        let RunningSums { sum, lines } =
            running_sums(puzzle, &cells).map_err(Message::about(puzzle))?;
        let show = |value: Option<Value>| value.map(|value| entry.show(value));
        let mut shown_lines = Vec::new();
        for line in lines {
            let members = puzzle.cells_of(line.name).unwrap_or_default();
            let is_begun = members.iter().any(|&cell| cells[cell].is_some());
            let state = match line.wanted.filter(|_| line.is_full) {
                None => "open",
                wanted if wanted == line.total => "met",
                Some(_) => "broken",
            };
            // A total that the puzzle gives is shown from the start.
            let is_given = puzzle.rules().has_totals() && line.wanted.is_some();
            let total = if is_given {
                line.wanted
            } else {
                line.total.filter(|_| is_begun)
            };
            shown_lines.push(json!({
                "name": entry.line_name(line.name),
                "cells": members,
                "total": show(total),
                "wanted": show(line.wanted),
                "state": state,
            }));
        }
        Ok(json!({ "sum": show(sum), "lines": shown_lines }))
    }
}

fn board(entry: &Entry) -> Json {
    let cells = 0..entry.puzzle.shape().cells();
    let names: Vec<String> = cells.map(|cell| entry.cell_name(cell)).collect();
    json!({ "diagram": Diagram::of(entry), "names": names })
}
