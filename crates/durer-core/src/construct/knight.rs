//! Pandiagonal, associative squares of odd order from 5 up, by knight's moves.
//!
//! Counted from the centre, cell (i, j) has the digits d(i + 2j) and d(i − 2j) in base n, which run
//! from −n/2 to n/2. Along a line an argument takes every residue, except that on a diagonal it moves
//! by 3. So if 3 divides n, the digits in each class modulo 3 are chosen to add up to 0.

#[derive(Clone, Debug)]
pub(super) struct Knight {
    /// An odd function of the residue.
    digits: Vec<isize>,
}

impl Knight {
    pub(super) fn new(order: usize) -> Self {
        let mut digits = vec![0; order];
        let mut unused: Vec<isize> = (0..=order as isize / 2).collect();
        if order.is_multiple_of(3) {
            let start: &[isize] = if order / 3 % 4 == 3 {
                &[1, 2, -3]
            } else {
                &[1, 2, -4, -5, 6]
            };
            let signed =
                (start[start.len() - 1].abs() + 1..).zip([1, -1, -1, 1].into_iter().cycle());
            for (residue, digit) in (1..order).step_by(3).zip(
                start
                    .iter()
                    .copied()
                    .chain(signed.map(|(size, sign)| size * sign)),
            ) {
                (digits[residue], digits[order - residue]) = (digit, -digit);
                unused[digit.unsigned_abs()] = 0;
            }
        }
        let residues =
            (1..=order / 2).filter(|residue| !order.is_multiple_of(3) || residue % 3 == 0);
        for (residue, digit) in residues.zip(unused.into_iter().filter(|&digit| digit != 0)) {
            (digits[residue], digits[order - residue]) = (digit, -digit);
        }
        Self { digits }
    }

    #[inline]
    pub(super) fn cell(&self, row: usize, column: usize) -> usize {
        let order = self.digits.len();
        let (down, across) = (row + order - order / 2, 2 * (column + order - order / 2));
        let (high, low) = (
            self.digits[(down + across) % order],
            self.digits[(down + 4 * order - across) % order],
        );
        (order * order)
            .div_ceil(2)
            .wrapping_add_signed(order as isize * high + low)
    }
}
