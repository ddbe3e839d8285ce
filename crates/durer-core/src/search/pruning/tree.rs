//! The search tree that a propagator makes: each node fills one variable of the board.
//!
//! A node keeps the mask of ranks that it has yet to try, and marks of the board and the propagator
//! as it found them. Before each try both are rewound to those marks, whatever happened below.

use super::board::Board;
use super::mask::{Mask, SpareMasks};
use super::propagator::Propagator;
use super::ranked::RankedSystem;
use crate::runtime::control::StopSignal;
use crate::search::walk::{Brancher, Child};

struct PruningNode<M> {
    variable: usize,
    /// The ranks still to try.
    candidates: M,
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
}

impl<'a, M: Mask, R: Propagator<M>> PruningTree<'a, M, R> {
    pub(super) fn new(table: &'a RankedSystem, sorted: bool, stop: StopSignal<'a>) -> Self {
        let board = Board::new(table, stop);
        Self {
            propagator: R::new(&board),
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
        if board.is_open(variable) {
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
        let variable = match wanted {
            Some(variable) if variable < board.table.variables() => variable,
            Some(_) => return None,
            None if board.is_full() => return None,
            None if self.sorted => board.first_open(),
            None => self.propagator.choose(board),
        };
        let candidates = self.candidates(variable);
        self.nodes.push(PruningNode {
            variable,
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
            self.board.fill(variable, rank);
            if !self.propagator.admits(&mut self.board, variable) {
                return Child::Dead(value);
            }
        }
        Child::Alive(value)
    }

    fn solution(&self) -> Vec<i64> {
        self.board.solution()
    }

    fn is_consistent(&self, _: usize) -> bool {
        self.board.is_consistent()
    }
}
