use rand::seq::{IndexedRandom, SliceRandom};

use super::*;
use crate::algebra::Problem;
use crate::model::{Kind, Puzzle, Rules, Shape, Value, Values};
use crate::search::VariableOrder;
use crate::{Control, Counted, Solved, Strategy, count, solve_first};

fn total(kernel: &Kernel, vector_code: bool, stride: usize) -> u64 {
    let mut counter = kernel.counter_with(vector_code);
    kernel
        .units
        .iter()
        .step_by(stride)
        .map(|&unit| counter(unit).squares)
        .sum()
}

/// Pools for each width of lane. The spread ones are 1..25 with gaps between the runs of five.
fn pools() -> Vec<Values> {
    let spread = |gap: i64| {
        Values::List(
            (0..25)
                .map(|rank| Value::from(rank / 5 * gap + rank % 5))
                .collect(),
        )
    };
    vec![Values::Normal, spread(7), spread(300), spread(1 << 40)]
}

#[test]
fn the_kernel_agrees_with_the_search_on_random_clues() {
    for (seed, values) in (0..24).zip(pools().into_iter().cycle()) {
        let control = Control::default().seed(seed);
        let mut random = control.random(0);
        let kinds = if seed % 3 == 2 {
            vec![Kind::Semi]
        } else {
            Vec::new()
        };
        let clues = if kinds.is_empty() {
            *[5, 6, 7].choose(&mut random).unwrap()
        } else {
            9
        };
        let rules = Rules {
            values,
            kinds,
            ..Rules::default()
        };
        let empty = Puzzle::empty(5, rules.clone()).unwrap();
        let Solved::Found(found) = solve_first(&empty, &control).unwrap().outcome else {
            panic!("no square")
        };
        let mut cells: Vec<usize> = (0..25).collect();
        cells.shuffle(&mut random);
        let clues = (0..25)
            .map(|cell| cells[..clues].contains(&cell).then_some(found.grid[cell]))
            .collect();
        let puzzle = Puzzle::new(Shape::square(5).unwrap(), clues, rules).unwrap();

        let Counted::Complete {
            total: expected, ..
        } = count(&puzzle, &control.strategy(Strategy::Forced))
            .unwrap()
            .outcome
        else {
            panic!("the count stopped")
        };
        let kernel = LineKernel::new(&Problem::new(&puzzle, &control).unwrap())
            .map(Kernel::lines)
            .unwrap();
        assert_eq!(expected, total(&kernel, true, 1).into(), "seed {seed}");
    }
}

#[test]
fn the_portable_path_agrees_with_the_vector_path() {
    for values in pools() {
        let puzzle = Puzzle::empty(
            5,
            Rules {
                values,
                ..Rules::default()
            },
        )
        .unwrap();
        let kernel = LineKernel::new(&Problem::new(&puzzle, &Control::default()).unwrap())
            .map(Kernel::lines)
            .unwrap();
        let stride = kernel.units.len() / 100 + 1;
        assert!(total(&kernel, true, stride) > 0);
        assert_eq!(total(&kernel, false, stride), total(&kernel, true, stride));
    }
}

#[test]
fn the_digit_kernel_agrees_with_the_search() {
    let control = Control::default();
    let (pandiagonal, associative) = (Kind::Pandiagonal, Kind::Associative);
    let mut compared = 0;
    for (order, kinds) in [
        (3, &[][..]),
        (4, &[]),
        (4, &[Kind::Semi]),
        (4, &[associative]),
        (5, &[pandiagonal]),
        (5, &[associative]),
        (5, &[pandiagonal, associative]),
    ] {
        for clue in [None, Some(Value::from(3))] {
            let mut clues = vec![None; order * order];
            clues[1] = clue;
            let puzzle = Puzzle::new(
                Shape::square(order).unwrap(),
                clues,
                Rules {
                    kinds: kinds.to_vec(),
                    ..Rules::default()
                },
            )
            .unwrap();
            let system = System::new(&Problem::new(&puzzle, &control).unwrap(), &control).unwrap();
            let echelon = system.echelon(|variable| variable, &control).unwrap();
            let base = VariableOrder::cheapest(&system, &echelon, 0.0, &control)
                .unwrap()
                .order;
            let Some(kernel) = Kernel::digits(&system, &base, &control) else {
                continue;
            };
            let Counted::Complete {
                total: expected, ..
            } = count(&puzzle, &control).unwrap().outcome
            else {
                panic!()
            };
            assert_eq!(
                (&expected, &expected),
                (
                    &total(&kernel, true, 1).into(),
                    &total(&kernel, false, 1).into()
                ),
                "{order} {kinds:?}"
            );
            compared += 1;
        }
    }
    assert!(compared >= 8, "{compared}");
}
