//! The complete method that a job gets: the quickest, the first to hand, or that of a stored split.

use super::chosen::{Chosen, Origin};
use super::features::Features;
use super::sampling::Sampling;
use super::selection::Selection;
use super::table::{MethodRow, TABLE};
use super::tuning;
use crate::methods::{Purpose, Split};
use crate::model::Error;
use crate::presolve::Model;
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::runtime::forecast::Forecast;

/// The enumerator that is quickest to its end. The job is done only if it takes under
/// `most_seconds`, so no more than a share of those goes into the choice.
pub(crate) fn quickest(
    model: &Model,
    purpose: Purpose,
    most_seconds: f64,
    control: &Control,
) -> Result<Chosen, Halt> {
    let longest_sample = match purpose {
        Purpose::Count | Purpose::Estimate => tuning::MOST_SECONDS_TO_SAMPLE_COUNT,
        Purpose::Solve | Purpose::List | Purpose::SortedList => tuning::MOST_SECONDS_TO_SAMPLE_LIST,
    };
    let sampling = Sampling {
        selection: &Selection::new(model, purpose, control),
        most_seconds,
        longest_sample,
        runs: 1.0,
    };
    sampling.quickest()
}

/// The enumerator that would be quickest to show that there is no solution, by a brief sample.
/// The choice is to serve this many `runs` on similar models. `None` if no search could end.
pub(crate) fn quickest_proof(
    model: &Model,
    runs: f64,
    control: &Control,
) -> Result<Option<Chosen>, Halt> {
    let selection = &Selection::new(model, Purpose::Count, control);
    let features = &selection.features;
    if features.blanks > tuning::MOST_PLANNED_VARIABLES
        || features.log10_solutions() > Some(tuning::LOG10_WITHIN_REACH)
        || model.is_cut_off(control)?
    {
        return Ok(None);
    }
    let sampling = Sampling {
        selection,
        most_seconds: f64::INFINITY,
        longest_sample: tuning::MOST_SECONDS_TO_SAMPLE_LIST,
        runs,
    };
    match sampling.quickest() {
        Err(Halt::Refused(_)) => Ok(None),
        chosen => Ok(Some(chosen?).filter(|it| it.forecast.is_some_and(|it| !it.is_lower_bound))),
    }
}

/// Whether a complete search of the model would soon end.
pub(crate) fn has_quick_proof(model: &Model, control: &Control) -> Result<bool, Halt> {
    let chosen = quickest_proof(model, 1.0, &control.quiet())?;
    Ok(chosen.is_some_and(|it| it.seconds() < tuning::LONGEST_AWAITED_PROOF))
}

/// An enumerator like an earlier one, for another model, with no sampling.
pub(crate) fn like(
    origin: Origin,
    model: &Model,
    control: &Control,
) -> Result<Option<Chosen>, Halt> {
    if model.is_cut_off(control)? {
        return Ok(None);
    }
    let selection = Selection::new(model, origin.request.purpose, control);
    selection.ready(
        origin.method,
        origin.request,
        "it was the quickest for a similar puzzle",
    )
}

/// The method that was asked for, or else the tree that the rules name, with no sampling.
pub(crate) fn first_tree(
    model: &Model,
    purpose: Purpose,
    control: &Control,
) -> Result<Chosen, Halt> {
    let selection = Selection::new(model, purpose, control);
    match control.required() {
        Some(name) => selection.required(name),
        None => selection.first_tree(),
    }
}

/// The enumerator that follows a stored split, whichever one this release would choose. Where
/// several methods have the split, one that was asked for goes first, and one left out goes last.
pub(crate) fn resume(model: &Model, split: &Split, control: &Control) -> Result<Chosen, Halt> {
    let constraints = model.constraints();
    let has_split = |row: &&MethodRow| row.method.splits().contains(&split.name.as_str());
    let mut rows = Vec::from_iter(
        TABLE
            .iter()
            .filter(has_split)
            .filter(|row| row.method.enforces_all(&constraints)),
    );
    let is_required = |row: &MethodRow| control.required() == Some(row.method.name());
    rows.sort_by_cached_key(|row| (!is_required(row), !control.allows(row.method.name())));
    for row in rows {
        match row.method.resume(model, split, control) {
            Ok(Some(enumerator)) => {
                let origin = Origin {
                    method: row.method,
                    request: Purpose::Count.into(),
                };
                return Ok(Chosen::new(
                    origin,
                    enumerator,
                    "it follows the stored split",
                ));
            }
            Err(Halt::Refused(Error::TooWide)) if !is_required(row) => {}
            other => _ = other?,
        }
    }
    Err(Split::misfit().into())
}

/// For a count that is too large to sample, if it is clear without that that it is hopeless.
pub(crate) fn forecast_of_large(model: &Model, control: &Control) -> Option<Forecast> {
    let features = Features::of(model, control);
    // Where lines depend on each other, the guess at the solutions is far too low. But no search
    // finishes a shape that is too large to plan, and has fewer clues than a square has in a row.
    let is_vast = features.is_regular()
        && features.plain_order.is_none()
        && !features.repeats
        && features.blanks > tuning::MOST_PLANNED_VARIABLES
        && features.cells - features.blanks < features.cells.isqrt();
    let forecast = if is_vast {
        Forecast::PAST_SAMPLING
    } else if features.order.is_some() && features.blanks > tuning::MOST_SAMPLED_BLANKS {
        Forecast::of_solutions(
            features
                .log10_solutions()
                .filter(|&it| it > tuning::LOG10_WITHIN_REACH)?,
        )
    } else {
        return None;
    };
    (!is_taken_outright(model, Purpose::Count, control)).then_some(forecast)
}

/// Whether some enumerator suits the model so well that it needs no comparison.
pub(super) fn is_taken_outright(model: &Model, purpose: Purpose, control: &Control) -> bool {
    let selection = Selection::new(model, purpose, control);
    matches!(selection.outright(), Ok(Some(_)))
}
