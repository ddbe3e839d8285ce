//! The tables of a wiki's source, with each row as cells between bars.

use super::TABLE_END;
use super::html::{self, barred};

pub(super) fn has_table(text: &str) -> bool {
    text.contains("{|") && text.lines().any(|line| opens_table(line.trim()))
}

/// A table may be indented by colons.
fn opens_table(line: &str) -> bool {
    line.trim_start_matches(':').starts_with("{|")
}

/// A row that has a line for each cell stands on the last of them.
pub(super) fn to_text(source: &str) -> String {
    let mut text = String::new();
    let mut row: Vec<String> = Vec::new();
    let mut in_table = false;
    for (index, whole) in source.split('\n').enumerate() {
        let line = whole.trim();
        let ends_row = line.starts_with("|-") && !line[2..].starts_with(char::is_numeric)
            || line.starts_with("|}");
        if ends_row && !row.is_empty() {
            text += &barred(&std::mem::take(&mut row));
        }
        if index > 0 {
            text.push('\n');
        }
        if opens_table(line) || in_table && line.starts_with("|}") {
            in_table = opens_table(line);
            text.push(TABLE_END);
        } else if !in_table {
            text += whole;
        } else if let Some(caption) = line.strip_prefix("|+") {
            text += &content(caption);
        } else if !ends_row && let Some(cells) = line.strip_prefix(['|', '!']) {
            row.extend(cells.replace("!!", "||").split("||").map(content));
        } else if let Some(cell) = row.last_mut() {
            *cell += &format!(" {}", content(line));
        }
    }
    if !row.is_empty() {
        text += &barred(&row);
    }
    text
}

/// What follows a cell's attributes, without the marks for bold and italics.
fn content(cell: &str) -> String {
    let content = match cell.split_once('|') {
        Some((attributes, content)) if attributes.contains('=') => content,
        _ => cell,
    };
    let plain = content.replace("'''", "").replace("''", "");
    // Only its entities are HTML's.
    html::to_text(&plain.replace('<', "&lt;"))
}
