//! Arithmetic modulo a prime: a quick stand-in for fractions, where a rare coincidence is harmless.
//!
//! Equal fractions have equal residues, and unequal ones nearly always differ. So residues may
//! steer a choice or propose a symmetry, but no answer rests on them.

const PRIME_BITS: u32 = 31;
/// The product of two residues fits 64 bits, with room to add a third.
const PRIME: u64 = (1 << PRIME_BITS) - 1;

pub(crate) fn residue(value: i128) -> u32 {
    value.rem_euclid(PRIME.into()) as u32
}

pub(crate) fn multiply(left: u32, right: u32) -> u32 {
    (u64::from(left) * u64::from(right) % PRIME) as u32
}

/// By Fermat's little theorem, the inverse is the power p − 2. Zero has the inverse zero.
pub(crate) fn invert(value: u32) -> u32 {
    const EXPONENT: u64 = PRIME - 2;
    let mut power = 1;
    for bit in (0..PRIME_BITS).rev() {
        power = multiply(power, power);
        if (EXPONENT >> bit) & 1 == 1 {
            power = multiply(power, value);
        }
    }
    power
}

/// The scalar product, as far as the shorter vector goes.
pub(crate) fn dot(left: &[u32], right: &[u32]) -> u32 {
    let pairs = left.iter().zip(right);
    let products = pairs.map(|(&left, &right)| u64::from(multiply(left, right)));
    (products.sum::<u64>() % PRIME) as u32
}

/// `target` −= `factor` × `source`.
pub(crate) fn subtract_multiple(target: &mut [u32], factor: u32, source: &[u32]) {
    if factor == 0 {
        return;
    }
    let negated = PRIME - u64::from(factor);
    for (entry, &other) in target.iter_mut().zip(source) {
        *entry = ((u64::from(*entry) + negated * u64::from(other)) % PRIME) as u32;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLES: [i128; 6] = [1, -1, 2, 12_345, -(1 << 40) - 7, (1 << 31) - 2];

    #[test]
    fn a_residue_times_its_inverse_is_one() {
        for value in SAMPLES.map(residue) {
            assert_eq!(multiply(value, invert(value)), 1);
        }
        assert_eq!(invert(0), 0);
    }

    #[test]
    fn vector_operations_agree_with_the_integers() {
        let vector = SAMPLES.map(residue);
        let squares = SAMPLES.iter().map(|value| value * value).sum();
        assert_eq!(dot(&vector, &vector), residue(squares));
        for factor in SAMPLES.into_iter().chain([0]) {
            let mut target = vector;
            subtract_multiple(&mut target, residue(factor), &vector);
            assert_eq!(target, SAMPLES.map(|value| residue(value - factor * value)));
        }
    }
}
