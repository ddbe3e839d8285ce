//! Rows of floats, eight to a vector. Every instruction set rounds these operations alike, so a
//! search takes the same course on any processor.

use std::f32::consts::LN_2;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

pub(super) const LANES: usize = 8;
pub(super) type Lanes = [f32; LANES];

/// An `f32` holds its exponent above this many bits of fraction.
const FRACTION_BITS: u32 = 23;
const BITS_OF_ONE: i32 = 1f32.to_bits() as i32;
/// The natural logarithm of the factor by which a float grows, on average, when its bits grow by 1.
const LN_PER_BIT: f32 = LN_2 / (1 << FRACTION_BITS) as f32;

/// The vectors that hold this many floats.
pub(super) fn vectors_for(floats: usize) -> usize {
    floats.div_ceil(LANES)
}

/// The floats in vectors, of which the last is filled up with `padding`.
pub(super) fn packed(floats: impl IntoIterator<Item = f32>, padding: f32) -> Vec<Lanes> {
    let mut floats: Vec<f32> = floats.into_iter().collect();
    floats.resize(vectors_for(floats.len()) * LANES, padding);
    floats.as_chunks().0.to_vec()
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x8<S> {
    f32x8::load_array_ref(simd, lanes)
}

/// Over the length of the shorter row.
#[inline(always)]
pub(super) fn dot<S: Simd>(simd: S, one: &[Lanes], other: &[Lanes]) -> f32 {
    let mut sum = f32x8::splat(simd, 0.0);
    for (one, other) in one.iter().zip(other) {
        sum += load(simd, one) * load(simd, other);
    }
    sum.reduce_sum()
}

/// Writes `row` − `factor` × `other` to `result`, over the length of the shortest.
#[inline(always)]
pub(super) fn subtract_multiple<S: Simd>(
    simd: S,
    result: &mut [Lanes],
    row: &[Lanes],
    factor: f32,
    other: &[Lanes],
) {
    for ((result, row), other) in result.iter_mut().zip(row).zip(other) {
        *result = (load(simd, row) - load(simd, other) * factor).to_array();
    }
}

/// The natural logarithm of positive numbers, to within 0.001.
///
/// Read as an integer, a float is its binary logarithm, but straight between the powers of two.
/// A cubic in the fraction puts the bend back.
#[inline(always)]
pub(super) fn ln<S: Simd>(numbers: f32x8<S>) -> f32x8<S> {
    const BEND: [f32; 2] = [0.2932, -0.1085];
    let bits: i32x8<S> = numbers.bitcast();
    let mantissa: f32x8<S> = (bits & ((1 << FRACTION_BITS) - 1) | BITS_OF_ONE).bitcast();
    let fraction = mantissa - 1.0;
    let bend = (fraction - fraction * fraction) * (fraction * BEND[1] + BEND[0]);
    rough_ln(numbers) + bend
}

/// Like [`ln`], but up to 0.06 too low.
#[inline(always)]
pub(super) fn rough_ln<S: Simd>(numbers: f32x8<S>) -> f32x8<S> {
    let bits: i32x8<S> = numbers.bitcast();
    (bits - BITS_OF_ONE).to_float::<f32x8<S>>() * LN_PER_BIT
}

/// [`rough_ln`] of one number.
#[inline(always)]
pub(super) fn rough_ln_of(number: f32) -> f32 {
    (number.to_bits() as i32 - BITS_OF_ONE) as f32 * LN_PER_BIT
}

/// The nearest integer to a number within ±2^22. Adding 1.5 × 2^23 leaves it in the low bits, which
/// is quicker than a cast.
#[inline(always)]
pub(super) fn nearest_integer(number: f32) -> i32 {
    const SHIFTER: f32 = (3 << (FRACTION_BITS - 1)) as f32;
    ((number + SHIFTER).to_bits() as i32).wrapping_sub(SHIFTER.to_bits() as i32)
}

/// The indices of a mask's bits, from the lowest.
#[inline(always)]
pub(super) fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let lowest = mask.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(lowest)
    })
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn the_shortcuts_are_as_close_as_they_claim() {
        for step in 1..5000 {
            let number = (step as f32 * 0.37).powi(2);
            let close = dispatch!(Level::new(), simd => ln(f32x8::splat(simd, number))[0]);
            assert!((close - number.ln()).abs() < 0.001, "{number}");
            assert!((-0.0001..0.06).contains(&(number.ln() - rough_ln_of(number))));
            assert_eq!(nearest_integer(-number), -number.round_ties_even() as i32);
        }
    }
}
