//! The library as a caller meets it: the iterator, the methods that it reports, and threads.

use std::sync::Mutex;

use durer_core::{
    Algorithm, Control, Listed, Listing, Puzzle, Reason, Rules, Solved, Strategy, Uniqueness,
    count, solutions, solve, solve_first,
};

const DURER: &str = "16 ? ? 13 / ? ? 11 ? / 9 ? ? ? / ? 15 ? 1";

fn on_threads<T: Send>(threads: usize, job: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap()
        .install(job)
}

fn proof_nodes(outcome: &Solved) -> u64 {
    match outcome {
        Solved::Impossible(Reason::Exhausted { nodes }) => *nodes,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_iterator_waits_goes_on_and_says_how_it_ended() {
    let puzzle = Puzzle::empty(4, Rules::default()).unwrap();
    let shares = Mutex::new(Vec::new());
    let record = |share: f64| shares.lock().unwrap().push(share);
    let control = Control::default().progress(&record);
    let mut sorted = solutions(&puzzle, Listing::default().sorted(true), &control).unwrap();
    let mut grids: Vec<_> = sorted.by_ref().take(10).collect();
    assert_eq!(sorted.report().outcome, Listed::Enough);
    grids.extend(&mut sorted);
    assert_eq!(
        (grids.len(), sorted.report().outcome),
        (7040, Listed::Complete)
    );
    assert!(grids.is_sorted_by(|one, next| one < next));
    let shares = shares.lock().unwrap();
    assert!(
        shares.len() > 1 && shares.is_sorted() && shares.last() == Some(&1.0),
        "{shares:?}"
    );

    let mut stopped = solutions(&puzzle, Listing::default(), &control.stop_when(&|| true)).unwrap();
    assert_eq!(
        (stopped.next(), stopped.report().outcome),
        (None, Listed::Stopped)
    );
}

#[test]
fn reports_name_their_method() {
    let control = Control::default();
    let method = |text: &str, strategy| {
        let puzzle: Puzzle = text.parse().unwrap();
        let control = control.strategy(strategy);
        [
            solve(&puzzle, &control).unwrap().algorithm,
            count(&puzzle, &control).unwrap().algorithm,
        ]
    };
    assert_eq!(
        method(DURER, Strategy::Auto).map(Algorithm::name),
        ["restarts", "plan"]
    );
    assert_eq!(
        method(DURER, Strategy::Bounds).map(Algorithm::name),
        ["bounds"; 2]
    );
    assert_eq!(
        method("1 2 3 / ? ? ? / ? ? ?", Strategy::Auto),
        [Algorithm::SCREENING; 2]
    );
}

/// The second takes the level far longer than the lead walks alone.
#[test]
fn a_named_level_solves_on_all_threads_with_the_same_verdict() {
    for (text, has_solution) in [
        ("? ? ? ? / ? 1 2 ? / ? ? ? ? / ? ? ? 3", false),
        ("? ? ? ? / ? ? ? ? / ? ? ? ? / 16 ? ? 15", false),
        ("? ? ? ? / ? ? ? ? / ? ? ? ? / ? 1 ? 16", true),
    ] {
        let puzzle: Puzzle = text.parse().unwrap();
        let control = Control::default().strategy(Strategy::Line);
        let exists =
            count(&puzzle, &Control::default()).unwrap().outcome.total() != Some(&0.into());
        assert_eq!(exists, has_solution, "{text}");
        let alone = on_threads(1, || solve_first(&puzzle, &control)).unwrap();
        assert_ne!(alone.outcome, Solved::Stopped);
        for threads in [1, 2, 5] {
            let report = on_threads(threads, || solve_first(&puzzle, &control)).unwrap();
            assert_eq!(
                matches!(report.outcome, Solved::Found(_)),
                has_solution,
                "{text} on {threads}"
            );
            // A proof is of the whole tree, whoever searched it, but for the units' own roots.
            if !has_solution {
                let [shared, whole] = [&report, &alone].map(|report| proof_nodes(&report.outcome));
                assert!(shared.abs_diff(whole) < whole / 100, "{shared} of {whole}");
            }
        }
    }
    let puzzle: Puzzle = DURER.parse().unwrap();
    let report = on_threads(5, || {
        solve(&puzzle, &Control::default().strategy(Strategy::None))
    })
    .unwrap();
    assert_eq!(
        report.outcome.solution().unwrap().uniqueness,
        Uniqueness::Unique
    );
}
