//! Goes through the steps, within a limit on memory.
//!
//! Counting is linear: a table's count is the sum of its pieces' counts. So when the next table
//! outgrows its room, the piece made so far is taken to the end by itself, and then the step goes
//! on. States in different pieces no longer merge. As the room shrinks, the sweep thus turns by
//! degrees into a depth-first search.
//!
//! Between independent parts the table is small again. The pieces wait for each other there,
//! so that the splitting of one part does not multiply the work of the next.

use std::ops::Range;
use std::sync::Mutex;

use num_bigint::BigUint;

use super::keys::Move;
use super::last_part::PartialCount;
use super::merge::{Key, TableEntry, Transition, Ways, merged};
use super::schedule::{Schedule, TABLES_IN_MEMORY};
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::runtime::parallel::{self, lock};

/// The blocks that are made at once, for each thread.
const BLOCKS_PER_WORKER: usize = 16;
/// About what those blocks and their runs take.
const BYTES_PER_WORKER: u64 = 1 << 24;

pub(super) fn count(
    schedule: &Schedule,
    memory: usize,
    control: &Control,
) -> Result<PartialCount, Halt> {
    if schedule.keys.fit_64_bits() {
        TableSweep::<u64>::count(schedule, memory, control)
    } else {
        TableSweep::<u128>::count(schedule, memory, control)
    }
}

struct TableSweep<'a, K> {
    schedule: &'a Schedule,
    moves: Vec<Vec<Move<K>>>,
    boundaries: K,
    control: &'a Control<'a>,
    /// The pieces that wait at the end of their part, as one table.
    waiting: Vec<TableEntry<K, BigUint>>,
    counted: PartialCount,
}

/// A table, or a piece of one, on its way to the end.
struct Piece<K, W> {
    /// The steps that are made.
    steps: usize,
    /// No other piece will come after it.
    is_last: bool,
    table: Vec<TableEntry<K, W>>,
    /// The bytes that it and the tables after it may take.
    memory: usize,
    /// The share of the whole work that is done before it, and after it.
    progress: Range<f64>,
}

impl<'a, K: Key> TableSweep<'a, K> {
    fn count(
        schedule: &'a Schedule,
        memory: usize,
        control: &'a Control,
    ) -> Result<PartialCount, Halt> {
        let narrow = |key: u128| K::from(key).expect("the keys fit the word");
        let narrow_move = |wide: &Move<u128>| Move {
            choice: wide.choice,
            low: narrow(wide.low),
            high: narrow(wide.high),
            base: narrow(wide.base),
        };
        let keys = &schedule.keys;
        let mut sweep = Self {
            schedule,
            moves: (keys.moves.iter())
                .map(|moves| moves.iter().map(narrow_move).collect())
                .collect(),
            boundaries: narrow(keys.boundaries),
            control,
            waiting: Vec::new(),
            counted: PartialCount::default(),
        };
        let start = TableEntry {
            key: narrow(keys.start),
            ways: 1u64,
        };
        sweep.take_to_end(Piece {
            steps: 0,
            is_last: true,
            table: vec![start],
            memory,
            progress: 0.0..1.0,
        })?;
        Ok(sweep.counted)
    }

    fn is_stopped(&self) -> bool {
        self.control.stopped() || self.control.is_past_node_limit(self.counted.nodes)
    }

    fn take_to_end<W: Ways>(&mut self, mut piece: Piece<K, W>) -> Result<(), Halt> {
        // The last table's memory serves for the next, since fresh pages are slow.
        let mut spare = Vec::new();
        loop {
            let must_meet = !piece.is_last || !self.waiting.is_empty();
            if must_meet && self.schedule.part_ends.contains(&piece.steps) {
                drop(spare);
                return self.meet(piece.converted(W::into));
            }
            let Some(moves) = self.moves.get(piece.steps) else {
                return self.add_up(piece);
            };
            if !piece
                .table
                .iter()
                .all(|state| state.ways.has_room_for(moves.len()))
            {
                drop(spare);
                return self.take_to_end(piece.converted(W::Wider::from));
            }
            let next = self.step(&piece, spare)?;
            spare = std::mem::replace(&mut piece, next).table;
        }
    }

    /// Adds a piece to those that wait. The last one takes them all on.
    fn meet(&mut self, mut piece: Piece<K, BigUint>) -> Result<(), Halt> {
        piece.table = merged(&std::mem::take(&mut self.waiting), &piece.table);
        if !piece.is_last {
            self.waiting = piece.table;
            Ok(())
        } else if piece
            .table
            .iter()
            .all(|state| state.ways.bits() <= u64::BITS.into())
        {
            self.take_to_end(piece.converted(|ways| u64::try_from(ways).expect("they fit")))
        } else {
            self.take_to_end(piece)
        }
    }

    /// Makes the next table in `table`, and returns its last piece.
    fn step<W: Ways>(
        &mut self,
        piece: &Piece<K, W>,
        mut table: Vec<TableEntry<K, W>>,
    ) -> Result<Piece<K, W>, Halt> {
        let moves = self.moves[piece.steps].clone();
        let step = Transition {
            table: &piece.table,
            moves: &moves,
            boundaries: self.boundaries,
        };
        let memory_left = piece.memory.saturating_sub(size_of_val(step.table));
        let room = memory_left / TABLES_IN_MEMORY / size_of::<TableEntry<K, W>>();
        table.clear();
        table.shrink_to(room);

        // The share that is done, once these shares of the blocks are made, and taken on.
        let shares = self.schedule.shares(piece.steps, piece.is_last);
        let progress = |made: f64, ended: f64| {
            let Range { start, end } = piece.progress;
            start + (end - start) * (shares.step * made + shares.to_part_end * ended)
        };
        let (mut made, mut ended) = (0.0, 0.0);

        let blocks = step.blocks();
        let workers = parallel::workers(BYTES_PER_WORKER);
        let idle_scratch = Mutex::new(Vec::new());
        for wave in blocks.chunks(BLOCKS_PER_WORKER * workers) {
            if self.is_stopped() {
                return Err(Halt::Stopped);
            }
            self.control.report(progress(made, ended));
            let made_blocks = parallel::map(workers, wave.iter(), |keys| {
                let mut scratch = lock(&idle_scratch).pop().unwrap_or_default();
                let block = step.block(keys.clone(), &mut scratch);
                lock(&idle_scratch).push(scratch);
                block
            });
            for block in made_blocks {
                if table.len() > room {
                    self.take_to_end(Piece {
                        steps: piece.steps + 1,
                        is_last: false,
                        table: std::mem::take(&mut table),
                        memory: memory_left,
                        progress: progress(made, ended)..progress(made, made),
                    })?;
                    ended = made;
                }
                self.counted.nodes += block.nodes;
                table.extend(block.states);
                made += 1.0 / blocks.len() as f64;
            }
        }
        table.shrink_to(2 * table.len());
        Ok(Piece {
            steps: piece.steps + 1,
            is_last: piece.is_last,
            table,
            memory: piece.memory,
            progress: progress(1.0, ended)..piece.progress.end,
        })
    }

    /// Each state of the last table counts for its ways, times the solutions of the part that is
    /// left to search, if there is one.
    fn add_up<W: Ways>(&mut self, piece: Piece<K, W>) -> Result<(), Halt> {
        let Some(last_part) = &self.schedule.last_part else {
            for state in piece.table {
                self.counted.solutions += state.ways.into();
            }
            return Ok(());
        };
        let (keys, control) = (&self.schedule.keys, self.control);
        let workers = parallel::workers(BYTES_PER_WORKER);
        let Range { start, end } = piece.progress;
        let waves = piece.table.chunks(BLOCKS_PER_WORKER.pow(2) * workers);
        let share_per_wave = (end - start) / waves.len() as f64;
        for (index, wave) in waves.enumerate() {
            control.report(start + index as f64 * share_per_wave);
            let search =
                |state: &TableEntry<K, W>| last_part.count(keys.used(state.key.into()), control);
            for (state, rest) in wave.iter().zip(parallel::map(workers, wave.iter(), search)) {
                let rest = rest?;
                self.counted.solutions += rest.solutions * state.ways.clone().into();
                self.counted.nodes += rest.nodes;
            }
            if self.is_stopped() {
                return Err(Halt::Stopped);
            }
        }
        Ok(())
    }
}

impl<K, W> Piece<K, W> {
    fn converted<Other>(self, convert: impl Fn(W) -> Other) -> Piece<K, Other> {
        let converted = |TableEntry { key, ways }| TableEntry {
            key,
            ways: convert(ways),
        };
        Piece {
            steps: self.steps,
            is_last: self.is_last,
            table: self.table.into_iter().map(converted).collect(),
            memory: self.memory,
            progress: self.progress,
        }
    }
}
