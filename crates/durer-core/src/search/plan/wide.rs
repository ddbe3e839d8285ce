//! Runs a plan on any pool, without masks: the plain twin of `masked`. A range is never expanded.
//!
//! A node's choices are an interval, and the values in use are a short list. The last level of a
//! range is counted without trying each choice, so a range of millions costs little there.

use num_integer::Integer;

use super::derivation::{Dependent, Derivation};
use crate::presolve::Interval;
use crate::search::scaling::quotients;
use crate::search::walk::{Brancher, Child, Subtree};

/// An interval whose ends are closer than this is quicker to try than to count.
const SHORTEST_COUNTED: i64 = 64;
/// Counting tries a whole period of choices in each stretch, so the period must be below this.
const PERIOD_LIMIT: i64 = 64;

#[derive(Clone, Copy, Default)]
struct WideNode {
    /// The choices still to try.
    next: i64,
    last: i64,
    /// How many values the levels above have used.
    used_above: usize,
}

/// A value as a function of a level's choice x: (base + slope × x) / divisor.
#[derive(Clone, Copy)]
struct Track {
    base: i128,
    slope: i128,
    divisor: i128,
}

impl Track {
    const CHOICE: Self = Self {
        base: 0,
        slope: 1,
        divisor: 1,
    };

    fn constant(value: i64) -> Self {
        Self {
            base: value.into(),
            slope: 0,
            divisor: 1,
        }
    }

    /// The x at which the two are equal, rounded down. `None` if they are parallel.
    fn crossing(self, other: Self) -> Option<i128> {
        let closing = self.slope * other.divisor - other.slope * self.divisor;
        if closing == 0 {
            return None;
        }
        let gap = other.base * self.divisor - self.base * other.divisor;
        Some(Integer::div_floor(&gap, &closing))
    }
}

pub(super) struct Wide<'a> {
    derivation: &'a Derivation,
    /// By depth.
    nodes: Vec<WideNode>,
    choices: Vec<i64>,
    /// Each level's choice, followed by its dependents' values.
    used: Vec<i64>,
    /// The smallest and the largest value of the pool.
    ends: Interval,
}

impl<'a> Wide<'a> {
    pub(super) fn new(derivation: &'a Derivation) -> Self {
        let mut nodes = vec![WideNode::default(); derivation.levels.len() + 1];
        for (depth, level) in derivation.levels.iter().enumerate() {
            nodes[depth + 1].used_above = nodes[depth].used_above + 1 + level.dependents.len();
        }
        Self {
            derivation,
            nodes,
            choices: vec![0; derivation.levels.len()],
            used: Vec::new(),
            ends: derivation.pool.ends(),
        }
    }

    /// The choices that keep the guards, and every dependent between the pool's ends.
    fn allowed(&self, depth: usize) -> Interval {
        let level = &self.derivation.levels[depth];
        let mut allowed = level.allowed(&self.choices);
        for Dependent { form, .. } in &level.dependents {
            let base = form.base(&self.choices);
            let last_term = |value: i64| value * form.divisor - base;
            let last_terms = Interval::new(last_term(self.ends.low), last_term(self.ends.high));
            let choices = quotients(form.slope, last_terms);
            allowed.low = allowed.low.max(choices.low);
            allowed.high = allowed.high.min(choices.high);
        }
        allowed
    }

    /// Uses a value, and tells whether the pool had a copy of it left.
    fn take(&mut self, value: i64) -> bool {
        let copies = self.derivation.pool.copies(value);
        let is_unlimited = copies == usize::MAX;
        let is_left = is_unlimited || copies > self.uses_of(value);
        self.used.push(value);
        is_left
    }

    fn uses_of(&self, value: i64) -> usize {
        self.used.iter().filter(|&&used| used == value).count()
    }

    /// Whether a choice and all its dependents fit.
    fn place(&mut self, depth: usize, choice: i64) -> bool {
        self.used.truncate(self.nodes[depth].used_above);
        self.choices[depth] = choice;
        if !self.take(choice) {
            return false;
        }
        for Dependent { form, exceeds, .. } in &self.derivation.levels[depth].dependents {
            let numerator = form.base(&self.choices) + form.slope * choice;
            let (value, remainder) = numerator.div_rem(&form.divisor);
            let is_in_order = exceeds.is_none_or(|level| value > self.choices[level]);
            if remainder != 0 || !is_in_order || !self.take(value) {
                return false;
            }
        }
        true
    }

    /// Counts the last level of a range that lacks only the `holes`. A choice can only start or
    /// stop fitting where two values cross. In a stretch between such points, whether it fits
    /// depends on divisibility alone, so one period of choices speaks for all of them.
    fn count_interval(
        &mut self,
        depth: usize,
        choices: Interval,
        holes: &[i64],
    ) -> Option<Subtree> {
        let period = self.period(depth)?;
        let mut subtree = Subtree {
            solutions: 0,
            nodes: 0,
        };
        for stretch in self.stretch_starts(depth, choices, holes).windows(2) {
            let (start, end) = (stretch[0], stretch[1]);
            for choice in start..end.min(start + period) {
                subtree.nodes += 1;
                if self.place(depth, choice) {
                    subtree.solutions += ((end - 1 - choice) / period + 1) as u64;
                }
            }
        }
        Some(subtree)
    }

    /// The least common multiple of a level's divisors, if it is short enough.
    fn period(&self, depth: usize) -> Option<i64> {
        let mut period = 1;
        for Dependent { form, .. } in &self.derivation.levels[depth].dependents {
            // Tested first, so that the multiple cannot overflow.
            if form.divisor >= PERIOD_LIMIT {
                return None;
            }
            period = period.lcm(&form.divisor);
            if period >= PERIOD_LIMIT {
                return None;
            }
        }
        Some(period)
    }

    /// Cuts the choices at and just after each crossing. The last entry ends the last stretch.
    fn stretch_starts(&self, depth: usize, choices: Interval, holes: &[i64]) -> Vec<i64> {
        let mut starts = vec![choices.low, choices.high + 1];
        if self.derivation.pool.repeats {
            return starts;
        }
        let track = |Dependent { form, .. }: &Dependent| Track {
            base: form.base(&self.choices).into(),
            slope: form.slope.into(),
            divisor: form.divisor.into(),
        };
        let dependents = self.derivation.levels[depth].dependents.iter();
        let moving: Vec<Track> = dependents.map(track).chain([Track::CHOICE]).collect();
        let taken = self.used[..self.nodes[depth].used_above].iter();
        let fixed = taken.chain(holes).copied().map(Track::constant);
        let inside = |point: i128| point.clamp(choices.low.into(), choices.high.into()) as i64;
        for other in fixed.chain(moving.iter().copied()) {
            for own in &moving {
                if let Some(crossing) = own.crossing(other) {
                    starts.extend([inside(crossing), inside(crossing + 1)]);
                }
            }
        }
        starts.sort_unstable();
        starts.dedup();
        starts
    }
}

impl Brancher for Wide<'_> {
    fn open(&mut self, depth: usize, _: Option<usize>) -> Option<usize> {
        let variable = self.derivation.levels.get(depth)?.variable;
        let allowed = self.allowed(depth);
        self.nodes[depth].next = allowed.low;
        self.nodes[depth].last = allowed.high;
        Some(variable)
    }

    fn skip_below(&mut self, depth: usize, value: i64) {
        self.nodes[depth].next = self.nodes[depth].next.max(value);
    }

    fn next(&mut self, depth: usize) -> Child {
        let choice = self.derivation.pool.next_from(self.nodes[depth].next);
        if choice > self.nodes[depth].last {
            return Child::NoValueLeft;
        }
        self.nodes[depth].next = choice + 1;
        if self.place(depth, choice) {
            Child::Alive(choice)
        } else {
            Child::Dead(choice)
        }
    }

    fn solution(&self) -> Vec<i64> {
        self.derivation.solution(&self.choices)
    }

    fn count_below(&mut self, depth: usize) -> Option<Subtree> {
        if depth + 1 != self.derivation.levels.len() {
            return None;
        }
        // Only a range has holes; a list of values is tried one by one.
        let holes = self.derivation.pool.holes()?;
        let choices = self.allowed(depth);
        if choices.high - choices.low < SHORTEST_COUNTED {
            return None;
        }
        self.count_interval(depth, choices, holes)
    }

    fn is_consistent(&self, depth: usize) -> bool {
        self.used[..self.nodes[depth].used_above] == self.derivation.placed(depth, &self.choices)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Puzzle, Rules, Values};
    use crate::runtime::control::Control;
    use crate::search::samples::system_of;

    /// Order 3 with one corner given and no stated sum, so that the centre is a third of a sum.
    #[test]
    fn counting_an_interval_is_trying_each_choice() {
        let (mut intervals, mut periodic) = (0, 0);
        for (repeats, order) in [(false, [0, 1]), (true, [0, 1]), (false, [3, 0])] {
            let rules = Rules {
                values: Values::Range(1, 300),
                repeats,
                ..Rules::default()
            };
            let mut clues = vec![None; 9];
            clues[0] = Some(140.into());
            let system = system_of(&Puzzle::empty(3, rules).unwrap().with_clues(clues)).unwrap();
            let orbits = [Vec::new(), Vec::new()];
            let derivation =
                Derivation::new(&system, &order, &orbits, &Control::default()).unwrap();
            let mut tree = Wide::new(&derivation);
            for first in 0..300 {
                if !tree.place(0, first) {
                    continue;
                }
                let Some(subtree) = tree.count_below(1) else {
                    continue;
                };
                let fitting = (0..300).filter(|&choice| tree.place(1, choice)).count();
                assert_eq!(subtree.solutions, fitting as u64, "{order:?} {first}");
                intervals += 1;
                periodic += usize::from(tree.period(1) > Some(1));
            }
        }
        assert!(periodic > 100 && intervals > periodic);
    }
}
