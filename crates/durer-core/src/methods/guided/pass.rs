//! One depth-first pass, which enters only the states whose estimated completions pass a threshold.
//!
//! A state's children are scored eight at a time, by `sphere`. Each that passes is then made
//! exactly, and looks ahead at its `ties`: a class with no choice left rules it out, and the number
//! of choices sharpens the estimate. Without thresholds the pass is a complete search, since all
//! else that it prunes is proved to hold no solution.

use std::f32::consts::TAU;

use fearless_simd::prelude::*;
use fearless_simd::{Level as InstructionSet, dispatch, f32x8};

use super::guide::{Guide, LevelGuide, cells};
use super::lanes::{self, LANES, Lanes, nearest_integer, rough_ln_of};
use super::levels::{Level, Levels};
use super::ranks::{MOST_VALUES, Ranks, UnusedRanks};
use super::reduced::Reduced;
use super::slack;
use super::sphere::{Sphere, spheres};
use super::ties::{self, Tie, TieClasses};

const MOST_VECTORS: usize = MOST_VALUES / LANES;
/// With this little freedom left, searching is quicker than judging.
const MOST_UNSCORED_FREEDOM: usize = 3;
/// A subtree is cheaper the deeper it starts, so the threshold falls by this much for each cell.
const FALL_PER_CELL: f32 = 0.8;
/// The threshold starts to fall with depth once no more than this share of the cells is open.
const FALLS_FROM: f32 = 0.9;
/// A child is made if its first score is within this of the threshold, since looking ahead may add
/// that much.
const LEEWAY: f32 = 1.0;
/// A child's leeway also has this share of what looking ahead added to its parent.
const INHERITED_CORRECTION: f32 = 0.5;
/// The power of the Gaussian by which a class with an unusual offset is expected to have fewer
/// choices.
const POWER_OF_SCATTER: f32 = 1.3;
/// No rest may pass this. The spare bits of an `f32` then make its quotient by a divisor, and the
/// sum of two such, round to the right integer.
const LARGEST_REST: f64 = (1 << 20) as f64;

/// All that is fixed for the states at one depth.
struct Stage {
    level: Level,
    guide: LevelGuide,
    /// The rest is about their children.
    sphere: Sphere,
    classes: TieClasses,
    /// One over the open cells.
    per_cell: f32,
    /// The number of variables that are tied to an earlier one.
    ties: f32,
    /// The part of the logarithm of the tied variables' expected choices that is the same for every
    /// state.
    ln_expected_choices: f32,
    /// How far their threshold lies below that of the root.
    fall: f32,
    threshold: f32,
}

/// A state, apart from its rests.
#[derive(Clone, Copy, Default)]
struct DiveState {
    unused: u64,
    /// The values that the ties of the next free variable allow.
    candidates: u64,
    /// The energy that may still be added.
    slack: f32,
    /// Of the unused values.
    sum: f32,
    squares: f32,
    /// What looking ahead added to ln Z.
    correction: f32,
}

/// A state on the current path, with its children's numbers side by side.
#[derive(Clone, Default)]
struct PathNode {
    rests: [Lanes; MOST_VECTORS],
    state: DiveState,
    /// The children that have passed the first test, and have not been tried.
    waiting: u64,
    /// The value of the child that is being searched.
    chosen: f32,
    values: [Lanes; MOST_VECTORS],
    slacks: [Lanes; MOST_VECTORS],
    scores: [Lanes; MOST_VECTORS],
}

pub(super) enum PassEvent {
    /// The choice at each level.
    Solution(Vec<f32>),
    Paused,
    Done,
}

pub(super) struct Pass {
    stages: Vec<Stage>,
    frames: Vec<PathNode>,
    /// The frames in use.
    depth: usize,
    has_started: bool,
    /// The estimate before any choice.
    pub ln_completions: f32,
}

impl Pass {
    /// `None` if the numbers are too large for exact arithmetic.
    pub(super) fn new(reduced: &Reduced, ranks: &Ranks, levels: &Levels) -> Option<Self> {
        if levels.largest_rests.iter().any(|&rest| rest > LARGEST_REST) {
            return None;
        }
        let guide = Guide::new(levels, |_| 1.0);
        let spheres = spheres(reduced, levels, &guide);
        let mut frames = vec![PathNode::default(); levels.levels.len() + 1];
        frames[0].rests[..levels.constants.len()].copy_from_slice(&levels.constants);
        let root = DiveState {
            unused: ranks.all,
            candidates: ranks.lowest,
            slack: slack::allowance(reduced, levels, &guide),
            sum: reduced.values.iter().sum::<i64>() as f32,
            squares: reduced.sum_of_squares() as f32,
            correction: 0.0,
        };
        frames[0].state = root;

        let mut classes = ties::classes(levels).into_iter().skip(1);
        let mut stages = Vec::new();
        for (depth, guide) in guide.levels.into_iter().enumerate() {
            let classes = classes.next().unwrap_or_default();
            let open = levels.open_at(depth + 1);
            let cells = open.cells.max(1) as f32;
            // Each tie holds by the chance that some unused value lies just where it is needed.
            let density = cells * reduced.spacing as f32 * (cells / TAU).sqrt();
            let (mut ties, mut ln_expected_choices) = (0.0, 0.0);
            for class in classes.later.iter().chain([&classes.own]) {
                let tied = class.len() as f32;
                ln_expected_choices += cells.ln() + tied * density.ln() - (tied + 1.0).ln() / 2.0;
                ties += tied;
            }
            let mut fall = FALL_PER_CELL * (FALLS_FROM * reduced.cells() as f32 - cells).max(0.0);
            if open.freedom() <= MOST_UNSCORED_FREEDOM {
                fall = f32::INFINITY;
            }
            stages.push(Stage {
                level: levels.levels[depth].clone(),
                guide,
                sphere: spheres[depth + 1],
                classes,
                per_cell: cells.recip(),
                ties,
                ln_expected_choices,
                fall,
                threshold: f32::NEG_INFINITY,
            });
        }
        Some(Self {
            stages,
            frames,
            depth: 0,
            has_started: false,
            ln_completions: spheres[0].ln_completions(root.slack, root.squares),
        })
    }

    /// Starts from the root, with a threshold that lies `drop` below the root's ln Z. An infinite
    /// drop leaves no threshold.
    pub(super) fn restart(&mut self, drop: f32) {
        self.has_started = false;
        for stage in &mut self.stages {
            stage.threshold = self.ln_completions - drop - stage.fall;
        }
    }

    /// Searches on, until it has tried `budget` children.
    pub(super) fn run(
        &mut self,
        set: InstructionSet,
        ranks: &Ranks,
        budget: &mut u64,
    ) -> PassEvent {
        dispatch!(set, simd => self.search(simd, ranks, budget))
    }

    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, ranks: &Ranks, budget: &mut u64) -> PassEvent {
        if !std::mem::replace(&mut self.has_started, true) {
            let Some(first) = self.stages.first() else {
                return PassEvent::Solution(Vec::new());
            };
            first.score_children(simd, ranks, &mut self.frames[0]);
            self.depth = 1;
        }
        let (mut depth, mut left) = (self.depth, *budget);
        let event = loop {
            if depth == 0 {
                break PassEvent::Done;
            }
            let [parent, child, ..] = &mut self.frames[depth - 1..] else {
                unreachable!("there is a frame for a solution too")
            };
            if parent.waiting == 0 {
                depth -= 1;
                continue;
            }
            if left == 0 {
                break PassEvent::Paused;
            }
            left -= 1;
            if !self.stages[depth - 1].make_next_child(simd, ranks, parent, child) {
                continue;
            }
            let Some(stage) = self.stages.get(depth) else {
                let path = self.frames[..depth].iter();
                break PassEvent::Solution(path.map(|frame| frame.chosen).collect());
            };
            stage.score_children(simd, ranks, child);
            depth += 1;
        };
        (self.depth, *budget) = (depth, left);
        event
    }
}

impl Stage {
    /// Lists the candidates, and marks as waiting those that may pass the threshold.
    #[inline(always)]
    fn score_children<S: Simd>(&self, simd: S, ranks: &Ranks, frame: &mut PathNode) {
        let state = frame.state;
        let count = state.candidates.count_ones() as usize;
        let (mut candidates, values) = (state.candidates, &ranks.values);
        let ideal = lanes::dot(simd, &self.guide.ideal, &frame.rests);
        let least = self.threshold - LEEWAY - INHERITED_CORRECTION * state.correction;
        frame.waiting = 0;
        for vector in 0..lanes::vectors_for(count) {
            let chosen = f32x8::from_fn(simd, |_| {
                let rank = candidates.trailing_zeros() as usize;
                candidates &= candidates.wrapping_sub(1);
                values[rank]
            });
            let (sum, squares) = self.placed(frame, chosen);
            let (sum, deviation) = (-sum + state.sum, chosen - ideal);
            let spread = -squares + state.squares - sum * sum * self.per_cell;
            let slack = -(deviation * deviation * self.guide.stiffness) + state.slack;
            let score = lanes::ln(slack.max(1.0)) * self.sphere.power_of_slack
                - lanes::ln(spread.max(1.0)) * self.sphere.power_of_spread
                + self.sphere.constant;
            frame.values[vector] = chosen.to_array();
            frame.slacks[vector] = slack.to_array();
            frame.scores[vector] = score.to_array();
            let passes = slack.simd_ge(0.0) & !score.simd_lt(least);
            frame.waiting |= passes.to_bitmask() << (vector * LANES);
        }
        frame.waiting &= u64::MAX.unbounded_shr((MOST_VALUES - count) as u32);
    }

    /// The sum of the values that each choice places, and that of their squares. A pair's two
    /// values cancel.
    #[inline(always)]
    fn placed<S: Simd>(&self, frame: &PathNode, chosen: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
        let own_cells = cells(self.level.is_pair);
        let (mut sum, mut squares) = (chosen * (2.0 - own_cells), chosen * chosen * own_cells);
        for forced in &self.level.forced {
            let value = forced.multiples(&frame.rests, chosen) * forced.reciprocal;
            let cells = cells(forced.is_pair);
            sum += value * (2.0 - cells);
            squares += value * value * cells;
        }
        (sum, squares)
    }

    /// Takes the next waiting child, and returns whether it is to be searched.
    #[inline(always)]
    fn make_next_child<S: Simd>(
        &self,
        simd: S,
        ranks: &Ranks,
        parent: &mut PathNode,
        child: &mut PathNode,
    ) -> bool {
        let index = parent.waiting.trailing_zeros() as usize % MOST_VALUES;
        parent.waiting &= parent.waiting - 1;
        let chosen = parent.values.as_flattened()[index];
        parent.chosen = chosen;

        let mut state = parent.state;
        let mut fits = state.take(ranks, nearest_integer(chosen), self.level.is_pair);
        for forced in &self.level.forced {
            let multiple = forced.multiple(&parent.rests, chosen);
            let value = nearest_integer(multiple * forced.reciprocal);
            fits &= value as f32 * forced.divisor == multiple;
            fits &= state.take(ranks, value, forced.is_pair);
        }
        if !fits {
            return false;
        }
        lanes::subtract_multiple(
            simd,
            &mut child.rests,
            &parent.rests,
            chosen,
            &self.level.column,
        );

        let mut sight = Sight {
            unused: UnusedRanks::new(state.unused),
            twice_mean: 2.0 * state.sum * self.per_cell,
            scatter: 0.0,
        };
        state.candidates = sight.choices(simd, ranks, &child.rests, &self.classes.own);
        let mut choices = state.candidates.count_ones() as f32;
        for class in &self.classes.later {
            choices *= sight.choices(simd, ranks, &child.rests, class).count_ones() as f32;
        }
        let spread = (state.squares - state.sum * state.sum * self.per_cell).max(1.0);
        let ln_expected = self.ln_expected_choices
            - 0.5 * self.ties * rough_ln_of(spread)
            - POWER_OF_SCATTER * 0.5 * sight.scatter / (spread * self.per_cell);
        state.correction = rough_ln_of(choices) - ln_expected;
        state.slack = parent.slacks.as_flattened()[index];
        child.state = state;
        let is_too_unlikely =
            parent.scores.as_flattened()[index] + state.correction < self.threshold;
        let is_solution = state.unused == 0;
        (choices != 0.0) & !is_too_unlikely | is_solution
    }
}

impl DiveState {
    /// Uses up a variable's values, and returns whether they were there.
    #[inline(always)]
    fn take(&mut self, ranks: &Ranks, value: i32, is_pair: bool) -> bool {
        let mut fits = ranks.take(&mut self.unused, value);
        let size = value as f32;
        self.squares -= size * size;
        if is_pair {
            fits &= ranks.take(&mut self.unused, value.wrapping_neg());
            self.squares -= size * size;
        } else {
            self.sum -= size;
        }
        fits
    }
}

/// What a state sees of its classes.
struct Sight {
    unused: UnusedRanks,
    twice_mean: f32,
    /// The least sum of squared deviations that the classes' offsets leave their variables. The
    /// larger it is, the fewer choices were to be expected.
    scatter: f32,
}

impl Sight {
    /// The values of a class's first variable that leave each of the others an unused value.
    #[inline(always)]
    fn choices<S: Simd>(&mut self, simd: S, ranks: &Ranks, rests: &[Lanes], class: &[Tie]) -> u64 {
        let rests = rests.as_flattened();
        let mut choices = self.unused.mask & ranks.lowest;
        let mut total = 0.0;
        for Tie {
            shares: [one, other],
            is_sum,
        } in class
        {
            let offset = rests[one.lane] * one.factor + rests[other.lane] * other.factor;
            choices &= ranks.with_partner(simd, self.unused, nearest_integer(offset), *is_sum);
            let shift = if *is_sum {
                self.twice_mean - offset
            } else {
                offset
            };
            total += shift;
            self.scatter += shift * shift;
        }
        self.scatter -= total * total / (class.len() + 1) as f32;
        choices
    }
}
