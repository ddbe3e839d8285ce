//! The puzzles stay the same, read back as they were meant, and are well mixed.

use clap::ValueEnum;
use durer_core::{Kind, Values};
use durer_formats::{ReadOptions, read};

use crate::random::{Random, hash};
use crate::recipe::{Clues, Recipe, Source};
use crate::sets::Set;
use crate::shuffled::{self, Diagonals};

/// Larger puzzles take seconds to make.
const GREATEST_TESTED_ORDER: usize = 100;

fn checksum(set: Set) -> u64 {
    let mut all = String::new();
    for recipe in set.recipes() {
        if recipe.order <= GREATEST_TESTED_ORDER {
            all += &(recipe.name() + &recipe.text(1));
        }
    }
    hash(&all)
}

/// If a checksum changes, the figures in docs/performance.md are for other puzzles.
#[test]
fn the_sets_are_pinned() {
    let sets = Set::value_variants().iter();
    let lines: Vec<String> = sets
        .map(|&set| format!("{set} {:016x}", checksum(set)))
        .collect();
    assert_eq!(
        lines,
        [
            "hard 6251adabc68d24a3",
            "steep 589d2c76530aa9d1",
            "families 6b4a0e8dc7840ed7",
            "pools 8030a1f76dd1079d",
            "counts 073c7c27c8c0fada",
            "choices 1729cccd3dc469cb",
            "large eaa84f6c39805789"
        ]
    );
}

#[test]
fn the_seed_changes_a_puzzle() {
    for source in [Source::Plain, Source::Permuted] {
        let recipe = Recipe {
            source,
            order: 8,
            clues: Clues::Block(3),
            number: 1,
        };
        assert_ne!(recipe.text(1), recipe.text(2));
    }
}

#[test]
fn files_read_back_with_their_rules() {
    let mut kinds_seen = Vec::new();
    for recipe in [Set::Families, Set::Pools]
        .into_iter()
        .flat_map(Set::recipes)
    {
        // The rules do not depend on the clues, so one share of each set is enough.
        if !matches!(recipe.clues, Clues::Percent(5 | 10)) {
            continue;
        }
        let name = recipe.name();
        let entries = read(&name, recipe.text(1).as_bytes(), &ReadOptions::default()).unwrap();
        assert_eq!(entries.len(), 1, "{name}");
        let puzzle = &entries[0].puzzle;
        assert_eq!(puzzle.shape().order(), Some(recipe.order), "{name}");
        let rules = puzzle.rules();
        let is_as_meant = match recipe.source {
            Source::Family(kind) => rules.kinds == [kind] && rules.values == Values::Normal,
            Source::Primes => matches!(rules.values, Values::List(_)),
            Source::Wide => rules.sum.is_some(),
            Source::Repeats => rules.repeats,
            _ => matches!(rules.values, Values::Range(..)),
        };
        assert!(is_as_meant, "{name}: {rules:?}");
        kinds_seen.extend(rules.kinds.iter().copied());
    }
    let mut with_sets = Kind::ALL.iter().filter(|&&kind| kind <= Kind::Concentric);
    assert!(with_sets.all(|kind| kinds_seen.contains(kind)));
}

/// The lines are balanced in a fixed sequence, which must favour no cell with high or low values.
#[test]
fn every_cell_of_a_plain_square_averages_the_mean() {
    const ORDER: usize = 7;
    const SQUARES: i64 = 400;
    const MEAN: i64 = 25;
    // A value's standard deviation is about 14, so this is over four standard errors.
    const TOLERANCE: i64 = 3;

    let mut random = Random::new(1, "means");
    let mut totals = [0; ORDER * ORDER];
    for _ in 0..SQUARES {
        let square = shuffled::normal(ORDER, Diagonals::Magic, &mut random);
        for (total, value) in totals.iter_mut().zip(square) {
            *total += value;
        }
    }
    for total in totals {
        assert!((total - MEAN * SQUARES).abs() < TOLERANCE * SQUARES);
    }
}
