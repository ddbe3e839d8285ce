//! Lists a puzzle of consecutive values that more than one run may fit.
//!
//! The runs' lists follow each other. For a sorted list they are all open at once, and merged.

use std::ops::RangeInclusive;

use super::listing::Listing;
use super::stream::Stream;
use crate::model::{Error, Value};
use crate::presolve::{Model, Runs};
use crate::runtime::Halt;
use crate::runtime::control::{Control, Log};

struct OpenList {
    next: Vec<Value>,
    rest: Stream<'static>,
}

pub(super) struct RunLists<'a> {
    runs: Runs<'a>,
    unopened: RangeInclusive<i64>,
    open: Vec<OpenList>,
    listing: Listing,
    /// The nodes of the lists that have ended, and the method of the last that needed one.
    log: Log,
}

impl<'a> RunLists<'a> {
    pub(super) fn new(runs: Runs<'a>, listing: Listing, control: &Control) -> Result<Self, Halt> {
        let unopened = runs.starts()?;
        if listing.random {
            return Err(Error::SeveralRuns.into());
        }
        let mut lists = Self {
            runs,
            unopened,
            open: Vec::new(),
            listing,
            log: Log::new(),
        };
        lists.open_more(control)?;
        Ok(lists)
    }

    pub(super) fn log(&self) -> Log {
        let open = self.open.iter().map(|open| open.rest.log().nodes);
        Log {
            nodes: self.log.nodes + open.sum::<u64>(),
            ..self.log
        }
    }

    /// `None` means that there are no more.
    pub(super) fn next_grid(&mut self, control: &Control) -> Result<Option<Vec<Value>>, Halt> {
        self.open_more(control)?;
        let Some(least) = (0..self.open.len()).min_by_key(|&index| &self.open[index].next) else {
            return Ok(None);
        };
        let OpenList { next, rest } = self.open.swap_remove(least);
        self.keep_if_unfinished(rest, control)?;
        Ok(Some(next))
    }

    fn open_more(&mut self, control: &Control) -> Result<(), Halt> {
        while (self.listing.sorted || self.open.is_empty())
            && let Some(start) = self.unopened.next()
        {
            let model = Model::new(self.runs.case(start)?, control);
            let list = model.and_then(|model| Stream::new(model, self.listing, control));
            match list.and_then(|list| self.keep_if_unfinished(list, control)) {
                Err(Halt::Impossible(_)) => {}
                opened => opened?,
            }
        }
        Ok(())
    }

    fn keep_if_unfinished(
        &mut self,
        mut rest: Stream<'static>,
        control: &Control,
    ) -> Result<(), Halt> {
        self.log.algorithm = rest.log().algorithm;
        match rest.next_grid(control)? {
            Some(next) => self.open.push(OpenList { next, rest }),
            None => self.log.nodes += rest.log().nodes,
        }
        Ok(())
    }
}
