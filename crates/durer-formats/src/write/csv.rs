//! Fields of CSV.

use csv::{QuoteStyle, Terminator, WriterBuilder};

/// Enough for most records; a longer one is written in parts.
const BUFFER_BYTES: usize = 128;

/// The fields with commas between them, quoted where they must be, and with no line end.
pub(super) fn fields(fields: &[&str]) -> String {
    record(fields, QuoteStyle::Necessary)
}

/// A user's text as one quoted field. A spreadsheet would run a text that starts like a formula,
/// so that gets an apostrophe before it.
pub(super) fn guarded(text: &str) -> String {
    let looks_like_a_formula = text.starts_with(['=', '+', '-', '@', '\t', '\r']);
    let guard = if looks_like_a_formula { "'" } else { "" };
    record(&[&format!("{guard}{text}")], QuoteStyle::Always)
}

fn record(fields: &[&str], quoting: QuoteStyle) -> String {
    const IN_MEMORY: &str = "a vector takes every write";
    let mut writer = WriterBuilder::new()
        .quote_style(quoting)
        .terminator(Terminator::Any(b'\n'))
        .buffer_capacity(BUFFER_BYTES)
        .from_writer(Vec::new());
    writer.write_record(fields).expect(IN_MEMORY);
    let mut record = writer.into_inner().expect(IN_MEMORY);
    record.pop();
    String::from_utf8(record).expect("quoting adds only ASCII")
}
