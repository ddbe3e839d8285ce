//! Solves linear equations in whole numbers, or modulo 2.
//!
//! Subtracting a multiple of one column from another changes the unknowns, and loses no whole
//! solution. By Euclid's algorithm, such steps leave each row with at most one unknown that no
//! earlier row has. The rows are then solved in turn, and the unknowns that none has are free.

use crate::runtime::Halt;

pub(super) struct Lattice {
    /// Each has its factors in the rows, and then the old unknowns that one of its own stands for.
    columns: Vec<Vec<i64>>,
    /// By row: whether it has a new unknown. Those are the first columns, in order.
    has_pivot: Vec<bool>,
    /// Puts a number into its usual form.
    reduce: fn(i64) -> i64,
}

impl Lattice {
    /// Each row has a factor for each unknown.
    pub(super) fn over_integers(rows: &[Vec<i64>], unknowns: usize) -> Result<Self, Halt> {
        Self::new(rows, unknowns, |number| number)
    }

    pub(super) fn modulo_two(rows: &[Vec<i64>], unknowns: usize) -> Result<Self, Halt> {
        Self::new(rows, unknowns, |number| number & 1)
    }

    fn new(rows: &[Vec<i64>], unknowns: usize, reduce: fn(i64) -> i64) -> Result<Self, Halt> {
        let column = |unknown: usize| {
            let itself = (0..unknowns).map(|other| i64::from(other == unknown));
            rows.iter()
                .map(|row| reduce(row[unknown]))
                .chain(itself)
                .collect()
        };
        let mut lattice = Self {
            columns: (0..unknowns).map(column).collect(),
            has_pivot: Vec::new(),
            reduce,
        };
        for row in 0..rows.len() {
            let has_pivot = lattice.leave_one_unknown(row)?;
            lattice.has_pivot.push(has_pivot);
        }
        Ok(lattice)
    }

    /// Returns false if the row has no new unknown.
    fn leave_one_unknown(&mut self, row: usize) -> Result<bool, Halt> {
        let (pivots, reduce) = (self.pivots(), self.reduce);
        let columns = &mut self.columns[pivots..];
        loop {
            let holders = (0..columns.len()).filter(|&it| columns[it][row] != 0);
            let Some(least) = holders.min_by_key(|&it| columns[it][row].abs()) else {
                return Ok(false);
            };
            columns.swap(0, least);
            let (pivot, others) = columns.split_first_mut().expect("one holds the row");
            for other in others.iter_mut() {
                let times = other[row] / pivot[row];
                add_multiple(other, -times, pivot, reduce)?;
            }
            if others.iter().all(|other| other[row] == 0) {
                return Ok(true);
            }
        }
    }

    fn pivots(&self) -> usize {
        self.has_pivot.iter().filter(|&&it| it).count()
    }

    /// Any two solutions differ by whole multiples of these.
    pub(super) fn free_steps(&self) -> impl Iterator<Item = &[i64]> + Clone {
        self.columns[self.pivots()..]
            .iter()
            .map(|it| &it[self.has_pivot.len()..])
    }

    /// A solution with small numbers, if the rows can equal these constants.
    pub(super) fn solve(&self, constants: &[i64]) -> Result<Option<Vec<i64>>, Halt> {
        // What each row still lacks, negated, and then the solution so far.
        let mut state = Vec::from_iter(constants.iter().map(|&it| (self.reduce)(-it)));
        state.resize(constants.len() + self.columns.len(), 0);
        let mut pivots = self.columns.iter();
        for (row, &has_pivot) in self.has_pivot.iter().enumerate() {
            if has_pivot && let Some(pivot) = pivots.next() {
                let times = state[row] / pivot[row];
                add_multiple(&mut state, -times, pivot, self.reduce)?;
            }
            if state[row] != 0 {
                return Ok(None);
            }
        }
        let mut solution = state.split_off(constants.len());
        self.shorten(&mut solution)?;
        Ok(Some(solution))
    }

    /// Takes free steps for as long as one brings the solution nearer to 0.
    fn shorten(&self, solution: &mut [i64]) -> Result<(), Halt> {
        let dot = |one: &[i64], other: &[i64]| -> i128 {
            one.iter()
                .zip(other)
                .map(|(&one, &other)| i128::from(one) * i128::from(other))
                .sum()
        };
        let mut length = i128::MAX;
        while dot(solution, solution) < length {
            length = dot(solution, solution);
            for step in self.free_steps() {
                let nearest = (dot(solution, step) as f64 / dot(step, step) as f64).round();
                add_multiple(solution, -nearest as i64, step, self.reduce)?;
            }
        }
        Ok(())
    }
}

fn add_multiple(
    to: &mut [i64],
    times: i64,
    of: &[i64],
    reduce: fn(i64) -> i64,
) -> Result<(), Halt> {
    for (entry, other) in to.iter_mut().zip(of).filter(|_| times != 0) {
        // Entries stay within 32 bits, so that their scalar products cannot overflow.
        let sum = i32::try_from(i128::from(*entry) + i128::from(times) * i128::from(*other));
        *entry = reduce(sum.map_err(|_| Halt::OVERFLOW)?.into());
    }
    Ok(())
}
