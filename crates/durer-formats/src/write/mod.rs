//! Results to text, in each output format.
//!
//! `printer` holds the [`Printer`], and a file for each job adds that job's method to it. JSON is
//! a type of [`results`](crate::results), which `json` writes. In any other format, `draw` turns a
//! grid into a `frame` and rows of cells, which `row` spells as text and `svg` as a picture. A
//! figure that is drawn with its lines is a `diagram`, for `svg` or `tikz`.
//! `records` writes the grids of a long list on any thread.

mod bench;
mod check;
mod count;
mod csv;
mod diagram;
mod draw;
mod estimate;
mod explain;
mod filling;
mod format;
mod frame;
mod generate;
mod json;
mod list;
mod markup;
mod minizinc;
mod picture;
mod printer;
mod puzzle_file;
mod records;
mod response;
mod row;
mod solve;
mod svg;
mod tex;
mod tikz;
mod worksheet;

pub use diagram::Diagram;
pub use format::Format;
pub use printer::Printer;
pub use records::Renderer;
