//! Sets of values as bits: a machine word where they fit, and `bitvec` beyond.
//!
//! A bit stands for a rank: a value's place among those that the clues leave.
//!
//! ```text
//! values left     2   3   5   8  13
//! rank, and bit   0   1   2   3   4      {3, 8} = 0b01010
//! ```
//!
//! A search is written once against [`Mask`], and compiled for `u64`, `u128` and [`LongMask`].
//! Operations work in place, and temporary masks come from [`SpareMasks`], so a long mask allocates
//! only while the search is growing, and a word stays in a register.

mod long;
mod operations;
mod spares;
mod word;

pub(crate) use long::LongMask;
pub(crate) use operations::Mask;
pub(crate) use spares::SpareMasks;

/// Runs `$body` with `$mask` as the narrowest mask type that holds `$width` ranks.
macro_rules! with_mask {
    ($width:expr, $mask:ident => $body:expr) => {
        match $width {
            0..=64 => {
                type $mask = u64;
                $body
            }
            // The web page does without, since a third copy of each search is 2% of its size.
            65..=128 if cfg!(not(target_family = "wasm")) => {
                type $mask = u128;
                $body
            }
            _ => {
                type $mask = $crate::search::pruning::mask::LongMask;
                $body
            }
        }
    };
}
pub(crate) use with_mask;

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::Rng;

    use super::*;
    use crate::runtime::control::Control;

    type Set = BTreeSet<usize>;

    fn mask_of<M: Mask>(set: &Set, width: usize) -> M {
        let mut mask = M::empty(width);
        for rank in 0..width {
            mask.insert_if(rank, set.contains(&rank));
        }
        mask
    }

    fn assert_holds<M: Mask>(mask: &M, set: &Set, width: usize) {
        assert!(mask.ascending().eq(set.iter().copied()));
        assert!(mask.descending().eq(set.iter().rev().copied()));
        assert!((0..width).all(|rank| mask.contains(rank) == set.contains(&rank)));
        assert_eq!(mask.lowest(), set.first().copied());
        assert_eq!(mask.highest(), set.last().copied());
        assert_eq!(mask.count(), set.len());
        assert_eq!(mask.is_empty(), set.is_empty());
        assert!(*mask == mask_of(set, width));
    }

    /// Every type gets the same operations for a width, and must give the same sets.
    fn behaves_as_a_set<M: Mask>(width: usize) {
        let mut random = Control::default().random(width as u64);
        assert_holds(&M::full(width), &(0..width).collect(), width);
        for round in 0..50 {
            let density = [0.02, 0.5, 0.95][round % 3];
            let [a, b, c]: [Set; 3] =
                [(); 3].map(|()| (0..width).filter(|_| random.random_bool(density)).collect());
            let [one, two, three] = [&a, &b, &c].map(|set| mask_of::<M>(set, width));
            let check = |operation: &dyn Fn(&mut M), expected: Set| {
                let mut mask = M::full(width);
                mask.copy_from(&one);
                operation(&mut mask);
                assert_holds(&mask, &expected, width);
            };
            check(&|mask| mask.clear(), Set::new());
            check(&|mask| mask.intersect(&two), &a & &b);
            check(&|mask| mask.unite(&two), &a | &b);
            check(&|mask| mask.subtract(&two), &a - &b);
            check(&|mask| mask.unite_common(&two, &three), &a | &(&b & &c));
            let rank = random.random_range(0..width);
            check(&|mask| mask.remove(rank), &a - &Set::from([rank]));
            let ranks = random.random_range(0..=width)..random.random_range(0..=width);
            let inside = &a & &ranks.clone().collect();
            check(&|mask| mask.keep_only(ranks.clone()), inside);
            assert!(one.common(&two).eq(&a & &b));
            assert_eq!(one.count_common(&two), (&a & &b).len());
            assert_eq!(one.is_subset(&two), a.is_subset(&b));
        }
    }

    #[test]
    fn words_and_long_masks_agree() {
        for width in [1, 31, 63, 64, 65, 127, 128, 129, 300] {
            behaves_as_a_set::<LongMask>(width);
            if width <= 128 {
                behaves_as_a_set::<u128>(width);
            }
            if width <= 64 {
                behaves_as_a_set::<u64>(width);
            }
        }
    }

    #[test]
    fn a_recycled_mask_comes_back_empty() {
        let mut spares = SpareMasks::new(200);
        spares.recycle(LongMask::full(200));
        assert_holds(&spares.empty(), &Set::new(), 200);
    }
}
