//! The account of a count: however it is cut, paused and shared, each solution is counted once.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::*;
use crate::model::{Kind, Rules};
use crate::presolve::System;
use crate::runtime::algorithm::Strategy;
use split::Split;
use work::Counts;
use worker::Worker;

fn with_work(puzzle: &Puzzle, strategy: Strategy, shards: Option<u32>, test: impl FnOnce(&Work)) {
    let control = Control::default().strategy(strategy);
    let problem = Problem::new(puzzle, &control).unwrap();
    let system = System::new(&problem, &control).unwrap();
    let chosen = select::counting(Some(&problem), &system, &control).unwrap();
    test(&Work::new(chosen, &problem, shards, &control).unwrap());
}

fn order_four() -> Puzzle {
    Puzzle::empty(4, Rules::default()).unwrap()
}

#[test]
fn every_level_splits_an_empty_square_by_its_first_row() {
    for &level in Strategy::ALL
        .iter()
        .filter(|&&strategy| strategy != Strategy::Auto)
    {
        with_work(&order_four(), level, None, |work| {
            let unit = Worker::new(work, &Control::default())
                .next_unit(&[])
                .unit
                .unwrap();
            let cells: Vec<usize> = unit.iter().map(|choice| choice.variable).collect();
            assert_eq!(
                (cells, &work.split),
                (vec![0, 1, 2], &Split::FirstCells { depth: 3 }),
                "{level}"
            );
        });
    }
}

#[test]
fn paused_shards_add_up() {
    for strategy in [Strategy::Forced, Strategy::Auto] {
        with_work(&order_four(), strategy, Some(3), |work| {
            let (mut counted, mut runs) = (Count::default(), 0);
            for index in 0..3 {
                let mut ledger = Ledger::default();
                while !ledger.is_done() {
                    let questions = AtomicU32::new(0);
                    let due = || questions.fetch_add(1, Relaxed) > 4;
                    let shard = Shard { index, of: 3 };
                    let run = ShardRun::new(work, shard, Control::default(), &due);
                    ledger.run(&run).unwrap();
                    runs += 1;
                }
                counted.add(&ledger.counted());
            }
            assert!(strategy == Strategy::Auto || runs > 100);
            assert_eq!(work.split.solutions(counted), 7040.into());
        });
    }
}

#[test]
fn a_shard_goes_straight_to_its_own_units() {
    let shard = Shard { index: 7, of: 1000 };
    with_work(
        &Puzzle::empty(5, Rules::default()).unwrap(),
        Strategy::Auto,
        Some(1000),
        |work| {
            let questions = AtomicU32::new(0);
            let due = || questions.fetch_add(1, Relaxed) == u32::MAX;
            let mut ledger = Ledger::default();
            ledger
                .run(&ShardRun::new(work, shard, Control::default(), &due))
                .unwrap();
            let Counts::Kernel(kernel) = &work.counts else {
                panic!("order 5 has a kernel")
            };
            let own = (7..kernel.units()).step_by(1000);
            let squares: u128 = own
                .map(|index| kernel.counter().count(kernel.unit(index)).squares)
                .sum();
            assert_eq!(ledger.counted().to_u128(), Some(squares));
            assert!(ledger.is_done() && u64::from(questions.into_inner()) < kernel.units() / 10);
        },
    );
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
