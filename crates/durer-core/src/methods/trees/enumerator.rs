//! Any search tree as an enumerator. A unit is the subtree below its first few choices.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::methods::chunk::Chunk;
use crate::methods::enumerator::{Enumerator, Worker};
use crate::methods::method::{Purpose, Ready, Request};
use crate::methods::split::Split;
use crate::presolve::{Group, Model, Problem};
use crate::runtime::control::{Control, mix};
use crate::runtime::counters::Counters;
use crate::runtime::forecast::Forecast;
use crate::runtime::progress::{Profile, Progress};
use crate::runtime::slice::{Choice, Path, SLICES_PER_SECOND, Slice};
use crate::runtime::{Halt, parallel};
use crate::search::{Cut, Event, FEWEST_UNITS, SearchTree, Walk};

/// Units fall to shards by a hash, so with this many each the shards are about equal.
const UNITS_PER_SHARD: u64 = 256;
/// What a sample of one unit takes.
const SECONDS_PER_PROBE: f64 = 3e-4;

pub(super) const FREE_CELLS: &str = "free-cells";
pub(super) const FIRST_CELLS: &str = "first-cells";

/// A split by the values of the first `depth` of the cells in `order`, each below those of its
/// orbit. A composed strategy, which is never stored, chooses those cells itself.
#[derive(Serialize, Deserialize)]
pub(super) struct FreeCells {
    pub order: Vec<usize>,
    pub orbits: Vec<Vec<usize>>,
    pub depth: usize,
}

/// A split by the values of the first `depth` blank cells in reading order. A count that is not
/// stored may leave the choice of these cells to its pruning level.
#[derive(Serialize, Deserialize)]
pub(super) struct FirstCells {
    pub depth: usize,
}

/// The cells of the first row on which every pruning level starts, so that threads share the work
/// by taking different first rows.
///
/// `forced` and `support` choose their own cells. On an empty square that uses every value, the
/// first row is as good a start as any: at order 4 it gives 0.92 and 1.00 times their nodes. With
/// clues or spare values it gave 2 to 17 times the nodes, so there they start where they like.
pub(crate) fn first_row(problem: &Problem) -> usize {
    let cells = problem.given.len();
    let has_no_better_start = problem.blanks == cells && problem.pool.len() == cells as u64;
    problem
        .puzzle
        .shape()
        .order()
        .filter(|_| has_no_better_start)
        .unwrap_or(0)
}

pub(super) struct TreeEnumerator {
    tree: SearchTree,
    first_row: usize,
    cut: Cut,
}

impl TreeEnumerator {
    /// The tree as one unit, until it is split.
    pub(super) fn whole(
        mut tree: SearchTree,
        model: &Model,
        request: Request,
    ) -> Ready<dyn Enumerator> {
        if request.purpose == Purpose::List {
            // A list starts new walks in each round.
            tree.keep_learning();
        }
        let cut = Cut {
            depth: 0,
            units: Some(1),
        };
        Ok(Some(Box::new(Self {
            tree,
            // A first solution is sought in the same tree, whether or not threads share it.
            first_row: match request.purpose {
                Purpose::Solve => 0,
                _ => first_row(&model.problem),
            },
            cut,
        })))
    }

    pub(super) fn cut_at(
        tree: SearchTree,
        depth: usize,
        control: &Control,
    ) -> Ready<dyn Enumerator> {
        let cut = Cut::at(&tree, depth, control)?;
        Ok(Some(Box::new(Self {
            tree,
            first_row: 0,
            cut,
        })))
    }
}

impl Enumerator for TreeEnumerator {
    fn forecast(&self, seconds: f64, control: &Control) -> Result<Option<Forecast>, Halt> {
        Ok(Some(self.tree.forecast(seconds, control)))
    }

    fn split(&mut self, shards: Option<u32>, control: &Control) -> Result<Split, Halt> {
        let wanted = FEWEST_UNITS.max(UNITS_PER_SHARD * u64::from(shards.unwrap_or(1)));
        // Any pruning level may take a stored count up, so all its units are in reading order.
        let in_reading_order = shards.map_or(self.first_row, |_| self.tree.variables);
        self.cut = Cut::along_row(&mut self.tree, in_reading_order, wanted, control)?;
        let depth = self.cut.depth;
        Ok(match self.tree.symmetry_order().cloned() {
            Some(it) => Split::new(
                FREE_CELLS,
                FreeCells {
                    order: it.order,
                    orbits: it.orbits,
                    depth,
                },
            ),
            None => Split::new(FIRST_CELLS, FirstCells { depth }),
        })
    }

    fn units(&self) -> Option<u64> {
        self.cut.units
    }

    fn worker<'a>(&'a self, control: &Control<'a>) -> Box<dyn Worker + 'a> {
        Box::new(TreeWorker {
            tree: &self.tree,
            walk: self.tree.walk(control),
            pause: None,
        })
    }

    /// The order of a tree that learns would depend on which thread failed first.
    fn workers(&self) -> usize {
        if self.tree.learns() {
            1
        } else {
            parallel::workers(self.tree.walk_bytes)
        }
    }

    fn group(&self) -> Group {
        self.tree.group()
    }

    /// Walks along the units, and probes some.
    fn progress(&self, seconds: f64, control: &Control) -> Progress {
        let (tree, mut random) = (&self.tree, control.random(0));
        let Some(units) = self.cut.units else {
            let estimate = tree
                .probe_lasting(seconds)
                .run(tree, &[], &mut random, control);
            return Progress::Total(estimate.ln_nodes().exp());
        };
        let probe = tree.probe_lasting(SECONDS_PER_PROBE);
        // The units have been numbered, so the walk along them is known to be short.
        let (mut walk, mut passed, mut budget) = (tree.walk(control), 0, u64::MAX);
        Progress::Nodes(Profile::sampled(
            units,
            (seconds / SECONDS_PER_PROBE) as u64,
            |index| {
                while passed <= index && walk.step(self.cut.depth, &mut budget) != Event::Done {
                    passed += 1;
                }
                let estimate = probe.run(tree, walk.path(), &mut random, control);
                estimate.ln_nodes().exp().min(f64::from(f32::MAX))
            },
        ))
    }

    fn depth(&self) -> usize {
        self.cut.depth
    }

    fn unit(&self, _: u64) -> Option<Path> {
        None
    }

    fn label(&self, unit: &[Choice]) -> u64 {
        unit.iter()
            .fold(0, |hash, choice| mix(hash ^ choice.value as u64))
    }

    fn holds(&self, position: &[Choice], control: &Control) -> bool {
        self.tree.walk(control).seek(position, 0)
    }

    fn as_tree(&self) -> Option<&SearchTree> {
        Some(&self.tree)
    }
}

struct TreeWorker<'a> {
    tree: &'a SearchTree,
    walk: Box<dyn Walk + 'a>,
    pause: Option<Pause>,
}

/// Where a walk has paused.
struct Pause {
    position: Path,
    /// How many of the position's choices it holds fixed.
    fixed: usize,
}

impl TreeWorker<'_> {
    /// Does a slice of `work`, which returns what it found and whether it came to the end.
    fn slice<T>(
        &mut self,
        from: &[Choice],
        depth: usize,
        work: impl FnOnce(&mut dyn Walk, u64) -> (T, bool),
    ) -> Slice<T> {
        let fixed = from.len().min(depth);
        // To go on from a pause spares the way down, and keeps what a restart has learned.
        let is_elsewhere = |pause: &Pause| pause.position != from || pause.fixed != fixed;
        if self.pause.as_ref().is_none_or(is_elsewhere) {
            let is_on_tree = self.walk.seek(from, fixed);
            debug_assert!(is_on_tree);
        }
        let (found, is_done) = work(&mut *self.walk, self.tree.slice);
        let next = (!is_done).then(|| self.walk.position());
        self.pause = next.clone().map(|position| Pause { position, fixed });
        let nodes = self.walk.take_nodes();
        Slice {
            found,
            next,
            nodes,
            seconds: nodes as f64 / self.tree.slice as f64 / SLICES_PER_SECOND,
        }
    }
}

impl Worker for TreeWorker<'_> {
    fn next_unit(&mut self, from: &[Choice], depth: usize) -> Slice<Option<Path>> {
        self.slice(from, 0, |walk, mut budget| {
            match walk.step(depth, &mut budget) {
                Event::Done => (None, true),
                Event::Paused => (None, false),
                // The root has no sibling to go on with.
                Event::Frontier | Event::Solution => {
                    (Some(walk.path().to_vec()), walk.path().is_empty())
                }
            }
        })
    }

    fn count(
        &mut self,
        from: &[Choice],
        depth: usize,
        _: &Control,
    ) -> Result<Slice<BigUint>, Halt> {
        Ok(self.slice(from, depth, |walk, budget| {
            let counted = walk.count(budget);
            (counted.solutions.into(), counted.is_done)
        }))
    }

    fn take_counters(&mut self) -> Counters {
        self.walk.take_counters()
    }

    fn list(
        &mut self,
        from: &[Choice],
        depth: usize,
        room: usize,
        _: &Control,
    ) -> Result<Slice<Chunk>, Halt> {
        Ok(self.slice(from, depth, |walk, mut budget| {
            let mut found = Vec::new();
            loop {
                match walk.step(usize::MAX, &mut budget) {
                    Event::Solution => found.push(walk.solution()),
                    event => return (found.into_iter().collect(), event == Event::Done),
                }
                if found.len() >= room {
                    // The next step pauses at a position, or finds that the unit is done.
                    budget = 0;
                }
            }
        }))
    }
}
