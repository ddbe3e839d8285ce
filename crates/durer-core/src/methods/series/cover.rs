//! Covers the values by rows and by columns at once.
//!
//! A node keeps three lists of series. A new row must miss every row so far and meet every column
//! once, a new column the reverse, and a diagonal must meet all of them once. Each value that is
//! needed, or that the other side has taken, must get a line. The search branches on the one that
//! has the fewest series left.
//!
//! With no clues, a square and its transpose are both solutions. So the second line is the column
//! through the same value as the first row, and only those after that row are tried.
//!
//! A finder may guess that the complement of each row is a row, and of each column a column. Each
//! choice then places two lines, so the search is half as deep.

use std::ops::{ControlFlow, Range};

use rand::Rng;

use super::square::Square;
use crate::methods::mask::{ValueSet, rarest};
use crate::runtime::control::Random;
use crate::runtime::slice::{Choice, Path};

const ROWS: usize = 0;
const COLUMNS: usize = 1;
const DIAGONALS: usize = 2;

/// Effort is counted in series that are looked at. A node, and a square, cost as much as this many.
const EFFORT_OF_NODE: u64 = 40;
const EFFORT_OF_SQUARE: u64 = 200;
/// A probe looks at this many children of each node, and goes on below one of them.
const PROBED_CHILDREN: usize = 6;

#[derive(Clone)]
struct Node<M> {
    /// Its three lists, as places in the stack.
    lists: [Range<usize>; 3],
    /// The values in its rows, and in its columns.
    covered: [M; 2],
    /// With that guess: the complement of its last line, if that is still to be placed.
    twin: Option<M>,
    /// What to choose a line for. There is nothing once all are chosen.
    branch: Option<Pivot>,
}

#[derive(Clone, Copy)]
struct Pivot {
    side: usize,
    value: usize,
}

/// A part of a case: the first lines whose number leaves `remainder` when divided by `parts`.
/// Stored counts rely on that, so the choice of the branch at the root must never change.
#[derive(Clone, Copy)]
pub(super) struct CasePart {
    pub case: usize,
    pub remainder: usize,
    pub parts: usize,
}

/// One thread's search.
pub(super) struct ExactCover<'a, M> {
    square: &'a Square<M>,
    /// It makes the guess of complements. The values must be symmetric about their mean.
    pub is_paired: bool,
    needed: M,
    /// The lists of the nodes from the root down, one after another.
    stack: Vec<M>,
    /// The last case's root, whose lists are still on the stack.
    root: Option<(usize, Option<Node<M>>)>,
    /// The rows and the columns that are chosen.
    lines: [Vec<M>; 2],
    pub effort: u64,
    pub effort_of_square: u64,
    pub nodes: u64,
    /// The classes of squares that were found, and if they are kept, each one's blanks in turn.
    pub squares: u64,
    pub kept: Option<Vec<u8>>,
    /// It pauses at this effort, or with this many squares.
    pub most_effort: u64,
    pub most_squares: u64,
}

impl<'a, M: ValueSet> ExactCover<'a, M> {
    pub(super) fn new(square: &'a Square<M>) -> Self {
        Self {
            square,
            is_paired: false,
            needed: M::zero(),
            stack: Vec::new(),
            root: None,
            lines: [Vec::new(), Vec::new()],
            effort: 0,
            effort_of_square: EFFORT_OF_SQUARE,
            nodes: 0,
            squares: 0,
            kept: None,
            most_effort: u64::MAX,
            most_squares: u64::MAX,
        }
    }

    /// Searches a part from a position on. Returns where to go on, if it has paused.
    ///
    /// Each choice of a position has a side and a value as its variable, and a place in that side's
    /// series as its value. So a position keeps its meaning if the later branching changes.
    pub(super) fn search(&mut self, part: CasePart, from: &[Choice]) -> Option<Path> {
        let root = self.root(part.case)?;
        let mut position = self.search_below(&root, part, from).break_value()?;
        position.reverse();
        Some(position)
    }

    /// It breaks with the position to go on from, with the deepest choice first.
    fn search_below(
        &mut self,
        node: &Node<M>,
        part: CasePart,
        from: &[Choice],
    ) -> ControlFlow<Path> {
        let stored = from.first().map(|choice| Pivot {
            side: choice.variable % 2,
            value: choice.variable / 2,
        });
        let Some(branch) = stored.or(node.branch) else {
            self.lay_out(node);
            return ControlFlow::Continue(());
        };
        let all = &self.square.series[branch.side];
        let start = from.first().map(|it| {
            all.get(it.value as usize)
                .copied()
                .unwrap_or(M::max_value())
        });
        let is_root = node.covered == [M::zero(); 2];
        let mut number = 0;
        for place in node.lists[branch.side].clone() {
            let line = self.stack[place];
            if !self.is_child(node, branch, line) {
                continue;
            }
            number += 1;
            if Some(line) < start || is_root && (number - 1) % part.parts != part.remainder {
                continue;
            }
            let choice = |after: usize| Choice {
                variable: 2 * branch.value + branch.side,
                value: (all.partition_point(|&other| other < line) + after) as i64,
            };
            if let Some(child) = self.child(node, branch, line) {
                let rest = if Some(line) == start { &from[1..] } else { &[] };
                self.lines[branch.side].push(line);
                let below = self.search_below(&child, part, rest);
                self.lines[branch.side].pop();
                if let ControlFlow::Break(mut position) = below {
                    position.push(choice(0));
                    return ControlFlow::Break(position);
                }
            }
            if self.effort >= self.most_effort || self.squares >= self.most_squares {
                return ControlFlow::Break(vec![choice(1)]);
            }
        }
        ControlFlow::Continue(())
    }

    /// An unbiased guess at the effort of a whole case, from one random way down its tree.
    pub(super) fn probe(&mut self, case: usize, random: &mut Random) -> f64 {
        self.root = None;
        let mut before = self.effort;
        let mut next = self.root(case);
        let (mut guess, mut weight) = ((self.effort - before) as f64, 1.0);
        while let Some(node) = next.take() {
            before = self.effort;
            let Some(branch) = node.branch else {
                self.lay_out(&node);
                guess += weight * (self.effort - before) as f64;
                break;
            };
            let mut children = self.stack[node.lists[branch.side].clone()].to_vec();
            children.retain(|&line| self.is_child(&node, branch, line));
            let probed = children.len().min(PROBED_CHILDREN);
            weight *= children.len() as f64 / probed.max(1) as f64;
            let mut living = Vec::new();
            for _ in 0..probed {
                let line =
                    children.swap_remove(random.random_range(0..children.len() as u32) as usize);
                living.extend(self.child(&node, branch, line).map(|_| line));
            }
            guess += weight * (self.effort - before) as f64;
            weight *= living.len() as f64;
            if let Some(&line) = living.first() {
                next = self.child(&node, branch, line);
                self.lines[branch.side].push(line);
            }
        }
        self.lines = [Vec::new(), Vec::new()];
        guess
    }

    fn root(&mut self, case: usize) -> Option<Node<M>> {
        if let Some((_, root)) = self.root.as_ref().filter(|(last, _)| *last == case) {
            return root.clone();
        }
        let (square, mut end) = (self.square, 0);
        let allowed = square.cases.listed[case].allowed;
        self.needed = square.cases.listed[case].needed;
        let lists = [ROWS, COLUMNS, DIAGONALS].map(|side| {
            // With no clues, the three lists are the same.
            if side != ROWS && !square.layout.has_clues() {
                return 0..end;
            }
            let series = &square.series[side];
            let series = &series[..series.partition_point(|&it| it <= allowed)];
            self.make_room(end + series.len());
            let start = end;
            end += copy_if(series, &mut self.stack[start..], |it| {
                (it & !allowed).is_zero()
            });
            self.effort += EFFORT_OF_NODE + series.len() as u64;
            start..end
        });
        let root = self.branched(Node {
            lists,
            covered: [M::zero(); 2],
            twin: None,
            branch: None,
        });
        self.root = Some((case, root.clone()));
        root
    }

    fn is_child(&self, node: &Node<M>, branch: Pivot, line: M) -> bool {
        let is_early = || self.is_first_column(node) && line < node.covered[ROWS];
        line.has(branch.value) && node.twin.is_none_or(|twin| twin == line) && !is_early()
    }

    fn is_first_column(&self, node: &Node<M>) -> bool {
        let [rows, columns] = node.covered;
        columns.is_zero() && !rows.is_zero() && !self.square.layout.has_clues() && !self.is_paired
    }

    /// The node with one more line, unless that is a dead end.
    fn child(&mut self, node: &Node<M>, branch: Pivot, line: M) -> Option<Node<M>> {
        let complement = || line.reverse_bits() >> (M::BITS - self.square.values.len());
        let twin = (self.is_paired && node.twin.is_none()).then(complement);
        let twin = twin.filter(|&twin| twin != line);
        if twin.is_some_and(|twin| !(twin & line).is_zero()) {
            return None;
        }
        self.nodes += 1;
        self.effort += EFFORT_OF_NODE;
        let mut child = node.clone();
        child.covered[branch.side] = node.covered[branch.side] | line;
        let mut end = node.lists[DIAGONALS].end;
        for side in [branch.side, 1 - branch.side] {
            let list = node.lists[side].clone();
            child.lists[side] = if side == branch.side {
                self.filter(list, end, |it| (it & line).is_zero())
            } else {
                self.filter(list, end, |it| (it & line).is_single())
            };
            end = child.lists[side].end;
            let series = &self.stack[child.lists[side].clone()];
            let within_reach = series.iter().fold(M::zero(), |all, &it| all | it);
            if !(self.wanted(&child, side) & !within_reach).is_zero() {
                return None;
            }
        }
        child.lists[DIAGONALS] = end..end;
        if self.square.layout.has_diagonals {
            let list = node.lists[DIAGONALS].clone();
            child.lists[DIAGONALS] = self.filter(list, end, |it| (it & line).is_single());
            if child.lists[DIAGONALS].len() < 2 {
                return None;
            }
        }
        child.twin = twin;
        if let Some(twin) = twin {
            let value = twin.least();
            child.branch = Some(Pivot { value, ..branch });
            return Some(child);
        }
        if self.is_first_column(&child) {
            child.branch = Some(Pivot {
                side: COLUMNS,
                ..branch
            });
            return Some(child);
        }
        self.branched(child)
    }

    /// The values that have yet to get a line on this side.
    fn wanted(&self, node: &Node<M>, side: usize) -> M {
        (self.needed | node.covered[1 - side]) & !node.covered[side] & self.square.layout.all_values
    }

    /// The node with its branch chosen, unless some value has no series left.
    fn branched(&mut self, mut node: Node<M>) -> Option<Node<M>> {
        let mut fewest = usize::MAX;
        node.branch = None;
        for side in [ROWS, COLUMNS] {
            let (wanted, list) = (self.wanted(&node, side), node.lists[side].clone());
            if wanted.is_zero() {
                continue;
            }
            self.effort += 2 * list.len() as u64;
            let (value, count) = rarest(&self.stack[list], wanted);
            if count < fewest {
                (fewest, node.branch) = (count, Some(Pivot { side, value }));
            }
        }
        (fewest > 0).then_some(node)
    }

    /// Copies the series of a list that pass a test to `start`, which is past that list.
    #[inline(always)]
    fn filter(
        &mut self,
        list: Range<usize>,
        start: usize,
        passes: impl Fn(M) -> bool,
    ) -> Range<usize> {
        self.effort += list.len() as u64;
        self.make_room(start + list.len());
        let (below, above) = self.stack.split_at_mut(start);
        start..start + copy_if(&below[list], above, passes)
    }

    fn make_room(&mut self, length: usize) {
        if self.stack.len() < length {
            self.stack.resize(length, M::zero());
        }
    }

    fn lay_out(&mut self, node: &Node<M>) {
        let crossing = &self.stack[node.lists[DIAGONALS].clone()];
        self.effort += (EFFORT_OF_NODE + crossing.len() as u64) * (1 + crossing.len() as u64);
        let lines = [&self.lines[ROWS][..], &self.lines[COLUMNS]];
        self.square
            .layout
            .for_each_square(lines, crossing, &mut |values| {
                self.squares += 1;
                self.effort += self.effort_of_square;
                if let Some(kept) = &mut self.kept {
                    kept.extend(values.map(|value| value as u8));
                }
            });
    }
}

/// Returns how many have passed. Which ones do is as good as random, so nothing branches on it.
#[inline(always)]
fn copy_if<M: ValueSet>(from: &[M], to: &mut [M], passes: impl Fn(M) -> bool) -> usize {
    let mut length = 0;
    for &series in from {
        to[length] = series;
        length += usize::from(passes(series));
    }
    length
}
