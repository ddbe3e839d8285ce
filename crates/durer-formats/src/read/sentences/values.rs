//! The values that a sentence names: a range or a list, in any language.

use durer_core::{Value, Values};

use super::tokens::{Token, has};
use super::{Claim, Doubt};
use crate::number::ONE;
use crate::read::readings::root;

/// What stands between the items of a list, in the commoner languages.
const LIST_SEPARATORS: &str = ", ; \\ and et und y e en i и 和";
/// Between the two ends of a range stand at most so many words, and none of these.
const MOST_CONNECTING_WORDS: usize = 2;
const NO_CONNECTORS: &str = "of von de di из sur page seite by x × * + = : , ; / ( ) [ ] < > ≤ ≥ ^";
/// A range after one of these counts something else.
const OTHER_THINGS: &str = "problem problems question questions page pages age ages aged due grade grades \
                            year years line lines row rows column columns";
const COMMANDS: &str = "use uses using fill place put arrange write choose complete insert enter";
const NOUNS: &str = "numbers integers digits values";
const FEWEST_VALUES: usize = 9;

#[derive(Clone, PartialEq)]
pub(super) struct Pool {
    pub values: Values,
    pub size: usize,
    /// The sentence tells the reader to use them.
    pub is_command: bool,
}

/// Adds what the sentence says of the values, and marks the numbers that said it.
pub(super) fn read(tokens: &mut [Token], claims: &mut Vec<Claim>) {
    let (is_command, is_named) = (
        has(tokens, COMMANDS),
        has(tokens, NOUNS) || has(tokens, "number"),
    );
    let are = |words| {
        tokens
            .windows(2)
            .any(|pair| pair[0].is(words) && pair[1].is(NOUNS))
    };
    let alternate = are("odd even") || has(tokens, "odd even") && are("whole positive");
    let are_special = are("prime square triangular fibonacci")
        || has(tokens, "primes multiples except excluding apart");
    let are_consecutive = has(tokens, "consecutive") && has(tokens, NOUNS);
    let step = if alternate { 2 } else { 1 };

    let (mut start, known) = (0, claims.len());
    while start < tokens.len() {
        let follows = |words| start > 0 && tokens[start - 1].is(words);
        let may_be_range = !are_special && !follows(OTHER_THINGS);
        let range = || range(&tokens[start..], step).filter(|_| may_be_range);
        if let Some((mut pool, length)) = list(&tokens[start..]).or_else(range) {
            let is_square = root(pool.size).is_some();
            pool.is_command = is_command && (is_named || is_square) || follows(COMMANDS);
            if is_square || pool.is_command {
                claims.push(Claim::Pool(pool));
                tokens[start..start + length].fill(Token::Used);
            }
            start += length - 1;
        }
        start += 1;
    }
    let numbers = tokens.iter().filter(|it| it.number().is_some()).count();
    if claims.len() > known {
        return;
    }
    if is_command
        && (alternate
            || are_special && is_named
            || has(tokens, "primes multiples")
            || has(tokens, NOUNS) && numbers > 2)
    {
        claims.push(Claim::Doubt(Doubt::Values));
    } else if are_consecutive {
        claims.push(Claim::Consecutive);
    }
}

/// `3 to 11`, `de 3 à 11`, `3-11` or `3到11`, with the number of its tokens.
fn range(tokens: &[Token], step: i64) -> Option<(Pool, usize)> {
    let low = tokens[0].spelled_number()?;
    let is_word = |it: &&Token| {
        matches!(it, Token::Word(_)) && it.spelled_number().is_none() && !it.is(NO_CONNECTORS)
    };
    let words = tokens[1..]
        .iter()
        .take(MOST_CONNECTING_WORDS)
        .take_while(is_word)
        .count();
    let high = tokens
        .get(words + 1)?
        .spelled_number()
        .filter(|_| words > 0)?;
    let is_spelled = tokens[0].number().is_none() || tokens[words + 1].number().is_none();
    if is_spelled && !tokens[1].is("to through") {
        return None;
    }
    low.as_integer()?;
    Some((stepped(low, high, step.into())?, words + 2))
}

/// `4, 5, 6, 7, 8, 9, 10, 11 and 12`, or `2, 4, 6, …, 18`.
fn list(tokens: &[Token]) -> Option<(Pool, usize)> {
    tokens[0].number()?;
    let is_part = |it: &&Token| it.number().is_some() || it.is(LIST_SEPARATORS) || it.is("…");
    let parts = &tokens[..tokens.iter().take_while(is_part).count()];
    let parts = &parts[..=parts.iter().rposition(|it| it.number().is_some())?];
    let items: Vec<Value> = parts.iter().filter_map(|it| it.number()).collect();
    let (size, step) = (items.len(), items.get(1)?.checked_sub(items[0])?);
    let pool = if has(parts, "…") {
        let keeps_step = items[..size - 1]
            .windows(2)
            .take(2)
            .all(|it| it[1].checked_sub(it[0]) == Some(step));
        stepped(items[0], items[size - 1], step).filter(|_| keeps_step && size > 2)?
    } else {
        let values = (size >= FEWEST_VALUES).then_some(Values::List(items))?;
        Pool {
            values,
            size,
            is_command: false,
        }
    };
    Some((pool, parts.len()))
}

fn stepped(low: Value, high: Value, step: Value) -> Option<Pool> {
    let steps = high.checked_sub(low)?.checked_div(step)?.as_integer()?;
    let size = usize::try_from(steps).ok()?.checked_add(1)?;
    let values = match (low.as_integer(), high.as_integer()) {
        (Some(low), Some(high)) if step == ONE => Values::Range(low, high),
        _ => Values::Stepped {
            low,
            high: Some(high),
            step,
        },
    };
    (size >= FEWEST_VALUES && step > Value::ZERO).then_some(Pool {
        values,
        size,
        is_command: false,
    })
}

impl Pool {
    /// The line sum of a square of this order, if that uses every value.
    pub(super) fn line_sum(&self, order: usize) -> Option<Value> {
        let both_ends = |low: Value, high| {
            low.checked_add(high)?
                .checked_mul(Value::fraction(self.size as i128, 2)?)
        };
        let total = match self.values {
            Values::Range(low, high) => both_ends(low.into(), high.into()),
            Values::Stepped { low, high, .. } => both_ends(low, high?),
            Values::List(ref list) => list
                .iter()
                .try_fold(Value::ZERO, |sum, &it| sum.checked_add(it)),
            _ => None,
        };
        total?.checked_div((order as i64).into())
    }
}
