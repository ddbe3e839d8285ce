//! Tightens a budget by the fact that the cells cannot all have their cheapest value.
//!
//! Giving different values to the cells at the least cost is the assignment problem. The Hungarian
//! method solves it by putting a price on each value that is in demand. A price is also the multiple
//! of "this value has so many copies" that must be added to the budget to prove that least cost.

use super::budget::SumBudget;
use super::propagation::Propagation;
use crate::jobs::export::BooleanModel;
use crate::presolve::Term;
use crate::runtime::control::Control;

/// `None` if the values may repeat, if the numbers grow too large, or after the stop signal.
pub(super) fn with_prices(
    budget: &SumBudget,
    model: &BooleanModel,
    propagation: &Propagation,
    control: &Control,
) -> Option<SumBudget> {
    if model.copies.is_empty() {
        return None;
    }
    let is_open = |boolean: usize| propagation.value(boolean).is_none();
    let cells = model.variables[..model.cells]
        .iter()
        .map(|cell| cell.booleans.clone());
    let cells = Vec::from_iter(cells.filter(|booleans| booleans.clone().any(is_open)));
    // The place in the pool of each copy that is left. More are made up if they are too few.
    let mut copies = Vec::new();
    for (place, &constraint) in model.copies.iter().enumerate() {
        let row = &model.constraints[constraint].row;
        let is_true = |term: &&Term<i128>| propagation.value(term.variable) == Some(true);
        let left = row.constant.unsigned_abs() as usize - row.terms.iter().filter(is_true).count();
        copies.extend(std::iter::repeat_n(place, left.min(cells.len())));
    }
    let too_dear = budget.slack() + 1;
    let costs_of = |cell: usize| {
        let mut costs =
            Vec::from_iter(copies.iter().map(|place| match cells[cell].start + place {
                boolean if is_open(boolean) => too_dear.min(-budget.row.coefficient(boolean)),
                _ => too_dear,
            }));
        costs.resize(copies.len().max(cells.len()), too_dear);
        costs
    };
    let costs = Vec::from_iter((0..cells.len()).map(costs_of));
    let mut priced = Vec::from_iter(copies.iter().zip(prices(&costs, control)?));
    priced.dedup_by_key(|(place, _)| **place);
    let multiple = |(&place, price): (&usize, i128)| {
        let constraint = model.copies[place];
        let sign = if model.constraints[constraint].is_equation {
            -1
        } else {
            1
        };
        Term::new(constraint, sign * price)
    };
    let combination = budget
        .combination
        .iter()
        .copied()
        .chain(priced.into_iter().map(multiple));
    SumBudget::new(combination.collect(), model, propagation)
}

/// By column: the prices at which each row's cheapest column can be its own. The rows come in one
/// at a time, each by the cheapest chain of moves that ends in a free column.
fn prices(costs: &[Vec<i128>], control: &Control) -> Option<Vec<i128>> {
    let columns = costs.first().map_or(0, Vec::len);
    let (mut prices, mut owners) = (vec![0; columns], vec![None::<usize>; columns]);
    for (newcomer, own_costs) in costs.iter().enumerate() {
        if control.stopped() {
            return None;
        }
        // Dijkstra's algorithm. Each column has its distance, and the column before it in the chain.
        let mut distances = Vec::from_iter(
            own_costs
                .iter()
                .zip(&prices)
                .map(|(cost, price)| cost + price),
        );
        let (mut before, mut is_reached) = (vec![None; columns], vec![false; columns]);
        let mut last = loop {
            let unreached = (0..columns).filter(|&column| !is_reached[column]);
            let nearest =
                unreached.min_by_key(|&column| (distances[column], owners[column].is_some()))?;
            let Some(owner) = owners[nearest] else {
                break nearest;
            };
            is_reached[nearest] = true;
            let start = distances[nearest] - costs[owner][nearest] - prices[nearest];
            for column in 0..columns {
                let distance = start + costs[owner][column] + prices[column];
                if distance < distances[column] {
                    (distances[column], before[column]) = (distance, Some(nearest));
                }
            }
        };
        for column in (0..columns).filter(|&column| is_reached[column]) {
            prices[column] += distances[last] - distances[column];
        }
        while let Some(earlier) = before[last] {
            (owners[last], last) = (owners[earlier], earlier);
        }
        owners[last] = Some(newcomer);
    }
    Some(prices)
}
