//! Sorts a text's pieces into puzzles, each with its title and its rules.
//!
//! Rows gather in a [`Block`] until something sets the next row apart. Titles, rules and sentences
//! go to the next puzzle, except that those right under a puzzle, with no rows right under them,
//! are its own.

mod grids;

use durer_core::Value;

use super::block::Block;
use super::draft::{Draft, DraftSink};
use super::error::{Fault, Stop, span_of};
use super::extract::split::Splitter;
use super::extract::{self, Piece};
use super::figure::{Figure, FigureLine};
use super::heading::Heading;
use super::numbers::{Number, Numbers};
use super::page::{self, Page};
use super::row::{Field, Row};
use super::rules::{Key, RuleLine, Stated};
use super::sentences::Sentences;
use super::spelling::Spelling;

/// `4x4` is looked for in no longer line.
const LONGEST_SIZE_LINE: usize = 20;

/// Gives each puzzle to `sink`, and adds the spelling of every row to `spelling`.
pub(super) fn read(
    splitter: Splitter,
    page: Option<Page>,
    sink: DraftSink,
    spelling: &mut Spelling,
) -> Result<(), Stop> {
    let text = splitter.text;
    let mut reader = Reader {
        text,
        splitter,
        page,
        sink,
        spelling,
        state: State {
            after_gap: true,
            ..State::default()
        },
    };
    let has_code = page.is_some_and(|page| page.has_code);
    extract::pieces(text, has_code, &mut |piece| reader.take(piece))?;
    reader.finish()
}

struct Reader<'a, 'b> {
    text: &'a str,
    splitter: Splitter<'a>,
    page: Option<Page>,
    sink: DraftSink<'b>,
    spelling: &'b mut Spelling,
    state: State<'a>,
}

#[derive(Default)]
struct State<'a> {
    /// The latest puzzle is held back, since rules may still follow it.
    last: Option<Draft>,
    /// What stands right under it, until the next piece shows whose that is.
    rules_below: Stated,
    sentences_below: Sentences,
    /// No empty line has come since its rows.
    is_below: bool,
    next: Heading<'a>,
    figure: Option<Figure>,
    numbers: Numbers,
    block: Block,
    /// The clues that name their cells.
    placed: Vec<([usize; 2], Field)>,
    /// The line of text right above the block, in case it was meant as a row.
    above: Option<Row>,
    /// The fault of the first line of text that, with no grid in the input, was meant to give cells.
    garbled: Option<Fault>,
    /// The lines of text and code so far.
    passage: usize,
    after_gap: bool,
    after_frame: bool,
    after_lists: bool,
}

impl<'a> Reader<'a, '_> {
    fn take(&mut self, piece: Piece<'a>) -> Result<(), Stop> {
        match piece {
            Piece::Gap => {
                // A short line under a puzzle waits in case it is a row, which it is not.
                let rows = &self.state.block.rows;
                if rows.first().is_some_and(|row| !row.after_gap)
                    && self.state.last.is_some()
                    && page::is_title(rows)
                {
                    self.end_block(false)?;
                }
                (self.state.after_gap, self.state.after_frame) = (true, false);
                self.settle_below(true)?;
            }
            Piece::Frame => self.state.after_frame = true,
            Piece::Break => self.end_section(true)?,
            Piece::Transposed(start) => {
                self.end_section(true)?;
                let last = self.state.last.iter_mut();
                last.filter(|it| it.end > start).for_each(Draft::transpose);
            }
            Piece::Code(line) if self.page.is_some() => {
                self.end_section(true)?;
                self.settle_below(true)?;
                self.state.passage += 1;
                self.state.next.add_code(line);
            }
            Piece::Code(_) => {}
            Piece::Aside(aside) => self.aside(aside),
            Piece::Placed(place, clue) => {
                self.end_block(true)?;
                let clue = self.splitter.tokens.field(self.text, clue);
                self.state.placed.push((place, clue));
            }
            Piece::Rule(rule) => self.rule(rule)?,
            Piece::Figure(line) => self.figure_line(line)?,
            Piece::Line(line) if side(line).is_some() => self.order_line(line)?,
            Piece::Line(line) => {
                let row = self.splitter.row(line)?;
                self.line(row)?;
            }
        }
        Ok(())
    }

    fn line(&mut self, mut row: Row) -> Result<(), Stop> {
        let state = &mut self.state;
        (row.after_gap, row.after_frame) = (state.after_gap, state.after_frame);
        let above = state.block.rows.last().filter(|_| !row.after_gap);
        let is_full_grid = self.splitter.tokens.options.full;
        if page::is_text(&row, above, self.text, is_full_grid) {
            self.spelling.spaced_decimals |= row.spelling.spaced_decimals;
            // Such as `Layer 2`.
            if state
                .figure
                .as_ref()
                .is_some_and(|it| state.block.awaits_layer(it))
            {
                return self.take(Piece::Gap);
            }
            self.end_section(false)?;
            return self.text_row(row);
        }
        self.spelling.absorb(row.spelling);
        self.end_placed()?;
        self.open_figure()?;
        if self
            .state
            .block
            .ends_before(&row, self.state.figure.as_ref(), self.text)
        {
            self.end_block(false)?;
        }
        self.settle_below(false)?;
        let state = &mut self.state;
        state.block.push(row, self.text)?;
        (state.after_gap, state.after_frame, state.is_below) = (false, false, true);
        if state.figure.is_none()
            && let Some(front) = state.block.take_front()
        {
            self.read_rows(front, false)?;
        }
        Ok(())
    }

    fn text_row(&mut self, row: Row) -> Result<(), Stop> {
        let line = &self.text[row.span.clone()];
        let assigns = line
            .split_once('=')
            .is_some_and(|(_, it)| it.trim().parse::<Value>().is_ok());
        if assigns && !Sentences::default().read(self.text, line) {
            let cause = "this may be a clue, but there is no grid; write it as in `(1,4)=13`";
            self.state
                .garbled
                .get_or_insert(Fault::new(row.span.clone(), cause));
        } else if row.width() > 1 && !line.contains(char::is_alphabetic) {
            self.state.garbled = self.state.garbled.take().or(row.mistyped(self.text, 0));
        }
        self.text_line(line)?;
        self.state.above = Some(row);
        Ok(())
    }

    fn text_line(&mut self, line: &'a str) -> Result<(), Stop> {
        let line = line.trim_matches([' ', '\t', ',', ';', '"', '|']);
        let state = &mut self.state;
        if page::is_verdict(line) {
            state.next.sentences = Sentences::default();
            state.next.title = None;
            return Ok(());
        }
        let is_own = state.is_below && state.last.is_some() && !line.ends_with(':');
        let sentences = if is_own {
            &mut state.sentences_below
        } else {
            &mut state.next.sentences
        };
        let is_read = sentences.read(self.text, line);
        state.passage += 1;
        state.next.add_text(line, is_read, self.page.is_some());
        // The rules before a title are those of its puzzle.
        let rules = std::mem::take(&mut state.rules_below);
        Ok(state
            .next
            .stated
            .merge(rules)
            .map_err(|cause| Fault::new(span_of(self.text, line), cause))?)
    }

    fn aside(&mut self, aside: &'a str) {
        let state = &mut self.state;
        let is_own = state.is_below && state.block.rows.is_empty() && state.last.is_some();
        let sentences = if is_own {
            &mut state.sentences_below
        } else {
            &mut state.next.sentences
        };
        if !sentences.read(self.text, aside.trim()) && self.page.is_none() {
            state.next.add_aside(aside);
        }
    }

    /// Gives what stands right under the last puzzle to that, or else to the next.
    fn settle_below(&mut self, is_own: bool) -> Result<(), Fault> {
        let state = &mut self.state;
        if !std::mem::take(&mut state.is_below) {
            return Ok(());
        }
        let (stated, sentences, span) = match &mut state.last {
            Some(last) if is_own => (&mut last.stated, &mut last.sentences, last.span.clone()),
            last => (
                &mut state.next.stated,
                &mut state.next.sentences,
                last.as_ref().map_or(0..0, |it| it.end..it.end),
            ),
        };
        sentences.has_prose |= !is_own && state.sentences_below.has_prose;
        sentences.fill_from(std::mem::take(&mut state.sentences_below));
        let merged = stated.merge(std::mem::take(&mut state.rules_below));
        merged.map_err(|cause| Fault::new(span, cause))
    }

    /// Takes `4` or `4x4`.
    fn order_line(&mut self, typed: &'a str) -> Result<(), Stop> {
        let span = span_of(self.text, typed);
        let Ok(value) = side(typed).unwrap_or(typed).parse() else {
            return Err(Fault::new(span, "the order must be a whole number").into());
        };
        self.end_block(true)?;
        if self.state.numbers.pending.is_some() {
            self.end_placed()?;
        }
        self.number(Number {
            value,
            span,
            is_order: true,
        })
    }

    fn rule(&mut self, rule: RuleLine<'a>) -> Result<(), Stop> {
        if rule.key == Key::Order {
            return self.order_line(rule.value);
        }
        if rule.key == Key::Title {
            self.end_placed()?;
            self.end_section(self.state.next.title.is_none())?;
            self.settle_below(false)?;
            self.state.next.title.get_or_insert(rule.value);
            return Ok(());
        }
        self.end_section(true)?;
        let state = &mut self.state;
        let is_own = state.is_below
            && state.last.is_some()
            && state.next.title.is_none()
            && state.numbers.pending.is_none();
        let stated = if is_own {
            &mut state.rules_below
        } else {
            &mut state.next.stated
        };
        let result = stated.set(
            rule.key,
            rule.value,
            self.splitter.tokens.options.decimal_comma,
        );
        let span = span_of(self.text, rule.value);
        for (_, place) in &mut stated.conditions {
            place.get_or_insert_with(|| span.clone());
        }
        Ok(result.map_err(|cause| Fault::new(span, cause))?)
    }

    fn figure_line(&mut self, line: FigureLine<'a>) -> Result<(), Stop> {
        self.end_section(false)?;
        self.settle_below(false)?;
        match self.state.next.figure.add(line) {
            Some(replaced) => self.text_line(replaced.whole),
            None => Ok(()),
        }
    }

    /// The rows that follow a figure's lines are its cells. Half a figure is only text.
    fn open_figure(&mut self) -> Result<(), Stop> {
        let lines = std::mem::take(&mut self.state.next.figure);
        let figure = lines.figure(self.text)?;
        if figure.is_none() {
            lines
                .all()
                .try_for_each(|line| self.text_line(line.whole))?;
        }
        if self.state.figure.is_none() {
            let options = self.splitter.tokens.options;
            // With totals, the rows themselves show a rectangle.
            self.state.figure = options
                .figure
                .clone()
                .or(figure)
                .filter(|_| !options.totals);
        }
        Ok(())
    }

    /// Ends the rows, at a line that is none. An order above that line may `go_on` past it.
    fn end_section(&mut self, go_on: bool) -> Result<(), Stop> {
        self.end_block(true)?;
        (self.state.figure, self.state.after_lists) = (None, false);
        let ended = self.state.numbers.end();
        match self.unless_stray(ended)?.flatten() {
            Some(order) if go_on || order.is_order => self.state.numbers.pending = Some(order),
            Some(order) => self.empty_square(&order)?,
            None => {}
        }
        Ok(())
    }

    fn finish(mut self) -> Result<(), Stop> {
        self.end_section(true)?;
        self.settle_below(true)?;
        self.end_placed()?;
        if let Some(order) = self.state.numbers.pending.take() {
            // An order among the rules under the last puzzle only describes it.
            let last_order = self.state.last.as_ref().and_then(|it| it.shape.order());
            if !order.is_order
                || last_order != Some(order.size())
                || self.state.next.title.is_some()
            {
                self.empty_square(&order)?;
            }
        }
        if self.state.last.is_none() {
            self.without_rows()?;
        }
        let Some(mut last) = self.state.last.take() else {
            return Ok(());
        };
        let lines = std::mem::take(&mut self.state.next.figure);
        lines
            .all()
            .try_for_each(|line| self.text_line(line.whole))?;
        self.state.next.follow(&mut last);
        (self.sink)(last)
    }
}

/// The `4` of `4x4` or `4 × 4`. `4 x 4` is a row with a letter in it.
fn side(text: &str) -> Option<&str> {
    if text.len() >= LONGEST_SIZE_LINE {
        return None;
    }
    let (rows, columns) = text.split_once(['x', '×'])?;
    let has_letter = rows.ends_with(' ') && text.contains('x');
    let side = rows.trim();
    (side == columns.trim() && side.parse::<u32>().is_ok() && !has_letter).then_some(side)
}
