//! Users' text, made safe and short enough to show.

/// The characters of a user's text that a message quotes.
pub(crate) const MOST_QUOTED: usize = 40;

/// The text on one line, with nothing that a terminal would act on.
pub fn printable(text: &str) -> String {
    text.chars().map(printable_character).collect()
}

fn printable_character(character: char) -> char {
    let turns_direction = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if character.is_whitespace() {
        ' '
    } else if character.is_control() || turns_direction {
        char::REPLACEMENT_CHARACTER
    } else {
        character
    }
}

/// A user's text, shortened for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(MOST_QUOTED) {
        Some((end, _)) => format!("`{}…`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// Such as `1 cell` or `3 cells`.
pub(crate) fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(crate) fn cell_name(shape: &durer_core::Shape, cell: usize) -> String {
    match shape.order() {
        Some(order) => format!("row {}, column {}", cell / order + 1, cell % order + 1),
        None => format!("cell {cell}"),
    }
}
