//! The equations that wait to be revised, cheapest first.
//!
//! An equation's tier depends on its open terms: up to two, three, or more. Each tier is a set of
//! equations, as bits:
//!
//! ```text
//!            word 0       word 1
//! equation   0 ... 63     64 ... 127
//! ```

/// How many tiers there are.
pub(super) const TIERS: usize = 3;
/// The most open terms in the first tier.
const FIRST_TIER_TERMS: usize = 2;
const WORD_BITS: usize = u64::BITS as usize;

/// An equation on the agenda.
#[derive(Clone, Copy)]
pub(super) struct Pending {
    pub equation: usize,
    tier: usize,
}

pub(super) struct Agenda {
    tiers: [Vec<u64>; TIERS],
}

impl Agenda {
    pub(super) fn new(equations: usize) -> Self {
        Self {
            tiers: std::array::from_fn(|_| vec![0; equations.div_ceil(WORD_BITS)]),
        }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        for words in &mut self.tiers {
            words.fill(0);
        }
    }

    /// Adds an equation that has `open` open terms if `wanted`, without a branch.
    #[inline(always)]
    pub(super) fn add_if(&mut self, equation: usize, open: usize, wanted: bool) {
        let tier = open.saturating_sub(FIRST_TIER_TERMS).min(TIERS - 1);
        self.tiers[tier][equation / WORD_BITS] |= u64::from(wanted) << (equation % WORD_BITS);
    }

    /// The first equation of the cheapest tier that has any, among the first `tiers`.
    #[inline(always)]
    pub(super) fn first(&self, tiers: usize) -> Option<Pending> {
        for (tier, words) in self.tiers[..tiers].iter().enumerate() {
            if let Some(index) = words.iter().position(|&word| word != 0) {
                let equation = index * WORD_BITS + words[index].trailing_zeros() as usize;
                return Some(Pending { equation, tier });
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, Pending { equation, tier }: Pending) {
        self.tiers[tier][equation / WORD_BITS] &= !(1 << (equation % WORD_BITS));
    }
}
