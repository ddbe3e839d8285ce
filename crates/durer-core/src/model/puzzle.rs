//! A puzzle: a shape, its clues and its rules.
//!
//! A puzzle is well formed by construction: its parts fit together, and its numbers are within the
//! limits that keep the engine's sums from overflowing. It may still have no solution.

use std::collections::HashSet;

use serde::Serialize;

use super::error::{Error, Limit};
use super::formula::Formula;
use super::kind::Kind;
use super::rules::Rules;
use super::shape::Shape;
use super::totals;
use super::value::{Value, common_denominator};
use super::values::Values;

/// A shape with clues, and the rules that its solutions obey.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Puzzle {
    shape: Shape,
    clues: Vec<Option<Value>>,
    formulas: Vec<(usize, Formula)>,
    rules: Rules,
}

impl Puzzle {
    /// A puzzle with one entry of `clues` for each cell.
    pub fn new(shape: Shape, clues: Vec<Option<Value>>, mut rules: Rules) -> Result<Self, Error> {
        if clues.len() != shape.cells() {
            let (cells, clues) = (shape.cells(), clues.len());
            return Err(Error::invalid(format!(
                "the shape has {cells} cells, not {clues}"
            )));
        }
        if rules.has_products() && shape.plain().order().is_none() {
            return Err(Error::invalid("products apply to squares only"));
        }
        if rules.has_products() && !rules.has(Kind::Multiplicative) && !rules.has(Kind::AddMult) {
            rules.kinds.push(match rules.sum {
                Some(_) => Kind::AddMult,
                None => Kind::Multiplicative,
            });
        }
        rules.kinds.sort_by_cached_key(|&kind| kind as usize);
        rules.kinds.dedup();
        let plain = shape.plain().clone();
        validate_kinds(&plain, &rules)?;
        let shape = if rules.has_totals() {
            let rows = totals::validate(&plain, &rules)?;
            let kinds = rules.kinds.clone();
            let bare = Self::new(
                plain.clone(),
                vec![None; clues.len()],
                Rules {
                    kinds,
                    ..Rules::default()
                },
            )?;
            totals::figure(plain, rows, bare.lines(), &rules)?
        } else {
            plain
        };
        if rules.sum.is_some() && !shape.has_line_sum() {
            return Err(Error::invalid(
                "the shape has a sum for each line, so it takes no single sum",
            ));
        }
        validate_values(&rules)?;
        if let Values::List(list) | Values::Union { listed: list, .. } = &mut rules.values {
            list.sort_unstable();
        }
        validate_sizes(&shape, &clues, &rules)?;
        Ok(Self {
            shape,
            clues,
            formulas: Vec::new(),
            rules,
        })
    }

    /// The empty square of an order.
    pub fn empty(order: usize, rules: Rules) -> Result<Self, Error> {
        let shape = Shape::square(order)?;
        let clues = vec![None; shape.cells()];
        Self::new(shape, clues, rules)
    }

    /// A normal magic square from its cells in reading order, with 0 for a blank.
    pub fn normal(cells: &[i64]) -> Result<Self, Error> {
        let clues = cells
            .iter()
            .map(|&cell| (cell != 0).then_some(cell.into()))
            .collect();
        Self::new(Shape::square(cells.len().isqrt())?, clues, Rules::default())
    }

    /// Ties a blank cell to a formula. Formulas that share a name share its value.
    pub fn tie(&mut self, cell: usize, formula: Formula) -> Result<(), Error> {
        if self.clues.get(cell) != Some(&None) {
            return Err(Error::invalid(format!(
                "cell {cell} is not a blank, so it takes no formula"
            )));
        }
        let factors = formula.terms.iter().map(|&(_, factor)| factor);
        // This refuses numbers that are past the limit.
        common_denominator(factors.chain([formula.constant]))?;
        self.formulas.push((cell, formula));
        Ok(())
    }

    /// The same clues under other rules.
    pub fn with_rules(&self, rules: Rules) -> Result<Self, Error> {
        let puzzle = Self::new(self.shape.clone(), self.clues.clone(), rules)?;
        Ok(Self {
            formulas: self.formulas.clone(),
            ..puzzle
        })
    }

    /// The same with more cells filled, even those that have formulas, as a player fills them.
    #[doc(hidden)]
    pub fn with_entries(&self, entries: &[Option<Value>]) -> Result<Self, Error> {
        let clues = self
            .clues
            .iter()
            .zip(entries)
            .map(|(clue, &entry)| clue.or(entry));
        self.with_clues(clues.collect())
            .with_rules(self.rules.clone())
    }

    /// The shape.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Each cell's clue.
    pub fn clues(&self) -> &[Option<Value>] {
        &self.clues
    }

    /// The cells that are tied to formulas.
    pub fn formulas(&self) -> &[(usize, Formula)] {
        &self.formulas
    }

    /// The rules, with the kinds and any list of values sorted.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Whether some of its lines share a sum.
    pub fn has_line_sum(&self) -> bool {
        self.shape.has_line_sum() && self.rules.has_equal_sums()
    }

    /// Whether no cell has a clue, and the formulas are only different names for cells.
    pub fn is_blank(&self) -> bool {
        self.clues.iter().all(Option::is_none) && !self.has_ties()
    }

    /// Whether it is set in algebra. It is not if its letters only name some blanks among numbers.
    #[doc(hidden)]
    pub fn is_algebra(&self) -> bool {
        let is_name = |formula: &Formula| {
            matches!(formula.terms[..], [(_, Value::ONE)]) && formula.constant == Value::ZERO
        };
        let has_numbers = self.clues.iter().any(Option::is_some);
        let mut formulas = self.formulas.iter();
        self.has_ties() || formulas.any(|(_, formula)| !has_numbers || !is_name(formula))
    }

    /// Each cell's clue or formula.
    pub(crate) fn written_cells(&self) -> Vec<Option<Formula>> {
        let mut cells: Vec<_> = self
            .clues
            .iter()
            .map(|clue| clue.map(Formula::from))
            .collect();
        for (cell, formula) in &self.formulas {
            cells[*cell] = Some(formula.clone());
        }
        cells
    }

    /// Whether the formulas may constrain the cells, rather than only name them.
    pub(crate) fn has_ties(&self) -> bool {
        let is_one_letter =
            |formula: &Formula| matches!(formula.terms[..], [(_, factor)] if factor != Value::ZERO);
        if !self
            .formulas
            .iter()
            .all(|(_, formula)| is_one_letter(formula))
        {
            return true;
        }
        // Each formula has one letter, so fewer letters than formulas means that one is shared.
        self.letters().len() < self.formulas.len()
    }

    /// Whether it is a square with no clues, so that every rotation and reflection of a solution
    /// is a solution.
    pub(crate) fn is_empty_square(&self) -> bool {
        self.shape.order().is_some() && self.is_blank()
    }

    /// The unknowns' names, in order of appearance.
    pub(crate) fn letters(&self) -> Vec<&str> {
        let mut seen = HashSet::new();
        let terms = self.formulas.iter().flat_map(|(_, formula)| &formula.terms);
        terms
            .map(|(name, _)| name.as_str())
            .filter(|&name| seen.insert(name))
            .collect()
    }

    /// The same rules and formulas with other clues, which must be within the limits.
    pub(crate) fn with_clues(&self, clues: Vec<Option<Value>>) -> Self {
        Self {
            shape: self.shape.clone(),
            clues,
            formulas: self.formulas.clone(),
            rules: self.rules.clone(),
        }
    }
}

fn validate_kinds(shape: &Shape, rules: &Rules) -> Result<(), Error> {
    for &kind in &rules.kinds {
        let Some(order) = shape.order() else {
            return Err(Error::invalid(format!(
                "the kind {kind} applies to squares only"
            )));
        };
        if order % 2 == 1 && kind.needs_even_order() {
            return Err(Error::OddOrder { kind, order });
        }
        if let Some(other) = rules.kinds.iter().find(|&&other| !kind.goes_with(other)) {
            return Err(Error::invalid(format!(
                "the kind {kind} does not combine with {other}"
            )));
        }
        if !kind.is_linear() && rules.has_totals() {
            return Err(Error::invalid(format!(
                "the kind {kind} takes no totals in the margins"
            )));
        }
    }
    if rules.sum.is_some() && !rules.has_equal_sums() {
        return Err(Error::invalid(if rules.has_products() {
            "a multiplicative square has a product and no sum; the kind add-mult has both"
        } else {
            "the lines of this kind have different sums, so it takes no single sum"
        }));
    }
    Ok(())
}

fn validate_values(rules: &Rules) -> Result<(), Error> {
    match &rules.values {
        Values::Range(low, high) if low > high => {
            Err(Error::invalid(format!("the range {low}..{high} is empty")))
        }
        Values::Stepped { step, .. } if *step <= Value::ZERO => {
            Err(Error::invalid("the step of a range must be positive"))
        }
        Values::Stepped { low, high, .. } if high.is_some_and(|high| high < *low) => Err(
            Error::invalid(format!("the range {} is empty", rules.values)),
        ),
        Values::Consecutive if rules.repeats => Err(Error::invalid(
            "consecutive values are one for each cell, so they cannot repeat",
        )),
        // With products, any numbers leave out 0, and "no solution" would mislead.
        Values::Any if rules.product == Some(Value::ZERO) => Err(Error::invalid(
            "a product of 0 needs stated values that include 0, such as 0..9",
        )),
        Values::List(list) if list.is_empty() => Err(Error::invalid("the list of values is empty")),
        Values::List(list) => Limit::Pool.admit(list.len()),
        Values::Union { sequences, .. } if sequences.is_empty() => {
            Err(Error::invalid("a union needs a sequence"))
        }
        Values::Union { listed, .. }
            if HashSet::<&Value>::from_iter(listed).len() < listed.len() =>
        {
            Err(Error::invalid(
                "in a pool with no end, no value may be listed twice",
            ))
        }
        _ => Ok(()),
    }
}

/// Tests that the numbers stay within the limits when all are scaled to integers together.
fn validate_sizes(shape: &Shape, clues: &[Option<Value>], rules: &Rules) -> Result<(), Error> {
    let stated_values: &[Value] = match &rules.values {
        Values::Range(low, high) => &[Value::from(*low), Value::from(*high)],
        Values::From(low) => &[Value::from(*low)],
        Values::List(list) => list,
        &Values::Stepped { low, high, step } => &[low, high.unwrap_or(low), step],
        &Values::Sequence { low, high, .. } => &[low.into(), high.unwrap_or(low).into()],
        Values::Union { listed, sequences } => {
            let starts = sequences.iter().map(|&(_, low)| low.into());
            &Vec::from_iter(starts.chain(listed.iter().copied()))
        }
        Values::Normal | Values::Any | Values::Consecutive => &[],
    };
    let values = clues.iter().flatten().chain(stated_values).copied();
    let mut sums = rules.sum.into_iter().chain(shape.own_sums());
    // A sum may be as large as a whole line of values, so only its denominator counts here.
    let scale = common_denominator(values.chain(sums.clone().map(|sum| sum.unit_fraction())))?;
    let largest_sum = i128::from(Limit::Value.most()) * i128::from(Limit::Shape.most());
    if sums.any(|sum| sum.scaled(scale).abs() > largest_sum) {
        return Err(Limit::Value.into());
    }
    let size = |it: Value| it.numerator().unsigned_abs().max(it.denominator() as u64);
    if rules.product.map(size) > Some(Limit::Product.most()) {
        return Err(Limit::Product.into());
    }
    Ok(())
}
