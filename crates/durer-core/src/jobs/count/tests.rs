//! The account of a count: however it is cut, paused and shared, each solution is counted once.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::*;
use crate::methods::{Purpose, Split};
use crate::model::{Kind, Rules};
use crate::runtime::algorithm::Strategy;
use crate::search::samples::model_of;
use crate::select::Chosen;

/// The method for an empty square, once it is split.
fn split(order: usize, strategy: Strategy, shards: Option<u32>) -> (Chosen, Split) {
    let control = Control::default().strategy(strategy);
    let puzzle = Puzzle::empty(order, Rules::default()).unwrap();
    let model = model_of(&puzzle).unwrap();
    let mut chosen = select::quickest(&model, Purpose::Count, f64::INFINITY, &control).unwrap();
    let split = chosen.enumerator.split(shards, &control).unwrap();
    (chosen, split)
}

#[test]
fn every_level_splits_an_empty_square_by_its_first_row() {
    for &level in Strategy::ALL.iter().filter(|&&it| it != Strategy::Auto) {
        let (Chosen { enumerator, .. }, split) = split(4, level, None);
        let unit = enumerator
            .worker(&Control::default())
            .next_unit(&[], enumerator.depth());
        let cells = Vec::from_iter(unit.found.unwrap().iter().map(|choice| choice.variable));
        assert_eq!(
            (cells, split.name.as_str()),
            (vec![0, 1, 2], "first-cells"),
            "{level}"
        );
    }
}

#[test]
fn paused_shards_add_up() {
    for strategy in [Strategy::Forced, Strategy::Auto] {
        let (chosen, split) = split(4, strategy, Some(3));
        let (mut counted, mut runs) = (Count::default(), 0);
        for index in 0..3 {
            let mut ledger = Ledger::default();
            while !ledger.is_done() {
                let questions = AtomicU32::new(0);
                let due = || questions.fetch_add(1, Relaxed) > 4;
                let shard = Shard { index, of: 3 };
                ledger
                    .run(&ShardRun::new(&chosen, shard, Control::default(), &due))
                    .unwrap();
                runs += 1;
            }
            counted.add(&ledger.counted());
        }
        assert!(strategy == Strategy::Auto || runs > 100);
        assert_eq!(split.solutions(counted), Ok(7040.into()));
    }
}

#[test]
fn a_shard_goes_straight_to_its_own_units() {
    let (shard, control) = (Shard { index: 7, of: 1000 }, Control::default());
    let (chosen, _) = split(5, Strategy::Auto, Some(shard.of));
    let questions = AtomicU32::new(0);
    let due = || questions.fetch_add(1, Relaxed) == u32::MAX;
    let mut ledger = Ledger::default();
    ledger
        .run(&ShardRun::new(&chosen, shard, control, &due))
        .unwrap();

    let (units, mut worker) = (
        chosen.enumerator.units().unwrap(),
        chosen.enumerator.worker(&control),
    );
    let own = (7..units)
        .step_by(1000)
        .map(|number| chosen.enumerator.unit(number).unwrap());
    let squares = own
        .map(|unit| worker.count(&unit, 1, &control).unwrap().found)
        .sum();
    assert_eq!(ledger.counted(), Count::new(squares));
    assert!(ledger.is_done() && u64::from(questions.into_inner()) < units / 10);
}

#[test]
fn progress_rises_once_across_the_parts() {
    let shares = Mutex::new(Vec::new());
    let record = |share: f64| shares.lock().unwrap().push(share);
    let puzzle = Puzzle::empty(4, Rules::default().values(0..=4).repeats(true)).unwrap();
    count(&puzzle, &Control::default().progress(&record)).unwrap();
    let shares = shares.into_inner().unwrap();
    assert!(
        shares.len() > 5 && shares.is_sorted_by(|one, next| *one <= next + 1e-9),
        "{shares:?}"
    );
    assert!(shares[shares.len() - 1] > 0.999);
}

#[test]
fn classes_with_repeats_are_the_least_images() {
    let puzzle = Puzzle::empty(
        3,
        Rules::default()
            .values(0..=2)
            .repeats(true)
            .kind(Kind::Semi),
    )
    .unwrap();
    let control = Control::default();
    let least = crate::jobs::list::solutions(
        &puzzle,
        crate::jobs::list::Listing::default().distinct(true),
        &control,
    )
    .unwrap();
    let counted = count(&puzzle, &control).unwrap().outcome;
    assert_eq!(
        counted.distinct().and_then(Count::to_u64),
        Some(least.count() as u64)
    );
}

#[test]
fn a_count_has_numeric_views_as_far_as_they_reach() {
    let large: Count = "340282366920938463463374607431768211455".parse().unwrap();
    assert_eq!((large.to_u64(), large.to_u128()), (None, Some(u128::MAX)));
    assert_eq!(
        (large.times(2).to_u128(), large.times(2).to_f64()),
        (None, 2f64.powi(129))
    );
    assert!("12a".parse::<Count>().is_err());
}
