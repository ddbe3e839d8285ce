//! The line kernel at order 6: against a plain implementation, the search, and itself in slices.

use durer_kernel::{InstructionSet, LineKernel, UnitMasks};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom, index};

use super::plain::{Plain, complement};
use super::{assert_counts, line_kernel, searched};
use crate::jobs::solve::{Solved, solve_first};
use crate::methods::kernel::enumerator::Kernel;
use crate::model::{Kind, Puzzle, Rules, Shape, Value, Values};
use crate::runtime::algorithm::Strategy;
use crate::runtime::control::Control;

fn rules(values: &[i64], has_diagonals: bool) -> Rules {
    Rules {
        values: Values::List(values.iter().copied().map(Value::from).collect()),
        kinds: if has_diagonals {
            vec![]
        } else {
            vec![Kind::Semi]
        },
        ..Rules::default()
    }
}

fn kernel_of(values: &[i64], has_diagonals: bool) -> LineKernel {
    line_kernel(&Puzzle::empty(6, rules(values, has_diagonals)).unwrap())
}

/// Ascending values in about this range, which six lines can share.
fn random_pool(range: usize, is_symmetric: bool, seed: u64) -> Vec<i64> {
    let random = &mut Control::default().seed(seed).random(0);
    loop {
        let mut draw = |range, amount| -> Vec<i64> {
            index::sample(random, range, amount)
                .iter()
                .map(|it| it as i64 + 1)
                .collect()
        };
        let mut values = draw(range, 36);
        if is_symmetric {
            values = draw(range / 2, 18)
                .into_iter()
                .flat_map(|it| [it, -it])
                .collect();
        }
        values.sort_unstable();
        if values.iter().sum::<i64>() % 6 == 0 {
            return values;
        }
    }
}

fn all_units(kernel: &LineKernel) -> Vec<UnitMasks> {
    (0..kernel.units())
        .map(|index| kernel.unit(index))
        .collect()
}

#[test]
fn whole_units_agree_with_the_plain_implementation() {
    for (is_symmetric, has_diagonals) in [(false, true), (true, true), (true, false)] {
        let values = random_pool(440, is_symmetric, 1);
        let (kernel, plain) = (
            kernel_of(&values, has_diagonals),
            Plain::new(&values, has_diagonals),
        );
        let units = all_units(&kernel);
        let mut chosen: Vec<_> = units.iter().step_by(units.len() / 4).collect();
        if is_symmetric {
            // In these, the complement has the same first row.
            for row in 0..2 {
                let ties = units.iter().filter(|unit| unit[row] == complement(unit[0]));
                chosen.extend(ties.take(1));
            }
        }
        let mut with_squares = 0;
        for &unit in chosen {
            let expected = plain.squares(&unit);
            with_squares += usize::from(expected > 0);
            for instructions in InstructionSet::all() {
                let squares = kernel.counter_in(instructions).count(unit).squares;
                assert_eq!(
                    squares, expected,
                    "{unit:?} of {values:?}, {instructions:?}"
                );
            }
        }
        assert!(with_squares >= 3, "{with_squares}");
    }
}

/// A whole unit would take the plain implementation days. The second pool needs the widest word.
#[test]
fn slices_of_dense_pools_agree_with_the_plain_implementation() {
    for gap in [8, 1 << 40] {
        let values: Vec<i64> = (0..36).map(|rank| rank / 6 * gap + rank % 6).collect();
        let (kernel, plain) = (kernel_of(&values, true), Plain::new(&values, true));
        let unit = kernel.unit(kernel.units() / 3);
        // With the least effort, a slice is one place.
        let place = kernel.counter().slice(unit, [1 << 30, 0], 1).rest.unwrap();
        let expected = plain.squares(&[unit, place].concat());
        assert!(expected > 100_000, "{expected}");
        for instructions in InstructionSet::all() {
            let tally = kernel.counter_in(instructions).slice(unit, place, 1);
            assert_eq!(tally.squares, expected, "gap {gap}, {instructions:?}");
        }
    }
}

#[test]
fn slices_add_up_to_their_unit_and_samples_average_to_it() {
    let kernel = kernel_of(&random_pool(200, true, 2), false);
    let mut counter = kernel.counter();
    let unit = kernel.unit(kernel.units() / 5);
    let whole = counter.count(unit);
    for effort in [1, 1000] {
        let (mut squares, mut nodes, mut slices, mut rest) = (0, 0, 0, Some([0, 0]));
        while let Some(place) = rest {
            // Another unit in between must leave no trace.
            counter.sample(
                kernel.unit(slices % kernel.units() * 997 % kernel.units()),
                0,
            );
            let tally = counter.slice(unit, place, effort);
            (squares, nodes, rest) = (squares + tally.squares, nodes + tally.nodes, tally.rest);
            slices += 1;
        }
        assert!(slices > 20, "{slices}");
        assert_eq!((squares, nodes), (whole.squares, whole.nodes));
    }
    let sampled: u128 = (0..20_000)
        .map(|seed| counter.sample(unit, seed).squares)
        .sum();
    let ratio = sampled as f64 / 20_000.0 / whole.squares as f64;
    assert!((0.9..1.1).contains(&ratio), "{ratio}");
}

#[test]
fn units_ascend_and_know_their_indices() {
    let kernel = kernel_of(&random_pool(1000, true, 3), true);
    let units = all_units(&kernel);
    assert!(units.len() > 1000 && units.is_sorted_by(|one, next| one < next));
    for (index, &[first, second]) in (0..).zip(&units) {
        assert_eq!(kernel.index_from([first, second]), index);
        assert_eq!(kernel.index_from([first, second + 1]), index + 1);
    }
    assert_eq!(kernel.index_from([u64::MAX, 0]), kernel.units());
}

/// A sum of multiples of magic squares is magic. The greater the factors, the fewer its lines.
fn random_square(factors: &[i64], seed: u64) -> Vec<i64> {
    let empty = Puzzle::empty(6, Rules::default()).unwrap();
    let random = &mut Control::default().seed(seed).random(0);
    loop {
        let mut square = vec![0; 36];
        for factor in factors {
            let control = Control::default().seed(random.random());
            let Solved::Found(found) = solve_first(&empty, &control).unwrap().outcome else {
                panic!("no square")
            };
            for (cell, value) in square.iter_mut().zip(found.grid) {
                *cell += factor * value.numerator();
            }
        }
        if (1..36).all(|cell| !square[..cell].contains(&square[cell])) {
            return square;
        }
    }
}

fn with_clues(square: &[i64], cells: &[usize], has_diagonals: bool) -> Puzzle {
    let clue = |cell: usize| cells.contains(&cell).then(|| square[cell].into());
    let (shape, clues) = (Shape::square(6).unwrap(), (0..36).map(clue).collect());
    Puzzle::new(shape, clues, rules(square, has_diagonals)).unwrap()
}

#[test]
fn the_kernel_agrees_with_the_search_on_random_clues() {
    for seed in 0..12 {
        let control = Control::default().seed(seed).strategy(Strategy::Support);
        let random = &mut control.random(1);
        let square = random_square([&[1][..], &[1, 11], &[1, 1 << 40]][seed as usize % 3], seed);
        // The clues leave out up to two rows and columns, whose order is then free.
        let mut lines = [[0, 1, 2, 3, 4, 5]; 2];
        for lines in &mut lines {
            lines.shuffle(random);
        }
        let [rows, columns] = *[[6, 6], [4, 6], [6, 4], [5, 5], [4, 5]]
            .choose(random)
            .unwrap();
        let is_allowed = |cell: &usize| {
            lines[0][..rows].contains(&(cell / 6)) && lines[1][..columns].contains(&(cell % 6))
        };
        let allowed: Vec<usize> = (0..36).filter(is_allowed).collect();
        let cells: Vec<usize> = allowed.choose_multiple(random, 20).copied().collect();
        let puzzle = with_clues(&square, &cells, seed % 2 == 0);
        assert_counts(
            &line_kernel(&puzzle),
            &searched(&puzzle, &control),
            &format!("seed {seed}"),
        );
    }
}

/// The search cannot finish with so few clues, which keep the transposition.
#[test]
fn the_values_of_one_more_cell_share_out_the_count() {
    let square = random_square(&[29, 31, 37], 4);
    let total = |puzzle: &Puzzle| -> u128 {
        let kernel = line_kernel(puzzle);
        let mut counter = kernel.counter();
        all_units(&kernel)
            .into_iter()
            .map(|unit| counter.count(unit).squares)
            .sum()
    };
    for (given, cell) in [(&[][..], 7), (&[1], 8)] {
        let whole = total(&with_clues(&square, given, true));
        let mut shared = 0;
        for source in (0..36).filter(|source| !given.contains(source)) {
            let mut moved = square.clone();
            moved.swap(source, cell);
            let puzzle = with_clues(&moved, &[given, &[cell]].concat(), true);
            shared += total(&puzzle);
        }
        assert!(
            whole > 0 && shared == whole,
            "{given:?}: {shared} and {whole}"
        );
    }
}
