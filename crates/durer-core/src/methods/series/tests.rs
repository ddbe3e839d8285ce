//! The series against published numbers, and the search against a plain one.

use std::borrow::Cow;

use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};

use super::cover::{CasePart, ExactCover};
use super::listing::{Weighting, series};
use super::measures::WeightedValues;
use super::square::{ListingBudgets, Square};
use crate::jobs::list::{Listing, solutions};
use crate::jobs::solve::solve_first;
use crate::methods::mask::{ValueSet, rarest};
use crate::methods::subsets::StepBudget;
use crate::model::{Kind, Puzzle, Rules, Value, Values};
use crate::presolve::{Model, Problem};
use crate::runtime::algorithm::Strategy;
use crate::runtime::control::{Control, Random};

fn no_limit() -> StepBudget<'static> {
    StepBudget {
        steps: u64::MAX,
        control: Control::default(),
    }
}

/// Of 1 to n², with the sums of their powers up to this one.
fn normal_series(order: usize, powers: u32) -> usize {
    let measure = |power| {
        let of_values = Vec::from_iter((1..=(order * order) as i64).map(|it| it.pow(power)));
        let of_line = of_values.iter().sum::<i64>() / order as i64;
        Weighting { of_values, of_line }
    };
    let measures = Vec::from_iter((1..=powers).map(measure));
    let all: Vec<u64> = series(&measures, order, &mut no_limit()).unwrap();
    assert!(all.is_sorted_by(|one, next| one < next));
    all.len()
}

/// OEIS A052456 and A052457.
#[test]
fn magic_and_bimagic_series_have_their_published_numbers() {
    assert_eq!(
        [3, 4, 5, 6].map(|order| normal_series(order, 1)),
        [8, 86, 1394, 32_134]
    );
    assert_eq!(
        [4, 5, 6, 7].map(|order| normal_series(order, 2)),
        [2, 8, 98, 1844]
    );
}

#[test]
fn the_rarest_member_is_that_of_a_plain_count() {
    let random = &mut Control::default().random(0);
    for length in (0..70).chain([255, 256, 1000]) {
        let sets = Vec::from_iter((0..length).map(|_| random.random::<u128>()));
        let wanted = random.random::<u128>() | 1;
        let holders = |member| sets.iter().filter(|set| set.has(member)).count();
        let plain = wanted
            .members()
            .max_by_key(|&it| std::cmp::Reverse(holders(it)));
        assert_eq!(
            rarest(&sets, wanted),
            plain.map(|it| (it, holders(it))).unwrap()
        );
    }
}

/// Some clues of a square that is the sum of two normal ones, with its values and a few more.
fn random_puzzle(random: &mut Random) -> Option<Puzzle> {
    let order = random.random_range(3..=6);
    let mut rules = Rules::default();
    if random.random_bool(0.3) {
        rules = rules.kind(Kind::Semi);
    }
    let empty = Puzzle::empty(order, rules.clone()).unwrap();
    let [low, high] = [0, 1].map(|_| {
        let control = Control::default()
            .seed(random.random())
            .node_limit(u64::MAX);
        solve_first(&empty, &control)
            .unwrap()
            .outcome
            .solution()
            .unwrap()
            .grid
            .clone()
    });
    let factor = [0, 3, 40][random.random_range(0..3)];
    let cells = low.iter().zip(&high);
    let grid = Vec::from_iter(cells.map(|(low, high)| low.numerator() + factor * high.numerator()));
    let mut pool = grid.clone();
    let most_spare = [80, 3, 2, 1][order - 3];
    let spare = (1..=100 + 37 * factor).filter(|it| !grid.contains(it));
    let count = random.random_range(0..=most_spare);
    pool.extend(spare.choose_multiple(random, count));

    let fewest_clues =
        [0, 0, 8, 19][order - 3] + 2 * usize::from(!rules.has_diagonals() && order > 3);
    let mut cells = Vec::from_iter(0..grid.len());
    cells.shuffle(random);
    let mut clues = vec![None; grid.len()];
    for &cell in &cells[..fewest_clues + random.random_range(0..4)] {
        clues[cell] = Some(Value::from(grid[cell]));
    }
    let pool = Values::List(pool.into_iter().map(Value::from).collect());
    let rules = rules.values(pool).sum(grid[..order].iter().sum::<i64>());
    Some(empty.with_rules(rules).ok()?.with_clues(clues))
}

/// Every solution, from a search in parts that pauses as often as it can.
fn solutions_by_series<M: ValueSet>(problem: &Problem, settled: usize) -> Vec<Vec<Value>> {
    let mut budgets = ListingBudgets {
        series: no_limit(),
        cases: no_limit(),
    };
    let weights = WeightedValues::new(problem).unwrap();
    let square = Square::<M>::new(problem, weights, settled, &mut budgets).unwrap();
    let (mut cover, parts) = (ExactCover::new(&square), 3);
    (cover.kept, cover.most_effort) = (Some(Vec::new()), 0);
    for unit in 0..square.cases.listed.len() * parts {
        let part = CasePart {
            case: unit / parts,
            remainder: unit % parts,
            parts,
        };
        let mut position = Some(Vec::new());
        while let Some(from) = position {
            position = cover.search(part, &from);
        }
    }
    let (group, mut all) = (
        square.layout.group().written_out(problem.blanks),
        Vec::new(),
    );
    for ranks in cover.kept.unwrap().chunks(problem.blanks) {
        let solution = Vec::from_iter(ranks.iter().map(|&it| square.values[usize::from(it)]));
        let image = |member| problem.values(&Vec::from_iter(group.image(member, &solution)));
        all.extend((0..group.len()).map(image));
    }
    all.sort();
    all
}

#[test]
fn random_pools_and_clues_have_the_solutions_of_a_plain_search() {
    let plain = Control::default().strategy(Strategy::Forced);
    let (mut tested, mut wide) = (0, 0);
    for seed in 0..120 {
        let Some(puzzle) = random_puzzle(&mut plain.random(seed)) else {
            continue;
        };
        // As the pool is stated, so that no value is dropped.
        let Model { problem, .. } = Model::new(Cow::Borrowed(&puzzle), &plain).unwrap();
        let Some(WeightedValues { values, .. }) = WeightedValues::new(&problem) else {
            continue;
        };
        let mut expected = Vec::from_iter(solutions(&puzzle, Listing::default(), &plain).unwrap());
        expected.sort();
        assert!(!expected.is_empty());
        let is_blank = problem.blanks == problem.given.len();
        for settled in [usize::from(is_blank), 2, problem.blanks] {
            let found = match values.len() {
                40.. if settled > 2 => continue,
                ..=64 => solutions_by_series::<u64>(&problem, settled),
                _ => solutions_by_series::<u128>(&problem, settled),
            };
            assert!(found == expected, "seed {seed}, with {settled} settled");
        }
        tested += 1;
        wide += usize::from(values.len() > 64);
    }
    assert!(tested > 60 && wide > 0, "{tested} and {wide}");
}
