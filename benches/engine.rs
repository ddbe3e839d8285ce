//! The strategy ladder and the order-5 kernel under criterion.

use criterion::Criterion;
use durer_core::{Control, Puzzle, Rules, Strategy, count};
use durer_formats::{ReadOptions, read};

fn ladder(criterion: &mut Criterion) {
    let puzzles = [
        ("order 3", "3", Strategy::ALL),
        ("Dürer", include_str!("../puzzles/durer.txt"), Strategy::ALL),
        ("order 4", "4", &Strategy::ALL[3..]),
        (
            "order 6, 14 clues",
            include_str!("../puzzles/order6-multiple.txt"),
            &Strategy::ALL[3..],
        ),
    ];
    for (name, text, strategies) in puzzles {
        let puzzle = read(name, text.as_bytes(), &ReadOptions::default())
            .expect("a valid puzzle")
            .remove(0)
            .puzzle;
        let mut group = criterion.benchmark_group(name);
        for &strategy in strategies {
            let control = Control::default().strategy(strategy);
            group.bench_function(strategy.name(), |bencher| {
                bencher.iter(|| count(&puzzle, &control))
            });
        }
        group.finish();
    }
}

fn kernel(criterion: &mut Criterion) {
    let puzzle = Puzzle::empty(5, Rules::default()).expect("a valid order");
    criterion.bench_function("order 5/kernel", |bencher| {
        bencher.iter(|| count(&puzzle, &Control::default()))
    });
}

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    ladder(&mut criterion);
    kernel(&mut criterion);
    criterion.final_summary();
}
