//! Rules in the sentences round a grid.
//!
//! Each sentence is read alone, into claims. Which of them hold is settled once the grid is known,
//! since `3 to 11` names the values only of a grid with nine cells. A rule line or an option always
//! wins. What seems to be a rule and is not understood is refused.

mod english;
mod tokens;
mod values;

use std::mem::discriminant;

use durer_core::{Kind, Shape, Value, Values};

use super::draft::Draft;
use super::error::{Fault, Span, span_of};
use super::page::is_sentence;
use super::readings::root;
use super::rules::Stated;
use super::token::Cell;
use crate::advice::{Remark, Setting};
use tokens::has;
use values::Pool;

/// The claims that are kept for one puzzle.
const MOST_CLAIMS: usize = 100;
/// A sentence is followed across line ends for this many bytes.
const LONGEST_WRAPPED_SENTENCE: usize = 500;
/// A sentence with one of these tells of squares in general.
const OF_OTHER_SQUARES: &str = "example instance know usually normally";
const NO_GRID: &str = "there is no grid, and this sentence has a number that may be a clue; type \
                       the grid as rows, with `?` for a blank";

#[derive(Clone, PartialEq)]
enum Claim {
    Pool(Pool),
    Consecutive,
    DistinctPositive,
    Repeats,
    Sum(Value),
    Product(Value),
    Order(usize),
    Kind(Kind),
    Doubt(Doubt),
    /// A sentence has a number that no rule was read from.
    Unread,
}

/// What a rule that is not understood, or not supported, seems to be about.
#[derive(Clone, Copy, PartialEq)]
enum Doubt {
    Values,
    Sum(Value),
    Kind,
    /// A part of this kind's rule, which is no doubt if another sentence names the kind.
    PartOf(Kind),
    Diagonals,
}

/// What the text beside one puzzle claims, each with its lines.
#[derive(Clone, Default)]
pub(super) struct Sentences {
    claims: Vec<(Claim, Span)>,
    /// The last lines, if their sentence may go on in the next.
    unfinished: Option<Span>,
    /// Some line is more than a title.
    pub has_prose: bool,
}

impl Sentences {
    /// Reads a line of `text`, and says whether it claims a rule.
    pub(super) fn read(&mut self, text: &str, line: &str) -> bool {
        let mut span = span_of(text, line);
        let is_right_above = |above: &Span| {
            text.get(above.end..span.start)
                .is_some_and(|it| it.trim_matches(' ') == "\n")
        };
        if let Some(above) = self.unfinished.take().filter(is_right_above) {
            self.claims.retain(|(_, lines)| *lines != above);
            span.start = above.start;
        }
        let lines = &text[span.clone()];
        let is_prose = is_sentence(lines);
        self.has_prose |= is_prose;
        let goes_on = lines.ends_with([':', ',']) || is_prose && !lines.ends_with(['.', '!', '?']);
        self.unfinished = (goes_on && lines.len() < LONGEST_WRAPPED_SENTENCE).then(|| span.clone());

        let lower_case = lines.to_lowercase();
        // A contest's statement tells of squares in general, and its sample is just one of them.
        if lower_case
            .trim_start_matches("sample ")
            .starts_with("input")
        {
            self.claims.retain(|(claim, _)| {
                !matches!(
                    claim,
                    Claim::Sum(_) | Claim::Product(_) | Claim::Doubt(Doubt::Sum(_) | Doubt::Values)
                )
            });
        }
        let mut has_rule = false;
        for mut tokens in tokens::sentences(&lower_case) {
            let mut claims = Vec::new();
            if !has(&tokens, OF_OTHER_SQUARES) {
                claims.extend(english::order(&mut tokens));
                values::read(&mut tokens, &mut claims);
                english::products(&mut tokens, &mut claims);
                english::sums(&mut tokens, &mut claims);
                english::kinds(&tokens, &mut claims);
            }
            has_rule |= !claims.is_empty();
            let is_unread = is_prose && tokens.iter().any(|token| token.number().is_some());
            for claim in claims.into_iter().chain(is_unread.then_some(Claim::Unread)) {
                self.add(claim, span.clone());
            }
        }
        has_rule
    }

    fn add(&mut self, claim: Claim, span: Span) {
        if self.claims.len() < MOST_CLAIMS && self.lines_of(&claim).is_none() {
            self.claims.push((claim, span));
        }
    }

    fn lines_of(&self, wanted: &Claim) -> Option<Span> {
        let found = self.claims.iter().find(|(claim, _)| claim == wanted);
        found.map(|(_, span)| span.clone())
    }

    /// Takes the other's claims of each sort that this lacks.
    pub(super) fn fill_from(&mut self, other: Self) {
        let known = Vec::from_iter(self.claims.iter().map(|(it, _)| discriminant(it)));
        for (claim, span) in other.claims {
            if !known.contains(&discriminant(&claim)) {
                self.add(claim, span);
            }
        }
    }

    /// The order, if only one is named.
    pub(super) fn order(&self) -> Option<usize> {
        let mut orders = self.claims.iter().filter_map(|(claim, _)| match claim {
            Claim::Order(order) => Some(*order),
            _ => None,
        });
        orders.next().filter(|_| orders.next().is_none())
    }

    /// This narrows any numbers, and says nothing new of 1 to n².
    pub(super) fn ask_for_distinct_positive(&self) -> bool {
        self.lines_of(&Claim::DistinctPositive).is_some()
    }

    /// The lines of a sentence with a number that was not read.
    pub(super) fn unread(&self) -> Option<Span> {
        self.lines_of(&Claim::Unread)
    }

    fn pools(&self) -> impl Iterator<Item = (&Pool, &Span)> + Clone {
        self.claims.iter().filter_map(|(claim, span)| match claim {
            Claim::Pool(pool) => Some((pool, span)),
            _ => None,
        })
    }

    /// The empty square that a text with no grid describes.
    pub(super) fn whole_puzzle(&self) -> Result<Option<Draft>, Fault> {
        let by_size = self
            .pools()
            .find_map(|(pool, _)| root(pool.size).filter(|_| pool.is_command));
        let Some(order) = self.order().or(by_size) else {
            return Ok(None);
        };
        if let Some(span) = self.unread() {
            return Err(Fault::new(span, NO_GRID));
        }
        let span = self.claims[0].1.clone();
        let shape =
            Shape::square(order).map_err(|error| Fault::new(span.clone(), error.to_string()))?;
        let mut draft = Draft::blank(shape, span);
        let note = format!("there is no grid, so the square is an empty one of order {order}");
        draft.notes.push(note.into());
        Ok(Some(draft))
    }

    /// The rules that are claimed for a draft, and that it does not state.
    pub(super) fn rules(&self, draft: &Draft) -> Result<Stated, Fault> {
        let (stated, mut rules) = (&draft.stated, Stated::default());
        let takes_values = stated.values.is_none();
        let takes_sum = stated.sum.is_none() && !stated.has_totals() && draft.shape.has_line_sum();
        let takes_kind =
            stated.kinds.is_none() && !stated.has_totals() && draft.shape.order().is_some();
        let takes_product = stated.product.is_none()
            && !stated.seeks_product
            && (takes_kind || stated.has_products());
        let pool = if takes_values {
            self.pool(draft)?
        } else {
            None
        };
        rules.values = pool.map(|pool| pool.values.clone());
        for (claim, _) in &self.claims {
            match *claim {
                Claim::Consecutive if takes_values => {
                    _ = rules.values.get_or_insert(Values::Consecutive)
                }
                Claim::Repeats if pool.is_some() && stated.repeats.is_none() => {
                    rules.repeats = Some(true)
                }
                Claim::Repeats if takes_values => rules.values = Some(Values::Any),
                Claim::Sum(sum) if takes_sum => _ = rules.sum.get_or_insert(sum),
                Claim::Product(product) if takes_product => {
                    _ = rules.product.get_or_insert(product)
                }
                Claim::Kind(kind) if takes_kind => rules.kinds.get_or_insert_default().push(kind),
                _ => {}
            }
        }
        let is_square = draft.shape.order().is_some();
        // A remark on the sum that the square has anyway states nothing new.
        let implied = pool.map_or(draft.normal_sum(), |pool| {
            pool.line_sum(draft.shape.order()?)
        });
        for (claim, span) in &self.claims {
            let doubt = match *claim {
                Claim::Sum(sum) | Claim::Doubt(Doubt::Sum(sum))
                    if takes_sum && Some(sum) != rules.sum.or(implied) =>
                {
                    Doubt::Sum(sum)
                }
                Claim::Pool(Pool {
                    is_command: true, ..
                })
                | Claim::Doubt(Doubt::Values)
                    if takes_values && pool.is_none() =>
                {
                    Doubt::Values
                }
                Claim::Product(product) if takes_product && Some(product) != rules.product => {
                    Doubt::Kind
                }
                Claim::Kind(kind) if !is_square && !kind.is_linear() && stated.kinds.is_none() => {
                    Doubt::Kind
                }
                Claim::Doubt(doubt @ Doubt::PartOf(_))
                    if takes_kind && rules.kinds.iter().flatten().all(|it| it.is_linear()) =>
                {
                    doubt
                }
                Claim::Doubt(doubt @ (Doubt::Kind | Doubt::Diagonals)) if takes_kind => doubt,
                _ => continue,
            };
            return Err(Fault::new(span.clone(), doubt.remark()));
        }
        Ok(rules)
    }

    /// A page may tell of other squares too, whose values do not hold these clues.
    fn pool(&self, draft: &Draft) -> Result<Option<&Pool>, Fault> {
        let cells = draft.cells.len();
        let clues = draft.cells.iter().filter_map(Cell::number);
        let clues = clues.filter(|&clue| clue != Value::ZERO);
        let held = |pool: &Pool| {
            clues
                .clone()
                .filter(|&it| pool.values.admits(it, cells))
                .count()
        };
        let fits = |(pool, _): &(&Pool, &Span)| {
            if pool.is_command {
                pool.size >= cells
            } else {
                pool.size == cells && 2 * held(pool) >= clues.clone().count()
            }
        };
        let likelihood = |pool: &Pool| (held(pool), pool.is_command);
        let pools = self.pools().filter(fits);
        let Some((best, _)) = pools.clone().max_by_key(|(pool, _)| likelihood(pool)) else {
            return Ok(None);
        };
        let is_rival = |(pool, _): &(&Pool, &Span)| {
            likelihood(pool) == likelihood(best)
                && (pool.size, pool.line_sum(1)) != (best.size, best.line_sum(1))
        };
        match pools.clone().find(is_rival) {
            Some((_, span)) => Err(Fault::new(span.clone(), Doubt::Values.remark())),
            None => Ok(Some(best)),
        }
    }
}

impl Doubt {
    fn remark(self) -> Remark {
        let seems = |what: &str| Remark::from(format!("this line seems to state {what}"));
        let kind = |name: &str| Setting::Kind(name.to_owned());
        match self {
            Self::Values => seems("values that Durer cannot fit to this grid")
                .advising("to state them", Setting::OtherValues),
            Self::Sum(_) => seems("a sum that Durer does not understand")
                .advising("to state the line sum", Setting::Sum)
                .advising("if each row has its own", Setting::RowSums),
            Self::Kind => seems("a rule that Durer does not understand")
                .advising("for equal sums", kind("magic")),
            Self::PartOf(part_of) => seems("a rule for only some of the lines")
                .advising("if it holds for the diagonals too", kind(part_of.name()))
                .advising("for equal sums", kind("magic")),
            Self::Diagonals => seems("that the diagonals are free").advising("if so", kind("semi")),
        }
    }
}
