//! The vector operations in WebAssembly's SIMD, as two halves of four lanes. `portable` is their twin.

use std::arch::wasm32::*;

use super::vector::{
    COMPRESSIONS, EXPONENT_BIAS, FRACTION_BITS, INDEX_BITS, LANES, TABLE_LEN, Vector,
};

const HALF: usize = LANES / 2;

/// For each set of a half's lanes, the shuffle of bytes that moves them to the front.
static BYTE_COMPRESSIONS: [v128; 1 << HALF] = {
    let mut table = [u32x4(0, 0, 0, 0); 1 << HALF];
    let mut bits = 0;
    while bits < table.len() {
        let [first, second, third, fourth, ..] = COMPRESSIONS[bits];
        table[bits] = u32x4(
            bytes_of(first),
            bytes_of(second),
            bytes_of(third),
            bytes_of(fourth),
        );
        bits += 1;
    }
    table
};

/// The indices of a lane's four bytes.
const fn bytes_of(lane: u32) -> u32 {
    u32::from_le_bytes([0, 1, 2, 3]) + lane * u32::from_le_bytes([4; 4])
}

/// A module that has SIMD instructions loads only where they run, so there is nothing to detect.
#[derive(Clone, Copy, Debug)]
pub(super) struct Simd128;

type Lanes = [v128; 2];

#[inline(always)]
fn by_halves(left: Lanes, right: Lanes, operation: impl Fn(v128, v128) -> v128) -> Lanes {
    [operation(left[0], right[0]), operation(left[1], right[1])]
}

#[inline(always)]
fn lanes_of(half: v128) -> [u32; HALF] {
    [
        u32x4_extract_lane::<0>(half),
        u32x4_extract_lane::<1>(half),
        u32x4_extract_lane::<2>(half),
        u32x4_extract_lane::<3>(half),
    ]
}

impl Vector for Simd128 {
    type Lanes = Lanes;

    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load(self, lanes: &[u32; LANES]) -> Lanes {
        [
            u32x4(lanes[0], lanes[1], lanes[2], lanes[3]),
            u32x4(lanes[4], lanes[5], lanes[6], lanes[7]),
        ]
    }

    #[inline(always)]
    fn store(self, [low, high]: Lanes) -> [u32; LANES] {
        let mut lanes = [0; LANES];
        lanes[..HALF].copy_from_slice(&lanes_of(low));
        lanes[HALF..].copy_from_slice(&lanes_of(high));
        lanes
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Lanes {
        [u32x4_splat(value); 2]
    }

    #[inline(always)]
    fn and(self, left: Lanes, right: Lanes) -> Lanes {
        by_halves(left, right, |left, right| v128_and(left, right))
    }

    #[inline(always)]
    fn or(self, left: Lanes, right: Lanes) -> Lanes {
        by_halves(left, right, |left, right| v128_or(left, right))
    }

    #[inline(always)]
    fn and_not(self, left: Lanes, right: Lanes) -> Lanes {
        by_halves(left, right, |left, right| v128_andnot(left, right))
    }

    #[inline(always)]
    fn add(self, left: Lanes, right: Lanes) -> Lanes {
        by_halves(left, right, |left, right| u32x4_add(left, right))
    }

    #[inline(always)]
    fn subtract(self, left: Lanes, right: Lanes) -> Lanes {
        by_halves(left, right, |left, right| u32x4_sub(left, right))
    }

    #[inline(always)]
    fn disjoint(self, left: Lanes, right: Lanes) -> Lanes {
        by_halves(left, right, |left, right| {
            u32x4_eq(v128_and(left, right), u32x4_splat(0))
        })
    }

    #[inline(always)]
    fn index_of(self, single: Lanes) -> Lanes {
        by_halves(single, self.splat(EXPONENT_BIAS as u32), |single, bias| {
            let exponent = u32x4_shr(f32x4_convert_i32x4(single), FRACTION_BITS as u32);
            u32x4_sub(exponent, bias)
        })
    }

    #[inline(always)]
    fn push_index(self, packed: Lanes, index: Lanes) -> Lanes {
        by_halves(packed, index, |packed, index| {
            v128_or(u32x4_shl(packed, INDEX_BITS as u32), index)
        })
    }

    #[inline(always)]
    fn look_up(self, table: &[u32; TABLE_LEN], index: Lanes) -> Lanes {
        let mut lanes = self.store(self.and(index, self.splat(TABLE_LEN as u32 - 1)));
        for lane in &mut lanes {
            *lane = table[*lane as usize % TABLE_LEN];
        }
        self.load(&lanes)
    }

    #[inline(always)]
    fn bits(self, [low, high]: Lanes) -> u8 {
        i16x8_bitmask(i16x8_narrow_i32x4(low, high))
    }

    #[inline(always)]
    fn write_kept(self, items: &mut [u32], at: usize, [low, high]: Lanes, kept: u8) {
        let items = &mut items[at..at + LANES];
        let (low_kept, high_kept) = (usize::from(kept) % (1 << HALF), usize::from(kept) >> HALF);
        let low = u8x16_swizzle(low, BYTE_COMPRESSIONS[low_kept]);
        let high = u8x16_swizzle(high, BYTE_COMPRESSIONS[high_kept]);
        items[..HALF].copy_from_slice(&lanes_of(low));
        items[low_kept.count_ones() as usize..][..HALF].copy_from_slice(&lanes_of(high));
    }
}
