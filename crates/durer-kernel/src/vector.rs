//! The few operations on eight 32-bit lanes that the kernels need.
//!
//! A test gives all ones in the lanes that pass, and zero in the others. Filtering a vector takes
//! three steps and no branch:
//!
//! ```text
//! lane          0   1   2   3   4   5   6   7
//! lanes         a   b   c   d   e   f   g   h
//! a test        0  −1   0   0  −1  −1   0   0
//! bits          0   1   0   0   1   1   0   0     one byte, with lane 0 in its lowest bit
//! write_kept    b   e   f   ?   ?   ?   ?   ?     the next vector is written over the rest
//! ```

pub(super) const LANES: usize = 8;

/// An `f32` holds its exponent above this many bits of fraction, and with this bias added.
pub(super) const FRACTION_BITS: i32 = 23;
pub(super) const EXPONENT_BIAS: i32 = 127;
/// Enough for the index of any bit of a lane.
pub(super) const INDEX_BITS: i32 = 5;
/// A table has an entry for each such index.
pub(super) const TABLE_LEN: usize = 1 << INDEX_BITS;

/// One bit for each matrix of a batch. Sixteen of these must about fit in the registers.
#[cfg(not(target_feature = "simd128"))]
pub(super) type Bits = [u64; 8];
#[cfg(target_feature = "simd128")]
pub(super) type Bits = [u64; 2];

/// An instruction set. Holding a value of the type proves that the processor has it.
pub trait Vector: Copy + Send {
    type Lanes: Copy;

    /// Does the work in a function of its own that is compiled for the instruction set, so that
    /// its plain loops get the instructions too. The closure must be `#[inline(always)]`.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
    fn load(self, lanes: &[u32; LANES]) -> Self::Lanes;
    fn store(self, lanes: Self::Lanes) -> [u32; LANES];
    /// The value in every lane.
    fn splat(self, value: u32) -> Self::Lanes;
    fn and(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes;
    fn or(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes;
    /// The bits of `left` that are not in `right`.
    fn and_not(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes;
    /// Wraps round, as does `subtract`.
    fn add(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes;
    fn subtract(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes;
    /// The test that two lanes have no bit in common.
    fn disjoint(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes;
    /// The index of `single`'s one bit, in the lowest `INDEX_BITS` bits. Only the index 31 sets
    /// any others.
    ///
    /// A power of two has its index in a float's exponent, and vectors can convert to floats even
    /// where they cannot count zeros.
    fn index_of(self, single: Self::Lanes) -> Self::Lanes;
    /// Moves `packed` up by `INDEX_BITS`, and puts `index` below it.
    fn push_index(self, packed: Self::Lanes, index: Self::Lanes) -> Self::Lanes;
    /// The entry that the lowest `INDEX_BITS` bits of each lane name.
    fn look_up(self, table: &[u32; TABLE_LEN], index: Self::Lanes) -> Self::Lanes;
    /// One bit for each lane of a test's result.
    fn bits(self, test: Self::Lanes) -> u8;
    /// Writes the lanes named in `kept` from `at` on. The rest of those eight items are spoilt.
    fn write_kept(self, items: &mut [u32], at: usize, lanes: Self::Lanes, kept: u8);
    /// Adds three bits in each place, and returns the low digits and the carries.
    #[inline(always)]
    fn add_bits(self, [first, second, third]: [Bits; 3]) -> [Bits; 2] {
        let (mut digits, mut carries) = (Bits::default(), Bits::default());
        for word in 0..digits.len() {
            let odd = first[word] ^ second[word];
            digits[word] = odd ^ third[word];
            carries[word] = first[word] & second[word] | odd & third[word];
        }
        [digits, carries]
    }

    /// One bit for each lane that is not 0.
    #[inline(always)]
    fn nonzero(self, lanes: Self::Lanes) -> u8 {
        !self.bits(self.disjoint(lanes, lanes))
    }

    /// The eight items from `at` on.
    #[inline(always)]
    fn read(self, items: &[u32], at: usize) -> Self::Lanes {
        self.load(items[at..at + LANES].try_into().expect("there are eight"))
    }

    /// Overwrites the eight items from `at` on.
    #[inline(always)]
    fn write(self, items: &mut [u32], at: usize, lanes: Self::Lanes) {
        items[at..at + LANES].copy_from_slice(&self.store(lanes));
    }
}

/// For each set of lanes, their indices in order: the shuffle that moves them to the front.
pub(super) static COMPRESSIONS: [[u32; LANES]; 1 << LANES] = {
    let mut table = [[0; LANES]; 1 << LANES];
    let mut bits = 0;
    while bits < table.len() {
        let mut rest = bits;
        let mut place = 0;
        while rest != 0 {
            table[bits][place] = rest.trailing_zeros();
            rest &= rest - 1;
            place += 1;
        }
        bits += 1;
    }
    table
};
