//! The searches that a count needs.
//!
//! The first counts the solutions. By Burnside's lemma, their classes under the eight rotations and
//! reflections number the mean, over those eight, of the solutions that each leaves as they are.
//! With distinct values only the identity leaves any. Otherwise each kind of symmetry is a search.

use std::ops::Range;

use super::number::Count;
use super::outcome::Counted;
use crate::algebra::{Equation, Halt, Problem, System, Term};
use crate::algorithm::Strategy;
use crate::auto::{self, Chosen};
use crate::control::Control;
use crate::model::Limit;
use crate::model::symmetry::{Symmetry, SymmetryClass};

pub(super) const SYMMETRIES: u32 = Symmetry::COUNT as u32;
/// A symmetric square has far fewer free cells, so each such search is given this share of the
/// progress.
const SHARE_OF_SYMMETRIC_PART: f64 = 0.01;

pub(super) struct Part {
    pub system: System,
    /// The number of rotations and reflections that keep just as many solutions as it counts.
    pub times: u32,
    is_first: bool,
    progress: Range<f64>,
}

impl Part {
    /// A named strategy is for the solutions themselves, and not for the symmetric ones.
    pub(super) fn control<'a>(&self, control: &Control<'a>) -> Control<'a> {
        if self.is_first {
            *control
        } else {
            control.quiet().strategy(Strategy::Auto)
        }
    }

    /// The quickest way to count it. Only the first part is the whole problem.
    pub(super) fn choose<'a>(
        &self,
        problem: &'a Problem,
        control: &Control,
    ) -> Result<Chosen<'a>, Halt> {
        let whole = self.is_first.then_some(problem);
        auto::counting(whole, &self.system, &self.control(control))
    }

    /// Passes the part's progress on as the count's, if that is wanted.
    pub(super) fn reporting<'a>(
        &self,
        control: &Control<'a>,
        report: &'a (dyn Fn(f64) + Sync),
    ) -> Control<'a> {
        if control.wants_progress() {
            self.control(control).progress(report)
        } else {
            self.control(control)
        }
    }

    /// The share of the whole count that is done, when this share of the part is.
    pub(super) fn overall(&self, share: f64) -> f64 {
        self.progress.start + share * (self.progress.end - self.progress.start)
    }
}

pub(super) fn of(problem: &Problem, control: &Control) -> Result<Vec<Part>, Halt> {
    let system = System::new(problem, control)?;
    system.require_every_solution()?;
    let mut first = Part {
        system,
        times: 1,
        is_first: true,
        progress: 0.0..1.0,
    };
    let order = match problem.puzzle.shape().order() {
        // All eight leave a single cell as it is.
        Some(1) => {
            return Ok(vec![Part {
                times: SYMMETRIES,
                ..first
            }]);
        }
        Some(order) if problem.puzzle.is_empty_square() && !problem.pool.is_distinct() => order,
        _ => return Ok(vec![first]),
    };
    // Each symmetry has a copy of the system, with one more equation of two terms for each cell.
    Limit::Terms.admit(Symmetry::CLASSES.len() * (first.system.terms() + 2 * order * order))?;
    first.progress.end -= SHARE_OF_SYMMETRIC_PART * Symmetry::CLASSES.len() as f64;
    let mut start = first.progress.end;
    let mut parts = Vec::new();
    for SymmetryClass {
        member,
        size: times,
    } in Symmetry::CLASSES
    {
        let system = kept_by(member, order, &first.system);
        parts.push(Part {
            system,
            times,
            is_first: false,
            progress: start..start + SHARE_OF_SYMMETRIC_PART,
        });
        start += SHARE_OF_SYMMETRIC_PART;
    }
    parts.insert(0, first);
    Ok(parts)
}

/// The system of the squares that equal their own image. A square of equal cells meets the added
/// equations, so they never contradict.
fn kept_by(symmetry: Symmetry, order: usize, system: &System) -> System {
    let mut system = system.clone();
    for cell in 0..order * order {
        let source = symmetry.source(order, cell);
        if source != cell {
            system.equations.push(Equation {
                terms: vec![Term::new(cell, 1), Term::new(source, -1)],
                constant: 0,
            });
        }
    }
    system
}

/// What one part has counted.
pub(super) struct Subtotal {
    pub times: u32,
    pub solutions: Count,
}

/// Only the first part counts solutions.
pub(super) fn stopped(subtotals: Vec<Subtotal>) -> Counted {
    let at_least = subtotals
        .into_iter()
        .next()
        .map_or(Count::default(), |first| first.solutions);
    Counted::Stopped { at_least }
}

/// The outcome of a total that needed no search, and in which no solution is its own image.
pub(super) fn outright(has_classes: bool, total: Count) -> Counted {
    let whole = Subtotal {
        times: 1,
        solutions: total,
    };
    combine(has_classes, vec![whole])
}

pub(super) fn combine(has_classes: bool, mut subtotals: Vec<Subtotal>) -> Counted {
    let kept: Count = subtotals
        .iter()
        .map(|part| part.solutions.times(part.times.into()))
        .sum();
    let distinct = has_classes.then(|| kept.divided_by(SYMMETRIES));
    Counted::Complete {
        total: subtotals.swap_remove(0).solutions,
        distinct,
        reason: None,
    }
}
