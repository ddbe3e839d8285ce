//! The result of `estimate`, which is always labelled as one.

use std::f64::consts::LN_10;
use std::io::{self, Write};

use durer_core::Estimate;
use serde_json::json;

use super::words::grouped;
use super::{Format, Printer, json};
use crate::Setting;

impl<W: Write> Printer<W> {
    /// Prints an estimate with its error, or says that the budget was too small for one.
    pub fn estimated(&mut self, estimate: &Estimate, seconds: f64) -> io::Result<()> {
        let budgets = [Setting::TimeLimit, Setting::Samples]
            .each_ref()
            .map(self.naming.setting);
        let advice = format!("raise {}", budgets.join(" or "));
        let text = match (estimate.log10_distinct, estimate.log10_error) {
            (Some(f64::NEG_INFINITY), _) => {
                "No estimate is needed: there is no such square.".to_owned()
            }
            (Some(log10), Some(error)) if self.format == Format::Plain => {
                format!(
                    "estimate {} ± {:.2}%",
                    scientific(log10, 4),
                    100.0 * error * LN_10
                )
            }
            (Some(log10), Some(error)) => format!(
                "Estimate: {} ± {:.2}% squares, up to rotation and reflection.\nThat is one standard error, from {} Monte Carlo samples.",
                scientific(log10, 4),
                100.0 * error * LN_10,
                grouped(estimate.samples)
            ),
            (Some(log10), None) => format!(
                "Rough estimate: {}. The budget is too small for a sound error; {advice}.",
                scientific(log10, 0)
            ),
            (None, _) => {
                format!("No estimate: the budget is too small to reach a magic square; {advice}.")
            }
        };
        if self.format != Format::Json {
            return writeln!(self.out, "{text}");
        }
        let status = match (estimate.log10_distinct, estimate.log10_error) {
            (Some(f64::NEG_INFINITY), _) => "none",
            (_, Some(_)) => "estimate",
            (_, None) => "stopped",
        };
        self.object(&json!({
            "status": status,
            "log10_distinct": estimate.log10_distinct,
            "log10_error": estimate.log10_error,
            "samples": estimate.samples,
            "text": text,
            "stats": {"seconds": json::rounded(seconds)},
        }))
    }
}

fn scientific(log10: f64, decimals: usize) -> String {
    // Rounding may carry the mantissa to 10, which its own exponent then shows.
    let mantissa = format!("{:.decimals$e}", 10f64.powf(log10 - log10.floor()));
    let (digits, carry) = mantissa.split_once('e').unwrap_or((&mantissa, "0"));
    format!(
        "{digits}e{}",
        log10.floor() as i64 + i64::from(carry == "1")
    )
}
