//! Numbers of any size that each name one of many things, such as the solutions of a puzzle.

use num_bigint::BigUint;
use num_integer::Integer;
use rand::Rng;

/// Takes the lowest digit off a number. So one number names a choice from each of several sets.
pub(crate) fn take_digit<T: Into<BigUint> + TryFrom<BigUint>>(number: &mut BigUint, base: T) -> T {
    let (rest, digit) = number.div_rem(&base.into());
    *number = rest;
    T::try_from(digit)
        .ok()
        .expect("a digit is less than its base")
}

/// Every number below `end` is equally likely. There must be one.
pub(crate) fn random_below(end: &BigUint, random: &mut impl Rng) -> BigUint {
    let words = end.bits().div_ceil(u32::BITS.into());
    let spare_bits = words * u64::from(u32::BITS) - end.bits();
    loop {
        let number = BigUint::new((0..words).map(|_| random.random()).collect()) >> spare_bits;
        if number < *end {
            return number;
        }
    }
}
