//! Reads a rule of the user's own, such as `r1c1 + r2c3 = 10`.

use durer_core::{Condition, Relation};

use super::expression;
use crate::text::quoted;

/// The longer signs come first, since each starts as a shorter one does.
const SIGNS: [(&str, Relation); 11] = [
    ("==", Relation::Equal),
    ("!=", Relation::NotEqual),
    ("<>", Relation::NotEqual),
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("=", Relation::Equal),
    ("≠", Relation::NotEqual),
    ("<", Relation::Less),
    ("≤", Relation::AtMost),
    (">", Relation::Greater),
    ("≥", Relation::AtLeast),
];

/// A chain such as `a < b < c` is a condition for each sign.
pub(super) fn parse(text: &str) -> Result<Vec<Condition>, String> {
    let side = |side: &str| match side.trim() {
        "" => Err(format!("one side of the rule {} is empty", quoted(text))),
        side => expression::parse_with_cells(side).map_err(|flaw| {
            flaw.describe(
                side,
                "a sum of numbers, letters and cells, such as 2*r1c1 + r2c3 - 1",
            )
        }),
    };
    let Some((first, mut relation, mut rest)) = split(text) else {
        return Err(format!(
            "the rule {} has none of =, !=, <, <=, > and >=",
            quoted(text)
        ));
    };
    let (mut left, mut conditions) = (side(first)?, Vec::new());
    loop {
        let next = split(rest);
        let right = side(next.map_or(rest, |(before, ..)| before))?;
        conditions.push(Condition {
            left,
            relation,
            right: right.clone(),
        });
        let Some((_, next_relation, after)) = next else {
            return Ok(conditions);
        };
        // In `a != b != c`, it is not clear whether a may be c.
        if [relation, next_relation].contains(&Relation::NotEqual) {
            return Err(format!(
                "the rule {} chains !=; state each pair by itself",
                quoted(text)
            ));
        }
        (left, relation, rest) = (right, next_relation, after);
    }
}

pub(super) fn has_sign(text: &str) -> bool {
    split(text).is_some()
}

/// What stands before the first sign, that sign's relation, and what follows it.
fn split(text: &str) -> Option<(&str, Relation, &str)> {
    text.char_indices().find_map(|(at, _)| {
        let (before, rest) = text.split_at(at);
        let after =
            |&(sign, relation): &(&str, _)| Some((before, relation, rest.strip_prefix(sign)?));
        SIGNS.iter().find_map(after)
    })
}
