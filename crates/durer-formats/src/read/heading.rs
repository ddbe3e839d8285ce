//! What stands before a puzzle's rows: its title, its rules, its figure and other text.

use super::draft::{Draft, add_note};
use super::figure::FigureLines;
use super::page::{is_multiple_choice, is_sentence};
use super::rules::{RuleLine, Stated};
use crate::advice::{Remark, Setting};
use crate::text::quoted;

/// A sentence with one of these and a number may state the line sum.
const WORDS_FOR_SUM: [&str; 4] = ["sum", "constant", "total", "add"];
/// A title such as `Puzzle 2 (easy)` has fewer parts than a sentence that states a rule.
const FEWEST_PARTS_OF_RULE: usize = 4;

#[derive(Default)]
pub(super) struct Heading<'a> {
    pub title: Option<&'a str>,
    pub stated: Stated,
    pub figure: FigureLines<'a>,
    pub notes: Vec<Remark>,
    /// The last text that holds numbers, and may have been meant as a rule.
    left_out: Option<&'a str>,
}

impl<'a> Heading<'a> {
    /// The first line of text is the title. One that looks like a rule is not dropped silently,
    /// though a page has too many colons to tell of each.
    pub(super) fn add_text(&mut self, line: &'a str, in_page: bool) {
        self.title.get_or_insert(line);
        self.leave_out(line);
        if mentions_sum(line) || assigns(line) && !in_page {
            add_note(&mut self.notes, || {
                format!(
                    "{} is no rule that Durer knows, and is read as text",
                    quoted(line)
                )
            });
        }
    }

    pub(super) fn add_code(&mut self, line: &'a str, in_page: bool) {
        if is_multiple_choice(line) && !in_page {
            add_note(&mut self.notes, || {
                let line = quoted(line.trim());
                format!("{line} is read as answers to choose from, and is left out")
            });
        }
        if RuleLine::parse(line).is_some() {
            add_note(&mut self.notes, || {
                format!(
                    "{} is read as code; a rule has a colon",
                    quoted(line.trim())
                )
            });
        }
    }

    /// Text that shares a line with cells.
    pub(super) fn add_aside(&mut self, aside: &'a str, in_page: bool) {
        let aside = aside.trim();
        self.leave_out(aside);
        // Such as `dtype=int`.
        let is_argument = assigns(aside) && !has_digit(aside);
        let note = || Remark::from(format!("{} beside the cells is left out", quoted(aside)));
        if let Some(("" | "sum ", sum)) = aside.split_once("= ")
            && sum.parse::<i64>().is_ok()
        {
            let sum = Setting::Sum;
            add_note(&mut self.notes, || {
                note().advising("if it is the line sum", sum)
            });
        } else if aside.contains(char::is_alphanumeric) && !is_argument && !in_page {
            add_note(&mut self.notes, note);
        }
    }

    fn leave_out(&mut self, text: &'a str) {
        let is_long = text.split_whitespace().count() >= FEWEST_PARTS_OF_RULE || is_sentence(text);
        if has_digit(text) && (is_long || assigns(text) || mentions_sum(text)) {
            self.left_out = Some(text);
        }
    }

    /// Gives the puzzle below it all that it holds.
    pub(super) fn head(self, draft: &mut Draft) {
        draft.title = self.title.map(str::to_owned);
        self.follow(draft);
    }

    /// Gives the puzzle above it what that lacks.
    pub(super) fn follow(self, draft: &mut Draft) {
        draft.stated = std::mem::take(&mut draft.stated).or(self.stated);
        draft.notes.extend(self.notes);
        if draft.left_out.is_none() {
            draft.left_out = self.left_out.map(quoted);
        }
    }
}

fn has_digit(text: &str) -> bool {
    text.contains(|character: char| character.is_ascii_digit())
}

fn assigns(line: &str) -> bool {
    line.split_once([':', '='])
        .is_some_and(|(name, value)| !name.trim().is_empty() && !value.trim().is_empty())
}

fn mentions_sum(line: &str) -> bool {
    has_digit(line) && {
        let lower_case = line.to_lowercase();
        WORDS_FOR_SUM.iter().any(|word| lower_case.contains(word))
    }
}
