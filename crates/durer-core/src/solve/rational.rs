//! Solves over all the rationals: the general solution, and a pleasant example of it.

use std::collections::{HashMap, HashSet};

use num_integer::Integer;
use rand::Rng;

use super::{General, Uniqueness};
use crate::algebra::Term;
use crate::algebra::{Family, Halt, MOST_CELLS_WITH_FORMULAS, Space};
use crate::control::Control;
use crate::model::{Formula, Fraction, Puzzle, Rules, Value, Values};

/// The work that goes into an example in distinct positive integers.
const EXAMPLE_SLICES: u64 = 300;

pub(super) fn solve(puzzle: &Puzzle, control: &Control) -> Result<(Vec<Value>, Uniqueness), Halt> {
    let space = Space::new(puzzle, control)?;
    if space.free() == 0 {
        return Ok((space.example()?, Uniqueness::Unique));
    }
    let positive = puzzle.with_rules(Rules {
        values: Values::From(1),
        repeats: false,
        ..puzzle.rules().clone()
    })?;
    let pleasant = super::one_grid(&positive, EXAMPLE_SLICES, control);
    let (example, general) = match &space {
        Space::Eliminated(family) => (
            pleasant.or_else(|_| sample(puzzle, family, control))?,
            general(puzzle, family)?,
        ),
        Space::Spanned(forest) => (
            pleasant.or_else(|_| forest.example())?,
            General {
                free: forest.free,
                cells: None,
                sum_name: None,
            },
        ),
    };
    Ok((example, Uniqueness::Infinite(general)))
}

/// The best of some small members: with the fewest fractions, then repeats, then negative values.
fn sample(puzzle: &Puzzle, family: &Family, control: &Control) -> Result<Vec<Value>, Halt> {
    let cells = puzzle.shape().cells();
    let clues = || puzzle.clues().iter().flatten();
    let unit = clues()
        .chain(&puzzle.rules().sum)
        .fold(1, |unit, clue| unit.lcm(&i128::from(clue.denominator())));
    let typical =
        clues().map(|clue| clue.scaled(unit as i64)).sum::<i128>() / clues().count().max(1) as i128;
    let length = puzzle.shape().order().unwrap_or(3) as i128;
    let mut random = control.random(0);
    let mut best: Option<([usize; 3], Vec<Value>)> = None;
    for attempt in 0..(20_000 / cells as i128).max(1) {
        let reach = cells as i128 + attempt / 20;
        let draw = |&column: &usize| {
            let size = if column == family.elimination.sum_column() {
                length
            } else {
                1
            };
            (
                column,
                Fraction::new(size * typical + random.random_range(-reach..=reach), unit),
            )
        };
        let parameters: HashMap<usize, Fraction> = family.free.iter().map(draw).collect();
        let grid = family.member(|column| parameters[&column])?;
        let flaws = [
            grid.iter()
                .filter(|value| unit % i128::from(value.denominator()) != 0)
                .count(),
            cells - grid.iter().collect::<HashSet<_>>().len(),
            grid.iter().filter(|value| value.numerator() <= 0).count(),
        ];
        if best.as_ref().is_none_or(|best| flaws < best.0) {
            best = Some((flaws, grid));
        }
    }
    best.map(|best| best.1).ok_or(Halt::OVERFLOW)
}

fn general(puzzle: &Puzzle, family: &Family) -> Result<General, Halt> {
    let free = family.free.len();
    if puzzle.shape().cells() > MOST_CELLS_WITH_FORMULAS {
        return Ok(General {
            free,
            cells: None,
            sum_name: None,
        });
    }
    let names = parameter_names(puzzle, family);
    let elimination = &family.elimination;
    let mut columns = elimination.letters..;
    let formula = |clue: &Option<Value>| -> Result<Formula, Halt> {
        if let Some(constant) = *clue {
            return Ok(Formula {
                terms: Vec::new(),
                constant,
            });
        }
        let column = columns.next().unwrap_or(0);
        let Some(row) = elimination.echelon.row(column) else {
            return Ok(Formula {
                terms: vec![(names[&column].clone(), 1.into())],
                constant: Value::ZERO,
            });
        };
        let divided = |factor: i128| Value::exactly(Fraction::new(factor, row.terms[0].factor));
        let terms = row.terms[1..].iter().map(
            |Term {
                 variable: column,
                 factor,
             }| Ok((names[column].clone(), divided(-factor)?)),
        );
        Ok(Formula {
            terms: terms.collect::<Result<_, Halt>>()?,
            constant: divided(row.constant)?,
        })
    };
    let cells = Some(
        puzzle
            .clues()
            .iter()
            .map(formula)
            .collect::<Result<_, _>>()?,
    );
    Ok(General {
        free,
        cells,
        sum_name: names.get(&elimination.sum_column()).cloned(),
    })
}

/// A free cell keeps the user's letter if it has one. The others get letters that are not in use.
fn parameter_names(puzzle: &Puzzle, family: &Family) -> HashMap<usize, String> {
    let taken = puzzle.letters();
    let numbered = |stem: char| (1..).map(move |number| format!("{stem}{number}"));
    let short = ('a'..='z')
        .filter(|_| family.free.len() + taken.len() <= 26)
        .map(String::from);
    let mut fresh = short
        .chain(numbered('t'))
        .filter(|name| !taken.contains(&name.as_str()));
    let mut sums = std::iter::once("S".to_owned())
        .chain(numbered('S'))
        .filter(|name| !taken.contains(&name.as_str()));
    let own_letter = |cell: usize| {
        let (_, formula) = puzzle.formulas().iter().find(|tie| tie.0 == cell)?;
        let [(name, factor)] = &formula.terms[..] else {
            return None;
        };
        (*factor == 1.into() && formula.constant == Value::ZERO).then(|| name.clone())
    };
    let name = |&column: &usize| match family
        .elimination
        .blanks
        .get(column - family.elimination.letters)
    {
        Some(&cell) => (
            column,
            own_letter(cell)
                .or_else(|| fresh.next())
                .unwrap_or_default(),
        ),
        None => (column, sums.next().unwrap_or_default()),
    };
    family.free.iter().map(name).collect()
}
