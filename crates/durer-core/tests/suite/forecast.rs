//! Forecasts, and the progress that rests on them. Both count work, so no test reads a clock.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use durer_core::*;

const MONTH: f64 = 30.0 * 86_400.0;

fn forecast(order: usize, rules: Rules) -> Forecast {
    let heard = Mutex::new(None);
    let refuse = |forecast| {
        *heard.lock().unwrap() = Some(forecast);
        ControlFlow::Break(())
    };
    let puzzle = Puzzle::empty(order, rules).unwrap();
    let report = count(&puzzle, &Control::default().on_forecast(&refuse)).unwrap();
    assert_eq!((report.outcome.total(), report.nodes), (None, 0));
    heard.into_inner().unwrap().unwrap()
}

#[test]
fn hopeless_counts_of_every_kind_are_told_from_long_ones() {
    let of_kind = |kind| Rules::default().kind(kind);
    for (order, rules, is_hopeless) in [
        (5, Rules::default(), false),
        (5, Rules::default().values(1..=28), false),
        (3, Rules::default().values(1..=100_000), false),
        (9, Rules::default().values(0..=1).repeats(true), false),
        (7, of_kind(Kind::Concentric), false),
        (200, of_kind(Kind::MostPerfect), false),
        (6, Rules::default(), true),
        (7, of_kind(Kind::Associative), true),
        (3, Rules::default().values(1..=1_000_000_000), true),
        (14, Rules::default().values(0..=1).repeats(true), true),
        (100, of_kind(Kind::Pandiagonal), true),
    ] {
        let forecast = forecast(order, rules.clone());
        assert_eq!(
            forecast.seconds() > MONTH,
            is_hopeless,
            "{order} {rules:?}: {forecast:?}"
        );
    }
}

#[test]
fn a_slower_clock_gives_a_longer_forecast() {
    let forecast = forecast(4, Rules::default());
    let with_tick = |tick: f64| {
        let now = std::cell::Cell::new(0.0);
        forecast.here(&|| now.replace(now.get() + tick)).seconds()
    };
    assert!((with_tick(0.5) / with_tick(0.05) - 10.0).abs() < 1e-6);
}

/// The first units of a plan that breaks symmetry are by far the heaviest.
#[test]
fn progress_follows_the_work_and_not_the_units() {
    let puzzle = Puzzle::empty(4, Rules::default().values(1..=38)).unwrap();
    let shares = Mutex::new(Vec::new());
    let record = |share: f64| shares.lock().unwrap().push(share);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap();
    let report = pool.install(|| count(&puzzle, &Control::default().progress(&record)).unwrap());
    let shares = shares.into_inner().unwrap();
    assert_eq!(report.algorithm.name(), "plan");
    assert!(shares.is_sorted() && shares.last() == Some(&1.0));

    // A count that is stopped at half way has visited about half the nodes.
    let half_way = AtomicBool::new(false);
    let watch = |share: f64| half_way.store(share >= 0.5, Relaxed);
    let stop = || half_way.load(Relaxed);
    let control = Control::default().progress(&watch).stop_when(&stop);
    let half = pool.install(|| count(&puzzle, &control).unwrap());
    let share = half.nodes as f64 / report.nodes as f64;
    assert!((0.4..0.6).contains(&share), "{share}");
}
