//! Depth-first traversal that can pause anywhere and go on from a path, on any thread.
//!
//! A path is a list of choices. As a position it means that everything before it, comparing values
//! from the first choice on, is done. Its first `floor` choices are fixed: they are the work unit.

/// A variable and the value that it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Choice {
    pub variable: usize,
    pub value: i64,
}

/// The outcome of trying a node's next value.
pub(crate) enum Child {
    Alive(i64),
    Dead(i64),
    Spent,
}

/// A search tree. A call at some depth undoes whatever was done below it.
pub(crate) trait Tree: Send {
    /// Opens the node at `depth` and returns the variable to branch on: `wanted`, if the tree allows
    /// it. `None` means that the node is a solution.
    fn open(&mut self, depth: usize, wanted: Option<usize>) -> Option<usize>;
    /// Drops the open node's values below `value`.
    fn skip_below(&mut self, depth: usize, value: i64);
    /// Tries the node's next value, in ascending order.
    fn next(&mut self, depth: usize) -> Child;
    fn solution(&self) -> Vec<i64>;
    /// The solutions and nodes below the unopened node at `depth`, if there is a quick way to tell.
    fn count_below(&mut self, _depth: usize) -> Option<(u64, u64)> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Solution,
    /// A node at the depth asked for, which is left unopened.
    Frontier,
    Paused,
    Done,
}

/// A walk through some tree. Budgets are in nodes.
pub(crate) trait Walk: Send {
    /// Moves to a position. Returns false if the tree cannot branch on the path's variables.
    fn seek(&mut self, path: &[Choice], floor: usize) -> bool;
    /// Goes on to the next solution, or the next node that is `frontier` choices deep.
    fn step(&mut self, frontier: usize, budget: &mut u64) -> Event;
    /// Counts solutions for about `budget` nodes, and tells whether the unit is done.
    fn count(&mut self, budget: u64) -> (u128, bool);
    /// The choices that lead to the node just reached.
    fn path(&self) -> &[Choice];
    /// Where a paused walk goes on.
    fn position(&self) -> Vec<Choice>;
    fn solution(&self) -> Vec<i64>;
    /// The nodes visited since the last call.
    fn take_nodes(&mut self) -> u64;
}

pub(crate) struct Walker<'a, T> {
    tree: T,
    /// The variables to branch on first, whatever the tree prefers.
    script: &'a [usize],
    path: Vec<Choice>,
    floor: usize,
    /// The path leads to a node that is not opened yet; otherwise its last value is done with.
    fresh: bool,
    nodes: u64,
}

impl<'a, T: Tree> Walker<'a, T> {
    pub(crate) fn new(tree: T, script: &'a [usize]) -> Self {
        Self {
            tree,
            script,
            path: Vec::new(),
            floor: 0,
            fresh: true,
            nodes: 0,
        }
    }

    /// With `shortcuts`, adds the solutions that the tree counts by itself to it.
    #[inline(always)]
    fn advance(
        &mut self,
        frontier: usize,
        budget: &mut u64,
        mut shortcuts: Option<&mut u128>,
    ) -> Event {
        loop {
            let depth = self.path.len();
            if !self.fresh && depth <= self.floor {
                return Event::Done;
            }
            if *budget == 0 {
                return Event::Paused;
            }
            if !std::mem::take(&mut self.fresh) {
                let child = self.tree.next(depth - 1);
                if let Child::Alive(value) | Child::Dead(value) = child {
                    self.path[depth - 1].value = value;
                    self.fresh = matches!(child, Child::Alive(_));
                    self.nodes += 1;
                    *budget -= 1;
                } else {
                    self.path.pop();
                }
            } else if depth >= frontier {
                return Event::Frontier;
            } else if let Some(total) = &mut shortcuts
                && let Some((solutions, nodes)) = self.tree.count_below(depth)
            {
                **total += u128::from(solutions);
                self.nodes += nodes;
                *budget = budget.saturating_sub(nodes);
            } else {
                match self.tree.open(depth, self.script.get(depth).copied()) {
                    Some(variable) => self.path.push(Choice {
                        variable,
                        value: -1,
                    }),
                    None => return Event::Solution,
                }
            }
        }
    }
}

impl<T: Tree> Walk for Walker<'_, T> {
    fn seek(&mut self, path: &[Choice], floor: usize) -> bool {
        (self.floor, self.fresh) = (floor, true);
        self.path.clear();
        for (depth, &choice) in path.iter().enumerate() {
            if self.tree.open(depth, Some(choice.variable)) != Some(choice.variable) {
                return false;
            }
            self.path.push(choice);
            self.tree.skip_below(depth, choice.value);
            if !matches!(self.tree.next(depth), Child::Alive(value) if value == choice.value) {
                self.tree.open(depth, Some(choice.variable));
                self.tree.skip_below(depth, choice.value + 1);
                self.fresh = false;
                break;
            }
        }
        true
    }

    fn step(&mut self, frontier: usize, budget: &mut u64) -> Event {
        self.advance(frontier, budget, None)
    }

    fn count(&mut self, mut budget: u64) -> (u128, bool) {
        let mut total = 0;
        loop {
            match self.advance(usize::MAX, &mut budget, Some(&mut total)) {
                Event::Solution => total += 1,
                step => return (total, step == Event::Done),
            }
        }
    }

    fn path(&self) -> &[Choice] {
        &self.path
    }

    fn position(&self) -> Vec<Choice> {
        let mut position = self.path.clone();
        if let Some(last) = position.last_mut() {
            last.value += i64::from(!self.fresh);
        }
        position
    }

    fn solution(&self) -> Vec<i64> {
        self.tree.solution()
    }

    fn take_nodes(&mut self) -> u64 {
        std::mem::take(&mut self.nodes)
    }
}
