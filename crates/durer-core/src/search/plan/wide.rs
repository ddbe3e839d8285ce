//! Runs a plan on any pool, without masks: the plain twin of `masked`. A range is never expanded.

use num_integer::Integer;

use super::Plan;
use crate::algebra::Interval;
use crate::search::walk::{Child, Tree};

/// Shorter intervals are quicker to try than to count.
const SHORTEST_COUNTED: i64 = 64;

#[derive(Clone, Copy, Default)]
struct Node {
    next: i64,
    last: i64,
    /// How many values the levels above have used.
    used: usize,
}

pub(super) struct Wide<'a> {
    plan: &'a Plan,
    nodes: Vec<Node>,
    choices: Vec<i64>,
    used: Vec<i64>,
    ends: Interval,
}

impl<'a> Wide<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        let mut nodes = vec![Node::default(); plan.levels.len() + 1];
        for (depth, level) in plan.levels.iter().enumerate() {
            nodes[depth + 1].used = nodes[depth].used + 1 + level.dependents.len();
        }
        Self {
            plan,
            nodes,
            choices: vec![0; plan.levels.len()],
            used: Vec::new(),
            ends: plan.pool.ends(),
        }
    }

    /// The choices that keep the guards, and every dependent, within range.
    fn interval(&self, depth: usize) -> (i64, i64) {
        let level = &self.plan.levels[depth];
        let (mut low, mut high) = level.interval(&self.choices);
        for dependent in &level.dependents {
            let (base, factor) = dependent.form.split(&self.choices);
            let [least, most] =
                [self.ends.low, self.ends.high].map(|end| end * dependent.form.divisor - base);
            let (least, most) = if factor > 0 {
                (least, most)
            } else {
                (-most, -least)
            };
            low = low.max(Integer::div_ceil(&least, &factor.abs()));
            high = high.min(Integer::div_floor(&most, &factor.abs()));
        }
        (low, high)
    }

    fn take(&mut self, value: i64) -> bool {
        let copies = self.plan.pool.copies(value);
        let available = copies == usize::MAX
            || copies > self.used.iter().filter(|&&used| used == value).count();
        self.used.push(value);
        available
    }

    fn place(&mut self, depth: usize, choice: i64) -> bool {
        self.used.truncate(self.nodes[depth].used);
        self.choices[depth] = choice;
        self.take(choice)
            && self.plan.levels[depth].dependents.iter().all(|dependent| {
                let (base, factor) = dependent.form.split(&self.choices);
                let (value, remainder) = (base + factor * choice).div_rem(&dependent.form.divisor);
                remainder == 0
                    && dependent
                        .above
                        .is_none_or(|level| value > self.choices[level])
                    && self.take(value)
            })
    }

    /// Counts the last level of a range without trying each choice. A choice can only start or stop
    /// fitting where two values cross, and between such points the divisors repeat with a period.
    fn count_interval(
        &mut self,
        depth: usize,
        low: i64,
        high: i64,
        holes: &[i64],
    ) -> Option<(u64, u64)> {
        let dependents = &self.plan.levels[depth].dependents;
        let period = dependents.iter().try_fold(1i64, |period, dependent| {
            (dependent.form.divisor < 64)
                .then(|| period.lcm(&dependent.form.divisor))
                .filter(|&period| period < 64)
        })?;
        let line = |dependent: &super::Dependent| {
            let (base, factor) = dependent.form.split(&self.choices);
            [base, factor, dependent.form.divisor].map(i128::from)
        };
        let moving: Vec<[i128; 3]> = dependents.iter().map(line).chain([[0, 1, 1]]).collect();
        let fixed = self.used[..self.nodes[depth].used]
            .iter()
            .chain(holes)
            .map(|&value| [value.into(), 0, 1]);
        let mut starts = vec![low, high + 1];
        for other in fixed
            .chain(moving.iter().copied())
            .filter(|_| !self.plan.pool.repeats)
        {
            for own in &moving {
                let slope = own[1] * other[2] - other[1] * own[2];
                if slope != 0 {
                    let crossing =
                        Integer::div_floor(&(other[0] * own[2] - own[0] * other[2]), &slope);
                    let inside = [crossing, crossing + 1]
                        .map(|point| point.clamp(low.into(), high.into()) as i64);
                    starts.extend(inside);
                }
            }
        }
        starts.sort_unstable();
        starts.dedup();
        let (mut total, mut tried) = (0, 0);
        for stretch in starts.windows(2) {
            for choice in (stretch[0]..stretch[1]).take(period as usize) {
                tried += 1;
                if self.place(depth, choice) {
                    total += ((stretch[1] - 1 - choice) / period + 1) as u64;
                }
            }
        }
        Some((total, tried))
    }
}

impl Tree for Wide<'_> {
    fn open(&mut self, depth: usize, _: Option<usize>) -> Option<usize> {
        let variable = self.plan.levels.get(depth)?.variable;
        (self.nodes[depth].next, self.nodes[depth].last) = self.interval(depth);
        Some(variable)
    }

    fn skip_below(&mut self, depth: usize, value: i64) {
        self.nodes[depth].next = self.nodes[depth].next.max(value);
    }

    fn next(&mut self, depth: usize) -> Child {
        let choice = self.plan.pool.next_from(self.nodes[depth].next);
        if choice > self.nodes[depth].last {
            return Child::Spent;
        }
        self.nodes[depth].next = choice + 1;
        if self.place(depth, choice) {
            Child::Alive(choice)
        } else {
            Child::Dead(choice)
        }
    }

    fn solution(&self) -> Vec<i64> {
        self.plan.solution(&self.choices)
    }

    fn count_below(&mut self, depth: usize) -> Option<(u64, u64)> {
        let holes = self
            .plan
            .pool
            .holes()
            .filter(|_| depth + 1 == self.plan.levels.len())?;
        let (low, high) =
            Some(self.interval(depth)).filter(|(low, high)| high - low >= SHORTEST_COUNTED)?;
        self.count_interval(depth, low, high, holes)
    }
}
