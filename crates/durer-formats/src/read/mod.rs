//! One reader for every form of puzzle file.
//!
//! | Step | Modules |
//! |---|---|
//! | Bytes become plain text. | `decode` or `workbook`, then `lookalike` |
//! | The text is cut into rule lines, code, and rows of cells with their places. | `extract`, `row`, `token` |
//! | Rows gather into blocks, and text into the heading of a puzzle. | `document`, `block`, `heading`, `page` |
//! | Every plausible reading of a block is listed. | `readings` |
//! | The best is used, and a tie is refused. | `choose` |
//! | What the puzzle leaves unsaid is settled. | `sentences`, `settle` |
//!
//! JSON goes from `decode` through `json` to `settle`.
//!
//! An input is read twice, one puzzle at a time. The first pass, `survey`, finds any fault and
//! settles what depends on the whole input. The second hands the puzzles out. So a batch of any
//! length needs the memory of its text and of one puzzle.

mod arithmetic;
mod block;
mod choose;
mod condition;
mod copies;
mod decode;
mod document;
mod draft;
mod error;
mod expression;
mod extract;
mod figure;
mod heading;
mod json;
mod limits;
mod lookalike;
mod numbers;
mod options;
mod orders;
mod page;
mod pools;
mod readings;
mod row;
mod rules;
mod sentences;
mod settle;
mod spelling;
mod survey;
mod token;
mod value_file;
mod workbook;

use std::ops::ControlFlow;
use std::str::FromStr;

use durer_core::Shape;
pub use error::ReadError;
pub use limits::MOST_INPUT_BYTES;
pub use options::ReadOptions;
pub use orders::Orders;
pub use value_file::read_values;

use crate::advice::{Remark, Setting};
use crate::entry::Entry;
use crate::input_format::InputFormat;
use crate::text::quoted;
use draft::Draft;
use error::{Fault, Stop};
use extract::markup;
use survey::Source;

type EntrySink<'a> = &'a mut dyn FnMut(Entry) -> ControlFlow<()>;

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
    if bytes.len() > MOST_INPUT_BYTES {
        return Err(ReadError::of_whole(
            name,
            "the input is past the limit of 256 MiB".into(),
        ));
    }
    if workbook::is_workbook(bytes) {
        return read_workbook(name, bytes, options, &mut sink);
    }
    if options.sheet.is_some() {
        return Err(ReadError::of_whole(
            name,
            "a sheet is named, but this is no workbook".into(),
        ));
    }
    let (text, guess) = decode::decode(bytes, options.encoding);
    let read = Text::new(name, &text, options)?.read(guess.as_slice(), &mut sink);
    read.map(drop).map_err(|error| error.noting(guess))
}

/// Reads each sheet that holds a grid. All are checked before the first puzzle is given.
fn read_workbook(
    name: &str,
    bytes: &[u8],
    options: &ReadOptions,
    sink: EntrySink,
) -> Result<(), ReadError> {
    let whole = |cause| ReadError::of_whole(name, cause);
    let sheets = workbook::sheets(bytes, options.sheet.as_deref()).map_err(whole)?;
    let choice = (sheets.len() > 1).then(|| {
        Remark::from("the workbook has other sheets")
            .advising("to read just one", Setting::Sheet("NAME".to_owned()))
    });
    let (mut texts, mut notes) = (Vec::new(), Vec::new());
    for sheet in sheets.iter().filter(|sheet| !sheet.text.is_empty()) {
        let text = Text::new(
            &format!("{name}, sheet {}", sheet.name),
            &sheet.text,
            options,
        )?;
        let refused = |fault| text.error(fault).noting(choice.clone());
        match text.source.first_draft().map_err(refused)? {
            Some(draft) if draft.rows == 0 && choice.is_some() => {
                let cause =
                    "this sheet states rules but holds no grid; move them to the grid's sheet";
                return Err(refused(Fault::new(draft.span, cause)));
            }
            Some(_) => texts.push((text, &sheet.name)),
            None => notes.push(
                format!(
                    "the sheet {} holds no grid, and is left out",
                    quoted(&sheet.name)
                )
                .into(),
            ),
        }
    }
    if texts.is_empty() {
        return Err(whole("no sheet of this workbook holds a grid".into()));
    }
    for (text, name) in &texts {
        let mut titled = |mut entry: Entry| {
            entry.title = entry.title.or((texts.len() > 1).then(|| name.to_string()));
            sink(entry)
        };
        if text.read(&notes, &mut titled)?.is_break() {
            break;
        }
    }
    Ok(())
}

/// A text without its markup.
struct Text<'a> {
    name: String,
    source: Source<'a>,
    /// With its comments, for the excerpt in an error. JSON is shown as it is read.
    shown: Option<String>,
    options: &'a ReadOptions,
}

impl<'a> Text<'a> {
    fn new(name: &str, text: &str, options: &'a ReadOptions) -> Result<Self, ReadError> {
        let chosen = options.chosen_lines(text);
        let plain = lookalike::normalise(&chosen);
        let is_json = match options.format {
            InputFormat::Auto => json::starts_with_object(&plain),
            format => format == InputFormat::Json,
        };
        let (source, shown) = if is_json {
            (Source::new(json::strict(&chosen), is_json, options), None)
        } else {
            let shown = markup::without_tables(&plain)
                .map_err(|fault| ReadError::new(name, &plain, fault))?;
            let source = Source::new(markup::unwrap(&shown, options), is_json, options);
            let differs = source.as_str() != shown;
            (source, differs.then(|| shown.into_owned()))
        };
        Ok(Self {
            name: name.to_owned(),
            source,
            shown,
            options,
        })
    }

    /// Each puzzle gets the `notes`.
    fn read(&self, notes: &[Remark], sink: EntrySink) -> Result<ControlFlow<()>, ReadError> {
        let result = self.source.for_each_draft(&mut |mut draft| {
            draft.notes.extend_from_slice(notes);
            match sink(settle::settle(draft, self.source.as_str(), self.options)?) {
                ControlFlow::Continue(()) => Ok(()),
                ControlFlow::Break(()) => Err(Stop::Enough),
            }
        });
        match result {
            Ok(()) => Ok(ControlFlow::Continue(())),
            Err(Stop::Enough) => Ok(ControlFlow::Break(())),
            Err(Stop::Fault(fault)) => Err(self.error(fault)),
        }
    }

    fn error(&self, fault: Fault) -> ReadError {
        let shown = self.shown.as_deref().unwrap_or(self.source.as_str());
        ReadError::new(&self.name, shown, fault)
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
    let (text, _) = decode::decode(bytes, options.encoding);
    let chosen = options.chosen_lines(&text);
    let plain = lookalike::normalise(&chosen);
    orders::orders(&plain).map_err(|fault| ReadError::new(name, &plain, fault))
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
