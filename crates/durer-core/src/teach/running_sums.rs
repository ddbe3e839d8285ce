//! What a page shows beside a grid: the running sum of each line, and the cells of a step.

use super::arithmetic::{sum_of_line, sum_of_values};
use super::fitting::FittingValues;
use super::products::{by_cancelling, by_one_line};
use super::sheet::Sheet;
use super::statement::{Statement, WrittenLine};
use super::step::{Multiplication, Step, Technique};
use super::working::{Basis, Unknown};
use crate::model::Reason::{Indivisible, LinesDisagree, OutOfReach, WrongSum};
use crate::model::{Error, LineName, Puzzle, Source, Value};

/// The lines and the values of a grid that is partly filled.
pub struct RunningSums {
    /// The line sum, if it is stated, or the values or a full line show it.
    pub sum: Option<Value>,
    /// Whether all these numbers are products, and not sums.
    pub are_products: bool,
    /// Each of the puzzle's lines.
    pub lines: Vec<RunningSum>,
    /// The values that are left, with their copies, if they are few enough to list.
    pub unused: Option<Vec<Value>>,
    /// The cells whose value is there more often than the pool has it.
    pub repeated: Vec<usize>,
    /// The cells whose value is not in the pool.
    pub outside: Vec<usize>,
}

/// One line of a grid that is partly filled.
pub struct RunningSum {
    /// The line.
    pub name: LineName,
    /// Of its numbers so far, unless that is too large.
    pub total: Option<Value>,
    /// What it must make, if that is known.
    pub wanted: Option<Value>,
    /// Its cells that have no number.
    pub blanks: usize,
    /// If the unused values cannot complete its sum: the least and the most that they could add.
    pub out_of_reach: Option<(Value, Value)>,
}

/// Adds up the lines of a puzzle, with these numbers in its cells.
pub fn running_sums(puzzle: &Puzzle, cells: &[Option<Value>]) -> Result<RunningSums, Error> {
    let statement = Statement::new(puzzle)?;
    let mut sheet = Sheet::new(&statement, cells.to_vec());
    let has_equal_sums = puzzle.rules().has_equal_sums();
    let (sum, lines) = if has_equal_sums {
        with_equal_sums(&mut sheet)
    } else {
        without_equal_sums(&sheet)
    };
    let (mut repeated, mut outside) = (Vec::new(), Vec::new());
    for (cell, &value) in cells.iter().enumerate() {
        let uses = || cells.iter().filter(|&&other| other == value).count();
        match value.and_then(|value| statement.copies_of(value)) {
            Some(0) => outside.push(cell),
            Some(copies) if uses() > copies => repeated.push(cell),
            _ => {}
        }
    }
    Ok(RunningSums {
        sum,
        are_products: !has_equal_sums && puzzle.rules().has_products(),
        lines,
        unused: sheet.unused.map(|it| it.values_of(&it.integers)),
        repeated,
        outside,
    })
}

fn with_equal_sums(sheet: &mut Sheet) -> (Option<Value>, Vec<RunningSum>) {
    let lines = &sheet.statement.lines;
    let by_line = || lines.iter().find_map(|line| sum_of_line(sheet, line));
    let found = sum_of_values(sheet)
        .or_else(by_line)
        .and_then(|it| it.finds);
    sheet.sum = found.map(|(_, sum)| sum).or(sheet.sum);
    let fitting = FittingValues::new(sheet);
    let running = |(index, line): (usize, &WrittenLine)| {
        let blanks = sheet.blanks_in(line).count();
        let unfit = fitting
            .as_ref()
            .filter(|it| !it.gaps[index].can_be_filled(it.unused));
        RunningSum {
            name: line.name,
            total: sheet.total_in(line),
            wanted: sheet.wanted(line),
            blanks,
            out_of_reach: unfit.and_then(|it| it.unused.reach(blanks)),
        }
    };
    (sheet.sum, (0..).zip(lines).map(running).collect())
}

fn without_equal_sums(sheet: &Sheet) -> (Option<Value>, Vec<RunningSum>) {
    let found = || match by_one_line(sheet).or_else(|| by_cancelling(sheet))?.finds? {
        (Unknown::Product, product) => Some(product),
        _ => None,
    };
    let wanted = sheet.product.or_else(found);
    let lines = sheet.statement.other_lines.iter().map(|line| RunningSum {
        name: line.name,
        total: if sheet.statement.puzzle.rules().has_products() {
            sheet.product_in(line)
        } else {
            sheet.total_in(line)
        },
        wanted,
        blanks: sheet.blanks_in(line).count(),
        out_of_reach: None,
    });
    (wanted, lines.collect())
}

/// The cells that a step speaks of, in ascending order.
pub fn cells_of_step(puzzle: &Puzzle, step: &Step) -> Vec<usize> {
    let mut cells = Vec::new();
    for source in sources_of_step(step) {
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

/// The lines, the cells and the rules that a step argues from.
pub fn sources_of_step(step: &Step) -> Vec<Source> {
    match &step.technique {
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
        Technique::Equations { parts, .. } => parts.iter().map(|it| it.source).collect(),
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
        | Technique::CornerValues { .. }
        | Technique::CornerRange { .. }
        | Technique::CornerTotal { .. }
        | Technique::LastCorner { .. }
        | Technique::Choice
        | Technique::Search
        | Technique::Contradiction(_) => Vec::new(),
    }
}
