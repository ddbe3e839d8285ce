//! Puts a cover's rows and columns in order.
//!
//! A series that meets every row and every column once pairs each row with a column. Take two such
//! series as the diagonals. A row's mate is the row that the falling diagonal has in the column
//! where the rising one has that row. Mates must lie opposite each other, so the two series fit
//! only if the mate of each row's mate is that row itself, and only a middle row is its own mate.
//!
//! The clues then fix the places of some pairs of mates. The other pairs may go in any order and
//! either way round, which is the group of symmetries. In a semi-magic square, the rows and the
//! columns without clues may go in any order.

use crate::methods::mask::ValueSet;
use crate::presolve::{Group, Symmetries};

/// No more values than a mask has bits could fill a larger square.
const MOST_ORDER: usize = 11;
const NONE: u8 = u8::MAX;

/// The row, or the column, that lies at each place.
type LineAt = [u8; MOST_ORDER];

pub(super) struct Arrangement<M> {
    pub order: usize,
    pub has_diagonals: bool,
    /// The bits that are values. A series may have one more, for its sum.
    pub all_values: M,
    /// The clues in each row of the grid, and in each column.
    pub clues_of_lines: [Vec<M>; 2],
    /// The cell of each blank.
    pub blanks: Vec<usize>,
}

impl<M: ValueSet> Arrangement<M> {
    pub(super) fn has_clues(&self) -> bool {
        self.blanks.len() < self.order * self.order
    }

    /// Visits one square of each class under the group. `lines` are the rows and the columns, and
    /// `crossing` are the series that meet each of them once.
    pub(super) fn for_each_square(
        &self,
        lines: [&[M]; 2],
        crossing: &[M],
        visit: &mut dyn FnMut(&mut dyn Iterator<Item = usize>),
    ) {
        let mut visit_ordered = |[row_at, column_at]: [LineAt; 2]| {
            let value = |&cell: &usize| {
                let row = lines[0][usize::from(row_at[cell / self.order])];
                (row & lines[1][usize::from(column_at[cell % self.order])]).least()
            };
            visit(&mut self.blanks.iter().map(value));
        };
        let fixed = [0, 1].map(|side| self.lines_with_clues(side, lines[side]));
        if !self.has_diagonals {
            return visit_ordered(fixed.map(|fixed| self.with_the_rest(fixed)));
        }
        for &falling in crossing {
            // The diagonals share the centre, if there is one, and no other cell.
            let shares_centre = |rising: &&M| match self.order % 2 {
                0 => (falling & **rising).is_zero(),
                _ => (falling & **rising).is_single() && falling & **rising <= self.all_values,
            };
            for &rising in crossing.iter().filter(shares_centre) {
                if let Some(ordered) = self.with_diagonals(lines, fixed, [falling, rising]) {
                    visit_ordered(ordered);
                }
            }
        }
    }

    /// For each place on a side, the line that its clues put there.
    fn lines_with_clues(&self, side: usize, lines: &[M]) -> LineAt {
        let mut line_at = [NONE; MOST_ORDER];
        for (place, &clues) in self.clues_of_lines[side].iter().enumerate() {
            line_at[place] = meeting(lines, clues);
        }
        line_at
    }

    fn with_the_rest(&self, mut line_at: LineAt) -> LineAt {
        for line in 0..self.order as u8 {
            if !line_at.contains(&line) {
                line_at[first_free(&line_at)] = line;
            }
        }
        line_at
    }

    /// The row and the column at each place, if these two series can be the diagonals.
    fn with_diagonals(
        &self,
        [rows, columns]: [&[M]; 2],
        [fixed_rows, fixed_columns]: [LineAt; 2],
        [falling, rising]: [M; 2],
    ) -> Option<[LineAt; 2]> {
        let row_of_column = |column: u8| meeting(rows, falling & columns[usize::from(column)]);
        let mate = |row: u8| row_of_column(meeting(columns, rising & rows[usize::from(row)]));
        let all_rows = 0..self.order as u8;
        if all_rows.clone().any(|row| mate(mate(row)) != row) {
            return None;
        }

        let mut row_at = [NONE; MOST_ORDER];
        let put = |row_at: &mut LineAt, row: u8, place: usize| {
            for (row, place) in [(row, place), (mate(row), self.order - 1 - place)] {
                if row_at[place] == NONE && !row_at.contains(&row) {
                    row_at[place] = row;
                }
                (row_at[place] == row).then_some(())?;
            }
            Some(())
        };
        for place in 0..self.order {
            if fixed_rows[place] != NONE {
                put(&mut row_at, fixed_rows[place], place)?;
            }
            if fixed_columns[place] != NONE {
                put(&mut row_at, row_of_column(fixed_columns[place]), place)?;
            }
        }
        if self.order % 2 == 1 {
            put(&mut row_at, meeting(rows, falling & rising), self.order / 2)?;
        }
        for row in all_rows {
            if !row_at.contains(&row) {
                let place = first_free(&row_at);
                put(&mut row_at, row, place)?;
            }
        }
        let column_of = |row: u8| {
            rows.get(usize::from(row))
                .map_or(NONE, |&it| meeting(columns, falling & it))
        };
        Some([row_at, row_at.map(column_of)])
    }

    /// The symmetries that move only whole lines without clues, and with no clue at all, the
    /// transposition.
    pub(super) fn group(&self) -> Group {
        let (order, places) = (self.order, 0..self.order);
        let is_free = |side: usize, place: usize| self.clues_of_lines[side][place].is_zero();
        let mut factors = Vec::new();
        if self.has_diagonals {
            let opposite = |place: usize| order - 1 - place;
            let is_free = |&place: &usize| {
                (0..2).all(|side| is_free(side, place) && is_free(side, opposite(place)))
            };
            let free = Vec::from_iter((0..order / 2).filter(is_free));
            for (index, &last) in free.iter().enumerate() {
                let others = free[..=index]
                    .iter()
                    .rev()
                    .flat_map(|&it| [it, opposite(it)]);
                factors.push(self.factor(others, |other, cell| {
                    cell.map(|place| match exchanged(place, last, other) {
                        same if same == place => exchanged(place, opposite(last), opposite(other)),
                        moved => moved,
                    })
                }));
            }
        } else {
            for side in 0..2 {
                let free = Vec::from_iter(places.clone().filter(|&it| is_free(side, it)));
                for (index, &last) in free.iter().enumerate().skip(1) {
                    factors.push(self.factor(
                        free[..=index].iter().rev().copied(),
                        |other, mut cell| {
                            cell[side] = exchanged(cell[side], last, other);
                            cell
                        },
                    ));
                }
            }
        }
        if !self.has_clues() {
            factors.push(self.factor(0..2, |first, cell| [cell[first], cell[1 - first]]));
        }
        Group { factors }
    }

    /// A symmetry for each choice, given where it takes each row and column.
    fn factor(
        &self,
        choices: impl Iterator<Item = usize>,
        image: impl Fn(usize, [usize; 2]) -> [usize; 2],
    ) -> Symmetries {
        let member = |choice| {
            let source = |&cell: &usize| {
                let [row, column] = image(choice, [cell / self.order, cell % self.order]);
                self.blanks
                    .partition_point(|&it| it < row * self.order + column)
            };
            self.blanks.iter().map(source).collect()
        };
        Symmetries {
            members: choices.map(member).collect(),
        }
    }
}

/// The first of the lines that has any of the values.
fn meeting<M: ValueSet>(lines: &[M], values: M) -> u8 {
    let found = lines.iter().position(|&line| !(line & values).is_zero());
    found.map_or(NONE, |line| line as u8)
}

fn first_free(table: &LineAt) -> usize {
    table.iter().take_while(|&&line| line != NONE).count()
}

fn exchanged(place: usize, one: usize, other: usize) -> usize {
    match place {
        _ if place == one => other,
        _ if place == other => one,
        _ => place,
    }
}
