//! The few operations on eight 32-bit lanes that the kernel needs, and their portable form.

pub(super) const LANES: usize = 8;

/// Fills the unused lanes of a list. It meets every line more than once, so every test drops it.
const PADDING: u32 = u32::MAX;

/// An instruction set. Holding a value of the type proves that the processor has it.
pub(super) trait Vector: Copy {
    type Lanes: Copy;

    fn load(self, lanes: &[u32; LANES]) -> Self::Lanes;
    fn store(self, lanes: Self::Lanes) -> [u32; LANES];
    fn splat(self, value: u32) -> Self::Lanes;
    fn and(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes;
    fn or(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes;
    fn minus(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes;
    fn add(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes;
    fn subtract(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes;
    /// All ones in the lanes that have no bit in common, and zero in the others.
    fn disjoint(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes;
    /// Moves `packed` up a byte, and puts the index of `single`'s one bit in the low byte.
    fn push_index(self, packed: Self::Lanes, single: Self::Lanes) -> Self::Lanes;
    /// One bit for each lane of a test's result.
    fn bits(self, test: Self::Lanes) -> u8;
    /// Moves the lanes named in `bits` to the front.
    fn compress(self, lanes: Self::Lanes, bits: u8) -> Self::Lanes;
}

/// For each set of lanes, their indices in order.
pub(super) static COMPRESSIONS: [[u32; LANES]; 256] = {
    let mut table = [[0; LANES]; 256];
    let mut bits = 0;
    while bits < 256 {
        let (mut rest, mut place) = (bits, 0);
        while rest != 0 {
            table[bits][place] = rest.trailing_zeros();
            (rest, place) = (rest & (rest - 1), place + 1);
        }
        bits += 1;
    }
    table
};

/// A list that is read and written a vector at a time. `ROOM` includes one vector of padding.
#[derive(Clone)]
pub(super) struct List<const ROOM: usize> {
    items: [u32; ROOM],
    pub len: usize,
}

impl<const ROOM: usize> List<ROOM> {
    pub(super) const EMPTY: Self = Self {
        items: [PADDING; ROOM],
        len: 0,
    };

    pub(super) fn of(items: impl Iterator<Item = u32>) -> Self {
        let mut list = Self::EMPTY;
        for item in items {
            list.items[list.len] = item;
            list.len += 1;
        }
        list
    }

    #[inline(always)]
    pub(super) fn items(&self) -> &[u32] {
        &self.items[..self.len]
    }

    #[inline(always)]
    pub(super) fn vectors(&self) -> &[[u32; LANES]] {
        &self.items.as_chunks().0[..self.len.div_ceil(LANES)]
    }

    /// Becomes the items of `source` that pass the test.
    #[inline(always)]
    pub(super) fn filter<V: Vector, const OTHER: usize>(
        &mut self,
        vector: V,
        source: &List<OTHER>,
        test: impl Test,
    ) {
        let mut len = 0;
        for lanes in source.vectors() {
            let lanes = vector.load(lanes);
            let bits = vector.bits(test.apply(vector, lanes));
            write(vector, &mut self.items, len, vector.compress(lanes, bits));
            len += bits.count_ones() as usize;
        }
        write(vector, &mut self.items, len, vector.splat(PADDING));
        self.len = len;
    }
}

#[inline(always)]
pub(super) fn write<V: Vector>(vector: V, items: &mut [u32], at: usize, lanes: V::Lanes) {
    items[at..at + LANES].copy_from_slice(&vector.store(lanes));
}

/// A test on lines. It is a trait, not a closure, so that it is inlined into the vector code.
pub(super) trait Test: Copy {
    fn apply<V: Vector>(self, vector: V, lines: V::Lanes) -> V::Lanes;
}

/// The lines that share exactly one value with this one.
#[derive(Clone, Copy)]
pub(super) struct Crossing(pub u32);

impl Test for Crossing {
    #[inline(always)]
    fn apply<V: Vector>(self, vector: V, lines: V::Lanes) -> V::Lanes {
        let shared = vector.and(lines, vector.splat(self.0));
        let at_most_one = vector.disjoint(shared, vector.subtract(shared, vector.splat(1)));
        vector.minus(at_most_one, vector.disjoint(shared, shared))
    }
}

/// The lines that have a value of `with`, and none of `without`.
#[derive(Clone, Copy)]
pub(super) struct Apart {
    pub with: u32,
    pub without: u32,
}

impl Test for Apart {
    #[inline(always)]
    fn apply<V: Vector>(self, vector: V, lines: V::Lanes) -> V::Lanes {
        vector.minus(
            vector.disjoint(lines, vector.splat(self.without)),
            vector.disjoint(lines, vector.splat(self.with)),
        )
    }
}

/// Plain Rust, for any processor.
#[derive(Clone, Copy)]
pub(super) struct Portable;

#[inline(always)]
fn each(
    left: [u32; LANES],
    right: [u32; LANES],
    operation: impl Fn(u32, u32) -> u32,
) -> [u32; LANES] {
    std::array::from_fn(|lane| operation(left[lane], right[lane]))
}

impl Vector for Portable {
    type Lanes = [u32; LANES];

    #[inline(always)]
    fn load(self, lanes: &[u32; LANES]) -> Self::Lanes {
        *lanes
    }
    #[inline(always)]
    fn store(self, lanes: Self::Lanes) -> [u32; LANES] {
        lanes
    }
    #[inline(always)]
    fn splat(self, value: u32) -> Self::Lanes {
        [value; LANES]
    }
    #[inline(always)]
    fn and(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes {
        each(left, right, |left, right| left & right)
    }
    #[inline(always)]
    fn or(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes {
        each(left, right, |left, right| left | right)
    }
    #[inline(always)]
    fn minus(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes {
        each(left, right, |left, right| left & !right)
    }
    #[inline(always)]
    fn add(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes {
        each(left, right, u32::wrapping_add)
    }
    #[inline(always)]
    fn subtract(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes {
        each(left, right, u32::wrapping_sub)
    }
    #[inline(always)]
    fn disjoint(self, left: Self::Lanes, right: Self::Lanes) -> Self::Lanes {
        each(left, right, |left, right| {
            u32::from(left & right == 0).wrapping_neg()
        })
    }
    #[inline(always)]
    fn push_index(self, packed: Self::Lanes, single: Self::Lanes) -> Self::Lanes {
        // A power of two has its index in a float's exponent, and that conversion vectorises.
        each(packed, single, |packed, single| {
            packed << 8 | ((single as i32 as f32).to_bits() >> 23).wrapping_sub(127)
        })
    }
    #[inline(always)]
    fn bits(self, test: Self::Lanes) -> u8 {
        (0..LANES).fold(0, |bits, lane| bits | test[lane] & 1 << lane) as u8
    }
    #[inline(always)]
    fn compress(self, lanes: Self::Lanes, bits: u8) -> Self::Lanes {
        COMPRESSIONS[usize::from(bits)].map(|lane| lanes[lane as usize % LANES])
    }
}
