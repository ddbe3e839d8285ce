//! Reads a text, and shows what was read.

use durer_formats::{Entry, ReadError, ReadOptions, read};

pub fn try_entries(text: &str) -> Result<Vec<Entry>, ReadError> {
    read("test", text.as_bytes(), &ReadOptions::default())
}

pub fn entries(text: &str) -> Vec<Entry> {
    try_entries(text).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

/// The clues in one line, with `?` for a blank.
pub fn shown(entry: &Entry) -> String {
    let clues = entry.puzzle.clues().iter();
    let cells = clues.map(|clue| clue.map_or("?".to_owned(), |value| value.to_string()));
    Vec::from_iter(cells).join(" ")
}

pub fn notes(entry: &Entry) -> String {
    entry
        .remarks
        .iter()
        .map(|remark| format!("{remark}\n"))
        .collect()
}
