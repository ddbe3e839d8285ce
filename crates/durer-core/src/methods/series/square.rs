//! A model in the terms of the search by whole lines.

use std::f64::consts::TAU;

use super::cases::CaseList;
use super::layout::Arrangement;
use super::listing::{Weighting, series};
use super::measures::WeightedValues;
use super::unequal::UnequalSums;
use crate::methods::mask::ValueSet;
use crate::methods::subsets::StepBudget;
use crate::presolve::Problem;

/// What a step of listing the series or the cases takes.
pub(super) const SECONDS_PER_STEP: f64 = 1e-8;

/// About how long it takes to list the series, or `None` if the method does not apply. The sums of
/// n values are taken to be normally distributed.
pub(crate) fn seconds_to_list(problem: &Problem) -> Option<f64> {
    let WeightedValues {
        order, measures, ..
    } = WeightedValues::new(problem)?;
    // Further measures leave so few series that it is worth a start at once.
    let [Weighting { of_values, of_line }] = &measures[..] else {
        return (!measures.is_empty()).then_some(0.0);
    };
    let (values, count) = (
        of_values.iter().map(|&it| it as f64),
        of_values.len() as f64,
    );
    let choices = |size: usize| {
        (0..size)
            .map(|it| (count - it as f64) / (it + 1) as f64)
            .product::<f64>()
    };
    let mean = values.clone().sum::<f64>() / count;
    let variance = values.map(|it| (it - mean).powi(2)).sum::<f64>() / count;
    let variance = order as f64 * variance * (count - order as f64) / (count - 1.0);
    let distance = *of_line as f64 - order as f64 * mean;
    let density = (-distance * distance / (2.0 * variance)).exp() / (TAU * variance).sqrt();
    let series = choices(order) * density;
    Some(SECONDS_PER_STEP * (choices(order.div_ceil(2)) + series))
}

/// The steps that listing may take.
pub(super) struct ListingBudgets<'a> {
    pub series: StepBudget<'a>,
    pub cases: StepBudget<'a>,
}

impl ListingBudgets<'_> {
    pub(super) fn steps(&self) -> u64 {
        self.series.steps.saturating_add(self.cases.steps)
    }
}

pub(super) struct Square<M> {
    pub values: Vec<i64>,
    pub layout: Arrangement<M>,
    /// The series that may be a row, a column or a diagonal, each list in ascending order.
    pub series: [Vec<M>; 3],
    /// How many of the blanks' greatest values each case settles.
    pub settled: usize,
    pub cases: CaseList<M>,
    /// What it took to list the series and the cases.
    pub seconds: f64,
}

impl<M: ValueSet> Square<M> {
    /// `None` if the series are too many for the budget, or for memory.
    pub(super) fn new(
        problem: &Problem,
        weights: WeightedValues,
        settled: usize,
        budgets: &mut ListingBudgets,
    ) -> Option<Self> {
        let (order, values, steps) = (weights.order, &weights.values, budgets.steps());
        let clues_in = |cells: &mut dyn Iterator<Item = usize>| {
            let clues = cells.filter_map(|cell| values.binary_search(&problem.given[cell]).ok());
            clues.map(M::of).fold(M::zero(), M::bitor)
        };
        let line = |start: usize, step: usize| clues_in(&mut (start..).step_by(step).take(order));
        let rows = Vec::from_iter((0..order).map(|row| line(row * order, 1)));
        let columns = Vec::from_iter((0..order).map(|column| line(column, order)));
        let has_diagonals = problem.puzzle.rules().has_diagonals();
        let mut diagonals = vec![line(0, order + 1), line(order - 1, order - 1)];
        diagonals.retain(|_| has_diagonals);
        let clues = clues_in(&mut (0..order * order));

        let (all, cases): (Vec<M>, _) = if weights.measures.is_empty() {
            let sums = UnequalSums::new(problem, &weights)?;
            (
                sums.series(&weights, &mut budgets.series)?,
                sums.cases(values.len()),
            )
        } else {
            let all = series(&weights.measures, order, &mut budgets.series)?;
            (
                all,
                CaseList::new(&weights.choices(), clues, settled, &mut budgets.cases),
            )
        };
        // A series can be a line only if it has just the clues of that line.
        let fitting = |lines: &Vec<M>| {
            let fits = |&series: &M| lines.contains(&(series & clues));
            Vec::from_iter(all.iter().copied().filter(fits))
        };
        Some(Self {
            series: [&rows, &columns, &diagonals].map(fitting),
            cases,
            seconds: (steps - budgets.steps() + 1) as f64 * SECONDS_PER_STEP,
            layout: Arrangement {
                order,
                has_diagonals,
                all_values: M::below(values.len()),
                clues_of_lines: [rows, columns],
                blanks: problem.blank_cells(),
            },
            values: weights.values,
            settled,
        })
    }
}
