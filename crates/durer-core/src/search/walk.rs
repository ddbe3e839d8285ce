//! Depth-first traversal that can pause anywhere and go on from a path, on any thread.
//!
//! A [`Brancher`] knows how to branch and to prune. A [`Walker`] holds the path, in place of a call
//! stack, and offers the result as a [`Walk`], which hides the tree's type.
//!
//! A path is a list of choices. As a position it means that everything before it, comparing values
//! from the first choice on, is done. Its first `floor` choices are fixed: they are the work unit.
//! Past those, its last choice has not been tried yet, so a walk that resumes counts each node
//! once.

use crate::runtime::counters::Counters;
use crate::runtime::slice::Choice;

/// Debug builds recheck a tree's state at each solution, and at the nodes down to this depth. Those
/// are few, and each is reached by undoing a whole subtree, so any drift shows there.
const RECHECKED_DEPTH: usize = 2;

/// The value of a node that has tried none yet. Real values are never negative.
const BEFORE_ANY_VALUE: i64 = -1;

/// The outcome of trying a node's next value.
pub(crate) enum Child {
    /// The value is placed, and there may be solutions below it.
    Alive(i64),
    /// The value was tried, and pruned.
    Dead(i64),
    /// The node has no value left.
    NoValueLeft,
    /// The tree gives up this run, and is to be walked again from its root.
    Restart,
}

/// What lies below a node.
pub(crate) struct Subtree {
    pub solutions: u64,
    pub nodes: u64,
}

/// A search tree. A call at some depth undoes whatever was done below it.
pub(crate) trait Brancher: Send {
    /// Opens the node at `depth` and returns the variable to branch on: `wanted`, if the tree
    /// allows it. If none is wanted, `None` means that the node is a solution.
    fn open(&mut self, depth: usize, wanted: Option<usize>) -> Option<usize>;

    /// Drops the open node's values below `value`.
    fn skip_below(&mut self, depth: usize, value: i64);

    /// Tries the node's next value, in ascending order.
    fn next(&mut self, depth: usize) -> Child;

    /// Each variable's value, at a node that is a solution.
    fn solution(&self) -> Vec<i64>;

    /// Counts below the unopened node at `depth`, if there is a quicker way than walking it.
    fn count_below(&mut self, _depth: usize) -> Option<Subtree> {
        None
    }

    /// The work since the last call. Only a pruning level counts it.
    fn take_counters(&mut self) -> Counters {
        Counters::default()
    }

    /// Whether the incremental state, at the node just opened, is what its path alone would give.
    fn is_consistent(&self, depth: usize) -> bool;
}

/// Why a walk stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Solution,
    /// A node at the depth asked for, which is left unopened.
    Frontier,
    /// The budget ran out.
    Paused,
    /// Nothing is left of the work unit.
    Done,
}

/// What a walk counted before it paused or ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct WalkCount {
    pub solutions: u128,
    /// The unit is counted to its end.
    pub is_done: bool,
}

/// A walk through some tree. Budgets are in nodes, and each value tried is a node.
pub(crate) trait Walk: Send {
    /// Moves to a position. Returns false if the tree cannot branch on the path's variables.
    fn seek(&mut self, path: &[Choice], floor: usize) -> bool;

    /// Goes on to the next solution, or the next node that is `frontier` choices deep.
    fn step(&mut self, frontier: usize, budget: &mut u64) -> Event;

    /// Counts solutions for about `budget` nodes.
    fn count(&mut self, budget: u64) -> WalkCount;

    /// The choices that lead to the node just reached.
    fn path(&self) -> &[Choice];

    /// Where the walk goes on after an [`Event`].
    fn position(&self) -> Vec<Choice>;

    /// Each variable's value, after [`Event::Solution`].
    fn solution(&self) -> Vec<i64>;

    /// The nodes visited since the last call.
    fn take_nodes(&mut self) -> u64;

    /// The work since the last call, or since the last [`seek`](Self::seek).
    fn take_counters(&mut self) -> Counters;
}

pub(crate) struct Walker<'a, T> {
    tree: T,
    /// The variables to branch on first, whatever the tree prefers.
    script: &'a [usize],
    path: Vec<Choice>,
    floor: usize,
    /// The path leads to a node that is not opened yet; otherwise its last value is done with.
    descending: bool,
    nodes: u64,
}

impl<'a, T: Brancher> Walker<'a, T> {
    /// A walk from the root.
    pub(crate) fn new(tree: T, script: &'a [usize]) -> Self {
        Self {
            tree,
            script,
            path: Vec::new(),
            floor: 0,
            descending: true,
            nodes: 0,
        }
    }

    /// The search loop. Given `counted`, it lets the tree count subtrees, and adds them up there.
    #[inline(always)]
    fn advance(
        &mut self,
        frontier: usize,
        budget: &mut u64,
        mut counted: Option<&mut u128>,
    ) -> Event {
        loop {
            let depth = self.path.len();
            if !self.descending {
                if depth <= self.floor {
                    return Event::Done;
                }
                if *budget == 0 {
                    return Event::Paused;
                }
                self.try_next_value(depth - 1, budget);
                continue;
            }
            self.descending = false;
            if depth >= frontier {
                return Event::Frontier;
            }
            if let Some(total) = &mut counted
                && let Some(subtree) = self.tree.count_below(depth)
            {
                **total += u128::from(subtree.solutions);
                self.nodes += subtree.nodes;
                *budget = budget.saturating_sub(subtree.nodes);
                continue;
            }
            let Some(variable) = self.tree.open(depth, self.script.get(depth).copied()) else {
                debug_assert!(self.tree.is_consistent(depth));
                return Event::Solution;
            };
            debug_assert!(depth > RECHECKED_DEPTH || self.tree.is_consistent(depth));
            self.path.push(Choice {
                variable,
                value: BEFORE_ANY_VALUE,
            });
        }
    }

    /// Moves the path's last choice, which is at `depth`, to its next value, or else backtracks.
    #[inline(always)]
    fn try_next_value(&mut self, depth: usize, budget: &mut u64) {
        let child = self.tree.next(depth);
        if let Child::Alive(value) | Child::Dead(value) = child {
            self.path[depth].value = value;
            self.descending = matches!(child, Child::Alive(_));
            self.nodes += 1;
            *budget -= 1;
        } else if let Child::Restart = child {
            self.path.clear();
            self.descending = true;
        } else {
            self.path.pop();
        }
    }
}

impl<T: Brancher> Walk for Walker<'_, T> {
    fn seek(&mut self, path: &[Choice], floor: usize) -> bool {
        self.floor = floor;
        self.descending = true;
        self.path.clear();
        for (depth, &choice) in path.iter().enumerate() {
            if self.tree.open(depth, Some(choice.variable)) != Some(choice.variable) {
                return false;
            }
            self.path.push(choice);
            self.tree.skip_below(depth, choice.value);
            if depth >= floor && depth + 1 == path.len() {
                self.path[depth].value -= 1;
                self.descending = false;
                break;
            }
            let child = self.tree.next(depth);
            if !matches!(child, Child::Alive(value) if value == choice.value) {
                // Nothing lies below this choice. `next` may have spent a later value in its
                // place, so the node is opened afresh.
                self.tree.open(depth, Some(choice.variable));
                self.tree.skip_below(depth, choice.value + 1);
                self.descending = false;
                break;
            }
        }
        // The walk that first came this way has counted it.
        self.tree.take_counters();
        true
    }

    fn step(&mut self, frontier: usize, budget: &mut u64) -> Event {
        self.advance(frontier, budget, None)
    }

    fn count(&mut self, mut budget: u64) -> WalkCount {
        let mut total = 0;
        loop {
            match self.advance(usize::MAX, &mut budget, Some(&mut total)) {
                Event::Solution => total += 1,
                event => {
                    return WalkCount {
                        solutions: total,
                        is_done: event == Event::Done,
                    };
                }
            }
        }
    }

    fn path(&self) -> &[Choice] {
        &self.path
    }

    fn position(&self) -> Vec<Choice> {
        let mut position = self.path.clone();
        if let Some(last) = position.last_mut() {
            last.value += 1;
        }
        position
    }

    fn solution(&self) -> Vec<i64> {
        self.tree.solution()
    }

    fn take_nodes(&mut self) -> u64 {
        std::mem::take(&mut self.nodes)
    }

    fn take_counters(&mut self) -> Counters {
        self.tree.take_counters()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three of the even digits 0 to 6, in which no digit follows itself.
    #[derive(Default)]
    struct EvenDigits {
        digits: [i64; 3],
        next: [i64; 3],
    }

    impl Brancher for EvenDigits {
        fn open(&mut self, depth: usize, _: Option<usize>) -> Option<usize> {
            *self.next.get_mut(depth)? = 0;
            Some(depth)
        }

        fn skip_below(&mut self, depth: usize, value: i64) {
            self.next[depth] = value + value % 2;
        }

        fn next(&mut self, depth: usize) -> Child {
            let digit = self.next[depth];
            self.next[depth] += 2;
            self.digits[depth] = digit;
            if digit > 6 {
                Child::NoValueLeft
            } else if self.digits[..depth].last() == Some(&digit) {
                Child::Dead(digit)
            } else {
                Child::Alive(digit)
            }
        }

        fn solution(&self) -> Vec<i64> {
            self.digits.to_vec()
        }

        fn is_consistent(&self, _: usize) -> bool {
            true
        }
    }

    fn walker() -> Walker<'static, EvenDigits> {
        Walker::new(EvenDigits::default(), &[])
    }

    fn path(values: &[i64]) -> Vec<Choice> {
        let choice = |(variable, &value)| Choice { variable, value };
        values.iter().enumerate().map(choice).collect()
    }

    fn finished(solutions: u128) -> WalkCount {
        WalkCount {
            solutions,
            is_done: true,
        }
    }

    #[test]
    fn counts_solutions_and_nodes() {
        let mut walk = walker();
        assert_eq!(walk.count(u64::MAX), finished(4 * 3 * 3));
        assert_eq!(walk.take_nodes(), 4 + 4 * 4 + 4 * 3 * 4);
        assert_eq!(walk.take_nodes(), 0);
    }

    #[test]
    fn another_walker_goes_on_from_any_pause_and_counts_each_node_once() {
        for budget in 1..68 {
            let mut first = walker();
            let WalkCount {
                solutions: before,
                is_done: done,
            } = first.count(budget);
            assert!(!done);
            let mut second = walker();
            assert!(second.seek(&first.position(), 0));
            assert_eq!(second.count(u64::MAX), finished(36 - before), "{budget}");
            assert_eq!(budget + second.take_nodes(), 68, "{budget}");
            assert_eq!(first.count(u64::MAX), finished(36 - before), "{budget}");
        }
    }

    #[test]
    fn a_position_that_is_no_node_leads_to_the_next_solution() {
        for (position, next) in [([2, 2, 6], [2, 4, 0]), ([3, 6, 6], [4, 0, 2])] {
            let mut walk = walker();
            assert!(walk.seek(&path(&position), 0));
            assert_eq!(walk.step(usize::MAX, &mut 100), Event::Solution);
            assert_eq!(walk.solution(), next);
        }
    }

    #[test]
    fn the_units_of_a_frontier_share_out_the_solutions() {
        let (mut frontier, mut worker) = (walker(), walker());
        let mut units = 0;
        while frontier.step(2, &mut 100) == Event::Frontier {
            assert!(worker.seek(frontier.path(), 2));
            assert_eq!(worker.count(u64::MAX), finished(3));
            units += 1;
        }
        assert_eq!(units, 12);
    }

    #[test]
    fn a_path_on_other_variables_is_refused() {
        let mut foreign = path(&[0, 2]);
        foreign[1].variable = 2;
        assert!(!walker().seek(&foreign, 0));
    }
}
