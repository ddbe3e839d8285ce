//! One thread's share of solving: which finders a puzzle gets, and how they take turns.

use std::sync::OnceLock;

use super::BYTES_PER_CELL;
use crate::algebra::{Halt, Problem, System};
use crate::finder::{Finder, Finding};
use crate::local::{Annealing, Repair};
use crate::model::Error;
use crate::search::{Diving, Effort, Engine, Table, WIDEST_WINDOW, Walking, Windows, restarts};
use crate::{Control, Strategy};

/// A pool with more values than this, and far more than the blanks need, is wide.
const WIDEST_MASK: u64 = 128;
/// Up to this many blanks, complete search is likelier to succeed than repair once repair has failed.
const FEW_BLANKS: usize = 130;
/// Past this many blanks, complete search starts only when repair has long failed.
const MANY_BLANKS: usize = 2000;

/// What the lanes share. Each piece is made when it is first needed, since large grids need none.
pub(super) struct Workshop<'a> {
    problem: &'a Problem<'a>,
    control: Control<'a>,
    system: OnceLock<Result<System, Halt>>,
    table: OnceLock<Result<Table, Halt>>,
    engine: OnceLock<Result<Engine, Halt>>,
}

impl<'a> Workshop<'a> {
    pub(super) fn new(problem: &'a Problem<'a>, control: &Control<'a>) -> Self {
        Self {
            problem,
            control: *control,
            system: OnceLock::new(),
            table: OnceLock::new(),
            engine: OnceLock::new(),
        }
    }

    fn system(&self) -> Result<&System, Halt> {
        self.system
            .get_or_init(|| System::new(self.problem, &self.control))
            .as_ref()
            .map_err(Halt::clone)
    }

    fn table(&self) -> Result<&Table, Halt> {
        self.table
            .get_or_init(|| Ok(Table::new(self.system()?)?))
            .as_ref()
            .map_err(Halt::clone)
    }

    fn engine(&self) -> Result<&Engine, Halt> {
        self.engine
            .get_or_init(|| Engine::new(self.system()?, Effort::Prompt, &self.control))
            .as_ref()
            .map_err(Halt::clone)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Repair,
    Restart,
    Narrow,
    Walk,
    Dive,
    Anneal,
}

struct Seat<'a> {
    way: Way,
    finder: Option<Box<dyn Finder + 'a>>,
    /// The seat with the least debt goes next, and then owes `price` for each slice that it took.
    debt: f64,
    price: f64,
}

pub(super) struct Lane<'a> {
    workshop: &'a Workshop<'a>,
    control: Control<'a>,
    stream: u64,
    seats: Vec<Seat<'a>>,
    /// Why the last finder that could not start was refused.
    refusal: Option<Error>,
    pub slices: f64,
    pub nodes: u64,
}

impl<'a> Lane<'a> {
    pub(super) fn new(workshop: &'a Workshop<'a>, stream: u64, control: Control<'a>) -> Self {
        let seat = |(way, debt, price)| Seat {
            way,
            finder: None,
            debt,
            price,
        };
        let seats = ways(workshop.problem, control.strategy)
            .into_iter()
            .map(seat);
        // A walk is the same in every lane, so only the first takes it.
        let seats = seats
            .filter(|seat| stream == 0 || seat.way != Way::Walk)
            .collect();
        Self {
            workshop,
            control,
            stream,
            seats,
            refusal: None,
            slices: 0.0,
            nodes: 0,
        }
    }

    /// About the memory of one lane: its local search, and the masks of its restarts if it has any.
    pub(super) fn bytes(problem: &Problem) -> u64 {
        let (blanks, values) = (problem.blanks, problem.pool.len());
        // A wide pool is searched through windows.
        let masked = if is_wide(values, blanks) {
            values.min(WIDEST_WINDOW as u64)
        } else {
            values
        };
        let masks = if Engine::supports_size(masked, blanks) {
            Table::walk_bytes(masked, blanks)
        } else {
            0
        };
        BYTES_PER_CELL * problem.given.len() as u64 + masks
    }

    /// Whether every finder has left the race.
    pub(super) fn has_no_finder(&self) -> bool {
        self.seats.is_empty()
    }

    /// Gives one finder its turn. A finder that cannot start leaves, and the last to leave says why.
    pub(super) fn advance(&mut self) -> Result<Finding, Halt> {
        let next = (0..self.seats.len())
            .min_by(|&one, &other| self.seats[one].debt.total_cmp(&self.seats[other].debt));
        let Some(index) = next else {
            return Err(self.refusal.clone().map_or(Halt::Stopped, Halt::Refused));
        };
        if self.seats[index].finder.is_none() {
            match self.start(self.seats[index].way) {
                Err(Halt::Refused(error)) => self.refusal = Some(error),
                started => self.seats[index].finder = started?,
            }
        }
        let seat = &mut self.seats[index];
        let Some(finder) = &mut seat.finder else {
            self.seats.remove(index);
            return Ok(Finding::Nothing);
        };
        let mut cost = finder.take_turn()?;
        let finding = std::mem::replace(&mut cost.finding, Finding::Nothing);
        if matches!(finding, Finding::Exhausted) && self.workshop.system()?.pool.cut_off {
            // The search has only run out of the values below the limit, which proves nothing.
            return Err(Halt::CUT_OFF);
        }
        // A finder that has just succeeded keeps its turn, for the second solution.
        seat.debt += if matches!(finding, Finding::Solution(_)) {
            0.1
        } else {
            cost.slices * seat.price
        };
        (self.slices, self.nodes) = (self.slices + cost.slices, self.nodes + cost.nodes);
        Ok(finding)
    }

    /// `None` if the way turns out not to apply.
    fn start(&self, way: Way) -> Result<Option<Box<dyn Finder + 'a>>, Halt> {
        let (workshop, random) = (
            self.workshop,
            self.control.random(self.stream << 8 | way as u64),
        );
        let wide = || {
            workshop
                .system()
                .map(|system| is_wide(system.pool.len(), system.variables))
        };
        Ok(match way {
            Way::Repair => Some(Box::new(Repair::new(
                workshop.problem,
                random,
                self.control,
            ))),
            Way::Restart if !wide()? && Engine::supports(workshop.system()?) => {
                Some(restarts(workshop.table()?, random))
            }
            Way::Narrow if wide()? => Some(Box::new(Windows::new(workshop.system()?, random))),
            Way::Walk => Some(Box::new(Walking::new(workshop.engine()?))),
            Way::Dive if wide()? => Some(Box::new(Diving::new(workshop.engine()?, random))),
            Way::Anneal => Annealing::new(workshop.system()?, random, self.control)
                .map(|finder| Box::new(finder) as _),
            _ => None,
        })
    }
}

fn is_wide(values: u64, blanks: usize) -> bool {
    values > WIDEST_MASK.max(3 * blanks as u64)
}

/// Each way with its first debt and its price.
fn ways(problem: &Problem, strategy: Strategy) -> Vec<(Way, f64, f64)> {
    if strategy != Strategy::Auto {
        return vec![(Way::Walk, 0.0, 1.0)];
    }
    let (blanks, wide) = (problem.blanks, is_wide(problem.pool.len(), problem.blanks));
    let repairs = problem
        .plain_order()
        .is_some_and(|order| order >= 6 || wide && order >= 4)
        && blanks > 12;
    let delay = if repairs && blanks > MANY_BLANKS {
        blanks as f64 / 2.0
    } else {
        0.0
    };
    let small = problem.plain_order().is_some_and(|order| order < 6);
    let mut ways = Vec::new();
    if repairs {
        ways.push(if blanks <= FEW_BLANKS && !wide {
            (
                Way::Repair,
                if 4 * blanks > 3 * problem.given.len() {
                    -25.0
                } else {
                    -3.0
                },
                30.0,
            )
        } else {
            (Way::Repair, if small { 10.0 } else { -20.0 }, 1.0)
        });
    }
    ways.push((Way::Restart, delay, 1.0));
    if blanks <= MANY_BLANKS {
        ways.push((Way::Narrow, 0.0, 1.0));
        if !repairs || wide {
            ways.extend([
                (Way::Walk, if repairs { 50.0 } else { 2.0 }, 1.0),
                (Way::Dive, if repairs { 50.0 } else { 20.0 }, 1.0),
            ]);
        }
    }
    if problem.plain_order().is_none() {
        ways.push((
            Way::Anneal,
            if blanks > MANY_BLANKS { -100.0 } else { 5.0 },
            2.0,
        ));
    }
    if blanks > MANY_BLANKS {
        // Whatever else applies, one complete search always does.
        ways.push((Way::Walk, delay + 1e6, 100.0));
    }
    ways
}
