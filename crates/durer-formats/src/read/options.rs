//! What the user says about an input, beyond its text.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use durer_core::Rules;
use encoding_rs::Encoding;
use strum::VariantArray;

use super::figure::Figure;
use super::lookalike::normalise;
use super::rules::{Key, Stated};
use crate::advice::Remark;
use crate::input_format::InputFormat;
use crate::shapes::Family;
use crate::text::{joined, quoted};

/// What the user says about an input, beyond its text. Rules given here override the file's.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The form of the file.
    pub format: InputFormat,
    /// A comma between digits is a decimal mark.
    pub decimal_comma: bool,
    /// More spellings of a blank.
    pub blanks: Vec<String>,
    /// The grid is to be checked: 0 is a value, and a blank is an error.
    pub full: bool,
    /// The last column and the last row are totals.
    pub totals: bool,
    /// The sheet of a workbook to read. Without it, every sheet that holds a grid is read.
    pub sheet: Option<String>,
    pub(super) stated: Stated,
    pub(super) figure: Option<Figure>,
    lines: Option<RangeInclusive<usize>>,
    pub(super) columns: Option<RangeInclusive<usize>>,
    pub(super) encoding: Option<&'static Encoding>,
}

impl ReadOptions {
    /// Sets the form of the file.
    #[must_use]
    pub fn format(self, format: InputFormat) -> Self {
        Self { format, ..self }
    }

    /// Says whether a comma between digits is a decimal mark. Set it before any [rule](Self::rule).
    #[must_use]
    pub fn decimal_comma(self, decimal_comma: bool) -> Self {
        Self {
            decimal_comma,
            ..self
        }
    }

    /// Says whether the grid is to be checked, so that 0 is a value and a blank is an error.
    #[must_use]
    pub fn full(self, full: bool) -> Self {
        Self { full, ..self }
    }

    /// States a rule as a file would: `values`, `sum`, `product`, `kind`, `repeats`, `row-sums`,
    /// `column-sums` or `rule`.
    pub fn rule(mut self, key: &str, text: &str) -> Result<Self, Remark> {
        let key = Key::named(key).ok_or_else(|| format!("there is no rule {}", quoted(key)))?;
        self.stated.set(key, &normalise(text), self.decimal_comma)?;
        Ok(self)
    }

    /// Applies a [`Setting`](crate::Setting) of the reader, such as `encoding` or `lines`, or states
    /// a [rule](Self::rule). The names and values are those of the command's options. A switch takes
    /// any value.
    pub fn set(mut self, name: &str, value: &str) -> Result<Self, Remark> {
        let is_not = |wanted: &str| format!("{} is not {wanted}", quoted(value));
        match name {
            "blank" => self.blanks.push(value.to_owned()),
            "decimal-comma" => self.decimal_comma = true,
            "totals" => self.totals = true,
            "sheet" => self.sheet = Some(value.to_owned()),
            "input-format" => self.format = value.parse().map_err(|_| is_not("an input format"))?,
            "encoding" => {
                let encoding = Encoding::for_label_no_replacement(value.as_bytes());
                let wanted = "an encoding, such as utf-8, windows-1252 or gbk";
                self.encoding = Some(encoding.ok_or_else(|| is_not(wanted))?);
            }
            "shape" => {
                let wanted = format!("one of {}", joined(", ", Family::VARIANTS));
                self.figure = Some(Figure::named(value).ok_or_else(|| is_not(&wanted))??);
            }
            "lines" => self.lines = Some(range_from_one(value)?),
            "columns" => self.columns = Some(range_from_one(value)?),
            rule => return self.rule(rule, value),
        }
        Ok(self)
    }

    /// Says that the lines share a product, which is to be made least or greatest.
    pub(crate) fn seek_product(&mut self) {
        self.stated.seeks_product = true;
    }

    /// The rules that were stated, with the defaults for the others.
    pub fn rules(&self) -> Rules {
        self.stated.clone().into_rules()
    }

    /// The text with the lines before the chosen ones empty, and without those after them.
    pub(super) fn chosen_lines<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let Some(range) = &self.lines else {
            return text.into();
        };
        let text = text.replace("\r\n", "\n");
        let lines = (1..=*range.end()).zip(text.split(['\n', '\r']));
        let kept = lines.map(|(number, line)| if range.contains(&number) { line } else { "" });
        kept.collect::<Vec<_>>().join("\n").into()
    }

    pub(super) fn names_zero_as_blank(&self) -> bool {
        self.blanks.iter().any(|blank| normalise(blank) == "0")
    }
}

fn range_from_one(range: &str) -> Result<RangeInclusive<usize>, Remark> {
    let (first, last) = range.split_once('-').unwrap_or((range, range));
    let last = if last.is_empty() {
        Ok(usize::MAX)
    } else {
        last.parse()
    };
    match (first.parse(), last) {
        (Ok(first), Ok(last)) if (1..=last).contains(&first) => Ok(first..=last),
        _ => Err(format!("{} is no range such as 2-4", quoted(range)).into()),
    }
}
