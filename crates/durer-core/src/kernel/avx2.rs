//! The vector operations in AVX2, with POPCNT and BMI. `portable` is their twin.
#![allow(
    unsafe_code,
    reason = "intrinsics; the portable twin is several times slower"
)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::counter::{Found, InnerLoop, Tally, UnitMasks};
use super::vector::{COMPRESSIONS, EXPONENT_BIAS, FRACTION_BITS, LANES, Vector};

/// The proof that the processor has these instructions: only `detect` makes one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        if has_all { Some(Self(())) } else { None }
    }

    /// The whole count is inlined here, so its plain loops get these instructions too.
    pub(super) fn count(
        self,
        inner_loop: &mut impl InnerLoop,
        unit: UnitMasks,
        found: Found,
    ) -> Tally {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_features(
            avx2: Avx2,
            inner_loop: &mut impl InnerLoop,
            unit: UnitMasks,
            found: Found,
        ) -> Tally {
            inner_loop.count(avx2, unit, found)
        }
        // SAFETY: `self` proves that `detect` found these four features.
        unsafe { with_features(self, inner_loop, unit, found) }
    }
}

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

impl Vector for Avx2 {
    type Lanes = __m256i;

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

        fn push_index(packed: __m256i, single: __m256i) -> __m256i {
            let float = _mm256_castps_si256(_mm256_cvtepi32_ps(single));
            let exponent = _mm256_srli_epi32::<FRACTION_BITS>(float);
            let index = _mm256_sub_epi32(exponent, _mm256_set1_epi32(EXPONENT_BIAS));
            _mm256_or_si256(_mm256_slli_epi32::<8>(packed), index)
        }

        fn compress(lanes: __m256i, bits: u8) -> __m256i {
            let shuffle = transmute::<[u32; LANES], __m256i>(COMPRESSIONS[usize::from(bits)]);
            _mm256_permutevar8x32_epi32(lanes, shuffle)
        }
    }
}
