//! Takes out what people add to JSON when they type or paste it. Valid JSON comes through as it is.

use crate::read::lookalike::plain;

/// Whether the first thing in the plain text, after any comments, is an object.
pub(in crate::read) fn starts_with_object(text: &str) -> bool {
    let skipped = text
        .split_inclusive('\n')
        .take_while(|line| is_aside(line) || line.trim().is_empty());
    is_object(&text[skipped.map(str::len).sum()..])
}

/// Whether the text starts as an object, or a list of objects, does.
pub(super) fn is_object(text: &str) -> bool {
    let inside = text
        .trim_start()
        .trim_start_matches('[')
        .trim_start()
        .strip_prefix('{');
    let after_key =
        inside.and_then(|inside| inside.trim_start().strip_prefix('"')?.split_once('"'));
    after_key.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// A comment line, or the fence of a Markdown block.
fn is_aside(line: &str) -> bool {
    ["```", "//", "#"]
        .iter()
        .any(|mark| line.trim_start().starts_with(mark))
}

/// Drops fences, comment lines and a comma after the last item, and makes the characters outside
/// strings plain. Every line keeps its number.
pub(in crate::read) fn strict(text: &str) -> String {
    let mut strict = String::with_capacity(text.len());
    let mut rest = text;
    let mut starts_line = true;
    // The last thing so far is a comma, at this place.
    let mut last_comma = None;
    while let Some(typed) = rest.chars().next() {
        if starts_line && !typed.is_whitespace() && is_aside(rest) {
            rest = rest.trim_start_matches(|next| next != '\n' && next != '\r');
            continue;
        }
        rest = &rest[typed.len_utf8()..];
        if typed == '\r' && rest.starts_with('\n') {
            continue;
        }
        let Some(character) = plain(typed) else {
            continue;
        };
        if let (']' | '}', Some(comma)) = (character, last_comma) {
            strict.replace_range(comma..=comma, " ");
        }
        if !character.is_whitespace() {
            last_comma = (character == ',').then_some(strict.len());
        }
        starts_line = character == '\n' || starts_line && character.is_whitespace();
        strict.push(character);
        if character == '"' {
            rest = copy_string(rest, typed != '"', &mut strict);
        }
    }
    strict
}

/// Copies a string up to its closing quote, and returns what follows. A word processor curls both
/// quotes of a string, so only a string that opens with a curly quote may close with one.
fn copy_string<'a>(text: &'a str, is_curly: bool, strict: &mut String) -> &'a str {
    let mut escaped = false;
    for (at, character) in text.char_indices() {
        let closes = character == '"' || is_curly && plain(character) == Some('"');
        if closes && !escaped {
            strict.push_str(&text[..at]);
            strict.push('"');
            return &text[at + character.len_utf8()..];
        }
        escaped = character == '\\' && !escaped;
    }
    strict.push_str(text);
    ""
}
