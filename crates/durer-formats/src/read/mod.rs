//! One reader for every form of puzzle file.
//!
//! | Step | From, and to |
//! |---|---|
//! | `decode`, `lookalike` | Bytes to plain characters |
//! | `unwrap`, `comments`, `latex` | Blanks out comments, declarations and markup |
//! | `pieces`, `literal` | Text to lines, rule lines and rows |
//! | `cells`, `fields`, `token`, `expression`, `arithmetic`, `spelling` | A row to its cells |
//! | `document`, `slip` | Tells titles from rows, and gives each puzzle its rules |
//! | `run`, `tidy`, `grids`, `forms`, `misshapen`, `figure` | Rows to grids |
//! | `settle` | A `Draft` to an [`Entry`] |
//!
//! JSON goes from `decode` through `json` to `settle`.
//!
//! An input is read twice, one puzzle at a time. The first pass, `survey`, finds any fault and
//! settles what depends on the whole input. The second hands the puzzles out. So a batch of any
//! length needs the memory of its text and of one puzzle.

mod arithmetic;
mod cells;
mod comments;
mod decode;
mod document;
mod draft;
mod error;
mod expression;
mod fields;
mod figure;
mod forms;
mod grids;
mod json;
mod latex;
mod limits;
mod literal;
mod lookalike;
mod misshapen;
mod options;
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
mod unwrap;

use std::ops::ControlFlow;
use std::str::FromStr;

use durer_core::Shape;
pub use error::ReadError;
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
    let plain = lookalike::normalise(&decoded.text);
    let is_json = match options.format {
        InputFormat::Auto => json::starts_with_object(&plain),
        format => format == InputFormat::Json,
    };
    let (shown, source) = if is_json {
        let strict = json::strict(&decoded.text);
        (None, Source::json(strict, options))
    } else {
        (
            Some(&*plain),
            Source::text(unwrap::unwrap(&plain, options), options),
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

/// Reads an input that holds one whole number and nothing else, such as an order.
/// A number too large for the result gives the largest result.
pub fn read_number(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<u64, ReadError> {
    let decoded =
        decode::decode(bytes, options.encoding).map_err(|fault| ReadError::new(name, "", fault))?;
    let plain = lookalike::normalise(&decoded.text);
    let digits = plain.trim();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        let fault = Fault::new(
            error::span_of(&plain, digits),
            "this should hold an order: one whole number",
        );
        return Err(ReadError::new(name, &plain, fault));
    }
    Ok(digits.parse().unwrap_or(u64::MAX))
}

/// The empty square of an order, under the rules in `options`.
pub fn empty_square(order: usize, options: &ReadOptions) -> Result<Entry, Remark> {
    let shape = Shape::square(order).map_err(|error| error.to_string())?;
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
    if let Some(guess) = decoded.doubtful_guess
        && text
            .get(fault.span.clone())
            .is_some_and(|place| !place.is_ascii())
    {
        let purpose = format!("if the encoding is not {}", guess.name());
        let cause = Remark::from(std::mem::take(&mut fault.cause.text));
        fault.cause = cause.advising(purpose, Setting::Encoding("LABEL".to_owned()));
    }
}
