//! Arithmetic modulo a prime: a quick stand-in for fractions, where a rare coincidence is harmless.

const PRIME: u64 = (1 << 31) - 1;

pub(crate) fn residue(value: i128) -> u32 {
    value.rem_euclid(PRIME.into()) as u32
}

pub(crate) fn multiply(left: u32, right: u32) -> u32 {
    (u64::from(left) * u64::from(right) % PRIME) as u32
}

/// Zero has the inverse zero.
pub(crate) fn invert(value: u32) -> u32 {
    (0..31).rev().fold(1, |power, bit| {
        let square = multiply(power, power);
        if (PRIME - 2) >> bit & 1 == 1 {
            multiply(square, value)
        } else {
            square
        }
    })
}

pub(crate) fn dot(left: &[u32], right: &[u32]) -> u32 {
    (left
        .iter()
        .zip(right)
        .map(|(&left, &right)| u64::from(multiply(left, right)))
        .sum::<u64>()
        % PRIME) as u32
}

/// `target` −= `factor` × `source`.
pub(crate) fn subtract_multiple(target: &mut [u32], factor: u32, source: &[u32]) {
    if factor != 0 {
        for (entry, &other) in target.iter_mut().zip(source) {
            *entry = ((u64::from(*entry) + (PRIME - u64::from(factor)) * u64::from(other)) % PRIME)
                as u32;
        }
    }
}
