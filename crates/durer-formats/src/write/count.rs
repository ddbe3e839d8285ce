//! The result of `count`.

use std::io::{self, Write};

use durer_core::{Count, Counted, Report};
use serde_json::json;

use super::words::{grouped, shard_ranges, why_impossible};
use super::{Format, Printer, json};
use crate::Entry;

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
        let mut object = json!({"status": "stopped", "total": null, "distinct": null});
        let (text, plain) = match &report.outcome {
            Counted::Complete {
                total,
                distinct,
                reason,
                ..
            } => {
                object = json!({"status": "complete", "total": total.to_string(), "distinct": distinct.as_ref().map(Count::to_string)});
                let noun = if *total == 1.into() {
                    "solution"
                } else {
                    "solutions"
                };
                let detail = match (entry.zip(reason.as_ref()), distinct) {
                    (Some((entry, reason)), _) => {
                        let reason = why_impossible(entry, reason).worded(self.naming);
                        object["reason"] = reason.as_str().into();
                        format!(": {reason}")
                    }
                    (None, Some(distinct)) => {
                        format!(", or {} up to rotation and reflection", grouped(distinct))
                    }
                    (None, None) => String::new(),
                };
                (
                    format!("{} {noun}{detail}.", grouped(total)),
                    Some(total.to_string()),
                )
            }
            Counted::Infinite { free, .. } => {
                (object["status"], object["free"]) = ("infinite".into(), (*free).into());
                let plural = if *free == 1 { "" } else { "s" };
                (
                    format!("Infinitely many solutions, with {free} free parameter{plural}."),
                    Some("infinite".to_owned()),
                )
            }
            Counted::Shard { subtotal, .. } => {
                (object["status"], object["subtotal"]) =
                    ("complete".into(), subtotal.to_string().into());
                (
                    format!(
                        "This shard is done, with a subtotal of {}. {} adds up all the shards.",
                        grouped(subtotal),
                        (self.naming.job)("merge")
                    ),
                    None,
                )
            }
            Counted::Stopped { at_least, .. } if !missing.is_empty() => {
                (object["at_least"], object["missing"]) =
                    (at_least.to_string().into(), missing.into());
                (
                    format!(
                        "Missing or unfinished shards: {}\nSo far there are at least {} solutions.",
                        shard_ranges(missing),
                        grouped(at_least)
                    ),
                    None,
                )
            }
            Counted::Stopped { at_least, .. } => {
                object["at_least"] = at_least.to_string().into();
                (
                    format!(
                        "Stopped before the end. There are at least {} solutions.",
                        grouped(at_least)
                    ),
                    None,
                )
            }
            _ => return Ok(()),
        };
        object["stats"] = json::stats(report.nodes, seconds);
        match self.format {
            Format::Json => self.object(&object),
            Format::Text => entry
                .map_or(Ok(()), |entry| self.begin(entry))
                .and_then(|()| writeln!(self.out, "{text}")),
            _ => plain.map_or(Ok(()), |total| writeln!(self.out, "{total}")),
        }
    }
}
