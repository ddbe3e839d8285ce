//! A puzzle: a shape, its clues and its rules.

use serde::Serialize;

use super::error::{Error, Limit};
use super::formula::Formula;
use super::kind::Kind;
use super::rules::Rules;
use super::shape::Shape;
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
        rules.kinds.sort_unstable();
        rules.kinds.dedup();
        validate_kinds(&shape, &rules.kinds)?;
        if rules.sum.is_some() && shape.listed_sums().is_some() {
            return Err(Error::invalid(
                "the shape has a sum for each line, so it takes no single sum",
            ));
        }
        let pool = match &mut rules.values {
            Values::Range(low, high) if *low > *high => {
                return Err(Error::invalid(format!("the range {low}..{high} is empty")));
            }
            Values::Range(low, high) => &[Value::from(*low), Value::from(*high)][..],
            Values::From(low) => &[Value::from(*low)],
            Values::List(list) if list.is_empty() => {
                return Err(Error::invalid("the list of values is empty"));
            }
            Values::List(list) => {
                Limit::Pool.admit(list.len())?;
                list.sort_unstable();
                list
            }
            Values::Normal | Values::Any => &[],
        };
        // A sum may be as large as a whole line of values, so only its denominator counts here.
        let sums = rules
            .sum
            .iter()
            .chain(shape.listed_sums().unwrap_or_default());
        let units = sums
            .clone()
            .filter_map(|sum| Value::fraction(1, sum.denominator().into()));
        let scale = common_denominator(clues.iter().flatten().chain(pool).copied().chain(units))?;
        let largest_sum = i128::from(Limit::Value.most()) * i128::from(Limit::Shape.most());
        if sums
            .into_iter()
            .any(|sum| sum.scaled(scale).abs() > largest_sum)
        {
            return Err(Limit::Value.into());
        }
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
        common_denominator(
            formula
                .terms
                .iter()
                .map(|term| term.1)
                .chain([formula.constant]),
        )?;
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

    /// Whether no cell has a clue, and the formulas are only different names for cells.
    pub fn is_blank(&self) -> bool {
        self.clues.iter().all(Option::is_none) && !self.has_ties()
    }

    /// Whether the formulas may constrain the cells, rather than only name them.
    pub(crate) fn has_ties(&self) -> bool {
        let named =
            |formula: &Formula| matches!(formula.terms[..], [(_, factor)] if factor != Value::ZERO);
        !self.formulas.iter().all(|(_, formula)| named(formula))
            || self.letters().len() < self.formulas.len()
    }

    /// The unknowns' names, in order of appearance.
    pub(crate) fn letters(&self) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        let terms = self.formulas.iter().flat_map(|(_, formula)| &formula.terms);
        terms
            .map(|term| term.0.as_str())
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

fn validate_kinds(shape: &Shape, kinds: &[Kind]) -> Result<(), Error> {
    for &kind in kinds {
        match shape.order() {
            None => {
                return Err(Error::invalid(format!(
                    "the kind {} applies to squares only",
                    kind.name()
                )));
            }
            Some(order) if order % 2 == 1 && matches!(kind, Kind::MostPerfect | Kind::Franklin) => {
                return Err(Error::OddOrder { kind, order });
            }
            Some(_) => {}
        }
    }
    Ok(())
}
