//! A proof in progress, and the steps that come before any search.

use std::io::{self, Write};

use num_integer::Integer;

use super::assignment::with_prices;
use super::budget::{Combination, SumBudget, add_up};
use super::equations::TrackedEquations;
use super::proof::{Multiple, Proof, ProofError};
use super::propagation::Propagation;
use crate::jobs::export::BooleanModel;
use crate::presolve::{Row, Term};
use crate::runtime::control::Control;

/// What one round rules out may let the next rule out more, but a search soon does that for less.
const MOST_ROUNDS: usize = 4;

pub(super) struct Prover<'a> {
    pub model: &'a BooleanModel,
    pub proof: Proof<'a>,
    /// It holds only constraints that the checker has, so the checker finds whatever it does.
    pub propagation: Propagation,
    /// The open variables of each sum that it holds.
    pub sums: Vec<Vec<usize>>,
}

impl<'a> Prover<'a> {
    pub(super) fn new(model: &'a BooleanModel, out: &'a mut dyn Write) -> io::Result<Self> {
        let mut propagation = Propagation::new(model.booleans.len());
        // The clues come last, and shorten all the others.
        for constraint in model
            .constraints
            .iter()
            .rev()
            .filter(|it| it.summands.is_empty())
        {
            propagation.add(&constraint.row, 1);
            if constraint.is_equation {
                propagation.add(&constraint.row, -1);
            }
        }
        Ok(Self {
            model,
            proof: Proof::begin(model, out)?,
            propagation,
            sums: Vec::new(),
        })
    }

    /// Unless that ends in a conflict, propagation then enforces the whole model.
    pub(super) fn reason_without_search(&mut self, control: &Control) -> Result<(), ProofError> {
        let mut sums = Vec::new();
        for _ in 0..MOST_ROUNDS {
            if self.propagation.has_conflict() {
                return Ok(());
            }
            let equations = TrackedEquations::new(self.model, &self.propagation);
            if let Some(equation) = equations.indivisible(control) {
                self.refute_by_division(&equation)?;
            }
            if self.propagation.has_conflict() {
                return Ok(());
            }
            sums = self.inequalities(equations.implied(control));
            let mark = self.propagation.mark();
            // A single broken budget is the shortest proof, so nothing is written before that look.
            self.add_budgets(&sums, SumBudget::is_broken, control)?;
            self.add_budgets(&sums, SumBudget::prunes, control)?;
            if self.propagation.mark() == mark {
                break;
            }
        }
        self.add_all(&sums, control)
    }

    /// The model's sums and the implied equations. An equation is two inequalities.
    fn inequalities(&self, implied: Vec<Combination>) -> Vec<Combination> {
        let mut all = Vec::from_iter(implied.into_iter().flat_map(|it| [negated(&it), it]));
        for (index, constraint) in self.model.constraints.iter().enumerate() {
            let signs = if constraint.is_equation {
                &[1, -1][..]
            } else {
                &[1]
            };
            if !constraint.summands.is_empty() {
                all.extend(signs.iter().map(|&sign| vec![Term::new(index, sign)]));
            }
        }
        all
    }

    fn derive(&self, combination: &Combination) -> Option<SumBudget> {
        SumBudget::new(combination.clone(), self.model, &self.propagation)
    }

    /// Dividing rounds both of an equation's bounds inwards, and then they cross.
    fn refute_by_division(&mut self, equation: &Combination) -> io::Result<()> {
        let (Some(at_least), Some(at_most)) =
            (self.derive(equation), self.derive(&negated(equation)))
        else {
            return Ok(());
        };
        self.proof
            .comment("No whole numbers meet this sum of the equations.")?;
        let (mut multiples, mut sum) = (Vec::new(), Row::default());
        for bound in [at_least, at_most] {
            let Some((number, row)) = self.write_divided(bound)? else {
                return Ok(());
            };
            multiples.push(Multiple { number, times: 1 });
            sum = Row::new([sum.terms, row.terms].concat(), sum.constant + row.constant);
        }
        // All the candidates of a variable now cost the same, and it must take one.
        let mut shortfall = sum.constant;
        for (variable, terms) in self.model.by_variable(&sum) {
            let constraint = self.model.variables[variable].constraint;
            multiples.push(self.proof.multiple(constraint, -terms[0].factor));
            shortfall -= terms[0].factor;
        }
        self.proof.add_up(&multiples, 1)?;
        self.propagation.add(&Row::new(Vec::new(), shortfall), 1);
        Ok(())
    }

    /// Divides a budget by the common factor of its costs, and returns its number and its row.
    fn write_divided(&mut self, budget: SumBudget) -> io::Result<Option<(u64, Row)>> {
        let Some(whole) = add_up(&budget.combination, self.model, &|_| None) else {
            return Ok(None);
        };
        // The Booleans that are set need not have that factor, so they are cancelled first.
        let set = whole
            .terms
            .iter()
            .filter(|it| self.propagation.value(it.variable).is_some());
        let set = set
            .map(|term| Term::new(term.variable, -term.factor))
            .collect();
        let number = self
            .proof
            .state(&Row::new(set, budget.row.constant - whole.constant))?;
        let mut multiples = budget.multiples(&self.proof);
        multiples.push(Multiple { number, times: 1 });

        let Row {
            mut terms,
            constant,
        } = budget.row;
        let divisor = terms
            .iter()
            .fold(0, |common, term| term.factor.gcd(&common))
            .max(1);
        for term in &mut terms {
            term.factor /= divisor;
        }
        let row = Row::new(terms, Integer::div_ceil(&constant, &divisor));
        Ok(Some((self.proof.add_up(&multiples, divisor)?, row)))
    }

    /// Adds each sum's tightest budget, if it is `wanted`.
    fn add_budgets(
        &mut self,
        sums: &[Combination],
        wanted: fn(&SumBudget) -> bool,
        control: &Control,
    ) -> Result<(), ProofError> {
        self.for_each_budget(sums, control, |prover, mut budget| {
            if !budget.is_broken() {
                let tighter = with_prices(&budget, prover.model, &prover.propagation, control);
                budget = tighter.unwrap_or(budget);
            }
            if wanted(&budget) {
                prover.add(&budget)?;
            }
            Ok(())
        })
    }

    /// Adds every budget that the search may need.
    fn add_all(&mut self, sums: &[Combination], control: &Control) -> Result<(), ProofError> {
        self.for_each_budget(sums, control, |prover, budget| {
            if budget.may_matter() {
                prover.add(&budget)?;
                let variables = prover.model.by_variable(&budget.row).map(|(it, _)| it);
                prover.sums.push(variables.collect());
            }
            Ok(())
        })
    }

    /// Derives each sum's budget from what has been added so far, until there is a conflict.
    fn for_each_budget(
        &mut self,
        sums: &[Combination],
        control: &Control,
        mut visit: impl FnMut(&mut Self, SumBudget) -> Result<(), ProofError>,
    ) -> Result<(), ProofError> {
        for sum in sums {
            if control.stopped() {
                return Err(ProofError::Stopped);
            }
            if self.propagation.has_conflict() {
                break;
            }
            if let Some(budget) = self.derive(sum) {
                visit(self, budget)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, budget: &SumBudget) -> io::Result<()> {
        budget.write(&mut self.proof)?;
        self.propagation.add(&budget.row, 1);
        Ok(())
    }
}

fn negated(combination: &Combination) -> Combination {
    combination
        .iter()
        .map(|it| Term::new(it.variable, -it.factor))
        .collect()
}
