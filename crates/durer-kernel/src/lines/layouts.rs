//! Writes out the squares of a matrix, for a list.
//!
//! A layout is an order of the matrix's rows and columns, given as the matrix cell that each blank
//! takes. Layouts that make the same two transversals the diagonals give squares that are images of
//! each other. So for an empty square one layout of each pair is enough, with the group. Without
//! diagonals, one layout of each orientation is enough, and the group orders the lines.

use super::orders::{DiagonalPair, Orientation, Permutation, transversals};
use super::setting::Setting;

/// For each blank, the matrix cell order × column + row.
type Layout = Vec<u8>;

/// Permutations of the blanks. The identity is the first.
pub(super) type Symmetries = Vec<Vec<usize>>;

#[derive(Default)]
pub(super) struct Layouts {
    transversals: usize,
    /// For a magic square, by the place of the pair of diagonals.
    by_diagonals: Vec<Vec<Layout>>,
    /// For a semi-magic one.
    of_every_matrix: Vec<Layout>,
    /// Each symmetry is the product of one member of each factor, in one way only.
    pub factors: Vec<Symmetries>,
}

impl Layouts {
    pub(super) fn new(setting: &Setting) -> Self {
        match setting.orders.diagonal_pairs {
            Some(_) => Self::magic(setting),
            None => Self::semi_magic(setting),
        }
    }

    fn magic(setting: &Setting) -> Self {
        let transversals = transversals(setting.order);
        let is_empty = setting.blanks.len() == setting.cells();
        let mut by_diagonals = vec![Vec::new(); transversals * transversals];
        // The layouts of the first pair show the group.
        let (mut first_place, mut alike) = (None, Vec::new());
        for orientation in &setting.orientations {
            orientation.for_each_order(|rows, columns, pair| {
                let place = pair.place(transversals);
                if !is_empty || by_diagonals[place].is_empty() {
                    by_diagonals[place].push(layout(setting, orientation, rows, columns));
                }
                if is_empty && *first_place.get_or_insert(place) == place {
                    alike.push(layout(setting, orientation, rows, columns));
                }
            });
        }
        Self {
            transversals,
            by_diagonals,
            factors: Vec::from_iter(is_empty.then(|| relative_to_first(&alike))),
            ..Self::default()
        }
    }

    fn semi_magic(setting: &Setting) -> Self {
        let first = &setting.orientations[0];
        let (rows, columns) = (&first.row_orders, &first.column_orders);
        let by_rows = Vec::from_iter(
            rows.iter()
                .map(|it| layout(setting, first, it, &columns[0])),
        );
        let by_columns = Vec::from_iter(
            columns
                .iter()
                .map(|it| layout(setting, first, &rows[0], it)),
        );
        let in_first_order =
            |it: &Orientation| layout(setting, it, &it.row_orders[0], &it.column_orders[0]);
        Self {
            of_every_matrix: setting.orientations.iter().map(in_first_order).collect(),
            factors: vec![relative_to_first(&by_rows), relative_to_first(&by_columns)],
            ..Self::default()
        }
    }

    /// Appends the squares of a matrix of ranks, given its transversals that have the sum, in
    /// ascending order.
    #[inline(always)]
    pub(super) fn write(&self, ranks: &[u8], hits: &[u16], squares: &mut Vec<u8>) {
        let mut write = |layouts: &[Layout]| {
            for layout in layouts {
                squares.extend(layout.iter().map(|&source| ranks[usize::from(source)]));
            }
        };
        write(&self.of_every_matrix);
        for (place, &high) in hits.iter().enumerate() {
            for &low in &hits[..place] {
                write(&self.by_diagonals[DiagonalPair { low, high }.place(self.transversals)]);
            }
        }
    }
}

fn layout(
    setting: &Setting,
    orientation: &Orientation,
    rows: &Permutation,
    columns: &Permutation,
) -> Layout {
    let order = setting.order;
    let mut sources = vec![0; setting.cells()];
    for source in 0..setting.cells() {
        let mut place = [rows[source % order], columns[source / order]];
        if orientation.is_transposed {
            place.reverse();
        }
        let [row, column] = place.map(usize::from);
        sources[order * row + column] = source as u8;
    }
    setting.blanks.iter().map(|&cell| sources[cell]).collect()
}

/// The permutations of the blanks that turn the first layout into each.
fn relative_to_first(layouts: &[Layout]) -> Symmetries {
    let place_in_first = |source: &u8| layouts[0].iter().position(|other| other == source);
    let relative = |layout: &Layout| layout.iter().filter_map(place_in_first).collect();
    layouts.iter().map(relative).collect()
}
