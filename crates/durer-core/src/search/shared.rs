//! One tree, searched for a first solution by all the threads together.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::units::{self, Cut, FEWEST_UNITS, Path};
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::runtime::finder::{Finder, Finding, Turn};
use crate::runtime::parallel::lock;
use crate::runtime::queue::{Claim, Queue};
use crate::search::{Event, SearchTree, Walk};

/// A thread with no unit left to take rests for about a slice, while others finish theirs.
const REST: Duration = Duration::from_millis(1);

pub(crate) struct SharedTree {
    pub tree: SearchTree,
    depth: usize,
    queue: Mutex<Queue>,
    nodes: AtomicU64,
}

impl SharedTree {
    /// The units are the choices in the first `row` cells, and on from there.
    pub(crate) fn new(mut tree: SearchTree, row: usize, control: &Control) -> Result<Self, Halt> {
        let Cut { depth, .. } = Cut::along_row(&mut tree, row, FEWEST_UNITS, control)?;
        Ok(Self {
            tree,
            depth,
            queue: Mutex::new(Queue::whole()),
            nodes: AtomicU64::new(0),
        })
    }

    /// Those of all the threads. Once the queue is done, they are the whole tree's.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(crate) fn finder<'a>(&'a self, control: &Control<'a>) -> impl Finder + use<'a> {
        SharedWalk {
            tree: self,
            walk: self.tree.walk(control),
            unit: None,
            turn_nodes: 0,
        }
    }
}

/// One thread's share. A unit with a solution is never closed, so the queue is done only if no
/// thread has found one.
struct SharedWalk<'a> {
    tree: &'a SharedTree,
    walk: Box<dyn Walk + 'a>,
    unit: Option<Path>,
    turn_nodes: u64,
}

impl SharedWalk<'_> {
    /// A thread adds its nodes before it closes a unit, so a queue that is done has them all.
    fn add_nodes(&mut self) {
        let nodes = self.walk.take_nodes();
        self.turn_nodes += nodes;
        self.tree.nodes.fetch_add(nodes, Relaxed);
    }

    fn search(&mut self, budget: &mut u64) -> Finding {
        while *budget > 0 {
            let Some(unit) = self.unit.clone() else {
                let mut queue = lock(&self.tree.queue);
                let look = |from: &Path| {
                    self.walk.seek(from, 0);
                    units::next_unit(&mut *self.walk, self.tree.depth, budget)
                };
                let claim = queue.claim(look, |_| true);
                self.add_nodes();
                match claim {
                    Claim::Position(unit) => {
                        units::enter(&mut *self.walk, self.unit.insert(unit), self.tree.depth)
                    }
                    Claim::NotYet => {}
                    Claim::NoMore if queue.is_done() => return Finding::Exhausted,
                    Claim::NoMore => {
                        drop(queue);
                        std::thread::sleep(REST);
                        break;
                    }
                }
                continue;
            };
            let event = self.walk.step(usize::MAX, budget);
            self.add_nodes();
            match event {
                Event::Solution => {
                    self.unit = None;
                    return Finding::Solution(self.walk.solution());
                }
                Event::Done => {
                    lock(&self.tree.queue).advance(&unit, None);
                    self.unit = None;
                }
                Event::Frontier | Event::Paused => {}
            }
        }
        Finding::Nothing
    }
}

impl Finder for SharedWalk<'_> {
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        let mut budget = self.tree.tree.slice;
        let finding = self.search(&mut budget);
        Ok(Turn {
            finding,
            slices: 1.0,
            nodes: std::mem::take(&mut self.turn_nodes),
        })
    }
}
