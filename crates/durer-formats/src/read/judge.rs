//! What a contest's judge puts round its cases: their number before them, and a mark after them.

use super::cells::Row;
use super::error::{Fault, Span, span_of};
use super::misshapen::root;
use super::page::NARROWEST_GRID;
use crate::advice::{Remark, Setting};
use crate::text::plural;

const CLOSING_MARKS: [i64; 2] = [0, -1];

#[derive(Default)]
pub(super) struct Judge {
    announced: Option<Announcement>,
    /// The rows of each puzzle, if nothing but their number shows where one ends.
    rows_each: Option<usize>,
    puzzles: usize,
}

struct Announcement {
    puzzles: i64,
    span: Span,
}

impl Judge {
    /// Takes the judge's lines off the rows, which start with a puzzle unless they are `at_start`.
    pub(super) fn drop_lines(&mut self, rows: &mut Vec<Row>, at_start: bool, more_follows: bool) {
        if let [.., before, last] = &rows[..]
            && !more_follows
            && before.width() > 1
            && last
                .lone_integer()
                .is_some_and(|mark| CLOSING_MARKS.contains(&mark))
        {
            rows.pop();
        }
        if at_start
            && let [first, body @ ..] = &rows[..]
            && let Some(puzzles) = first.lone_integer()
        {
            self.rows_each = rows_each(puzzles, body, more_follows);
            let has_order_line = matches!(body, [order, row, _, ..] | [order, row] if order.lone_integer().is_some() && row.width() > 1);
            if has_order_line || self.rows_each.is_some() {
                let span = rows.remove(0).span;
                self.announced = Some(Announcement { puzzles, span });
            }
        }
        if let Some(each) = self.rows_each {
            for row in rows.iter_mut().step_by(each) {
                row.after_gap = true;
            }
        }
    }

    /// Adds the puzzles that were found, and at the end compares them with the judge's number.
    pub(super) fn count(&mut self, found: usize, more_follows: bool) -> Result<(), Fault> {
        self.puzzles += found;
        match &self.announced {
            Some(Announcement { puzzles, span })
                if !more_follows && *puzzles != self.puzzles as i64 =>
            {
                let found = plural(self.puzzles, "puzzle");
                Err(Fault::new(
                    span.clone(),
                    format!("this line announces {puzzles}, but the input has {found}"),
                ))
            }
            _ => Ok(()),
        }
    }
}

/// The rows of each puzzle, if a number is that of the grids or flat lists after it, and no order.
fn rows_each(number: i64, body: &[Row], more_follows: bool) -> Option<usize> {
    let (number, width) = (usize::try_from(number).ok()?, body.first()?.width());
    if width < NARROWEST_GRID || body.iter().any(|row| row.width() != width) {
        return None;
    }
    let may_be_lists = root(width).is_some_and(|order| order >= NARROWEST_GRID);
    if more_follows {
        let is_order = width == number || root(width) == Some(number);
        return (!is_order).then_some(if may_be_lists { 1 } else { width });
    }
    if number.checked_mul(width) == Some(body.len()) {
        Some(width)
    } else {
        (may_be_lists && body.len() == number && number != width).then_some(1)
    }
}

/// Orders, as a judge or a user lists them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Orders {
    /// There is at least one. A number too large for the type gives its largest.
    pub orders: Vec<usize>,
    /// How the first number was read, if it could be an order or a count of the others.
    pub remark: Option<Remark>,
}

pub(super) fn orders(text: &str) -> Result<Orders, Fault> {
    let mut words: Vec<&str> = text
        .split([' ', '\t', '\n', ','])
        .filter(|it| !it.is_empty())
        .collect();
    if words.len() > 1
        && CLOSING_MARKS
            .iter()
            .any(|mark| words.last() == Some(&&*mark.to_string()))
    {
        words.pop();
    }
    let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    if words.is_empty() || !words.iter().all(is_number) {
        let place = words
            .into_iter()
            .find(|word| !is_number(word))
            .unwrap_or(text);
        return Err(Fault::new(
            span_of(text, place),
            "an order is a whole number",
        ));
    }
    let mut orders: Vec<usize> = words
        .iter()
        .map(|it| it.parse().unwrap_or(usize::MAX))
        .collect();
    let (first, others) = (orders[0], orders.len() - 1);
    let stands_alone = text.trim_start().lines().next().map(str::trim) == Some(words[0]);
    let mut remark = None;
    if first == others && others > 0 && stands_alone {
        // No square has order 2, and a list of orders mostly rises.
        remark = Some(
            if first == 2 || !orders.is_sorted_by(|one, next| one < next) {
                orders.remove(0);
                format!("the first number, {first}, is read as a count of the orders; if it is one of them, put them all on one line").into()
            } else {
                Remark::from(format!("the first number, {first}, is read as an order"))
                    .advising("if it counts the others", Setting::Lines("2-".to_owned()))
            },
        );
    }
    Ok(Orders { orders, remark })
}
