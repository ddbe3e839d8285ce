//! The generator's random numbers: SplitMix64, seeded through the hash FNV-1a.
//!
//! They are written out here, in integers alone, so that no new version of a dependency and no
//! platform can change a puzzle.

const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
const FNV_PRIME: u64 = 0x0100_0000_01b3;

const SPLITMIX_INCREMENT: u64 = 0x9e37_79b9_7f4a_7c15;
const SPLITMIX_MULTIPLIERS: [u64; 2] = [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb];

/// The 64-bit FNV-1a hash of a text.
pub fn hash(text: &str) -> u64 {
    let mut hash = FNV_OFFSET;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME);
    }
    hash
}

/// A stream of random numbers.
pub struct Random {
    state: u64,
}

impl Random {
    /// The stream of one puzzle. Each name has its own, so adding a puzzle changes no other.
    pub fn new(seed: u64, name: &str) -> Self {
        Self {
            state: hash(&format!("{seed} {name}")),
        }
    }

    fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_add(SPLITMIX_INCREMENT);
        let mut bits = self.state;
        bits = (bits ^ (bits >> 30)).wrapping_mul(SPLITMIX_MULTIPLIERS[0]);
        bits = (bits ^ (bits >> 27)).wrapping_mul(SPLITMIX_MULTIPLIERS[1]);
        bits ^ (bits >> 31)
    }

    /// A number from 0 to `bound − 1`. The bias is at most `bound` in 2^64.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next()) * bound as u128) >> u64::BITS) as usize
    }

    /// One of the items, which must not be empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// The items in a random order, by Fisher and Yates's shuffle.
    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }

    /// `count` of the items, none twice, in a random order.
    pub fn sample<T>(&mut self, items: impl IntoIterator<Item = T>, count: usize) -> Vec<T> {
        let mut items = self.shuffled(items);
        items.truncate(count);
        items
    }
}
