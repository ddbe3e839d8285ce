//! The ladder of pruning strategies, one to a file, and the tree that any of them makes.

pub(super) mod board;
mod bounds;
mod forced;
mod line;
pub(super) mod mask;
mod none;
mod partners;
mod support;
pub(super) mod table;

pub(crate) use bounds::Bounds;
pub(crate) use forced::Forced;
pub(crate) use line::CompleteLines;
pub(crate) use none::NoPruning;
pub(crate) use support::Support;

use crate::search::ladder::board::Board;
use crate::search::ladder::mask::Mask;
use crate::search::ladder::table::Table;
use crate::search::walk::{Child, Tree};

/// One way to prune and to branch.
pub(crate) trait Rung<M: Mask>: Send {
    fn new(board: &Board<M>) -> Self;

    /// Whether the board may still have a solution now that `variable` is filled.
    /// It may fill more variables, and must reject a full board that breaks an equation.
    fn admits(&mut self, board: &mut Board<M>, variable: usize) -> bool;

    /// The open variable to fill next: by default, the next in reading order.
    #[inline(always)]
    fn choose(&self, board: &Board<M>) -> usize {
        // A stored position may come from a rung that filled the cells in another order.
        if board.is_open(board.filled()) {
            board.filled()
        } else {
            board.open_variables().next().unwrap_or(0)
        }
    }

    /// The ranks to try in an open variable.
    #[inline(always)]
    fn candidates(&self, board: &Board<M>, _variable: usize) -> M {
        board.unused.clone()
    }

    /// A mark for `rewind`, for a rung that keeps state of its own.
    #[inline(always)]
    fn mark(&self) -> usize {
        0
    }

    #[inline(always)]
    fn rewind(&mut self, _mark: usize) {}
}

struct Node<M> {
    variable: usize,
    candidates: M,
    filled: usize,
    mark: usize,
}

pub(crate) struct Ladder<'a, M, R> {
    board: Board<'a, M>,
    rung: R,
    nodes: Vec<Node<M>>,
    /// Branch in reading order, which gives the solutions in lexicographic order.
    sorted: bool,
}

impl<'a, M: Mask, R: Rung<M>> Ladder<'a, M, R> {
    pub(crate) fn new(table: &'a Table, sorted: bool) -> Self {
        let board = Board::new(table);
        Self {
            rung: R::new(&board),
            board,
            nodes: Vec::new(),
            sorted,
        }
    }

    #[inline(always)]
    fn return_to(&mut self, depth: usize) {
        self.nodes.truncate(depth + 1);
        if let Some(node) = self.nodes.get(depth) {
            self.board.rewind(node.filled);
            self.rung.rewind(node.mark);
        }
    }
}

impl<M: Mask, R: Rung<M>> Tree for Ladder<'_, M, R> {
    #[inline(always)]
    fn open(&mut self, depth: usize, wanted: Option<usize>) -> Option<usize> {
        self.return_to(depth);
        self.nodes.truncate(depth);
        let board = &self.board;
        let variable = match wanted {
            Some(variable) => (variable < board.table.variables()).then_some(variable)?,
            None if board.is_full() => return None,
            None if self.sorted => board.open_variables().next()?,
            None => self.rung.choose(board),
        };
        let candidates = match board.is_open(variable) {
            true => self.rung.candidates(board, variable),
            false => board.between(board.rank(variable), board.rank(variable) + 1),
        };
        self.nodes.push(Node {
            variable,
            candidates,
            filled: board.filled(),
            mark: self.rung.mark(),
        });
        Some(variable)
    }

    fn skip_below(&mut self, depth: usize, value: i64) {
        let below = self.board.between(0, self.board.table.rank_from(value));
        self.nodes[depth].candidates = self.nodes[depth].candidates.minus(&below);
    }

    #[inline(always)]
    fn next(&mut self, depth: usize) -> Child {
        self.return_to(depth);
        let node = &mut self.nodes[depth];
        let Some(rank) = node.candidates.lowest() else {
            self.nodes.pop();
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
}

pub(crate) fn walk<'a>(
    table: &'a Table,
    rung: crate::algorithm::Strategy,
    sorted: bool,
    script: &'a [usize],
) -> Box<dyn super::walk::Walk + 'a> {
    use super::walk::Walker;
    use crate::algorithm::Strategy;
    mask::with_mask!(table.width(), M => match rung {
        Strategy::None => Box::new(Walker::new(Ladder::<M, NoPruning>::new(table, sorted), script)),
        Strategy::Line => Box::new(Walker::new(Ladder::<M, CompleteLines>::new(table, sorted), script)),
        Strategy::Bounds => Box::new(Walker::new(Ladder::<M, Bounds>::new(table, sorted), script)),
        Strategy::Forced => Box::new(Walker::new(Ladder::<M, Forced>::new(table, sorted), script)),
        Strategy::Support => Box::new(Walker::new(Ladder::<M, Support<M>>::new(table, sorted), script)),
        Strategy::Auto => unreachable!("it is no rung"),
    })
}
