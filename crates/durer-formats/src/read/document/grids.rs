//! Makes the puzzles of a document: from blocks, from clues at coordinates, or from no rows at all.

use durer_core::Shape;

use super::Reader;
use crate::read::block;
use crate::read::choose::{Chosen, choose, drafts, refusal};
use crate::read::draft::Draft;
use crate::read::error::{Fault, Stop, span_of};
use crate::read::figure::Figure;
use crate::read::numbers::Number;
use crate::read::page::{self, Rank};
use crate::read::readings::{self, Context, Form, place_clues, root};
use crate::read::row::{NARROWEST_GRID, Row};
use crate::read::token::Cell;

impl Reader<'_, '_> {
    /// `is_last` says that no rows follow in this section.
    pub(super) fn end_block(&mut self, is_last: bool) -> Result<(), Stop> {
        let block = std::mem::take(&mut self.state.block);
        if block.is_column() && self.state.figure.is_none() {
            self.read_column(block.rows, is_last)
        } else if block.rows.is_empty() {
            Ok(())
        } else {
            self.read_rows(block.rows, is_last)
        }
    }

    /// One cell to a line is a flat list, or else numbers that announce puzzles.
    fn read_column(&mut self, rows: Vec<Row>, is_last: bool) -> Result<(), Stop> {
        let is_alone = is_last && self.state.numbers.puzzles == 0;
        let is_cell = match &rows[0].fields[0].cell {
            Cell::Number(value) => {
                self.splitter.tokens.options.full || value.as_integer().is_none()
            }
            _ => ["?", "*"].contains(&&self.text[rows[0].span.clone()]),
        };
        let is_only_cell = is_cell && self.page.is_none() && self.state.last.is_none();
        if is_alone && root(rows.len()).is_some() && (rows.len() > 1 || is_only_cell) {
            return self.read_rows(vec![Row::joined(&rows)], true);
        }
        let mut rest = &rows[..];
        while let Some((first, others)) = rest.split_first() {
            rest = others;
            let Some([value]) = first.integers() else {
                // Such as `Q1`.
                self.end_section(false)?;
                self.text_row(first.clone())?;
                continue;
            };
            let number = Number {
                value,
                span: first.span.clone(),
                is_order: false,
            };
            let cells = number.size().saturating_pow(2);
            self.number(number)?;
            if cells > 0
                && cells <= rest.len().saturating_sub(usize::from(!is_last))
                && self.page.is_none()
            {
                let list = rest.split_off(..cells).unwrap_or_default();
                self.read_rows(vec![Row::joined(list)], false)?;
            }
        }
        Ok(())
    }

    pub(super) fn number(&mut self, number: Number) -> Result<(), Stop> {
        let added = self.state.numbers.add(number);
        self.unless_stray(added).map(drop)
    }

    /// In a page, a number with no row right under it announces nothing, and so has no fault.
    pub(super) fn unless_stray<T>(&self, result: Result<T, Fault>) -> Result<Option<T>, Stop> {
        let is_row = |line: &str| {
            line.split_whitespace().count() >= NARROWEST_GRID && !page::is_sentence(line)
        };
        let has_row = |fault: &Fault| {
            self.text[fault.span.end..]
                .lines()
                .nth(1)
                .is_some_and(is_row)
        };
        match result {
            Err(fault) if self.page.is_none() || has_row(&fault) => Err(fault.into()),
            result => Ok(result.ok()),
        }
    }

    pub(super) fn read_rows(&mut self, rows: Vec<Row>, is_last: bool) -> Result<(), Stop> {
        let above = self.state.above.take();
        let is_only_block = is_last && above.is_none() && self.state.last.is_none();
        if page::is_title(&rows) || !is_only_block && self.are_values(&rows, above.as_ref()) {
            self.end_section(false)?;
            self.state.is_below = !rows[0].after_gap;
            return rows.into_iter().try_for_each(|row| self.text_row(row));
        }
        let is_first = self.state.numbers.puzzles == 0;
        if !is_first && rows.iter().all(Row::is_empty) {
            return Ok(());
        }
        let above = above.filter(|it| it.is_like(&rows[0], self.text));
        let (options, figure) = (self.splitter.tokens.options, self.state.figure.clone());
        let context = Context {
            text: self.text,
            options,
            figure: figure.as_ref(),
            announced: self.state.numbers.announced(),
            has_totals: options.stated.has_totals() || self.state.next.stated.has_totals(),
            is_alone: is_first && is_last && above.is_none(),
            after_lists: self.state.after_lists,
            above,
        };
        let halves = block::halves(&rows).filter(|_| figure.is_none());
        let is_comment = rows
            .iter()
            .all(|it| self.text[it.span.clone()].starts_with("# "));
        let (readings, typed) = readings::list(rows, &context);
        match (choose(readings, &typed, &context), halves) {
            (Ok(chosen), _) => self.take_reading(&chosen, &context),
            _ if is_comment => Ok(()),
            (_, Some([first, rest])) if typed.rows.len() != typed.rows[0].width() => {
                self.read_rows(first, false)?;
                self.read_rows(rest, is_last)
            }
            _ if figure.is_none() && page::are_stray(&typed.rows, self.page) => {
                for row in &typed.rows {
                    self.leave_out(&self.text[row.span.clone()]);
                }
                Ok(())
            }
            (Err(best), _) => Err(refusal(&best, &typed, &context).into()),
        }
    }

    fn are_values(&self, rows: &[Row], above: Option<&Row>) -> bool {
        let label = above.map_or("", |row| &self.text[row.span.clone()]);
        matches!(rows, [row] if page::lists_values(row, label))
            && !self.splitter.tokens.options.full
    }

    fn take_reading(&mut self, (reading, remark): &Chosen, context: &Context) -> Result<(), Stop> {
        // What stands in the block is the text of its own puzzle.
        let is_below = std::mem::take(&mut self.state.is_below);
        for title in &reading.table.titles {
            self.text_line(&self.text[title.clone()])?;
        }
        for aside in &reading.table.asides {
            self.aside(&self.text[aside.clone()]);
        }
        self.state.is_below = is_below;
        self.state.after_lists = matches!(reading.form, Form::Lists(_));
        for (index, draft) in drafts(reading, context).enumerate() {
            let mut draft = draft?;
            draft.notes.extend(remark.clone());
            if index == 0 {
                let met = self
                    .state
                    .numbers
                    .meet(&draft, reading.windows().len().max(1));
                self.unless_stray(met)?;
            }
            self.add(draft)?;
        }
        Ok(())
    }

    /// The numbers of a page that are no puzzle may still be its values. Says whether they are.
    fn leave_out(&mut self, typed: &str) -> bool {
        let is_code = self.page.is_some_and(|page| page.has_code);
        !is_code && self.state.next.sentences.read(self.text, typed)
    }

    pub(super) fn end_placed(&mut self) -> Result<(), Stop> {
        let clues = std::mem::take(&mut self.state.placed);
        let Some((_, first)) = clues.first() else {
            return Ok(());
        };
        let indices = clues.iter().flat_map(|(place, _)| *place);
        let lowest = usize::from(indices.clone().all(|index| index > 0));
        let reach = indices.max().unwrap_or(0).saturating_add(1 - lowest);
        let stated = self.state.numbers.pending.take().map(|it| it.size());
        let stated = stated.or(self.state.next.sentences.order());
        let order = stated.unwrap_or(reach);
        let shape =
            Shape::square(order).map_err(|error| Fault::new(first.span(), error.to_string()))?;
        let cells = place_clues(
            order,
            lowest,
            clues.iter().map(|(place, clue)| (*place, clue)),
            self.text,
        );
        let mut draft = Draft::new(shape, cells?, first.span());
        draft.spelling = std::mem::take(&mut self.splitter.tokens.spelling);
        if lowest == 0 {
            draft
                .notes
                .push("rows and columns are counted from 0".into());
        }
        // A page may also name cells to discuss its grid.
        if self.page.is_some() && self.state.last.is_some() && stated.is_none() {
            return Ok(());
        }
        if stated.is_none() && draft.cells.contains(&Cell::Blank) {
            let cause =
                format!("clues at coordinates need the order; add a line such as `n = {reach}`");
            return Err(Fault::new(first.span(), cause).into());
        }
        self.add(draft)
    }

    pub(super) fn empty_square(&mut self, order: &Number) -> Result<(), Stop> {
        if self.page.is_some() && self.state.next.stated.is_empty() {
            return Ok(());
        }
        if let Some(fault) = self
            .state
            .garbled
            .take()
            .filter(|_| self.state.last.is_none())
        {
            return Err(fault.into());
        }
        let shape = Shape::square(order.size()).map_err(|error| order.fault(error.to_string()))?;
        self.emit(Draft::blank(shape, order.span.clone()))
    }

    /// A figure of a known size needs no cells, and nor does a square that a sentence describes.
    pub(super) fn without_rows(&mut self) -> Result<(), Stop> {
        let (text, next) = (self.text, &self.state.next);
        let span = next
            .figure
            .all()
            .last()
            .map_or(0..0, |line| span_of(text, line.whole));
        match next.figure.figure(text)? {
            Some(Figure::Known { shape, layout }) => self.emit(Draft {
                layout,
                ..Draft::blank(shape, span)
            }),
            Some(Figure::OfFamily(_)) => {
                let cause =
                    "a shape needs its rows below it, or a size, as in `hexagon:3` or `3x5`";
                Err(Fault::new(span, cause).into())
            }
            // A page is read for its grids first.
            None if self.page.is_some() => Ok(()),
            None => match (self.state.garbled.take(), next.sentences.whole_puzzle()?) {
                (Some(fault), _) => Err(fault.into()),
                (None, Some(draft)) => self.emit(draft),
                (None, None) => Ok(()),
            },
        }
    }

    /// A page has other tables too. Those that are not code are left out with a note.
    fn add(&mut self, draft: Draft) -> Result<(), Stop> {
        let has_rules = !self.state.next.stated.is_empty();
        let Some(page) = self
            .page
            .filter(|&page| Rank::of(&draft, has_rules, page) < page.least_rank)
        else {
            return self.emit(draft);
        };
        let typed = &self.text[draft.span.start..draft.end];
        if !self.leave_out(typed) && !page.has_code {
            self.state.next.note(typed, "is not read as a puzzle");
        }
        Ok(())
    }

    fn emit(&mut self, mut draft: Draft) -> Result<(), Stop> {
        draft.passage = self.state.passage;
        std::mem::take(&mut self.state.next).head(&mut draft);
        match self.state.last.replace(draft) {
            Some(earlier) => (self.sink)(earlier),
            None => Ok(()),
        }
    }
}
