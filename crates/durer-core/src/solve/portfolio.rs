//! One thread's finders, and how they take turns.
//!
//! Each finder has a clock, and the one whose clock is earliest goes next. A turn moves its clock
//! on by the work that it took, times the finder's cost. `auto` sets the clocks and the costs.

use std::sync::OnceLock;

use crate::algebra::{Halt, Problem, System};
use crate::algorithm::{Algorithm, Decision, Strategy};
use crate::auto::{self, Entrant, Role};
use crate::control::Control;
use crate::finder::{Finder, Finding, Turn};
use crate::local::{Annealing, Repair};
use crate::model::Error;
use crate::model::symmetry::Symmetry;
use crate::parallel::race::{Field, Racer};
use crate::parallel::{self, shared::SharedTree};
use crate::search::{Diving, Engine, Table, WIDEST_WINDOW, Walking, Windows, restarts};

/// About the memory that one thread needs to solve a large puzzle, for each of its cells.
pub(crate) const BYTES_PER_CELL: u64 = 128;
/// A finder that has just succeeded keeps its turn, for the second solution. Its clock moves this
/// little, so that one that repeats a solution for ever does not starve the others.
const COST_OF_SUCCESS: f64 = 0.1;
/// A random stream is the thread's number, and then this many bits for the finder's.
const ROLE_BITS: u32 = 8;

/// What the threads share. Each piece is made when it is first needed, since large grids need none.
pub(super) struct Shared<'a> {
    problem: &'a Problem<'a>,
    entrants: Vec<Entrant>,
    control: Control<'a>,
    system: OnceLock<Result<System, Halt>>,
    table: OnceLock<Result<Table, Halt>>,
    engine: OnceLock<Result<Engine, Halt>>,
    tree: OnceLock<Result<SharedTree, Halt>>,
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
            table: OnceLock::new(),
            engine: OnceLock::new(),
            tree: OnceLock::new(),
        }
    }

    /// As many threads as have room for their local search and their masks.
    pub(super) fn threads(problem: &Problem, control: &Control) -> usize {
        let (mut values, mut rung) = (problem.pool.len(), control.strategy);
        if rung == Strategy::Auto {
            rung = Strategy::Support;
            if auto::is_wide(values, problem.blanks) {
                values = values.min(WIDEST_WINDOW as u64);
            }
        }
        let mut bytes = BYTES_PER_CELL * problem.given.len() as u64;
        if Engine::fits(rung, values, problem.blanks) {
            bytes += Table::walk_bytes(values, problem.blanks);
        }
        parallel::workers(bytes)
    }

    fn system(&self) -> Result<&System, Halt> {
        made_once(&self.system, || System::new(self.problem, &self.control))
    }

    fn table(&self) -> Result<&Table, Halt> {
        made_once(&self.table, || Ok(Table::new(self.system()?)?))
    }

    fn engine(&self) -> Result<&Engine, Halt> {
        made_once(&self.engine, || {
            auto::walking(self.system()?, &self.control)
        })
    }

    /// `control` is the thread's own, so that cutting the tree ends when the race does.
    fn tree(&self, control: &Control) -> Result<&SharedTree, Halt> {
        made_once(&self.tree, || {
            let engine = auto::walking(self.system()?, &self.control)?;
            SharedTree::new(engine, auto::first_row(self.problem), control)
        })
    }
}

impl Field for Shared<'_> {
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
    fn twin(&self, solution: &[i64]) -> Option<Vec<i64>> {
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
        let random = control.random(self.thread << ROLE_BITS | role as u64);
        if role == Role::Repair {
            return Ok(Some(Running::new(
                Algorithm::Repair,
                Repair::new(shared.problem, random, control),
            )));
        }
        let system = shared.system()?;
        if !auto::admits(role, system.pool.len(), system.variables) {
            return Ok(None);
        }
        Ok(match role {
            Role::Repair => unreachable!("it needs no system, and has started"),
            Role::Restarts => Some(Running {
                finder: restarts(shared.table()?, random),
                algorithm: Algorithm::Restarts,
            }),
            Role::Windows => Some(Running::new(
                Algorithm::Windows,
                Windows::new(system, random),
            )),
            Role::Dive => Some(Running::new(
                Algorithm::Dive,
                Diving::new(shared.engine()?, random),
            )),
            Role::Annealing => Annealing::new(system, random, control)
                .map(|finder| Running::new(Algorithm::Annealing, finder)),
            Role::Walk => {
                let engine = shared.engine()?;
                Some(Running::new(engine.algorithm(), Walking::new(engine)))
            }
            Role::SharedWalk => {
                let tree = shared.tree(&control)?;
                Some(Running::new(tree.engine.algorithm(), tree.finder()))
            }
        })
    }

    /// Starts the slot's finder unless it is running. One that cannot start leaves.
    fn ensure_running(&mut self, index: usize) -> Result<bool, Halt> {
        if self.slots[index].running.is_some() {
            return Ok(true);
        }
        let Entrant { role, why, .. } = self.slots[index].entrant;
        match self.start(role) {
            Ok(Some(running)) => {
                if role != Role::SharedWalk {
                    self.control.announce(Decision {
                        algorithm: running.algorithm,
                        why,
                    });
                }
                self.slots[index].running = Some(running);
                return Ok(true);
            }
            Ok(None) => {}
            Err(Halt::Refused(error)) => self.refusal = Some(error),
            Err(halt) => return Err(halt),
        }
        self.slots.remove(index);
        Ok(false)
    }
}

impl Finder for Portfolio<'_, '_> {
    /// Once every finder has left, the error says why the last one did.
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        let clock = |index: usize| self.slots[index].clock;
        let Some(earliest) =
            (0..self.slots.len()).min_by(|&one, &other| clock(one).total_cmp(&clock(other)))
        else {
            return Err(match self.refusal.clone() {
                Some(error) => Halt::Refused(error),
                // No finder applied. That befalls a helper only, which has no walk and just ends.
                None => Halt::Stopped,
            });
        };
        if !self.ensure_running(earliest)? {
            return Ok(Turn {
                finding: Finding::Nothing,
                slices: 0.0,
                nodes: 0,
            });
        }
        let slot = &mut self.slots[earliest];
        let running = slot.running.as_mut().expect("it was just started");
        self.algorithm = running.algorithm;
        let turn = running.finder.take_turn()?;
        slot.clock += match turn.finding {
            Finding::Solution(_) => COST_OF_SUCCESS,
            // The search has only run out of the values below the limit, which proves nothing.
            Finding::Exhausted if self.shared.system()?.pool.cut_off => return Err(Halt::CUT_OFF),
            Finding::Exhausted | Finding::Nothing => turn.slices * slot.entrant.schedule.cost,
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
        match self.shared.tree.get() {
            Some(Ok(tree)) if self.slots.iter().any(is_sharing) => tree.nodes(),
            _ => own,
        }
    }

    fn has_finders(&self) -> bool {
        !self.slots.is_empty()
    }
}
