//! Combines a few lines so that all their blanks but one cancel.
//!
//! Each equation gets a column of its own, so elimination also records what it added up.

use super::sheet::Sheet;
use super::{Source, Step, Technique, Unknown};
use crate::algebra::Term;
use crate::algebra::{Echelon, Row};
use crate::control::Control;
use crate::model::{Fraction, Value};

const MOST_BLANKS: usize = 1000;
/// Only this many equations are worth shortening by leaving each out in turn.
const MOST_POLISHED: usize = 40;

struct Equations {
    unknowns: Vec<Unknown>,
    sources: Vec<Source>,
    rows: Vec<Row>,
}

/// With `polish`, finds a combination from which no equation can be dropped.
pub(super) fn combine(sheet: &Sheet, polish: bool, control: &Control) -> Option<Step> {
    let equations = Equations::new(sheet)?;
    let all: Vec<usize> = (0..equations.rows.len()).collect();
    let mut best = equations.shortest(&all, control)?;
    let mut kept = all.clone();
    for dropped in all
        .into_iter()
        .rev()
        .filter(|_| polish && equations.rows.len() <= MOST_POLISHED)
    {
        let fewer: Vec<usize> = kept
            .iter()
            .copied()
            .filter(|&index| index != dropped)
            .collect();
        if let Some(row) = equations
            .shortest(&fewer, control)
            .filter(|row| row.terms.len() <= best.terms.len())
        {
            (best, kept) = (row, fewer);
        }
    }
    equations.step(&best)
}

impl Equations {
    fn new(sheet: &Sheet) -> Option<Self> {
        let puzzle = sheet.statement.puzzle;
        let blanks = Some(sheet.blanks().collect::<Vec<_>>())
            .filter(|blanks| blanks.len() <= MOST_BLANKS)?;
        let letters: Vec<&str> = puzzle
            .letters()
            .into_iter()
            .filter(|name| sheet.letter(name).is_none())
            .collect();
        let sum_column = blanks.len() + letters.len();
        let (mut sources, mut rows, one) = (Vec::new(), Vec::new(), Fraction::from(1));
        let mut add = |source: Source, mut terms: Vec<Term<Fraction>>, constant: Value| {
            if !terms.is_empty() || constant != Value::ZERO {
                terms.push(Term::new(sum_column + 1 + rows.len(), one));
                rows.push(Row::from_fractions(&terms, constant.widen()).ok()?);
                sources.push(source);
            }
            Some(())
        };
        let column = |cell: usize| blanks.partition_point(|&blank| blank < cell);
        for line in &sheet.statement.lines {
            let unknown_sum = line
                .share
                .filter(|_| sheet.sum.is_none())
                .map(|share| Term::new(sum_column, -share.widen()));
            let terms = sheet
                .blanks_in(line)
                .map(|cell| Term::new(column(cell), one))
                .chain(unknown_sum)
                .collect();
            let wanted = if unknown_sum.is_some() {
                Value::ZERO
            } else {
                sheet.wanted(line)?
            };
            add(
                Source::Line(line.name),
                terms,
                wanted.checked_sub(sheet.total_in(line)?)?,
            )?;
        }
        for (cell, formula) in puzzle.formulas() {
            let mut terms: Vec<_> = sheet.cells[*cell]
                .is_none()
                .then(|| Term::new(column(*cell), one))
                .into_iter()
                .collect();
            let mut constant = formula
                .constant
                .checked_sub(sheet.cells[*cell].unwrap_or(Value::ZERO))?;
            for (name, factor) in &formula.terms {
                match letters.iter().position(|letter| letter == name) {
                    Some(index) => terms.push(Term::new(blanks.len() + index, -factor.widen())),
                    None => {
                        constant = constant.checked_add(factor.checked_mul(sheet.letter(name)?)?)?
                    }
                }
            }
            add(Source::Formula(*cell), terms, constant)?;
        }
        let unknowns = blanks
            .iter()
            .map(|&cell| Unknown::Cell(cell))
            .chain(letters.iter().map(|&name| Unknown::Letter(name.to_owned())));
        Some(Self {
            unknowns: unknowns.chain([Unknown::Sum]).collect(),
            sources,
            rows,
        })
    }

    /// The shortest reduced row that has one unknown, or that has none and is false.
    fn shortest(&self, chosen: &[usize], control: &Control) -> Option<Row> {
        let echelon = Echelon::new(
            chosen.iter().map(|&index| self.rows[index].clone()),
            control,
        )
        .ok()?;
        let unknowns = |row: &Row| {
            row.terms
                .iter()
                .take_while(|term| term.variable < self.unknowns.len())
                .count()
        };
        // A letter alone is only a name for its cell, which is found first.
        let useful = |row: &&Row| {
            unknowns(row) == 1 && row.terms.len() > 2 || unknowns(row) == 0 && row.constant != 0
        };
        echelon
            .rows()
            .filter(useful)
            .min_by_key(|row| (unknowns(row), row.terms.len()))
            .cloned()
    }

    fn step(&self, row: &Row) -> Option<Step> {
        let first_source = self.unknowns.len();
        let multiples = row
            .terms
            .iter()
            .filter(|term| term.variable >= first_source);
        let unit = multiples
            .clone()
            .fold(0, |unit, term| num_integer::gcd(unit, term.factor));
        let parts = multiples
            .map(|term| {
                Some((
                    self.sources[term.variable - first_source],
                    Value::fraction(term.factor, unit)?,
                ))
            })
            .collect::<Option<_>>()?;
        let (unknown, total) = (
            self.unknowns.get(row.terms[0].variable),
            Value::fraction(row.constant, unit)?,
        );
        let factor = if unknown.is_some() {
            Value::fraction(row.terms[0].factor, unit)?
        } else {
            Value::ZERO
        };
        let technique = Technique::Equations {
            parts,
            factor,
            total,
        };
        Some(match unknown {
            Some(unknown) => Step::finding(unknown.clone(), total.checked_div(factor)?, technique),
            None => Step::dead_end(technique),
        })
    }
}
