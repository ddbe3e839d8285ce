//! The vector operations in ARM's NEON, as two halves of four lanes. `portable` is their twin.
#![allow(unsafe_code, reason = "intrinsics")]

use std::arch::aarch64::*;
use std::mem::transmute;

use super::vector::{COMPRESSIONS, INDEX_BITS, LANES, TABLE_LEN, Vector};

/// This file is compiled only for targets that always have NEON, so there is nothing to detect.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neon;

type Lanes = [uint32x4_t; 2];

/// Each lane's own bit in a byte.
const LANE_BITS: [u32; LANES] = [1, 2, 4, 8, 16, 32, 64, 128];
/// A lane's index times the first, plus the second, is the indices of its four bytes.
const BYTES_PER_LANE: u32 = u32::from_le_bytes([4; 4]);
const BYTE_OFFSETS: u32 = u32::from_le_bytes([0, 1, 2, 3]);
/// One instruction looks up in this many bytes, which are half a table.
const BYTES_PER_LOOK_UP: u8 = 64;

/// Makes each function an inlined method whose body may use the intrinsics.
macro_rules! operations {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty { $($body:tt)* })*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: The target has NEON. No operation takes a pointer, and every bit pattern is
            // valid on both sides of the transmutes.
            unsafe { $($body)* }
        }
    )*};
}

#[inline(always)]
fn by_halves(
    left: Lanes,
    right: Lanes,
    operation: impl Fn(uint32x4_t, uint32x4_t) -> uint32x4_t,
) -> Lanes {
    [operation(left[0], right[0]), operation(left[1], right[1])]
}

impl Neon {
    operations! {
        fn bytes_of(lanes: uint32x4_t) -> uint8x16_t {
            vreinterpretq_u8_u32(vmlaq_n_u32(vdupq_n_u32(BYTE_OFFSETS), lanes, BYTES_PER_LANE))
        }
        fn shuffled(lanes: Lanes, sources: Lanes) -> Lanes {
            let table = transmute::<Lanes, uint8x16x2_t>(lanes);
            sources.map(|half| vreinterpretq_u32_u8(vqtbl2q_u8(table, Neon.bytes_of(half))))
        }
    }
}

impl Vector for Neon {
    type Lanes = Lanes;

    #[inline(never)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    operations! {
        fn load(lanes: &[u32; LANES]) -> Lanes { transmute::<[u32; LANES], Lanes>(*lanes) }
        fn store(lanes: Lanes) -> [u32; LANES] { transmute::<Lanes, [u32; LANES]>(lanes) }
        fn splat(value: u32) -> Lanes { [vdupq_n_u32(value); 2] }
        fn and(left: Lanes, right: Lanes) -> Lanes {
            by_halves(left, right, |left, right| vandq_u32(left, right))
        }
        fn or(left: Lanes, right: Lanes) -> Lanes {
            by_halves(left, right, |left, right| vorrq_u32(left, right))
        }
        fn and_not(left: Lanes, right: Lanes) -> Lanes {
            by_halves(left, right, |left, right| vbicq_u32(left, right))
        }
        fn add(left: Lanes, right: Lanes) -> Lanes {
            by_halves(left, right, |left, right| vaddq_u32(left, right))
        }
        fn subtract(left: Lanes, right: Lanes) -> Lanes {
            by_halves(left, right, |left, right| vsubq_u32(left, right))
        }
        fn disjoint(left: Lanes, right: Lanes) -> Lanes {
            by_halves(left, right, |left, right| vceqzq_u32(vandq_u32(left, right)))
        }
        fn index_of(single: Lanes) -> Lanes {
            single.map(|half| vsubq_u32(vdupq_n_u32(u32::BITS - 1), vclzq_u32(half)))
        }
        fn push_index(packed: Lanes, index: Lanes) -> Lanes {
            by_halves(packed, index, |packed, it| vorrq_u32(vshlq_n_u32::<INDEX_BITS>(packed), it))
        }
        fn look_up(table: &[u32; TABLE_LEN], index: Lanes) -> Lanes {
            let [lower, upper] = transmute::<[u32; TABLE_LEN], [uint8x16x4_t; 2]>(*table);
            index.map(|half| {
                let bytes = Neon.bytes_of(vandq_u32(half, vdupq_n_u32(TABLE_LEN as u32 - 1)));
                // An index that is out of range leaves its byte as it was.
                let in_upper = vsubq_u8(bytes, vdupq_n_u8(BYTES_PER_LOOK_UP));
                vreinterpretq_u32_u8(vqtbx4q_u8(vqtbl4q_u8(lower, bytes), upper, in_upper))
            })
        }
        fn bits(test: Lanes) -> u8 {
            let [low, high] = Neon.and(test, Neon.load(&LANE_BITS));
            vaddvq_u32(vorrq_u32(low, high)) as u8
        }
    }

    #[inline(always)]
    fn write_kept(self, items: &mut [u32], at: usize, lanes: Lanes, kept: u8) {
        let sources = self.load(&COMPRESSIONS[usize::from(kept)]);
        self.write(items, at, self.shuffled(lanes, sources));
    }
}
