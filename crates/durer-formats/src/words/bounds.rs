//! How far the search for the least or the greatest sum, or product, has come.

use durer_core::{Extreme, Report, Solved, SumBounds};

use crate::entry::Entry;

/// What is made least or greatest.
pub(crate) fn measure_name(extreme: Extreme) -> &'static str {
    if extreme.is_of_product() {
        "product"
    } else {
        "sum"
    }
}

/// A few words for a progress bar.
pub(crate) fn standing(
    entry: &Entry,
    extreme: Extreme,
    SumBounds { bound, best }: SumBounds,
) -> String {
    let trying = format!("trying the {} {}", measure_name(extreme), entry.show(bound));
    match best {
        Some(best) => format!("{trying}; the best so far is {}", entry.show(best)),
        None => format!("{trying}; no solution so far"),
    }
}

/// A clause on the bound, if the search was stopped before its proof was done.
pub fn open_bound(entry: &Entry, report: &Report<Solved>) -> Option<String> {
    let optimum = report.outcome.solution().and_then(|it| it.optimum);
    let bound = report
        .bound
        .filter(|_| optimum.is_none_or(|it| !it.is_proved))?;
    let rules = entry.puzzle.rules();
    let name = match optimum {
        Some(optimum) => measure_name(optimum.extreme),
        None if !rules.has_products() => "sum",
        None if !rules.has_equal_sums() => "product",
        None => "total",
    };
    Some(format!(
        "no solution has a better {name} than {}",
        entry.show(bound)
    ))
}
