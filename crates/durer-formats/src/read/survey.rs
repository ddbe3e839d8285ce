//! The first pass over an input, which settles what no single puzzle can: whether it is a
//! page, what its commas mean, and whether the rules at its head hold for all of it.

use super::copies::Copies;
use super::draft::{Draft, DraftSink};
use super::error::{Fault, Stop, line_at};
use super::extract::split::Splitter;
use super::limits::{MOST_INPUT_CELLS, MOST_NOTES, TOO_MANY_INPUT_CELLS};
use super::options::ReadOptions;
use super::page::Page;
use super::spelling::Spelling;
use super::{document, json};
use crate::advice::{Remark, Setting};
use crate::input_format::InputFormat;

/// What the signs of a text mean.
#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Json,
    /// `1,6 0,2` is two decimals.
    SpacedDecimals,
    /// `1,6 0,2` is four cells.
    SeparatingCommas,
}

/// A text that is ready to be cut into puzzles.
pub(super) struct Source<'a> {
    text: String,
    options: &'a ReadOptions,
    likeliest: Syntax,
}

/// What one reading of the whole text gives.
struct Survey {
    syntax: Syntax,
    page: Option<Page>,
    copies: Copies,
    first: Option<Draft>,
    puzzles: usize,
    cells: usize,
    later_puzzle_has_rules: bool,
    later_puzzle_has_prose: bool,
    /// Of every row up to the end or the fault.
    spelling: Spelling,
    fault: Option<Fault>,
}

impl<'a> Source<'a> {
    pub(super) fn new(text: String, is_json: bool, options: &'a ReadOptions) -> Self {
        let likeliest = match options.format {
            _ if is_json => Syntax::Json,
            InputFormat::Csv => Syntax::SeparatingCommas,
            _ => Syntax::SpacedDecimals,
        };
        Self {
            text,
            options,
            likeliest,
        }
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }

    /// The first pass alone.
    pub(super) fn first_draft(&self) -> Result<Option<Draft>, Fault> {
        Ok(self.settle_page()?.first)
    }

    pub(super) fn for_each_draft(&self, sink: DraftSink) -> Result<(), Stop> {
        let survey = self.settle_page()?;
        let Some(first) = survey.first else {
            return Err(self.no_puzzle().into());
        };
        let (mut puzzles, mut told) = (0.., 0..MOST_NOTES);
        let mut sink = |mut draft: Draft| {
            if puzzles
                .next()
                .is_some_and(|puzzle| survey.copies.is_spare(puzzle))
            {
                return Ok(());
            }
            if survey.page.is_some() && told.next().is_some() {
                draft
                    .notes
                    .insert(0, self.lines_used(&draft, &survey.copies));
            }
            sink(draft)
        };
        if survey.puzzles == 1 {
            return sink(first);
        }
        // Rules that only the first puzzle has stand at the head of the file.
        let (head, introduction) = (first.stated, first.sentences);
        drop(first.cells);
        let shares_head =
            survey.syntax != Syntax::Json && !survey.later_puzzle_has_rules && !head.is_empty();
        let mut pass_on = |mut draft: Draft| {
            if !survey.later_puzzle_has_prose {
                draft.sentences.fill_from(introduction.clone());
            }
            if shares_head && draft.stated.is_empty() {
                draft.stated = head.clone();
                draft
                    .notes
                    .push("the rules at the head of the file apply to each of its puzzles".into());
            }
            sink(draft)
        };
        self.pass(
            survey.syntax,
            survey.page,
            &mut pass_on,
            &mut Spelling::default(),
        )
    }

    fn no_puzzle(&self) -> Fault {
        let cause = Remark::from("there is no puzzle in the input: no lines make rows of cells");
        if !self.text.contains(char::REPLACEMENT_CHARACTER) {
            return Fault::new(0..0, cause);
        }
        let encoding = Setting::Encoding("utf-16le".to_owned());
        Fault::new(
            0..0,
            cause.advising("if it is UTF-16 with no byte-order mark", encoding),
        )
    }

    fn lines_used(&self, draft: &Draft, copies: &Copies) -> Remark {
        let [first, last] = [draft.span.start, draft.end].map(|at| line_at(&self.text, at));
        let lines = if first == last {
            format!("line {first}")
        } else {
            format!("lines {first} to {last}")
        };
        let aside = if copies.any() {
            "; a grid that stands twice is one puzzle"
        } else {
            ""
        };
        format!("the grid is read from {lines}{aside}").into()
    }

    /// A page is read for its most convincing blocks. Any other text is all puzzles.
    fn settle_page(&self) -> Result<Survey, Fault> {
        let pages = match self.likeliest {
            Syntax::Json => Vec::new(),
            _ => Page::readings(&self.text),
        };
        let advised = |mut fault: Fault| {
            if !pages.is_empty() {
                let lines = Setting::Lines("FIRST-LAST".to_owned());
                fault.cause = fault.cause.advising("if the grid is elsewhere", lines);
            }
            fault
        };
        for &page in &pages {
            let survey = self.settle_commas(Some(page)).map_err(advised)?;
            if survey.first.is_some() {
                return Ok(survey);
            }
        }
        self.settle_commas(None).map_err(advised)
    }

    /// The survey of the one reading that makes sense.
    fn settle_commas(&self, page: Option<Page>) -> Result<Survey, Fault> {
        let mut survey = self.survey(self.likeliest, page);
        let may_group_thousands = survey.spelling.settle_commas(&self.text).is_err();
        if survey.spelling.spaced_decimals && !may_group_thousands {
            let other = self.survey(Syntax::SeparatingCommas, page);
            if survey.fault.is_some() && other.fault.is_none() {
                survey = other;
            } else if other.fault.is_none() && other.cells != survey.cells {
                return Err(self.comma_doubt());
            }
        }
        if let Some(fault) = survey.fault {
            return Err(fault);
        }
        survey.spelling.settle_commas(&self.text)?;
        Ok(survey)
    }

    fn survey(&self, syntax: Syntax, page: Option<Page>) -> Survey {
        let mut survey = Survey {
            syntax,
            page,
            copies: Copies::default(),
            first: None,
            puzzles: 0,
            cells: 0,
            later_puzzle_has_rules: false,
            later_puzzle_has_prose: false,
            spelling: Spelling::default(),
            fault: None,
        };
        let mut spelling = Spelling::default();
        if let Err(Stop::Fault(fault)) =
            self.pass(syntax, page, &mut |draft| survey.add(draft), &mut spelling)
        {
            survey.fault = Some(fault);
        }
        Survey { spelling, ..survey }
    }

    fn pass(
        &self,
        syntax: Syntax,
        page: Option<Page>,
        sink: DraftSink,
        spelling: &mut Spelling,
    ) -> Result<(), Stop> {
        match syntax {
            Syntax::Json => json::read(&self.text, self.options, sink, spelling),
            _ => {
                let splitter =
                    Splitter::new(&self.text, self.options, syntax == Syntax::SpacedDecimals);
                document::read(splitter, page, sink, spelling)
            }
        }
    }

    fn comma_doubt(&self) -> Fault {
        let comma = self
            .text
            .find(',')
            .expect("the two readings differ only in commas");
        let cause = Remark::from("commas may mark decimals or separate cells here")
            .advising("for decimals", Setting::DecimalComma)
            .advising("for cells", Setting::InputFormat(InputFormat::Csv));
        Fault::new(comma..comma + 1, cause)
    }
}

impl Survey {
    fn add(&mut self, draft: Draft) -> Result<(), Stop> {
        if self.page.is_some() {
            self.copies.add(self.puzzles, &draft);
        }
        self.puzzles += 1;
        self.cells += draft.cells.len();
        if self.cells > MOST_INPUT_CELLS {
            return Err(Fault::new(draft.span, TOO_MANY_INPUT_CELLS).into());
        }
        if self.first.is_some() {
            self.later_puzzle_has_rules |= !draft.stated.is_empty();
            self.later_puzzle_has_prose |= draft.sentences.has_prose;
        } else {
            self.first = Some(draft);
        }
        Ok(())
    }
}
