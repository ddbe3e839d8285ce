//! Which construction makes a square of some kinds, and what it needs to compute a cell.

use super::classic::Classic;
use super::crossed::Crossed;
use super::knight::Knight;
use super::{bordered, lux, matlab, siamese};
use crate::model::Kind;

/// Below this order there is no inner square, so every square is concentric.
const LEAST_ORDER_WITH_INNER_SQUARE: usize = 5;

#[derive(Clone, Debug)]
pub(super) enum Pattern {
    Classic(Classic),
    Knight(Knight),
    Crossed(Crossed),
}

impl Pattern {
    /// The first pattern whose squares have all the kinds. The order must be at least 3, and the
    /// caller must have ruled out the kinds that are impossible at that order.
    pub(super) fn of_kinds(order: usize, kinds: &[Kind]) -> Option<Self> {
        use Kind::{
            Associative, Compact, Complete, Concentric, Franklin, MostPerfect, Pandiagonal, Semi,
        };
        let comes_free = |kind: Kind| {
            kind == Semi || (kind == Concentric && order < LEAST_ORDER_WITH_INNER_SQUARE)
        };
        let asks_only = |made: &[Kind]| {
            kinds
                .iter()
                .all(|&kind| made.contains(&kind) || comes_free(kind))
        };
        let pattern = if asks_only(&[Associative]) {
            Self::Classic(Classic::Matlab)
        } else if asks_only(&[Concentric]) {
            Self::Classic(Classic::Bordered)
        } else if order % 2 == 1 && asks_only(&[Pandiagonal, Associative]) {
            Self::Knight(Knight::new(order))
        } else if asks_only(&[Pandiagonal, MostPerfect, Compact, Complete]) {
            Self::Crossed(Crossed::most_perfect(order))
        } else if asks_only(&[Pandiagonal, Associative]) {
            Self::Crossed(Crossed::associative(order))
        } else if order.is_multiple_of(8) && asks_only(&[Pandiagonal, Franklin, Compact]) {
            Self::Crossed(Crossed::franklin(order))
        } else {
            return None;
        };
        Some(pattern)
    }

    /// The value in a cell, from 1 to n².
    #[inline]
    pub(super) fn cell(&self, order: usize, row: usize, column: usize) -> usize {
        match self {
            Self::Classic(Classic::Matlab) => matlab::cell(order, row, column),
            Self::Classic(Classic::Siamese) => siamese::cell(order, row, column),
            Self::Classic(Classic::Lux) => lux::cell(order, row, column),
            Self::Classic(Classic::Bordered) => bordered::cell(order, row, column),
            Self::Knight(knight) => knight.cell(row, column),
            Self::Crossed(crossed) => crossed.cell(row, column),
        }
    }
}
