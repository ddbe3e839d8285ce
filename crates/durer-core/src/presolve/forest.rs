//! Solves a large magic or semi-magic square over the rationals, in time linear in its cells.
//!
//! The rows and columns are the vertices of a bipartite graph (rows from 0, columns from n), and
//! each blank is an edge between its row and its column. Take a spanning forest. Whatever the other
//! blanks hold, the forest's own cells can be filled from the leaves inwards, each completing one
//! line. That leaves few conditions: one for each tree's root, and one for each diagonal.
//!
//! Each condition is written as a *balance*: a combination of lines in which the forest's cells
//! cancel. A root's has no blank at all, so it speaks only of the line sum. The diagonals' take at
//! most two more blanks to meet, the *closers*, and all the remaining blanks are free.

use num_traits::{CheckedAdd, CheckedSub};

use super::echelon::Echelon;
use super::line_bounds;
use super::row::Row;
use super::spanning::SpanningTrees;
use super::term::Term;
use crate::model::{Fraction, Puzzle, Reason, Value, common_denominator};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// A diagonal, less such multiples of the rows and columns that the forest's cells cancel.
struct Balance {
    /// The diagonal's column in each row.
    columns: Vec<usize>,
    /// One for each vertex.
    multiples: Vec<i128>,
}

impl Balance {
    /// Chooses each vertex's multiple so that the cell that joins it to its parent cancels.
    fn new(columns: Vec<usize>, spanning: &SpanningTrees) -> Self {
        let order = columns.len();
        let mut multiples = vec![0; 2 * order];
        for branch in &spanning.branches {
            let on_diagonal = columns[branch.cell / order] == branch.cell % order;
            multiples[branch.vertex] = i128::from(on_diagonal) - multiples[branch.parent];
        }
        Self { columns, multiples }
    }

    /// A cell's coefficient.
    fn weight(&self, cell: usize) -> i128 {
        let order = self.columns.len();
        let (row, column) = (cell / order, cell % order);
        let on_diagonal = self.columns[row] == column;
        i128::from(on_diagonal) - self.multiples[row] - self.multiples[order + column]
    }
}

/// As many blanks as there are whose pairs of weights in the two balances are independent.
fn choose_closers([falling, rising]: &[Balance; 2], clues: &[Option<Value>]) -> Vec<usize> {
    let mut blanks = (0..clues.len()).filter(|&cell| clues[cell].is_none());
    let has_weight = |&cell: &usize| falling.weight(cell) != 0 || rising.weight(cell) != 0;
    let Some(first) = blanks.find(has_weight) else {
        return Vec::new();
    };
    let (first_falling, first_rising) = (falling.weight(first), rising.weight(first));
    let is_independent =
        |&cell: &usize| falling.weight(cell) * first_rising != rising.weight(cell) * first_falling;
    match blanks.find(is_independent) {
        Some(second) => vec![first, second],
        None => vec![first],
    }
}

/// What the known cells of each row and column add up to.
struct Totals {
    /// For each vertex, the total times the scale.
    scaled: Vec<i128>,
    /// The cells' common denominator.
    scale: i64,
}

impl Totals {
    fn new(order: usize, grid: &[Option<Value>]) -> Result<Self, Halt> {
        let scale = common_denominator(grid.iter().flatten().copied())?;
        let mut scaled = vec![0; 2 * order];
        for (row, cells) in grid.chunks(order).enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                if let Some(value) = cell {
                    let value = value.scaled(scale);
                    scaled[row] += value;
                    scaled[order + column] += value;
                }
            }
        }
        Ok(Self { scaled, scale })
    }
}

pub(crate) struct Forest<'a> {
    puzzle: &'a Puzzle,
    order: usize,
    /// The line sum, unless it is free.
    sum: Option<Fraction>,
    spanning: SpanningTrees,
    /// One for each diagonal that counts.
    balances: Vec<Balance>,
    /// The blanks outside the forest that make the diagonals add up.
    closers: Vec<usize>,
    /// The number of free parameters.
    pub free: usize,
}

impl<'a> Forest<'a> {
    /// The puzzle must be a square of this order, with no lines but rows, columns and diagonals.
    pub(crate) fn new(puzzle: &'a Puzzle, order: usize) -> Result<Self, Halt> {
        let clues = puzzle.clues();
        let sum = line_bounds::full_lines(puzzle, puzzle.rules().sum.map(Value::widen))?;
        let spanning = SpanningTrees::new(order, clues);
        let (mut balances, mut closers) = (Vec::new(), Vec::new());
        if puzzle.rules().has_diagonals() {
            let diagonals = [(0..order).collect(), (0..order).rev().collect()];
            let both = diagonals.map(|columns| Balance::new(columns, &spanning));
            closers = choose_closers(&both, clues);
            balances = both.into();
        }
        let blanks = clues.iter().filter(|clue| clue.is_none()).count();
        let mut forest = Self {
            puzzle,
            order,
            sum,
            free: blanks - spanning.branches.len() - closers.len(),
            spanning,
            balances,
            closers,
        };
        forest.settle_sum()?;
        Ok(forest)
    }

    /// Learns the line sum from the conditions, tests it against them, or counts it as free.
    fn settle_sum(&mut self) -> Result<(), Halt> {
        let clues = self.puzzle.clues();
        // The closers can meet their conditions whatever the free blanks hold, so those count as 0.
        let conditions = self.conditions(clues)?;
        let forced = conditions
            .row(self.sum_column())
            .and_then(Row::forced_value);
        match (self.sum, forced) {
            (Some(wanted), Some(forced)) if forced != wanted => {
                return Err(Halt::Impossible(Reason::CluesForceSum {
                    cells: (0..clues.len())
                        .filter(|&cell| clues[cell].is_some())
                        .collect(),
                    forced: Value::exactly(forced)?,
                    wanted: Value::exactly(wanted)?,
                }));
            }
            (Some(_), _) => {}
            (None, Some(forced)) => self.sum = Some(forced),
            (None, None) => self.free += 1,
        }
        Ok(())
    }

    /// One solution. A free cell holds its number in reading order, and a free sum is the normal
    /// square's.
    pub(crate) fn example(&self) -> Result<Vec<Value>, Halt> {
        let order = self.order as i128;
        let normal_sum = Fraction::from(order * (order * order + 1) / 2);
        let sum = self.sum.unwrap_or(normal_sum);

        let mut grid: Vec<Option<Value>> = (1..)
            .zip(self.puzzle.clues())
            .map(|(number, clue)| clue.or(Some(Value::integer(number))))
            .collect();
        let branch_cells = self.spanning.branches.iter().map(|branch| &branch.cell);
        for &cell in branch_cells.chain(&self.closers) {
            grid[cell] = None;
        }
        self.fill_closers(&mut grid, sum)?;
        self.fill_branches(&mut grid, sum)?;
        let filled = |cell: Option<Value>| cell.expect("the closers and the branches are filled");
        Ok(grid.into_iter().map(filled).collect())
    }

    fn fill_closers(&self, grid: &mut [Option<Value>], sum: Fraction) -> Result<(), Halt> {
        let mut rows: Vec<Row> = self.conditions(grid)?.rows().cloned().collect();
        rows.push(Row::from_fractions(
            &[Term::new(self.sum_column(), 1.into())],
            sum,
        )?);
        let solved = Echelon::new(rows, &Control::default())?;
        for (column, &cell) in self.closers.iter().enumerate() {
            let value = solved.row(column).and_then(Row::forced_value);
            let value = value.expect("the closers' weights are independent");
            grid[cell] = Some(Value::exactly(value)?);
        }
        Ok(())
    }

    /// From the leaves inwards, each branch's cell is the last blank of its vertex.
    fn fill_branches(&self, grid: &mut [Option<Value>], sum: Fraction) -> Result<(), Halt> {
        let Totals { scaled, scale } = Totals::new(self.order, grid)?;
        let unscaled = |total| Fraction::new(total, scale.into());
        let mut totals: Vec<Fraction> = scaled.into_iter().map(unscaled).collect();
        for branch in self.spanning.branches.iter().rev() {
            let value = sum
                .checked_sub(&totals[branch.vertex])
                .ok_or(Halt::OVERFLOW)?;
            let parent_total = &mut totals[branch.parent];
            *parent_total = parent_total.checked_add(&value).ok_or(Halt::OVERFLOW)?;
            grid[branch.cell] = Some(Value::exactly(value)?);
        }
        Ok(())
    }

    /// In the conditions, the columns are the closers and then the line sum.
    fn sum_column(&self) -> usize {
        self.closers.len()
    }

    /// The balances, solved, given the known cells.
    fn conditions(&self, grid: &[Option<Value>]) -> Result<Echelon, Halt> {
        let totals = Totals::new(self.order, grid)?;
        let roots = self
            .spanning
            .trees
            .iter()
            .map(|tree| self.root_condition(tree, &totals));
        let balances = self.balances.iter();
        let diagonals = balances.map(|balance| self.diagonal_condition(balance, grid, &totals));
        Echelon::new(roots.chain(diagonals), &Control::default())
    }

    /// A tree's rows and its columns hold the same blanks, so their difference holds none.
    fn root_condition(&self, tree: &[usize], totals: &Totals) -> Row {
        let (mut line_sums, mut known) = (0, 0);
        for &vertex in tree {
            let sign = if vertex < self.order { 1 } else { -1 };
            line_sums += sign;
            known += sign * totals.scaled[vertex];
        }
        let sum_term = Term::new(self.sum_column(), line_sums * i128::from(totals.scale));
        Row::new(vec![sum_term], known)
    }

    /// So many line sums, less the closers at their weights, equal the known cells at theirs.
    fn diagonal_condition(
        &self,
        balance: &Balance,
        grid: &[Option<Value>],
        totals: &Totals,
    ) -> Row {
        let places = balance.columns.iter().enumerate();
        let diagonal = places.filter_map(|(row, column)| grid[row * self.order + column]);
        let mut known: i128 = diagonal.map(|value| value.scaled(totals.scale)).sum();
        let mut line_sums = 1;
        for (multiple, total) in balance.multiples.iter().zip(&totals.scaled) {
            line_sums -= multiple;
            known -= multiple * total;
        }
        let scale = i128::from(totals.scale);
        let mut terms = vec![Term::new(self.sum_column(), line_sums * scale)];
        for (column, &cell) in self.closers.iter().enumerate() {
            terms.push(Term::new(column, -balance.weight(cell) * scale));
        }
        Row::new(terms, known)
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::model::check::check;
    use crate::model::{Kind, Rules, Values};
    use crate::presolve::rational::Family;

    /// Some cells of a random square, perhaps with a wrong clue or a wrong sum.
    fn random_puzzle(seed: u64) -> Puzzle {
        let control = Control::default();
        let mut random = control.random(seed);
        let order = random.random_range(1..=7);
        let mut rules = Rules::default().values(Values::Any);
        if seed.is_multiple_of(3) {
            rules = rules.kind(Kind::Semi);
        }
        let empty = Puzzle::empty(order, rules.clone()).unwrap();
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
        let sums = [None, Some(5.into()), check(&empty, &planted).unwrap().sum];
        rules.sum = sums[random.random_range(0..3)];
        empty.with_clues(clues).with_rules(rules).unwrap()
    }

    #[test]
    fn agrees_with_elimination() {
        let (mut impossible, mut unique, mut infinite) = (0, 0, 0);
        for puzzle in (0..3000).map(random_puzzle) {
            let forest = Forest::new(&puzzle, puzzle.shape().order().unwrap());
            match (forest, Family::new(&puzzle, &Control::default())) {
                (Ok(forest), Ok(family)) => {
                    assert_eq!(forest.free, family.free.len(), "{puzzle:?}");
                    let example = forest.example().unwrap();
                    assert!(check(&puzzle, &example).unwrap().is_valid(), "{puzzle:?}");
                    if forest.free == 0 {
                        unique += 1;
                    } else {
                        infinite += 1;
                    }
                }
                (Err(Halt::Impossible(_)), Err(Halt::Impossible(_))) => impossible += 1,
                _ => panic!("they disagree on {puzzle:?}"),
            }
        }
        assert!(impossible > 300 && unique > 300 && infinite > 300);
    }
}
