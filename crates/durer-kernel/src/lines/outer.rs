//! Brings order 6 down to order 5: once one column is chosen, five are left to be found.
//!
//! That outer column is the one through a certain value. The inner ones come from the first four of
//! the other groups, less the candidates that meet it.

use super::columns::GROUPS;
use super::list::{Apart, LineList};
use super::mask::MOST_ORDER;
use crate::vector::Vector;

#[derive(Clone, Copy)]
pub(super) struct Outer<'a> {
    pub column: u32,
    /// The group that it comes from.
    pub home: usize,
    pub groups: &'a [LineList; MOST_ORDER],
}

impl Outer<'_> {
    /// Whether each of the values is in this column, or in a candidate that avoids it. Where lines
    /// are few this mostly fails, which is quicker to see than to search for.
    #[inline(always)]
    pub(super) fn covers<V: Vector>(self, vector: V, values: u32) -> bool {
        let mut union = vector.splat(0);
        for place in 0..MOST_ORDER - 1 {
            for lines in self.other_group(place).vectors() {
                let lines = vector.load(lines);
                let avoids_column = vector.disjoint(lines, vector.splat(self.column));
                union = vector.or(union, vector.and(lines, avoids_column));
            }
        }
        let mut covered = self.column;
        for lane in vector.store(union) {
            covered |= lane;
        }
        covered == values
    }

    /// Lists the candidates for the inner columns. Returns false if one has none.
    #[inline(always)]
    pub(super) fn list_inner<V: Vector>(self, vector: V, inner: &mut [LineList; GROUPS]) -> bool {
        let avoids_column = Apart {
            with: u32::MAX,
            without: self.column,
        };
        for (place, kept) in inner.iter_mut().enumerate() {
            kept.filter(vector, self.other_group(place), avoids_column);
            if kept.is_empty() {
                return false;
            }
        }
        true
    }

    #[inline(always)]
    fn other_group(&self, place: usize) -> &LineList {
        &self.groups[place + usize::from(place >= self.home)]
    }
}
