//! Combines a few equations so that all their unknowns but one cancel.
//!
//! Each equation gets an extra column of its own, its *tag*, in which it has the factor 1. After
//! elimination, a row's factors in the tags say which multiples of which equations made it.
//!
//! ```text
//! | blank cells | unknown letters | the line sum | one tag for each equation |
//! ```
//!
//! The cells come first, so that they are what elimination solves for.

use num_integer::Integer;

use super::sheet::Sheet;
use super::step::{Step, Technique, WrittenEquation};
use super::working::Unknown;
use crate::model::{Source, Value};
use crate::presolve::{Echelon, Equations, Known, Row, Term};
use crate::runtime::control::Control;

/// With more blanks than this, an elimination at every step would take too long.
const MOST_BLANKS: usize = 1000;
/// Only this many equations are worth shortening by leaving each out in turn.
const MOST_EQUATIONS_TO_SHORTEN: usize = 40;

/// The combination of fewest equations that elimination comes upon. With `shorten`, each equation
/// is then left out in turn, for as long as the rest do as well without it.
pub(super) fn combine(sheet: &Sheet, shorten: bool, control: &Control) -> Option<Step> {
    if sheet.blanks().count() > MOST_BLANKS {
        return None;
    }
    let tagged = TaggedRows::new(sheet)?;
    let count = tagged.rows.len();
    let mut kept: Vec<usize> = (0..count).collect();
    let mut best = tagged.shortest(&kept, control)?;
    if shorten && count <= MOST_EQUATIONS_TO_SHORTEN {
        for left_out in (0..count).rev() {
            let mut fewer = kept.clone();
            fewer.retain(|&index| index != left_out);
            if let Some(row) = tagged.shortest(&fewer, control)
                && row.terms.len() <= best.terms.len()
            {
                best = row;
                kept = fewer;
            }
        }
    }
    tagged.step(&best)
}

struct TaggedRows {
    /// What the first columns stand for.
    unknowns: Vec<Unknown>,
    /// What the tags stand for.
    sources: Vec<Source>,
    rows: Vec<Row>,
}

impl TaggedRows {
    /// `None` if a number is too large.
    fn new(sheet: &Sheet) -> Option<Self> {
        let known = Known {
            cells: &sheet.cells,
            sum: sheet.sum.map(Value::widen),
            letters: &sheet.letters,
        };
        let equations = Equations::given(sheet.statement.puzzle, known).ok()?;
        let cells = equations.blanks.iter().map(|&cell| Unknown::Cell(cell));
        let names = equations
            .letters
            .iter()
            .map(|&name| Unknown::Letter(name.to_owned()));
        let unknowns: Vec<Unknown> = cells.chain(names).chain([Unknown::Sum]).collect();

        // The equations come with the letters before the cells.
        let (letters, blanks) = (equations.letters.len(), equations.blanks.len());
        let cells_first = |column: usize| match column {
            letter if letter < letters => blanks + letter,
            cell if cell < letters + blanks => cell - letters,
            sum => sum,
        };
        let (mut sources, mut rows) = (Vec::new(), Vec::new());
        for sourced in equations.lines.into_iter().chain(equations.formulas) {
            let mut row = sourced.row.renumbered(cells_first);
            row.terms
                .push(Term::new(unknowns.len() + rows.len(), sourced.multiple));
            rows.push(row);
            sources.push(sourced.source);
        }
        Some(Self {
            unknowns,
            sources,
            rows,
        })
    }

    fn unknowns_in(&self, row: &Row) -> usize {
        row.terms
            .partition_point(|term| term.variable < self.unknowns.len())
    }

    /// Reduces the chosen rows. Gives the shortest result that is a contradiction, or failing that
    /// the shortest with one unknown.
    fn shortest(&self, chosen: &[usize], control: &Control) -> Option<Row> {
        let rows = chosen.iter().map(|&index| self.rows[index].clone());
        let echelon = Echelon::new(rows, control).ok()?;
        let is_useful = |row: &&Row| {
            let unknowns = self.unknowns_in(row);
            let tags = row.terms.len() - unknowns;
            match unknowns {
                0 => row.constant != 0,
                // One equation alone is an easier technique, or a letter that only names its cell.
                1 => tags > 1,
                _ => false,
            }
        };
        let useful = echelon.rows().filter(is_useful);
        useful
            .min_by_key(|row| (self.unknowns_in(row), row.terms.len()))
            .cloned()
    }

    /// One of the equations, as it was before its denominators were cleared.
    fn written(&self, index: usize, times: Value) -> Option<WrittenEquation> {
        let row = &self.rows[index];
        let (tag, terms) = row.terms.split_last()?;
        let term = |it: &Term<i128>| {
            let factor = Value::fraction(it.factor, tag.factor)?;
            Some((self.unknowns[it.variable].clone(), factor))
        };
        Some(WrittenEquation {
            source: self.sources[index],
            times,
            terms: terms.iter().map(term).collect::<Option<_>>()?,
            total: Value::fraction(row.constant, tag.factor)?,
        })
    }

    /// Reads a useful row as a step, with the multiples of the equations in lowest terms.
    fn step(&self, row: &Row) -> Option<Step> {
        let (unknown_terms, tags) = row.terms.split_at(self.unknowns_in(row));
        let common = tags.iter().fold(0, |common, tag| tag.factor.gcd(&common));
        let reduced = |number: i128| Value::fraction(number, common);
        let mut parts = Vec::new();
        for tag in tags {
            parts.push(self.written(tag.variable - self.unknowns.len(), reduced(tag.factor)?)?);
        }
        let total = reduced(row.constant)?;
        let technique = |factor| Technique::Equations {
            parts,
            factor,
            total,
        };
        let Some(term) = unknown_terms.first() else {
            return Some(Step::dead_end(technique(Value::ZERO)));
        };
        let factor = reduced(term.factor)?;
        let unknown = self.unknowns[term.variable].clone();
        Some(Step::finding(
            unknown,
            total.checked_div(factor)?,
            technique(factor),
        ))
    }
}
