//! Text to puzzle, and result to text.
//!
//! ```
//! use durer_formats::{ReadOptions, read};
//!
//! let entries = read("example", "8 ? ? / ? 5 7 / ? ? ?".as_bytes(), &ReadOptions::default())?;
//! assert_eq!(entries[0].puzzle.shape().order(), Some(3));
//! # Ok::<(), durer_formats::ReadError>(())
//! ```

mod advice;
mod entry;
mod number;
mod read;
mod state;
mod text;
mod write;

pub use advice::{Advice, Naming, Remark, Setting};
pub use entry::{Assumption, Entry};
pub use read::{
    InputFormat, MOST_INPUT_BYTES, ReadError, ReadOptions, empty_square, read, read_each,
    read_number,
};
pub use state::{StateError, read_state, write_state};
pub use text::printable;
pub use write::{BenchRow, Format, Printer, describe, shard_ranges, why_impossible};
