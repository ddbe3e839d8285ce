//! Writes out the squares of a matrix, for a list.
//!
//! A layout is an order of the matrix's rows and columns, given as the matrix cell that each blank
//! takes. The layouts that make the same two transversals the diagonals give squares that are
//! images of each other. So for an empty square one layout of each pair is enough, with the group.

use super::orders::{DiagonalPair, transversals};
use super::setting::Setting;

/// For each blank, the matrix cell order × column + row.
type Layout = Vec<u8>;

pub(super) struct Layouts {
    transversals: usize,
    /// By the place of the pair of diagonals.
    by_diagonals: Vec<Vec<Layout>>,
    /// Permutations of the blanks. The identity is the first.
    pub symmetries: Vec<Vec<usize>>,
}

impl Layouts {
    pub(super) fn new(setting: &Setting) -> Self {
        let (order, cells) = (setting.order, setting.cells());
        let transversals = transversals(order);
        let mut by_diagonals = vec![Vec::new(); transversals * transversals];
        let mut sources = vec![0; cells];
        for orientation in &setting.orientations {
            orientation.for_each_order(|row_order, column_order, pair| {
                for source in 0..cells {
                    let mut place = [row_order[source % order], column_order[source / order]];
                    if orientation.is_transposed {
                        place.reverse();
                    }
                    let [row, column] = place.map(usize::from);
                    sources[order * row + column] = source as u8;
                }
                let layout: Layout = setting.blanks.iter().map(|&cell| sources[cell]).collect();
                by_diagonals[pair.place(transversals)].push(layout);
            });
        }

        let mut symmetries = vec![(0..setting.blanks.len()).collect()];
        if setting.blanks.len() == cells
            && let Some(alike) = by_diagonals.iter().find(|alike| !alike.is_empty())
        {
            let place_in_first = |source: &u8| alike[0].iter().position(|other| other == source);
            let relative = |layout: &Layout| layout.iter().filter_map(place_in_first).collect();
            symmetries = alike.iter().map(relative).collect();
            for alike in &mut by_diagonals {
                alike.truncate(1);
            }
        }
        Self {
            transversals,
            by_diagonals,
            symmetries,
        }
    }

    /// Appends the squares of a matrix of ranks, given its transversals that have the sum, in
    /// ascending order.
    #[inline(always)]
    pub(super) fn write(&self, ranks: &[u8], hits: &[u16], squares: &mut Vec<u8>) {
        for (place, &high) in hits.iter().enumerate() {
            for &low in &hits[..place] {
                let pair = DiagonalPair { low, high };
                for layout in &self.by_diagonals[pair.place(self.transversals)] {
                    squares.extend(layout.iter().map(|&source| ranks[usize::from(source)]));
                }
            }
        }
    }
}
