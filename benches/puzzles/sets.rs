//! The named sets of puzzles: which squares, at which orders, with how many clues.

use durer_core::Kind;

use crate::recipe::Clues::{self, Block, Percent, Scattered};
use crate::recipe::Recipe;
use crate::recipe::Source::{self, Family, Permuted, Plain, Primes, Range, Repeats, Wide};

/// A set of puzzles. Its name is that of its folder.
#[derive(Clone, Copy, Debug, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Set {
    /// 36 hard completions of orders 7 to 15
    Hard,
    /// Completions of orders 12 to 25 that may be out of reach
    Steep,
    /// Each kind of square at several orders, with clues
    Families,
    /// Ranges, wide ranges with a sum, primes and repeats
    Pools,
    /// Order 5 with 1 to 5 scattered clues, to count
    Counts,
    /// Puzzles to count, near the places where the best method changes
    Choices,
    /// Orders 100, 300 and 2600
    Large,
}

impl Set {
    /// The set's puzzles.
    pub fn recipes(self) -> Vec<Recipe> {
        let mut recipes = Vec::new();
        // Adds `copies` puzzles for each order with each choice of clues.
        let mut add = |source: Source, orders: &[usize], choices: &[Clues], copies: usize| {
            for &order in orders {
                for &clues in choices {
                    recipes.extend((1..=copies).map(|number| Recipe {
                        source,
                        order,
                        clues,
                        number,
                    }));
                }
            }
        };
        match self {
            Self::Hard => {
                add(Plain, &[7], &[Percent(40)], 3);
                add(Plain, &[8], &[45, 50].map(Percent), 3);
                add(Plain, &[9], &[50, 55].map(Percent), 3);
                add(Plain, &[10], &[55, 60].map(Percent), 3);
                add(Plain, &[12], &[50, 60, 70].map(Percent), 3);
                add(Plain, &[15], &[50, 60].map(Percent), 3);
            }
            Self::Steep => {
                add(Plain, &[12], &[Percent(70)], 12);
                add(Plain, &[13, 16, 20, 25], &[60, 65, 70].map(Percent), 3);
            }
            Self::Families => {
                let shares = [5, 15, 40].map(Percent);
                add(Family(Kind::Semi), &[6, 9, 12, 20], &shares, 1);
                add(Family(Kind::Pandiagonal), &[5, 7, 11, 13], &shares, 1);
                add(Family(Kind::Associative), &[5, 7, 8, 12], &shares, 1);
                add(Family(Kind::MostPerfect), &[4, 8, 12, 16], &shares, 1);
                add(Family(Kind::Franklin), &[8, 16, 24], &shares, 1);
                add(Family(Kind::Concentric), &[5, 7, 8, 12], &shares, 1);
            }
            Self::Pools => {
                let shares = [10, 30, 50].map(Percent);
                add(Range, &[6, 8, 10], &shares, 1);
                add(Wide, &[4, 6, 8], &shares, 1);
                add(Primes, &[8, 10, 12], &shares, 1);
                add(Repeats, &[5, 8, 12], &shares, 1);
            }
            Self::Counts => add(Plain, &[5], &[1, 2, 3, 4, 5].map(Scattered), 3),
            Self::Choices => {
                add(Plain, &[5], &[16, 20, 28].map(Percent), 2);
                add(Plain, &[6], &[31, 34, 39, 45].map(Percent), 2);
                add(Plain, &[7], &[43, 47, 51].map(Percent), 2);
                add(Plain, &[8], &[52, 56].map(Percent), 2);
                add(Plain, &[9], &[58, 62].map(Percent), 2);
                add(Plain, &[10, 12], &[Percent(72)], 2);
                add(Family(Kind::Semi), &[6], &[42, 50].map(Percent), 1);
                add(Family(Kind::Pandiagonal), &[7], &[25, 30].map(Percent), 1);
                add(Family(Kind::Associative), &[7], &[20, 25].map(Percent), 1);
                add(Family(Kind::Concentric), &[7, 8], &[15, 25].map(Percent), 1);
                add(Range, &[6], &[45, 50].map(Percent), 1);
                add(Primes, &[8], &[60, 65].map(Percent), 1);
                add(Repeats, &[5], &[20, 30].map(Percent), 1);
                add(Repeats, &[8], &[60, 65].map(Percent), 1);
            }
            Self::Large => {
                add(Plain, &[100, 300], &[10, 35, 60].map(Percent), 1);
                add(Permuted, &[2600], &[Block(3)], 1);
            }
        }
        recipes
    }
}
