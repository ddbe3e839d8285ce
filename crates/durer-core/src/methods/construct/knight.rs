//! Pandiagonal, associative squares of odd order from 5 up, by knight's moves.
//!
//! Counted from the centre, cell (i, j) has the digits d(i + 2j) and d(i − 2j) in base n, which run
//! from −n/2 to n/2. Along a line an argument takes every residue, except that on a diagonal it
//! moves by 3. So if 3 divides n, the digits in each class modulo 3 are chosen to add up to 0.

#[derive(Clone, Debug)]
pub(super) struct Knight {
    /// The function d, by residue. It is odd, which makes the square associative.
    digits: Vec<isize>,
}

impl Knight {
    pub(super) fn new(order: usize) -> Self {
        let mut digits = vec![0; order];
        let mut is_used = vec![false; order / 2 + 1];
        if order.is_multiple_of(3) {
            // Class 2 gets the opposites of class 1, and class 0 holds its own opposites.
            for (residue, digit) in (1..order).step_by(3).zip(cancelling_digits(order / 3)) {
                digits[residue] = digit;
                digits[order - residue] = -digit;
                is_used[digit.unsigned_abs()] = true;
            }
        }
        let open = (1..=order / 2).filter(|residue| !order.is_multiple_of(3) || residue % 3 == 0);
        let unused = (1..=order / 2).filter(|&size| !is_used[size]);
        for (residue, size) in open.zip(unused) {
            digits[residue] = size as isize;
            digits[order - residue] = -(size as isize);
        }
        Self { digits }
    }

    #[inline]
    pub(super) fn cell(&self, row: usize, column: usize) -> usize {
        let order = self.digits.len();
        // Multiples of the order keep the arguments positive, and change no residue.
        let down = row + order - order / 2;
        let across = 2 * (column + order - order / 2);
        let high = self.digits[(down + across) % order];
        let low = self.digits[(down + 4 * order - across) % order];
        let mean = (order * order).div_ceil(2);
        mean.wrapping_add_signed(order as isize * high + low)
    }
}

/// An odd number of digits, at least 3, that differ in size and add up to 0: three or five to
/// start with, and then runs of four.
fn cancelling_digits(count: usize) -> Vec<isize> {
    let mut digits: Vec<isize> = if count % 4 == 3 {
        vec![1, 2, -3]
    } else {
        vec![1, 2, -4, -5, 6]
    };
    while digits.len() < count {
        let size = digits[digits.len() - 1].abs() + 1;
        digits.extend([size, -(size + 1), -(size + 2), size + 3]);
    }
    digits
}
