//! The one way from a puzzle to what a method is given. Every job takes it.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::problem::Problem;
use super::restate::with_pool;
use super::runs::Runs;
use super::system::{Equation, System};
use super::term::Term;
use super::total_bounds::KeptValues;
use crate::model::{Constraint, Equalities, Error, Puzzle};
use crate::runtime::Halt;
use crate::runtime::algorithm::Strategy;
use crate::runtime::control::Control;

/// What is left to do once a puzzle is presolved.
pub(crate) enum Presolved<'a> {
    /// The values are any numbers, so linear algebra gives the whole answer.
    Rational,
    /// Several runs of consecutive values may fit. Each is a puzzle, and no two share a solution.
    Runs(Runs<'a>),
    /// The values come from one pool.
    Discrete(Box<Model<'a>>),
}

/// Fails with [`Halt::Impossible`] if it proves that there is no solution.
pub(crate) fn presolve<'a>(puzzle: &'a Puzzle, control: &Control) -> Result<Presolved<'a>, Halt> {
    Ok(match (with_pool(puzzle, control)?, Runs::several(puzzle)) {
        (None, _) => Presolved::Rational,
        (_, Some(runs)) => Presolved::Runs(runs),
        (Some(puzzle), None) => Presolved::Discrete(Box::new(Model::new(puzzle, control)?)),
    })
}

/// A presolved puzzle over one pool.
pub(crate) struct Model<'a> {
    pub problem: Problem<'a>,
    /// What the total of all the cells has left of the pool, if that is not all of it.
    pub kept_values: Option<KeptValues>,
    /// Only the grids that equal one of their own images are wanted.
    is_symmetric: bool,
    /// It is made when it is first needed, since a large grid cannot afford it.
    system: OnceLock<Result<System, Halt>>,
}

impl<'a> Model<'a> {
    /// The pruning levels are defined on the pool as it is stated, so only `auto` bounds the values
    /// by their total.
    pub(crate) fn new(puzzle: Cow<'a, Puzzle>, control: &Control) -> Result<Self, Halt> {
        let mut model = Self::of(Problem::new(puzzle, control)?);
        if control.strategy == Strategy::Auto {
            model.kept_values = model.problem.bound_by_total(control)?;
        }
        Ok(model)
    }

    /// The model over the values that a stored count was begun with. Its split is defined on those,
    /// however far this release could bound them.
    pub(crate) fn stored(
        puzzle: &'a Puzzle,
        kept_values: Option<KeptValues>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let puzzle = with_pool(puzzle, control)?.ok_or(Error::Infinite)?;
        let mut problem = Problem::new(puzzle, control)?;
        if control.strategy == Strategy::Auto {
            problem.learn_sum(control)?;
        }
        if let Some(kept_values) = kept_values {
            problem.keep(kept_values);
        }
        Ok(Self {
            kept_values,
            ..Self::of(problem)
        })
    }

    fn of(problem: Problem<'a>) -> Self {
        Self {
            problem,
            kept_values: None,
            is_symmetric: false,
            system: OnceLock::new(),
        }
    }

    /// The same with more clues, which are the pool's `integers` in these blank `cells`.
    pub(crate) fn with_clues(&self, cells: &[usize], integers: &[i64]) -> Result<Self, Halt> {
        Ok(Self::of(self.problem.with_clues(cells, integers)?))
    }

    /// The grids of a model with no clues in which each cell equals its entry in `sources`.
    pub(crate) fn symmetric(&self, sources: &[usize], control: &Control) -> Result<Self, Halt> {
        let mut system = self.system(control)?.clone();
        for (cell, &source) in sources.iter().enumerate() {
            if source != cell {
                system.equations.push(Equation {
                    terms: vec![Term::new(cell, 1), Term::new(source, -1)],
                    constant: 0,
                });
            }
        }
        Ok(Self {
            is_symmetric: true,
            system: Ok(system).into(),
            ..Self::of(self.problem.clone())
        })
    }

    /// All that a method must enforce.
    pub(crate) fn constraints(&self) -> Vec<Constraint> {
        let mut constraints = self.problem.puzzle.constraints();
        constraints.extend(
            self.is_symmetric
                .then_some(Constraint::Linear(Equalities::Symmetric)),
        );
        constraints
    }

    /// The constraints, over the blanks.
    pub(crate) fn system(&self, control: &Control) -> Result<&System, Halt> {
        let system = self
            .system
            .get_or_init(|| System::new(&self.problem, control));
        system.as_ref().map_err(Halt::clone)
    }

    /// Whether a solution may need values past where an open pool is cut off. A search that ends
    /// without one then proves nothing.
    pub(crate) fn is_cut_off(&self, control: &Control) -> Result<bool, Halt> {
        Ok(self.problem.pool.cut_off && self.system(control)?.pool.cut_off)
    }

    /// Refuses a job that needs every solution, if an open pool may not hold them all.
    pub(crate) fn require_every_solution(&self, control: &Control) -> Result<(), Halt> {
        if self.problem.pool.cut_off {
            self.system(control)?.require_every_solution()?;
        }
        Ok(())
    }
}
