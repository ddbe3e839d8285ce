//! The sizes that the reader does not go past. Each bounds its time or its memory.

use durer_core::Limit;

/// The largest input: 256 MiB.
pub const MOST_INPUT_BYTES: usize = 256 << 20;

/// A few bytes can ask for an empty grid of millions of cells, so the puzzles of one input are
/// held to the cells that the largest input could spell out.
pub(super) const MOST_INPUT_CELLS: usize = MOST_INPUT_BYTES / 2;
pub(super) const TOO_MANY_INPUT_CELLS: &str =
    "the puzzles up to here are past the limit of 2^27 cells in one input";

pub(super) const WIDEST_GRID: usize = Limit::Order.most() as usize;

/// The cells of the largest square, which a flat list puts in one row.
pub(super) const MOST_ROW_CELLS: usize = WIDEST_GRID * WIDEST_GRID;
pub(super) const TOO_MANY_ROW_CELLS: &str = "this row is past the limit of 9,000,000 cells";

/// A block of rows is long from this many cells on, which take about 20 MB. Its front is cut off.
pub(super) const LONG_BLOCK_CELLS: usize = 1 << 18;

/// The cells that may be held before they make a puzzle: the largest square as triples, and more.
pub(super) const MOST_HELD_CELLS: usize = 28_000_000;
pub(super) const TOO_MANY_HELD_CELLS: &str =
    "these rows are past the limit of 28,000,000 cells for one puzzle";

/// A workbook is held whole, and may unpack to far more than its own size.
pub(super) const MOST_UNPACKED_BYTES: u64 = 64 << 20;
pub(super) const MOST_SHEET_CELLS: u64 = 4_000_000;
pub(super) const TOO_LARGE_SHEET: &str = "this workbook is past the limit of 64 MiB unpacked, \
     or of 4,000,000 cells in a sheet; save the grid as CSV";

pub(super) const DEEPEST_BRACKETS: usize = 32;
pub(super) const TOO_DEEP: &str = "brackets are nested past the limit of 32";

/// The notes on one puzzle's lines of text.
pub(super) const MOST_NOTES: usize = 20;
