//! Reads one cell: a blank, a number, or a linear expression in letters.

use durer_core::{Formula, Limit, Value};

use super::arithmetic::Flaw;
use super::error::span_of;
use super::expression::{self, Expression};
use super::lookalike::normalise;
use super::options::ReadOptions;
use super::row::Field;
use super::spelling::{Grouping, Spelling, looks_grouped, thousand_groups};
use crate::advice::{Remark, Setting};
use crate::number::NumberStyle;
use crate::text::{MOST_QUOTED, printable, quoted};

/// A run of any one of these is a blank.
const BLANK_MARKS: &str = "?._-#□◻☐·…";
const BLANK_WORDS: [&str; 6] = ["none", "null", "nil", "nan", "np.nan", "undefined"];

/// Stands for a date in a workbook.
pub(super) const DATE: &str = "#DATE!";

#[derive(Clone, Debug, PartialEq, Hash)]
pub(super) enum Cell {
    /// Nothing between two separators.
    Empty,
    Blank,
    Star,
    Number(Value),
    Formula(Box<Formula>),
    /// Anything else, and why it is no number.
    Word(Flaw),
}

impl Cell {
    pub(super) fn number(&self) -> Option<Value> {
        match self {
            Self::Number(value) => Some(*value),
            _ => None,
        }
    }

    pub(super) fn integer(&self) -> Option<i64> {
        self.number()?.as_integer()
    }

    /// The name, if the cell is one unknown and nothing else.
    pub(super) fn letter(&self) -> Option<&str> {
        let Self::Formula(formula) = self else {
            return None;
        };
        let [(name, factor)] = &formula.terms[..] else {
            return None;
        };
        (*factor == 1.into() && formula.constant == Value::ZERO).then_some(name)
    }
}

/// Reads tokens, and remembers how their numbers were written.
pub(super) struct Tokens<'a> {
    pub options: &'a ReadOptions,
    /// The user's own spellings of a blank.
    blanks: Vec<String>,
    /// Those of them that are numbers, so that `-1` also stands for `-1.0`.
    blank_values: Vec<Value>,
    pub spelling: Spelling,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(options: &'a ReadOptions) -> Self {
        // A 0 may also end a judge's input or count its triples, so `settle` blanks it later.
        let named = options
            .blanks
            .iter()
            .map(|blank| normalise(blank).into_owned());
        let blanks: Vec<String> = named.filter(|blank| blank != "0").collect();
        let blank_values = blanks
            .iter()
            .filter_map(|blank| plainly_spelled(blank))
            .collect();
        Self {
            options,
            blanks,
            blank_values,
            spelling: Spelling::default(),
        }
    }

    /// The token is a slice of `text`.
    pub(super) fn field(&mut self, text: &str, token: &str) -> Field {
        let span = span_of(text, token);
        let cell = self.read(token, span.start).unwrap_or_else(Cell::Word);
        Field::new(cell, span)
    }

    /// `at` is the token's place in the text.
    pub(super) fn read(&mut self, token: &str, at: usize) -> Result<Cell, Flaw> {
        if self.blanks.iter().any(|blank| blank == token) {
            return Ok(Cell::Blank);
        }
        let token = unprotected(token);
        if let Ok(integer) = token.parse::<i64>() {
            self.spelling.loose_group |= token.len() == 3 && token.starts_with('0');
            return self.number(integer.into());
        }
        match token {
            "" => return Ok(Cell::Empty),
            "*" => return Ok(Cell::Star),
            _ if is_blank_mark(token) || is_blank_word(token) => return Ok(Cell::Blank),
            _ => {}
        }
        if self.options.decimal_comma && looks_grouped(token, '.') || has_letter_for_digit(token) {
            return Err(Flaw::Unknown);
        }
        let Expression { formula, style } = expression::parse(token)?;
        self.spelling.style = self.spelling.style.max(style);
        if style == NumberStyle::DecimalPoint {
            self.spelling.points.absorb(Grouping::of(token, '.', at));
        } else if style == NumberStyle::DecimalComma && !self.options.decimal_comma {
            let plain = token.replace("{,}", ",");
            self.spelling.commas.absorb(Grouping::of(&plain, ',', at));
        }
        if formula.terms.is_empty() {
            self.number(formula.constant)
        } else {
            Ok(Cell::Formula(Box::new(formula)))
        }
    }

    fn number(&self, value: Value) -> Result<Cell, Flaw> {
        if self.blank_values.contains(&value) {
            Ok(Cell::Blank)
        } else if value.numerator().unsigned_abs() <= Limit::Value.most() {
            Ok(Cell::Number(value))
        } else {
            Err(Flaw::TooLarge)
        }
    }
}

/// What to tell the user of a token that is no cell.
pub(super) fn complaint(token: &str, flaw: Flaw) -> Remark {
    if token == DATE {
        return "the spreadsheet has made a date of what was typed; type a fraction as =3/8".into();
    }
    if let Some(mark) = ['.', ',', '\'']
        .into_iter()
        .find(|&mark| thousand_groups(token, mark).is_some())
    {
        let whole = quoted(&token.replace(mark, ""));
        return format!(
            "{} seems to group its thousands; write {whole}",
            quoted(token)
        )
        .into();
    }
    let remark = Remark::from(flaw.describe(token, "a number, a blank or a linear expression"));
    // With a digit in it, it was meant as a number, unless it is a spreadsheet's `#DIV/0!`.
    let may_be_blank = token.starts_with('#') || !token.contains(|it: char| it.is_ascii_digit());
    if flaw == Flaw::Unknown && may_be_blank && token.len() <= MOST_QUOTED {
        remark.advising("if it is a blank", Setting::Blank(printable(token)))
    } else {
        remark
    }
}

/// A spreadsheet keeps a number as it is if that is written `=3/8` or `="8"`.
fn unprotected(token: &str) -> &str {
    let inner = token.strip_prefix('=').map(|rest| rest.trim_matches('"'));
    let is_number =
        |inner: &&str| inner.is_empty() && token.len() > 1 || inner.parse::<Value>().is_ok();
    inner.filter(is_number).unwrap_or(token)
}

/// Such as `2O` or `l5`, which would be algebra in a letter that nobody uses.
fn has_letter_for_digit(token: &str) -> bool {
    let is_digit = |character: char| character.is_ascii_digit();
    token.contains(is_digit) && token.chars().all(|it| is_digit(it) || "OolI".contains(it))
}

/// The value of a number that is written just as Durer would write it, unlike `00` or `+1`.
fn plainly_spelled(token: &str) -> Option<Value> {
    let Expression { formula, style } = expression::parse(token).ok()?;
    (formula.terms.is_empty() && style.show(formula.constant) == token).then_some(formula.constant)
}

/// A spreadsheet shows `###` for a number that is too wide, so that is no blank.
pub(super) fn is_blank_mark(token: &str) -> bool {
    !token.starts_with("###")
        && BLANK_MARKS
            .chars()
            .any(|mark| token.chars().all(|character| character == mark))
}

pub(super) fn is_blank_word(word: &str) -> bool {
    // R's blank is a product of two letters in any other case.
    word == "NA"
        || BLANK_WORDS
            .iter()
            .any(|blank| word.eq_ignore_ascii_case(blank))
}
