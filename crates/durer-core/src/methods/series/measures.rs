//! A problem's values, and what each of its lines must add up to.
//!
//! A bimagic line has two sums: of its values, and of their squares. A line with a known product
//! has one for the exponents of each prime, and a sum of logarithms, which orders the values.

use super::cases::Choices;
use super::listing::Weighting;
use crate::methods::subsets::StepBudget;
use crate::model::Side;
use crate::model::factors::{exponent_in, prime_factors};
use crate::presolve::Problem;

/// Below this order, two lines are most of the square.
const LEAST_ORDER: usize = 3;
/// The bits of the widest mask.
pub(super) const MOST_VALUES: usize = u128::BITS as usize;
/// A product's divisors may be this many, since its cases seldom use more than a few of them.
const MOST_DIVISORS: usize = 1 << 13;
/// A prime's logarithm is rounded to this many parts of 1.
const PARTS_OF_LOGARITHM: f64 = (1u64 << 43) as f64;

pub(super) struct WeightedValues {
    pub order: usize,
    /// The integers of the clues and of the pool, in ascending order.
    pub values: Vec<i64>,
    /// The first one ascends. There is none if the lines must have different sums.
    pub measures: Vec<Weighting>,
    /// The places of the clues among the values.
    pub clues: Vec<usize>,
}

impl WeightedValues {
    /// `None` if the method does not apply.
    pub(super) fn new(problem: &Problem) -> Option<Self> {
        let (puzzle, pool) = (&problem.puzzle, &problem.pool);
        let order = puzzle.shape().order().filter(|&it| it >= LEAST_ORDER)?;
        let most = problem.product.map_or(MOST_VALUES, |_| MOST_DIVISORS);
        if pool.repeats || pool.cut_off || problem.blanks == 0 || order * order > MOST_VALUES {
            return None;
        }
        let clues = problem.clues();
        let mut values = Vec::from_iter(clues.clone().chain(pool.iter()).take(most + 1));
        values.sort_unstable();
        let is_distinct = values.is_sorted_by(|one, next| one < next);
        if !is_distinct || !(order * order..=most).contains(&values.len()) {
            return None;
        }

        let mut measures = Vec::new();
        if puzzle.has_line_sum() {
            let total = problem.scale.integer_sum(order, problem.sum?);
            measures.push(Weighting {
                of_values: values.clone(),
                of_line: problem.row_total().filter(|_| total.is_integer())?,
            });
        }
        for side in puzzle.side_constraints() {
            if let Side::Powers(power) = side {
                measures.push(powers(problem, &values, power)?);
            }
        }
        if puzzle.rules().has_products() {
            measures.extend(exponents(problem, &values)?);
        }
        let fits = |it: &Weighting| it.of_line.checked_mul(2 * order as i64).is_some();
        measures.iter().all(fits).then(|| Self {
            order,
            clues: clues
                .map(|clue| values.partition_point(|&it| it < clue))
                .collect(),
            values,
            measures,
        })
    }

    pub(super) fn choices(&self) -> Choices<'_> {
        Choices::new(&self.measures, self.order, &self.clues)
    }

    /// Keeps the values of the first cases, up to `most` of them. Returns whether those were all
    /// the cases.
    pub(super) fn keep_used(&mut self, most: usize, budget: &mut StepBudget) -> bool {
        let mut kept = self.clues.clone();
        let mut is_kept = Vec::from_iter((0..self.values.len()).map(|it| kept.contains(&it)));
        let blanks = self.order * self.order - kept.len();
        let ended = self.choices().for_each(blanks, budget, &mut |chosen| {
            for &place in chosen {
                if !std::mem::replace(&mut is_kept[place], true) {
                    (kept.len() < most).then(|| kept.push(place))?;
                }
            }
            Some(())
        });
        kept.sort_unstable();
        let columns = self.measures.iter_mut().map(|it| &mut it.of_values);
        for numbers in columns.chain([&mut self.values]) {
            *numbers = kept.iter().map(|&place| numbers[place]).collect();
        }
        for clue in &mut self.clues {
            *clue = kept.partition_point(|place| place < clue);
        }
        ended.is_some()
    }
}

fn powers(problem: &Problem, values: &[i64], power: u32) -> Option<Weighting> {
    Some(Weighting {
        of_line: problem.total_of_powers(power).ok()??.try_into().ok()?,
        of_values: values
            .iter()
            .map(|it| it.checked_pow(power))
            .collect::<Option<_>>()?,
    })
}

/// The logarithms are made from the exponents, so equal products have exactly equal sums of them.
fn exponents(problem: &Problem, values: &[i64]) -> Option<Vec<Weighting>> {
    let product = problem
        .product
        .filter(|_| problem.has_positive_integers())?;
    let product = u64::try_from(product).ok().filter(|&it| it > 0)?;
    let numbers = values.iter().map(|&it| problem.scale.numerator(it) as u64);
    if numbers.clone().any(|it| product % it != 0) {
        return None;
    }
    let mut logarithms = Weighting {
        of_values: vec![0; values.len()],
        of_line: 0,
    };
    let mut measures = Vec::new();
    // A large prime rules the most cases out, so it is tested first.
    for (prime, exponent) in prime_factors(product).ok()?.into_iter().rev() {
        let of_values = Vec::from_iter(numbers.clone().map(|it| i64::from(exponent_in(it, prime))));
        let logarithm = ((prime as f64).ln() * PARTS_OF_LOGARITHM) as i64;
        for (sum, exponent) in logarithms.of_values.iter_mut().zip(&of_values) {
            *sum += exponent * logarithm;
        }
        logarithms.of_line += i64::from(exponent) * logarithm;
        measures.push(Weighting {
            of_values,
            of_line: exponent.into(),
        });
    }
    let ascends = logarithms.of_values.is_sorted();
    measures.insert(0, logarithms);
    ascends.then_some(measures)
}
