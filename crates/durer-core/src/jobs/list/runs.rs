//! Lists a puzzle of consecutive values that more than one run may fit.
//!
//! The runs' lists follow each other. For a sorted list they are all open at once, and merged.

use std::ops::RangeInclusive;

use super::listing::{Listed, Listing};
use super::solutions::{Solutions, solutions};
use crate::model::{Error, Puzzle, Value};
use crate::presolve::Runs;
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::{Control, Log};

/// One run's puzzle, which its list borrows.
struct Case<'a> {
    puzzle: Puzzle,
    control: Control<'a>,
}

self_cell::self_cell!(
    struct CaseList<'a> {
        owner: Case<'a>,
        #[not_covariant]
        dependent: Solutions,
    }
);

struct OpenList<'a> {
    next: Vec<Value>,
    rest: CaseList<'a>,
}

pub(super) struct RunLists<'a> {
    runs: Runs<'a>,
    unopened: RangeInclusive<i64>,
    open: Vec<OpenList<'a>>,
    listing: Listing,
    control: Control<'a>,
    /// The nodes of the lists that have ended, and the method of the last that needed one.
    log: Log,
}

impl<'a> RunLists<'a> {
    pub(super) fn new(
        runs: Runs<'a>,
        listing: Listing,
        control: &Control<'a>,
    ) -> Result<Self, Halt> {
        let unopened = runs.starts()?;
        if listing.random {
            return Err(Error::SeveralRuns.into());
        }
        let mut lists = Self {
            runs,
            unopened,
            open: Vec::new(),
            listing,
            control: *control,
            log: Log::new(),
        };
        lists.open_more()?;
        Ok(lists)
    }

    pub(super) fn log(&self) -> Log {
        let nodes = |open: &OpenList| open.rest.with_dependent(|_, list| list.report().nodes);
        Log {
            nodes: self.log.nodes + self.open.iter().map(nodes).sum::<u64>(),
            ..self.log
        }
    }

    /// `None` means that there are no more.
    pub(super) fn next_grid(&mut self) -> Result<Option<Vec<Value>>, Halt> {
        self.open_more()?;
        let Some(least) = (0..self.open.len()).min_by_key(|&index| &self.open[index].next) else {
            return Ok(None);
        };
        let OpenList { next, rest } = self.open.swap_remove(least);
        self.keep_if_unfinished(rest)?;
        Ok(Some(next))
    }

    fn open_more(&mut self) -> Result<(), Halt> {
        while (self.listing.sorted || self.open.is_empty())
            && let Some(start) = self.unopened.next()
        {
            let case = Case {
                puzzle: self.runs.case(start)?,
                control: self.control,
            };
            let listing = self.listing;
            let list = CaseList::try_new(case, |it| solutions(&it.puzzle, listing, &it.control))?;
            self.keep_if_unfinished(list)?;
        }
        Ok(())
    }

    fn keep_if_unfinished(&mut self, mut rest: CaseList<'a>) -> Result<(), Halt> {
        let next = rest.with_dependent_mut(|_, list| list.next());
        let report = rest.with_dependent(|_, list| list.report());
        if report.algorithm != Algorithm::Screening {
            self.log.algorithm = report.algorithm;
        }
        if let Some(next) = next {
            self.open.push(OpenList { next, rest });
            return Ok(());
        }
        self.log.nodes += report.nodes;
        if report.outcome == Listed::Stopped {
            let refusal = rest.with_dependent(|_, list| list.refusal().cloned());
            return Err(refusal.map_or(Halt::Stopped, Halt::Refused));
        }
        Ok(())
    }
}
