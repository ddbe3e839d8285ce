//! Subset sum by meeting in the middle.

const MOST_ITEMS: usize = 28;

/// Keeps its buffers from one call to the next.
#[derive(Default)]
pub(super) struct SubsetSum {
    items: Vec<i64>,
    /// For each half of the items, the sum of each subset.
    sums: [Vec<i64>; 2],
    /// A hash table of the first half's subsets. A collision loses one, which only costs a chance.
    slots: Vec<u16>,
}

impl SubsetSum {
    /// Takes items, smallest first, until several subsets should hit the target, and returns one as bits.
    pub(super) fn find(
        &mut self,
        items: impl Iterator<Item = i64>,
        target: i64,
        work: &mut u64,
    ) -> Option<u32> {
        self.items.clear();
        let (mut mean, mut variance) = (0.0f64, 1.0f64);
        for item in items.filter(|_| target != 0).take(MOST_ITEMS) {
            self.items.push(item);
            (mean, variance) = (
                mean + item as f64 / 2.0,
                variance + (item as f64).powi(2) / 4.0,
            );
            let density = (-(target as f64 - mean).powi(2) / (2.0 * variance)).exp()
                / (2.5 * variance.sqrt());
            if self.items.len() >= 10 && density * f64::from(1 << self.items.len()) > 3.0 {
                break;
            }
        }
        let (left, right) = self.items.split_at(self.items.len() / 2);
        for (sums, half) in self.sums.iter_mut().zip([left, right]) {
            sums.clear();
            sums.push(0);
            for item in half {
                let count = sums.len();
                sums.extend_from_within(..);
                sums[count..].iter_mut().for_each(|sum| *sum += item);
            }
            *work += sums.len() as u64;
        }
        let bits = left.len() + 2;
        let slot =
            |sum: i64| ((sum as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits)) as usize;
        self.slots.clear();
        self.slots.resize(1 << bits, 0);
        self.sums[0]
            .iter()
            .enumerate()
            .for_each(|(subset, &sum)| self.slots[slot(sum)] = subset as u16);
        self.sums[1].iter().enumerate().find_map(|(subset, sum)| {
            let partner = usize::from(self.slots[slot(target - sum)]);
            (self.sums[0][partner] == target - sum).then(|| (subset << left.len() | partner) as u32)
        })
    }
}
