//! How numbers were written, and whether a comma, a point or a space may group their thousands.
//!
//! `1,250` alone has two readings. One `0,5` beside it settles that commas mark decimals.

use super::error::{Fault, Span};
use crate::advice::{Remark, Setting};
use crate::number::NumberStyle;
use crate::text::quoted;

/// Whether one mark could group thousands in every number that has it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Grouping {
    #[default]
    Unseen,
    /// It could. The first such number starts at or just after this byte of the text.
    Possible {
        at: u32,
    },
    RuledOut,
}

impl Grouping {
    /// What one number with this mark shows.
    pub(super) fn of(token: &str, mark: char, at: usize) -> Self {
        if looks_grouped(token, mark) {
            Self::Possible { at: at as u32 }
        } else {
            Self::RuledOut
        }
    }

    pub(super) fn absorb(&mut self, later: Self) {
        if matches!(self, Self::Unseen) || matches!(later, Self::RuledOut) {
            *self = later;
        }
    }

    /// The first number that is in doubt.
    fn doubtful(self, text: &str) -> Option<Span> {
        let Self::Possible { at } = self else {
            return None;
        };
        let start = at as usize + text[at as usize..].find(|next: char| next.is_numeric())?;
        let after = text[start..].trim_start_matches(char::is_numeric);
        let after_mark = after.trim_start_matches(['.', ',', '{', '}']);
        let rest = after_mark.trim_start_matches(char::is_numeric);
        Some(start..text.len() - rest.len())
    }
}

/// What some numbers show of the way that their author writes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spelling {
    pub style: NumberStyle,
    pub commas: Grouping,
    pub points: Grouping,
    /// A row such as `1,6 0,2` was read as two decimals, though it could be four cells.
    pub spaced_decimals: bool,
    /// A number such as `8 000` was read as one.
    pub spaced_thousands: bool,
    /// A cell such as `050` was read, which may be the tail of a number that was cut at a space.
    pub loose_group: bool,
}

impl Spelling {
    pub(super) fn absorb(&mut self, later: Self) {
        self.style = self.style.max(later.style);
        self.commas.absorb(later.commas);
        self.points.absorb(later.points);
        self.spaced_decimals |= later.spaced_decimals;
        self.spaced_thousands |= later.spaced_thousands;
        self.loose_group |= later.loose_group;
    }

    /// Commas that may group thousands are an error, since neither reading is the usual one.
    pub(super) fn settle_commas(&self, text: &str) -> Result<(), Fault> {
        match self.commas.doubtful(text) {
            Some(span) => Err(Fault::new(span.clone(), comma_doubt(&text[span]))),
            None => Ok(()),
        }
    }

    /// Points and spaces have a usual reading, and the user is told of the other.
    pub(super) fn notes(&self, text: &str) -> Vec<Remark> {
        let mut notes = Vec::new();
        if let Some(span) = self.points.doubtful(text) {
            notes.push(point_doubt(&text[span]));
        }
        if self.spaced_thousands {
            notes.push("a space between digits is read as grouping thousands".into());
        }
        notes
    }
}

/// The groups of digits in a number such as `1,250,000`, if it has two or more.
pub(super) fn thousand_groups(token: &str, mark: char) -> Option<usize> {
    let digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let (head, tail) = token.trim_start_matches(['-', '+']).split_once(mark)?;
    let leads = (1..=3).contains(&head.len()) && !head.starts_with('0') && digits(head);
    let follows = tail
        .split(mark)
        .all(|group| group.len() == 3 && digits(group));
    (leads && follows).then(|| 1 + tail.split(mark).count())
}

/// Such as `1,250`, which is also a decimal.
pub(super) fn looks_grouped(token: &str, mark: char) -> bool {
    thousand_groups(token, mark) == Some(2)
}

pub(super) fn comma_doubt(token: &str) -> Remark {
    let whole = token.replace(['{', ',', '}'], "");
    let text = format!(
        "the comma in {} may mark decimals or thousands; for thousands, write {whole}",
        quoted(token)
    );
    Remark::from(text).advising("for decimals", Setting::DecimalComma)
}

pub(super) fn point_doubt(token: &str) -> Remark {
    let whole = token.replace('.', "");
    format!(
        "the point in {} is read as a decimal point; if it groups thousands, write {whole}",
        quoted(token)
    )
    .into()
}
