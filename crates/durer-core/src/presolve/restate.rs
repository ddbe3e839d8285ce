//! Restates a puzzle in a form that more methods can take, with the same solutions.

use std::borrow::Cow;

use super::exponents::Exponents;
use super::rational::Family;
use super::whole_pool::WholePool;
use crate::model::{Error, Puzzle, Rules, Value, Values};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// A side constraint needs a search, and so a pool. Where the values are any numbers, they come
/// from the equations, if those leave nothing free but signs. `None` if the equations are all the
/// rules, and so give the whole answer.
pub(crate) fn with_pool<'a>(
    puzzle: &'a Puzzle,
    control: &Control,
) -> Result<Option<Cow<'a, Puzzle>>, Halt> {
    let rules = puzzle.rules();
    if rules.values != Values::Any {
        return Ok(Some(Cow::Borrowed(puzzle)));
    } else if puzzle.is_linear() {
        return Ok(None);
    }
    let mut values = Vec::new();
    if rules.has_products() {
        let exponents = Exponents::new(puzzle)?;
        if exponents.free() == 0 {
            let both_signs = |it: Value| [Some(it), Value::ZERO.checked_sub(it)];
            values.extend(
                exponents
                    .example()?
                    .into_iter()
                    .flat_map(both_signs)
                    .flatten(),
            );
        } else if !rules.has_equal_sums() && !puzzle.has_ties() && rules.conditions.is_empty() {
            return Ok(None);
        }
    }
    if values.is_empty() {
        let family = Family::new(puzzle, control)?;
        if !family.free.is_empty() {
            return Err(Error::NeedsPool.into());
        }
        values = family.member(|_| 0.into())?;
        values.retain(|&it| !rules.has_products() || it != Value::ZERO);
    }
    let rules = rules.clone().values(Values::List(values)).repeats(true);
    Ok(Some(Cow::Owned(puzzle.with_rules(rules)?)))
}

/// A rule that only gives a blank its value becomes a clue.
pub(super) fn with_rules_as_clues(puzzle: Cow<'_, Puzzle>) -> Result<Cow<'_, Puzzle>, Halt> {
    let on_cells = puzzle.cell_conditions()?;
    // The count of distinct squares then has searches of its own, which need an empty grid.
    let may_be_symmetric =
        || Ok::<_, Halt>(puzzle.is_blank() && !WholePool::new(&puzzle)?.pool.is_distinct());
    if on_cells.iter().all(|it| it.as_clue().is_none()) || may_be_symmetric()? {
        return Ok(puzzle);
    }
    let (mut clues, mut conditions) = (puzzle.clues().to_vec(), Vec::new());
    let has_formula = |cell| puzzle.formulas().iter().any(|&(other, _)| other == cell);
    for (condition, on_cells) in puzzle.rules().conditions.iter().zip(on_cells) {
        match on_cells.as_clue() {
            Some((cell, value)) if clues[cell].is_none() && !has_formula(cell) => {
                clues[cell] = Some(value);
            }
            _ => conditions.push(condition.clone()),
        }
    }
    // Reasons name a rule by its number, so either all of them go or none does.
    if !conditions.is_empty() {
        conditions.clone_from(&puzzle.rules().conditions);
    }
    let rules = Rules {
        conditions,
        ..puzzle.rules().clone()
    };
    Ok(Cow::Owned(puzzle.with_clues(clues).with_rules(rules)?))
}
