//! Text to puzzle, and result to text: all that a front end needs around [`durer_core`].
//!
//! An [`Entry`] is a puzzle and how its author wrote it. A [`Printer`] writes a result in any
//! [`Format`], and [`results`] has the same results as data. This solves a pasted puzzle:
//!
//! ```
//! use durer_core::{Control, solve};
//! use durer_formats::{Entry, Format, Printer, results::SolveResult};
//!
//! let entry: Entry = "8 ? ? / ? 5 7 / ? * ?".parse()?;
//! let report = solve(&entry.puzzle, &Control::default())?;
//! let seconds = 0.0; // The libraries read no clock.
//!
//! let mut text = Vec::new();
//! Printer::new(&mut text, Format::Text, false).solved(&entry, &report, "", seconds)?;
//! assert!(String::from_utf8(text)?.contains("* = 9"));
//!
//! let json = SolveResult::new(&entry, &report, seconds).to_string();
//! assert!(json.starts_with(r#"{"status":"unique","sum":15,"marked":{"*":9}"#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`read`] takes a file of any number of puzzles, and [`ReadOptions`] states rules for them. This
//! counts the squares of a kind, with progress:
//!
//! ```
//! use durer_core::{Control, count};
//! use durer_formats::{ReadOptions, read, results::CountResult};
//!
//! let options = ReadOptions::default().rule("kind", "pandiagonal")?;
//! let entries = read("example", b"4", &options)?;
//! let show = |share: f64| eprintln!("{:.0}%", 100.0 * share);
//! let report = count(&entries[0].puzzle, &Control::default().progress(&show))?;
//! let result = CountResult::new(&entries[0], &report, 0.0);
//! assert_eq!(result.distinct, Some(48.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The module [`job`] does each of the command's jobs whole, with its defaults and its advice.
//!
//! A message that suggests a way forward is a [`Remark`]. Its [`Advice`] is data, which a
//! [`Naming`] puts into the words of a front end.

mod advice;
mod algebra;
mod bench;
mod entry;
mod hints;
mod input_format;
pub mod job;
mod marks;
mod number;
mod read;
pub mod results;
mod shapes;
mod small_digits;
mod state;
mod text;
mod words;
mod worksheet;
mod write;

pub use advice::{Advice, Naming, Remark, Setting};
pub use bench::{BenchTask, Benchmark, Comparison, Refused};
pub use entry::{Assumption, Entry};
pub use input_format::InputFormat;
pub use read::{
    MOST_INPUT_BYTES, Orders, ReadError, ReadOptions, empty_puzzle, read, read_each, read_orders,
    read_values,
};
pub use state::{StateError, missing_shards, read_state, write_state};
pub use text::printable;
pub use words::{describe, why_impossible, why_no_construction, why_too_few, why_too_long};
pub use worksheet::Worksheet;
pub use write::{Format, Printer, Renderer};
// For Durer's own front ends, and no part of the API.
#[doc(hidden)]
pub use words::{open_bound, shard_ranges};
#[doc(hidden)]
pub use write::Diagram;
