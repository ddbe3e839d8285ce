//! Solves over all the rationals: the general solution, and a pleasant example of it.

use std::collections::{HashMap, HashSet};

use num_integer::Integer;
use rand::Rng;

use super::one_grid;
use super::outcome::{Answer, General, Uniqueness};
use crate::algebra::{Family, Halt, MOST_CELLS_WITH_FORMULAS, Space};
use crate::auto;
use crate::control::{Control, Log};
use crate::model::{Formula, Fraction, Puzzle, Rules, Value, Values, common_denominator};

/// The work that goes into an example in distinct positive integers.
const EXAMPLE_SLICES: u64 = 300;
/// Failing that, random examples are drawn, with this many cells in all.
const SAMPLED_CELLS: usize = 20_000;
/// Their parameters reach one further after this many draws.
const DRAWS_PER_WIDENING: usize = 20;
/// What a figure's lines are taken to have, for the size of its line sum.
const TYPICAL_LINE_CELLS: usize = 3;

pub(super) fn solve(puzzle: &Puzzle, control: &Control, log: &mut Log) -> Result<Answer, Halt> {
    let space = auto::rational_space(puzzle, control, log)?;
    if space.free() == 0 {
        return Ok(Answer {
            grid: space.example()?,
            uniqueness: Uniqueness::Unique,
        });
    }
    let grid = match (distinct_positive_example(puzzle, control), &space) {
        (Some(grid), _) => grid,
        (None, Space::Eliminated(family)) => best_sample(puzzle, family, control)?,
        (None, Space::Spanned(_)) => space.example()?,
    };
    let general = match &space {
        Space::Eliminated(family) if grid.len() <= MOST_CELLS_WITH_FORMULAS => {
            formulas(puzzle, family)?
        }
        _ => General {
            free: space.free(),
            cells: None,
            sum_name: None,
        },
    };
    Ok(Answer {
        grid,
        uniqueness: Uniqueness::Infinite(general),
    })
}

fn distinct_positive_example(puzzle: &Puzzle, control: &Control) -> Option<Vec<Value>> {
    let rules = Rules {
        values: Values::From(1),
        repeats: false,
        ..puzzle.rules().clone()
    };
    one_grid(&puzzle.with_rules(rules).ok()?, EXAMPLE_SLICES, control).ok()
}

/// What makes an example unpleasant, worst first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Flaws {
    /// The checker would refuse it.
    is_past_limit: bool,
    new_fractions: usize,
    repeats: usize,
    not_positive: usize,
}

impl Flaws {
    /// `denominator` is that of the clues.
    fn of(grid: &[Value], denominator: i128) -> Self {
        Self {
            is_past_limit: common_denominator(grid.iter().copied()).is_err(),
            new_fractions: grid
                .iter()
                .filter(|value| denominator % i128::from(value.denominator()) != 0)
                .count(),
            repeats: grid.len() - grid.iter().collect::<HashSet<_>>().len(),
            not_positive: grid.iter().filter(|value| value.numerator() <= 0).count(),
        }
    }
}

/// The least flawed of some random members whose cells are about as large as the clues.
fn best_sample(puzzle: &Puzzle, family: &Family, control: &Control) -> Result<Vec<Value>, Halt> {
    let cells = puzzle.shape().cells();
    let clues: Vec<Value> = puzzle.clues().iter().flatten().copied().collect();
    let mut denominator = 1;
    for value in clues.iter().chain(&puzzle.rules().sum) {
        denominator = i128::from(value.denominator()).lcm(&denominator);
    }
    let total: i128 = clues
        .iter()
        .map(|clue| clue.scaled(denominator as i64))
        .sum();
    let typical_cell = total / clues.len().max(1) as i128;
    let typical_sum = typical_cell * puzzle.shape().order().unwrap_or(TYPICAL_LINE_CELLS) as i128;

    let mut random = control.random(0);
    let mut samples = Vec::new();
    for draw in 0..(SAMPLED_CELLS / cells).max(1) {
        let reach = (cells + draw / DRAWS_PER_WIDENING) as i128;
        let mut parameters = HashMap::new();
        for &column in &family.free {
            let typical = if column == family.elimination.sum_column() {
                typical_sum
            } else {
                typical_cell
            };
            parameters.insert(
                column,
                Fraction::new(typical + random.random_range(-reach..=reach), denominator),
            );
        }
        samples.push(family.member(|column| parameters[&column])?);
    }
    // Clues near the limit can push every draw past it, while parameters of 0 stay inside.
    samples.extend(family.member(|_| 0.into()).ok());
    let best = samples
        .into_iter()
        .min_by_key(|grid| Flaws::of(grid, denominator));
    Ok(best.expect("there is at least one draw"))
}

/// Each cell in terms of the free columns.
fn formulas(puzzle: &Puzzle, family: &Family) -> Result<General, Halt> {
    let names = parameter_names(puzzle, family);
    let elimination = &family.elimination;
    let mut cells = Vec::new();
    let mut column = elimination.letters;
    for clue in puzzle.clues() {
        if let Some(constant) = *clue {
            cells.push(Formula {
                terms: Vec::new(),
                constant,
            });
        } else {
            cells.push(formula(family, column, &names)?);
            column += 1;
        }
    }
    let sum_name = names.get(&elimination.sum_column()).cloned();
    Ok(General {
        free: family.free.len(),
        cells: Some(cells),
        sum_name,
    })
}

fn formula(
    family: &Family,
    column: usize,
    names: &HashMap<usize, String>,
) -> Result<Formula, Halt> {
    let Some(row) = family.elimination.echelon.row(column) else {
        return Ok(Formula {
            terms: vec![(names[&column].clone(), 1.into())],
            constant: Value::ZERO,
        });
    };
    let (pivot, others) = row.terms.split_first().expect("a row has its pivot");
    let divided = |number: i128| Value::exactly(Fraction::new(number, pivot.factor));
    let mut terms = Vec::new();
    for term in others {
        terms.push((names[&term.variable].clone(), divided(-term.factor)?));
    }
    Ok(Formula {
        terms,
        constant: divided(row.constant)?,
    })
}

/// A free cell keeps the user's letter if it has one. The others get letters that are not in use.
fn parameter_names(puzzle: &Puzzle, family: &Family) -> HashMap<usize, String> {
    let taken = puzzle.letters();
    let is_unused = |name: &String| !taken.contains(&name.as_str());
    let numbered = |stem: char| (1..).map(move |number| format!("{stem}{number}"));
    let mut alphabet: Vec<String> = ('a'..='z').map(String::from).collect();
    if family.free.len() + taken.len() > alphabet.len() {
        alphabet.clear();
    }
    let mut cell_names = alphabet.into_iter().chain(numbered('t')).filter(is_unused);
    let mut sum_names = ["S".to_owned()]
        .into_iter()
        .chain(numbered('S'))
        .filter(is_unused);

    let elimination = &family.elimination;
    let mut names = HashMap::new();
    for &column in &family.free {
        let name = match elimination.blanks.get(column - elimination.letters) {
            Some(&cell) => own_letter(puzzle, cell).or_else(|| cell_names.next()),
            None => sum_names.next(),
        };
        names.insert(column, name.expect("numbered names never run out"));
    }
    names
}

/// The letter that stands alone in a cell.
fn own_letter(puzzle: &Puzzle, cell: usize) -> Option<String> {
    let (_, formula) = puzzle.formulas().iter().find(|(tied, _)| *tied == cell)?;
    match &formula.terms[..] {
        [(name, factor)] if *factor == 1.into() && formula.constant == Value::ZERO => {
            Some(name.clone())
        }
        _ => None,
    }
}
