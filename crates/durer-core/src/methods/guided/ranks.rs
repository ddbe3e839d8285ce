//! Up to 64 values as the bits of a mask, and the tables that answer questions about them at once.
//!
//! Bit k stands for the k-th smallest value. The copies of a value are taken from the top, so its
//! lowest bit tells whether any is left.
//!
//! Where two cells must have a given sum or difference, each value has at most one partner, and
//! partners rise or fall with their values. So gathering the partners' bits, and scattering them
//! over the values' own, tells which values have a partner left:
//!
//! ```text
//! values      1  2  4  5  7      the partner is 3 more
//! own         1  1  1  0  0      1, 2 and 4 have one,
//! partners    0  0  1  1  1      namely 4, 5 and 7
//! unused      1  1  1  0  1      gathers to 1 0 1
//! result      1  0  1  0  0      so 1 and 4 remain
//! ```
//!
//! For a sum, the partners fall, and are gathered from the mask in reverse.

use fearless_simd::Simd;

use super::lanes::bits;

pub(crate) const MOST_VALUES: usize = u64::BITS as usize;

#[derive(Clone, Copy, Default)]
struct Matching {
    own: u64,
    partners: u64,
}

/// A table by an integer of either sign. Past its ends it has the default.
struct Centred<T> {
    entries: Vec<T>,
    reach: i32,
}

impl<T: Copy + Default> Centred<T> {
    fn new(reach: i32) -> Self {
        Self {
            entries: vec![T::default(); 2 * reach as usize + 2],
            reach,
        }
    }

    fn entry(&mut self, index: i32) -> &mut T {
        &mut self.entries[(index + self.reach) as usize]
    }

    #[inline(always)]
    fn get(&self, index: i32) -> T {
        // A negative place wraps round to a large one, and so comes to the spare entry too.
        let place = index.wrapping_add(self.reach) as u32 as usize;
        self.entries[place.min(self.entries.len() - 1)]
    }
}

/// The unused values.
#[derive(Clone, Copy, Default)]
pub(super) struct UnusedRanks {
    pub mask: u64,
    reversed: u64,
}

impl UnusedRanks {
    #[inline(always)]
    pub(super) fn new(mask: u64) -> Self {
        Self {
            mask,
            reversed: mask.reverse_bits(),
        }
    }
}

pub(super) struct Ranks {
    /// By rank, and then what an empty mask gives.
    pub values: [f32; MOST_VALUES + 1],
    /// Every value.
    pub all: u64,
    /// The lowest copy of each value.
    pub lowest: u64,
    /// By value: its copies.
    copies: Centred<u64>,
    /// By difference, and by sum.
    matchings: [Centred<Matching>; 2],
}

impl Ranks {
    /// The values ascend, and none is larger in size than `reach`.
    pub(super) fn new(values: &[i64], reach: i64) -> Self {
        let reach = reach as i32;
        let mut copies = Centred::<u64>::new(reach);
        let (mut all, mut lowest) = (0, 0);
        for (rank, &value) in values.iter().enumerate() {
            let copies = copies.entry(value as i32);
            lowest |= u64::from(*copies == 0) << rank;
            *copies |= 1 << rank;
            all |= 1 << rank;
        }

        let mut matchings = [(); 2].map(|()| Centred::<Matching>::new(2 * reach));
        for rank in bits(lowest) {
            for other in bits(lowest) {
                let (value, partner) = (values[rank] as i32, values[other] as i32);
                if rank == other && copies.get(value).count_ones() == 1 {
                    continue;
                }
                let by_difference = matchings[0].entry(partner - value);
                by_difference.own |= 1 << rank;
                by_difference.partners |= 1 << other;
                let by_sum = matchings[1].entry(partner + value);
                by_sum.own |= 1 << rank;
                by_sum.partners |= (1u64 << other).reverse_bits();
            }
        }
        Self {
            values: std::array::from_fn(|rank| values.get(rank).map_or(0.0, |&it| it as f32)),
            all,
            lowest,
            copies,
            matchings,
        }
    }

    /// Takes one copy of a value from the mask, and returns whether there was one.
    #[inline(always)]
    pub(super) fn take(&self, unused: &mut u64, value: i32) -> bool {
        let copies = *unused & self.copies.get(value);
        *unused ^= copies & !(copies >> 1);
        copies != 0
    }

    /// The values v for which `offset` − v is unused, if `is_sum`, or else `offset` + v.
    #[inline(always)]
    pub(super) fn with_partner<S: Simd>(
        &self,
        simd: S,
        unused: UnusedRanks,
        offset: i32,
        is_sum: bool,
    ) -> u64 {
        let Matching { own, partners } = self.matchings[usize::from(is_sum)].get(offset);
        let mask = if is_sum { unused.reversed } else { unused.mask };
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = simd.level().as_avx2() {
            return move_bits_by_bmi(avx2, mask, partners, own);
        }
        let _ = simd;
        move_bits(mask, partners, own)
    }
}

/// Takes the bits of `mask` at the places in `from`, and puts them at those in `to`, in order.
#[inline(always)]
fn move_bits(mask: u64, from: u64, to: u64) -> u64 {
    let mut moved = 0;
    for (from, to) in bits(from).zip(bits(to)) {
        moved |= (mask >> from & 1) << to;
    }
    moved
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// The twin of `move_bits`, in two instructions.
    #[inline]
    fn move_bits_by_bmi(avx2: Avx2, mask: u64, from: u64, to: u64) -> u64 {
        use std::arch::x86_64::{_pdep_u64, _pext_u64};
        _pdep_u64(_pext_u64(mask, from), to)
    }
);
