//! For each sum, which values have a partner that completes it. This makes the exact test of a short
//! line skip most values, and run without a branch on the rest.

use crate::search::ladder::mask::Mask;
use crate::search::ladder::table::Table;

/// The table has a mask for every sum, so it is kept for few, small values only.
const MOST_VALUES: usize = 256;
const LARGEST_VALUE: i64 = 2048;

pub(super) struct Partners<M> {
    /// By sum: the ranks that another, different value completes.
    masks: Vec<M>,
    /// By value.
    ranks: Vec<u8>,
    none: M,
}

impl<M: Mask> Partners<M> {
    /// Applies where no value may be used twice.
    pub(super) fn new(table: &Table) -> Option<Self> {
        let high = *table.values.last().filter(|&&high| {
            table.distinct && high <= LARGEST_VALUE && table.width() <= MOST_VALUES
        })? as usize;
        let none = M::below(0, table.width());
        let (mut masks, mut ranks) = (vec![none.clone(); 2 * high + 1], vec![0; high + 1]);
        for (rank, &value) in table.values.iter().enumerate() {
            ranks[value as usize] = rank as u8;
            table
                .values
                .iter()
                .for_each(|&other| masks[(value + other) as usize].insert_if(rank, other != value));
        }
        Some(Self { masks, ranks, none })
    }

    /// The ranks of `first` and of `second` that make `sum` together.
    #[inline(always)]
    pub(super) fn pairs(&self, values: &[i64], sum: i64, first: &M, second: &M) -> [M; 2] {
        let mut kept = [self.none.clone(), self.none.clone()];
        for one in first
            .and(self.masks.get(sum as usize).unwrap_or(&self.none))
            .ascending()
        {
            let other = usize::from(self.ranks[(sum - values[one]) as usize]);
            let fits = second.contains(other);
            kept[0].insert_if(one, fits);
            kept[1].insert_if(other, fits);
        }
        kept
    }

    /// The same for three different ranks.
    #[inline(always)]
    pub(super) fn triples(
        &self,
        values: &[i64],
        sum: i64,
        [first, second, third]: [&M; 3],
    ) -> [M; 3] {
        let mut kept = [self.none.clone(), self.none.clone(), self.none.clone()];
        for one in first.ascending() {
            let (mut second, mut third) = (second.clone(), third.clone());
            second.remove(one);
            third.remove(one);
            let [twos, threes] = self.pairs(values, sum - values[one], &second, &third);
            kept[0].insert_if(one, !twos.is_empty());
            (kept[1], kept[2]) = (kept[1].or(&twos), kept[2].or(&threes));
        }
        kept
    }
}
