//! Every threshold by which `auto` chooses, with its unit and what it rests on.
//!
//! Nodes are a plan's own estimate of its tree, of which it covers about 10^8 a second. A slice is
//! about a millisecond of work. Each time is the CPU time of one thread of a machine in
//! `docs/performance.md`, with the choice forced each way; puzzles with clues are random squares
//! with cells blanked. A threshold with no figure beside it rests on the reason given alone.

// Sampling. The best time is the forecast of the best method so far.

/// Seconds for the first look at a tree. That is enough to tell a trifle from a job.
pub(super) const FIRST_PROBE_SECONDS: f64 = 1e-4;
/// Each further look is this many times as long.
pub(super) const PROBE_GROWTH: f64 = 3.0;
/// The factor by which a plan's own estimate may raise the time that a probe forecasts.
pub(super) const MOST_DOUBT: f64 = 3.0;
/// The share of the best time that may go into sampling one method.
pub(super) const SAMPLED_SHARE: f64 = 0.03;
/// A count runs to its end, so a good choice repays this much sampling of each method.
pub(super) const MOST_SECONDS_TO_SAMPLE_COUNT: f64 = 0.2;
/// A list samples only briefly, since someone waits for its first solution.
pub(super) const MOST_SECONDS_TO_SAMPLE_LIST: f64 = 0.015;
/// The share of its sampling time that a tree gets at first. Most lose there.
pub(super) const SHARE_OF_FIRST_PROBE: f64 = 0.3;
/// The most variants of a plan that are tried.
pub(super) const MOST_VARIANTS: u64 = 12;
/// A variant is planned for at least this long, times the cube of the variables: 3 ms at 25.
pub(super) const SECONDS_PER_VARIANT_AND_CUBE: f64 = 2e-7;

/// A tree must seem this many times as quick as a kernel or tables, whose forecasts are surer.
pub(super) const MARGIN_OF_TREE: f64 = 1.5;

/// The order at which the line kernel's forecast is quick and sure.
pub(super) const ORDER_OF_QUICK_LINE_KERNEL: usize = 5;
/// Where that forecast is at hand, the first tree is probed as if it took at most this long.
pub(super) const SECONDS_BESIDE_LINE_KERNEL: f64 = 0.1;
/// A line kernel that beats the first tree by this factor ends the comparison. Sampling the other
/// methods took a tenth as long as the whole count of order 5.
pub(super) const CLEAR_LEAD: f64 = 10.0;

/// Seconds. Below this best time, no other method could make up for the time that sampling takes:
/// the line kernel's tables alone take 3 ms.
pub(super) const LEAST_SECONDS_TO_COMPARE: f64 = 0.008;
/// Setting up and sampling the line kernel of order 6 takes 30 ms or more.
pub(super) const LEAST_SECONDS_FOR_LINES_OF_ORDER_6: f64 = 0.5;
/// No pruning level is sampled for an empty grid whose count takes over a day.
pub(super) const MOST_SECONDS_FOR_LEVELS_WITHOUT_CLUES: f64 = 86_400.0;
/// Seconds. Tables schedule five cases for their forecast, which takes some milliseconds.
pub(super) const LEAST_SECONDS_FOR_CASES: f64 = 0.015;
/// Seconds. The digit kernel lists its units first, which takes up to 0.3 s.
pub(super) const LEAST_SECONDS_FOR_DIGITS: f64 = 10.0;

/// Some 3,000 years, which no better tree would bring within reach.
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

/// Equations to a free variable. With more, as most kinds have, elimination finds far
/// more than propagation does. A plain square has fewer than one from order 6 on.
pub(super) const EQUATIONS_PER_FREE_VARIABLE: usize = 2;

/// Values to a variable. With more, nearly every candidate has support, so `support` prunes little.
/// Order 3 from 1 to 40 took a plan 4 ms, and `support` 154 ms.
pub(super) const MOST_SUPPORTED_VALUES_PER_VARIABLE: u64 = 4;

/// Variables. A sorted list takes a plan up to this many, which is an empty order 5. At order 4 it
/// took 0.09 s against 0.25 s, and at order 5 with 7 clues the two were level.
pub(super) const MOST_VARIABLES_OF_SORTED_PLAN: usize = 25;
/// A sorted list of any size takes a plan if it has at most this many variables to an equation.
pub(super) const VARIABLES_PER_EQUATION_OF_SORTED_PLAN: usize = 2;

// The work that goes into a plan

/// Nodes of the greedy plan that pay for one step of a wider search. At order 6 with 12 clues, that
/// cut 1e8 nodes to 2e7, and the whole count from 0.47 s to 0.27 s.
pub(super) const NODES_PER_PLANNING_STEP: f64 = 20.0;
/// Steps. Fewer buy no wider beam than the greedy one.
pub(super) const FEWEST_PLANNING_STEPS: f64 = 2e5;
/// Steps, since someone waits for the first solution. A plan that is asked for gets as many.
pub(super) const MOST_PLANNING_STEPS: f64 = 3e6;
/// Nodes. A tree this large takes years in any order.
pub(super) const HOPELESS_NODES: f64 = 1e16;

// Listing

/// Cells. A larger most-perfect square is listed from its structure, and not by a plan.
pub(super) const MOST_CELLS_LISTED_BY_PLAN: usize = 64;
/// The decimal logarithm of the solutions. At a million a second, this many take ten years.
pub(super) const LOG10_WITHIN_REACH: f64 = 14.5;
/// Below this order, the guess at the solutions is too rough to go by.
pub(super) const SMALLEST_ORDER_OUT_OF_REACH: usize = 6;

/// Seconds. A list whose tree takes longer starts at a place that is known to have solutions.
pub(super) const LONGEST_STALL: f64 = 0.2;
/// The slices in which a warm start first tries the tree's own beginning.
pub(super) const SLICES_FROM_BEGINNING: u64 = 5;
/// The longest probe with which a warm start looks for a solution.
pub(super) const MOST_SECONDS_TO_FIND_START: f64 = 0.1;
/// Seconds. A longer list that has no warm start begins with what `solve` finds.
pub(super) const LONGEST_AWAITED_LIST: f64 = 10.0;
/// A larger square's list always begins with what `solve` finds. Sampling the trees of order 20
/// took over 2 s.
pub(super) const MOST_BLANKS_OF_LISTED_TREE: usize = 128;

/// Variables. A block of this many takes about a millisecond to plan.
pub(super) const MOST_VARIABLES_OF_BLOCKS: usize = 64;

/// Seconds of a count that a random list waits for, so as to be exactly uniform.
pub(super) const MOST_SECONDS_OF_EXACT_DRAWS: f64 = 10.0;

// Estimating

/// Seconds of a count that takes the place of an estimate.
pub(super) const MOST_SECONDS_OF_EXACT_ESTIMATE: f64 = 0.5;
/// Blanks. A plain square with clues and more than this many is cooled. With 24 and 25 blanks, a
/// descent's errors were a fifth and a quarter of cooling's.
pub(super) const MOST_BLANKS_OF_DESCENT: usize = 32;

// Solving

/// A pool that fits two words of mask is never wide.
pub(super) const WIDEST_NARROW_POOL: u64 = 128;
/// A wide pool has more than this many values to a blank.
pub(super) const VALUES_PER_BLANK_OF_WIDE_POOL: u64 = 3;

/// The mean gap between the values of a sparse pool. In a denser one, series are too many to help.
pub(super) const LEAST_GAP_OF_SPARSE_POOL: u64 = 3;
/// Below this order a search is instant, and gives each seed a square of its own.
pub(super) const SMALLEST_CONSTRUCTED_ORDER: usize = 6;

/// Below this order, repair has too little room to exchange the values of a narrow pool.
pub(super) const SMALLEST_REPAIRED_ORDER: usize = 6;
/// Spare values give repair room at smaller orders.
pub(super) const SMALLEST_REPAIRED_ORDER_OF_WIDE_POOL: usize = 4;
/// With fewer blanks, repair has too little room at any order.
pub(super) const FEWEST_REPAIRED_BLANKS: usize = 13;

/// Blanks. Up to this many, a search is likelier to succeed than repair once repair has failed.
/// With 30% given, repair took 17 ms at order 12 (101 blanks), and 4 ms at order 20 (280 blanks).
pub(super) const FEW_BLANKS: usize = 130;
/// The share of blank cells past which a square is sparse, and repair nearly always succeeds.
pub(super) const SPARSE_SHARE: f64 = 0.75;
/// Blanks. Past this many, merely setting up a complete search takes longer than repair. At
/// order 50 with 1,750 blanks, repair took 7 ms, and restarts about 1 s or more.
pub(super) const MANY_BLANKS: usize = 2000;
/// With `MANY_BLANKS`, the searches wait for repair by this many slices for each blank.
pub(super) const REPAIR_SLICES_PER_BLANK: f64 = 0.5;

/// Blanks. A sweep of the beam takes time in the square of these.
pub(super) const MOST_GUIDED_BLANKS: usize = 20_000;
/// Blanks. Up to this many, restarts took 0.2 ms and a dive 0.3 ms. At 30 they were level.
pub(super) const MOST_BLANKS_OF_QUICK_RESTARTS: usize = 25;
/// The natural logarithm of the estimated solutions. Below this a dive is quicker than a beam. In
/// geometric means, they took 35 and 130 ms below 0, 8 and 19 ms from 5 to 10, and 10 and 4 ms from
/// 15 to 20.
pub(super) const LN_FEW_SOLUTIONS: f32 = 12.0;
/// With more solutions, a dive took over 30 times as long as a beam.
pub(super) const MOST_LN_SOLUTIONS_OF_DIVE: f32 = 20.0;
/// With fewer solutions, a beam seldom wins.
pub(super) const FEWEST_LN_SOLUTIONS_OF_BEAM: f32 = 4.0;

/// Past this order there is no line kernel, and the dive is the quickest complete search of a plain
/// square that uses every value. Sampling the others took 130 ms at order 10, and misled
/// at order 12.
pub(super) const LARGEST_ORDER_OF_LINE_KERNEL: usize = 6;
/// Slices that the lead walks a named pruning level's tree alone, before it takes units like the
/// other threads. Choosing the depth of the units can take about as long.
pub(super) const SLICES_BEFORE_SHARING: f64 = 50.0;
/// Slices of `solve` before the methods of a count are sampled, which takes about half as long.
pub(super) const SLICES_BEFORE_SAMPLING: f64 = 50.0;
/// The other finders then go on alone until they have had this share of the count's forecast.
pub(super) const SHARE_OF_COUNT_BEFORE_PROOF: f64 = 0.3;
/// Slices of `solve` before it tries a sparse pool one sum at a time. Order 5 from the squares then
/// took 0.1 s more, where the finders alone had no solution after 3 s.
pub(super) const SLICES_BEFORE_SUMS: f64 = 200.0;
/// Past order 8, the series of one sum are too many to list.
pub(super) const MOST_CELLS_TRIED_BY_SUMS: usize = 64;
/// Seconds. A quicker search of all the sums at once goes on instead.
pub(super) const LONGEST_AWAITED_PROOF: f64 = 10.0;
