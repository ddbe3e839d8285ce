//! A model in the terms of the search by whole lines.

use super::cases::CaseList;
use super::layout::Arrangement;
use super::listing::{Measure, series};
use crate::methods::mask::ValueSet;
use crate::methods::subsets::StepBudget;
use crate::presolve::{BLANK, Problem};

/// Below this order, two lines are most of the square.
const LEAST_ORDER: usize = 3;
/// What a step of listing the series or the cases takes.
pub(super) const SECONDS_PER_STEP: f64 = 1e-8;

/// The clues and the pool together in ascending order, if the method applies.
pub(super) fn values(problem: &Problem) -> Option<Vec<i64>> {
    let order = problem.plain_order().filter(|&it| it >= LEAST_ORDER)?;
    let is_whole = problem.scale.integer_sum(order, problem.sum?).is_integer();
    let pool = &problem.pool;
    let clues = problem.given.iter().copied().filter(|&it| it != BLANK);
    let room = u128::BITS as usize;
    if !is_whole || pool.repeats || pool.cut_off || problem.blanks == 0 {
        return None;
    }
    let mut values = Vec::from_iter(clues.chain(pool.iter()).take(room + 1));
    values.sort_unstable();
    let is_distinct = values.is_sorted_by(|one, next| one < next);
    (is_distinct && (order * order..=room).contains(&values.len())).then_some(values)
}

/// About how long it takes to list the series. `None` if the method does not apply. The sums of n values are taken to be normally distributed.
pub(crate) fn seconds_to_list(problem: &Problem) -> Option<f64> {
    let values = Vec::from_iter(values(problem)?.into_iter().map(|it| it as f64));
    let (count, order) = (values.len() as f64, problem.plain_order()?);
    let choices = |size: usize| {
        (0..size)
            .map(|it| (count - it as f64) / (it + 1) as f64)
            .product::<f64>()
    };
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / count;
    let variance = order as f64 * variance * (count - order as f64) / (count - 1.0);
    let distance = problem.row_total()? as f64 - order as f64 * mean;
    let density =
        (-distance * distance / (2.0 * variance)).exp() / (std::f64::consts::TAU * variance).sqrt();
    let series = choices(order) * density;
    Some(SECONDS_PER_STEP * (choices(order.div_ceil(2)) + series))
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
        values: Vec<i64>,
        settled: usize,
        [for_series, for_cases]: &mut [StepBudget; 2],
    ) -> Option<Self> {
        let steps = [for_series.steps, for_cases.steps];
        let (order, total) = (problem.plain_order()?, problem.row_total()?);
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

        let sum = Measure {
            of_values: values.clone(),
            of_line: total,
        };
        let all: Vec<M> = series(&[sum], order, for_series)?;
        // A series can be a line only if it has just the clues of that line.
        let fitting = |lines: &Vec<M>| {
            Vec::from_iter(
                all.iter()
                    .copied()
                    .filter(|&it| lines.contains(&(it & clues))),
            )
        };
        let grid = (order * order, total.checked_mul(order as i64)?);
        Some(Self {
            series: [&rows, &columns, &diagonals].map(fitting),
            cases: CaseList::new(&values, clues, grid, settled, for_cases),
            seconds: (1 + (steps[0] - for_series.steps) + (steps[1] - for_cases.steps)) as f64
                * SECONDS_PER_STEP,
            layout: Arrangement {
                order,
                has_diagonals,
                clues_of_lines: [rows, columns],
                blanks: problem.blank_cells(),
            },
            values,
            settled,
        })
    }
}
