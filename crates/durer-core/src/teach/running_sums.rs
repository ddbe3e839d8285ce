//! What a page shows beside a grid: the running sum of each line, and the cells of a step.

use super::arithmetic::{sum_of_line, sum_of_values};
use super::products::{by_cancelling, by_one_line};
use super::sheet::Sheet;
use super::statement::Statement;
use super::step::{Multiplication, Step, Technique};
use super::working::{Basis, Unknown};
use crate::model::Reason::{Indivisible, LinesDisagree, OutOfReach, WrongSum};
use crate::model::{Error, LineName, Puzzle, Source, Value};

/// The lines of a grid that is partly filled.
pub struct RunningSums {
    /// The line sum, if it is stated, or the values or a full line show it.
    pub sum: Option<Value>,
    /// Whether all these numbers are products, and not sums.
    pub are_products: bool,
    /// Each of the puzzle's lines.
    pub lines: Vec<RunningSum>,
}

/// One line of a grid that is partly filled.
pub struct RunningSum {
    /// The line.
    pub name: LineName,
    /// Of its numbers so far, unless that is too large.
    pub total: Option<Value>,
    /// What it must make, if that is known.
    pub wanted: Option<Value>,
    /// Whether each of its cells has a number.
    pub is_full: bool,
}

/// Adds up the lines of a puzzle, with these numbers in its cells.
pub fn running_sums(puzzle: &Puzzle, cells: &[Option<Value>]) -> Result<RunningSums, Error> {
    let statement = Statement::new(puzzle)?;
    let mut sheet = Sheet::new(&statement, cells.to_vec());
    if !puzzle.rules().has_equal_sums() {
        return Ok(without_equal_sums(sheet));
    }
    let by_line = || {
        statement
            .lines
            .iter()
            .find_map(|line| sum_of_line(&sheet, line))
    };
    if let Some((_, sum)) = sum_of_values(&sheet)
        .or_else(by_line)
        .and_then(|step| step.finds)
    {
        sheet.sum = Some(sum);
    }
    let lines = statement.lines.iter().map(|line| RunningSum {
        name: line.name,
        total: sheet.total_in(line),
        wanted: sheet.wanted(line),
        is_full: sheet.is_full(line),
    });
    Ok(RunningSums {
        sum: sheet.sum,
        are_products: false,
        lines: lines.collect(),
    })
}

fn without_equal_sums(sheet: Sheet) -> RunningSums {
    let found = || match by_one_line(&sheet)
        .or_else(|| by_cancelling(&sheet))?
        .finds?
    {
        (Unknown::Product, product) => Some(product),
        _ => None,
    };
    let wanted = sheet.product.or_else(found);
    let are_products = sheet.statement.puzzle.rules().has_products();
    let lines = sheet.statement.other_lines.iter().map(|line| RunningSum {
        name: line.name,
        total: if are_products {
            sheet.product_in(line)
        } else {
            sheet.total_in(line)
        },
        wanted,
        is_full: sheet.is_full(line),
    });
    RunningSums {
        sum: wanted,
        are_products,
        lines: lines.collect(),
    }
}

/// The cells that a step speaks of, in ascending order.
pub fn cells_of_step(puzzle: &Puzzle, step: &Step) -> Vec<usize> {
    let mut cells = Vec::new();
    for source in sources(&step.technique) {
        match source {
            Source::Line(line) => cells.extend(puzzle.cells_of(line).into_iter().flatten()),
            Source::Formula(cell) => cells.push(cell),
            Source::Rule(rule) => {
                let rule = puzzle.cell_conditions().into_iter().flatten().nth(rule);
                cells.extend(rule.into_iter().flat_map(|it| it.factors.into_keys()));
            }
        }
    }
    if let Some((Unknown::Cell(cell), _)) = step.finds {
        cells.push(cell);
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}

fn sources(technique: &Technique) -> Vec<Source> {
    match technique {
        Technique::SumOfLine { line, .. }
        | Technique::LastCell { line, .. }
        | Technique::Combination { line, .. }
        | Technique::Identity { line, .. }
        | Technique::NoFit { line, .. }
        | Technique::Multiplication(
            Multiplication::FullLine { line, .. }
            | Multiplication::Division { line, .. }
            | Multiplication::SquareRoot { line, .. }
            | Multiplication::Corner { line, .. },
        )
        | Technique::Contradiction(
            WrongSum { line, .. } | OutOfReach { line, .. } | Indivisible { line, .. },
        ) => vec![Source::Line(*line)],
        Technique::Rule { rule } => vec![Source::Rule(*rule)],
        Technique::OtherSums { lines, .. } => lines.iter().copied().map(Source::Line).collect(),
        Technique::Crossing { lines, .. }
        | Technique::Multiplication(Multiplication::Crossing { lines, .. })
        | Technique::Contradiction(LinesDisagree { lines, .. }) => lines.map(Source::Line).into(),
        Technique::Formula { cell } | Technique::Trial { cell, .. } => vec![Source::Formula(*cell)],
        Technique::OnlyPlace { excluded } => {
            excluded.iter().map(|it| Source::Formula(it.cell)).collect()
        }
        Technique::Equations { parts, .. } => parts.iter().map(|&(source, _)| source).collect(),
        Technique::Algebra { workings } => {
            let of_basis = |basis: Basis| match basis {
                Basis::Line { line, .. } | Basis::Identity { line, .. } => vec![Source::Line(line)],
                Basis::Crossing { lines, .. } => lines.map(Source::Line).into(),
                Basis::Cell(cell) => vec![Source::Formula(cell)],
            };
            workings.iter().flat_map(|it| of_basis(it.basis)).collect()
        }
        Technique::SumOfValues { .. }
        | Technique::SumOfCover { .. }
        | Technique::Multiplication(
            Multiplication::Cube { .. } | Multiplication::CubeRoot { .. },
        )
        | Technique::Search
        | Technique::Contradiction(_) => Vec::new(),
    }
}
