//! Makes the search by whole lines ready, in the narrowest masks that hold its values.

use rand::Rng;

use super::filter::{ImageFilter, is_built_in};
use super::finder::UnitsInTurn;
use super::measures::{MOST_VALUES, WeightedValues};
use super::square::{ListingBudgets, SECONDS_PER_STEP, Square};
use super::unequal::UnequalSums;
use super::units::SeriesUnits;
use crate::methods::Enumerator;
use crate::methods::mask::ValueSet;
use crate::methods::subsets::StepBudget;
use crate::presolve::{Model, Problem, System};
use crate::runtime::Halt;
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::Finder;

/// The series and the cases are listed in at most this many steps, which take some seconds.
pub(super) const MOST_STEPS: u64 = 1 << 29;
/// Where nothing is sampled, the sets of values are listed for only this many steps. A finder makes
/// do with those, and an enumerator that lacks some leaves the values open.
pub(super) const STEPS_FOR_FEW_CASES: u64 = 1 << 19;
/// A finder, and a list, cut their cases into parts until they have about this many units.
const UNITS_WITHOUT_SPLIT: usize = 1024;
/// A finder takes a product's first cases, until they use this many values more than the grid has.
const SPARE_DIVISORS_OF_FINDER: usize = 15;

#[derive(Clone, Copy)]
pub(super) struct Preparation {
    /// How many of the blanks' greatest values each case settles.
    pub settled: usize,
    /// The parts of each case, if they are stored.
    pub parts: Option<usize>,
    /// The steps for listing the series, and for listing the cases.
    pub series: u64,
    pub cases: u64,
    pub most_divisors: usize,
    pub is_paired: bool,
}

pub(super) struct Prepared {
    pub enumerator: Box<dyn Enumerator>,
    /// Whether it has every solution.
    pub is_whole: bool,
    cases: u64,
    parts: u64,
}

impl Preparation {
    pub(super) fn whole(problem: &Problem) -> Self {
        Self {
            settled: problem.blanks,
            parts: None,
            series: MOST_STEPS,
            cases: MOST_STEPS,
            most_divisors: MOST_VALUES,
            is_paired: false,
        }
    }

    pub(super) fn of_finder(problem: &Problem) -> Self {
        Self {
            cases: STEPS_FOR_FEW_CASES,
            most_divisors: (problem.given.len() + SPARE_DIVISORS_OF_FINDER)
                .clamp(u64::BITS as usize, MOST_VALUES),
            ..Self::whole(problem)
        }
    }

    pub(super) fn prepare(
        self,
        model: &Model,
        control: &Control,
    ) -> Result<Option<Prepared>, Halt> {
        let [series, cases] = [self.series, self.cases].map(|steps| StepBudget {
            steps,
            control: *control,
        });
        let needs_filter = !model.constraints().into_iter().all(is_built_in);
        let tested = needs_filter.then(|| model.system(control)).transpose()?;
        let ready = self.within(
            &model.problem,
            tested,
            &mut ListingBudgets { series, cases },
        );
        if control.stopped() {
            return Err(Halt::Stopped);
        }
        Ok(ready)
    }

    /// Each square is `tested` against that system.
    fn within(
        self,
        problem: &Problem,
        tested: Option<&System>,
        budgets: &mut ListingBudgets,
    ) -> Option<Prepared> {
        let (mut weights, mut has_all, mut steps) = (WeightedValues::new(problem)?, true, 0);
        if problem.product.is_some() && self.settled == problem.blanks {
            has_all = weights.keep_used(self.most_divisors, &mut budgets.cases);
            steps = self.cases - std::mem::replace(&mut budgets.cases.steps, self.cases);
        }
        let mut bits = weights.values.len();
        if weights.measures.is_empty() {
            bits = bits.saturating_add(UnequalSums::new(problem, &weights)?.len());
        }
        let seconds = steps as f64 * SECONDS_PER_STEP;
        let mut prepared = if bits <= u64::BITS as usize {
            self.with_units(
                Square::<u64>::new(problem, weights, self.settled, budgets)?,
                tested,
                seconds,
            )?
        } else if bits <= MOST_VALUES {
            self.with_units(
                Square::<u128>::new(problem, weights, self.settled, budgets)?,
                tested,
                seconds,
            )?
        } else {
            return None;
        };
        prepared.is_whole &= has_all;
        Some(prepared)
    }

    /// `seconds` went into the choice of its values.
    fn with_units<M: ValueSet>(
        self,
        mut square: Square<M>,
        tested: Option<&System>,
        seconds: f64,
    ) -> Option<Prepared> {
        square.seconds += seconds;
        let filter = match tested {
            Some(system) => Some(ImageFilter::new(system, &square.layout.group())?),
            None => None,
        };
        let mut units = SeriesUnits {
            square,
            filter,
            parts: 1,
            is_paired: self.is_paired,
        };
        units.parts = self.parts.unwrap_or(units.parts_for(UNITS_WITHOUT_SPLIT));
        Some(Prepared {
            is_whole: units.square.cases.is_whole && !self.is_paired,
            cases: units.square.cases.listed.len() as u64,
            parts: units.parts as u64,
            enumerator: Box::new(units),
        })
    }
}

impl Prepared {
    /// Every case has one part opened before any has a second. The cases of small values, which
    /// have the most series, come first.
    pub(super) fn finder<'a>(
        &'a self,
        mut random: Random,
        control: Control<'a>,
    ) -> Box<dyn Finder + 'a> {
        let Self { cases, parts, .. } = *self;
        let first_part = random.random_range(0..parts);
        let unit = move |turn| turn % cases * parts + (turn / cases + first_part) % parts;
        let units = Box::new((0..cases * parts).map(unit));
        Box::new(UnitsInTurn::new(
            &*self.enumerator,
            units,
            self.is_whole,
            control,
        ))
    }
}
