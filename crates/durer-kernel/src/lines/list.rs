//! Lists of lines that are filtered a vector at a time, with no branch on the data.
//!
//! Invariant: a list's last vector is filled up with padding, so a reader needs no special case for
//! the end.

use crate::vector::{LANES, Vector};

/// It meets every line more than once, so every test drops it.
const PADDING: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct LineList {
    /// It never shrinks, so it is seldom allocated.
    lines: Vec<u32>,
    len: usize,
}

impl LineList {
    pub(super) fn of(lines: impl IntoIterator<Item = u32>) -> Self {
        let mut lines: Vec<u32> = lines.into_iter().collect();
        let len = lines.len();
        lines.extend([PADDING; LANES]);
        Self { lines, len }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub(super) fn lines(&self) -> &[u32] {
        &self.lines[..self.len]
    }

    /// The lines with their padding.
    #[inline(always)]
    pub(super) fn vectors(&self) -> &[[u32; LANES]] {
        &as_vectors(&self.lines)[..self.len.div_ceil(LANES)]
    }

    /// Becomes the lines of `source` that pass the test.
    #[inline(always)]
    pub(super) fn filter<V: Vector>(&mut self, vector: V, source: &Self, test: impl LineTest) {
        if self.lines.len() < source.len + LANES {
            self.grow(source.len + LANES);
        }
        let kept = &mut self.lines[..];
        let mut len = 0;
        for lines in source.vectors() {
            let lines = vector.load(lines);
            let passed = vector.bits(test.apply(vector, lines));
            vector.write_kept(kept, len, lines, passed);
            len += passed.count_ones() as usize;
        }
        vector.write(kept, len, vector.splat(PADDING));
        self.len = len;
        debug_assert_ne!(self.lines().last(), Some(&PADDING));
    }

    #[cold]
    fn grow(&mut self, needed: usize) {
        self.lines.resize(needed.next_power_of_two(), PADDING);
    }
}

#[inline(always)]
pub(super) fn as_vectors(items: &[u32]) -> &[[u32; LANES]] {
    let (vectors, _) = items.as_chunks();
    vectors
}

#[inline(always)]
pub(super) fn as_vectors_mut(items: &mut [u32]) -> &mut [[u32; LANES]] {
    let (vectors, _) = items.as_chunks_mut();
    vectors
}

/// A test on lines. It is a trait, not a closure, so that it is inlined into the vector code.
pub(super) trait LineTest: Copy {
    fn apply<V: Vector>(self, vector: V, lines: V::Lanes) -> V::Lanes;
}

/// The lines that share exactly one value with `row`, as a column must.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub row: u32,
}

impl LineTest for Crossing {
    #[inline(always)]
    fn apply<V: Vector>(self, vector: V, lines: V::Lanes) -> V::Lanes {
        let shared = vector.and(lines, vector.splat(self.row));
        let at_most_one = vector.disjoint(shared, vector.subtract(shared, vector.splat(1)));
        let none = vector.disjoint(shared, shared);
        vector.and_not(at_most_one, none)
    }
}

/// The lines that have a value of `with`, and none of `without`.
#[derive(Clone, Copy)]
pub(super) struct Apart {
    pub with: u32,
    pub without: u32,
}

impl LineTest for Apart {
    #[inline(always)]
    fn apply<V: Vector>(self, vector: V, lines: V::Lanes) -> V::Lanes {
        vector.and_not(
            vector.disjoint(lines, vector.splat(self.without)),
            vector.disjoint(lines, vector.splat(self.with)),
        )
    }
}
