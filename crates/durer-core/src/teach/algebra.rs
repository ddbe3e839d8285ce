//! Finds a letter as a pupil would: writes cells in letters until some line gives an equation.
//!
//! The scratch work has each cell as a formula, where that is known. Each turn takes the most
//! useful relation: an equation in one letter ends the work; else one gives the line sum, or one
//! letter in terms of others, or a blank. Each result records the workings that it rests on, so
//! that the step shows only those that its letter needs.

use std::collections::BTreeSet;

use super::sheet::Sheet;
use super::statement::WrittenLine;
use super::step::{Step, Technique};
use super::working::{Basis, Unknown, Working};
use crate::model::{Formula, LineName, LineSum, Value};

/// The step that finds a letter, or a falsehood.
pub(super) fn step(sheet: &Sheet) -> Option<Step> {
    let mut scratch = Scratch::new(sheet)?;
    let last = scratch.work()?;
    let needed = last.rests_on.iter();
    let mut workings: Vec<Working> = needed.map(|&it| scratch.workings[it].clone()).collect();
    let value = last.working.result.constant;
    let finds = last.working.unknown.clone().map(|unknown| (unknown, value));
    workings.push(last.working);
    Some(Step {
        finds,
        technique: Technique::Algebra { workings },
    })
}

/// All that can be written in letters, where no letter has one value.
pub(super) fn in_letters(sheet: &Sheet) -> Vec<Working> {
    let Some(mut scratch) = Scratch::new(sheet) else {
        return Vec::new();
    };
    scratch.work();
    scratch.workings
}

#[derive(Clone)]
struct Written {
    formula: Formula,
    /// The indices of the workings that gave it.
    rests_on: BTreeSet<usize>,
}

impl From<Formula> for Written {
    fn from(formula: Formula) -> Self {
        Self {
            formula,
            rests_on: BTreeSet::new(),
        }
    }
}

/// A working that could be the next.
struct NextWorking {
    working: Working,
    rests_on: BTreeSet<usize>,
}

/// What a working gives, with the most useful first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Gain {
    Answer,
    Sum,
    LetterInOthers,
    Cell,
}

impl NextWorking {
    fn gain(&self) -> Gain {
        match self.working.unknown {
            Some(Unknown::Sum) => Gain::Sum,
            Some(Unknown::Cell(_)) => Gain::Cell,
            _ if self.working.result.terms.is_empty() => Gain::Answer,
            _ => Gain::LetterInOthers,
        }
    }
}

/// A cell whose value is known, and whose formula still has letters.
struct KnownFormula {
    cell: usize,
    value: Value,
    written: Written,
}

struct Scratch<'a> {
    sheet: &'a Sheet<'a>,
    cells: Vec<Option<Written>>,
    sum: Option<Written>,
    ties: Vec<KnownFormula>,
    workings: Vec<Working>,
}

impl<'a> Scratch<'a> {
    /// `None` if there is no algebra to do.
    fn new(sheet: &'a Sheet) -> Option<Self> {
        let statement = sheet.statement;
        if !statement.is_algebra {
            return None;
        }
        let number = |value: Value| Written::from(Formula::from(value));
        let mut scratch = Self {
            sheet,
            cells: sheet.cells.iter().map(|cell| cell.map(number)).collect(),
            sum: sheet.sum.map(number),
            ties: Vec::new(),
            workings: Vec::new(),
        };
        let mut has_open_letter = false;
        for &(cell, ref formula) in statement.puzzle.formulas() {
            let mut formula = formula.times(Value::ONE)?;
            for (name, &value) in &sheet.letters {
                formula = formula.with(name, &value.into())?;
            }
            has_open_letter |= !formula.terms.is_empty();
            let written = formula.into();
            match sheet.cells[cell] {
                Some(value) => scratch.ties.push(KnownFormula {
                    cell,
                    value,
                    written,
                }),
                None => scratch.cells[cell] = Some(written),
            }
        }
        has_open_letter.then_some(scratch)
    }

    /// Works until a letter has a value or an equation is false, and returns that working.
    fn work(&mut self) -> Option<NextWorking> {
        loop {
            let candidates = self.candidates().into_iter();
            let next = candidates.min_by_key(|it| (it.gain(), it.rests_on.len()))?;
            if next.gain() == Gain::Answer {
                return Some(next);
            }
            self.write(next)?;
        }
    }

    fn write(&mut self, NextWorking { working, rests_on }: NextWorking) -> Option<()> {
        let mut result = Written {
            formula: working.result.clone(),
            rests_on,
        };
        result.rests_on.insert(self.workings.len());
        match working.unknown.as_ref()? {
            Unknown::Sum | Unknown::Product => self.sum = Some(result),
            Unknown::Cell(cell) => self.cells[*cell] = Some(result),
            Unknown::Letter(name) => {
                let tied = self.ties.iter_mut().map(|tie| &mut tie.written);
                for written in self
                    .cells
                    .iter_mut()
                    .flatten()
                    .chain(&mut self.sum)
                    .chain(tied)
                {
                    if written.formula.factor(name) != Value::ZERO {
                        written.formula = written.formula.with(name, &result.formula)?;
                        written.rests_on.extend(&result.rests_on);
                    }
                }
            }
        }
        self.workings.push(working);
        Some(())
    }

    /// The plainest come first.
    fn candidates(&self) -> Vec<NextWorking> {
        let statement = self.sheet.statement;
        let mut candidates = Vec::new();
        for tie in &self.ties {
            let value = Formula::from(tie.value).into();
            let basis = Basis::Cell(tie.cell);
            candidates.extend(solved(basis, &[&tie.written], &[&value], None));
        }
        for line in &statement.lines {
            candidates.extend(self.by_line(line, |line, share| Basis::Line { line, share }));
        }
        for line in &statement.identities {
            candidates.extend(self.by_line(line, |line, share| Basis::Identity { line, share }));
        }
        // Once the sum is known, each of two crossing lines says more by itself.
        if self.sum.is_none() {
            for cell in (0..self.cells.len()).filter(|&cell| self.cells[cell].is_none()) {
                let lines = statement.lines_through(cell);
                let lines = lines.map(|line| &statement.lines[line]);
                for first in lines.clone() {
                    let alike = lines.clone().filter(|second| second.sum == first.sum);
                    candidates.extend(alike.filter_map(|it| self.by_crossing(cell, first, it)));
                }
            }
        }
        candidates
    }

    fn by_line(
        &self,
        line: &WrittenLine,
        basis: fn(LineName, Value) -> Basis,
    ) -> Option<NextWorking> {
        let (written, blank) = self.side(line, None)?;
        let basis = basis(line.name, line.sum.share().unwrap_or(Value::ONE));
        let wanted = match (line.sum, &self.sum) {
            (LineSum::Fixed(own), _) => Formula::from(own).into(),
            (LineSum::Share(share), Some(sum)) => Written {
                formula: sum.formula.times(share)?,
                rests_on: sum.rests_on.clone(),
            },
            (LineSum::Share(_), None) if blank.is_some() => return None,
            (LineSum::Share(share), None) => {
                let mut candidate = solved(basis, &written, &[], Some(Unknown::Sum))?;
                let result = &mut candidate.working.result;
                *result = result.times(Value::ONE.checked_div(share)?)?;
                return Some(candidate);
            }
        };
        let mut candidate = solved(basis, &written, &[&wanted], blank.map(Unknown::Cell))?;
        if blank.is_some() {
            let result = &mut candidate.working.result;
            *result = result.times(Value::integer(-1))?;
        }
        Some(candidate)
    }

    fn by_crossing(
        &self,
        cell: usize,
        first: &WrittenLine,
        second: &WrittenLine,
    ) -> Option<NextWorking> {
        let (left, None) = self.side(first, Some(cell))? else {
            return None;
        };
        let (right, blank) = self.side(second, Some(cell))?;
        let lines = [first.name, second.name];
        solved(
            Basis::Crossing { cell, lines },
            &left,
            &right,
            blank.map(Unknown::Cell),
        )
    }

    /// What is written in a line's cells but the `shared` one, and its blank. `None` if it has two.
    fn side(
        &self,
        line: &WrittenLine,
        shared: Option<usize>,
    ) -> Option<(Vec<&Written>, Option<usize>)> {
        let (mut written, mut blank) = (Vec::new(), None);
        for &cell in line.cells.iter().filter(|&&cell| Some(cell) != shared) {
            match &self.cells[cell] {
                Some(known) => written.push(known),
                None if blank.is_none() => blank = Some(cell),
                None => return None,
            }
        }
        Some((written, blank))
    }
}

/// Takes the `missing` term to be the left side less the right. If none is missing, the equation is
/// solved for a letter. `None` if it then says nothing.
fn solved(
    basis: Basis,
    left: &[&Written],
    right: &[&Written],
    missing: Option<Unknown>,
) -> Option<NextWorking> {
    let formulas = |side: &[&Written]| Vec::from_iter(side.iter().map(|it| it.formula.clone()));
    let mut working = Working {
        basis,
        left: formulas(left),
        right: formulas(right),
        unknown: missing,
        result: Value::ZERO.into(),
    };
    let difference = Formula::total(&working.left)?.minus(&Formula::total(&working.right)?)?;
    if working.unknown.is_some() {
        working.result = difference;
    } else if let Some((name, factor)) = easiest_letter(&difference) {
        let rest = difference.with(name, &Value::ZERO.into())?;
        working.result = rest.times(Value::integer(-1).checked_div(*factor)?)?;
        working.unknown = Some(Unknown::Letter(name.clone()));
    } else if difference.constant == Value::ZERO {
        return None;
    }
    let rests_on = left.iter().chain(right).flat_map(|it| &it.rests_on);
    Some(NextWorking {
        working,
        rests_on: rests_on.copied().collect(),
    })
}

/// The last of those with the smallest factor, which brings in the fewest fractions.
fn easiest_letter(formula: &Formula) -> Option<&(String, Value)> {
    let terms = formula.terms.iter().rev();
    terms.min_by_key(|(_, factor)| (factor.numerator().unsigned_abs(), factor.denominator()))
}
