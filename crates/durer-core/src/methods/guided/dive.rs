//! A complete search that looks first where solutions are likeliest, for up to 64 open cells.
//!
//! Each `pass` has a lower threshold than the last, and so takes a few times as long. The order of
//! the cells is planned again as the passes grow, with more care each time. Once they are about as
//! long as the whole tree is expected to be, the last has no threshold.
//!
//! The numbers here were tuned on the sets `hard` and `steep` of `benches/puzzles`.

use fearless_simd::Level as InstructionSet;

use super::levels::Levels;
use super::order::{Order, Planner};
use super::order_cost::CostModel;
use super::pass::{Pass, PassEvent};
use super::ranks::{MOST_VALUES, Ranks};
use super::reduced::Reduced;
use crate::runtime::Halt;
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::{Finder, Finding, Turn};

/// The tables of `ranks` grow with the values.
const LARGEST_VALUE: i64 = 1 << 15;
const NODES_PER_SLICE: u64 = 20_000;
/// What a plan costs besides its annealing.
const SLICES_PER_PLAN: f64 = 0.2;

const COST_MODEL: CostModel = CostModel {
    narrowing: 0.0,
    sharpness: 1.0,
    skew: 1.0,
};
/// A plan gets at least this many moves of annealing.
const FEWEST_MOVES: u64 = 100;
/// A plan gets one more move for every so many nodes that it is expected to search.
const NODES_PER_MOVE: u64 = 300;
const MOST_MOVES: u64 = 10_000;
/// The nodes after which a new plan is made.
const NODES_PER_PLAN: u64 = 60_000;
/// A tree that is expected to have fewer nodes is searched whole at once.
const SMALL_TREE: u64 = 1000;

/// How far below the root's ln Z the first threshold lies. At first that lets almost nothing in.
const FIRST_DROP: f32 = -2.0;
/// The threshold falls in steps from pass to pass. This is the first.
const FIRST_STEP: f32 = 0.6;
/// A step grows or shrinks by this factor when the passes grow too slowly or too fast.
const STEP_CHANGE: f32 = 1.35;
const SMALLEST_STEP: f32 = 0.2;
const LARGEST_STEP: f32 = 3.0;
/// Each pass should have between these many times the nodes of the last.
const LEAST_GROWTH: u64 = 3;
const MOST_GROWTH: u64 = 6;
/// Smaller passes say nothing about the growth.
const FEWEST_TELLING_NODES: u64 = 2000;
/// The last pass comes at this drop, even if the passes have stayed short.
const DEEPEST_DROP: f32 = 60.0;

pub(crate) struct Dive<'a> {
    reduced: &'a Reduced,
    ranks: Ranks,
    planner: Planner<'a>,
    plan: DivePlan,
    drop: f32,
    step: f32,
    is_last_pass: bool,
    /// The nodes of this pass, of the one before it, and of all since the last planning.
    nodes: u64,
    last_nodes: u64,
    nodes_since_planning: u64,
    /// The planning that no turn has been charged with yet.
    slices: f64,
    has_found: bool,
    pub(super) instruction_set: InstructionSet,
    random: Random,
    control: Control<'a>,
}

struct DivePlan {
    levels: Levels,
    pass: Pass,
    /// Of its whole tree.
    expected_nodes: u64,
}

impl DivePlan {
    /// `None` if its numbers are too large.
    fn new(
        reduced: &Reduced,
        ranks: &Ranks,
        order: Order,
        control: &Control,
    ) -> Result<Option<Self>, Halt> {
        let levels = match Levels::new(reduced, &order.variables, control) {
            Err(Halt::Refused(_)) => return Ok(None),
            levels => levels?,
        };
        Ok(Pass::new(reduced, ranks, &levels).map(|pass| Self {
            expected_nodes: (pass.ln_completions + order.ln_cost).exp() as u64,
            levels,
            pass,
        }))
    }
}

impl<'a> Dive<'a> {
    /// `None` if there are too many values, or the numbers are too large.
    pub(crate) fn new(
        reduced: &'a Reduced,
        mut random: Random,
        control: Control<'a>,
    ) -> Result<Option<Self>, Halt> {
        if !Self::may_apply(reduced) {
            return Ok(None);
        }
        let ranks = Ranks::new(&reduced.values, reduced.reach());
        let mut planner = Planner::new(reduced, COST_MODEL);
        let order = planner.plan(FEWEST_MOVES, &mut random);
        let slices = SLICES_PER_PLAN + order.slices;
        let Some(plan) = DivePlan::new(reduced, &ranks, order, &control)? else {
            return Ok(None);
        };
        let mut dive = Self {
            reduced,
            ranks,
            planner,
            plan,
            drop: FIRST_DROP,
            step: FIRST_STEP,
            is_last_pass: false,
            nodes: 0,
            last_nodes: 0,
            nodes_since_planning: 0,
            slices,
            has_found: false,
            instruction_set: InstructionSet::new(),
            random,
            control,
        };
        dive.start_pass()?;
        Ok(Some(dive))
    }

    pub(super) fn may_apply(reduced: &Reduced) -> bool {
        reduced.cells() <= MOST_VALUES && reduced.reach() <= LARGEST_VALUE
    }

    fn start_pass(&mut self) -> Result<(), Halt> {
        let expected_nodes = self.plan.expected_nodes;
        self.is_last_pass = self.last_nodes + SMALL_TREE > expected_nodes
            || self.drop > DEEPEST_DROP
            || self.has_found_the_likely_only_one();
        let at_stake = if self.is_last_pass {
            expected_nodes
        } else {
            self.nodes_since_planning
        };
        if at_stake >= NODES_PER_PLAN {
            self.plan_again(at_stake)?;
        }
        let drop = if self.is_last_pass {
            f32::INFINITY
        } else {
            self.drop
        };
        self.plan.pass.restart(drop);
        self.nodes = 0;
        Ok(())
    }

    /// Then only the complete pass can tell any more.
    fn has_found_the_likely_only_one(&self) -> bool {
        self.has_found && self.plan.pass.ln_completions < 0.0
    }

    fn plan_again(&mut self, nodes_at_stake: u64) -> Result<(), Halt> {
        let moves = MOST_MOVES.min(FEWEST_MOVES + nodes_at_stake / NODES_PER_MOVE);
        let order = self.planner.plan(moves, &mut self.random);
        self.slices += SLICES_PER_PLAN + order.slices;
        self.nodes_since_planning = 0;
        if let Some(plan) = DivePlan::new(self.reduced, &self.ranks, order, &self.control)?
            && plan.expected_nodes <= self.plan.expected_nodes
        {
            self.plan = plan;
        }
        Ok(())
    }

    fn lower_threshold(&mut self) {
        if self.nodes >= FEWEST_TELLING_NODES {
            if self.nodes < LEAST_GROWTH * self.last_nodes {
                self.step = LARGEST_STEP.min(self.step * STEP_CHANGE);
            } else if self.nodes > MOST_GROWTH * self.last_nodes {
                self.step = SMALLEST_STEP.max(self.step / STEP_CHANGE);
            }
        }
        self.drop += self.step;
        self.last_nodes = self.nodes;
        self.nodes_since_planning += self.nodes;
    }
}

impl Finder for Dive<'_> {
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        if !self.is_last_pass && self.has_found_the_likely_only_one() {
            self.start_pass()?;
        }
        let mut budget = NODES_PER_SLICE;
        let finding = loop {
            let before = budget;
            let event = self
                .plan
                .pass
                .run(self.instruction_set, &self.ranks, &mut budget);
            self.nodes += before - budget;
            match event {
                PassEvent::Solution(choices) => {
                    self.has_found = true;
                    let values = self.plan.levels.values(&choices);
                    break Finding::Solution(self.reduced.solution(&values));
                }
                PassEvent::Paused => break Finding::Nothing,
                PassEvent::Done if self.is_last_pass => break Finding::Exhausted,
                PassEvent::Done => {
                    self.lower_threshold();
                    self.start_pass()?;
                }
            }
        };
        let nodes = NODES_PER_SLICE - budget;
        Ok(Turn {
            finding,
            slices: std::mem::take(&mut self.slices) + nodes as f64 / NODES_PER_SLICE as f64,
            nodes,
        })
    }
}
