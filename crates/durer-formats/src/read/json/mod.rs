//! JSON puzzles: a grid or a figure with its rules, one object after another. Durer's own results
//! read back too.

mod figures;
mod lenient;
mod raw;

use std::borrow::Cow;

use durer_core::{Limit, Shape};
pub(super) use lenient::{starts_with_object, strict};

use super::draft::{Draft, DraftSink};
use super::error::{Fault, Stop};
use super::figure::Figure;
use super::limits::{MOST_ROW_CELLS, WIDEST_GRID};
use super::lookalike::normalise;
use super::options::ReadOptions;
use super::rules::Key;
use super::spelling::Spelling;
use super::token::{self, Cell, Tokens};
use crate::text::{MOST_QUOTED, plural, printable, quoted, start_of};
use raw::{Json, Object};

/// The fields of results that say nothing about the puzzle.
const RESULT_FIELDS: &[&str] = &[
    "status",
    "optimal",
    "bound",
    "marked",
    "stats",
    "free",
    "general",
    "reason",
    "difficulty",
    "seed",
    "steps",
    "other_solution",
    "solutions",
    "in_any_numbers",
];
/// The keys that give the cells and the shape. The others are those of the rule lines.
const SHAPE_KEYS: [&str; 8] = [
    "grid", "clues", "n", "shape", "cells", "lines", "sums", "layout",
];

/// Gives each puzzle to `sink`, and adds the spelling of its numbers to `spelling`.
pub(super) fn read(
    text: &str,
    options: &ReadOptions,
    sink: DraftSink,
    spelling: &mut Spelling,
) -> Result<(), Stop> {
    if options.totals {
        let cause = "in JSON, totals are stated by the keys `row-sums` and `column-sums`";
        return Err(Fault::new(0..0, cause).into());
    }
    let mut reader = Reader {
        tokens: Tokens::new(options),
    };
    let mut read_one = |value: Json| {
        let mut draft = if value.is_list() {
            reader.grid(value)?
        } else {
            reader.puzzle(value)?
        };
        draft.spelling = std::mem::take(&mut reader.tokens.spelling);
        spelling.absorb(draft.spelling);
        sink(draft)
    };
    for value in raw::values(text) {
        let value = value?;
        if value.is_list() && lenient::is_object(value.text) {
            value.for_each_item("a list of puzzles", &mut read_one)?;
        } else {
            read_one(value)?;
        }
    }
    Ok(())
}

struct Reader<'a> {
    tokens: Tokens<'a>,
}

impl Reader<'_> {
    fn puzzle(&mut self, value: Json) -> Result<Draft, Fault> {
        let mut object = value.object()?;
        if let Some(rules) = object.remove("rules") {
            // Beside `rules`, the sum and the product are the solution's and not the puzzle's.
            object.remove("sum");
            object.remove("product");
            object.extend(rules.object()?);
        }
        let named = object.get("shape").and_then(|field| {
            let figure = Figure::named(&field.parse::<String>("").ok()?)?;
            Some(figure.map_err(|cause| field.fault(cause)))
        });
        let named = self.tokens.options.figure.clone().or(named.transpose()?);
        let mut draft = match (object.remove("lines"), named) {
            (Some(lines), named) => {
                let mut draft = self.figure(value, lines, &mut object)?;
                // A result has both, and its name says more than its lines.
                if let Some(Figure::Known { shape, .. }) = named
                    && shape.listed_lines() == draft.shape.listed_lines()
                    && draft.shape.listed_sums().is_none()
                    && shape.cells() == draft.shape.cells()
                {
                    (draft.shape, draft.layout) = (shape, None);
                    object.remove("shape");
                }
                draft
            }
            (None, Some(named)) => self.named(value, named, &mut object)?,
            (None, None) => self.square(value, &mut object)?,
        };
        for (name, field) in object {
            match Key::named(&name) {
                Some(Key::Title) => {
                    draft.title = Some(printable(&field.parse::<String>("a string")?))
                }
                Some(key) => {
                    let stated = draft.stated.set(
                        key,
                        &rule_text(field)?,
                        self.tokens.options.decimal_comma,
                    );
                    stated.map_err(|cause| field.fault(cause))?;
                }
                None if RESULT_FIELDS.contains(&name.as_str()) => {}
                None => return Err(field.fault(unknown_key(&name))),
            }
        }
        Ok(draft)
    }

    /// Takes out every field that can hold the cells, and returns the one to read. A generated
    /// puzzle has both its clues and its solution, and only the solution can be checked.
    fn cells_field<'a>(&self, object: &mut Object<'a>) -> Option<Json<'a>> {
        let [grid, clues, puzzle, solution] =
            ["grid", "clues", "puzzle", "solution"].map(|key| object.remove(key));
        let result = if self.tokens.options.full {
            solution.or(puzzle)
        } else {
            puzzle.or(solution)
        };
        grid.or(clues).or(result)
    }

    fn square(&mut self, value: Json, object: &mut Object) -> Result<Draft, Fault> {
        let grid = self.cells_field(object);
        let Some(order) = object.remove("n").or(object.remove("order")) else {
            let needs = "a JSON puzzle needs `grid`, or `n` and `clues`, or `cells` and `lines`";
            return self.grid(grid.ok_or_else(|| value.fault(needs))?);
        };
        let shape = Shape::square(order.parse("a whole number")?)
            .map_err(|error| order.fault(error.to_string()))?;
        let is_empty = |grid: &Json| grid.parse::<[(); 0]>("").is_ok();
        let Some(grid) = grid.filter(|grid| !is_empty(grid)) else {
            return Ok(Draft::blank(shape, value.span()));
        };
        let draft = self.grid(grid)?;
        if draft.shape != shape {
            return Err(order.fault(format!("the grid has order {}", draft.cells.len().isqrt())));
        }
        Ok(draft)
    }

    /// Rows, or a flat list.
    fn grid(&mut self, value: Json) -> Result<Draft, Fault> {
        let cells = if is_nested(value) {
            self.rows(value)?
        } else {
            value.map_items("a list of rows", MOST_ROW_CELLS, Limit::Order, |cell| {
                self.cell(cell)
            })?
        };
        let shape =
            Shape::square(cells.len().isqrt()).map_err(|error| value.fault(error.to_string()))?;
        if cells.len() != shape.cells() {
            return Err(value.fault(format!(
                "the list has {} cells, which is not a square number",
                cells.len()
            )));
        }
        Ok(Draft::new(shape, cells, value.span()))
    }

    fn rows(&mut self, value: Json) -> Result<Vec<Cell>, Fault> {
        let rows = value.map_items("a list of rows", WIDEST_GRID, Limit::Order, Ok)?;
        let mut cells = Vec::new();
        for (index, &row) in rows.iter().enumerate() {
            let mut columns = 0..;
            let own = row.map_items(
                "a row: a list of cells",
                WIDEST_GRID,
                Limit::Order,
                |cell| {
                    let column = columns.next().unwrap_or_default();
                    self.cell(cell)
                        .map_err(|fault| fault.in_cell(index, column))
                },
            )?;
            if own.len() != rows.len() {
                let (width, height) = (plural(own.len(), "cell"), plural(rows.len(), "row"));
                return Err(row.fault(format!("this row has {width}, but the grid has {height}")));
            }
            cells.extend(own);
        }
        Ok(cells)
    }

    fn cell(&mut self, value: Json) -> Result<Cell, Fault> {
        let text = scalar_text(value)?;
        // A JSON number's point is never in doubt.
        let points = self.tokens.spelling.points;
        let cell = self.tokens.read(text.trim(), value.span().start);
        if !value.is_string() {
            self.tokens.spelling.points = points;
        }
        cell.map_err(|flaw| value.fault(token::complaint(text.trim(), flaw)))
    }
}

fn unknown_key(name: &str) -> String {
    let known = Key::NAMES.iter().map(|(name, _)| *name).chain(SHAPE_KEYS);
    let typed = start_of(name, MOST_QUOTED).to_lowercase();
    match known.min_by_key(|known| strsim::damerau_levenshtein(known, &typed)) {
        Some(nearest) if nearest != name => {
            format!(
                "{} is no key that Durer knows; the nearest is `{nearest}`",
                quoted(name)
            )
        }
        _ => format!(
            "{} does not go with the other keys of this puzzle",
            quoted(name)
        ),
    }
}

fn is_nested(value: Json) -> bool {
    let inner = value.text.strip_prefix('[');
    inner.is_some_and(|inner| inner.trim_start().starts_with('['))
}

/// A string's content or a number's digits, as a text file would have them.
fn scalar_text(value: Json<'_>) -> Result<Cow<'_, str>, Fault> {
    if value.is_string() {
        return Ok(normalise(&value.parse::<String>("a string")?)
            .into_owned()
            .into());
    }
    // In a JSON number, an e is always an exponent and never a letter.
    let is_number = value.text.ends_with(|last: char| last.is_ascii_digit());
    Ok(if is_number && value.text.contains('e') {
        value.text.to_uppercase().into()
    } else {
        value.text.into()
    })
}

/// A rule's value as a rule line would state it.
fn rule_text(value: Json<'_>) -> Result<Cow<'_, str>, Fault> {
    if !value.is_list() {
        return scalar_text(value);
    }
    let mut text = String::new();
    value.for_each_item("a list", |item| {
        text += &scalar_text(item)?;
        text.push(';');
        Ok::<(), Fault>(())
    })?;
    Ok(text.into())
}
