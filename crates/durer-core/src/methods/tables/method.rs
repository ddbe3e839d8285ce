//! Tables as a method. A unit is a case, and all the threads count one at a time.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use num_bigint::BigUint;

use super::cases::{Cases, Tables, unless_impossible};
use super::last_part::PartialCount;
use super::schedule::MEMORY;
use super::trace::TracedCase;
use crate::methods::chunk::Chunk;
use crate::methods::enumerator::{Enumerator, Worker, list_by_places};
use crate::methods::method::{Method, Ready, Request};
use crate::methods::split::Split;
use crate::model::Constraint;
use crate::presolve::Model;
use crate::runtime::Halt;
use crate::runtime::algorithm::{Algorithm, Strategy};
use crate::runtime::control::Control;
use crate::runtime::forecast::Forecast;
use crate::runtime::parallel::lock;
use crate::runtime::progress::{Profile, Progress};
use crate::runtime::slice::{Choice, Path, Slice};
use crate::search::SearchTree;

const NAME: Algorithm = Algorithm("tables");
/// The split by the values of some sums of cells.
const SUMS: &str = "sums";
/// The states of different cases do not merge, so only a count that takes longer than this is cut
/// into a case for each shard.
const SHORTEST_SHARED_SECONDS: f64 = 5.0;
/// A count is saved only between cases, so it has one for each this many seconds of its forecast.
const SECONDS_PER_CASE: f64 = 600.0;
/// The values in the solutions of one slice of a list.
const MOST_LISTED_VALUES: usize = 1 << 20;

pub(crate) struct ByTables;

impl Method for ByTables {
    fn name(&self) -> Algorithm {
        NAME
    }

    fn scope(&self) -> &'static str {
        "it is for at most 1,024 blanks and values, whose partial sums fit in 128 bits"
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::AllDifferent | Constraint::Linear(_) => true,
            Constraint::Side(_) => false,
        }
    }

    fn enumerator(&self, model: &Model, _: Request, control: &Control) -> Ready<dyn Enumerator> {
        Ok(Tables::new(model.system(control)?).map(TableEnumerator::boxed))
    }

    fn splits(&self) -> &'static [&'static str] {
        &[SUMS]
    }

    fn resume(&self, model: &Model, split: &Split, control: &Control) -> Ready<dyn Enumerator> {
        let (cases, system): (Cases, _) = (split.parameters()?, model.system(control)?);
        let tables = cases
            .fit(system.variables)
            .then(|| Tables::with_cases(system, cases));
        Ok(tables.flatten().map(TableEnumerator::boxed))
    }
}

struct TableEnumerator {
    tables: Tables,
    /// The cases whose solutions have been asked for, as far as half the memory holds them.
    traced: Mutex<HashMap<u64, Arc<TracedCase>>>,
}

impl TableEnumerator {
    fn boxed(tables: Tables) -> Box<dyn Enumerator> {
        Box::new(Self {
            tables,
            traced: Mutex::default(),
        })
    }

    /// `None` if the case's equations contradict each other.
    fn traced(&self, case: u64, control: &Control) -> Result<Option<Arc<TracedCase>>, Halt> {
        let known = &mut *lock(&self.traced);
        if !known.contains_key(&case) {
            if known.values().map(|it| it.bytes()).sum::<usize>() > MEMORY / 2 {
                known.clear();
            }
            let Some(schedule) = unless_impossible(self.tables.schedule(case, control))? else {
                return Ok(None);
            };
            let traced = schedule
                .map(|it| TracedCase::new(it, MEMORY / 2, control))
                .transpose()?;
            let too_large = || NAME.does_not_apply("its tables are too large to give solutions");
            known.insert(case, Arc::new(traced.flatten().ok_or_else(too_large)?));
        }
        Ok(known.get(&case).cloned())
    }
}

impl Enumerator for TableEnumerator {
    fn forecast(&self, _: f64, control: &Control) -> Result<Option<Forecast>, Halt> {
        Ok(self.tables.seconds(control)?.map(Forecast::of_seconds))
    }

    fn split(&mut self, shards: Option<u32>, control: &Control) -> Result<Split, Halt> {
        if let Some(shards) = shards
            && let Some(seconds) = self.tables.seconds(control)?
            && seconds >= SHORTEST_SHARED_SECONDS
        {
            let cases = u64::from(shards).max((seconds / SECONDS_PER_CASE) as u64);
            self.tables.cut_into(cases, control)?;
        }
        Ok(Split::new(SUMS, &self.tables.cases))
    }

    fn units(&self) -> Option<u64> {
        Some(self.tables.len())
    }

    fn worker<'a>(&'a self, _: &Control<'a>) -> Box<dyn Worker + 'a> {
        Box::new(self)
    }

    fn workers(&self) -> usize {
        1
    }

    fn progress(&self, seconds: f64, control: &Control) -> Progress {
        let samples = (seconds / self.tables.seconds_to_schedule()) as u64;
        let cost = |case| {
            self.tables
                .seconds_of(case, control)
                .ok()
                .flatten()
                .unwrap_or(0.0)
        };
        Progress::Units(Profile::sampled(self.tables.len(), samples, cost))
    }
}

impl Worker for &TableEnumerator {
    fn next_unit(&mut self, from: &[Choice], _: usize) -> Slice<Option<Path>> {
        self.numbered_unit_from(from)
    }

    fn count(
        &mut self,
        from: &[Choice],
        _: usize,
        control: &Control,
    ) -> Result<Slice<BigUint>, Halt> {
        let case = self.label(from);
        let PartialCount { solutions, nodes } = match self.tables.count(case, control)? {
            Some(counted) => counted,
            // A rare case has states that fit no key, though those of the sampled cases did.
            None => {
                let tree =
                    SearchTree::level(&self.tables.system_of(case)?, Strategy::Support, false)?;
                PartialCount::of_walk(&tree, tree.walk(control), control)?
            }
        };
        Ok(Slice {
            found: solutions,
            next: None,
            nodes,
            seconds: self.tables.seconds_to_schedule(),
        })
    }

    fn list(
        &mut self,
        from: &[Choice],
        _: usize,
        _: usize,
        control: &Control,
    ) -> Result<Slice<Chunk>, Halt> {
        let traced = self.traced(self.label(from), control)?;
        let (total, seconds) = traced.map_or((0, 0.0), |it| (it.total(), it.seconds()));
        let most = MOST_LISTED_VALUES / (1 + self.tables.system.variables);
        let seconds = seconds + self.tables.seconds_to_schedule();
        list_by_places(
            from,
            &total.into(),
            most,
            |places| self.pick(from, places, control),
            seconds,
        )
    }

    fn pick(
        &mut self,
        unit: &[Choice],
        places: &[BigUint],
        control: &Control,
    ) -> Result<Vec<Vec<i64>>, Halt> {
        match self.traced(self.label(unit), control)? {
            Some(case) if !places.is_empty() => {
                case.solutions(places, self.tables.system.variables, control)
            }
            _ => Ok(Vec::new()),
        }
    }
}
