//! The fields between one kind of separator, and what a field's text looks like.

use std::cell::RefCell;
use std::collections::HashMap;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::read::error::span_of;
use crate::read::spelling::thousand_groups;

/// Quotes, and Markdown's marks for code and bold.
const QUOTES: [&str; 4] = ["\"", "'", "`", "**"];

/// The trimmed fields between the separators that are outside double quotes.
#[derive(Clone)]
pub(super) struct Fields<'a> {
    part: &'a str,
    /// Where the next field starts. It is past the end once the last field is taken.
    start: usize,
    separator: u8,
    decimal_comma: bool,
}

impl<'a> Fields<'a> {
    pub(super) fn new(part: &'a str, separator: u8, decimal_comma: bool) -> Self {
        Self {
            part,
            start: 0,
            separator,
            decimal_comma,
        }
    }

    fn cuts_at(&self, at: usize, byte: u8) -> bool {
        match self.separator {
            b' ' => byte.is_ascii_whitespace(),
            b',' if byte == b',' => {
                let in_latex =
                    self.part[..at].ends_with('{') && self.part[at + 1..].starts_with('}');
                !(in_latex || self.decimal_comma && between_digits(self.part, at))
            }
            b'/' => byte == b'/' && self.part[..at].ends_with(' '),
            separator => byte == separator,
        }
    }

    fn next_field(&mut self) -> Option<&'a str> {
        let start = self.start;
        let rest = self.part.get(start..)?;
        let unspaced = rest.trim_start_matches(' ');
        let end = if unspaced.starts_with('"') {
            span_of(self.part, unspaced).start + quoted_length(unspaced, self.separator)
        } else {
            let mut bytes = (start..).zip(rest.bytes());
            let cut = bytes.find(|&(at, byte)| self.cuts_at(at, byte));
            cut.map_or(self.part.len(), |(at, _)| at)
        };
        self.start = end + 1;
        Some(self.part[start..end].trim_ascii())
    }

    fn next_word(&mut self) -> Option<&'a str> {
        std::iter::from_fn(|| self.next_field()).find(|field| !field.is_empty())
    }

    /// Makes one field of `2x + 2`. A minus that stands alone is a blank, so it joins nothing.
    fn next_sum(&mut self) -> Option<&'a str> {
        let first = self.next_word()?;
        let mut last = first;
        loop {
            let plus_follows = self.part.get(self.start..).is_some_and(|rest| {
                let after_plus = rest.trim_ascii_start().strip_prefix('+');
                after_plus.is_some_and(|after| {
                    after
                        .bytes()
                        .next()
                        .is_none_or(|byte| byte.is_ascii_whitespace())
                })
            });
            if last != "+" && !plus_follows {
                break;
            }
            let Some(next) = self.next_word() else { break };
            last = next;
        }
        Some(&self.part[span_of(self.part, first).start..span_of(self.part, last).end])
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        if self.separator == b' ' {
            self.next_sum()
        } else {
            self.next_field()
        }
    }
}

/// The length of the field of CSV that the text starts with.
fn quoted_length(text: &str, separator: u8) -> usize {
    thread_local! {
        // A parser takes far longer to build than to use.
        static PARSERS: RefCell<HashMap<u8, Reader>> = RefCell::default();
    }
    PARSERS.with_borrow_mut(|parsers| {
        let build = || ReaderBuilder::new().delimiter(separator).build();
        let parser = parsers.entry(separator).or_insert_with(build);
        parser.reset();
        let mut length = 0;
        while length < text.len() {
            let (result, read, _) = parser.read_field(&text.as_bytes()[length..], &mut [0; 64]);
            length += read;
            if let ReadFieldResult::Field { .. } = result {
                return length - 1;
            }
        }
        length
    })
}

/// The groups of a number such as `1 008` or `1 008,5`, which is one cell where something stronger
/// than a space separates the cells.
pub(super) fn spaced_groups(field: &str) -> Option<usize> {
    let (whole, decimals) = field.split_once([',', '.']).unwrap_or((field, "0"));
    if decimals.bytes().all(|byte| byte.is_ascii_digit()) {
        thousand_groups(whole, ' ')
    } else {
        None
    }
}

/// Whether there are several words, and each has at most one comma, which is between digits.
pub(super) fn could_be_spaced_decimals(part: &str) -> bool {
    let could_be_decimal = |word: &str| match word.find(',') {
        Some(at) => between_digits(word, at) && !word[at + 1..].contains(','),
        None => true,
    };
    part.split_whitespace().nth(1).is_some() && part.split_whitespace().all(could_be_decimal)
}

pub(super) fn between_digits(text: &str, at: usize) -> bool {
    let digit = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_digit);
    digit(text.as_bytes()[..at].last()) && digit(text.as_bytes().get(at + 1))
}

pub(super) fn unquoted(field: &str) -> &str {
    if field.starts_with(|first: char| first.is_ascii_digit()) {
        return field;
    }
    // In a frame of underscores, `_8_` is a number that stands on the floor.
    let on_floor = field.trim_matches('_');
    if field.starts_with('_') && field.ends_with('_') && !on_floor.is_empty() {
        return on_floor;
    }
    for quote in QUOTES {
        let inner = field
            .strip_prefix(quote)
            .and_then(|rest| rest.strip_suffix(quote));
        if let Some(inner) = inner.filter(|inner| !inner.contains(quote)) {
            return inner.trim();
        }
    }
    field
}
