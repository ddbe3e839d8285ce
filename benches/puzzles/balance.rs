//! Turns a shuffled grid into one whose lines have their sums, one line at a time.
//!
//! The cells are kept in classes: two cells are in one class if they lie on the same finished
//! lines. So an exchange of values within a class spoils no finished line. The next line makes
//! random exchanges of that sort until its sum is right, and then splits each class in two.
//!
//! A line is thus a random choice among those that the earlier lines allow, and no trace of a
//! construction is in the result. The last lines have little choice and may fail, and then the
//! caller starts again.

use crate::random::Random;

/// How many exchanges a line may try, for each unit from the least value to the greatest. A try
/// hits the sum about once in that range, so a line that can be balanced seldom runs out.
const TRIES_PER_UNIT_OF_RANGE: u64 = 100;
/// The limit for a line with little choice, for each way of filling it.
const TRIES_PER_FILLING: u64 = 4;

/// Cells that must add up to a sum.
pub struct Line {
    pub cells: Vec<usize>,
    pub sum: i64,
}

/// Rearranges `grid` so that every line has its sum, or gives up.
///
/// `partners`, if given, pairs the cells. Partners move together, so each pair of values stays a
/// pair; a cell that is its own partner does not move.
pub fn balance(
    grid: Vec<i64>,
    lines: &[Line],
    partners: Option<&[usize]>,
    random: &mut Random,
) -> Option<Vec<i64>> {
    let least = grid.iter().min().expect("a grid has cells");
    let greatest = grid.iter().max().expect("a grid has cells");
    let mut balancer = Balancer {
        range: greatest.abs_diff(*least),
        classes: Classes::new(grid.len()),
        grid,
        partners,
    };
    if let Some(partners) = partners {
        for cell in (0..partners.len()).filter(|&cell| partners[cell] == cell) {
            balancer.classes.split(&[cell]);
        }
    }
    for line in lines {
        if !balancer.reach_sum(line, random) {
            return None;
        }
        balancer.finish(line);
    }
    Some(balancer.grid)
}

struct Balancer<'a> {
    grid: Vec<i64>,
    /// The greatest value less the least.
    range: u64,
    classes: Classes,
    partners: Option<&'a [usize]>,
}

impl Balancer<'_> {
    /// Walks at random until the line has its sum, and tells whether it got there.
    fn reach_sum(&mut self, line: &Line, random: &mut Random) -> bool {
        let on_line = membership(&line.cells, self.grid.len());
        let mut excess = self.sum_of(line) - line.sum;
        for _ in 0..self.tries_for(line) {
            if excess == 0 {
                break;
            }
            let cell = random.pick(&line.cells);
            let other = random.pick(self.classes.around(cell));
            let new_excess = excess + self.exchange(cell, other, &on_line);
            // The walk is free within one range of the sum, and beyond that may only come closer.
            if new_excess.unsigned_abs() <= excess.unsigned_abs().max(self.range) {
                excess = new_excess;
            } else {
                self.exchange(cell, other, &on_line);
            }
        }
        debug_assert_eq!(excess, self.sum_of(line) - line.sum);
        excess == 0
    }

    fn tries_for(&self, line: &Line) -> u64 {
        let mut by_fillings = TRIES_PER_FILLING;
        for &cell in &line.cells {
            by_fillings = by_fillings.saturating_mul(self.classes.around(cell).len() as u64);
        }
        by_fillings.min(TRIES_PER_UNIT_OF_RANGE * self.range)
    }

    fn sum_of(&self, line: &Line) -> i64 {
        line.cells.iter().map(|&cell| self.grid[cell]).sum()
    }

    /// Swaps two cells and their partners, and returns what the line gains. It is its own inverse.
    fn exchange(&mut self, cell: usize, other: usize, on_line: &[bool]) -> i64 {
        let mut gain = self.swap(cell, other, on_line);
        if let Some(partners) = self.partners
            && partners[cell] != other
        {
            gain += self.swap(partners[cell], partners[other], on_line);
        }
        gain
    }

    fn swap(&mut self, cell: usize, other: usize, on_line: &[bool]) -> i64 {
        self.grid.swap(cell, other);
        let direction = i64::from(on_line[cell]) - i64::from(on_line[other]);
        direction * (self.grid[cell] - self.grid[other])
    }

    /// Protects the line's sum from later exchanges, and from those of their partners.
    fn finish(&mut self, line: &Line) {
        self.classes.split(&line.cells);
        if let Some(partners) = self.partners {
            let opposite: Vec<usize> = line.cells.iter().map(|&cell| partners[cell]).collect();
            self.classes.split(&opposite);
        }
    }
}

/// A partition of the cells that only gets finer.
struct Classes {
    class_of: Vec<usize>,
    members: Vec<Vec<usize>>,
}

impl Classes {
    fn new(cells: usize) -> Self {
        Self {
            class_of: vec![0; cells],
            members: vec![(0..cells).collect()],
        }
    }

    /// The cells in the same class as this one, itself included.
    fn around(&self, cell: usize) -> &[usize] {
        &self.members[self.class_of[cell]]
    }

    /// Parts these cells from the others of their classes.
    fn split(&mut self, cells: &[usize]) {
        let is_parted = membership(cells, self.class_of.len());
        let first_new_class = self.members.len();
        for &cell in cells {
            let class = self.class_of[cell];
            if class >= first_new_class {
                continue;
            }
            let parted: Vec<usize> = self.members[class]
                .extract_if(.., |member| is_parted[*member])
                .collect();
            for &member in &parted {
                self.class_of[member] = self.members.len();
            }
            self.members.push(parted);
        }
    }
}

/// For each cell of the grid, whether it is one of `cells`.
fn membership(cells: &[usize], grid_size: usize) -> Vec<bool> {
    let mut is_member = vec![false; grid_size];
    for &cell in cells {
        is_member[cell] = true;
    }
    is_member
}
