//! The result of `count` and of `merge`.

use std::io::{self, Write};

use durer_core::{Counted, Report};

use super::format::Format;
use super::json;
use super::printer::Printer;
use crate::entry::Entry;
use crate::results::CountResult;
use crate::words;

impl<W: Write> Printer<W> {
    /// Prints the outcome of counting. A partial count is never printed as the total.
    ///
    /// A merge has no `entry`, and names the shards that are `missing`.
    pub fn counted(
        &mut self,
        entry: Option<&Entry>,
        report: &Report<Counted>,
        missing: &[u32],
        seconds: f64,
    ) -> io::Result<()> {
        match (self.format, &report.outcome) {
            (Format::Json, _) => {
                let mut result = CountResult::of(entry, report, missing, seconds);
                json::word_reason(&mut result.reason, self.naming, "");
                json::write_line(&mut self.out, &result)
            }
            (Format::Text, outcome) => {
                if let Some(entry) = entry {
                    self.begin(entry)?;
                    self.assumed_rules(entry)?;
                }
                let text = words::count::outcome(entry, outcome, missing, self.naming);
                writeln!(self.out, "{text}")
            }
            (_, Counted::Complete { total, .. }) => writeln!(self.out, "{total}"),
            (_, Counted::Infinite { .. }) => writeln!(self.out, "infinite"),
            // A script would take a bare number for the total.
            _ => Ok(()),
        }
    }
}
