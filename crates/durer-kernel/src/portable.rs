//! The vector operations in plain Rust, for any processor. The compiler vectorises what it can.

use super::vector::{
    COMPRESSIONS, EXPONENT_BIAS, FRACTION_BITS, INDEX_BITS, LANES, TABLE_LEN, Vector,
};

#[derive(Clone, Copy)]
pub(super) struct Portable;

type Lanes = [u32; LANES];

#[inline(always)]
fn lane_by_lane(left: Lanes, right: Lanes, operation: impl Fn(u32, u32) -> u32) -> Lanes {
    std::array::from_fn(|lane| operation(left[lane], right[lane]))
}

impl Vector for Portable {
    type Lanes = Lanes;

    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Lanes {
        *lanes
    }

    #[inline(always)]
    fn store(self, lanes: Lanes) -> Lanes {
        lanes
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Lanes {
        [value; LANES]
    }

    #[inline(always)]
    fn and(self, left: Lanes, right: Lanes) -> Lanes {
        lane_by_lane(left, right, |left, right| left & right)
    }

    #[inline(always)]
    fn or(self, left: Lanes, right: Lanes) -> Lanes {
        lane_by_lane(left, right, |left, right| left | right)
    }

    #[inline(always)]
    fn and_not(self, left: Lanes, right: Lanes) -> Lanes {
        lane_by_lane(left, right, |left, right| left & !right)
    }

    #[inline(always)]
    fn add(self, left: Lanes, right: Lanes) -> Lanes {
        lane_by_lane(left, right, u32::wrapping_add)
    }

    #[inline(always)]
    fn subtract(self, left: Lanes, right: Lanes) -> Lanes {
        lane_by_lane(left, right, u32::wrapping_sub)
    }

    #[inline(always)]
    fn disjoint(self, left: Lanes, right: Lanes) -> Lanes {
        lane_by_lane(left, right, |left, right| {
            u32::from(left & right == 0).wrapping_neg()
        })
    }

    #[inline(always)]
    fn index_of(self, single: Lanes) -> Lanes {
        single.map(|single| {
            let exponent = (single as i32 as f32).to_bits() >> FRACTION_BITS;
            exponent.wrapping_sub(EXPONENT_BIAS as u32)
        })
    }

    #[inline(always)]
    fn push_index(self, packed: Lanes, index: Lanes) -> Lanes {
        lane_by_lane(packed, index, |packed, index| packed << INDEX_BITS | index)
    }

    #[inline(always)]
    fn look_up(self, table: &[u32; TABLE_LEN], index: Lanes) -> Lanes {
        index.map(|index| table[index as usize % TABLE_LEN])
    }

    #[inline(always)]
    fn bits(self, test: Lanes) -> u8 {
        (0..LANES).fold(0, |bits, lane| bits | (test[lane] & (1 << lane))) as u8
    }

    #[inline(always)]
    fn write_kept(self, items: &mut [u32], at: usize, lanes: Lanes, kept: u8) {
        // The remainder changes nothing, but spares a bounds check.
        let front = COMPRESSIONS[usize::from(kept)].map(|lane| lanes[lane as usize % LANES]);
        self.write(items, at, front);
    }
}
