//! Both kernels against the general search, with every instruction set.

mod order_6;
mod plain;

use std::collections::HashSet;

use durer_kernel::{InstructionSet, LineKernel, Tally};
use rand::seq::{IndexedRandom, SliceRandom};

use super::digits::DigitKernel;
use super::enumerator::Kernel;
use crate::jobs::count::{Counted, count};
use crate::jobs::solve::{Solved, solve_first};
use crate::model::check::check;
use crate::model::{Count, Kind, Puzzle, Rules, Shape, Value, Values};
use crate::runtime::algorithm::Strategy;
use crate::runtime::control::Control;
use crate::search::VariableOrder;
use crate::search::samples::{model_of, system_of};

/// The tallies of every `stride`-th unit.
fn tallies(kernel: &impl Kernel, instructions: InstructionSet, stride: usize) -> Vec<Tally> {
    let units = (0..kernel.len()).step_by(stride);
    let mut counter = kernel.counter_in(instructions);
    units
        .map(|unit| counter.count(kernel.masks(unit)))
        .collect()
}

fn assert_counts(kernel: &impl Kernel, expected: &Count, case: &str) {
    for instructions in InstructionSet::all() {
        let tallies = tallies(kernel, instructions, 1);
        let total: u128 = tallies.iter().map(|tally| tally.squares).sum();
        assert_eq!(expected.to_u128(), Some(total), "{case}, {instructions:?}");
    }
}

/// Every `stride`-th unit lists as many squares as it counts: different ones, all of them valid.
fn assert_lists(kernel: &impl Kernel, puzzle: &Puzzle, stride: usize) {
    let problem = model_of(puzzle).unwrap().problem;
    let symmetries = kernel.symmetries().written_out(problem.blanks);
    for instructions in InstructionSet::all() {
        let mut counter = kernel.counter_in(instructions);
        let (mut ranks, mut counted) = (Vec::new(), 0);
        for unit in (0..kernel.len()).step_by(stride) {
            counted += counter.list(kernel.masks(unit), &mut ranks).squares as usize;
        }
        let mut squares = HashSet::new();
        for (index, class) in kernel.chunk(ranks).solutions().enumerate() {
            for member in 0..symmetries.len() {
                let square = Vec::from_iter(symmetries.image(member, &class));
                // Each class is checked, and each member of the group.
                if member == index % symmetries.len() {
                    assert!(check(puzzle, &problem.values(&square)).unwrap().is_valid());
                }
                assert!(squares.insert(square));
            }
        }
        assert_eq!(squares.len(), counted, "{puzzle:?}");
    }
}

fn searched(puzzle: &Puzzle, control: &Control) -> Count {
    match count(puzzle, control).unwrap().outcome {
        Counted::Complete { total, .. } => total,
        other => panic!("the count did not finish: {other:?}"),
    }
}

fn line_kernel(puzzle: &Puzzle) -> LineKernel {
    super::lines::line_kernel(&model_of(puzzle).unwrap().problem).unwrap()
}

/// Pools for each width of word. The spread ones are 1..25 with gaps between the runs of five.
fn pools() -> Vec<Values> {
    let spread = |gap: i64| {
        let values = (0..25).map(|rank| Value::from(rank / 5 * gap + rank % 5));
        Values::List(values.collect())
    };
    vec![Values::Normal, spread(7), spread(300), spread(1 << 40)]
}

/// Some cells of a random square of order 5. Every third seed gives a semi-magic one.
fn random_puzzle(values: Values, control: &Control) -> Puzzle {
    let mut random = control.random(0);
    let mut rules = Rules {
        values,
        ..Rules::default()
    };
    let kept = if control.seed % 3 == 2 {
        rules.kinds.push(Kind::Semi);
        9
    } else {
        *[5, 6, 7].choose(&mut random).unwrap()
    };
    let empty = Puzzle::empty(5, rules.clone()).unwrap();
    let Solved::Found(found) = solve_first(&empty, control).unwrap().outcome else {
        panic!("no square")
    };
    let mut cells: Vec<usize> = (0..25).collect();
    cells.shuffle(&mut random);
    let mut clues = vec![None; 25];
    for &cell in &cells[..kept] {
        clues[cell] = Some(found.grid[cell]);
    }
    Puzzle::new(Shape::square(5).unwrap(), clues, rules).unwrap()
}

#[test]
fn the_line_kernel_agrees_with_the_search_on_random_clues() {
    for (seed, values) in (0..24).zip(pools().into_iter().cycle()) {
        let control = Control::default().seed(seed);
        let puzzle = random_puzzle(values, &control);
        let expected = searched(&puzzle, &control.strategy(Strategy::Forced));
        assert_counts(&line_kernel(&puzzle), &expected, &format!("seed {seed}"));
        assert_lists(&line_kernel(&puzzle), &puzzle, 1);
    }
}

/// Only an empty square uses the complement, and the search is too slow to count one. So the
/// portable path is held to recorded totals, and the others to the portable one.
#[test]
fn a_sample_of_an_empty_squares_units_is_the_same_on_every_path() {
    let mut totals = Vec::new();
    for values in pools() {
        let rules = Rules {
            values,
            ..Rules::default()
        };
        let puzzle = Puzzle::empty(5, rules).unwrap();
        let kernel = line_kernel(&puzzle);
        assert_lists(&kernel, &puzzle, kernel.len() as usize / 7);
        let stride = kernel.len() as usize / 100 + 1;
        let portable = tallies(&kernel, InstructionSet::Portable, stride);
        for instructions in InstructionSet::all().into_iter().skip(1) {
            assert_eq!(portable, tallies(&kernel, instructions, stride));
        }
        totals.push(portable.iter().map(|tally| tally.squares).sum::<u128>());
    }
    assert_eq!(totals, [14_137_216, 1_520_608, 534_272, 534_272]);
}

#[test]
fn subsets_of_a_larger_pool_add_up_to_the_search() {
    for seed in [0, 1, 3, 4] {
        let control = Control::default().seed(seed);
        let mut rules = Rules::default().values(0..=26);
        rules.sum = (seed % 2 == 0).then(|| 65.into());
        let puzzle = random_puzzle(Values::Normal, &control)
            .with_rules(rules)
            .unwrap();
        let by_kernel = "auto+only=line-kernel".parse().unwrap();
        assert_eq!(
            searched(&puzzle, &control.composition(&by_kernel)),
            searched(&puzzle, &control.strategy(Strategy::Forced))
        );
    }
}

#[test]
fn the_digit_kernel_agrees_with_the_search() {
    let control = Control::default();
    let mut compared = 0;
    for (order, kinds) in [
        (3, &[][..]),
        (4, &[]),
        (4, &[Kind::Semi]),
        (4, &[Kind::Associative]),
        (5, &[Kind::Pandiagonal]),
        (5, &[Kind::Associative]),
        (5, &[Kind::Pandiagonal, Kind::Associative]),
    ] {
        for clue in [None, Some(Value::from(3))] {
            let mut clues = vec![None; order * order];
            clues[1] = clue;
            let rules = Rules {
                kinds: kinds.to_vec(),
                ..Rules::default()
            };
            let puzzle = Puzzle::new(Shape::square(order).unwrap(), clues, rules).unwrap();
            let system = system_of(&puzzle).unwrap();
            let echelon = system.echelon(|variable| variable, &control).unwrap();
            let base = VariableOrder::cheapest(&system, &echelon, 0.0, &control)
                .unwrap()
                .order;
            if let Some(kernel) = DigitKernel::new(&system, base, &control).unwrap() {
                let case = format!("order {order}, {kinds:?}, {clue:?}");
                assert_counts(&kernel, &searched(&puzzle, &control), &case);
                assert_lists(&kernel, &puzzle, 1 + kernel.len() as usize / 20);
                compared += 1;
            }
        }
    }
    assert!(compared >= 8, "{compared}");
}
