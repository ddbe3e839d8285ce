//! Estimates against the exact counts.

use durer_core::{Control, Estimate, Puzzle, Rules, estimate};

fn run(order: usize, samples: u64, seed: u64) -> Estimate {
    estimate(
        &Puzzle::empty(order, Rules::default()).unwrap(),
        Some(samples),
        &Control::default().seed(seed),
    )
    .unwrap()
}

#[test]
fn two_standard_errors_hold_the_exact_count_about_95_times_in_100() {
    for (order, exact, samples, seeds) in [(4, 880f64, 2000, 60), (5, 275_305_224.0, 4000, 20)] {
        let misses: Vec<f64> = (0..seeds)
            .map(|seed| run(order, samples, seed))
            .filter_map(|found| Some((found.log10_distinct? - exact.log10()) / found.log10_error?))
            .collect();
        let spread =
            (misses.iter().map(|miss| miss * miss).sum::<f64>() / misses.len() as f64).sqrt();
        let outside = misses.iter().filter(|miss| miss.abs() > 2.0).count();
        let case = format!("order {order}, in standard errors: {misses:?}");
        assert!(misses.len() as u64 >= seeds * 9 / 10, "{case}");
        assert!(outside <= 2 + misses.len() / 15, "{case}");
        assert!((0.6..1.4).contains(&spread), "{case}");
    }
}

#[test]
fn a_seed_repeats_at_any_thread_count() {
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| run(4, 500, 7))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn a_small_budget_gives_no_error_bar() {
    assert_eq!(run(8, 20, 0).log10_error, None);
}

#[test]
fn the_stop_signal_ends_the_preparation() {
    // Only the preparation proves that order 2 has no square.
    let puzzle = Puzzle::empty(2, Rules::default()).unwrap();
    let proved = estimate(&puzzle, None, &Control::default()).unwrap();
    assert_eq!(proved.log10_distinct, Some(f64::NEG_INFINITY));

    let stopped = estimate(&puzzle, None, &Control::default().stop_when(&|| true)).unwrap();
    assert_eq!(stopped.log10_distinct, None);
    assert_eq!(stopped.samples, 0);
}

#[test]
fn a_quick_count_is_exact_and_has_classes_only_without_clues() {
    let control = Control::default();
    let clued: Puzzle = "8 ? ? / ? ? ? / ? ? ?".parse().unwrap();
    let found = estimate(&clued, None, &control).unwrap();
    assert_eq!(
        (found.log10_total, found.log10_distinct),
        (Some(2f64.log10()), None)
    );
    assert_eq!((found.log10_error, found.samples), (Some(0.0), 0));

    let family = Puzzle::empty(4, Rules::default().kind(durer_core::Kind::Pandiagonal)).unwrap();
    let found = estimate(&family, None, &control).unwrap();
    assert_eq!(found.log10_distinct, Some(48f64.log10()));
}
