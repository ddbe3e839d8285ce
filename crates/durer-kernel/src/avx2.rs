//! The vector operations in AVX2, with POPCNT and BMI, and perhaps AVX-512. `portable` is their twin.
#![allow(
    unsafe_code,
    reason = "intrinsics; the portable twin is several times slower"
)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::vector::{
    Bits, COMPRESSIONS, EXPONENT_BIAS, FRACTION_BITS, INDEX_BITS, LANES, TABLE_LEN, Vector,
};

/// The proof that the processor has these instructions: only `detect` makes one. If it is `WIDE`,
/// the processor has AVX-512 too, and plain loops are compiled for vectors twice as wide.
#[derive(Clone, Copy, Debug)]
pub struct Avx2<const WIDE: bool>(());

impl<const WIDE: bool> Avx2<WIDE> {
    pub(super) fn detect() -> Option<Self> {
        let has_avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        let has_avx512 = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl");
        (has_avx2 && (has_avx512 || !WIDE)).then_some(Self(()))
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
#[inline(never)]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl")]
#[inline(never)]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// The truth tables of a sum of three bits: its low digit, and its carry.
const ODD: i32 = 0b1001_0110;
const MAJORITY: i32 = 0b1110_1000;

/// Makes each function an inlined method whose body may use the intrinsics.
macro_rules! operations {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty { $($body:tt)* })*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` proves that the processor has AVX2. No operation takes a pointer, and
            // every bit pattern is valid on both sides of the transmutes.
            unsafe { $($body)* }
        }
    )*};
}

impl<const WIDE: bool> Vector for Avx2<WIDE> {
    type Lanes = __m256i;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        if WIDE {
            // SAFETY: `self` proves that `detect` found the seven features.
            unsafe { with_avx512(work) }
        } else {
            // SAFETY: `self` proves that `detect` found the four features.
            unsafe { with_avx2(work) }
        }
    }

    #[inline(always)]
    fn add_bits(self, bits: [Bits; 3]) -> [Bits; 2] {
        if WIDE {
            // SAFETY: `self` proves that the processor has AVX-512, and every bit pattern is valid
            // on both sides of the transmutes.
            return unsafe {
                let [first, second, third] = transmute::<[Bits; 3], [__m512i; 3]>(bits);
                transmute::<[__m512i; 2], [Bits; 2]>([
                    _mm512_ternarylogic_epi64::<ODD>(first, second, third),
                    _mm512_ternarylogic_epi64::<MAJORITY>(first, second, third),
                ])
            };
        }
        // SAFETY: `self` proves that the processor has AVX2, and the transmutes are as above.
        unsafe {
            let [first, second, third] = transmute::<[Bits; 3], [[__m256i; 2]; 3]>(bits);
            let (mut digits, mut carries) = (first, first);
            for half in 0..2 {
                let odd = _mm256_xor_si256(first[half], second[half]);
                let both = self.and(first[half], second[half]);
                digits[half] = _mm256_xor_si256(odd, third[half]);
                carries[half] = self.or(both, self.and(odd, third[half]));
            }
            transmute::<[[__m256i; 2]; 2], [Bits; 2]>([digits, carries])
        }
    }

    #[inline(always)]
    fn write_kept(self, items: &mut [u32], at: usize, lanes: __m256i, kept: u8) {
        let shuffle = self.load(&COMPRESSIONS[usize::from(kept)]);
        // SAFETY: `self` proves that the processor has AVX2.
        let front = unsafe { _mm256_permutevar8x32_epi32(lanes, shuffle) };
        self.write(items, at, front);
    }

    operations! {
        fn load(lanes: &[u32; LANES]) -> __m256i { transmute::<[u32; LANES], __m256i>(*lanes) }
        fn store(lanes: __m256i) -> [u32; LANES] { transmute::<__m256i, [u32; LANES]>(lanes) }
        fn splat(value: u32) -> __m256i { _mm256_set1_epi32(value as i32) }
        fn and(left: __m256i, right: __m256i) -> __m256i { _mm256_and_si256(left, right) }
        fn or(left: __m256i, right: __m256i) -> __m256i { _mm256_or_si256(left, right) }
        fn and_not(left: __m256i, right: __m256i) -> __m256i { _mm256_andnot_si256(right, left) }
        fn add(left: __m256i, right: __m256i) -> __m256i { _mm256_add_epi32(left, right) }
        fn subtract(left: __m256i, right: __m256i) -> __m256i { _mm256_sub_epi32(left, right) }
        fn bits(test: __m256i) -> u8 { _mm256_movemask_ps(_mm256_castsi256_ps(test)) as u8 }

        fn disjoint(left: __m256i, right: __m256i) -> __m256i {
            _mm256_cmpeq_epi32(_mm256_and_si256(left, right), _mm256_setzero_si256())
        }

        fn index_of(single: __m256i) -> __m256i {
            let float = _mm256_castps_si256(_mm256_cvtepi32_ps(single));
            let exponent = _mm256_srli_epi32::<FRACTION_BITS>(float);
            _mm256_sub_epi32(exponent, _mm256_set1_epi32(EXPONENT_BIAS))
        }

        fn push_index(packed: __m256i, index: __m256i) -> __m256i {
            _mm256_or_si256(_mm256_slli_epi32::<INDEX_BITS>(packed), index)
        }

        fn look_up(table: &[u32; TABLE_LEN], index: __m256i) -> __m256i {
            // A shuffle reads bits 0 to 2 of the index, and a blend reads the sign.
            let [first, second, third, fourth] = transmute::<[u32; TABLE_LEN], [__m256; 4]>(*table);
            let bit_3 = _mm256_castsi256_ps(_mm256_slli_epi32::<28>(index));
            let bit_4 = _mm256_castsi256_ps(_mm256_slli_epi32::<27>(index));
            let low = _mm256_blendv_ps(
                _mm256_permutevar8x32_ps(first, index),
                _mm256_permutevar8x32_ps(second, index),
                bit_3,
            );
            let high = _mm256_blendv_ps(
                _mm256_permutevar8x32_ps(third, index),
                _mm256_permutevar8x32_ps(fourth, index),
                bit_3,
            );
            _mm256_castps_si256(_mm256_blendv_ps(low, high, bit_4))
        }
    }
}
