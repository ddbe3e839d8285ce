//! Replaces every look-alike of a digit, sign, space or frame by the plain character.
//!
//! Unicode's own normal forms would also fold `½`, `²` and the slash of `1⁵⁄₁₂`, which mean something here.

use std::borrow::Cow;

pub(super) fn normalise(text: &str) -> Cow<'_, str> {
    let is_plain = |byte: u8| matches!(byte, b' '..=b'~' | b'\n' | b'\t');
    if text.bytes().all(is_plain) {
        return text.into();
    }
    let mut plain_text = String::with_capacity(text.len());
    let mut after_return = false;
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        if let Some(rest) = after_colour_code(character, characters.as_str()) {
            characters = rest.chars();
            continue;
        }
        // A carriage return and a line feed are one line end.
        if !(after_return && character == '\n') {
            plain_text.extend(plain(character));
        }
        after_return = character == '\r';
    }
    plain_text.into()
}

/// Text that was saved from a terminal has codes such as `ESC[1;32m`, which nobody saw.
fn after_colour_code(first: char, rest: &str) -> Option<&str> {
    let numbers = rest.strip_prefix('[').filter(|_| first == '\u{1b}')?;
    numbers
        .trim_start_matches(|it: char| it.is_ascii_digit() || it == ';')
        .strip_prefix('m')
}

/// The plain form of a character, or `None` for one that is invisible.
pub(super) fn plain(character: char) -> Option<char> {
    if is_invisible(character) {
        return None;
    }
    // For a block that has its characters in the order of ASCII, and starts with `from` for `to`.
    let shifted = |from: char, to: u8| char::from(to + (character as u32 - from as u32) as u8);
    Some(match character {
        '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\t' => '\t',
        _ if character.is_whitespace() => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        // Full-width ASCII; then Arabic-Indic, Persian, Devanagari and subscript digits.
        '！'..='～' => shifted('！', b'!'),
        '٠'..='٩' => shifted('٠', b'0'),
        '۰'..='۹' => shifted('۰', b'0'),
        '०'..='९' => shifted('०', b'0'),
        '₀'..='₉' => shifted('₀', b'0'),
        // Punctuation.
        '‐'..='―' | '−' | '﹣' => '-',
        '、' | '､' => ',',
        '∕' => '/',
        '∗' | '★' | '☆' => '*',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        // Box drawing: uprights, rules, and every corner or junction.
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '─' | '━' | '═' => '=',
        '\u{2500}'..='\u{257f}' => '+',
        _ => character,
    })
}

fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{1a}' // The end-of-file mark of DOS.
            | '\u{ad}' // The soft hyphen.
            | '\u{200b}'..='\u{200f}' // Zero-width spaces, joiners and marks of direction.
            | '\u{202a}'..='\u{202e}' // Changes of direction.
            | '\u{2060}' // The word joiner.
            | '\u{feff}' // The byte order mark.
    )
}
