//! Splits the values into five columns, given the candidates that cross every row.
//!
//! One candidate is taken from each of four groups, all disjoint; the fifth column is the rest.
//! Backtracking would mispredict a branch at every step. So each step runs over a whole list
//! instead, from pairs to triples to matrices. A candidate's partners, the lines of the last two
//! groups that are disjoint from it, are bit sets, and those of a pair are one `and` away.
//! Invariant: whatever waits in a ring has a partner in the next group, so no step can fail.
//!
//! ```text
//! bit          23     16 15      8 7       0
//! a choice    [ group 2 | group 1 | group 0 ]     the index of the candidate in each
//! partners    bit k stands for the k-th line of the current chunk of group 2, or of group 3
//! ```
//!
//! An index modulo an array's size wraps round a ring, or else only spares a bounds check.

use super::list::{LineList, as_vectors, as_vectors_mut};
use super::mask::ORDER;
use super::matrices::{Matrices, SINGLE, STORED_COLUMNS};
use crate::kernel::vector::{LANES, Vector};

/// A group holds at most 85 lines: the widest set of equal sums in a 5 × 5 × 5 × 5 box.
const GROUP_ROOM: usize = 128;
/// In the same way, a column has at most 44 partners in a group, and two have at most 19.
const PAIR_ROOM: usize = 1 << 12;
/// Room for the 85 × 44 × 19 triples. They and the pairs wait in rings, which never grow: each item
/// that is taken puts back at most one.
const TRIPLE_ROOM: usize = 1 << 17;
/// Three columns leave two values in each row, so at most 6 fourths have the sum.
const MOST_FOURTHS: usize = 6;
/// The candidates that one bit set covers. A larger group is taken a chunk at a time.
const CHUNK: usize = u32::BITS as usize;
/// Where a choice holds the indices in groups 1 and 2.
const SECOND_SHIFT: u32 = 8;
const THIRD_SHIFT: u32 = 16;

/// The candidate columns through one value of the first row.
pub(super) type Group = LineList<GROUP_ROOM>;
/// A number for each line of a group.
type PerLine = [u32; GROUP_ROOM];

/// Two disjoint columns, with their common partners in groups 2 and 3. The alignment makes its size
/// a power of two, which is quicker to index.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
struct Pair {
    choice: u32,
    thirds: u32,
    fourths: u32,
}

/// The same for many pairs, with an array for each field, as vectors need it.
struct Pairs {
    choices: [u32; PAIR_ROOM],
    thirds: [u32; PAIR_ROOM],
    fourths: [u32; PAIR_ROOM],
}

/// Three disjoint columns, with their common partners in group 3.
#[derive(Clone, Copy, Debug, Default)]
struct Triple {
    choice: u32,
    fourths: u32,
}

pub(super) struct Columns {
    /// For the lines of every group, their codes in a stored matrix.
    codes: [PerLine; STORED_COLUMNS],
    /// For the lines of groups 0 and 1, their partners in group 2.
    thirds: [PerLine; 2],
    /// For the lines of groups 0 to 2, their partners in group 3.
    fourths: [PerLine; 3],
    pairs: Pairs,
    pair_ring: Box<[Pair; PAIR_ROOM]>,
    triple_ring: Box<[Triple; TRIPLE_ROOM]>,
}

impl Columns {
    pub(super) fn new() -> Self {
        Self {
            codes: [[0; GROUP_ROOM]; STORED_COLUMNS],
            thirds: [[0; GROUP_ROOM]; 2],
            fourths: [[0; GROUP_ROOM]; 3],
            pairs: Pairs {
                choices: [0; PAIR_ROOM],
                thirds: [0; PAIR_ROOM],
                fourths: [0; PAIR_ROOM],
            },
            pair_ring: boxed_array(),
            triple_ring: boxed_array(),
        }
    }

    /// Appends every matrix with these rows. Those with a first column within `singles` count once.
    #[inline(always)]
    pub(super) fn split<V: Vector>(
        &mut self,
        vector: V,
        rows: [u32; ORDER],
        groups: &[Group; STORED_COLUMNS],
        singles: u32,
        matrices: &mut Matrices,
    ) {
        encode(vector, rows, &groups[0], singles, &mut self.codes[0]);
        for (group, codes) in groups.iter().zip(&mut self.codes).skip(1) {
            encode(vector, rows, group, 0, codes);
        }
        for (fourth_chunk, fourths) in groups[3].lines().chunks(CHUNK).enumerate() {
            for (group, partners) in groups.iter().zip(&mut self.fourths) {
                find_partners(vector, group, fourths, partners);
            }
            for (third_chunk, thirds) in groups[2].lines().chunks(CHUNK).enumerate() {
                for (group, partners) in groups.iter().zip(&mut self.thirds) {
                    find_partners(vector, group, thirds, partners);
                }
                let first_third = third_chunk * CHUNK;
                let listed = self.list_pairs(vector, &groups[0], &groups[1]);
                self.drop_dead_thirds(vector, listed, first_third, thirds.len());
                let queued = self.queue_pairs(listed);
                let triples = self.add_thirds(queued, first_third);
                self.add_fourths(triples, fourth_chunk * CHUNK, matrices);
            }
        }
    }

    /// Lists the disjoint pairs that have partners in both other groups, and returns their number.
    /// The lanes hold eight seconds, which meet one first at a time.
    #[inline(always)]
    fn list_pairs<V: Vector>(&mut self, vector: V, firsts: &Group, seconds: &Group) -> usize {
        let pairs = &mut self.pairs;
        let mut len = 0;
        let mut second_indices =
            vector.load(&std::array::from_fn(|lane| (lane as u32) << SECOND_SHIFT));
        let partners = as_vectors(&self.thirds[1])
            .iter()
            .zip(as_vectors(&self.fourths[1]));
        for (seconds, (thirds, fourths)) in seconds.vectors().iter().zip(partners) {
            let seconds = vector.load(seconds);
            let thirds = vector.load(thirds);
            let fourths = vector.load(fourths);
            let mut choices = second_indices;
            let firsts = firsts.lines().iter().zip(&self.thirds[0]);
            for ((&first, &own_thirds), &own_fourths) in firsts.zip(&self.fourths[0]) {
                let own_thirds = vector.splat(own_thirds);
                let own_fourths = vector.splat(own_fourths);
                let stuck = vector.or(
                    vector.disjoint(thirds, own_thirds),
                    vector.disjoint(fourths, own_fourths),
                );
                let apart = vector.disjoint(seconds, vector.splat(first));
                let kept = vector.bits(vector.and_not(apart, stuck));
                let thirds = vector.and(thirds, own_thirds);
                let fourths = vector.and(fourths, own_fourths);
                vector.write(&mut pairs.choices, len, vector.compress(choices, kept));
                vector.write(&mut pairs.thirds, len, vector.compress(thirds, kept));
                vector.write(&mut pairs.fourths, len, vector.compress(fourths, kept));
                len += kept.count_ones() as usize;
                choices = vector.add(choices, vector.splat(1));
            }
            let next_eight = vector.splat((LANES as u32) << SECOND_SHIFT);
            second_indices = vector.add(second_indices, next_eight);
        }
        // The lanes past the last pair have no thirds.
        vector.write(&mut pairs.thirds, len, vector.splat(0));
        len
    }

    /// Takes from each listed pair the thirds that would leave it no fourth.
    #[inline(always)]
    fn drop_dead_thirds<V: Vector>(
        &mut self,
        vector: V,
        listed: usize,
        first_third: usize,
        chunk_len: usize,
    ) {
        let fourths_of_thirds = &self.fourths[2][first_third..][..chunk_len];
        let pairs = as_vectors_mut(&mut self.pairs.thirds)
            .iter_mut()
            .zip(as_vectors(&self.pairs.fourths));
        for (thirds, fourths) in pairs.take(listed.div_ceil(LANES)) {
            let dead = disjoint_set(vector, vector.load(fourths), fourths_of_thirds);
            *thirds = vector.store(vector.and_not(vector.load(thirds), dead));
        }
    }

    /// Puts the listed pairs that still have a third into their ring, and returns their number.
    /// Every pair is written, but one with no third is written over by the next.
    #[inline(always)]
    fn queue_pairs(&mut self, listed: usize) -> usize {
        let mut len = 0;
        let pairs = self.pairs.choices[..listed].iter().zip(&self.pairs.thirds);
        for ((&choice, &thirds), &fourths) in pairs.zip(&self.pairs.fourths) {
            self.pair_ring[len % PAIR_ROOM] = Pair {
                choice,
                thirds,
                fourths,
            };
            len += usize::from(thirds != 0);
        }
        len
    }

    /// Takes one third from each pair, and queues the pair again if it has more. That is one flat
    /// loop, with no inner one whose end could be mispredicted. Returns the number of triples.
    #[inline(always)]
    fn add_thirds(&mut self, mut queued: usize, first_third: usize) -> usize {
        let mut done = 0;
        while done < queued {
            let mut pair = self.pair_ring[done % PAIR_ROOM];
            let third = first_third + take_lowest(&mut pair.thirds);
            self.triple_ring[done % TRIPLE_ROOM] = Triple {
                choice: pair.choice | (third as u32) << THIRD_SHIFT,
                fourths: pair.fourths & self.fourths[2][third % GROUP_ROOM],
            };
            self.pair_ring[queued % PAIR_ROOM] = pair;
            queued += usize::from(pair.thirds != 0);
            done += 1;
        }
        debug_assert!(done < TRIPLE_ROOM, "the triples overran their ring");
        done
    }

    /// Takes the fourths from the triples in the same way. Each one completes a matrix.
    #[inline(always)]
    fn add_fourths(&mut self, mut queued: usize, first_fourth: usize, matrices: &mut Matrices) {
        let mut done = 0;
        let mut columns = matrices.room_for(MOST_FOURTHS * queued);
        while done < queued {
            let mut triple = self.triple_ring[done % TRIPLE_ROOM];
            let fourth = first_fourth + take_lowest(&mut triple.fourths);
            let choice = triple.choice as usize;
            let code = |group: usize, index: usize| self.codes[group][index % GROUP_ROOM];
            let codes = [
                code(0, choice),
                code(1, choice >> SECOND_SHIFT),
                code(2, choice >> THIRD_SHIFT),
                code(3, fourth),
            ];
            for (column, code) in columns.iter_mut().zip(codes) {
                column[done] = code;
            }
            self.triple_ring[queued % TRIPLE_ROOM] = triple;
            queued += usize::from(triple.fourths != 0);
            done += 1;
        }
        matrices.len += done;
    }
}

/// An array that is never on the stack.
fn boxed_array<T: Clone + Default + std::fmt::Debug, const ROOM: usize>() -> Box<[T; ROOM]> {
    vec![T::default(); ROOM]
        .try_into()
        .expect("the length is ROOM")
}

/// Removes the lowest bit of a set of partners, and returns its index.
#[inline(always)]
fn take_lowest(partners: &mut u32) -> usize {
    debug_assert_ne!(*partners, 0, "whatever is queued has a partner");
    let index = partners.trailing_zeros() as usize;
    *partners &= partners.wrapping_sub(1);
    index
}

/// Gives each line its code: a byte for its rank in each of the first four rows, and `SINGLE` if it
/// lies within `singles`.
#[inline(always)]
fn encode<V: Vector>(
    vector: V,
    rows: [u32; ORDER],
    group: &Group,
    singles: u32,
    codes: &mut PerLine,
) {
    for (lines, codes) in group.vectors().iter().zip(as_vectors_mut(codes)) {
        let lines = vector.load(lines);
        let mut ranks = vector.splat(0);
        for row in [rows[3], rows[2], rows[1], rows[0]] {
            ranks = vector.push_index(ranks, vector.and(lines, vector.splat(row)));
        }
        let is_single = vector.disjoint(lines, vector.splat(!singles));
        let flag = vector.and(is_single, vector.splat(SINGLE));
        *codes = vector.store(vector.or(ranks, flag));
    }
}

/// Gives each line of the group its partners among the lines of `chunk`.
#[inline(always)]
fn find_partners<V: Vector>(vector: V, group: &Group, chunk: &[u32], partners: &mut PerLine) {
    for (lines, partners) in group.vectors().iter().zip(as_vectors_mut(partners)) {
        *partners = vector.store(disjoint_set(vector, vector.load(lines), chunk));
    }
}

/// For each lane, bit k is set if the lane has nothing in common with `others[k]`.
#[inline(always)]
fn disjoint_set<V: Vector>(vector: V, lanes: V::Lanes, others: &[u32]) -> V::Lanes {
    let mut set = vector.splat(0);
    for &other in others.iter().rev() {
        // A test gives −1, so this shifts the set up and appends the result.
        let is_disjoint = vector.disjoint(lanes, vector.splat(other));
        set = vector.subtract(vector.add(set, set), is_disjoint);
    }
    set
}
