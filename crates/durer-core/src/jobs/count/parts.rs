//! The searches that a count needs.
//!
//! The first counts the solutions. By Burnside's lemma, their classes under the rotations and
//! reflections number the mean, over all of those, of the solutions that each leaves as they are.
//! With distinct values only the identity leaves any. Otherwise each kind of symmetry is a search.

use std::ops::Range;

use super::outcome::Counted;
use crate::methods::Purpose;
use crate::model::symmetry::Symmetry;
use crate::model::{Count, Limit};
use crate::presolve::{Model, Problem};
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::select::{self, Chosen};

pub(super) const SQUARE_SYMMETRIES: u32 = Symmetry::COUNT as u32;
/// A symmetric grid has far fewer free cells, so all such searches get this share of the progress.
const SHARE_OF_SYMMETRIC_PARTS: f64 = 0.04;

pub(super) struct Part<'a> {
    whole: &'a Model<'a>,
    /// The grids that one symmetry keeps, in each part but the first.
    symmetric: Option<Model<'a>>,
    /// The number of rotations and reflections that keep just as many solutions as it counts.
    pub times: u32,
    progress: Range<f64>,
}

impl Part<'_> {
    pub(super) fn model(&self) -> &Model<'_> {
        self.symmetric.as_ref().unwrap_or(self.whole)
    }

    /// A method that is asked for is for the solutions themselves, and not for the symmetric ones.
    pub(super) fn control<'a>(&self, control: &Control<'a>) -> Control<'a> {
        match self.symmetric {
            Some(_) => control.quiet().with_any_method(),
            None => *control,
        }
    }

    /// The quickest way to count it.
    pub(super) fn choose(&self, control: &Control) -> Result<Chosen, Halt> {
        let control = self.control(control);
        let chosen = select::quickest(self.model(), Purpose::Count, f64::INFINITY, &control)?;
        control.announce(chosen.decision);
        Ok(chosen)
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

pub(super) fn of<'a>(whole: &'a Model, control: &Control) -> Result<Vec<Part<'a>>, Halt> {
    whole.require_every_solution(control)?;
    let mut first = Part {
        whole,
        symmetric: None,
        times: 1,
        progress: 0.0..1.0,
    };
    let (problem, shape) = (&whole.problem, whole.problem.puzzle.shape());
    if shape.order() == Some(1) {
        // All eight leave a single cell as it is.
        first.times = SQUARE_SYMMETRIES;
        return Ok(vec![first]);
    }
    if problem.pool.is_distinct() || problem.images().is_none() {
        return Ok(vec![first]);
    }

    let classes = symmetry_classes(problem);
    // Each symmetry has a copy of the system, with one more equation of two terms for each cell.
    Limit::Terms.admit(classes.len() * (whole.system(control)?.terms() + 2 * shape.cells()))?;
    if classes.is_empty() {
        return Ok(vec![first]);
    }
    first.progress.end -= SHARE_OF_SYMMETRIC_PARTS;
    let share = SHARE_OF_SYMMETRIC_PARTS / classes.len() as f64;
    let mut parts = Vec::new();
    for (index, class) in classes.into_iter().enumerate() {
        let symmetric = whole.symmetric(&class.sources, control)?;
        // A square of equal cells meets its lines. Other equations may rule symmetry out.
        if (shape.order().is_none() || problem.symmetries_of_rules.is_some())
            && let Err(Halt::Impossible(_)) = symmetric
                .system(control)?
                .echelon(|variable| variable, control)
        {
            continue;
        }
        let start = first.progress.end + index as f64 * share;
        parts.push(Part {
            whole,
            symmetric: Some(symmetric),
            times: class.size,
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
fn symmetry_classes(problem: &Problem) -> Vec<Class> {
    let Some(order) = problem.order_if_fully_symmetric() else {
        let others = problem.symmetries().into_iter().skip(1);
        return others.map(|sources| Class { sources, size: 1 }).collect();
    };
    let classes = Symmetry::CLASSES.map(|class| Class {
        sources: class.member.sources(order),
        size: class.size,
    });
    classes.into()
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
