//! The complete method that a job gets: the quickest, the first to hand, or that of a stored split.

use super::chosen::Chosen;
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
    let selection = Selection::new(model, purpose, control);
    let sampling = Sampling {
        selection: &selection,
        most_seconds,
    };
    let chosen = match selection.without_comparison()? {
        Some(chosen) => sampling.with_forecast(chosen)?,
        None => sampling.compare(sampling.with_forecast(selection.first_tree()?)?)?,
    };
    if control.stopped() {
        return Err(Halt::Stopped);
    }
    Ok(chosen)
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
                return Ok(Chosen::new(
                    row.method,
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
