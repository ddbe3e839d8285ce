//! Subset sum by meeting in the middle (Horowitz and Sahni).
//!
//! The sums of one half's subsets go into a hash table, and each subset of the other half looks up
//! what it lacks. So k items cost 2^(k/2) steps, and only as many are taken as should be enough.
//! A subset that is returned has the sum, but one that exists may be missed.

/// The items taken. The subsets of half the most must fit the table's `u16`.
const FEWEST_ITEMS: usize = 10;
const MOST_ITEMS: usize = 28;
/// Items are taken until more than this many subsets are expected to hit the target.
const EXPECTED_HITS: f64 = 3.0;
/// √(2π), roughly, as in the normal density.
const ROOT_TWO_PI: f64 = 2.5;
/// The table has 2 to this power slots for each subset, so that few collide.
const SPARE_SLOT_BITS: usize = 2;
/// 2^64 over the golden ratio, for Fibonacci hashing.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// Keeps its buffers from one call to the next.
#[derive(Default)]
pub(super) struct SubsetSum {
    items: Vec<i64>,
    /// For each half of the items, the sum of each subset, by its bits.
    left_sums: Vec<i64>,
    right_sums: Vec<i64>,
    /// A hash table of the left half's subsets. A collision loses one, which only costs a chance.
    slots: Vec<u16>,
}

impl SubsetSum {
    /// A subset with the target sum, in which bit k stands for item k. The smallest items should
    /// come first. The work is added to `steps`.
    pub(super) fn find(
        &mut self,
        items: impl Iterator<Item = i64>,
        target: i64,
        steps: &mut u64,
    ) -> Option<u32> {
        self.take_enough(items, target);
        let (left, right) = self.items.split_at(self.items.len() / 2);
        list_sums(left, &mut self.left_sums);
        list_sums(right, &mut self.right_sums);
        *steps += (self.left_sums.len() + self.right_sums.len()) as u64;

        let slot_bits = left.len() + SPARE_SLOT_BITS;
        let dropped_bits = u64::BITS as usize - slot_bits;
        let slot = |sum: i64| ((sum as u64).wrapping_mul(GOLDEN) >> dropped_bits) as usize;
        self.slots.clear();
        self.slots.resize(1 << slot_bits, 0);
        for (left_subset, &sum) in self.left_sums.iter().enumerate() {
            self.slots[slot(sum)] = left_subset as u16;
        }
        for (right_subset, sum) in self.right_sums.iter().enumerate() {
            let lack = target - sum;
            let left_subset = usize::from(self.slots[slot(lack)]);
            if self.left_sums[left_subset] == lack {
                return Some((right_subset << left.len() | left_subset) as u32);
            }
        }
        None
    }

    /// A random subset's sum is about normal, which tells how many subsets should hit the target.
    fn take_enough(&mut self, items: impl Iterator<Item = i64>, target: i64) {
        self.items.clear();
        if target == 0 {
            // The empty subset will do.
            return;
        }
        let mut mean = 0.0;
        // It starts above zero, so that items of 0 cause no division by it.
        let mut variance = 1.0f64;
        for item in items.take(MOST_ITEMS) {
            self.items.push(item);
            mean += item as f64 / 2.0;
            variance += (item as f64).powi(2) / 4.0;
            let miss = target as f64 - mean;
            let density =
                (-miss.powi(2) / (2.0 * variance)).exp() / (ROOT_TWO_PI * variance.sqrt());
            let subsets = f64::from(1 << self.items.len());
            if self.items.len() >= FEWEST_ITEMS && density * subsets > EXPECTED_HITS {
                break;
            }
        }
    }
}

/// Each item doubles the list: the subsets without it, and then the same with it.
fn list_sums(items: &[i64], sums: &mut Vec<i64>) {
    sums.clear();
    sums.push(0);
    for item in items {
        let without = sums.len();
        sums.extend_from_within(..);
        for sum in &mut sums[without..] {
            *sum += item;
        }
    }
}
