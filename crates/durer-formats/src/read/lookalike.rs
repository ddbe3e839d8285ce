//! Replaces every look-alike of a digit, sign, space or frame by the plain character.
//!
//! Unicode's own normal forms would also fold `½` and `²`, which mean something here.

use std::borrow::Cow;

pub(super) fn normalise(text: &str) -> Cow<'_, str> {
    if text
        .bytes()
        .all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\t'))
    {
        return text.into();
    }
    let mut plain_text = String::with_capacity(text.len());
    let mut after_return = false;
    for character in text.chars() {
        if !(after_return && character == '\n') {
            plain_text.extend(plain(character));
        }
        after_return = character == '\r';
    }
    plain_text.into()
}

/// The plain form of a character, or `None` for one that is invisible.
pub(super) fn plain(character: char) -> Option<char> {
    let shifted = |from: char, to: char| char::from_u32(character as u32 - from as u32 + to as u32);
    Some(match character {
        '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\t' => '\t',
        '\u{1a}'
        | '\u{ad}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'
        | '\u{feff}' => {
            return None;
        }
        _ if character.is_whitespace() => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        '！'..='～' => return shifted('！', '!'),
        '٠'..='٩' => return shifted('٠', '0'),
        '۰'..='۹' => return shifted('۰', '0'),
        '०'..='९' => return shifted('०', '0'),
        '₀'..='₉' => return shifted('₀', '0'),
        '‐'..='―' | '−' | '﹣' => '-',
        '、' | '､' => ',',
        '⁄' | '∕' => '/',
        '∗' | '★' | '☆' => '*',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '─' | '━' | '═' => '=',
        '\u{2500}'..='\u{257f}' => '+',
        _ => character,
    })
}
