//! Small pieces of text that reading and writing share: quotations, lists and numerals.

use std::fmt::Display;

/// The characters of a user's text that a message quotes.
pub(crate) const MOST_QUOTED: usize = 40;
/// The items of a list that a sentence names.
const MOST_LISTED: usize = 20;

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

/// The whole characters in the first `bytes` of the text.
pub(crate) fn start_of(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

/// Such as `1 cell` or `3 cells`.
pub(crate) fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", plural_ending(count == 1))
}

pub(crate) fn plural_ending(is_one: bool) -> &'static str {
    if is_one { "" } else { "s" }
}

/// `a`, `a and b`, or `a, b and c`. A long list is cut short.
pub(crate) fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    listed_with("and", items)
}

/// Like [`listed`], with another word before the last item.
pub(crate) fn listed_with(
    conjunction: &str,
    items: impl ExactSizeIterator<Item = String>,
) -> String {
    let count = items.len();
    let mut items: Vec<String> = items.take(MOST_LISTED).collect();
    if count > MOST_LISTED {
        items.push(format!("{} more", count - MOST_LISTED));
    }
    match &items[..] {
        [] | [_] => items.concat(),
        [most @ .., last] => format!("{} {conjunction} {last}", most.join(", ")),
    }
}

/// Every item, with `separator` between them.
pub(crate) fn joined(separator: &str, items: impl IntoIterator<Item = impl Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    match characters.next() {
        Some(first) => first.to_uppercase().chain(characters).collect(),
        None => String::new(),
    }
}

/// Digits in groups of three: 7,040.
pub(crate) fn grouped(number: impl Display) -> String {
    let digits: Vec<char> = number.to_string().chars().collect();
    joined(",", digits.rchunks(3).rev().map(String::from_iter))
}

/// A cell of a square of this order, or of a figure, which has none.
pub(crate) fn cell_name(order: Option<usize>, cell: usize) -> String {
    match order {
        Some(order) => format!("row {}, column {}", cell / order + 1, cell % order + 1),
        None => format!("cell {cell}"),
    }
}

/// For print: a hyphen becomes a minus sign, unless it stands between two letters.
pub(crate) fn with_true_minus(text: &str) -> String {
    let mut pieces = text.split('-');
    let mut printed = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_in_word =
            printed.ends_with(char::is_alphabetic) && piece.starts_with(char::is_alphabetic);
        printed.push(if is_in_word { '-' } else { '−' });
        printed += piece;
    }
    printed
}

/// Such as `250.00 µs`, `2.50 ms` or `1.50 s`.
pub(crate) fn duration(seconds: f64, decimals: usize) -> String {
    if seconds < 1e-3 {
        format!("{:.decimals$} µs", seconds * 1e6)
    } else if seconds < 1.0 {
        format!("{:.decimals$} ms", seconds * 1e3)
    } else {
        format!("{seconds:.decimals$} s")
    }
}
