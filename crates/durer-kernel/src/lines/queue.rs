//! Matrices in the making, with an array for each field, as vectors need it.

use super::columns::GROUPS;
use crate::vector::{LANES, Vector};

/// One vector of items.
pub(super) type Items<V> = [<V as Vector>::Lanes; GROUPS];

pub(super) struct Queue<'a> {
    /// Each has room for a vector past the last item that there can be.
    pub fields: [&'a mut [u32]; GROUPS],
    pub len: usize,
}

impl Queue<'_> {
    /// The items from `at` on, and which of the lanes hold one.
    #[inline(always)]
    pub(super) fn read<V: Vector>(&self, vector: V, at: usize) -> (Items<V>, u8) {
        let [first, second, third, fourth] = &self.fields;
        let items = [
            vector.read(first, at),
            vector.read(second, at),
            vector.read(third, at),
            vector.read(fourth, at),
        ];
        let live = (1u32 << LANES.min(self.len - at)) - 1;
        (items, live as u8)
    }

    /// Overwrites one field of the items from `at` on.
    #[inline(always)]
    pub(super) fn set<V: Vector>(&mut self, vector: V, field: usize, at: usize, lanes: V::Lanes) {
        vector.write(self.fields[field], at, lanes);
    }

    /// Appends the lanes named in `kept`.
    #[inline(always)]
    pub(super) fn push<V: Vector>(&mut self, vector: V, items: Items<V>, kept: u8) {
        self.len = self.write(vector, self.len, items, kept);
    }

    /// Drops the items in which a field is 0.
    #[inline(always)]
    pub(super) fn keep_nonzero<V: Vector>(&mut self, vector: V, field: usize) {
        let mut len = 0;
        for at in (0..self.len).step_by(LANES) {
            let (items, live) = self.read(vector, at);
            len = self.write(vector, len, items, live & vector.nonzero(items[field]));
        }
        self.len = len;
    }

    /// Returns where the lanes named in `kept` end. Whatever follows them is spoilt.
    #[inline(always)]
    fn write<V: Vector>(&mut self, vector: V, at: usize, items: Items<V>, kept: u8) -> usize {
        for (field, lanes) in items.into_iter().enumerate() {
            vector.write_kept(self.fields[field], at, lanes, kept);
        }
        at + kept.count_ones() as usize
    }
}
