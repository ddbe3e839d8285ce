//! Every threshold by which `auto` chooses, with its unit and what it rests on.
//!
//! Nodes are a plan's own estimate of its tree, of which it covers about 10^8 a second. A slice is
//! about a millisecond of work. Each time is the CPU time of one thread of a machine in
//! `docs/performance.md`, with the choice forced each way; puzzles with clues are random squares
//! with cells blanked. A threshold with no figure beside it rests on the reason given alone.

// Sampling. The stake is the forecast of the best method so far.

/// Seconds for the first look at a tree. That is enough to tell a trifle from a job.
pub(super) const FIRST_PROBE_SECONDS: f64 = 1e-4;
/// Each further look is this many times as long.
pub(super) const PROBE_GROWTH: f64 = 3.0;
/// The factor by which a plan's own estimate may raise what a probe says is at stake.
pub(super) const MOST_DOUBT: f64 = 3.0;
/// The share of the stake that may go into measuring one challenger,
pub(super) const MEASURED_SHARE: f64 = 0.03;
/// up to this many seconds for a count, which runs to its end,
pub(super) const MOST_SECONDS_TO_MEASURE_COUNT: f64 = 0.2;
/// or this many where someone waits for the first solution.
pub(super) const MOST_SECONDS_TO_MEASURE_LIST: f64 = 0.015;
/// The share of its allowance that a tree gets at first. Most lose there.
pub(super) const SHARE_OF_FIRST_HEAT: f64 = 0.3;
/// The variants of a plan that are tried at most,
pub(super) const MOST_VARIANTS: u64 = 12;
/// and the seconds that each must get, over the cube of the variables: 3 ms at 25.
pub(super) const SECONDS_PER_VARIANT_AND_CUBE: f64 = 2e-7;

/// A tree must seem this many times as quick as a kernel or tables, whose forecasts are surer.
pub(super) const MARGIN_OF_TREE: f64 = 1.5;

/// At this order,
pub(super) const ORDER_OF_QUICK_LINE_KERNEL: usize = 5;
/// these seconds are taken to be at stake in the first tree, where the line kernel may apply,
pub(super) const STAKE_BESIDE_LINE_KERNEL: f64 = 0.1;
/// and the factor by which that kernel must beat the tree to end the contest. Hearing the others
/// took a tenth as long as the whole count of order 5.
pub(super) const CLEAR_LEAD: f64 = 10.0;

/// Seconds. With less at stake, no other method could make up for the time that measuring takes:
/// the line kernel's tables alone take 3 ms.
pub(super) const LEAST_STAKE: f64 = 0.008;
/// Seconds. Those of order 6, with their sample, take 30 ms or more.
pub(super) const LEAST_STAKE_FOR_LINES_OF_ORDER_6: f64 = 0.5;
/// Seconds: a day.
pub(super) const MOST_STAKE_FOR_RUNGS_WITHOUT_CLUES: f64 = 86_400.0;
/// Seconds. Tables schedule five cases for their forecast, which takes some milliseconds.
pub(super) const LEAST_STAKE_FOR_CASES: f64 = 0.015;
/// Seconds. The digit kernel lists its units first, which takes up to 0.3 s.
pub(super) const LEAST_STAKE_FOR_DIGITS: f64 = 10.0;

/// Seconds: some 3,000 years.
pub(super) const HOPELESS_SECONDS: f64 = 1e11;
/// Seconds, for the probe that decides a refusal, if the earlier ones did not reach the bottom.
pub(super) const LAST_PROBE_SECONDS: f64 = 0.5;
pub(super) const MEMBERS_OF_LAST_PROBE: usize = 2;
/// Blanks. Past this many there are no tables, and a guess at the solutions can refuse a count.
pub(super) const MOST_SAMPLED_BLANKS: usize = 1 << 10;

// A plan, or propagation

/// Variables. Planning grows steeply with them: a pandiagonal square with repeats took 0.13 s at
/// order 12, 1.6 s at order 20, and over 4 s at order 30.
pub(super) const MOST_PLANNED_VARIABLES: usize = 410;

/// Nodes. Past this, `support` is quicker than a plan, since it reorders the cells as it goes.
/// Counting orders 6 and 7 with clues, at 5e5 to 2e7 nodes, a plan was 2 to 13 times as fast. At
/// orders 8 to 10 either could win up to 8e8, and at 3e9 `support` was 0.9 to 5 times as fast.
pub(super) const MOST_PLANNED_NODES: f64 = 2e9;

/// Equations to a free variable. With more, the puzzle is a family, where elimination finds far
/// more than propagation does. A plain square has fewer than one from order 6 on.
pub(super) const EQUATIONS_PER_FREE_VARIABLE: usize = 2;

/// Values to a variable. With more, nearly every candidate has support, so `support` prunes little.
/// Order 3 from 1 to 40 took a plan 4 ms, and `support` 154 ms.
pub(super) const MOST_SUPPORTED_VALUES_PER_VARIABLE: u64 = 4;

/// Variables. A sorted list takes a plan up to this many, which is an empty order 5. At order 4 it
/// took 0.09 s against 0.25 s, and at order 5 with 7 clues the two were level.
pub(super) const MOST_VARIABLES_OF_SORTED_PLAN: usize = 25;
/// It takes a plan also with at most this many variables to an equation.
pub(super) const VARIABLES_PER_EQUATION_OF_SORTED_PLAN: usize = 2;

// The work that goes into a plan

/// 10^8 steps took 0.35 s.
pub(super) const SECONDS_PER_PLANNING_STEP: f64 = 3.5e-9;
/// Nodes of the greedy plan that pay for one step of a wider search. At order 6 with 12 clues, that
/// cut 1e8 nodes to 2e7, and the whole count from 0.47 s to 0.27 s.
pub(super) const NODES_PER_PLANNING_STEP: f64 = 20.0;
/// Steps. Fewer buy no wider beam than the greedy one.
pub(super) const FEWEST_PLANNING_STEPS: f64 = 2e5;
/// Steps, since someone waits for the first solution.
pub(super) const MOST_PLANNING_STEPS: f64 = 3e6;
/// Nodes. A tree this large takes years in any order.
pub(super) const HOPELESS_NODES: f64 = 1e16;

// Listing

/// Each symmetry is held as a permutation of the cells, and is applied to every solution found.
pub(super) const MOST_LISTED_SYMMETRIES: f64 = 4096.0;
/// The decimal logarithm of the solutions. At a million a second, this many take ten years.
pub(super) const LOG10_WITHIN_REACH: f64 = 14.5;
/// Below this order, the guess at the solutions is too rough to go by.
pub(super) const SMALLEST_ORDER_OUT_OF_REACH: usize = 6;

/// Seconds. A larger tree is searched for a place where solutions lie thick,
pub(super) const LONGEST_STALL: f64 = 0.2;
/// for this many slices from its beginning, and then by probes of up to this many seconds.
pub(super) const SLICES_FROM_BEGINNING: u64 = 5;
pub(super) const MOST_SECONDS_TO_FIND_START: f64 = 0.1;
/// Seconds. If there is no such place, a longer list starts with what `solve` finds.
pub(super) const LONGEST_AWAITED_LIST: f64 = 10.0;
/// Blanks. A larger square does that at once. Sampling the trees of order 20 took over 2 s.
pub(super) const MOST_BLANKS_OF_LISTED_TREE: usize = 128;

/// Variables. A block of this many takes about a millisecond to plan.
pub(super) const MOST_VARIABLES_OF_BLOCKS: usize = 64;

/// Seconds of a count that a random list waits for, so as to be exactly uniform.
pub(super) const MOST_SECONDS_OF_EXACT_DRAWS: f64 = 10.0;

// Estimating

/// Seconds of a count that takes the place of an estimate.
pub(super) const MOST_SECONDS_OF_EXACT_ESTIMATE: f64 = 0.5;
/// Seconds that are taken to be at stake in the choice of its tree.
pub(super) const STAKE_OF_ESTIMATE: f64 = 3.0;
/// Blanks. A plain square with clues and more than this many is cooled. With 24 and 25 blanks, a
/// descent's errors were a fifth and a quarter of cooling's.
pub(super) const MOST_BLANKS_OF_DESCENT: usize = 32;

// Solving

/// Values. A pool is wide if it is past two words of mask,
pub(super) const WIDEST_NARROW_POOL: u64 = 128;
/// and has more than this many values to a blank.
pub(super) const VALUES_PER_BLANK_OF_WIDE_POOL: u64 = 3;

/// Below this order a search is instant, and gives each seed a square of its own.
pub(super) const SMALLEST_CONSTRUCTED_ORDER: usize = 6;

/// Repair needs room to exchange values: this order,
pub(super) const SMALLEST_REPAIRED_ORDER: usize = 6;
/// or this one with a wide pool,
pub(super) const SMALLEST_REPAIRED_ORDER_OF_WIDE_POOL: usize = 4;
/// and this many blanks.
pub(super) const FEWEST_REPAIRED_BLANKS: usize = 13;

/// Blanks. Up to this many, a search is likelier to succeed than repair once repair has failed.
/// With 30% given, repair took 17 ms at order 12 (101 blanks), and 4 ms at order 20 (280 blanks).
pub(super) const FEW_BLANKS: usize = 130;
/// The share of blank cells past which a square is sparse, and repair nearly always succeeds.
pub(super) const SPARSE_SHARE: f64 = 0.75;
/// Blanks. Past this many, merely setting up a complete search takes longer than repair. At
/// order 50 with 1,750 blanks, repair took 7 ms, and restarts about 1 s or more.
pub(super) const MANY_BLANKS: usize = 2000;
/// Slices for each blank, by which the searches then wait for repair.
pub(super) const REPAIR_SLICES_PER_BLANK: f64 = 0.5;

/// Blanks. A sweep of the beam takes time in the square of these.
pub(super) const MOST_GUIDED_BLANKS: usize = 20_000;
/// Blanks. Up to this many, restarts took 0.2 ms and a dive 0.3 ms. At 30 they were level.
pub(super) const MOST_BLANKS_OF_QUICK_RESTARTS: usize = 25;
/// The natural logarithm of the estimated solutions. Below this a dive is quicker than a beam. In
/// geometric means, they took 35 and 130 ms below 0, 8 and 19 ms from 5 to 10, and 10 and 4 ms from
/// 15 to 20.
pub(super) const LN_FEW_SOLUTIONS: f32 = 12.0;
/// Past this a dive took over 30 times as long as a beam,
pub(super) const MOST_LN_SOLUTIONS_OF_DIVE: f32 = 20.0;
/// and below this a beam seldom wins.
pub(super) const FEWEST_LN_SOLUTIONS_OF_BEAM: f32 = 4.0;

/// When a finder takes its turns. Each has a clock, and the one whose clock is earliest goes next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TimeShare {
    /// Its clock at the start. One that is 20 behind the others runs alone for 20 slices.
    pub start: f64,
    /// What a slice of its work adds to its clock. At 2, it gets half the time of one at 1.
    pub cost: f64,
}

/// The measure of the others, for the finder that is likeliest to succeed.
pub(super) const BASELINE: TimeShare = TimeShare {
    start: 0.0,
    cost: 1.0,
};

/// Repair goes first where there are many blanks,
pub(super) const REPAIR: TimeShare = TimeShare {
    start: -20.0,
    cost: 1.0,
};
/// and after the windows at a small order, since those give smaller values.
pub(super) const REPAIR_OF_SMALL_ORDER: TimeShare = TimeShare {
    start: 10.0,
    cost: 1.0,
};
/// With few blanks it gets about a slice, and after that a thirtieth of the time.
pub(super) const BRIEF_REPAIR: TimeShare = TimeShare {
    start: -25.0,
    cost: 30.0,
};

/// A known structure fits the clues at once or not at all, so it goes before everything.
pub(super) const FITTED: TimeShare = TimeShare {
    start: -100.0,
    cost: 5.0,
};
/// A beam must guess which values to use. Most pools with some to spare yield sooner to the others.
pub(super) const HAND: TimeShare = TimeShare {
    start: 3.0,
    cost: 1.0,
};
/// In a large family nothing else does, so it gets half of all the time.
pub(super) const HAND_OF_FAMILY: TimeShare = TimeShare {
    start: 3.0,
    cost: 0.33,
};
/// Where the dive and the beam may both succeed, this is the less likely one.
pub(super) const SECOND_GUIDED: TimeShare = TimeShare {
    start: 5.0,
    cost: 3.0,
};
/// What is there only in case the estimate misleads, as it does where parity rules solutions out.
pub(super) const BEHIND_GUIDED: TimeShare = TimeShare {
    start: 20.0,
    cost: 15.0,
};
/// In a small puzzle, restarts get one slice before that.
pub(super) const QUICK_RESTARTS: TimeShare = TimeShare {
    start: 0.0,
    cost: 15.0,
};
/// A family's plan may have far fewer nodes than a guided search expects.
pub(super) const WALK_BEHIND_GUIDED: TimeShare = TimeShare {
    start: 20.0,
    cost: 4.0,
};

/// A walk must be planned first, so restarts get two slices, which most small puzzles need.
pub(super) const WALK: TimeShare = TimeShare {
    start: 2.0,
    cost: 1.0,
};
/// Descents give large values, so the windows have a round before them. They pay where those find
/// nothing: pandiagonal order 7 from 1 up with the sum 700,001 took 0.4 s, and over 2 s without.
pub(super) const DESCENTS: TimeShare = TimeShare {
    start: 20.0,
    cost: 1.0,
};
/// Where repair applies, both are only a fallback.
pub(super) const BEHIND_REPAIR: TimeShare = TimeShare {
    start: 50.0,
    cost: 1.0,
};
/// With many blanks, the walk is there only so that some complete search always is.
pub(super) const WALK_OF_LAST_RESORT: TimeShare = TimeShare {
    start: 1e6,
    cost: 100.0,
};

/// Slices that the lead walks a named pruning level's tree alone, before it takes units like the
/// other threads. Choosing the depth of the units can take about as long.
pub(super) const SLICES_BEFORE_SHARING: f64 = 50.0;
