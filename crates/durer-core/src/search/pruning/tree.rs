//! The search tree that a propagator makes: each node fills one variable of the board.
//!
//! A node keeps the mask of ranks that it has yet to try, and marks of the board and the propagator
//! as it found them. Before each try both are rewound to those marks, whatever happened below.

use super::board::Board;
use super::mask::{Mask, SpareMasks};
use super::propagator::Propagator;
use super::ranked::RankedSystem;
use crate::runtime::control::StopSignal;
use crate::runtime::counters::Counters;
use crate::search::walk::{Brancher, Child};

struct PruningNode<M> {
    variable: usize,
    /// The ranks still to try.
    candidates: M,
    /// Whether it had several at first.
    is_choice: bool,
    board_mark: usize,
    propagator_mark: usize,
}

pub(super) struct PruningTree<'a, M, R> {
    board: Board<'a, M>,
    propagator: R,
    /// The open nodes, by depth.
    nodes: Vec<PruningNode<M>>,
    spares: SpareMasks<M>,
    /// Branch in reading order, which gives the solutions in lexicographic order.
    sorted: bool,
    /// Whether propagation has ruled out the root, which then has no candidate.
    is_refuted: bool,
    counters: Counters,
}

impl<'a, M: Mask, R: Propagator<M>> PruningTree<'a, M, R> {
    pub(super) fn new(table: &'a RankedSystem, sorted: bool, stop: StopSignal<'a>) -> Self {
        let mut board = Board::new(table, stop);
        let mut propagator = R::new(&board);
        Self {
            is_refuted: !propagator.admits_root(&mut board),
            counters: Counters::default(),
            propagator,
            board,
            nodes: Vec::new(),
            spares: SpareMasks::new(table.width()),
            sorted,
        }
    }

    /// Drops the nodes at `depth` and below.
    #[inline(always)]
    fn close(&mut self, depth: usize) {
        self.spares
            .truncate(&mut self.nodes, depth, |node| node.candidates);
    }

    /// Undoes the value of the node at `depth`, if it is open, and everything below it.
    #[inline(always)]
    fn return_to(&mut self, depth: usize) {
        self.close(depth + 1);
        if let Some(node) = self.nodes.get(depth) {
            self.board.rewind(node.board_mark);
            self.propagator.rewind(node.propagator_mark);
        }
    }

    #[inline(always)]
    fn candidates(&mut self, variable: usize) -> M {
        let board = &self.board;
        if self.is_refuted {
            self.spares.empty()
        } else if board.is_open(variable) {
            let mut candidates = self.spares.copy_of(&board.unused);
            self.propagator.narrow(board, variable, &mut candidates);
            candidates
        } else {
            // A script or a stored path names a variable that the propagator has already filled.
            let mut only = self.spares.empty();
            only.insert_if(board.rank(variable), true);
            only
        }
    }
}

impl<M: Mask, R: Propagator<M>> Brancher for PruningTree<'_, M, R> {
    #[inline(always)]
    fn open(&mut self, depth: usize, wanted: Option<usize>) -> Option<usize> {
        self.return_to(depth);
        self.close(depth);
        let board = &self.board;
        if depth == 0 {
            self.counters.deductions += board.filled() as u64;
        }
        let variable = match wanted {
            Some(variable) if variable < board.table.variables() => variable,
            Some(_) => return None,
            None if self.is_refuted => 0,
            None if board.is_full() => return None,
            None if self.sorted => board.first_open(),
            None => self.propagator.choose(board),
        };
        let candidates = self.candidates(variable);
        let lowest = candidates.lowest();
        self.counters.failures += u64::from(lowest.is_none());
        self.nodes.push(PruningNode {
            variable,
            is_choice: lowest != candidates.highest(),
            candidates,
            board_mark: self.board.filled(),
            propagator_mark: self.propagator.mark(),
        });
        Some(variable)
    }

    fn skip_below(&mut self, depth: usize, value: i64) {
        let table = self.board.table;
        let later = table.rank_from(value)..table.width();
        self.nodes[depth].candidates.keep_only(later);
    }

    #[inline(always)]
    fn next(&mut self, depth: usize) -> Child {
        self.return_to(depth);
        let node = &mut self.nodes[depth];
        let Some(rank) = node.candidates.lowest() else {
            self.close(depth);
            return Child::NoValueLeft;
        };
        node.candidates.remove(rank);
        let (variable, value) = (node.variable, self.board.table.values[rank]);
        if self.board.is_open(variable) {
            self.counters.note_value(node.is_choice);
            self.board.fill(variable, rank);
            let filled = self.board.filled();
            let is_admitted = self.propagator.admits(&mut self.board, variable);
            self.counters.deductions += (self.board.filled() - filled) as u64;
            if !is_admitted {
                self.counters.failures += 1;
                return Child::Dead(value);
            }
        }
        Child::Alive(value)
    }

    fn solution(&self) -> Vec<i64> {
        self.board.solution()
    }

    fn take_counters(&mut self) -> Counters {
        std::mem::take(&mut self.counters)
    }

    fn is_consistent(&self, _: usize) -> bool {
        self.board.is_consistent()
    }
}
