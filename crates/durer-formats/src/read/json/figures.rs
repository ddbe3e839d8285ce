//! The JSON of a shape that is not a square: by its name, or by its cells and lines.

use durer_core::{Limit, Shape, Value};

use super::raw::{Json, Object};
use super::{Reader, is_nested};
use crate::entry::Layout;
use crate::read::draft::Draft;
use crate::read::error::Fault;
use crate::read::figure::{Figure, LAYOUT_TOO_LARGE, LONGEST_LAYOUT_SIDE, check_layout};
use crate::read::token::Cell;
use crate::shapes::misfit;
use crate::text::quoted;

const MOST_IN_FIGURE: usize = Limit::Shape.most() as usize;

impl Reader<'_> {
    fn number(&mut self, value: Json) -> Result<Value, Fault> {
        match self.cell(value)? {
            Cell::Number(number) => Ok(number),
            _ => Err(value.fault("this should be a number")),
        }
    }

    pub(super) fn figure(
        &mut self,
        value: Json,
        lines: Json,
        object: &mut Object,
    ) -> Result<Draft, Fault> {
        let count = object
            .remove("cells")
            .ok_or_else(|| value.fault("a shape needs `cells`: their number"))?;
        let count: usize = count.parse("the number of cells")?;
        // The place to show for a fault in the shape.
        let mut culprit = None;
        let members = lines.map_items("a list of lines", MOST_IN_FIGURE, Limit::Shape, |line| {
            let cell = |cell: Json| cell.parse::<usize>("a cell number, which counts from 0");
            let cells =
                line.map_items("a list of cell numbers", MOST_IN_FIGURE, Limit::Shape, cell)?;
            if cells.iter().any(|&cell| cell >= count) {
                culprit.get_or_insert(line);
            }
            Ok(cells)
        })?;
        let sums = object.remove("sums");
        let sums = sums.map(|sums| {
            sums.map_items("a list of sums", MOST_IN_FIGURE, Limit::Shape, |sum| {
                self.number(sum)
            })
        });
        let shape = Shape::figure(count, members, sums.transpose()?);
        let shape = shape.map_err(|error| culprit.unwrap_or(lines).fault(error.to_string()))?;

        let mut draft = Draft::blank(shape, value.span());
        if let Some(clues) = self.cells_field(object) {
            self.figure_clues(clues, &mut draft.cells)?;
        }
        if let Some(field) = object.remove("layout") {
            let layout = layout(field)?;
            check_layout(&layout, count).map_err(|cause| field.fault(cause))?;
            draft.layout = Some(layout);
        }
        Ok(draft)
    }

    /// The cells of a named shape are rows, or as those of any figure.
    pub(super) fn named(
        &mut self,
        value: Json,
        figure: Figure,
        object: &mut Object,
    ) -> Result<Draft, Fault> {
        object.remove("shape");
        let field = self.cells_field(object);
        let mut rows = Vec::new();
        if let Some(field) = field.filter(|field| is_nested(*field)) {
            rows = field.map_items("a list of rows", MOST_IN_FIGURE, Limit::Shape, |row| {
                row.map_items(
                    "a row: a list of cells",
                    MOST_IN_FIGURE,
                    Limit::Shape,
                    |it| self.cell(it),
                )
            })?;
        }
        let widths: Vec<usize> = rows.iter().map(Vec::len).collect();
        let shape = match figure {
            Figure::Known { shape, .. } => shape,
            Figure::OfFamily(_) if rows.is_empty() => {
                return Err(
                    value.fault("a shape needs a `grid` of rows, or a size, as in `hexagon:3`")
                );
            }
            Figure::OfFamily(family) => Shape::named(family.member(&widths))
                .map_err(|error| value.fault(error.to_string()))?,
        };
        let mut draft = Draft::blank(shape, value.span());
        match field {
            Some(field) if !rows.is_empty() => {
                draft.cells = rows.concat();
                let misfit = misfit(&draft.shape, widths.into_iter());
                if misfit.is_some() || draft.cells.len() != draft.shape.cells() {
                    let cause = misfit
                        .map_or("the shape has another number of rows".to_owned(), |it| {
                            it.cause
                        });
                    return Err(field.fault(cause));
                }
            }
            Some(field) => {
                require_every_cell(field, draft.cells.len())?;
                self.figure_clues(field, &mut draft.cells)?;
            }
            None => {}
        }
        Ok(draft)
    }

    /// An object from cell numbers to clues, or a list with one entry a cell.
    fn figure_clues(&mut self, value: Json, cells: &mut [Cell]) -> Result<(), Fault> {
        let clues: Object = if value.is_list() {
            let listed = value.map_items("a list", MOST_IN_FIGURE, Limit::Shape, Ok)?;
            listed
                .into_iter()
                .enumerate()
                .map(|(cell, clue)| (cell.to_string(), clue))
                .collect()
        } else {
            value.object()?
        };
        for (key, clue) in clues {
            // `01` would be a second name for cell 1.
            let cell = key
                .parse::<usize>()
                .ok()
                .filter(|&cell| cell < cells.len() && cell.to_string() == key);
            let Some(cell) = cell else {
                let last = cells.len() - 1;
                return Err(clue.fault(format!(
                    "a clue names cell {}, but the cells are 0 to {last}",
                    quoted(&key)
                )));
            };
            cells[cell] = self.cell(clue)?;
        }
        Ok(())
    }
}

fn layout(value: Json) -> Result<Layout, Fault> {
    let wanted = "rows of cell numbers and nulls";
    value.map_items(wanted, LONGEST_LAYOUT_SIDE, LAYOUT_TOO_LARGE, |row| {
        row.map_items(wanted, LONGEST_LAYOUT_SIDE, LAYOUT_TOO_LARGE, |place| {
            place.parse("a cell number or null")
        })
    })
}

/// A flat list that is too short was more likely meant for another size.
fn require_every_cell(field: Json, cells: usize) -> Result<(), Fault> {
    if !field.is_list() {
        return Ok(());
    }
    let listed = field
        .map_items("a list", MOST_IN_FIGURE, Limit::Shape, Ok)?
        .len();
    if listed == 0 || listed == cells {
        return Ok(());
    }
    Err(field.fault(format!(
        "the shape has {cells} cells, and this list has {listed}"
    )))
}
