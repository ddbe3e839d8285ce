//! Lists into memory all the solutions that start with some choices, by the quickest method.

use super::chunk::Chunk;
use super::classes::Classes;
use crate::jobs::list::ordered::Filter;
use crate::presolve::{BLANK, Problem, System};
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::search::Choice;
use crate::select;

/// A forecast may be this many times too low before the list is given up.
const PATIENCE: f64 = 10.0;

#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub seconds: f64,
    pub solutions: usize,
}

impl Allowance {
    pub(super) const ANY: Self = Self {
        seconds: f64::INFINITY,
        solutions: usize::MAX,
    };
}

#[derive(Default)]
pub(super) struct Whole {
    /// Each has the integers of all the problem's blanks, the chosen ones too.
    pub solutions: Vec<Vec<i64>>,
    pub nodes: u64,
}

/// `None` if that takes more than the allowance.
pub(super) fn list_whole(
    problem: &Problem,
    choices: &[Choice],
    allowance: Allowance,
    wanted: Filter,
    control: &Control,
) -> Result<Option<Whole>, Halt> {
    match try_to_list(problem, choices, allowance, wanted, &control.quiet()) {
        Err(Halt::Impossible(_)) => Ok(Some(Whole::default())),
        result => result,
    }
}

fn try_to_list(
    problem: &Problem,
    choices: &[Choice],
    allowance: Allowance,
    wanted: Filter,
    control: &Control,
) -> Result<Option<Whole>, Halt> {
    let blanks = problem.blank_cells();
    let chosen_cells: Vec<usize> = choices.iter().map(|it| blanks[it.variable]).collect();
    let integers: Vec<i64> = choices.iter().map(|choice| choice.value).collect();
    let puzzle = problem.puzzle_with(&chosen_cells, &integers);
    let narrower = Problem::screened(&puzzle)?;
    let system = System::new(&narrower, control)?;
    let chosen = select::listing_within(&narrower, &system, allowance.seconds, control)?;
    if chosen.forecast.seconds() > allowance.seconds {
        return Ok(None);
    }
    let most_nodes = match &chosen.method {
        select::Method::Tree(tree) => PATIENCE * allowance.seconds / tree.seconds(1.0),
        _ => f64::INFINITY,
    };

    let mut solution: Vec<i64> = blanks.iter().map(|&cell| narrower.given[cell]).collect();
    let open: Vec<usize> = (0..blanks.len())
        .filter(|&it| solution[it] == BLANK)
        .collect();
    let (mut classes, symmetries) = Classes::new(chosen.method);
    let mut solutions = Vec::new();
    while let Some(chunks) = classes.next(&|_| true, control)? {
        if control.stopped() {
            return Err(Halt::Stopped);
        }
        for found in chunks.iter().flat_map(Chunk::solutions) {
            for member in 0..symmetries.len() {
                for (&variable, integer) in open.iter().zip(symmetries.image(member, &found)) {
                    solution[variable] = integer;
                }
                if wanted(&solution) {
                    solutions.push(solution.clone());
                }
            }
            if solutions.len() > allowance.solutions {
                return Ok(None);
            }
        }
        if classes.nodes() as f64 > most_nodes {
            return Ok(None);
        }
    }
    let nodes = classes.nodes();
    Ok(Some(Whole { solutions, nodes }))
}
