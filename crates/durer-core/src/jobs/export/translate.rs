//! From a puzzle to its pseudo-Boolean model, one rule after another.

use super::boolean::BooleanModel;
use super::encode::Encoder;
use super::integer::IntegerModel;
use super::line_rules::add_line_rule;
use crate::model::{Error, LineName, Puzzle, Value};
use crate::runtime::Halt;
use crate::runtime::control::Control;

impl BooleanModel {
    /// Like [`IntegerModel::new`]. The comments call each line by its `name`, such as "row 1".
    pub fn new(
        puzzle: &Puzzle,
        name: &dyn Fn(LineName) -> String,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        let Some(integers) = IntegerModel::new(puzzle, control)? else {
            return Ok(None);
        };
        match Self::translate(puzzle, &integers, None, name, control) {
            Ok(model) => Ok(Some(model)),
            Err(halt) => halt.settle(|_| None, || None),
        }
    }

    /// The `known` solution is ruled out.
    pub(crate) fn translate(
        puzzle: &Puzzle,
        integers: &IntegerModel,
        known: Option<&[Value]>,
        name: &dyn Fn(LineName) -> String,
        control: &Control,
    ) -> Result<Self, Halt> {
        let shape = puzzle.shape();
        let mut encoder = Encoder::new(integers, shape.cells(), shape.order(), control)?;
        for equation in &integers.equations {
            let label = equation.line.map(|line| format!("{}: ", name(line)));
            encoder.add_equation(equation, &label.unwrap_or_default())?;
        }
        for rule in &integers.line_rules {
            add_line_rule(&mut encoder, rule, integers.scale, name)?;
        }
        if let Some(grid) = known {
            encoder.exclude(grid, integers.scale)?;
        }
        Ok(encoder.model)
    }
}
