//! Writes the cells, the pool and the linear rules of an integer model in Booleans.

use super::boolean::{BooleanConstraint, BooleanModel, BooleanVariable, GREATEST_FACTOR};
use super::integer::{IntegerEquation, IntegerModel, IntegerTerm, ValueRun};
use super::weight::{Summand, Weight};
use crate::model::{Limit, Relation, Value};
use crate::presolve::{Row, Term};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// A sum that stands in a relation to a constant.
#[derive(Clone)]
pub(super) struct SumRule {
    /// What is added up, as a comment names it.
    pub subject: String,
    pub summands: Vec<Summand>,
    pub relation: Relation,
    pub constant: i128,
}

impl SumRule {
    fn with(&self, relation: Relation) -> Self {
        Self {
            relation,
            ..self.clone()
        }
    }

    fn comment(&self) -> String {
        format!("{} {} {}", self.subject, self.relation, self.constant)
    }

    /// Its summands and its constant. An inequality takes the one form that the format has.
    fn at_least(self) -> (Vec<Summand>, i128) {
        let is_upper_bound = matches!(self.relation, Relation::Less | Relation::AtMost);
        let is_strict = matches!(self.relation, Relation::Less | Relation::Greater);
        let sign = if is_upper_bound { -1 } else { 1 };
        let summands = self.summands.iter().map(|it| it.times(sign));
        (
            summands.collect(),
            sign * self.constant + i128::from(is_strict),
        )
    }
}

pub(super) struct Encoder<'a> {
    pub model: BooleanModel,
    /// The terms that have been worked out, and those that were not 0.
    weighed_terms: usize,
    kept_terms: usize,
    control: &'a Control<'a>,
}

impl<'a> Encoder<'a> {
    /// Starts with the cells and the pool. A square has an `order`.
    pub(super) fn new(
        integers: &IntegerModel,
        cells: usize,
        order: Option<usize>,
        control: &'a Control<'a>,
    ) -> Result<Self, Halt> {
        let length = |run: &ValueRun| (run.high - run.low + 1) as u64;
        let booleans = integers
            .values
            .iter()
            .map(length)
            .sum::<u64>()
            .saturating_mul(cells as u64);
        Limit::BooleanTerms.admit(usize::try_from(booleans).unwrap_or(usize::MAX))?;
        let mut encoder = Self {
            model: BooleanModel {
                cells,
                heading: heading(order, integers.scale),
                ..BooleanModel::default()
            },
            weighed_terms: 0,
            kept_terms: 0,
            control,
        };
        for cell in 0..cells {
            let name = match order {
                Some(order) => format!("r{}c{}", cell / order + 1, cell % order + 1),
                None => format!("c{cell}"),
            };
            let values = integers.values.iter().flat_map(|run| run.low..=run.high);
            encoder.add_variable(name, values, "holds one value")?;
        }
        encoder.limit_copies(&integers.values)?;
        Ok(encoder)
    }

    fn add_variable(
        &mut self,
        name: String,
        values: impl Iterator<Item = i64>,
        meaning: &str,
    ) -> Result<usize, Halt> {
        let model = &mut self.model;
        let (variable, first) = (model.variables.len(), model.booleans.len());
        model.booleans.extend(values.map(|value| (variable, value)));
        let (booleans, comment) = (first..model.booleans.len(), format!("{name} {meaning}"));
        model.variables.push(BooleanVariable {
            name,
            booleans: booleans.clone(),
            constraint: model.constraints.len(),
        });
        self.count(comment, booleans, Relation::Equal, 1)?;
        Ok(variable)
    }

    /// A variable from 0 to `most`, which later constraints must determine.
    pub(super) fn add_helper(&mut self, most: usize, meaning: &str) -> Result<usize, Halt> {
        let name = format!("h{}", self.model.variables.len() - self.model.cells + 1);
        self.add_variable(name, 0..=most as i64, meaning)
    }

    fn limit_copies(&mut self, runs: &[ValueRun]) -> Result<(), Halt> {
        let with_copies = |run: &ValueRun| (run.low..=run.high).zip(std::iter::repeat(run.copies));
        let values = runs.iter().flat_map(with_copies);
        let all_copies: Option<usize> = values.clone().map(|(_, copies)| copies).sum();
        let (relation, how) = match all_copies {
            None => return Ok(()),
            Some(all) if all == self.model.cells => (Relation::Equal, "exactly"),
            Some(_) => (Relation::AtMost, "at most"),
        };
        let (width, booleans) = (values.clone().count(), self.model.booleans.len());
        for (place, (value, copies)) in values.enumerate() {
            let copies = copies.unwrap_or_default();
            let cells = if copies == 1 { "cell" } else { "cells" };
            let comment = format!("{value} is in {how} {copies} {cells}");
            self.model.copies.push(self.model.constraints.len());
            self.count(comment, (place..booleans).step_by(width), relation, copies)?;
        }
        Ok(())
    }

    /// The `label` opens its comment. A clue takes one Boolean.
    pub(super) fn add_equation(
        &mut self,
        equation: &IntegerEquation,
        label: &str,
    ) -> Result<(), Halt> {
        let left = equation.left_side(&|cell| self.model.variables[cell].name.clone());
        let summand = |it: &IntegerTerm| Summand::new(it.cell, Weight::VALUE).times(it.factor);
        let rule = SumRule {
            subject: format!("{label}{left}"),
            summands: equation.terms.iter().map(summand).collect(),
            relation: equation.relation,
            constant: equation.constant,
        };
        if let [IntegerTerm { factor: 1, cell }] = equation.terms[..]
            && rule.relation == Relation::Equal
            && let Ok(clue) = i64::try_from(rule.constant)
            && let Some(boolean) = self.model.boolean(cell, clue)
        {
            return self.count(rule.comment(), [boolean], Relation::Equal, 1);
        }
        self.require(rule)
    }

    /// Rules out one grid, in the model's own numbers.
    pub(super) fn exclude(&mut self, grid: &[Value], scale: i64) -> Result<(), Halt> {
        let boolean =
            |(cell, value): (usize, &Value)| self.model.boolean(cell, value.scaled(scale) as i64);
        let booleans = Vec::from_iter(grid.iter().enumerate().filter_map(boolean));
        let comment = "Not every cell is as in this known solution".to_owned();
        self.count(comment, booleans, Relation::AtMost, grid.len() - 1)
    }

    /// Exactly so many of the Booleans are true, or else at most so many.
    fn count(
        &mut self,
        comment: String,
        booleans: impl IntoIterator<Item = usize>,
        relation: Relation,
        wanted: usize,
    ) -> Result<(), Halt> {
        let is_equation = relation == Relation::Equal;
        let sign = if is_equation { 1 } else { -1 };
        let terms = booleans.into_iter().map(|it| Term::new(it, sign)).collect();
        self.push(BooleanConstraint {
            comment,
            row: Row::new(terms, sign * wanted as i128),
            is_equation,
            summands: Vec::new(),
        })
    }

    pub(super) fn require(&mut self, rule: SumRule) -> Result<(), Halt> {
        if rule.relation == Relation::NotEqual {
            let (above, below) = (rule.with(Relation::Greater), rule.with(Relation::Less));
            let is_above =
                self.add_helper(1, &format!("is 1 if {}, and else 0", above.comment()))?;
            self.require_if(is_above, 1, above)?;
            return self.require_if(is_above, 0, below);
        }
        let (comment, is_equation) = (rule.comment(), rule.relation == Relation::Equal);
        let (summands, constant) = rule.at_least();
        self.add_sum(comment, summands, is_equation, constant)
    }

    pub(super) fn require_all(&mut self, rules: Vec<SumRule>) -> Result<(), Halt> {
        rules.into_iter().try_for_each(|rule| self.require(rule))
    }

    /// The rule need hold only if the helper has this value. Otherwise its bound drops to the least
    /// that its sum can be.
    pub(super) fn require_if(
        &mut self,
        helper: usize,
        value: i64,
        rule: SumRule,
    ) -> Result<(), Halt> {
        if rule.relation == Relation::Equal {
            self.require_if(helper, value, rule.with(Relation::AtLeast))?;
            return self.require_if(helper, value, rule.with(Relation::AtMost));
        }
        let name = &self.model.variables[helper].name;
        let comment = format!("If {name} is {value}, then {}", rule.comment());
        let (mut summands, constant) = rule.at_least();
        let least_of = |summand: &Summand| {
            let values = self.model.values(summand.variable);
            values.map(|(_, value)| summand.at(value)).min()
        };
        let least = summands
            .iter()
            .filter_map(least_of)
            .fold(0, i128::saturating_add);
        let drop = constant.saturating_sub(least).max(0);
        summands.push(Summand::new(helper, Weight::Is(value)).times(-drop));
        self.add_sum(comment, summands, false, constant.min(least))
    }

    fn add_sum(
        &mut self,
        comment: String,
        summands: Vec<Summand>,
        is_equation: bool,
        constant: i128,
    ) -> Result<(), Halt> {
        let mut terms = Vec::new();
        for summand in &summands {
            self.weighed_terms += self.model.variables[summand.variable].booleans.len();
            Limit::Terms.admit(self.weighed_terms)?;
            let values = self.model.values(summand.variable);
            terms.extend(values.map(|(boolean, value)| Term::new(boolean, summand.at(value))));
        }
        let mut numbers = terms.iter().map(|term| term.factor).chain([constant]);
        if numbers.any(|it| it.saturating_abs() > GREATEST_FACTOR) {
            return Err(Limit::BooleanFactor.into());
        }
        self.push(BooleanConstraint {
            comment,
            row: Row::new(terms, constant),
            is_equation,
            summands,
        })
    }

    fn push(&mut self, constraint: BooleanConstraint) -> Result<(), Halt> {
        self.kept_terms += constraint.row.terms.len();
        Limit::BooleanTerms.admit(self.kept_terms)?;
        if self.control.stopped() {
            return Err(Halt::Stopped);
        }
        self.model.constraints.push(constraint);
        Ok(())
    }
}

fn heading(order: Option<usize>, scale: i64) -> Vec<String> {
    let legend = match order {
        Some(_) => "r1c2_5 is 1 if the cell in row 1 and column 2 holds 5",
        None => "c0_5 is 1 if cell 0 holds 5",
    };
    let mut heading = vec![format!("{legend}, and m5 in a name is minus 5.")];
    heading.extend((scale != 1).then(|| format!("Each cell holds {scale} times its value.")));
    heading
}
