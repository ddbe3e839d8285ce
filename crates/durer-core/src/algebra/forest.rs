//! Solves a large magic or semi-magic square over the rationals, in time linear in its cells.
//!
//! The rows and columns are the vertices of a bipartite graph, and each blank is an edge between its
//! row and its column. Take a spanning forest. Whatever the other blanks hold, the forest's own cells
//! can be filled from the leaves inwards, each completing one line. That leaves few conditions: one
//! for each tree's root, and one for each diagonal.
//!
//! Each condition is written as a *balance*: a combination of lines in which the forest's cells cancel.
//! A root's has no blank at all, so it speaks only of the line sum. The diagonals' take at most two
//! more blanks to meet, and all the remaining blanks are free.

use std::collections::VecDeque;

use num_traits::{CheckedAdd, CheckedSub};

use super::term::Term;
use super::{Echelon, Halt, Row, screen};
use crate::control::Control;
use crate::model::{Fraction, Puzzle, Reason, Value, common_denominator};

/// The cell that joins a line to its parent. Rows are the lines from 0, and columns those from n.
struct Branch {
    line: usize,
    parent: usize,
    cell: usize,
}

/// A diagonal, less these multiples of the rows and columns.
struct Balance {
    /// The diagonal's column in each row.
    columns: Vec<usize>,
    multiples: Vec<i128>,
}

pub(crate) struct Forest<'a> {
    puzzle: &'a Puzzle,
    order: usize,
    /// The line sum, if it is stated or a full line shows it.
    sum: Option<Fraction>,
    /// Parents come before their children.
    branches: Vec<Branch>,
    /// The lines of each tree.
    trees: Vec<Vec<usize>>,
    balances: Vec<Balance>,
    /// The blanks outside the forest that make the diagonals add up.
    closers: Vec<usize>,
    /// The number of free parameters.
    pub free: usize,
}

impl<'a> Forest<'a> {
    /// The puzzle must be a square of this order, with no lines but rows, columns and diagonals.
    pub(crate) fn new(puzzle: &'a Puzzle, order: usize) -> Result<Self, Halt> {
        let sum = screen::full_lines(puzzle, puzzle.rules().sum.map(Value::widen))?;
        let (branches, trees, balances, closers) = Default::default();
        let mut forest = Self {
            puzzle,
            order,
            sum,
            branches,
            trees,
            balances,
            closers,
            free: 0,
        };
        forest.span();
        if puzzle.rules().has_diagonals() {
            forest.balances = vec![
                forest.balance((0..order).collect()),
                forest.balance((0..order).rev().collect()),
            ];
            forest.closers = forest.choose_closers();
        }
        // The closers can meet their conditions whatever the free blanks hold, so those may count as 0.
        let conditions = forest.conditions(puzzle.clues())?;
        let forced = conditions
            .row(forest.closers.len())
            .and_then(Row::forced_value);
        if let (Some(forced), Some(wanted)) = (forced, sum)
            && forced != wanted
        {
            let cells = (0..order * order)
                .filter(|&cell| !forest.is_blank(cell))
                .collect();
            let (forced, wanted) = (Value::exactly(forced)?, Value::exactly(wanted)?);
            return Err(Reason::CluesForceSum {
                cells,
                forced,
                wanted,
            }
            .into());
        }
        forest.sum = sum.or(forced);
        let blanks = puzzle.clues().iter().filter(|clue| clue.is_none()).count();
        forest.free = blanks - forest.branches.len() - forest.closers.len()
            + usize::from(forest.sum.is_none());
        Ok(forest)
    }

    /// One solution. A free cell holds its number in reading order, and a free sum is the normal one.
    pub(crate) fn example(&self) -> Result<Vec<Value>, Halt> {
        let order = self.order;
        let sum = self
            .sum
            .unwrap_or(Fraction::from((order * (order * order + 1) / 2) as i128));
        let mut grid: Vec<Option<Value>> = (1..)
            .zip(self.puzzle.clues())
            .map(|(number, clue)| clue.or(Some(Value::integer(number))))
            .collect();
        for cell in self
            .branches
            .iter()
            .map(|branch| branch.cell)
            .chain(self.closers.iter().copied())
        {
            grid[cell] = None;
        }
        let mut rows: Vec<Row> = self.conditions(&grid)?.rows().cloned().collect();
        rows.push(Row::from_fractions(
            &[Term::new(self.closers.len(), 1.into())],
            sum,
        )?);
        let solved = Echelon::new(rows, &Control::default())?;
        for (&cell, value) in self
            .closers
            .iter()
            .zip(solved.rows().filter_map(Row::forced_value))
        {
            grid[cell] = Some(Value::exactly(value)?);
        }
        let (totals, scale) = self.totals(&grid)?;
        let mut totals: Vec<Fraction> = totals
            .into_iter()
            .map(|total| Fraction::new(total, scale.into()))
            .collect();
        for branch in self.branches.iter().rev() {
            let value = sum
                .checked_sub(&totals[branch.line])
                .ok_or(Halt::OVERFLOW)?;
            totals[branch.parent] = totals[branch.parent]
                .checked_add(&value)
                .ok_or(Halt::OVERFLOW)?;
            grid[branch.cell] = Some(Value::exactly(value)?);
        }
        Ok(grid.into_iter().flatten().collect())
    }

    fn is_blank(&self, cell: usize) -> bool {
        self.puzzle.clues()[cell].is_none()
    }

    /// Grows a tree, breadth first, from each line that none has reached.
    fn span(&mut self) {
        let order = self.order;
        let mut reached = vec![false; 2 * order];
        for root in 0..2 * order {
            if std::mem::replace(&mut reached[root], true) {
                continue;
            }
            let (mut tree, mut queue) = (Vec::new(), VecDeque::from([root]));
            while let Some(parent) = queue.pop_front() {
                tree.push(parent);
                let crossing = if parent < order {
                    order..2 * order
                } else {
                    0..order
                };
                for line in crossing {
                    let cell = line.min(parent) * order + line.max(parent) - order;
                    if !reached[line] && self.is_blank(cell) {
                        reached[line] = true;
                        self.branches.push(Branch { line, parent, cell });
                        queue.push_back(line);
                    }
                }
            }
            self.trees.push(tree);
        }
    }

    /// Chooses each line's multiple so that the cell that joins it to its parent cancels.
    fn balance(&self, columns: Vec<usize>) -> Balance {
        let mut multiples = vec![0; 2 * self.order];
        for branch in &self.branches {
            let on_diagonal = columns[branch.cell / self.order] == branch.cell % self.order;
            multiples[branch.line] = i128::from(on_diagonal) - multiples[branch.parent];
        }
        Balance { columns, multiples }
    }

    /// A cell's coefficient in a balance.
    fn weight(&self, balance: &Balance, cell: usize) -> i128 {
        let (row, column) = (cell / self.order, cell % self.order);
        i128::from(balance.columns[row] == column)
            - balance.multiples[row]
            - balance.multiples[self.order + column]
    }

    /// As many blanks as there are whose pairs of weights in the two balances are independent.
    fn choose_closers(&self) -> Vec<usize> {
        let weights =
            |cell: usize| [0, 1].map(|diagonal| self.weight(&self.balances[diagonal], cell));
        let mut blanks = (0..self.order * self.order).filter(|&cell| self.is_blank(cell));
        let Some(first) = blanks.find(|&cell| weights(cell) != [0, 0]) else {
            return Vec::new();
        };
        let [falling, rising] = weights(first);
        let second = blanks.find(|&cell| weights(cell)[0] * rising != weights(cell)[1] * falling);
        [first].into_iter().chain(second).collect()
    }

    /// What the known cells of each line add up to, times a scale that makes them whole, and that scale.
    fn totals(&self, grid: &[Option<Value>]) -> Result<(Vec<i128>, i64), Halt> {
        let scale = common_denominator(grid.iter().flatten().copied())?;
        let mut totals = vec![0; 2 * self.order];
        for (row, cells) in grid.chunks(self.order).enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let value = cell.map_or(0, |value| value.scaled(scale));
                totals[row] += value;
                totals[self.order + column] += value;
            }
        }
        Ok((totals, scale))
    }

    /// The balances, solved, given the known cells. The columns are the closers, and then the line sum.
    fn conditions(&self, grid: &[Option<Value>]) -> Result<Echelon, Halt> {
        let (totals, scale) = self.totals(grid)?;
        let (sum_column, mut rows) = (self.closers.len(), Vec::new());
        for tree in &self.trees {
            // A tree's rows and its columns hold the same blanks.
            let sign = |line: usize| if line < self.order { 1 } else { -1 };
            let sums: i128 = tree.iter().map(|&line| sign(line)).sum();
            let known = tree.iter().map(|&line| sign(line) * totals[line]).sum();
            rows.push(Row::new(
                vec![Term::new(sum_column, sums * i128::from(scale))],
                known,
            ));
        }
        for balance in &self.balances {
            let diagonal = balance
                .columns
                .iter()
                .enumerate()
                .filter_map(|(row, column)| grid[row * self.order + column]);
            let mut known: i128 = diagonal.map(|value| value.scaled(scale)).sum();
            let mut sums = 1;
            for (multiple, total) in balance.multiples.iter().zip(&totals) {
                known -= multiple * total;
                sums -= multiple;
            }
            let mut terms = vec![Term::new(sum_column, sums * i128::from(scale))];
            for (column, &cell) in self.closers.iter().enumerate() {
                terms.push(Term::new(
                    column,
                    -self.weight(balance, cell) * i128::from(scale),
                ));
            }
            rows.push(Row::new(terms, known));
        }
        Echelon::new(rows, &Control::default())
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::algebra::Family;
    use crate::{Kind, Rules, Values, check};

    #[test]
    fn agrees_with_elimination() {
        let control = Control::default();
        let (mut impossible, mut unique, mut infinite) = (0, 0, 0);
        for seed in 0..3000 {
            let mut random = control.random(seed);
            let order = random.random_range(1..=7);
            let kinds = if seed % 3 == 0 {
                vec![Kind::Semi]
            } else {
                Vec::new()
            };
            let empty = Puzzle::empty(
                order,
                Rules {
                    values: Values::Any,
                    kinds,
                    ..Rules::default()
                },
            )
            .unwrap();
            let family = Family::new(&empty, &control).unwrap();
            let draws: Vec<i128> = (0..=order * order)
                .map(|_| random.random_range(-9..9))
                .collect();
            let planted = family
                .member(|column| Fraction::new(draws[column], 2))
                .unwrap();
            let share = random.random_range(0.0..1.0);
            let mut clues: Vec<_> = planted
                .iter()
                .map(|&value| random.random_bool(share).then_some(value))
                .collect();
            if random.random_bool(0.3) {
                clues[random.random_range(0..order * order)] = Some(7.into());
            }
            let sum = [None, Some(5.into()), check(&empty, &planted).unwrap().sum]
                [random.random_range(0..3)];
            let puzzle = empty
                .with_clues(clues)
                .with_rules(Rules {
                    sum,
                    ..empty.rules().clone()
                })
                .unwrap();
            match (Forest::new(&puzzle, order), Family::new(&puzzle, &control)) {
                (Ok(forest), Ok(family)) => {
                    assert_eq!(forest.free, family.free.len(), "{puzzle:?}");
                    assert!(
                        check(&puzzle, &forest.example().unwrap())
                            .unwrap()
                            .is_valid(),
                        "{puzzle:?}"
                    );
                    *(if forest.free == 0 {
                        &mut unique
                    } else {
                        &mut infinite
                    }) += 1;
                }
                (Err(Halt::Impossible(_)), Err(Halt::Impossible(_))) => impossible += 1,
                _ => panic!("they disagree on {puzzle:?}"),
            }
        }
        assert!(impossible > 300 && unique > 300 && infinite > 300);
    }
}
