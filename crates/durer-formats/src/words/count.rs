//! The outcome of a count, and why one is not started. A partial count is never called the total.

use durer_core::{Counted, Puzzle, Rules, out_of_reach};

use super::names::unworded;
use super::reason::why_impossible;
use crate::advice::{Advice, Naming, Remark, Setting};
use crate::entry::Entry;
use crate::text::{grouped, joined, plural, plural_ending};

/// The source is magicsquare6.net. The second run corrected faults of the first.
const PUBLISHED_FOR_ORDER_6: &str = "\
The published figure, not computed here, is 17,753,889,197,660,635,632 up to rotation and reflection
(H. Mino, in two GPU runs, of 80,000 and 54,000 hours)";

/// Why a count should not be started and what to do instead, or `None` if it is within reach.
pub fn why_out_of_reach(puzzle: &Puzzle) -> Option<Remark> {
    let order = puzzle.shape().order()?;
    if !out_of_reach(puzzle) {
        return None;
    }
    let mut remark = Remark::from(
        "this count is out of reach: there are so many squares that it would take years",
    );
    let is_published = order == 6 && puzzle.is_blank() && *puzzle.rules() == Rules::default();
    if is_published {
        remark.text += &format!(".\n{PUBLISHED_FOR_ORDER_6}");
    }
    remark.advice = vec![
        Advice::Run {
            purpose: "to estimate the empty square".to_owned(),
            job: "estimate",
            order: Some(order),
        },
        Advice::set("to start all the same", Setting::State("DIR".to_owned())),
        Advice::set("to count for a while", Setting::TimeLimit),
    ];
    Some(remark)
}

/// Ascending shards as Slurm writes them, such as `0-3,7`.
pub fn shard_ranges(shards: &[u32]) -> String {
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let runs = shards.chunk_by(|one, next| one.checked_add(1) == Some(*next));
    joined(",", runs.map(range))
}

/// The outcome in sentences. A merge has no `entry`, and names the shards that are `missing`.
pub(crate) fn outcome(
    entry: Option<&Entry>,
    counted: &Counted,
    missing: &[u32],
    naming: Naming,
) -> String {
    match counted {
        Counted::Complete {
            total,
            distinct,
            reason,
            ..
        } => {
            let ending = plural_ending(*total == 1.into());
            let solutions = format!("{} solution{ending}", grouped(total));
            if let (Some(entry), Some(reason)) = (entry, reason) {
                let reason = why_impossible(entry, reason).worded(naming);
                format!("{solutions}: {reason}.")
            } else if let Some(distinct) = distinct {
                let distinct = grouped(distinct);
                format!("{solutions}, or {distinct} up to rotation and reflection.")
            } else {
                format!("{solutions}.")
            }
        }
        Counted::Infinite { free, .. } => {
            let parameters = plural(*free, "free parameter");
            format!("Infinitely many solutions, with {parameters}.")
        }
        Counted::Shard { subtotal, .. } => format!(
            "This shard is done, with a subtotal of {}. {} adds up all the shards.",
            grouped(subtotal),
            (naming.job)("merge")
        ),
        Counted::Stopped { at_least, .. } if missing.is_empty() => format!(
            "Stopped before the end. There are at least {} solutions.",
            grouped(at_least)
        ),
        Counted::Stopped { at_least, .. } => format!(
            "Missing or unfinished shards: {}\nSo far there are at least {} solutions.",
            shard_ranges(missing),
            grouped(at_least)
        ),
        other => unworded(other),
    }
}
