//! Splits the values into five columns, given the candidates that cross every row.
//!
//! One candidate is taken from each of four groups, all disjoint. Instead of backtracking, each
//! step runs over a whole list, and a candidate's partners in the last two groups are bit sets.
//!
//! ```text
//! a column's code    bit 31: counts once    bytes 3 to 0: the value's rank in rows 3 to 0
//! a choice           bytes 2 to 0: the candidate's index in groups 2 to 0
//! ```

use super::diagonals::{Matrices, SINGLE};
use super::vector::{LANES, List, Vector, write};

/// A group holds at most 85 lines: the widest set of equal sums in a 5 × 5 × 5 × 5 box.
const GROUP_ROOM: usize = 128;
/// In the same way, a column has at most 44 partners in a group, and two have at most 19.
const PAIR_ROOM: usize = 1 << 12;
/// Room for the 85 × 44 × 19 triples. They and the pairs wait in rings, which never grow: each item
/// that is taken puts back at most one.
const TRIPLE_ROOM: usize = 1 << 17;
/// Three columns leave two values in each row, so at most 6 fourths have the sum.
const MOST_FOURTHS: usize = 6;
/// The candidates that one bit set covers.
const SET: usize = 32;

pub(super) type Group = List<GROUP_ROOM>;
type PerLine = [u32; GROUP_ROOM];

pub(super) struct Columns {
    codes: [PerLine; 4],
    /// For the lines of groups 0 and 1, their partners in group 2.
    thirds: [PerLine; 2],
    /// For the lines of groups 0 to 2, their partners in group 3.
    fourths: [PerLine; 3],
    pairs: Pairs,
    /// Two columns with their partners in groups 2 and 3, and then three with theirs in group 3.
    queue: Box<[[u32; 4]; PAIR_ROOM]>,
    triples: Box<[[u32; 2]; TRIPLE_ROOM]>,
}

struct Pairs {
    choices: [u32; PAIR_ROOM],
    thirds: [u32; PAIR_ROOM],
    fourths: [u32; PAIR_ROOM],
}

/// An array that is never on the stack.
fn zeroed<T: Clone + Default + std::fmt::Debug, const ROOM: usize>() -> Box<[T; ROOM]> {
    vec![T::default(); ROOM]
        .try_into()
        .expect("the length is ROOM")
}

impl Columns {
    pub(super) fn new() -> Self {
        Self {
            codes: [[0; GROUP_ROOM]; 4],
            thirds: [[0; GROUP_ROOM]; 2],
            fourths: [[0; GROUP_ROOM]; 3],
            pairs: Pairs {
                choices: [0; PAIR_ROOM],
                thirds: [0; PAIR_ROOM],
                fourths: [0; PAIR_ROOM],
            },
            queue: zeroed(),
            triples: zeroed(),
        }
    }

    /// Appends every matrix with these rows. Those with a first column within `single` count once.
    #[inline(always)]
    pub(super) fn split<V: Vector>(
        &mut self,
        vector: V,
        rows: [u32; 5],
        groups: &[Group; 4],
        single: u32,
        matrices: &mut Matrices,
    ) {
        encode(vector, rows, &groups[0], single, &mut self.codes[0]);
        for (group, codes) in groups.iter().zip(&mut self.codes).skip(1) {
            encode(vector, rows, group, 0, codes);
        }
        for (fourth_set, fourths) in groups[3].items().chunks(SET).enumerate() {
            for (group, partners) in groups.iter().zip(&mut self.fourths) {
                find_partners(vector, group, fourths, partners);
            }
            for (third_set, thirds) in groups[2].items().chunks(SET).enumerate() {
                for (group, partners) in groups.iter().zip(&mut self.thirds) {
                    find_partners(vector, group, thirds, partners);
                }
                let pairs = self.pair_up(vector, &groups[0], &groups[1]);
                let pairs = self.keep_completable(vector, pairs, third_set * SET, thirds.len());
                let triples = self.add_thirds(pairs, third_set * SET);
                self.add_fourths(triples, fourth_set * SET, matrices);
            }
        }
    }

    /// Lists the disjoint pairs that have partners in both of the other groups.
    #[inline(always)]
    fn pair_up<V: Vector>(&mut self, vector: V, firsts: &Group, seconds: &Group) -> usize {
        let mut len = 0;
        let mut indices = vector.load(&[0, 1 << 8, 2 << 8, 3 << 8, 4 << 8, 5 << 8, 6 << 8, 7 << 8]);
        let partners = self.thirds[1]
            .as_chunks()
            .0
            .iter()
            .zip(self.fourths[1].as_chunks().0);
        for (lines, (thirds, fourths)) in seconds.vectors().iter().zip(partners) {
            let (lines, thirds, fourths) = (
                vector.load(lines),
                vector.load(thirds),
                vector.load(fourths),
            );
            let mut choices = indices;
            for ((&first, &own_thirds), &own_fourths) in firsts
                .items()
                .iter()
                .zip(&self.thirds[0])
                .zip(&self.fourths[0])
            {
                let (own_thirds, own_fourths) =
                    (vector.splat(own_thirds), vector.splat(own_fourths));
                let stuck = vector.or(
                    vector.disjoint(thirds, own_thirds),
                    vector.disjoint(fourths, own_fourths),
                );
                let bits =
                    vector.bits(vector.minus(vector.disjoint(lines, vector.splat(first)), stuck));
                write(
                    vector,
                    &mut self.pairs.choices,
                    len,
                    vector.compress(choices, bits),
                );
                write(
                    vector,
                    &mut self.pairs.thirds,
                    len,
                    vector.compress(vector.and(thirds, own_thirds), bits),
                );
                write(
                    vector,
                    &mut self.pairs.fourths,
                    len,
                    vector.compress(vector.and(fourths, own_fourths), bits),
                );
                len += bits.count_ones() as usize;
                choices = vector.add(choices, vector.splat(1));
            }
            indices = vector.add(indices, vector.splat((LANES as u32) << 8));
        }
        write(vector, &mut self.pairs.thirds, len, vector.splat(0));
        len
    }

    /// Keeps the thirds that leave a fourth, and queues the pairs that have one.
    #[inline(always)]
    fn keep_completable<V: Vector>(
        &mut self,
        vector: V,
        pairs: usize,
        first_third: usize,
        thirds: usize,
    ) -> usize {
        let partners = &self.fourths[2][first_third..][..thirds];
        let vectors = self
            .pairs
            .thirds
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(self.pairs.fourths.as_chunks().0);
        for (thirds, fourths) in vectors.take(pairs.div_ceil(LANES)) {
            let blocked = disjoint_set(vector, vector.load(fourths), partners);
            *thirds = vector.store(vector.minus(vector.load(thirds), blocked));
        }
        let mut len = 0;
        for ((&choice, &thirds), &fourths) in self.pairs.choices[..pairs]
            .iter()
            .zip(&self.pairs.thirds)
            .zip(&self.pairs.fourths)
        {
            self.queue[len % PAIR_ROOM] = [choice, thirds, fourths, 0];
            len += usize::from(thirds != 0);
        }
        len
    }

    /// Takes one third from each pair, and queues the pair again if it has more: no branch to mispredict.
    #[inline(always)]
    fn add_thirds(&mut self, mut len: usize, first_third: usize) -> usize {
        let mut done = 0;
        while done < len {
            let [choice, thirds, fourths, _] = self.queue[done % PAIR_ROOM];
            let (third, rest) = (
                first_third + thirds.trailing_zeros() as usize,
                thirds & thirds.wrapping_sub(1),
            );
            self.triples[done % TRIPLE_ROOM] = [
                choice | (third as u32) << 16,
                fourths & self.fourths[2][third % GROUP_ROOM],
            ];
            self.queue[len % PAIR_ROOM] = [choice, rest, fourths, 0];
            len += usize::from(rest != 0);
            done += 1;
        }
        done
    }

    #[inline(always)]
    fn add_fourths(&mut self, mut len: usize, first_fourth: usize, matrices: &mut Matrices) {
        let mut done = 0;
        let mut columns = matrices.room_for(MOST_FOURTHS * len);
        while done < len {
            let [choice, fourths] = self.triples[done % TRIPLE_ROOM];
            let (fourth, rest) = (
                first_fourth + fourths.trailing_zeros() as usize,
                fourths & fourths.wrapping_sub(1),
            );
            let code = |group: usize, index: usize| self.codes[group][index % GROUP_ROOM];
            let choices = choice as usize;
            let codes = [
                code(0, choices),
                code(1, choices >> 8),
                code(2, choices >> 16),
                code(3, fourth),
            ];
            for (column, code) in columns.iter_mut().zip(codes) {
                column[done] = code;
            }
            self.triples[len % TRIPLE_ROOM] = [choice, rest];
            len += usize::from(rest != 0);
            done += 1;
        }
        matrices.len += done;
    }
}

#[inline(always)]
fn encode<V: Vector>(vector: V, rows: [u32; 5], group: &Group, single: u32, codes: &mut PerLine) {
    for (lines, codes) in group.vectors().iter().zip(codes.as_chunks_mut().0) {
        let lines = vector.load(lines);
        let mut packed = vector.splat(0);
        for row in [rows[3], rows[2], rows[1], rows[0]] {
            packed = vector.push_index(packed, vector.and(lines, vector.splat(row)));
        }
        let flag = vector.and(
            vector.disjoint(lines, vector.splat(!single)),
            vector.splat(SINGLE),
        );
        *codes = vector.store(vector.or(packed, flag));
    }
}

#[inline(always)]
fn find_partners<V: Vector>(vector: V, group: &Group, others: &[u32], partners: &mut PerLine) {
    for (lines, partners) in group.vectors().iter().zip(partners.as_chunks_mut().0) {
        *partners = vector.store(disjoint_set(vector, vector.load(lines), others));
    }
}

/// For each lane, bit k is set if the lane has nothing in common with `others[k]`.
#[inline(always)]
fn disjoint_set<V: Vector>(vector: V, lanes: V::Lanes, others: &[u32]) -> V::Lanes {
    let mut set = vector.splat(0);
    for &other in others.iter().rev() {
        // A test gives −1, so this shifts the set up and appends the result.
        set = vector.subtract(
            vector.add(set, set),
            vector.disjoint(lanes, vector.splat(other)),
        );
    }
    set
}
