//! Which lines a puzzle has: a figure's own, or a square's rows and columns and those of its kinds.
//!
//! The order of the lines is part of the behaviour: it decides which fault is reported, which step
//! is taken first, and the order of the search's equations.

use std::iter;

use super::constraint::{Constraint, Equalities};
use super::kind::Kind;
use super::line::{Line, LineName};
use super::puzzle::Puzzle;
use super::route::{Offset, Route};

type Lines<'a> = Box<dyn Iterator<Item = Line<'a>> + Send + 'a>;

impl Puzzle {
    /// Every line that has a sum: rows, columns and diagonals first, then those of each kind. Nothing is stored,
    /// so the grid may be of any size.
    ///
    /// ```
    /// use durer_core::{LineName, Puzzle, Rules};
    ///
    /// let puzzle = Puzzle::empty(3, Rules::default())?;
    /// let last = puzzle.lines().last().unwrap();
    /// assert_eq!(last.name(), LineName::Rising(2));
    /// assert!(last.cells().eq([2, 4, 6]));
    /// # Ok::<(), durer_core::Error>(())
    /// ```
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let constraints = self.constraints().into_iter();
        constraints.flat_map(|constraint| match constraint {
            Constraint::Linear(equalities) => self.lines_of(equalities),
            Constraint::AllDifferent | Constraint::Side(_) => Box::new(iter::empty()),
        })
    }

    /// Every line, also where the lines share a product in place of a sum, or must differ.
    pub fn all_lines(&self) -> impl Iterator<Item = Line<'_>> {
        match self.shape().order() {
            Some(_) => Box::new(self.groups_of_lines().flat_map(|it| self.lines_of(it))),
            None => self.lines_of(Equalities::Listed),
        }
    }

    /// A square's rows and columns, and its two diagonals if they are lines.
    pub(crate) fn straight_lines(&self) -> impl Iterator<Item = Line<'_>> {
        let groups = self.groups_of_lines().filter(|it| it.are_plain());
        groups.flat_map(|it| self.lines_of(it))
    }

    /// The groups of lines that each share a product: the full lines, and then any opposite pairs.
    /// The centre is left out of those, since the others imply its square.
    pub(crate) fn product_lines(&self) -> Vec<Vec<Line<'_>>> {
        if !self.rules().has_products() {
            return Vec::new();
        }
        let is_pair = |line: &Line| matches!(line.name(), LineName::Pair(..));
        let (mut pairs, full): (Vec<_>, _) = self.all_lines().partition(is_pair);
        pairs.retain(|pair| pair.cells().len() == 2);
        Vec::from_iter([full, pairs].into_iter().filter(|it| !it.is_empty()))
    }

    fn lines_of(&self, equalities: Equalities) -> Lines<'_> {
        let order = self.shape().order().unwrap_or(0);
        let grid = Torus { order };
        match equalities {
            Equalities::RowsAndColumns => Box::new(grid.rows_and_columns()),
            Equalities::Diagonals => Box::new(grid.diagonals(0).into_iter()),
            Equalities::OfKind(kind) => grid.lines_of(kind),
            Equalities::Listed => Box::new(self.figure_lines()),
            Equalities::Formulas | Equalities::Stated | Equalities::Symmetric => {
                Box::new(iter::empty())
            }
        }
    }

    /// The cells of a line that a reason or a step names, or `None` if there is no such line.
    ///
    /// Besides the puzzle's [lines](Self::lines), steps may name a square's corners, its middle,
    /// and a pair of its cells. The two bent diagonals that leave the first cell along the main
    /// diagonal share a name, which here means the one that runs from top to bottom.
    pub fn cells_of(&self, name: LineName) -> Option<Vec<usize>> {
        let cells = self.shape().cells();
        match (name, self.shape().order()) {
            (LineName::Corners, Some(order)) if order > 1 => {
                Some(vec![0, order - 1, cells - order, cells - 1])
            }
            (LineName::Middle, Some(order)) if order % 2 == 0 => {
                let corner = (order / 2 - 1) * (order + 1);
                Some(Torus { order }.block(corner).cells().collect())
            }
            (LineName::Pair(first, second), Some(_)) if first.max(second) < cells => {
                let mut pair = vec![first, second];
                pair.dedup();
                Some(pair)
            }
            _ => Some(
                self.all_lines()
                    .find(|line| line.name() == name)?
                    .cells()
                    .collect(),
            ),
        }
    }

    /// The cells in all the lines, counted once for each line, or a little more.
    pub(crate) fn line_terms(&self) -> u64 {
        let Some(order) = self.shape().order() else {
            let lines = self.shape().listed_lines().iter();
            return lines.map(|line| line.len() as u64).sum();
        };
        let cells = (order * order) as u64;
        // A square of side s has s rows, s columns and two diagonals.
        let of_square = |side: usize| (2 * side * (side + 1)) as u64;
        // A cell lies in two broken diagonals, one pair, four blocks, two halves and four bends.
        let of_kind = |kind: &Kind| match kind {
            Kind::Pandiagonal => 2 * cells,
            Kind::Associative | Kind::Complete => cells,
            Kind::Compact => 4 * cells,
            Kind::MostPerfect => (1 + 4) * cells,
            Kind::Franklin => (4 + 2 + 4) * cells,
            Kind::Concentric => Torus { order }.inner_sides().map(of_square).sum(),
            _ => 0,
        };
        of_square(order) + self.rules().kinds.iter().map(of_kind).sum::<u64>()
    }

    fn figure_lines(&self) -> impl Iterator<Item = Line<'_>> {
        let lines = self.shape().listed_lines().iter().enumerate();
        lines.map(|(index, cells)| {
            Line::listed(LineName::Listed(index), cells, self.shape().sum_of(index))
        })
    }
}

/// A square grid whose positions wrap round.
#[derive(Clone, Copy)]
struct Torus {
    order: usize,
}

impl Torus {
    fn rows_and_columns<'a>(self) -> impl Iterator<Item = Line<'a>> {
        let rows = (0..self.order)
            .map(move |row| self.full_line(LineName::Row(row), Offset::at(row, 0), Offset::RIGHT));
        let columns = (0..self.order).map(move |column| {
            self.full_line(
                LineName::Column(column),
                Offset::at(0, column),
                Offset::DOWN,
            )
        });
        rows.chain(columns)
    }

    /// The lines that a kind adds.
    fn lines_of<'a>(self, kind: Kind) -> Lines<'a> {
        let Self { order } = self;
        let cells = order * order;
        match kind {
            Kind::Pandiagonal => Box::new((1..order).flat_map(move |shift| self.diagonals(shift))),
            Kind::Associative => {
                Box::new((0..cells.div_ceil(2)).map(move |cell| self.pair(cell, cells - 1 - cell)))
            }
            Kind::Compact => Box::new((0..cells).map(move |corner| self.block(corner))),
            Kind::Complete => {
                let half_way = Offset::at(order / 2, order / 2);
                let partner = move |cell| (Offset::of_cell(cell, order) + half_way).cell(order);
                Box::new((0..cells / 2).map(move |cell| self.pair(cell, partner(cell))))
            }
            Kind::MostPerfect => Box::new(
                self.lines_of(Kind::Complete)
                    .chain(self.lines_of(Kind::Compact)),
            ),
            Kind::Franklin => {
                let lines = (0..order).flat_map(move |index| self.halves_and_bends(index));
                Box::new(lines.chain(self.lines_of(Kind::Compact)))
            }
            Kind::Concentric => Box::new(
                self.inner_sides()
                    .flat_map(move |side| self.inner_square(side)),
            ),
            _ => Box::new(iter::empty()),
        }
    }

    fn full_line<'a>(self, name: LineName, start: Offset, stride: Offset) -> Line<'a> {
        Line::routed(
            name,
            Route::Straight { start, stride },
            self.order,
            self.order,
        )
    }

    /// A straight line that is named by its first and last cells.
    fn segment<'a>(
        self,
        name: fn(usize, usize) -> LineName,
        start: Offset,
        stride: Offset,
        length: usize,
    ) -> Line<'a> {
        let route = Route::Straight { start, stride };
        let name = name(
            route.cell(0, self.order),
            route.cell(length - 1, self.order),
        );
        Line::routed(name, route, length, self.order)
    }

    /// The two diagonals that start `shift` columns in from the top corners.
    fn diagonals<'a>(self, shift: usize) -> [Line<'a>; 2] {
        let from_top = |name, column, sideways| {
            self.full_line(name, Offset::at(0, column), Offset::DOWN + sideways)
        };
        let mirrored = self.order - 1 - shift;
        [
            from_top(LineName::Falling(shift), shift, Offset::RIGHT),
            from_top(LineName::Rising(mirrored), mirrored, Offset::LEFT),
        ]
    }

    fn pair<'a>(self, cell: usize, partner: usize) -> Line<'a> {
        let start = Offset::of_cell(cell, self.order);
        let stride = Offset::of_cell(partner, self.order) - start;
        // The centre of an odd order is its own partner.
        let length = if cell == partner { 1 } else { 2 };
        self.segment(LineName::Pair, start, stride, length)
    }

    fn block<'a>(self, cell: usize) -> Line<'a> {
        let corner = Offset::of_cell(cell, self.order);
        Line::routed(
            LineName::Block(cell),
            Route::Block { corner },
            4,
            self.order,
        )
    }

    /// The halves of row and column `index`, and the bent diagonals that start where those do.
    fn halves_and_bends<'a>(self, index: usize) -> [Line<'a>; 8] {
        let Self { order } = self;
        let middle = order / 2;
        let half = |start, stride| self.segment(LineName::Half, start, stride, middle);
        let bend = |start, stride, drift| {
            let route = Route::Bent {
                start,
                stride,
                drift,
            };
            let name = LineName::Bent(route.cell(0, order), route.cell(middle - 1, order));
            Line::routed(name, route, order, order)
        };
        let (left_edge, top_edge) = (Offset::at(index, 0), Offset::at(0, index));
        [
            half(left_edge, Offset::RIGHT),
            half(top_edge, Offset::DOWN),
            half(Offset::at(index, middle), Offset::RIGHT),
            half(Offset::at(middle, index), Offset::DOWN),
            bend(top_edge, Offset::DOWN, Offset::RIGHT),
            bend(top_edge, Offset::DOWN, Offset::LEFT),
            bend(left_edge, Offset::RIGHT, Offset::DOWN),
            bend(left_edge, Offset::RIGHT, Offset::UP),
        ]
    }

    /// The sides of the inner squares that can be magic, largest first.
    fn inner_sides(self) -> impl Iterator<Item = usize> {
        (3..=self.order.saturating_sub(2)).rev().step_by(2)
    }

    fn inner_square<'a>(self, side: usize) -> impl Iterator<Item = Line<'a>> {
        let margin = (self.order - side) / 2;
        let line = move |row, column, stride| {
            let start = Offset::at(margin + row, margin + column);
            self.segment(LineName::Inner, start, stride, side)
        };
        let row_and_column =
            move |index| [line(index, 0, Offset::RIGHT), line(0, index, Offset::DOWN)];
        (0..side).flat_map(row_and_column).chain([
            line(0, 0, Offset::DOWN + Offset::RIGHT),
            line(0, side - 1, Offset::DOWN + Offset::LEFT),
        ])
    }
}
