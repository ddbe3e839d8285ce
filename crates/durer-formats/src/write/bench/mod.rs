//! The result of `bench`: `tables` for people, `records` as CSV, and `charts` as SVG.

mod bars;
mod charts;
mod plot;
mod records;
mod tables;

use std::io::{self, Write};

use super::format::Format;
use super::json;
use super::printer::Printer;
use crate::bench::Comparison;
use crate::results::BenchResult;

impl<W: Write> Printer<W> {
    /// Prints what a [`Benchmark`](crate::Benchmark) has measured. A speed-up is against the first
    /// strategy on the same puzzle.
    pub fn compared(&mut self, comparisons: &[Comparison]) -> io::Result<()> {
        let result = BenchResult::new(comparisons);
        match self.format {
            Format::Json => json::write_line(&mut self.out, &result),
            Format::Svg => self.out.write_all(charts::of(&result).as_bytes()),
            Format::Csv => records::write(&mut self.out, &result),
            _ => tables::write(&mut self.out, &result),
        }
    }
}
