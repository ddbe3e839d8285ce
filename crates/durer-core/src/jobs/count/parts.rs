//! The searches that a count needs.
//!
//! The first counts the solutions. By Burnside's lemma, their classes under the rotations and
//! reflections number the mean, over all of those, of the solutions that each leaves as they are.
//! With distinct values only the identity leaves any. Otherwise each kind of symmetry is a search.

use std::ops::Range;

use super::outcome::Counted;
use crate::model::Count;
use crate::model::symmetry::Symmetry;
use crate::model::{Limit, Shape};
use crate::presolve::{Equation, Problem, System, Term};
use crate::runtime::Halt;
use crate::runtime::algorithm::Strategy;
use crate::runtime::control::Control;
use crate::select::{self, Chosen};

pub(super) const SQUARE_SYMMETRIES: u32 = Symmetry::COUNT as u32;
/// A symmetric grid has far fewer free cells, so all such searches get this share of the progress.
const SHARE_OF_SYMMETRIC_PARTS: f64 = 0.04;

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
        select::counting(whole, &self.system, &self.control(control))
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
    let shape = problem.puzzle.shape();
    if shape.order() == Some(1) {
        // All eight leave a single cell as it is.
        first.times = SQUARE_SYMMETRIES;
        return Ok(vec![first]);
    }
    if problem.pool.is_distinct() || problem.puzzle.images().is_none() {
        return Ok(vec![first]);
    }

    let classes = symmetry_classes(shape);
    // Each symmetry has a copy of the system, with one more equation of two terms for each cell.
    Limit::Terms.admit(classes.len() * (first.system.terms() + 2 * shape.cells()))?;
    first.progress.end -= SHARE_OF_SYMMETRIC_PARTS;
    let share = SHARE_OF_SYMMETRIC_PARTS / classes.len() as f64;
    let mut parts = Vec::new();
    for (index, class) in classes.into_iter().enumerate() {
        let system = kept_by(&class.sources, &first.system);
        // A square of equal cells meets its lines. In another figure, they may rule symmetry out.
        if shape.order().is_none()
            && let Err(Halt::Impossible(_)) = system.echelon(|variable| variable, control)
        {
            continue;
        }
        let start = first.progress.end + index as f64 * share;
        parts.push(Part {
            system,
            times: class.size,
            is_first: false,
            progress: start..start + share,
        });
    }
    parts.insert(0, first);
    Ok(parts)
}

/// Symmetries that each keep equally many solutions.
struct Class {
    /// For one of them, the cell whose value moves to each cell.
    sources: Vec<usize>,
    size: u32,
}

/// All but the identity.
fn symmetry_classes(shape: &Shape) -> Vec<Class> {
    let Some(order) = shape.order() else {
        let others = shape.symmetries().into_iter().skip(1);
        return others.map(|sources| Class { sources, size: 1 }).collect();
    };
    let classes = Symmetry::CLASSES.map(|class| Class {
        sources: class.member.sources(order),
        size: class.size,
    });
    classes.into()
}

/// The system of the grids that equal their own image.
fn kept_by(sources: &[usize], system: &System) -> System {
    let mut system = system.clone();
    for (cell, &source) in sources.iter().enumerate() {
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
pub(super) fn outright(images: Option<u32>, total: Count) -> Counted {
    let whole = Subtotal {
        times: 1,
        solutions: total,
    };
    combine(images, vec![whole])
}

/// `images` is the number of rotations and reflections, if the classes are counted.
pub(super) fn combine(images: Option<u32>, mut subtotals: Vec<Subtotal>) -> Counted {
    let kept: Count = subtotals
        .iter()
        .map(|part| part.solutions.times(part.times.into()))
        .sum();
    let distinct = images.map(|images| kept.divided_by(images));
    Counted::Complete {
        total: subtotals.swap_remove(0).solutions,
        distinct,
        reason: None,
    }
}
