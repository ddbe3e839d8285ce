//! Clues that name their cells: `(1,4)=13`, `a[0][3] = 13` or `r1c4: 13`.

use super::{Piece, PieceSink};
use crate::read::error::{Span, Stop, span_of};
use crate::read::rules::RuleLine;

const SIGNS: [&str; 5] = ["=", ":", "->", "→", "is "];
/// What may stand between two such clues.
const FILLERS: [char; 7] = [' ', '\t', ',', ';', '.', '{', '}'];

pub(super) struct Clue<'a> {
    place: [usize; 2],
    value: &'a str,
    span: Span,
}

/// The first in the line.
pub(super) fn find(line: &str) -> Option<Clue<'_>> {
    let mut starts = line.match_indices(['(', '[', 'r', 'R']);
    starts.find_map(|(start, opener)| {
        let (between, closer): (&[char], _) = match opener {
            "(" => (&[','], ")"),
            "[" => (&[','], "]"),
            _ => (&['c', 'C'], ""),
        };
        let (row, rest) = number(&line[start + 1..])?;
        let (column, rest) = number(rest.strip_prefix(between).or(rest.strip_prefix("]["))?)?;
        let rest = rest.strip_prefix(closer)?.trim_start();
        let rest = SIGNS.iter().find_map(|sign| rest.strip_prefix(sign))?;
        let value = first_word(rest.trim_start());
        let clue = Clue {
            place: [row, column],
            value,
            span: start..span_of(line, value).end,
        };
        // After `a[3][3] =` may come the whole grid.
        let is_cell = !value.is_empty() && !value.starts_with(['{', '[']) && value != "new";
        is_cell.then_some(clue)
    })
}

/// Takes every clue of the line, and then the text between them.
pub(super) fn take<'a>(mut line: &'a str, sink: PieceSink<'a, '_>) -> Result<(), Stop> {
    let mut between = Vec::new();
    while let Some(clue) = find(line) {
        sink(Piece::Placed(clue.place, clue.value))?;
        let text = line[..clue.span.start].trim_matches(FILLERS);
        if text.len() > 1 && text != "and" {
            between.push(text);
        }
        line = &line[clue.span.end..];
    }
    between.push(line.trim_matches(FILLERS));
    for text in between.into_iter().filter(|text| !text.is_empty()) {
        match RuleLine::parse(text) {
            Some(rule) => rule.parts().try_for_each(|it| sink(Piece::Rule(it)))?,
            None => sink(Piece::Aside(text))?,
        }
    }
    Ok(())
}

/// The number that the text starts with, and what follows it.
fn number(text: &str) -> Option<(usize, &str)> {
    let text = text.trim_start();
    let rest = text.trim_start_matches(|next: char| next.is_ascii_digit());
    let number = text[..text.len() - rest.len()].parse().ok()?;
    Some((number, rest.trim_start()))
}

/// A comma between digits is part of the word.
fn first_word(text: &str) -> &str {
    let ends_word = |&(at, sign): &(usize, &str)| {
        sign != "," || !text[at + 1..].starts_with(|next: char| next.is_ascii_digit())
    };
    let end = text
        .match_indices([' ', '\t', ',', ';', '}'])
        .find(ends_word);
    text[..end.map_or(text.len(), |(at, _)| at)].trim_end_matches('.')
}
