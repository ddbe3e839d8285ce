//! Totals of rows and columns, against a plain walk through every arrangement.

use durer_core::{
    Control, Kind, NamedShape, Puzzle, Rules, Shape, Solved, Strategy, Value, check, count,
    explain, solve,
};
use rand::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus;

/// Every way to fill the cells with different numbers from 1 up that `keeps` allows.
fn arrangements(cells: usize, grid: &mut Vec<i64>, keeps: &impl Fn(&[i64]) -> bool) -> u64 {
    if grid.len() == cells {
        return keeps(grid).into();
    }
    let mut found = 0;
    for value in 1..=cells as i64 {
        if !grid.contains(&value) {
            grid.push(value);
            found += arrangements(cells, grid, keeps);
            grid.pop();
        }
    }
    found
}

fn line_sums(grid: &[i64], columns: usize) -> [Vec<i64>; 2] {
    let of_rows = grid.chunks(columns).map(|row| row.iter().sum());
    let of_columns = (0..columns).map(|column| grid[column..].iter().step_by(columns).sum());
    [of_rows.collect(), of_columns.collect()]
}

/// The rules as the manual states them, for a square of order 3 or a rectangle.
fn obeys(grid: &[i64], columns: usize, rules: &Rules) -> bool {
    let mut others = Vec::new();
    for (sums, totals) in line_sums(grid, columns)
        .into_iter()
        .zip([&rules.row_sums, &rules.column_sums])
    {
        if sums
            .iter()
            .zip(totals)
            .any(|(&sum, total)| total.is_some_and(|it| it != sum.into()))
        {
            return false;
        }
        others.extend(sums.into_iter().filter(|_| totals.is_empty()));
    }
    if rules.sum.is_none() && rules.kinds.is_empty() {
        return true;
    }
    if rules.has_diagonals() {
        others.extend([grid[0] + grid[4] + grid[8], grid[2] + grid[4] + grid[6]]);
    }
    others
        .iter()
        .all(|&sum| rules.sum.unwrap_or(others[0].into()) == sum.into())
}

#[test]
fn every_job_keeps_to_the_totals() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut solvable = 0;
    for case in 0..40 {
        let (rows, columns) = if case % 4 == 0 { (2, 4) } else { (3, 3) };
        let mut grid = Vec::from_iter(1..=(rows * columns) as i64);
        grid.shuffle(&mut random);
        let mut rules = Rules::default();
        let mut totals = |sums: Vec<i64>| {
            let kept = |sum| random.random_bool(0.8).then_some(Value::from(sum));
            let mut totals = Vec::from_iter(sums.into_iter().map(kept));
            totals[0].get_or_insert(15.into());
            totals
        };
        [rules.row_sums, rules.column_sums] = line_sums(&grid, columns).map(&mut totals);
        if case % 3 == 0 {
            rules.column_sums.clear();
        }
        match case % 4 {
            1 => rules.sum = Some(15.into()),
            2 => rules.kinds = vec![Kind::Semi],
            _ => {}
        }
        let wanted = arrangements(grid.len(), &mut Vec::new(), &|it| {
            obeys(it, columns, &rules)
        });
        let shape = Shape::named(NamedShape::Rectangle { rows, columns }).unwrap();
        let puzzle = Puzzle::new(shape, vec![None; grid.len()], rules).unwrap();

        for strategy in [Strategy::Auto, Strategy::Bounds, Strategy::Support] {
            let counted = count(&puzzle, &Control::default().strategy(strategy)).unwrap();
            assert_eq!(counted.outcome.total(), Some(&wanted.into()), "{puzzle:?}");
        }
        let control = Control::default();
        for report in [
            solve(&puzzle, &control).unwrap(),
            explain(&puzzle, &control).unwrap().report,
        ] {
            assert_eq!(
                matches!(report.outcome, Solved::Found(_)),
                wanted > 0,
                "{puzzle:?}"
            );
            if let Solved::Found(solution) = report.outcome {
                let cells = Vec::from_iter(solution.grid.iter().map(|it| it.numerator()));
                assert!(obeys(&cells, columns, puzzle.rules()), "{puzzle:?}");
                assert!(check(&puzzle, &solution.grid).unwrap().is_valid());
                solvable += 1;
            }
        }
    }
    assert!(solvable > 30, "{solvable}");
}
