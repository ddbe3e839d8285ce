//! Splits what is left into five columns, given the candidates that cross every row.
//!
//! One candidate is taken from each of four groups, all disjoint; the fifth column is the rest.
//! Backtracking would mispredict a branch at every step. So each step runs over a whole list
//! instead, from pairs to triples to matrices, a vector at a time. A candidate's partners, the lines
//! of the last two groups that are disjoint from it, are bit sets, and those of a pair are one `and`
//! away. Every step works in place, in the four fields where the matrices will be:
//!
//! ```text
//!             field 0    field 1    field 2    field 3
//! a pair      code       code       thirds     fourths     bit k is the k-th line of a chunk
//! a triple    code       code       code       fourths
//! a matrix    code       code       code       code
//! ```

use super::list::{LineList, as_vectors, as_vectors_mut};
use super::matrices::{Matrices, SINGLE};
use super::queue::Queue;
use crate::vector::{TABLE_LEN, Vector};

/// A group holds the candidate columns through one value of the first row.
pub(super) const GROUPS: usize = 4;
/// A group has at most 381 lines: the widest set of equal sums in a box of five sides of 5.
const GROUP_ROOM: usize = 384;
/// Three columns leave two values in each of five rows, so at most 10 fourths have the sum.
const MOST_FOURTHS: usize = 10;
/// The candidates that one bit set covers. A larger group is taken a chunk at a time.
const CHUNK: usize = TABLE_LEN;
/// The fields that hold partners at first.
const THIRDS: usize = 2;
const FOURTHS: usize = 3;

/// A number for each line of a group.
type PerLine = [u32; GROUP_ROOM];
/// A number for each line of a chunk.
type PerChunk = [u32; CHUNK];

pub(super) struct Columns {
    /// For the lines of every group, their codes in a stored matrix.
    codes: [PerLine; GROUPS],
    /// For the lines of groups 0 and 1, their partners in group 2.
    thirds: [PerLine; 2],
    /// For the lines of groups 0 to 2, their partners in group 3.
    fourths: [PerLine; 3],
}

impl Columns {
    pub(super) fn new() -> Self {
        Self {
            codes: [[0; GROUP_ROOM]; GROUPS],
            thirds: [[0; GROUP_ROOM]; 2],
            fourths: [[0; GROUP_ROOM]; 3],
        }
    }

    /// Appends every matrix with these rows after the first, and returns their number. Those with
    /// a first column within `singles` count once.
    #[inline(always)]
    pub(super) fn split<V: Vector>(
        &mut self,
        vector: V,
        rows: &[u32],
        groups: &[LineList; GROUPS],
        singles: u32,
        matrices: &mut Matrices,
    ) -> u64 {
        let before = matrices.len;
        vector.run(
            #[inline(always)]
            || {
                encode(vector, rows, &groups[0], singles, &mut self.codes[0]);
                for (group, codes) in groups.iter().zip(&mut self.codes).skip(1) {
                    encode(vector, rows, group, 0, codes);
                }
                self.append(vector, groups, matrices);
            },
        );
        (matrices.len - before) as u64
    }

    #[inline(always)]
    fn append<V: Vector>(
        &mut self,
        vector: V,
        groups: &[LineList; GROUPS],
        matrices: &mut Matrices,
    ) {
        let most_pairs = groups[0].lines().len() * groups[1].lines().len();
        for (fourth_chunk, fourths) in groups[3].lines().chunks(CHUNK).enumerate() {
            for (group, partners) in groups.iter().zip(&mut self.fourths) {
                find_partners(vector, group, fourths, partners);
            }
            for (third_chunk, thirds) in groups[2].lines().chunks(CHUNK).enumerate() {
                for (group, partners) in groups.iter().zip(&mut self.thirds) {
                    find_partners(vector, group, thirds, partners);
                }
                let pairs = self.list_pairs(vector, groups, matrices.queue(0, most_pairs));
                let queue = matrices.queue(pairs, pairs * thirds.len());
                let codes = chunk(&self.codes[2], third_chunk);
                let triples =
                    add_thirds(vector, queue, codes, chunk(&self.fourths[2], third_chunk));
                let queue = matrices.queue(triples, triples * MOST_FOURTHS);
                matrices.len += add_fourths(vector, queue, chunk(&self.codes[3], fourth_chunk));
            }
        }
    }

    /// Lists the disjoint pairs that have partners in both other groups, and returns their number.
    /// The lanes hold eight seconds, which meet one first at a time.
    #[inline(always)]
    fn list_pairs<V: Vector>(
        &self,
        vector: V,
        groups: &[LineList; GROUPS],
        mut pairs: Queue,
    ) -> usize {
        let firsts = groups[0].lines();
        assert!(
            firsts.len() <= GROUP_ROOM,
            "checked here, and not in the loop"
        );
        for (place, seconds) in groups[1].vectors().iter().enumerate() {
            let seconds = vector.load(seconds);
            let codes = vector.load(&as_vectors(&self.codes[1])[place]);
            let thirds = vector.load(&as_vectors(&self.thirds[1])[place]);
            let fourths = vector.load(&as_vectors(&self.fourths[1])[place]);
            for (index, &first) in firsts.iter().enumerate() {
                let own_thirds = vector.splat(self.thirds[0][index]);
                let own_fourths = vector.splat(self.fourths[0][index]);
                let stuck = vector.or(
                    vector.disjoint(thirds, own_thirds),
                    vector.disjoint(fourths, own_fourths),
                );
                let apart = vector.disjoint(seconds, vector.splat(first));
                let fields = [
                    vector.splat(self.codes[0][index]),
                    codes,
                    vector.and(thirds, own_thirds),
                    vector.and(fourths, own_fourths),
                ];
                pairs.push(vector, fields, vector.bits(vector.and_not(apart, stuck)));
            }
        }
        pairs.len
    }
}

#[inline(always)]
fn chunk(per_line: &PerLine, index: usize) -> &PerChunk {
    &per_line.as_chunks().0[index]
}

/// Turns each pair into a triple with its lowest third, and queues the pair again if it has more.
/// That is one flat loop, with no inner one whose end could be mispredicted. Returns the number of
/// the triples that have a fourth.
#[inline(always)]
fn add_thirds<V: Vector>(
    vector: V,
    mut queue: Queue,
    codes: &PerChunk,
    fourths_of_thirds: &PerChunk,
) -> usize {
    let mut done = 0;
    while done < queue.len {
        let ([first, second, thirds, fourths], live) = queue.read(vector, done);
        let (third, more_thirds) = take_lowest(vector, thirds);
        let common = vector.and(fourths, vector.look_up(fourths_of_thirds, third));
        queue.set(vector, THIRDS, done, vector.look_up(codes, third));
        queue.set(vector, FOURTHS, done, common);
        done += live.count_ones() as usize;
        let again = live & vector.nonzero(more_thirds);
        queue.push(vector, [first, second, more_thirds, fourths], again);
    }
    queue.keep_nonzero(vector, FOURTHS);
    queue.len
}

/// Takes the fourths from the triples in the same way. Each one completes a matrix.
#[inline(always)]
fn add_fourths<V: Vector>(vector: V, mut queue: Queue, codes: &PerChunk) -> usize {
    let mut done = 0;
    while done < queue.len {
        let ([first, second, third, fourths], live) = queue.read(vector, done);
        let (fourth, more_fourths) = take_lowest(vector, fourths);
        queue.set(vector, FOURTHS, done, vector.look_up(codes, fourth));
        done += live.count_ones() as usize;
        let again = live & vector.nonzero(more_fourths);
        queue.push(vector, [first, second, third, more_fourths], again);
    }
    done
}

/// In each lane, the index of the lowest bit of a set of partners, and the other bits.
#[inline(always)]
fn take_lowest<V: Vector>(vector: V, partners: V::Lanes) -> (V::Lanes, V::Lanes) {
    let less_one = vector.subtract(partners, vector.splat(1));
    let lowest = vector.and_not(partners, less_one);
    (vector.index_of(lowest), vector.and(partners, less_one))
}

/// Gives each line its code: its rank in each row, and `SINGLE` if it lies within `singles`.
#[inline(always)]
fn encode<V: Vector>(vector: V, rows: &[u32], group: &LineList, singles: u32, codes: &mut PerLine) {
    for (lines, codes) in group.vectors().iter().zip(as_vectors_mut(codes)) {
        let lines = vector.load(lines);
        let mut ranks = vector.splat(0);
        for &row in rows {
            let rank = vector.index_of(vector.and(lines, vector.splat(row)));
            ranks = vector.push_index(ranks, rank);
        }
        let is_single = vector.disjoint(lines, vector.splat(!singles));
        let flag = vector.and(is_single, vector.splat(SINGLE));
        *codes = vector.store(vector.or(ranks, flag));
    }
}

/// Gives each line of the group its partners among the lines of `chunk`.
#[inline(always)]
fn find_partners<V: Vector>(vector: V, group: &LineList, chunk: &[u32], partners: &mut PerLine) {
    for (lines, partners) in group.vectors().iter().zip(as_vectors_mut(partners)) {
        let lines = vector.load(lines);
        let mut set = vector.splat(0);
        for &other in chunk.iter().rev() {
            // A test gives −1, so this shifts the set up and appends the result.
            let is_disjoint = vector.disjoint(lines, vector.splat(other));
            set = vector.subtract(vector.add(set, set), is_disjoint);
        }
        *partners = vector.store(set);
    }
}
