//! One thread's finders, and how they take turns.
//!
//! Each finder has a clock, and the one whose clock is earliest goes next. A turn moves its clock
//! on by the work that it took, times the finder's cost. `auto` sets the clocks and the costs.

use std::sync::OnceLock;

use crate::methods::fitted::{Drawing, Regular, Reversible};
use crate::methods::guided::{self, Beam, Dive, Guesser, Reduced};
use crate::methods::local::Repair;
use crate::model::Error;
use crate::model::symmetry::Symmetry;
use crate::presolve::{Problem, System};
use crate::runtime::Halt;
use crate::runtime::algorithm::{Algorithm, Decision, Strategy};
use crate::runtime::composition::Composition;
use crate::runtime::control::Control;
use crate::runtime::finder::{Finder, Finding, Turn};
use crate::runtime::parallel;
use crate::runtime::race::{Portfolios, Racer};
use crate::search::shared::SharedTree;
use crate::search::{
    Descents, RankedSystem, SearchTree, WIDEST_WINDOW, Walking, Windows, restarts,
};
use crate::select::{self, Entrant, Role, TimeShare};

/// About the memory that one thread needs to solve a large puzzle, for each of its cells.
pub(crate) const BYTES_PER_CELL: u64 = 128;
/// A finder that has just succeeded keeps its turn, for the second solution. Its clock moves this
/// little, so that one that repeats a solution for ever does not starve the others.
const COST_OF_SUCCESS: f64 = 0.1;
/// A random stream is the thread's number, and then this many bits for the finder's.
const ROLE_BITS: u32 = 8;
const BEAMS_PER_THREAD: u64 = 2;

/// What the threads share. Each piece is made when it is first needed, since large grids need none.
pub(super) struct Shared<'a> {
    problem: &'a Problem<'a>,
    entrants: Vec<Entrant>,
    control: Control<'a>,
    system: OnceLock<Result<System, Halt>>,
    guided: OnceLock<Result<Guided, Halt>>,
    table: OnceLock<Result<RankedSystem, Halt>>,
    tree: OnceLock<Result<SearchTree, Halt>>,
    shared_tree: OnceLock<Result<SharedTree, Halt>>,
}

/// What the guided searches start from.
struct Guided {
    reduced: Reduced,
    ln_solutions: Option<f32>,
}

fn made_once<T>(
    slot: &OnceLock<Result<T, Halt>>,
    make: impl FnOnce() -> Result<T, Halt>,
) -> Result<&T, Halt> {
    slot.get_or_init(make).as_ref().map_err(Halt::clone)
}

impl<'a> Shared<'a> {
    pub(super) fn new(
        problem: &'a Problem<'a>,
        entrants: Vec<Entrant>,
        control: &Control<'a>,
    ) -> Self {
        Self {
            problem,
            entrants,
            control: *control,
            system: OnceLock::new(),
            guided: OnceLock::new(),
            table: OnceLock::new(),
            tree: OnceLock::new(),
            shared_tree: OnceLock::new(),
        }
    }

    /// As many threads as have room for their local search and their masks.
    pub(super) fn threads(problem: &Problem, control: &Control) -> usize {
        // What a walk has learned cannot be shared, and a node limit must repeat.
        let learns = |composition: &Composition| composition.learns() || composition.restarts();
        if control.composition.is_some_and(learns) || control.node_limit.is_some() {
            return 1;
        }
        let (mut values, mut level) = (problem.pool.len(), control.strategy);
        if level == Strategy::Auto {
            level = Strategy::Support;
            if select::is_wide(values, problem.blanks) {
                values = values.min(WIDEST_WINDOW as u64);
            }
        }
        let mut bytes = BYTES_PER_CELL * problem.given.len() as u64;
        if SearchTree::fits(level, values, problem.blanks) {
            bytes += RankedSystem::walk_bytes(values, problem.blanks);
        }
        parallel::workers(bytes)
    }

    fn system(&self) -> Result<&System, Halt> {
        made_once(&self.system, || System::new(self.problem, &self.control))
    }

    fn guided(&self) -> Result<&Guided, Halt> {
        made_once(&self.guided, || {
            let reduced = Reduced::new(self.system()?, &self.control)?;
            Ok(Guided {
                ln_solutions: guided::ln_solutions(&reduced, &self.control),
                reduced,
            })
        })
    }

    fn table(&self) -> Result<&RankedSystem, Halt> {
        made_once(&self.table, || Ok(RankedSystem::new(self.system()?)?))
    }

    fn tree(&self) -> Result<&SearchTree, Halt> {
        made_once(&self.tree, || {
            select::solving(self.problem, self.system()?, &self.control)
        })
    }

    /// `control` is the thread's own, so that cutting the tree ends when the race does.
    fn shared_tree(&self, control: &Control) -> Result<&SharedTree, Halt> {
        made_once(&self.shared_tree, || {
            let tree = select::solving(self.problem, self.system()?, &self.control)?;
            SharedTree::new(tree, select::first_row(self.problem), control)
        })
    }
}

impl Portfolios for Shared<'_> {
    fn racer<'a>(&'a self, thread: u64, control: Control<'a>) -> impl Racer + 'a {
        // A walk is the same on every thread, so only the lead takes it.
        let own = self
            .entrants
            .iter()
            .filter(|entrant| thread == 0 || entrant.role != Role::Walk);
        let slots = own.map(|&entrant| Slot {
            entrant,
            clock: entrant.schedule.start,
            running: None,
        });
        let algorithm = Algorithm::Screening;
        Portfolio {
            shared: self,
            control,
            thread,
            slots: slots.collect(),
            algorithm,
            refusal: None,
        }
    }

    /// Every rotation and reflection of an empty square's solution is a solution.
    fn symmetric_image(&self, solution: &[i64]) -> Option<Vec<i64>> {
        let puzzle = self.problem.puzzle;
        let order = puzzle.shape().order()?;
        if !puzzle.is_blank() {
            return None;
        }
        let mut images = Symmetry::all()
            .rev()
            .map(|symmetry| symmetry.image(order, solution).collect());
        images.find(|image: &Vec<i64>| image != solution)
    }
}

struct Slot<'a> {
    entrant: Entrant,
    clock: f64,
    /// `None` until its first turn.
    running: Option<Running<'a>>,
}

struct Running<'a> {
    finder: Box<dyn Finder + 'a>,
    algorithm: Algorithm,
}

impl<'a> Running<'a> {
    fn new(algorithm: Algorithm, finder: impl Finder + 'a) -> Self {
        Self {
            finder: Box::new(finder),
            algorithm,
        }
    }
}

struct Portfolio<'a, 'p> {
    shared: &'a Shared<'p>,
    control: Control<'a>,
    thread: u64,
    slots: Vec<Slot<'a>>,
    /// The method that took the last turn.
    algorithm: Algorithm,
    /// Why the last finder that could not start was refused.
    refusal: Option<Error>,
}

impl<'a> Portfolio<'a, '_> {
    /// `None` if the finder turns out not to apply.
    fn start(&self, role: Role) -> Result<Option<Running<'a>>, Halt> {
        let (shared, control) = (self.shared, self.control);
        let (problem, random) = (
            shared.problem,
            control.random(self.thread << ROLE_BITS | role as u64),
        );
        Ok(match role {
            Role::Repair => Some(Running::new(
                Algorithm::Repair,
                Repair::new(problem, random, control),
            )),
            Role::Reversible => Reversible::new(problem).map(|reversible| {
                Running::new(
                    Algorithm::ReversibleSquares,
                    Drawing::new(reversible, random, control),
                )
            }),
            Role::Regular => Regular::new(problem, random, control)
                .map(|finder| Running::new(Algorithm::RegularSquares, finder)),
            Role::GuessingBeam => Guesser::new(problem)
                .map(|guesser| self.running_beam(Beam::guessing(guesser, random, control))),
            Role::Dive => Dive::new(&shared.guided()?.reduced, random, control)?
                .map(|finder| Running::new(Algorithm::Dive, finder)),
            Role::Beam => {
                Some(self.running_beam(Beam::new(&shared.guided()?.reduced, random, control)))
            }
            Role::Restarts => Some(Running {
                finder: restarts(shared.table()?, random, &control),
                algorithm: Algorithm::Restarts,
            }),
            Role::Windows => Some(Running::new(
                Algorithm::Windows,
                Windows::new(shared.system()?, random, control),
            )),
            Role::Descents => Some(Running::new(
                Algorithm::Descents,
                Descents::new(shared.tree()?, random, &control),
            )),
            Role::Walk => {
                let tree = shared.tree()?;
                Some(Running::new(tree.algorithm(), Walking::new(tree, &control)))
            }
            Role::SharedWalk => {
                let tree = shared.shared_tree(&control)?;
                Some(Running::new(tree.tree.algorithm(), tree.finder(&control)))
            }
        })
    }

    /// The lead's turns must not depend on the number of threads, so only the helpers share memory.
    fn running_beam(&self, mut beam: Beam<'a>) -> Running<'a> {
        if self.thread > 0 {
            beam = beam.within(parallel::bytes_per_thread() / BEAMS_PER_THREAD);
        }
        Running::new(Algorithm::Beam, beam)
    }

    /// Settles the schedule of a slot whose first turn has come, by what is known only once the
    /// equations are written down. `None` if its finder should not run.
    fn confirm(&self, entrant: Entrant) -> Result<Option<TimeShare>, Halt> {
        Ok(match entrant.role {
            Role::Dive | Role::Beam => {
                select::guided_schedule(entrant.role, self.shared.guided()?.ln_solutions)
            }
            Role::Restarts | Role::Windows | Role::Descents => {
                let system = self.shared.system()?;
                select::admits(entrant.role, system.pool.len(), system.variables)
                    .then_some(entrant.schedule)
            }
            _ => Some(entrant.schedule),
        })
    }

    /// Starts the slot's finder, unless its schedule puts that off. Returns false if it must leave.
    fn try_start(&mut self, index: usize) -> Result<bool, Halt> {
        let Entrant { role, why, .. } = self.slots[index].entrant;
        let Some(schedule) = self.confirm(self.slots[index].entrant)? else {
            return Ok(false);
        };
        let slot = &mut self.slots[index];
        slot.entrant.schedule = schedule;
        if slot.clock < schedule.start {
            slot.clock = schedule.start;
            return Ok(true);
        }
        let Some(running) = self.start(role)? else {
            return Ok(false);
        };
        if role != Role::SharedWalk {
            let algorithm = running.algorithm;
            self.control.announce(Decision { algorithm, why });
        }
        self.slots[index].running = Some(running);
        Ok(true)
    }

    /// The slot whose clock is earliest, among those that can run. The others leave.
    fn next_slot(&mut self) -> Result<usize, Halt> {
        loop {
            let clock = |index: usize| self.slots[index].clock;
            let slots = 0..self.slots.len();
            let Some(earliest) = slots.min_by(|&one, &other| clock(one).total_cmp(&clock(other)))
            else {
                return Err(match self.refusal.clone() {
                    Some(error) => Halt::Refused(error),
                    // No finder applied. That befalls a helper only, which has no walk and just
                    // ends.
                    None => Halt::Stopped,
                });
            };
            if self.slots[earliest].running.is_some() {
                return Ok(earliest);
            }
            match self.try_start(earliest) {
                Ok(true) => continue,
                Ok(false) => {}
                Err(Halt::Refused(error)) => self.refusal = Some(error),
                Err(halt) => return Err(halt),
            }
            self.slots.remove(earliest);
        }
    }
}

impl Finder for Portfolio<'_, '_> {
    /// Once every finder has left, the error says why the last one did.
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        let earliest = self.next_slot()?;
        let slot = &mut self.slots[earliest];
        let running = slot.running.as_mut().expect("the slot has started");
        self.algorithm = running.algorithm;
        let turn = running.finder.take_turn()?;
        if turn.finding == Finding::GaveUp {
            self.slots.remove(earliest);
            return Ok(turn);
        }
        slot.clock += match turn.finding {
            Finding::Solution(_) => COST_OF_SUCCESS,
            // The search has only run out of the values below the limit, which proves nothing.
            Finding::Exhausted
                if self.shared.problem.pool.cut_off && self.shared.system()?.pool.cut_off =>
            {
                return Err(self.shared.problem.pool.past_end());
            }
            _ => turn.slices * slot.entrant.schedule.cost,
        };
        Ok(turn)
    }
}

impl Racer for Portfolio<'_, '_> {
    fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    fn nodes_of_proof(&self, own: u64) -> u64 {
        let is_sharing =
            |slot: &Slot| slot.entrant.role == Role::SharedWalk && slot.running.is_some();
        match self.shared.shared_tree.get() {
            Some(Ok(tree)) if self.slots.iter().any(is_sharing) => tree.nodes(),
            _ => own,
        }
    }
}
