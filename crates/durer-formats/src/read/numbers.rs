//! Numbers that stand alone on a line: a judge's count of puzzles, an order, an exercise's number,
//! or the mark that closes a batch.

use super::draft::Draft;
use super::error::{Fault, Span};
use crate::text::plural;

pub(super) const CLOSING_MARKS: [i64; 2] = [0, -1];

#[derive(Clone)]
pub(super) struct Number {
    pub value: i64,
    pub span: Span,
    /// It is written as an order, such as `n = 4` or `4x4`.
    pub is_order: bool,
}

/// The numbers of one section, which is the rows between two titles or rules.
#[derive(Default)]
pub(super) struct Numbers {
    /// It stands above the next puzzle.
    pub pending: Option<Number>,
    count: Option<Number>,
    /// The puzzles so far.
    pub puzzles: usize,
}

impl Number {
    /// 0 if it is negative.
    pub(super) fn size(&self) -> usize {
        usize::try_from(self.value).unwrap_or(0)
    }

    pub(super) fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::new(self.span.clone(), cause.into())
    }
}

impl Numbers {
    /// Of two numbers at the start, the first is a count.
    pub(super) fn add(&mut self, number: Number) -> Result<(), Fault> {
        match self.pending.replace(number.clone()) {
            Some(earlier)
                if earlier.value == number.value && (earlier.is_order || number.is_order) => {}
            Some(earlier) if self.may_count(&earlier) => self.count = Some(earlier),
            Some(earlier) => return Err(earlier.fault("no grid follows this number")),
            None => {}
        }
        Ok(())
    }

    fn may_count(&self, number: &Number) -> bool {
        self.puzzles == 0 && self.count.is_none() && !number.is_order
    }

    /// What a block may have as its order, or as the number of its puzzles.
    pub(super) fn announced(&self) -> Option<usize> {
        self.pending
            .as_ref()
            .or(self.count.as_ref())
            .map(Number::size)
    }

    /// Takes the first of a block's puzzles, of which it has `in_block`.
    pub(super) fn meet(&mut self, first: &Draft, in_block: usize) -> Result<(), Fault> {
        if let Some(number) = self.pending.take() {
            let order = first.shape.order();
            let is_order = order == Some(number.size()) && (in_block == 1 || number.is_order);
            let is_numbering = self.puzzles > 0 && number.size() == self.puzzles + 1;
            if is_numbering && self.count.as_ref().is_some_and(|first| first.value == 1) {
                self.count = None;
            } else if is_order || is_numbering && !number.is_order {
            } else if self.may_count(&number) {
                self.count = Some(number);
            } else {
                let found = order.map_or("is no square".to_owned(), |it| format!("has order {it}"));
                return Err(number.fault(format!(
                    "the order is given as {}, but the grid {found}",
                    number.value
                )));
            }
        }
        self.puzzles += in_block;
        Ok(())
    }

    /// Ends the section. A number that is all of it is left, as the order of an empty square.
    pub(super) fn end(&mut self) -> Result<Option<Number>, Fault> {
        let Self {
            pending,
            count,
            puzzles,
        } = std::mem::take(self);
        if let Some(count) = count.filter(|count| count.size() != puzzles) {
            let (number, found) = (count.value, plural(puzzles, "puzzle"));
            let cause = format!(
                "this line announces {number} as the order or as a count, but the rows below make {found} and do not have that order"
            );
            return Err(count.fault(cause));
        }
        match pending {
            Some(number) if puzzles == 0 || number.is_order => Ok(Some(number)),
            Some(number) if !CLOSING_MARKS.contains(&number.value) => {
                Err(number.fault("no grid follows this number"))
            }
            _ => Ok(None),
        }
    }
}
