//! A run of rows with no title, rule or break between them, and how it is cut into puzzles.
//!
//! A run may hold millions of puzzles. So once it is long, the puzzles at its front are cut off,
//! as far as the rows that are yet to come can make no difference to them.

use super::cells::Row;
use super::draft::Draft;
use super::error::Fault;
use super::figure::Figure;
use super::forms::FoundGrid;
use super::grids::GridFinder;
use super::judge::Judge;
use super::limits::{LONG_RUN_CELLS, MOST_HELD_CELLS, TOO_MANY_HELD_CELLS};
use super::misshapen::usual_width;
use super::options::ReadOptions;
use super::slip::Neighbours;
use super::tidy::{self, PAGE_REPAIR, REPAIRS};
use super::token::Cell;
use crate::advice::{Remark, Setting};
use crate::shapes::Family;

pub(super) struct Run<'a> {
    text: &'a str,
    rows: Vec<Row>,
    cells: usize,
    /// The front is not cut off before the run holds this many cells.
    cells_before_cut: usize,
    finder: GridFinder<'a>,
    judge: Judge,
    in_page: bool,
}

pub(super) struct Cut<I> {
    pub neighbours: Neighbours,
    pub drafts: Result<I, Fault>,
}

/// Tidied rows, and the grids that they make from the first row on.
struct Arrangement<'a> {
    rows: Vec<Row>,
    grids: Vec<FoundGrid>,
    notes: Vec<Remark>,
    /// A repair has cut cells off.
    trimmed: bool,
    /// The finder as it stands after these grids.
    finder: GridFinder<'a>,
}

impl<'a> Run<'a> {
    pub(super) fn new(
        text: &'a str,
        options: &'a ReadOptions,
        figure: Option<Figure>,
        in_page: bool,
    ) -> Self {
        let finder = GridFinder::new(options, figure);
        Self {
            text,
            rows: Vec::new(),
            cells: 0,
            cells_before_cut: LONG_RUN_CELLS,
            finder,
            judge: Judge::default(),
            in_page,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn is_order_line(&self) -> bool {
        self.finder.expects_squares() && matches!(&self.rows[..], [row] if row.width() == 1)
    }

    pub(super) fn awaits_layer(&self) -> bool {
        self.finder.awaits_layer(&self.rows)
    }

    pub(super) fn pop(&mut self) -> Option<Row> {
        let row = self.rows.pop()?;
        self.cells -= row.width();
        Some(row)
    }

    pub(super) fn push(&mut self, row: Row) -> Result<(), Fault> {
        if self.cells > MOST_HELD_CELLS {
            return Err(Fault::new(row.span, TOO_MANY_HELD_CELLS));
        }
        self.cells += row.width();
        self.rows.push(row);
        Ok(())
    }

    pub(super) fn can_spare_rows(&self) -> bool {
        // Empty rows at the end may be a spreadsheet's padding, however many they are.
        self.cells >= self.cells_before_cut
            && self.finder.can_decide(&self.rows)
            && self.rows.last().is_some_and(|last| !last.is_empty())
    }

    /// Takes off a first line such as `Q1`, which reads as a cell.
    pub(super) fn take_label(&mut self) -> Option<&'a str> {
        let [first, second, ..] = &self.rows[..] else {
            return None;
        };
        let is_label = matches!(first.cells[..], [Cell::Formula(_)]) && second.width() > 1;
        if is_label && self.finder.expects_squares() && self.finder.is_at_start() {
            Some(&self.text[self.rows.remove(0).span])
        } else {
            None
        }
    }

    /// Takes the puzzles out of the run: all, or those at its front if `more_follows`.
    pub(super) fn cut(&mut self, more_follows: bool) -> Cut<impl Iterator<Item = Draft> + use<>> {
        let mut rows = if more_follows {
            self.rows.clone()
        } else {
            std::mem::take(&mut self.rows)
        };
        let typed_width = usual_width(&rows);
        tidy::drop_frame(&mut rows);
        let width = usual_width(&rows);
        let height = rows.iter().filter(|row| row.width() > 1).count();
        let is_figure = !self.finder.expects_squares();
        let arranged = self
            .arrange(rows, more_follows)
            .and_then(|found| self.advance(found, more_follows));
        let found = arranged.as_ref().ok();
        let neighbours = Neighbours {
            width,
            height,
            is_figure,
            typed_width,
            whole: found.is_some_and(|found| found.rows.len() > 1),
            flat: found.is_some_and(|found| found.grids.iter().any(|grid| grid.rows == 1)),
            trimmed: found.is_some_and(|found| found.trimmed),
        };
        Cut {
            neighbours,
            drafts: arranged.map(Arrangement::drafts),
        }
    }

    /// Forgets the rows that have become grids.
    fn advance(
        &mut self,
        found: Arrangement<'a>,
        more_follows: bool,
    ) -> Result<Arrangement<'a>, Fault> {
        self.judge.count(found.grids.len(), more_follows)?;
        let taken: usize = found.grids.iter().map(|grid| grid.rows).sum();
        if let Some(last) = found.rows[..taken].last() {
            self.rows.retain(|row| row.span.start > last.span.start);
            self.finder = found.finder.clone();
        }
        self.cells = self.rows.iter().map(Row::width).sum();
        // Waiting for a quarter more keeps the copies of the rows linear in all.
        self.cells_before_cut = LONG_RUN_CELLS
            .max(self.cells + self.cells / 4)
            .min(MOST_HELD_CELLS);
        Ok(found)
    }

    /// Reads the rows as they stand if that makes grids, and else after the first repair that does.
    fn arrange(
        &mut self,
        mut rows: Vec<Row>,
        more_follows: bool,
    ) -> Result<Arrangement<'a>, Fault> {
        let mut notes = Vec::new();
        let mut has_floors = false;
        if self.finder.expects_squares() {
            self.judge
                .drop_lines(&mut rows, self.finder.is_at_start(), more_follows);
            let makes_grids = |rows: &[Row]| self.finder.clone().find(rows, more_follows).is_ok();
            has_floors = tidy::drop_floors(&mut rows, self.text, makes_grids, &mut notes);
            if self.finder.is_at_start() && !more_follows && tidy::drop_indices(&mut rows) {
                notes.push("the first row and the first column are read as labels".into());
            }
        }
        let mut finder = self.finder.clone();
        let fault = match finder.find(&rows, more_follows) {
            Ok(grids) => {
                return Ok(Arrangement {
                    rows,
                    grids,
                    notes,
                    trimmed: false,
                    finder,
                });
            }
            Err(fault) => fault,
        };
        let is_whole_run = self.finder.is_at_start() && !more_follows && finder.expects_squares();
        for repair in REPAIRS
            .into_iter()
            .chain(self.in_page.then_some(PAGE_REPAIR))
        {
            // A frame that is drawn so carefully has no padding.
            if repair.needs_whole_run && !is_whole_run || repair.trims && has_floors {
                continue;
            }
            let mut repaired = rows.clone();
            (repair.apply)(&mut repaired);
            let mut finder = self.finder.clone();
            let Ok(grids) = finder.find(&repaired, more_follows) else {
                continue;
            };
            // A repair that leaves one row has found a flat list by accident.
            let by_accident = rows.len() > 1 && grids.iter().any(|grid| grid.rows == 1);
            if !by_accident && (more_follows || !grids.is_empty()) {
                notes.push(repair.note.into());
                return Ok(Arrangement {
                    rows: repaired,
                    grids,
                    notes,
                    trimmed: repair.trims,
                    finder,
                });
            }
        }
        Err(if is_whole_run {
            with_shape_advice(fault, &rows)
        } else {
            fault
        })
    }
}

/// Rows that make no square may be those of another shape.
fn with_shape_advice(mut fault: Fault, rows: &[Row]) -> Fault {
    let widths: Vec<usize> = rows.iter().map(Row::width).collect();
    if !widths.is_empty()
        && let Some(family) = Family::fitting(&widths)
    {
        let setting = Setting::Shape(family.to_string());
        fault.cause = fault
            .cause
            .advising(format!("if it is a {family}"), setting);
    }
    fault
}

impl Arrangement<'_> {
    /// A few rows can ask for millions of cells, so each draft is made only when it is wanted.
    fn drafts(self) -> impl Iterator<Item = Draft> + use<> {
        let notes = self.notes;
        let mut rows = self.rows.into_iter();
        self.grids.into_iter().map(move |grid| {
            let own_rows = rows.by_ref().take(grid.rows);
            let mut draft = grid.draft(own_rows);
            draft.notes.extend(notes.iter().cloned());
            draft
        })
    }
}
