//! One reader for every form of puzzle file.
//!
//! | Step | From, and to |
//! |---|---|
//! | `decode`, `lookalike` | Bytes to plain characters |
//! | `markup` | HTML, wikitext, LaTeX and comments to plain text |
//! | `locate`, `literal`, `margins`, `pieces` | Text to rows, rule lines, and what stands round them |
//! | `cells`, `fields`, `token`, `expression`, `arithmetic`, `spelling` | A row to its cells |
//! | `document`, `heading`, `slip` | Tells titles from rows, and gives each puzzle its `rules` and `pools` |
//! | `run`, `tidy`, `judge`, `grids`, `forms`, `misshapen`, `figure` | Rows to grids |
//! | `page`, `copies` | Chooses among the grids of a page |
//! | `settle` | A `Draft` to an [`Entry`] |
//!
//! JSON goes from `decode` through `json` to `settle`.
//!
//! An input is read twice, one puzzle at a time. The first pass, `survey`, finds any fault and
//! settles what depends on the whole input. The second hands the puzzles out. So a batch of any
//! length needs the memory of its text and of one puzzle.

mod arithmetic;
mod cells;
mod copies;
mod decode;
mod document;
mod draft;
mod error;
mod expression;
mod fields;
mod figure;
mod forms;
mod grids;
mod heading;
mod json;
mod judge;
mod limits;
mod literal;
mod locate;
mod lookalike;
mod margins;
mod markup;
mod misshapen;
mod options;
mod page;
mod pieces;
mod pools;
mod rules;
mod run;
mod settle;
mod slip;
mod spelling;
mod survey;
mod tidy;
mod token;

use std::ops::ControlFlow;
use std::str::FromStr;

use durer_core::Shape;
pub use error::ReadError;
pub use judge::Orders;
pub use limits::MOST_INPUT_BYTES;
pub use options::ReadOptions;

use crate::advice::{Remark, Setting};
use crate::entry::Entry;
use crate::input_format::InputFormat;
use decode::Decoded;
use draft::Draft;
use error::{Fault, Stop};
use survey::Source;
use token::Cell;

/// Reads the puzzles in a file, of which there is at least one. `name` is for messages.
pub fn read(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Vec<Entry>, ReadError> {
    let mut entries = Vec::new();
    read_each(name, bytes, options, |entry| {
        entries.push(entry);
        ControlFlow::Continue(())
    })?;
    Ok(entries)
}

/// Like [`read`], but gives the puzzles to `sink` one at a time, until it breaks.
///
/// A fault in the text is found before the first puzzle is given. A puzzle whose rules do not
/// fit it ends the reading when its turn comes.
pub fn read_each(
    name: &str,
    bytes: &[u8],
    options: &ReadOptions,
    mut sink: impl FnMut(Entry) -> ControlFlow<()>,
) -> Result<(), ReadError> {
    let decoded =
        decode::decode(bytes, options.encoding).map_err(|fault| ReadError::new(name, "", fault))?;
    let chosen = options.chosen_lines(&decoded.text);
    let mut plain = lookalike::normalise(&chosen);
    let is_json = match options.format {
        InputFormat::Auto => json::starts_with_object(&plain),
        format => format == InputFormat::Json,
    };
    let (shown, source) = if is_json {
        let strict = json::strict(&chosen);
        (None, Source::json(strict, options))
    } else {
        plain = markup::without_tables(plain);
        (
            Some(&*plain),
            Source::text(markup::unwrap(&plain, options), options),
        )
    };
    let text = source.as_str();
    let result = source.for_each_draft(&mut |draft| {
        if decoded.doubtful_guess.is_some() {
            refuse_foreign_letters(&draft)?;
        }
        match sink(settle::settle(draft, text, options)?) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Stop::Enough),
        }
    });
    match result {
        Ok(()) | Err(Stop::Enough) => Ok(()),
        Err(Stop::Fault(mut fault)) => {
            let shown = shown.unwrap_or(text);
            doubt_encoding(&mut fault, shown, &decoded);
            Err(ReadError::new(name, shown, fault))
        }
    }
}

/// Reads exactly one puzzle, in any form, with the default options.
impl FromStr for Entry {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        const NAME: &str = "the text";
        let mut entries = Vec::new();
        read_each(NAME, text.as_bytes(), &ReadOptions::default(), |entry| {
            entries.push(entry);
            if entries.len() > 1 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        let Ok([only]) = <[Self; 1]>::try_from(entries) else {
            let fault = Fault::new(0..0, "this holds several puzzles, and one is wanted");
            return Err(ReadError::new(NAME, text, fault));
        };
        Ok(only)
    }
}

/// Reads an input that holds only orders, with any count before them and any 0 or −1 after them.
pub fn read_orders(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Orders, ReadError> {
    let decoded =
        decode::decode(bytes, options.encoding).map_err(|fault| ReadError::new(name, "", fault))?;
    let chosen = options.chosen_lines(&decoded.text);
    let plain = lookalike::normalise(&chosen);
    judge::orders(&plain).map_err(|fault| ReadError::new(name, &plain, fault))
}

/// A shape with no clues, under the rules in `options`.
pub fn empty_puzzle(shape: Shape, options: &ReadOptions) -> Result<Entry, Remark> {
    if options.figure.is_some() {
        let cause = "a shape is stated only for typed rows; an empty one is named with its size, \
                     as in hexagon:3";
        return Err(cause.into());
    }
    settle::settle(Draft::blank(shape, 0..0), "", options).map_err(|fault| fault.cause)
}

/// One encoding's `¼` is another's `Ľ`, which would silently be an unknown.
fn refuse_foreign_letters(draft: &Draft) -> Result<(), Fault> {
    for cell in &draft.cells {
        if let Cell::Formula(formula) = cell
            && let Some((name, _)) = formula.terms.iter().find(|(name, _)| !name.is_ascii())
        {
            let cause =
                format!("the letter `{name}` in this grid rests on a guess of the encoding");
            let setting = Setting::Encoding("LABEL".to_owned());
            let cause = Remark::from(cause).advising("to state it, such as windows-1252", setting);
            return Err(Fault::new(draft.span.start..draft.span.start, cause));
        }
    }
    Ok(())
}

/// Strange characters may come from a wrong guess of the encoding.
fn doubt_encoding(fault: &mut Fault, text: &str, decoded: &Decoded) {
    // A fault with no place concerns the whole text.
    let place = match text.get(fault.span.clone()) {
        Some("") | None => text,
        Some(place) => place,
    };
    if let Some(guess) = decoded.doubtful_guess
        && !place.is_ascii()
    {
        let purpose = format!("if the encoding is not {}", guess.name());
        let cause = Remark::from(std::mem::take(&mut fault.cause.text));
        fault.cause = cause.advising(purpose, Setting::Encoding("LABEL".to_owned()));
    }
}
