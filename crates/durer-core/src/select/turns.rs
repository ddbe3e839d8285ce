//! The share of the time that each finder of `solve` gets, if it gets any.
//!
//! Each finder has a clock, and the one whose clock is earliest goes next. A share is first set by
//! the model's features. Some depend on the equations too, and are confirmed at the first turn.

use super::features::{Features, is_wide};
use super::tuning;
use crate::methods::guided::{ByDive, MOST_BLANKS_OF_DIVE, ln_solutions};
use crate::methods::local::ByRepair;
use crate::methods::randomised::ByRestarts;
use crate::methods::series::seconds_to_list;
use crate::methods::{Method, Workspace};
use crate::runtime::Halt;
use crate::runtime::slice::SLICES_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TimeShare {
    /// Its clock at the start. One that is 20 behind the others runs alone for 20 slices.
    pub start: f64,
    /// What a slice of its work adds to its clock. At 2, it gets half the time of one at 1.
    pub cost: f64,
}

const fn share(start: f64, cost: f64) -> TimeShare {
    TimeShare { start, cost }
}

/// The measure of the others, for the finder that is likeliest to succeed.
pub(super) const FULL_SHARE: TimeShare = share(0.0, 1.0);
/// A known structure fits the clues at once or not at all, so it goes before everything.
const FITTED: TimeShare = share(-100.0, 5.0);
/// Repair goes first where there are many blanks.
const REPAIR_FIRST: TimeShare = share(-20.0, 1.0);
/// At a small order, repair goes after the windows, since those give smaller values.
const REPAIR_OF_SMALL_ORDER: TimeShare = share(10.0, 1.0);
/// With few blanks, repair gets about a slice, and after that a thirtieth of the time.
const BRIEF_REPAIR: TimeShare = share(-25.0, 30.0);
/// A beam must guess which values to use. Most pools with some to spare yield sooner to the others.
const GUESSED_VALUES: TimeShare = share(3.0, 1.0);
/// Only the beam solves a large square of a kind with spare values, so it gets half of the time.
const GUESSED_VALUES_WITH_EXTRA_LINES: TimeShare = share(3.0, 0.33);
/// Where the dive and the beam may both succeed, this is the less likely one.
const SECOND_GUIDED: TimeShare = share(5.0, 3.0);
/// For a finder that is there only in case the estimated solutions mislead, as they do where parity
/// rules solutions out.
const BEHIND_GUIDED: TimeShare = share(20.0, 15.0);
/// In a small puzzle, restarts get one slice before the dive and the beam.
const QUICK_RESTARTS: TimeShare = share(0.0, 15.0);
/// With a kind's extra lines, a plan may have far fewer nodes than a guided search expects.
const TREE_BEHIND_GUIDED: TimeShare = share(20.0, 4.0);
/// The guess of complements is soon refuted, or else it is far quicker than a search without it.
const PAIRED: TimeShare = share(2.0, 0.1);
/// A tree must be planned first, so restarts get two slices, which most small puzzles need.
const TREE: TimeShare = share(2.0, 1.0);
/// Descents give large values, so the windows have a round before them.
const AFTER_WINDOWS: TimeShare = share(20.0, 1.0);
/// Where repair applies, the descents and the tree are only a fallback.
const BEHIND_REPAIR: TimeShare = share(50.0, 1.0);
/// With many blanks, the tree is there only so that some complete search always is.
const LAST_RESORT: TimeShare = share(1e6, 100.0);

/// Once it is due, the enumerator of a count gets two thirds of the time or more. So no first
/// solution takes much longer than all of them would.
pub(super) const PROOF: TimeShare = share(0.0, 0.1);

/// Whether the dive does what the enumerator of a count would, so that none need be sampled.
pub(super) fn is_left_to_dive(features: &Features) -> bool {
    let is_large = features.plain_order > Some(tuning::LARGEST_ORDER_OF_LINE_KERNEL);
    let is_dense = features.is_used_whole && !features.is_sparse();
    is_large
        && is_dense
        && features.blanks <= MOST_BLANKS_OF_DIVE
        && features.control.allows(ByDive.name())
}

/// The slices of `solve` after which an enumerator that takes this many seconds is due.
pub(crate) fn wait_for_proof(seconds: f64) -> f64 {
    tuning::SHARE_OF_COUNT_BEFORE_PROOF * seconds * SLICES_PER_SECOND
}

/// A finder's place in the portfolio.
#[derive(Clone, Copy)]
pub(super) struct Turns {
    /// The number of its random stream. A seed's solution depends on it, so it never changes.
    pub stream: u64,
    pub why: &'static str,
    pub share: fn(&Features) -> Option<TimeShare>,
    pub confirm: Confirm,
}

pub(super) type Confirm = fn(&Workspace, TimeShare) -> Result<Option<TimeShare>, Halt>;

pub(super) const UNCHANGED: Confirm = |_, share| Ok(Some(share));

pub(super) const REVERSIBLE: Turns = Turns {
    stream: 10,
    why: "squares of a known structure may keep the clues",
    share: |features| features.has_extra_lines().then_some(FITTED),
    confirm: UNCHANGED,
};

pub(super) const REGULAR: Turns = Turns {
    stream: 11,
    ..REVERSIBLE
};

pub(super) const REPAIR: Turns = Turns {
    stream: 0,
    why: "a plain square has room to exchange values",
    share: repair,
    confirm: UNCHANGED,
};

pub(super) const SERIES: Turns = Turns {
    stream: 12,
    why: "few sets of values have the line sum",
    share: |features| {
        let has_few = features.suits_series() && (features.is_sparse() || features.has_side);
        let seconds = seconds_to_list(&features.model.problem).filter(|_| has_few)?;
        // It waits until each of the others has had as long as its own start takes.
        Some(share(
            TREE.start + seconds * SLICES_PER_SECOND,
            FULL_SHARE.cost,
        ))
    },
    confirm: UNCHANGED,
};

pub(super) const PAIRED_SERIES: Turns = Turns {
    stream: 13,
    why: "the complement of each line may be a line too",
    share: |features| features.has_side.then_some(PAIRED),
    confirm: UNCHANGED,
};

pub(super) const RESTARTS: Turns = Turns {
    stream: 1,
    why: "the pool is narrow enough for masks",
    share: |features| {
        let share = if !is_guided(features) || !features.is_used_whole {
            FULL_SHARE
        } else if features.blanks <= tuning::MOST_BLANKS_OF_QUICK_RESTARTS {
            QUICK_RESTARTS
        } else {
            BEHIND_GUIDED
        };
        Some(after_repair(share, features))
    },
    confirm: |workspace, share| Ok((!has_wide_pool(workspace)?).then_some(share)),
};

pub(super) const GUESSING_BEAM: Turns = Turns {
    stream: 9,
    why: "a guess at the values or their pairs may hold",
    share: |features| {
        let share = if features.is_used_whole {
            FULL_SHARE
        } else if features.has_extra_lines() {
            GUESSED_VALUES_WITH_EXTRA_LINES
        } else {
            GUESSED_VALUES
        };
        is_guided(features).then(|| after_repair(share, features))
    },
    confirm: UNCHANGED,
};

pub(super) const DIVE: Turns = Turns {
    stream: 7,
    why: "every value is used, and solutions are few",
    share: |features| {
        (is_guided(features) && features.is_used_whole).then(|| after_repair(FULL_SHARE, features))
    },
    confirm: |workspace, _| Ok(ln_solutions(workspace)?.and_then(dive)),
};

pub(super) const BEAM: Turns = Turns {
    stream: 8,
    why: "every value is used",
    confirm: |workspace, _| Ok(Some(ln_solutions(workspace)?.map_or(FULL_SHARE, beam))),
    ..DIVE
};

pub(super) const WINDOWS: Turns = Turns {
    stream: 2,
    why: "the pool is wide",
    share: |features| (features.blanks <= tuning::MANY_BLANKS).then_some(FULL_SHARE),
    confirm: |workspace, share| Ok(has_wide_pool(workspace)?.then_some(share)),
};

pub(super) const DESCENTS: Turns = Turns {
    stream: 4,
    share: |features| {
        let share = repair(features).map_or(AFTER_WINDOWS, |_| BEHIND_REPAIR);
        (features.is_wide() && features.blanks <= tuning::MOST_PLANNED_VARIABLES).then_some(share)
    },
    ..WINDOWS
};

/// The share of the first tree, and why it has one. A plain square with room for repair and a
/// narrow pool goes without, since restarts are its complete search.
pub(super) fn tree(features: &Features) -> Option<(TimeShare, &'static str)> {
    let has_restarts = features.control.allows(ByRestarts.name());
    let share = if features.blanks > tuning::MANY_BLANKS {
        return Some((
            after_repair(LAST_RESORT, features),
            "nothing else has answered",
        ));
    } else if features.is_wide() {
        repair(features).map_or(TREE, |_| BEHIND_REPAIR)
    } else if has_room_for_repair(features) && has_restarts {
        return None;
    } else if features.is_used_whole {
        TREE_BEHIND_GUIDED
    } else {
        TREE
    };
    Some((share, "it can prove that there is no more"))
}

/// Whether the pool is still wide once the equations have bounded it.
fn has_wide_pool(workspace: &Workspace) -> Result<bool, Halt> {
    let system = workspace.system()?;
    Ok(is_wide(system.pool.len(), system.variables))
}

fn is_guided(features: &Features) -> bool {
    !features.repeats && features.blanks <= tuning::MOST_GUIDED_BLANKS
}

fn has_room_for_repair(features: &Features) -> bool {
    let smallest = if features.is_wide() {
        tuning::SMALLEST_REPAIRED_ORDER_OF_WIDE_POOL
    } else {
        tuning::SMALLEST_REPAIRED_ORDER
    };
    features.plain_order >= Some(smallest) && features.blanks >= tuning::FEWEST_REPAIRED_BLANKS
}

fn repair(features: &Features) -> Option<TimeShare> {
    let is_sparse = features.blanks as f64 > tuning::SPARSE_SHARE * features.cells as f64;
    if !has_room_for_repair(features) || !features.control.allows(ByRepair.name()) {
        None
    } else if features.order < Some(tuning::SMALLEST_REPAIRED_ORDER) {
        Some(REPAIR_OF_SMALL_ORDER)
    } else if features.is_wide() || features.blanks > tuning::FEW_BLANKS {
        Some(REPAIR_FIRST)
    } else {
        (is_sparse || !features.is_used_whole).then_some(BRIEF_REPAIR)
    }
}

/// With many blanks, merely setting a search up takes longer than repair, so it waits for that.
fn after_repair(mut share: TimeShare, features: &Features) -> TimeShare {
    if features.blanks > tuning::MANY_BLANKS && repair(features).is_some() {
        share.start += tuning::REPAIR_SLICES_PER_BLANK * features.blanks as f64;
    }
    share
}

/// By the natural logarithm of the estimated solutions.
pub(super) fn dive(ln_solutions: f32) -> Option<TimeShare> {
    if ln_solutions < tuning::LN_FEW_SOLUTIONS {
        Some(FULL_SHARE)
    } else {
        (ln_solutions < tuning::MOST_LN_SOLUTIONS_OF_DIVE).then_some(SECOND_GUIDED)
    }
}

pub(super) fn beam(ln_solutions: f32) -> TimeShare {
    if ln_solutions >= tuning::LN_FEW_SOLUTIONS {
        FULL_SHARE
    } else if ln_solutions > tuning::FEWEST_LN_SOLUTIONS_OF_BEAM {
        SECOND_GUIDED
    } else {
        BEHIND_GUIDED
    }
}
