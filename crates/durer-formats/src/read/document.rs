//! Sorts a text's pieces into puzzles, each with its title and its rules.
//!
//! Rows gather in a `Run` until a title, a rule or a break closes it. Titles and rules go to the
//! next puzzle, except that rules right under a puzzle, with no rows right under them, are its own.

use super::cells::{Line, Prose, Row, Splitter};
use super::draft::{Draft, DraftSink, add_note};
use super::error::{Fault, Span, Stop, span_of};
use super::figure::{Figure, FigureLine};
use super::heading::Heading;
use super::locate;
use super::page::{self, NARROWEST_GRID, Page, Rank};
use super::pieces::Piece;
use super::rules::{Key, RuleLine, Stated};
use super::run::Run;
use super::slip::{self, Table};
use super::spelling::Spelling;
use crate::text::quoted;

/// `4x4` is looked for in no longer line.
const LONGEST_SIZE_LINE: usize = 20;

/// Gives each puzzle to `sink`, and adds the spelling of every row to `spelling`. `cores` are the
/// cells of the lines that have margins.
pub(super) fn read(
    splitter: Splitter,
    cores: &[Span],
    page: Option<Page>,
    sink: DraftSink,
    spelling: &mut Spelling,
) -> Result<(), Stop> {
    let text = splitter.text;
    let mut reader = Reader {
        run: Run::new(text, splitter.options(), None, page.is_some()),
        splitter,
        page,
        passage: 0,
        sink,
        spelling,
        last: None,
        next: Heading::default(),
        trailing: Vec::new(),
        prose_before: None,
        paragraph: Table::default(),
        section: Table::default(),
        after_gap: true,
        after_frame: false,
        attached: false,
        after_order_rule: false,
    };
    locate::split(text, cores, page, &mut |piece| reader.take(piece))?;
    reader.finish()
}

struct Reader<'a, 'b> {
    splitter: Splitter<'a>,
    page: Option<Page>,
    /// The lines of text and code so far.
    passage: usize,
    sink: DraftSink<'b>,
    spelling: &'b mut Spelling,
    /// The latest puzzle is held back, since rules may still follow it.
    last: Option<Draft>,
    next: Heading<'a>,
    /// The rules right under the last puzzle, until the next piece shows whose they are.
    trailing: Vec<RuleLine<'a>>,
    run: Run<'a>,
    /// The line of prose just before the run, in case it was meant as a row.
    prose_before: Option<Prose>,
    /// The table so far, since the last empty line. A grid may also have empty lines between its
    /// rows, so `section` reaches across them.
    paragraph: Table,
    section: Table,
    after_gap: bool,
    after_frame: bool,
    /// The last piece was part of a puzzle, or a rule right under one.
    attached: bool,
    /// The last row came from a rule line such as `order: 4`.
    after_order_rule: bool,
}

impl<'a> Reader<'a, '_> {
    fn take(&mut self, piece: Piece<'a>) -> Result<(), Stop> {
        if !matches!(piece, Piece::Rule(_) | Piece::Aside(_)) {
            self.place_trailing_rules(matches!(
                piece,
                Piece::Gap | Piece::Break | Piece::Comment(_) | Piece::Code(_)
            ))?;
        }
        match piece {
            Piece::Gap => {
                (self.after_gap, self.after_frame, self.attached) = (true, false, false);
                Ok(self.paragraph.end()?)
            }
            Piece::Frame => {
                self.after_frame = true;
                Ok(())
            }
            Piece::Break => self.end_section(),
            Piece::Code(line) => {
                self.end_section()?;
                (self.passage, self.attached) = (self.passage + 1, false);
                self.next.add_code(line, self.page.is_some());
                Ok(())
            }
            Piece::Aside(aside) => {
                self.next.add_aside(aside, self.page.is_some());
                Ok(())
            }
            Piece::Label(label) => {
                self.end_section()?;
                self.next.title.get_or_insert(label);
                add_note(&mut self.next.notes, || {
                    format!("{} beside the frame is read as a label", quoted(label))
                });
                Ok(())
            }
            Piece::Rule(RuleLine {
                key: Key::Order,
                value,
            }) => {
                self.order_line(value)?;
                self.after_order_rule = true;
                Ok(())
            }
            Piece::Rule(rule) => self.rule(rule),
            Piece::Comment(line) => self.comment(line),
            Piece::Figure(line) => self.figure_line(line),
            Piece::Line(line) if side(line).is_some() => self.order_line(line),
            Piece::Line(line) => match self.split(line)? {
                Line::Row(row) => self.row(row),
                Line::Prose(prose) => self.prose(line, prose),
            },
            Piece::Row(part) => match self.split(part)? {
                Line::Row(row) => self.row(row),
                Line::Prose(prose) if self.is_text(part, &prose) => self.prose(part, prose),
                Line::Prose(prose) => Err(prose.fault.into()),
            },
        }
    }

    /// Whether what stands in the place of a row is none. A page has brackets and `;` for other uses.
    fn is_text(&self, part: &str, prose: &Prose) -> bool {
        let is_row =
            slip::could_be_row(prose) && prose.width >= NARROWEST_GRID && !part.contains('=');
        self.page.is_some() && !is_row
    }

    fn new_run(&self, figure: Option<Figure>) -> Run<'a> {
        Run::new(
            self.splitter.text,
            self.splitter.options(),
            figure,
            self.page.is_some(),
        )
    }

    fn split(&mut self, part: &'a str) -> Result<Line, Fault> {
        let line = self.splitter.line(part)?;
        match &line {
            Line::Row(row) => self.spelling.absorb(row.spelling),
            Line::Prose(prose) => self.spelling.spaced_decimals |= prose.spaced_decimals,
        }
        Ok(line)
    }

    fn row(&mut self, row: Row) -> Result<(), Stop> {
        let line = &self.splitter.text[row.span.clone()];
        self.paragraph.add_row(line, row.width())?;
        self.section.add_row(line, row.width())?;
        if self.next.figure.all().next().is_some() {
            self.open_figure()?;
        }
        self.run.push(Row {
            after_gap: self.after_gap,
            after_frame: self.after_frame,
            ..row
        })?;
        (self.after_gap, self.after_frame, self.attached) = (false, false, true);
        self.after_order_rule = false;
        if self.run.can_spare_rows() {
            self.cut(None, true)
        } else {
            Ok(())
        }
    }

    /// Takes `4` or `4x4`.
    fn order_line(&mut self, value: &'a str) -> Result<(), Stop> {
        match self.split(side(value).unwrap_or(value))? {
            Line::Row(row) if row.lone_integer().is_some() => self.row(row),
            _ => Err(Fault::new(
                span_of(self.splitter.text, value),
                "the order must be a whole number",
            )
            .into()),
        }
    }

    fn prose(&mut self, line: &'a str, prose: Prose) -> Result<(), Stop> {
        // Such as `Layer 2`.
        if self.run.awaits_layer() && prose.tokens.cells <= 1 {
            return self.take(Piece::Gap);
        }
        // Such as `x = 5`, which has numbers and is no row.
        let is_statement = line.contains('=');
        if !is_statement && slip::is_plainly_row(line, &prose, self.page) {
            return Err(prose.fault.into());
        }
        self.paragraph.add_prose(line, &prose)?;
        self.section.add_prose(line, &prose)?;
        let is_mostly_words = page::is_sentence(line) && prose.tokens.words > prose.tokens.cells;
        let suspect = (!is_statement && !is_mostly_words).then_some(prose);
        self.close(suspect.as_ref())?;
        self.prose_before = suspect;
        self.attached = false;
        self.text_line(line.trim_matches([' ', '\t', ',', ';', '"', '|']));
        Ok(())
    }

    /// A comment is an empty line, but it counts in the table that it stands in.
    fn comment(&mut self, line: &'a str) -> Result<(), Stop> {
        match self.splitter.line(line)? {
            // The user has named its first cell as a blank.
            Line::Row(_) => return self.take(Piece::Line(line)),
            Line::Prose(prose) => {
                self.paragraph.add_prose(line, &prose)?;
                self.section.add_prose(line, &prose)?;
            }
        }
        (self.after_gap, self.after_frame, self.attached) = (true, false, false);
        Ok(())
    }

    fn text_line(&mut self, line: &'a str) {
        self.passage += 1;
        self.next.add_text(line, self.page.is_some());
    }

    fn rule(&mut self, rule: RuleLine<'a>) -> Result<(), Stop> {
        // An order line may come before the rules.
        if !self.run.is_order_line() {
            self.end_section()?;
        }
        if rule.key == Key::Title {
            self.next.title.get_or_insert(rule.value);
            return Ok(());
        }
        if !(self.attached && self.run.is_empty() && self.last.is_some()) {
            return Ok(apply(&self.splitter, rule, &mut self.next.stated)?);
        }
        // Only the first of each key is kept, and a repeat must agree with it.
        let Some(&earlier) = self.trailing.iter().find(|earlier| earlier.key == rule.key) else {
            self.trailing.push(rule);
            return Ok(());
        };
        if earlier.value != rule.value {
            let mut both = Stated::default();
            apply(&self.splitter, earlier, &mut both)?;
            apply(&self.splitter, rule, &mut both)?;
            self.trailing.retain(|kept| kept.key != rule.key);
            self.trailing.push(rule);
        }
        Ok(())
    }

    fn place_trailing_rules(&mut self, with_last_puzzle: bool) -> Result<(), Fault> {
        let stated = match &mut self.last {
            Some(last) if with_last_puzzle => &mut last.stated,
            _ => &mut self.next.stated,
        };
        for rule in self.trailing.drain(..) {
            apply(&self.splitter, rule, stated)?;
        }
        Ok(())
    }

    fn figure_line(&mut self, line: FigureLine<'a>) -> Result<(), Stop> {
        self.end_section()?;
        self.attached = false;
        if let Some(replaced) = self.next.figure.add(line) {
            self.text_line(replaced.whole);
        }
        Ok(())
    }

    /// The rows that follow a figure's lines are its cells. Half a figure is only text.
    fn open_figure(&mut self) -> Result<(), Fault> {
        let lines = std::mem::take(&mut self.next.figure);
        let figure = lines.figure(self.splitter.text)?;
        if figure.is_none() {
            for line in lines.all() {
                self.text_line(line.whole);
            }
        }
        self.run = self.new_run(figure);
        Ok(())
    }

    fn end_section(&mut self) -> Result<(), Stop> {
        self.paragraph.end()?;
        self.section.end()?;
        self.close(None)
    }

    /// Ends the run of rows. `prose_after` is the line that ended it.
    fn close(&mut self, prose_after: Option<&Prose>) -> Result<(), Stop> {
        if !self.run.is_empty() {
            self.cut(prose_after, false)?;
            self.run = self.new_run(None);
        }
        Ok(())
    }

    /// Makes puzzles of the run: of all of it, or of its front if `more_follows`.
    fn cut(&mut self, prose_after: Option<&Prose>, more_follows: bool) -> Result<(), Stop> {
        if let Some(label) = self.run.take_label() {
            self.text_line(label);
        }
        let cut = self.run.cut(more_follows);
        let prose_before = self.prose_before.take();
        let mut suspects = [prose_after, prose_before.as_ref()].into_iter().flatten();
        let slip = suspects.find(|prose| slip::belongs_with(prose, cut.neighbours));
        let makes_puzzles = cut.drafts.is_ok();
        if !more_follows
            && self
                .page
                .is_some_and(|page| cut.neighbours.are_stray(page, makes_puzzles))
        {
            if makes_puzzles && !self.next.stated.is_empty() && !self.after_order_rule {
                add_note(
                    &mut self.next.notes,
                    || "a number under rule lines is left out, so those rules go to this grid",
                );
            }
            return Ok(());
        }
        let drafts = match (cut.drafts, slip) {
            (Ok(drafts), None) => drafts,
            (_, Some(prose)) => return Err(prose.fault.clone().into()),
            (Err(fault), None) => return Err(fault.into()),
        };
        for mut draft in drafts {
            let has_rules = !self.next.stated.is_empty();
            if self
                .page
                .is_none_or(|page| Rank::of(&draft, has_rules, page) >= page.least_rank)
            {
                draft.passage = self.passage;
                self.add(draft)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, mut draft: Draft) -> Result<(), Stop> {
        std::mem::take(&mut self.next).head(&mut draft);
        match self.last.replace(draft) {
            Some(earlier) => (self.sink)(earlier),
            None => Ok(()),
        }
    }

    fn finish(mut self) -> Result<(), Stop> {
        self.place_trailing_rules(true)?;
        // An order among the rules under the last puzzle only describes it.
        let closes_input =
            self.after_order_rule && (self.last.is_some() || !self.run.is_order_line());
        let order_row = if closes_input { self.run.pop() } else { None };
        self.end_section()?;
        if self.last.is_none() {
            self.figure_without_rows()?;
        }
        let Some(mut last) = self.last.take() else {
            // A line that is half cells may be all that there is of a grid.
            return match self.prose_before {
                Some(prose) if prose.tokens.cells >= prose.tokens.words && self.page.is_none() => {
                    Err(prose.fault.into())
                }
                _ => Ok(()),
            };
        };
        if let Some(order) = order_row.and_then(|row| row.lone_integer())
            && last.shape.order() != usize::try_from(order).ok()
        {
            last.notes.push(
                format!("the order {order} is stated after the last grid, and is ignored").into(),
            );
        }
        for line in std::mem::take(&mut self.next.figure).all() {
            self.text_line(line.whole);
        }
        self.next.follow(&mut last);
        (self.sink)(last)
    }

    /// A figure of a known size needs no cells.
    fn figure_without_rows(&mut self) -> Result<(), Stop> {
        let (text, lines) = (self.splitter.text, &self.next.figure);
        let Some(span) = lines.all().last().map(|line| span_of(text, line.whole)) else {
            return Ok(());
        };
        match lines.figure(text)? {
            Some(Figure::Known { shape, layout }) => self.add(Draft {
                layout,
                ..Draft::blank(shape, span)
            }),
            Some(Figure::OfFamily(_)) => {
                let cause =
                    "a shape needs its rows below it, or a size, as in `hexagon:3` or `3x5`";
                Err(Fault::new(span, cause).into())
            }
            None => Ok(()),
        }
    }
}

fn apply(splitter: &Splitter, rule: RuleLine, stated: &mut Stated) -> Result<(), Fault> {
    let result = stated.set(rule.key, rule.value, splitter.options().decimal_comma);
    result.map_err(|cause| Fault::new(span_of(splitter.text, rule.value), cause))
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
