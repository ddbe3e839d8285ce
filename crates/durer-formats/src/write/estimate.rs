//! The result of `estimate`, which is always labelled as one.

use std::io::{self, Write};

use durer_core::Estimate;

use super::format::Format;
use super::json;
use super::printer::Printer;
use crate::results::EstimateResult;
use crate::words;

impl<W: Write> Printer<W> {
    /// Prints an estimate with its error, or says that the budget was too small for one.
    pub fn estimated(&mut self, estimate: &Estimate, seconds: f64) -> io::Result<()> {
        match (self.format, words::estimate::figure(estimate)) {
            (Format::Json, _) => {
                let result = EstimateResult::worded(estimate, seconds, self.naming);
                json::write_line(&mut self.out, &result)
            }
            (Format::Plain, Some(figure)) => writeln!(self.out, "estimate {figure}"),
            _ => writeln!(
                self.out,
                "{}",
                words::estimate::outcome(estimate, self.naming)
            ),
        }
    }
}
