//! The first pass over an input, which settles what no single puzzle can: what its commas mean,
//! and whether the rules at its head hold for all of it.

use super::cells::Splitter;
use super::draft::{Draft, DraftSink};
use super::error::{Fault, Stop};
use super::limits::{MOST_INPUT_CELLS, TOO_MANY_INPUT_CELLS};
use super::options::ReadOptions;
use super::spelling::Spelling;
use super::{document, json};
use crate::advice::{Remark, Setting};
use crate::input_format::InputFormat;

/// One way to read a text.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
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
    likeliest: Reading,
}

/// What one reading of the whole text gives.
struct Survey {
    reading: Reading,
    first: Option<Draft>,
    puzzles: usize,
    cells: usize,
    later_puzzle_has_rules: bool,
    /// Of every row up to the end or the fault.
    spelling: Spelling,
    fault: Option<Fault>,
}

impl<'a> Source<'a> {
    pub(super) fn json(text: String, options: &'a ReadOptions) -> Self {
        Self {
            text,
            options,
            likeliest: Reading::Json,
        }
    }

    pub(super) fn text(text: String, options: &'a ReadOptions) -> Self {
        let is_csv = options.format == InputFormat::Csv;
        Self {
            text,
            options,
            likeliest: if is_csv {
                Reading::SeparatingCommas
            } else {
                Reading::SpacedDecimals
            },
        }
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }

    pub(super) fn for_each_draft(&self, sink: DraftSink) -> Result<(), Stop> {
        let survey = self.settle_reading()?;
        let Some(first) = survey.first else {
            return Err(Fault::new(0..0, "there is no puzzle in the input").into());
        };
        if survey.puzzles == 1 {
            return sink(first);
        }
        // Rules that only the first puzzle has stand at the head of the file.
        let head = first.stated;
        drop(first.cells);
        let shares_head =
            survey.reading != Reading::Json && !survey.later_puzzle_has_rules && !head.is_empty();
        let mut pass_on = |mut draft: Draft| {
            if shares_head && draft.stated.is_empty() {
                draft.stated = head.clone();
                draft
                    .notes
                    .push("the rules at the head of the file apply to each of its puzzles".into());
            }
            sink(draft)
        };
        self.pass(survey.reading, &mut pass_on, &mut Spelling::default())
    }

    /// The survey of the one reading that makes sense.
    fn settle_reading(&self) -> Result<Survey, Fault> {
        let mut survey = self.survey(self.likeliest);
        let may_group_thousands = survey.spelling.settle_commas(&self.text).is_err();
        if survey.spelling.spaced_decimals && !may_group_thousands {
            let other = self.survey(Reading::SeparatingCommas);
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

    fn survey(&self, reading: Reading) -> Survey {
        let mut survey = Survey {
            reading,
            first: None,
            puzzles: 0,
            cells: 0,
            later_puzzle_has_rules: false,
            spelling: Spelling::default(),
            fault: None,
        };
        let mut spelling = Spelling::default();
        if let Err(Stop::Fault(fault)) =
            self.pass(reading, &mut |draft| survey.add(draft), &mut spelling)
        {
            survey.fault = Some(fault);
        }
        Survey { spelling, ..survey }
    }

    fn pass(&self, reading: Reading, sink: DraftSink, spelling: &mut Spelling) -> Result<(), Stop> {
        match reading {
            Reading::Json => json::read(&self.text, self.options, sink, spelling),
            _ => {
                let splitter =
                    Splitter::new(&self.text, self.options, reading == Reading::SpacedDecimals);
                document::read(splitter, sink, spelling)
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
        self.puzzles += 1;
        self.cells += draft.cells.len();
        if self.cells > MOST_INPUT_CELLS {
            return Err(Fault::new(draft.span, TOO_MANY_INPUT_CELLS).into());
        }
        if self.first.is_some() {
            self.later_puzzle_has_rules |= !draft.stated.is_empty();
        } else {
            self.first = Some(draft);
        }
        Ok(())
    }
}
