//! Reads one cell: a blank, a number, or a linear expression in letters.

use durer_core::{Formula, Limit, Value};

use super::arithmetic::Flaw;
use super::expression::{self, Expression};
use super::lookalike::normalise;
use super::options::ReadOptions;
use super::spelling::{Grouping, Spelling, looks_grouped, thousand_groups};
use crate::advice::{Remark, Setting};
use crate::number::NumberStyle;
use crate::text::{MOST_QUOTED, printable, quoted};

/// A run of any one of these is a blank.
const BLANK_MARKS: &str = "?._-□◻☐·…";
const BLANK_WORDS: [&str; 6] = ["none", "null", "nil", "nan", "np.nan", "undefined"];

#[derive(Clone, Debug, PartialEq, Hash)]
pub(super) enum Cell {
    /// Nothing between two separators.
    Empty,
    Blank,
    Star,
    Number(Value),
    Formula(Box<Formula>),
}

impl Cell {
    pub(super) fn integer(&self) -> Option<i64> {
        if let Self::Number(value) = self {
            value.as_integer()
        } else {
            None
        }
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

    /// `at` is the token's place in the text.
    pub(super) fn read(&mut self, token: &str, at: usize) -> Result<Cell, Flaw> {
        if self.blanks.iter().any(|blank| blank == token) {
            return Ok(Cell::Blank);
        }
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
        if self.options.decimal_comma && looks_grouped(token, '.') {
            return Err(Flaw::Unknown);
        }
        let Expression { formula, style } = expression::parse(bare_fraction(token))?;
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

/// A spreadsheet's `=3/8` is the fraction. Any other token stays as it is.
fn bare_fraction(token: &str) -> &str {
    let is_fraction = |rest: &&str| rest.contains('/') && rest.parse::<Value>().is_ok();
    token.strip_prefix('=').filter(is_fraction).unwrap_or(token)
}

/// The value of a number that is written just as Durer would write it, unlike `00` or `+1`.
fn plainly_spelled(token: &str) -> Option<Value> {
    let Expression { formula, style } = expression::parse(token).ok()?;
    (formula.terms.is_empty() && style.show(formula.constant) == token).then_some(formula.constant)
}

fn is_blank_mark(token: &str) -> bool {
    BLANK_MARKS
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
