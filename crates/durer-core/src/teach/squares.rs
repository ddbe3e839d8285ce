//! Draws the full grids from which puzzles are made.

use std::ops::RangeInclusive;

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::jobs::solve::one_grid;
use crate::model::{Error, Limit, Puzzle, Sequence, Value, Values};
use crate::presolve::WholePool;
use crate::runtime::control::{Control, Random, mix};

/// The slices of search for a square with no cell chosen beforehand.
const FRESH_SLICES: u64 = 60;
/// The slices of search for a square with planted cells, which may well have no solution.
const PLANTED_SLICES: u64 = 6;
/// A grid of up to this many cells gets one planted cell, and a larger grid two.
const MOST_CELLS_FOR_ONE_PLANT: usize = 9;
/// Where the values have no end, squares are drawn from a range of this many steps for each cell.
const STEPS_PER_CELL: i64 = 3;
/// The members of a sequence seldom add up, so its range has this many steps for each cell.
const STEPS_OF_SEQUENCE_PER_CELL: i64 = 30;

/// A multiplicative square of order 3 has one of these centres. Any other has the product of a
/// known square, times one of these multiples.
const CENTRES_OF_PRODUCTS: RangeInclusive<i64> = 6..=24;
const MULTIPLES_OF_PRODUCT: RangeInclusive<i64> = 1..=6;

pub(super) struct Squares<'a> {
    /// The empty puzzle that the squares are solutions of.
    template: Puzzle,
    /// A square to fall back on.
    known: Vec<Value>,
    /// The negative values nearest 0, as many as there are cells.
    negatives: Vec<Value>,
    symmetries: Vec<Vec<usize>>,
    control: &'a Control<'a>,
}

impl<'a> Squares<'a> {
    pub(super) fn new(
        empty: &Puzzle,
        known: Vec<Value>,
        control: &'a Control,
    ) -> Result<Self, Error> {
        let template = template(empty)?;
        Ok(Self {
            known,
            negatives: negatives(empty),
            symmetries: template.symmetries(),
            template,
            control,
        })
    }

    pub(super) fn may_have_negatives(&self) -> bool {
        !self.negatives.is_empty()
    }

    /// The solver has its habits, so a cell or two are planted at random before it fills the rest,
    /// and the result is turned at random. A search that fails leaves the square from before it.
    pub(super) fn draw(&self, attempt: u64, random: &mut Random) -> Vec<Value> {
        let control = self.control.seed(self.control.seed ^ mix(attempt));
        let template = self
            .with_product(random)
            .unwrap_or_else(|| self.template.clone());
        let fresh =
            one_grid(&template, FRESH_SLICES, &control).unwrap_or_else(|_| self.known.clone());

        let cells = fresh.len();
        let mut clues = vec![None; cells];
        if cells > MOST_CELLS_FOR_ONE_PLANT {
            clues[random.random_range(0..cells)] = fresh.choose(random).copied();
        }
        let lacks_negative = self.may_have_negatives() && fresh.iter().all(|&it| it >= Value::ZERO);
        let plants = if lacks_negative {
            &self.negatives
        } else {
            &fresh
        };
        clues[random.random_range(0..cells)] = plants.choose(random).copied();
        let planted = template.with_clues(clues);
        let square = one_grid(&planted, PLANTED_SLICES, &control).unwrap_or(fresh);

        let sources = self
            .symmetries
            .choose(random)
            .expect("there is the identity");
        sources.iter().map(|&cell| square[cell]).collect()
    }

    /// Where the product is free, the template with a small one.
    fn with_product(&self, random: &mut Random) -> Option<Puzzle> {
        let (rules, order) = (self.template.rules(), self.template.shape().order()?);
        if !rules.has_products() || rules.product.is_some() || !rules.values.is_open() {
            return None;
        }
        let product = if order == 3 && rules.has_diagonals() {
            random.random_range(CENTRES_OF_PRODUCTS).pow(3).into()
        } else {
            let multiple = random.random_range(MULTIPLES_OF_PRODUCT).into();
            self.known[..order]
                .iter()
                .copied()
                .try_fold(multiple, Value::checked_mul)?
        };
        self.template
            .with_rules(rules.clone().product(product))
            .ok()
    }
}

/// Where the values have no end and no sum is set, squares come from a range that suits a pupil.
fn template(empty: &Puzzle) -> Result<Puzzle, Error> {
    let mut rules = empty.rules().clone();
    let cells = empty.shape().cells() as i64;
    let steps = STEPS_PER_CELL * cells;
    rules.values = match rules.values {
        stated if rules.sum.is_some() || rules.product.is_some() => stated,
        Values::Any if rules.has_products() => Values::From(1),
        stated if rules.has_products() => stated,
        Values::Any => Values::Range(1, steps),
        Values::From(low) => Values::Range(low, low + steps - 1),
        Values::Stepped {
            low,
            high: None,
            step,
        } => {
            let high = step
                .checked_mul(steps.into())
                .and_then(|it| it.checked_add(low));
            let high = Some(high.ok_or(Limit::Value)?);
            Values::Stepped { low, high, step }
        }
        stated => {
            let end = |(sequence, low): (Sequence, i64)| {
                sequence.past(low.max(0), STEPS_OF_SEQUENCE_PER_CELL * cells)
            };
            let end = stated.open_sequences().into_iter().map(end).min();
            stated.up_to(end.unwrap_or_default())?
        }
    };
    empty.with_rules(rules)
}

fn negatives(empty: &Puzzle) -> Vec<Value> {
    let Ok(WholePool { scale, pool }) = WholePool::new(empty) else {
        return Vec::new();
    };
    let zero = scale.integer_sum(1, 0.into()).ceil().to_integer();
    let below = pool.count_below(zero.clamp(0, i64::MAX.into()) as i64);
    let nearest = (0..below).rev().take(empty.shape().cells());
    nearest.map(|place| scale.value(pool.nth(place))).collect()
}
