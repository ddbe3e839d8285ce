//! Counts the pairs of diagonals in every matrix of a batch at once.
//!
//! Each transversal has a set of the matrices in which it has the magic sum. Sets are added up in
//! every lane at once, with one set for each binary digit, as in Harley and Seal's way to count
//! bits. So the hits of a transversal's 15 partners make a number of four digits. In the lanes where
//! that transversal hits too, it is added to the matrix's pairs.

use super::batch::Word;
use super::fans::Fan;
use super::lane_set::LaneSet;
use super::transversals::{NO_TRANSVERSAL, Transversals};
use crate::vector::Vector;

/// A number in each lane: its three lowest digits, and 8 more for each of `eights` that has it.
#[derive(Default)]
pub(super) struct PairCounts {
    digits: [LaneSet; 3],
    eights: Vec<LaneSet>,
}

impl PairCounts {
    #[inline(always)]
    pub(super) fn count<W: Word>(
        &mut self,
        vector: impl Vector,
        fans: &[Fan],
        transversals: &Transversals<W>,
    ) {
        let mut digits = [LaneSet::default(); 3];
        self.eights.clear();
        for fan in fans {
            let [ones, twos, fours, eights] = add_partners(vector, fan, transversals);
            let shared = *transversals.hits(fan.shared);
            let carry = digits[0].add_both(vector, ones & shared, LaneSet::default());
            let carry = digits[1].add_both(vector, twos & shared, carry);
            let carry = digits[2].add_both(vector, fours & shared, carry);
            // A matrix has about one pair, so this is rare.
            if !(carry | eights & shared).is_empty() {
                self.eights.push(carry);
                self.eights.push(eights & shared);
            }
        }
        self.digits = digits;
    }

    /// The sum over these lanes.
    #[inline(always)]
    pub(super) fn total(&self, lanes: LaneSet) -> u64 {
        let mut total = 0;
        for (place, &digit) in self.digits.iter().enumerate() {
            total += (digit & lanes).len() << place;
        }
        for &eights in &self.eights {
            total += 8 * (eights & lanes).len();
        }
        total
    }

    /// The lanes that have any.
    pub(super) fn any(&self) -> LaneSet {
        let sets = self.digits.iter().chain(&self.eights);
        sets.fold(LaneSet::default(), |any, &set| any | set)
    }
}

/// The digits of the number of partners that hit, from the lowest.
#[inline(always)]
fn add_partners<W: Word>(
    vector: impl Vector,
    Fan { partners, .. }: &Fan,
    transversals: &Transversals<W>,
) -> [LaneSet; 4] {
    // Seven sets add up to three digits, and the 15 partners are 7 + 7 + 1.
    let (first, others) = partners.split_at(7);
    let (second, last) = others.split_at(7);
    let [mut ones, mut twos, mut fours] = add_seven(vector, first, transversals);
    // At order 5, half of the fans are this short.
    if second[0] == NO_TRANSVERSAL {
        return [ones, twos, fours, LaneSet::default()];
    }
    let [more_ones, more_twos, more_fours] = add_seven(vector, second, transversals);
    let carry = ones.add_both(vector, more_ones, *transversals.hits(last[0]));
    let carry = twos.add_both(vector, more_twos, carry);
    let eights = fours.add_both(vector, more_fours, carry);
    [ones, twos, fours, eights]
}

#[inline(always)]
fn add_seven<W: Word>(
    vector: impl Vector,
    partners: &[u16],
    transversals: &Transversals<W>,
) -> [LaneSet; 3] {
    let hits = |place: usize| *transversals.hits(partners[place]);
    let mut ones = hits(0);
    let mut twos = ones.add_both(vector, hits(1), hits(2));
    let carry = ones.add_both(vector, hits(3), hits(4));
    let next_carry = ones.add_both(vector, hits(5), hits(6));
    let fours = twos.add_both(vector, carry, next_carry);
    [ones, twos, fours]
}
