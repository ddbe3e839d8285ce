//! Replaces LaTeX's commands by the plain marks that they stand for.

use crate::read::error::Span;
use crate::read::extract::{BREAK, ROW_END};
use crate::read::limits::DEEPEST_BRACKETS;

/// Looking further for a closing bracket would take quadratic time on a line that has none.
const LONGEST_GROUP: usize = 10_000;

/// Calls `replace` with each stretch of markup in the line, and the one character to put for it.
pub(super) fn erase(line: &str, replace: &mut impl FnMut(Span, char)) {
    for (at, _) in line.match_indices(['$', '~']) {
        replace(at..at + 1, ' ');
    }
    let mut at = 0;
    while let Some(found) = line[at..].find('\\') {
        let start = at + found;
        let name = command_name(&line[start + 1..]);
        at = start + 1 + name.len();
        let argument = group(&line[at..], '{', '}');
        let mark = match name {
            "\\" | "cr" => {
                at += group(&line[at..], '[', ']');
                ROW_END
            }
            "begin" => {
                let has_columns = ["{array}", "{tabular}"].contains(&&line[at..at + argument]);
                at += argument;
                if has_columns {
                    at = line.len() - line[at..].trim_start().len();
                    at += group(&line[at..], '{', '}');
                }
                at += group(&line[at..], '[', ']');
                BREAK
            }
            "end" => {
                at += argument;
                at += group(&line[at..], '[', ']');
                BREAK
            }
            // Only the braces go, and the cell between them stays.
            "text" | "textbf" | "textit" | "mathbf" | "mathit" | "mathrm" | "boldsymbol"
            | "boxed"
                if argument > 0 =>
            {
                replace(at + argument - 1..at + argument, ' ');
                at += 1;
                ' '
            }
            "left" | "right" => {
                at += usize::from(line[at..].starts_with(['(', ')', '[', ']', '|', '.']));
                ' '
            }
            "phantom" | "square" | "Box" | "_" | "cdot" => {
                at += argument;
                '?'
            }
            "ast" | "star" => '*',
            "times" => 'x',
            "hline" | "cline" | "toprule" | "midrule" | "bottomrule" | "centering"
            | "displaystyle" | "quad" => {
                at += argument;
                ' '
            }
            "[" | "]" | "(" | ")" | "," | ";" | "!" | " " => ' ',
            _ => continue,
        };
        replace(start..at, mark);
    }
}

/// What follows a backslash: a word, or one other character.
fn command_name(text: &str) -> &str {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    &text[..letters.max(text.chars().next().map_or(0, char::len_utf8))]
}

/// The length of the bracketed group that `text` starts with, or 0.
fn group(text: &str, open: char, close: char) -> usize {
    if !text.starts_with(open) {
        return 0;
    }
    let mut depth = 0;
    for (at, character) in text.char_indices().take(LONGEST_GROUP) {
        if character == open {
            depth += 1;
        } else if character == close {
            depth -= 1;
        }
        if depth == 0 {
            return at + 1;
        }
        if depth > DEEPEST_BRACKETS {
            break;
        }
    }
    0
}
