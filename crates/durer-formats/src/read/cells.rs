//! Cuts a row into cells, at the strongest separator that it has.
//!
//! A field that is no cell is cut again at a weaker separator, so `8 1 | 6` has three cells.

use super::arithmetic::Flaw;
use super::error::{Fault, Span, span_of};
use super::fields::{Fields, could_be_spaced_decimals, spaced_groups, unquoted};
use super::limits::{MOST_ROW_CELLS, TOO_MANY_ROW_CELLS};
use super::options::ReadOptions;
use super::spelling::Spelling;
use super::token::{self, Cell, Tokens};

/// Strongest first. The space stands for any run of spaces and tabs.
const SEPARATORS: &[u8] = b"|&;\t,/ ";

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub cells: Vec<Cell>,
    pub span: Span,
    /// An empty line, or the start of the text, comes before it.
    pub after_gap: bool,
    /// A horizontal line comes before it.
    pub after_frame: bool,
    /// It starts and ends with `|`, so its first and last cells may be a frame's outside.
    pub barred: bool,
    pub spelling: Spelling,
}

impl Row {
    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.cells.iter().all(|cell| *cell == Cell::Empty)
    }

    /// The whole number that stands alone in the row, as an order does.
    pub(super) fn lone_integer(&self) -> Option<i64> {
        if let [only] = &self.cells[..] {
            only.integer()
        } else {
            None
        }
    }
}

/// A line with a token that is no cell: a title, or a row with a slip in it.
pub(super) struct Prose {
    /// The first such token.
    pub fault: Fault,
    /// Between all its separators, the tokens that are cells and those that are words.
    pub tokens: Tally,
    /// The same, except that `not sure` between two commas is one word.
    pub fields: Tally,
    /// The cells that it would have as a row.
    pub width: usize,
    /// It has no stronger separator than the space.
    pub by_spaces: bool,
    /// It has decimals such as `1,6 0,2`, and may be a row if commas separate cells.
    pub spaced_decimals: bool,
}

/// Empty cells count as neither.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub cells: usize,
    pub words: usize,
}

pub(super) enum Line {
    Row(Row),
    Prose(Prose),
}

pub(super) struct Splitter<'a> {
    pub text: &'a str,
    tokens: Tokens<'a>,
    /// Whether `1,6 0,2` is two decimals, and not four cells.
    spaced_decimals: bool,
    /// The line so far: its cells, its first word, and the number of its words.
    cells: Vec<Cell>,
    first_word: Option<(&'a str, Flaw)>,
    words: usize,
}

impl<'a> Splitter<'a> {
    pub(super) fn new(text: &'a str, options: &'a ReadOptions, spaced_decimals: bool) -> Self {
        let tokens = Tokens::new(options);
        Self {
            text,
            tokens,
            spaced_decimals,
            cells: Vec::new(),
            first_word: None,
            words: 0,
        }
    }

    pub(super) fn options(&self) -> &'a ReadOptions {
        self.tokens.options
    }

    pub(super) fn line(&mut self, line: &'a str) -> Result<Line, Fault> {
        let outer = self.split(line, SEPARATORS)?;
        let spelling = std::mem::take(&mut self.tokens.spelling);
        let words = std::mem::take(&mut self.words);
        if let Some((word, flaw)) = self.first_word.take() {
            let cells = self
                .cells
                .drain(..)
                .filter(|cell| *cell != Cell::Empty)
                .count();
            let fault = Fault::new(span_of(self.text, word), token::complaint(word, flaw));
            let tokens = Tally { cells, words };
            let spaced_decimals = spelling.spaced_decimals;
            return Ok(Line::Prose(Prose {
                fault,
                tokens,
                fields: outer.tally,
                width: outer.width,
                by_spaces: outer.by_spaces,
                spaced_decimals,
            }));
        }
        // The next row is likely to be as wide, and millions of them may be held.
        let room = Vec::with_capacity(self.cells.len());
        let cells = std::mem::replace(&mut self.cells, room);
        let bare = line.trim();
        let barred = bare.len() > 1 && bare.starts_with('|') && bare.ends_with('|');
        let span = span_of(self.text, bare);
        Ok(Line::Row(Row {
            cells,
            span,
            after_gap: false,
            after_frame: false,
            barred,
            spelling,
        }))
    }

    /// Adds the cells of `part`, cut at the first of `separators` that it has.
    fn split(&mut self, part: &'a str, separators: &'static [u8]) -> Result<Outer, Fault> {
        let mut separators = separators;
        while separators.len() > 1 && !self.separates(part, separators[0]) {
            separators = &separators[1..];
        }
        let (separator, weaker) = (separators[0], &separators[1..]);
        let fields = Fields::new(part, separator, self.tokens.options.decimal_comma);
        let place = match fields.clone().take(3).count() {
            0 => return self.split(part, b"|"),
            1 => Place::Alone,
            2 => Place::InPair,
            _ => Place::InTable,
        };
        let mut outer = Outer {
            by_spaces: separator == b' ',
            ..Outer::default()
        };
        for field in fields {
            let (cells_before, words_before) = (self.cells.len(), self.words);
            let inner = self.field(field, place, weaker)?;
            if self.cells.len() + self.words > MOST_ROW_CELLS {
                return Err(Fault::new(span_of(self.text, part), TOO_MANY_ROW_CELLS));
            }
            let is_phrase = inner.by_spaces && inner.tally.words > 0;
            if is_phrase
                && words_before == 0
                && place == Place::InTable
                && self.cells.len() == cells_before
            {
                self.first_word = Some((field, Flaw::Unknown));
            }
            outer.add(if is_phrase { Outer::WORD } else { inner });
        }
        Ok(outer)
    }

    fn field(
        &mut self,
        field: &'a str,
        place: Place,
        weaker: &'static [u8],
    ) -> Result<Outer, Fault> {
        let token = unquoted(field);
        let at = span_of(self.text, token).start;
        let mut cell = self.tokens.read(token, at);
        if cell.is_err() && place == Place::InTable && spaced_groups(token).is_some() {
            cell = self.tokens.read(&token.replace(' ', ""), at);
            self.tokens.spelling.spaced_thousands = true;
        }
        let is_quoted = token.len() < field.len();
        match cell {
            Ok(cell) => {
                let tally = Tally {
                    cells: usize::from(cell != Cell::Empty),
                    words: 0,
                };
                self.cells.push(cell);
                Ok(Outer {
                    tally,
                    width: 1,
                    by_spaces: false,
                })
            }
            // A spreadsheet quotes a whole row that was typed into one cell.
            Err(_) if is_quoted && place == Place::Alone => self.split(token, SEPARATORS),
            Err(_) if !is_quoted && !weaker.is_empty() => self.split(field, weaker),
            Err(flaw) => {
                self.first_word.get_or_insert((token, flaw));
                self.words += 1;
                Ok(Outer::WORD)
            }
        }
    }

    fn separates(&mut self, part: &str, separator: u8) -> bool {
        let decimal_comma = self.tokens.options.decimal_comma;
        if !part.as_bytes().contains(&separator)
            || Fields::new(part, separator, decimal_comma).nth(1).is_none()
        {
            return false;
        }
        if separator == b'/' {
            // With fewer cells it is a fraction, and with longer parts it separates rows.
            let mut parts = part.trim().split(" / ");
            return parts.clone().count() > 2 && parts.all(|cell| !cell.trim().contains(' '));
        }
        if separator == b'\t' {
            // After a comma, a tab only aligns.
            return !part.contains(",\t");
        }
        if separator == b','
            && self.spaced_decimals
            && !decimal_comma
            && could_be_spaced_decimals(part)
        {
            self.tokens.spelling.spaced_decimals = true;
            return false;
        }
        true
    }
}

/// How many fields stand beside a field, itself included.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Alone,
    InPair,
    InTable,
}

/// The fields of a part, where words with spaces between them are one field if something stronger
/// separates the others.
#[derive(Default)]
struct Outer {
    tally: Tally,
    width: usize,
    by_spaces: bool,
}

impl Outer {
    const WORD: Self = Self {
        tally: Tally { cells: 0, words: 1 },
        width: 1,
        by_spaces: false,
    };

    fn add(&mut self, field: Self) {
        self.tally.cells += field.tally.cells;
        self.tally.words += field.tally.words;
        self.width += field.width;
    }
}
