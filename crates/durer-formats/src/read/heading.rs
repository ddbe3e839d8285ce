//! What stands before a puzzle's rows: its title, its rules, its figure and other text.

use super::draft::{Draft, add_note};
use super::figure::FigureLines;
use super::page::is_multiple_choice;
use super::rules::{RuleLine, Stated};
use super::sentences::Sentences;
use crate::advice::Remark;
use crate::text::quoted;

#[derive(Default)]
pub(super) struct Heading<'a> {
    pub title: Option<&'a str>,
    pub stated: Stated,
    pub sentences: Sentences,
    pub figure: FigureLines<'a>,
    pub notes: Vec<Remark>,
}

impl<'a> Heading<'a> {
    /// The first line of text is the title. One that looks like a rule is not dropped silently,
    /// though a page has too many colons to tell of each.
    pub(super) fn add_text(&mut self, line: &'a str, is_read: bool, in_page: bool) {
        self.title.get_or_insert(line);
        if in_page || is_read {
            return;
        }
        if is_multiple_choice(line) {
            self.note(line, "is read as answers to choose from, and is left out");
        } else if assigns(line) {
            self.note(line, "is no rule that Durer knows, and is read as text");
        }
    }

    pub(super) fn add_code(&mut self, line: &str) {
        if RuleLine::parse(line).is_some_and(|rule| !rule.value.is_empty()) {
            self.note(line, "is read as code; a rule has a colon");
        }
    }

    /// Text that shares a line with cells, and states no rule.
    pub(super) fn add_aside(&mut self, aside: &str) {
        // Such as `dtype=int`.
        let is_argument = aside.contains('=') && !aside.contains(" = ");
        if aside.contains(char::is_alphanumeric) && !is_argument {
            self.note(aside, "beside the cells is left out");
        }
    }

    pub(super) fn note(&mut self, text: &str, fate: &str) {
        add_note(&mut self.notes, || {
            format!("{} {fate}", quoted(text.trim()))
        });
    }

    /// Gives the puzzle below it all that it holds.
    pub(super) fn head(self, draft: &mut Draft) {
        draft.title = self.title.map(str::to_owned);
        draft.sentences.has_prose = self.sentences.has_prose;
        self.follow(draft);
    }

    /// Gives the puzzle above it what that lacks.
    pub(super) fn follow(self, draft: &mut Draft) {
        draft.stated = std::mem::take(&mut draft.stated).or(self.stated);
        draft.sentences.fill_from(self.sentences);
        draft.notes.extend(self.notes);
    }
}

fn assigns(line: &str) -> bool {
    line.split_once([':', '='])
        .is_some_and(|(name, value)| !name.trim().is_empty() && !value.trim().is_empty())
}
