//! The search tree that a rung makes: each node fills one variable of the board.
//!
//! A node keeps the mask of ranks that it has yet to try, and marks of the board and the rung as it
//! found them. Before each try both are rewound to those marks, whatever happened below.

use super::board::Board;
use super::mask::{Mask, Spares};
use super::rung::Rung;
use super::table::Table;
use crate::runtime::control::StopSignal;
use crate::search::walk::{Child, Tree};

struct Node<M> {
    variable: usize,
    /// The ranks still to try.
    candidates: M,
    board_mark: usize,
    rung_mark: usize,
}

pub(super) struct Ladder<'a, M, R> {
    board: Board<'a, M>,
    rung: R,
    /// The open nodes, by depth.
    nodes: Vec<Node<M>>,
    spares: Spares<M>,
    /// Branch in reading order, which gives the solutions in lexicographic order.
    sorted: bool,
}

impl<'a, M: Mask, R: Rung<M>> Ladder<'a, M, R> {
    pub(super) fn new(table: &'a Table, sorted: bool, stop: StopSignal<'a>) -> Self {
        let board = Board::new(table, stop);
        Self {
            rung: R::new(&board),
            board,
            nodes: Vec::new(),
            spares: Spares::new(table.width()),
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
            self.rung.rewind(node.rung_mark);
        }
    }

    #[inline(always)]
    fn candidates(&mut self, variable: usize) -> M {
        let board = &self.board;
        if board.is_open(variable) {
            let mut candidates = self.spares.copy_of(&board.unused);
            self.rung.narrow(board, variable, &mut candidates);
            candidates
        } else {
            // A script or a stored path names a variable that the rung has already filled.
            let mut only = self.spares.empty();
            only.insert_if(board.rank(variable), true);
            only
        }
    }
}

impl<M: Mask, R: Rung<M>> Tree for Ladder<'_, M, R> {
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
            None => self.rung.choose(board),
        };
        let candidates = self.candidates(variable);
        self.nodes.push(Node {
            variable,
            candidates,
            board_mark: self.board.filled(),
            rung_mark: self.rung.mark(),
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
            return Child::Spent;
        };
        node.candidates.remove(rank);
        let (variable, value) = (node.variable, self.board.table.values[rank]);
        if self.board.is_open(variable) {
            self.board.fill(variable, rank);
            if !self.rung.admits(&mut self.board, variable) {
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
