//! The score by which a beam keeps its states.
//!
//! A search dies, if anywhere, in its last levels, where a few values must close many lines. The
//! best chance there is with values that lie close together. So a state's score rewards
//!
//! - little energy, in which the cells that come late weigh more;
//! - a small spread of the unused values, once for each sum that must still come out right;
//! - and having spent the outer values.
//!
//! The numbers here were tuned on the sets `hard` and `steep` of `benches/puzzles`.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::guide::{Guide, cells};
use super::lanes::{self, Lanes};
use super::levels::{Level, Levels};
use super::reduced::Reduced;

/// A cell's weight goes inversely with this power of the cells that are open before it.
const POWER_OF_LATENESS: f32 = 1.6;
/// Added to the open cells in a weight, so that the last cells do not outweigh all the others.
const EXTRA_CELLS: f32 = 4.0;
/// What a sum takes from the score, times the logarithm of the unused values' squares. The Gaussian
/// estimate has a half.
const COST_OF_SPREAD: f32 = 0.55;
/// What a value earns when it is spent, times the logarithm of 1 + its squared size.
const REWARD_FOR_OUTER: f32 = 0.275;
/// A value's size is measured in units of this many gaps between neighbouring values.
const GAPS_PER_UNIT: f32 = 2.25;
/// A uniform distribution's squared span over its variance.
const SPAN_SQUARED_PER_VARIANCE: f32 = 12.0;

/// What a score is made of: for one state, or for eight side by side.
#[derive(Clone, Copy)]
pub(super) struct Parts<Number = f32> {
    /// Of the open cells.
    energy: Number,
    /// Of the unused values.
    squares: Number,
    /// The logarithms that the spent values have earned.
    outer: Number,
}

impl<S: Simd> Parts<f32x8<S>> {
    #[inline(always)]
    pub(super) fn first(&self) -> Parts {
        Parts {
            energy: self.energy[0],
            squares: self.squares[0],
            outer: self.outer[0],
        }
    }
}

/// Scores the children that one level makes.
pub(super) struct Scorer {
    ideal: Vec<Lanes>,
    stiffness: f32,
    weight: f32,
    per_unit_squared: f32,
    cost_of_energy: f32,
    cost_of_spread: f32,
}

/// The root's parts, and each level's scorer.
pub(super) fn scorers(reduced: &Reduced, levels: &Levels) -> (Parts, Vec<Scorer>) {
    let all = reduced.cells() as f32;
    let guide = Guide::new(levels, |level| {
        ((all + EXTRA_CELLS) / (level.open.cells as f32 + EXTRA_CELLS)).powf(POWER_OF_LATENESS)
    });
    let gap = (SPAN_SQUARED_PER_VARIANCE * reduced.variance() as f32).sqrt() / all;
    let mut scorers = Vec::new();
    // Each open cell has a variance that goes inversely with its weight, and together they have the
    // unused values' squares. This is the sum of those inverses.
    let mut shares = 0.0;
    for (depth, guide) in guide.levels.into_iter().enumerate().rev() {
        let after = levels.open_at(depth + 1);
        let variables_per_cell = after.variables as f32 / after.cells.max(1) as f32;
        scorers.push(Scorer {
            ideal: guide.ideal,
            stiffness: guide.stiffness,
            weight: guide.weight,
            per_unit_squared: (GAPS_PER_UNIT * gap).powi(-2),
            cost_of_energy: shares * variables_per_cell / 2.0,
            cost_of_spread: COST_OF_SPREAD * after.rows as f32,
        });
        shares += (levels.open_at(depth).cells - after.cells) as f32 / guide.weight;
    }
    scorers.reverse();
    let root = Parts {
        energy: guide.energy as f32,
        squares: reduced.sum_of_squares() as f32,
        outer: 0.0,
    };
    (root, scorers)
}

/// A state whose children are being scored.
pub(super) struct Parent<'a> {
    parts: Parts,
    rests: &'a [Lanes],
    ideal: f32,
}

impl Scorer {
    #[inline(always)]
    pub(super) fn parent<'a, S: Simd>(
        &self,
        simd: S,
        parts: Parts,
        rests: &'a [Lanes],
    ) -> Parent<'a> {
        let ideal = lanes::dot(simd, &self.ideal, rests);
        Parent {
            parts,
            rests,
            ideal,
        }
    }

    /// Of the children in which the level's free variable has these values.
    #[inline(always)]
    pub(super) fn parts<S: Simd>(
        &self,
        level: &Level,
        parent: &Parent,
        chosen: f32x8<S>,
    ) -> Parts<f32x8<S>> {
        let square = chosen * chosen;
        let (mut squares, mut outer) = (square * cells(level.is_pair), self.earned(square));
        for forced in &level.forced {
            let value = forced.multiples(parent.rests, chosen) * forced.reciprocal;
            let square = value * value;
            squares += square * cells(forced.is_pair);
            outer += self.earned(square);
        }
        let deviation = chosen - parent.ideal;
        let added_energy = deviation * deviation * self.stiffness;
        Parts {
            energy: added_energy - squares * self.weight + parent.parts.energy,
            squares: -squares + parent.parts.squares,
            outer: outer + parent.parts.outer,
        }
    }

    #[inline(always)]
    fn earned<S: Simd>(&self, square: f32x8<S>) -> f32x8<S> {
        lanes::rough_ln(square * self.per_unit_squared + 1.0)
    }

    #[inline(always)]
    pub(super) fn scores<S: Simd>(&self, parts: &Parts<f32x8<S>>) -> f32x8<S> {
        let squares = parts.squares.abs() + 1.0;
        parts.outer * REWARD_FOR_OUTER
            - parts.energy / squares * self.cost_of_energy
            - lanes::ln(squares) * self.cost_of_spread
    }
}
