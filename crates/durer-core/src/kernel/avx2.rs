//! The kernel's vector operations in AVX2, with POPCNT and BMI. `vector::Portable` is their twin.
#![allow(
    unsafe_code,
    reason = "intrinsics; the portable twin is several times slower"
)]

use std::arch::x86_64::*;

use super::vector::{COMPRESSIONS, LANES, Vector};
use super::{Job, Tally, UnitMasks};

/// Only `detect` makes one.
#[derive(Clone, Copy)]
pub(super) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let bits = is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
        (bits && is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt"))
            .then_some(Self(()))
    }

    /// The whole count is inlined here, so its plain loops get these instructions too.
    pub(super) fn count(self, job: &mut impl Job, unit: UnitMasks) -> Tally {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_features(avx2: Avx2, job: &mut impl Job, unit: UnitMasks) -> Tally {
            job.count(avx2, unit)
        }
        // SAFETY: `self` proves that `detect` found these four features.
        unsafe { with_features(self, job, unit) }
    }
}

macro_rules! operation {
    ($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr) => {
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` proves that the processor has AVX2. No operation takes a pointer, and
            // every bit pattern is valid on both sides of the transmutes.
            unsafe { $body }
        }
    };
}

impl Vector for Avx2 {
    type Lanes = __m256i;

    operation!(load(lanes: &[u32; LANES]) -> __m256i = std::mem::transmute::<[u32; LANES], __m256i>(*lanes));
    operation!(store(lanes: __m256i) -> [u32; LANES] = std::mem::transmute::<__m256i, [u32; LANES]>(lanes));
    operation!(splat(value: u32) -> __m256i = _mm256_set1_epi32(value as i32));
    operation!(and(left: __m256i, right: __m256i) -> __m256i = _mm256_and_si256(left, right));
    operation!(or(left: __m256i, right: __m256i) -> __m256i = _mm256_or_si256(left, right));
    operation!(minus(left: __m256i, right: __m256i) -> __m256i = _mm256_andnot_si256(right, left));
    operation!(add(left: __m256i, right: __m256i) -> __m256i = _mm256_add_epi32(left, right));
    operation!(subtract(left: __m256i, right: __m256i) -> __m256i = _mm256_sub_epi32(left, right));
    operation!(disjoint(left: __m256i, right: __m256i) -> __m256i = {
        _mm256_cmpeq_epi32(_mm256_and_si256(left, right), _mm256_setzero_si256())
    });
    operation!(push_index(packed: __m256i, single: __m256i) -> __m256i = {
        let exponent = _mm256_srli_epi32::<23>(_mm256_castps_si256(_mm256_cvtepi32_ps(single)));
        _mm256_or_si256(_mm256_slli_epi32::<8>(packed), _mm256_sub_epi32(exponent, _mm256_set1_epi32(127)))
    });
    operation!(bits(test: __m256i) -> u8 = _mm256_movemask_ps(_mm256_castsi256_ps(test)) as u8);
    operation!(compress(lanes: __m256i, bits: u8) -> __m256i = {
        let order = std::mem::transmute::<[u32; LANES], __m256i>(COMPRESSIONS[usize::from(bits)]);
        _mm256_permutevar8x32_epi32(lanes, order)
    });
}
