//! The finders that take turns on each thread of `solve`.

use super::features::{Features, is_wide};
use super::special::ASKED_FOR;
use super::table::{TABLE, does_not_apply};
use super::tuning;
use super::turns::{self, Confirm, FULL_SHARE, TimeShare, UNCHANGED};
use crate::methods::{Method, Workspace};
use crate::model::Error;
use crate::presolve::Model;
use crate::runtime::algorithm::Strategy;
use crate::runtime::composition::Composition;
use crate::runtime::control::Control;
use crate::runtime::race::Budget;
use crate::runtime::{Halt, parallel};
use crate::search::{RankedSystem, SearchTree, WIDEST_WINDOW};

/// About the memory that one thread needs to solve a large puzzle, for each of its cells.
pub(crate) const BYTES_PER_CELL: u64 = 128;

#[derive(Clone, Copy)]
pub(crate) enum Searcher {
    /// A method's own finder, with the number of its random stream.
    Finder(&'static dyn Method, u64),
    /// The first tree, or the enumerator that was asked for, from its start on. That is the same on
    /// every thread, so only the lead takes it.
    Enumerator,
    /// The enumerator that a count would take. Only the lead takes it, and only once it is due.
    Quickest,
    /// The enumerator that was asked for, by units from a queue that all the threads share.
    SharedUnits,
}

#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub searcher: Searcher,
    pub share: TimeShare,
    /// It waits until the thread has worked for this many slices in all.
    pub due: f64,
    pub why: &'static str,
    confirm: Confirm,
}

impl Member {
    fn new(searcher: Searcher, share: TimeShare, why: &'static str) -> Self {
        Self {
            searcher,
            share,
            due: 0.0,
            why,
            confirm: UNCHANGED,
        }
    }

    /// Its share by what is known once the equations are written down. `None` if it should not run.
    pub(crate) fn confirmed_share(&self, workspace: &Workspace) -> Result<Option<TimeShare>, Halt> {
        (self.confirm)(workspace, self.share)
    }
}

/// The members for this many threads, of which the lead has this budget.
pub(crate) fn portfolio(
    model: &Model,
    threads: usize,
    budget: Budget,
    control: &Control,
) -> Vec<Member> {
    let (features, required) = (Features::of(model, control), control.required());
    let mut members = Vec::new();
    for row in TABLE
        .iter()
        .filter(|row| row.method.enforces_all(&features.constraints))
    {
        let Some(turns) = row.turns else { continue };
        let searcher = Searcher::Finder(row.method, turns.stream);
        if required == Some(row.method.name()) {
            members.push(Member::new(searcher, FULL_SHARE, ASKED_FOR));
        } else if required.is_none()
            && control.allows(row.method.name())
            && let Some(share) = (turns.share)(&features)
        {
            members.push(Member {
                confirm: turns.confirm,
                ..Member::new(searcher, share, turns.why)
            });
        }
    }
    if required.is_none() {
        members.extend(
            turns::tree(&features)
                .map(|(share, why)| Member::new(Searcher::Enumerator, share, why)),
        );
        // A short attempt would spend too much of its time on the choice.
        let is_long = budget.total.is_infinite() || budget.verdict > 0.0;
        members.extend(
            (is_long && !turns::is_left_to_dive(&features)).then(|| Member {
                due: tuning::SLICES_BEFORE_SAMPLING,
                ..Member::new(
                    Searcher::Quickest,
                    turns::PROOF,
                    "a count would soon be done",
                )
            }),
        );
    } else if members.is_empty() {
        members.push(Member::new(Searcher::Enumerator, FULL_SHARE, ASKED_FOR));
        // The lead goes alone until the verdict is decided. At no cost this member's clock stands
        // still, so from then on it has all the turns.
        let share = TimeShare {
            start: budget.verdict.max(tuning::SLICES_BEFORE_SHARING),
            cost: 0.0,
        };
        members.extend((threads > 1).then(|| Member::new(Searcher::SharedUnits, share, ASKED_FOR)));
    }
    members
}

/// The refusal once every member has left, some of them perhaps after they had run.
pub(crate) fn nothing_left(has_run: bool, control: &Control) -> Error {
    match control.required() {
        Some(name) if has_run => {
            name.does_not_apply("it has found no solution, and cannot prove that there is none")
        }
        Some(name) => does_not_apply(name),
        None => Error::NoMethod,
    }
}

/// As many threads as have room for their local search and their masks.
pub(crate) fn threads(model: &Model, control: &Control) -> usize {
    // What a walk has learned cannot be shared, and a node limit must repeat.
    let learns = |composition: &Composition| composition.learns() || composition.restarts();
    if control.composition.is_some_and(learns) || control.node_limit.is_some() {
        return 1;
    }
    let problem = &model.problem;
    let (mut values, mut level) = (problem.pool.len(), control.strategy);
    if level == Strategy::Auto {
        level = Strategy::Support;
        if is_wide(values, problem.blanks) {
            values = values.min(WIDEST_WINDOW as u64);
        }
    }
    let mut bytes = BYTES_PER_CELL * problem.given.len() as u64;
    if SearchTree::fits(level, values, problem.blanks) {
        bytes += RankedSystem::walk_bytes(values, problem.blanks);
    }
    parallel::workers(bytes)
}
