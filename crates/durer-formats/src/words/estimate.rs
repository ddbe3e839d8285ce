//! An estimate, which is always labelled as one.

use std::f64::consts::LN_10;

use durer_core::Estimate;

use crate::advice::{Naming, Setting};
use crate::text::grouped;

/// The decimals of the mantissa, in an estimate that has an error.
const DECIMALS: usize = 4;

/// The estimate in sentences, or why there is none.
pub(crate) fn outcome(estimate: &Estimate, naming: Naming) -> String {
    if let Some(figure) = figure(estimate) {
        let what = match estimate.log10_distinct {
            Some(_) => "squares, up to rotation and reflection",
            None => "solutions",
        };
        let source = match estimate.samples {
            0 => "The count is quick, so that is exact but for rounding".to_owned(),
            samples => format!(
                "That is one standard error, from {} Monte Carlo samples",
                grouped(samples)
            ),
        };
        return format!("Estimate: {figure} {what}.\n{source}.");
    }
    let time_limit = (naming.setting)(&Setting::TimeLimit);
    let samples = (naming.setting)(&Setting::Samples);
    let advice = format!("raise {time_limit} or {samples}");
    match headline(estimate) {
        Some(f64::NEG_INFINITY) => "No estimate is needed: there is no solution.".to_owned(),
        Some(log10) => format!(
            "Rough estimate: {}. The budget is too small for a sound error; {advice}.",
            scientific(log10, 0)
        ),
        None => format!("No estimate: the budget is too small to reach a solution; {advice}."),
    }
}

/// Such as `1.7745e19 ± 0.31%`, if there are solutions and the error is known.
pub(crate) fn figure(estimate: &Estimate) -> Option<String> {
    let log10 = headline(estimate)?;
    if log10 == f64::NEG_INFINITY {
        return None;
    }
    // To first order, an error in the natural logarithm is the relative error.
    let percent = 100.0 * estimate.log10_error? * LN_10;
    Some(format!("{} ± {percent:.2}%", scientific(log10, DECIMALS)))
}

/// The classes of an empty square, and else the solutions.
fn headline(estimate: &Estimate) -> Option<f64> {
    estimate.log10_distinct.or(estimate.log10_total)
}

/// The number with this logarithm, which may be too large for a float.
fn scientific(log10: f64, decimals: usize) -> String {
    let exponent = log10.floor();
    // Rounding may carry the mantissa to 10, which its own exponent then shows.
    let mantissa = format!("{:.decimals$e}", 10f64.powf(log10 - exponent));
    match mantissa.strip_suffix("e1") {
        Some(digits) => format!("{digits}e{}", exponent as i64 + 1),
        None => format!("{}e{}", mantissa.trim_end_matches("e0"), exponent as i64),
    }
}

#[test]
fn a_mantissa_that_rounds_to_ten_carries() {
    assert_eq!(scientific(880f64.log10(), 4), "8.8000e2");
    assert_eq!(scientific(980f64.log10(), 0), "1e3");
}
