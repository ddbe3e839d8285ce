//! How far the search for the least or the greatest sum has come.

use durer_core::{Report, Solved, SumBounds};

use crate::entry::Entry;

/// A few words for a progress bar.
pub(crate) fn standing(entry: &Entry, SumBounds { bound, best }: SumBounds) -> String {
    let bound = entry.show(bound);
    match best {
        Some(best) => format!(
            "trying the sum {bound}; the best so far is {}",
            entry.show(best)
        ),
        None => format!("trying the sum {bound}; no solution so far"),
    }
}

/// A clause on the bound, if the search was stopped before its proof was done.
pub fn open_bound(entry: &Entry, report: &Report<Solved>) -> Option<String> {
    let optimum = report.outcome.solution().and_then(|it| it.optimum);
    let bound = report
        .bound
        .filter(|_| optimum.is_none_or(|it| !it.is_proved))?;
    Some(format!(
        "no solution has a better sum than {}",
        entry.show(bound)
    ))
}
