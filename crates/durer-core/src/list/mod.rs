//! Streams a puzzle's solutions.

mod endless;
mod neighbours;
mod ordered;

use std::ops::ControlFlow;

use crate::algebra::{Halt, Problem, Space, System, entropy};
use crate::model::symmetry::{is_least, least_image};
use crate::model::{Error, Puzzle, Reason, Value, Values};
use crate::search::{Effort, Engine};
use crate::solve::quick_solution;
use crate::{Control, Report, Strategy};

/// The slices of work, of about a millisecond each, that may go into a solution to list first.
const LEAD_SLICES: u64 = 300;

/// Which solutions to list, and in what order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// Only the least of each square's eight images: Frénicle's form. The square must have no clues.
    pub distinct: bool,
    /// In lexicographic order, by rows.
    pub sorted: bool,
}

/// How a list ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Listed {
    /// Every solution was listed, and there was at least one.
    Complete,
    /// The sink asked for no more.
    Enough,
    /// There is no solution.
    Impossible(Reason),
    /// The stop signal came first.
    Stopped,
}

type Sink<'a> = &'a mut dyn FnMut(&[i64]) -> ControlFlow<()>;

/// Gives each solution to `sink` once, on the calling thread, in bounded memory.
/// The order does not depend on the number of threads.
pub fn list(
    puzzle: &Puzzle,
    listing: Listing,
    control: &Control,
    mut sink: impl FnMut(&[Value]) -> ControlFlow<()>,
) -> Result<Report<Listed>, Error> {
    if listing.distinct && !(puzzle.shape().order().is_some() && puzzle.is_blank()) {
        return Err(Error::invalid(
            "only a square with no clues can be listed up to rotation and reflection",
        ));
    }
    let mut nodes = 0;
    let outcome = match stream(puzzle, listing, control, &mut sink, &mut nodes) {
        Ok(outcome) => outcome,
        Err(Halt::Impossible(reason)) => Listed::Impossible(reason),
        Err(Halt::Stopped) => Listed::Stopped,
        Err(Halt::Refused(error)) => return Err(error),
    };
    Ok(Report { outcome, nodes })
}

fn stream(
    puzzle: &Puzzle,
    listing: Listing,
    control: &Control,
    sink: &mut dyn FnMut(&[Value]) -> ControlFlow<()>,
    nodes: &mut u64,
) -> Result<Listed, Halt> {
    if puzzle.rules().values == Values::Any {
        let space = Space::new(puzzle, control)?;
        if space.free() > 0 {
            return Err(Error::Infinite.into());
        }
        let _ = sink(&space.example()?);
        return Ok(Listed::Complete);
    }
    let problem = Problem::new(puzzle, control)?;
    let mut any = false;
    let mut values = Vec::new();
    let mut deliver = |filled: &[i64]| {
        any = true;
        values.clear();
        values.extend(
            problem
                .grid(filled)
                .map(|integer| problem.units.value(integer)),
        );
        sink(&values)
    };
    let order = puzzle.shape().order().unwrap_or(0);
    let wanted = |filled: &[i64]| !listing.distinct || is_least(order, filled);
    if !listing.sorted && control.strategy == Strategy::Auto && entropy::is_out_of_reach(&problem) {
        let mut sift = |filled: &[i64]| {
            if wanted(filled) {
                deliver(filled)
            } else {
                ControlFlow::Continue(())
            }
        };
        if let Some(outcome) = endless::stream(&problem, control, &mut sift) {
            return Ok(outcome);
        }
    }
    let system = System::new(&problem, control)?;
    system.require_every_solution()?;
    let engine = if listing.sorted {
        Engine::sorted(&system, control)?
    } else {
        Engine::new(&system, Effort::Prompt, control)?
    };
    // The last resort may walk for ever before its first solution, so the solver's is listed ahead of it.
    let mut lead = None;
    if engine.is_last_resort() && !listing.sorted {
        lead = quick_solution(&problem, LEAD_SLICES, control);
    }
    if listing.distinct {
        lead = lead.map(|solution| least_image(order, &solution));
    }
    if lead
        .as_deref()
        .is_some_and(|solution| deliver(solution).is_break())
    {
        return Ok(Listed::Enough);
    }
    let wanted = |filled: &[i64]| wanted(filled) && lead.as_deref() != Some(filled);
    match ordered::stream(
        &engine,
        system.variables,
        &wanted,
        control,
        &mut deliver,
        nodes,
    ) {
        Listed::Complete if !any => Err(Reason::Exhausted {
            nodes: (*nodes).max(1),
        }
        .into()),
        outcome => Ok(outcome),
    }
}
