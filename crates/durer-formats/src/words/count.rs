//! The outcome of a count, and why one is not started. A partial count is never called the total.

use durer_core::{Counted, Forecast, Puzzle, Rules};

use super::reason::why_impossible;
use crate::advice::{Advice, Naming, Remark, Setting};
use crate::entry::Entry;
use crate::text::{grouped, joined, plural, plural_ending};

/// The total's source is magicsquare6.net.
const ABOUT_ORDER_6: &str = "\
A cluster could do it in shards, as docs/long-counts.md explains.
The published total is H. Mino's, from GPUs, and Durer has not rerun it:
17,753,889,197,660,635,632 up to rotation and reflection";

const SECONDS_PER_DAY: f64 = 86_400.0;
const DAYS_PER_YEAR: f64 = 365.25;
/// A longer count is started only on purpose.
const MOST_DAYS: f64 = 30.0;
/// From this power of ten on, years are written with an exponent.
const LEAST_EXPONENT: f64 = 6.0;

/// Why a count with this forecast should not be started and what to do instead, or `None` if it
/// takes under a month here. `clock` gives the seconds since any fixed moment.
pub fn why_too_long(
    puzzle: &Puzzle,
    forecast: Forecast,
    clock: &dyn Fn() -> f64,
) -> Option<Remark> {
    // No machine is so slow that a shorter count is worth timing it for.
    if forecast.seconds() < SECONDS_PER_DAY {
        return None;
    }
    if forecast.log10_seconds == f64::INFINITY {
        let cause = "its search is too large even to sample".to_owned();
        return Some(refusal(puzzle, cause));
    }
    let log10_days = forecast.here(clock).log10_seconds - SECONDS_PER_DAY.log10();
    if log10_days <= MOST_DAYS.log10() {
        return None;
    }
    let roughly = if forecast.is_lower_bound {
        "over"
    } else {
        "about"
    };
    let time = format!("{roughly} {} on this machine", duration(log10_days));
    Some(refusal(puzzle, format!("it would take {time}")))
}

fn refusal(puzzle: &Puzzle, cause: String) -> Remark {
    let mut remark = Remark::from(format!("this count is out of reach: {cause}"));
    let is_empty = puzzle.is_blank() && puzzle.formulas().is_empty();
    let order =
        (puzzle.shape().order()).filter(|_| is_empty && *puzzle.rules() == Rules::default());
    if order == Some(6) {
        remark.text += &format!(".\n{ABOUT_ORDER_6}");
    }
    remark.advice = vec![
        Advice::Run {
            purpose: "to estimate the count".to_owned(),
            job: "estimate",
            order,
        },
        Advice::set("to start all the same", Setting::State("DIR".to_owned())),
        Advice::set("to count for a while", Setting::TimeLimit),
    ];
    remark
}

/// To one or two digits, since a forecast is no better.
fn duration(log10_days: f64) -> String {
    let log10_years = log10_days - DAYS_PER_YEAR.log10();
    if log10_years >= LEAST_EXPONENT {
        return format!("10^{} years", log10_years.round());
    }
    let (log10, unit) = if log10_years >= 2f64.log10() {
        (log10_years, "years")
    } else {
        (log10_days, "days")
    };
    let step = 10f64.powf((log10.floor() - 1.0).max(0.0));
    let rounded = (10f64.powf(log10) / step).round() * step;
    format!("{} {unit}", grouped(rounded as u64))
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
                let has_rules = entry.is_some_and(|it| !it.puzzle.rules().conditions.is_empty());
                let images = if has_rules {
                    "the rotations and reflections that keep the rules"
                } else {
                    "rotation and reflection"
                };
                format!("{solutions}, or {distinct} up to {images}.")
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
    }
}
