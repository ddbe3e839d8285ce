//! Sets of values as the bits of one integer.

use num_traits::{PrimInt, WrappingSub};

pub(super) trait ValueSet: PrimInt + WrappingSub + Send + Sync + 'static {
    const BITS: usize = 8 * size_of::<Self>();

    fn of(member: usize) -> Self {
        Self::one() << member
    }

    /// The set of all that are less than `end`.
    fn below(end: usize) -> Self {
        (0..end).map(Self::of).fold(Self::zero(), Self::bitor)
    }

    fn has(self, member: usize) -> bool {
        self & Self::of(member) != Self::zero()
    }

    /// It must not be empty, here or for `greatest`.
    fn least(self) -> usize {
        self.trailing_zeros() as usize
    }

    fn greatest(self) -> usize {
        Self::BITS - 1 - self.leading_zeros() as usize
    }

    fn without_least(self) -> Self {
        self & self.wrapping_sub(&Self::one())
    }

    fn is_single(self) -> bool {
        !self.is_zero() & self.without_least().is_zero()
    }

    /// In ascending order.
    fn members(self) -> impl Iterator<Item = usize> {
        let all = std::iter::successors(Some(self), |rest| Some(rest.without_least()));
        all.take_while(|rest| !rest.is_zero()).map(Self::least)
    }
}

impl ValueSet for u64 {}
impl ValueSet for u128 {}

/// The member of `wanted` that the fewest of the sets hold, and how many do. Of several, it is the
/// greatest. `wanted` must not be empty.
///
/// All the members are counted at once: digit k of each one's count is its bit in `digits[k]`.
pub(super) fn rarest<M: ValueSet>(sets: &[M], wanted: M) -> (usize, usize) {
    let mut digits = [M::zero(); u32::BITS as usize];
    let length = (sets.len() | 3).ilog2() as usize + 1;
    let (mut ones, mut twos) = (M::zero(), M::zero());
    let mut add_four = |four: [M; 4]| {
        let first = add(&mut ones, four[0], four[1]);
        let second = add(&mut ones, four[2], four[3]);
        let mut carry = add(&mut twos, first, second);
        for digit in &mut digits[2..length] {
            carry = add(digit, carry, M::zero());
        }
    };
    let (fours, rest) = sets.as_chunks();
    for &four in fours {
        add_four(four);
    }
    add_four(std::array::from_fn(|it| {
        rest.get(it).copied().unwrap_or(M::zero())
    }));
    (digits[0], digits[1]) = (ones, twos);

    let (mut rarest, mut count) = (wanted, 0);
    for &digit in digits[..length].iter().rev() {
        let lower = rarest & !digit;
        count = 2 * count + usize::from(lower.is_zero());
        rarest = if lower.is_zero() { rarest } else { lower };
    }
    (rarest.greatest(), count)
}

/// Adds two bits to a digit in each place, and returns the carries.
#[inline(always)]
fn add<M: ValueSet>(digit: &mut M, one: M, other: M) -> M {
    let odd = *digit ^ one;
    let carry = *digit & one | odd & other;
    *digit = odd ^ other;
    carry
}
