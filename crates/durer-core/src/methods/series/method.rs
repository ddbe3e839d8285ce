//! The search by whole lines as a method: when it applies, and how it is made ready.

use rand::Rng;

use super::finder::UnitsInTurn;
use super::square::{SECONDS_PER_STEP, Square, values};
use super::units::{FIRST_LINE, Parameters, SeriesUnits};
use crate::methods::mask::ValueSet;
use crate::methods::method::Ready;
use crate::methods::subsets::StepBudget;
use crate::methods::{Enumerator, Method, Purpose, Request, Split, Workspace};
use crate::model::Constraint;
use crate::presolve::{Model, Problem};
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::Finder;

/// The series and the cases are listed in at most this many steps, which take some seconds.
const MOST_STEPS: u64 = 1 << 29;
/// Where nothing is sampled, the sets of values are listed for only this many steps. A finder makes
/// do with those, and an enumerator that lacks some leaves the values open.
const STEPS_FOR_FEW_CASES: u64 = 1 << 19;
/// A finder, and a list, cut their cases into parts until they have about this many units.
const UNITS_WITHOUT_SPLIT: usize = 1024;
/// A list writes out every symmetry, and a semi-magic square may have too many.
const MOST_LISTED_SYMMETRIES: u32 = 50_000;

pub(crate) struct BySeries;

impl BySeries {
    /// The first variant has a case for each set of values, and the second leaves most open.
    pub(crate) const VARIANTS: u64 = 2;
}

impl Method for BySeries {
    fn name(&self) -> Algorithm {
        Algorithm("series")
    }

    fn scope(&self) -> &'static str {
        "it is for magic and semi-magic squares with a known sum, up to 128 distinct values, \
         and up to two million sets of values that have that sum"
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::AllDifferent => true,
            Constraint::Linear(equalities) => equalities.are_plain(),
        }
    }

    fn enumerator(
        &self,
        model: &Model,
        request: Request,
        control: &Control,
    ) -> Ready<dyn Enumerator> {
        let problem = &model.problem;
        // With no clue to start from, the search starts from the greatest value.
        let fewest_settled = usize::from(problem.blanks == problem.given.len());
        let steps = request.planning_seconds() / SECONDS_PER_STEP;
        let ready = |settled, steps| prepare(problem, settled, None, steps, control);
        let ready = match (control.required(), request.variant) {
            (Some(_), _) => match ready(problem.blanks, [MOST_STEPS, STEPS_FOR_FEW_CASES])? {
                Some(Prepared {
                    is_whole: false, ..
                }) => ready(fewest_settled, [MOST_STEPS; 2])?,
                ready => ready,
            },
            (None, 0) => ready(problem.blanks, [steps as u64; 2])?,
            (None, _) => ready(fewest_settled, [steps as u64; 2])?,
        };
        let is_list = matches!(request.purpose, Purpose::List | Purpose::SortedList);
        let suits = |it: &Prepared| {
            it.is_whole
                && !(is_list && it.enumerator.group().order() > MOST_LISTED_SYMMETRIES.into())
        };
        Ok(ready.filter(suits).map(|it| it.enumerator))
    }

    fn splits(&self) -> &'static [&'static str] {
        &[FIRST_LINE]
    }

    fn resume(&self, model: &Model, split: &Split, control: &Control) -> Ready<dyn Enumerator> {
        let (Parameters { settled, parts }, problem) = (split.parameters()?, &model.problem);
        let has_start = settled > 0 || problem.blanks < problem.given.len();
        if !has_start || settled > problem.blanks || parts == 0 {
            return Ok(None);
        }
        let ready = prepare(problem, settled, Some(parts), [MOST_STEPS; 2], control)?;
        Ok(ready.filter(|it| it.is_whole).map(|it| it.enumerator))
    }

    fn finder<'a>(
        &self,
        workspace: &'a Workspace,
        mut random: Random,
        control: Control<'a>,
    ) -> Ready<dyn Finder + 'a> {
        let problem = &workspace.model.problem;
        let steps = [MOST_STEPS, STEPS_FOR_FEW_CASES];
        let ready = workspace
            .shared(|| prepare(problem, problem.blanks, None, steps, &workspace.control))?;
        let Some(Prepared {
            enumerator,
            is_whole,
            cases,
            parts,
        }) = ready
        else {
            return Ok(None);
        };
        // Every case has one part opened before any has a second. The cases of small values, which
        // have the most series, come first.
        let (cases, parts) = (*cases, *parts);
        let first_part = random.random_range(0..parts);
        let unit = move |turn| turn % cases * parts + (turn / cases + first_part) % parts;
        let units = Box::new((0..cases * parts).map(unit));
        Ok(Some(Box::new(UnitsInTurn::new(
            &**enumerator,
            units,
            *is_whole,
            control,
        ))))
    }
}

struct Prepared {
    enumerator: Box<dyn Enumerator>,
    /// Whether it has every case.
    is_whole: bool,
    cases: u64,
    parts: u64,
}

/// `steps` are for the series, and for the cases.
fn prepare(
    problem: &Problem,
    settled: usize,
    parts: Option<usize>,
    steps: [u64; 2],
    control: &Control,
) -> Result<Option<Prepared>, Halt> {
    let mut budgets = steps.map(|steps| StepBudget {
        steps,
        control: *control,
    });
    let ready = values(problem).and_then(|values| {
        if values.len() <= u64::BITS as usize {
            with_parts(
                Square::<u64>::new(problem, values, settled, &mut budgets)?,
                parts,
            )
        } else {
            with_parts(
                Square::<u128>::new(problem, values, settled, &mut budgets)?,
                parts,
            )
        }
        .into()
    });
    if control.stopped() {
        return Err(Halt::Stopped);
    }
    Ok(ready)
}

fn with_parts<M: ValueSet>(square: Square<M>, parts: Option<usize>) -> Prepared {
    let mut units = SeriesUnits { square, parts: 1 };
    units.parts = parts.unwrap_or(units.parts_for(UNITS_WITHOUT_SPLIT));
    Prepared {
        is_whole: units.square.cases.is_whole,
        cases: units.square.cases.listed.len() as u64,
        parts: units.parts as u64,
        enumerator: Box::new(units),
    }
}
