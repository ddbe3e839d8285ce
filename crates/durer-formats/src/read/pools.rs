//! The rules whose text is a list: the values, and the totals of the rows or the columns.

use std::collections::HashSet;

use durer_core::{Limit, Sequence, Value, Values};

use super::expression;
use super::rules::{Stated, Totals};
use super::token::{is_blank_mark, is_blank_word};
use crate::advice::{Remark, Setting};
use crate::number::{NumberStyle, ONE};
use crate::text::quoted;

const FORMS: &str = "values are a range such as 1..16, 1.. or 2..30:2, a list such as 31,37,41, \
                     `normal`, `any`, `consecutive`, or `primes`, `squares` or `cubes`, as in \
                     1,primes or squares:100..900";

impl Stated {
    pub(super) fn pool(&mut self, text: &str, decimal_comma: bool) -> Result<Values, Remark> {
        let with_forms = |cause: String| Remark::from(format!("{cause}; {FORMS}"));
        if text.starts_with('@') {
            let cause = "only the option `values` reads a file, so list the values here";
            return Err(cause.into());
        }
        let bare = text
            .trim_matches(['[', ']', '{', '}'])
            .replace(" ..", "..")
            .replace(".. ", "..")
            .replace(" :", ":")
            .replace(": ", ":");
        let items = items(&bare, commas_mark_decimals(&bare, decimal_comma)?);
        let is_alone = items.clone().nth(1).is_none();
        let most = Limit::Pool.most() as usize;
        let (mut list, mut named, mut sequences) = (Vec::new(), Vec::new(), Vec::new());
        let mut number_before = None;
        for item in items {
            match self.named_or_range(item).map_err(with_forms)? {
                Some(pool) if is_alone => return Ok(pool),
                Some(Values::Sequence {
                    sequence,
                    low,
                    high,
                }) => match high {
                    Some(high) => {
                        named.extend(sequence.between(low, high).map_err(|it| it.to_string())?)
                    }
                    None => sequences.push((sequence, low)),
                },
                Some(pool) => {
                    if continues_pattern(number_before.take(), item, &pool) {
                        let cause = "dots do not continue a pattern, so give its step";
                        return Err(with_forms(cause.to_owned()));
                    }
                    let members = members(&pool).ok_or_else(|| {
                        with_forms(format!("{} cannot be part of a list", quoted(item)))
                    })?;
                    list.extend(members.take(most + 1));
                }
                None => {
                    let number = self.number(item).map_err(with_forms)?;
                    list.push(number);
                    number_before = Some(number);
                }
            }
            if list.len() + named.len() > most {
                return Err(Limit::Pool.to_string().into());
            }
        }
        if !named.is_empty() {
            // A sequence adds only the values that are not there yet.
            let mut present = HashSet::<Value>::from_iter(list.iter().copied());
            list.extend(
                named
                    .into_iter()
                    .map(Value::from)
                    .filter(|&it| present.insert(it)),
            );
        }
        if !sequences.is_empty() {
            return Ok(Values::Union {
                listed: list,
                sequences,
            });
        }
        if list.is_empty() {
            return Err(with_forms("no values are given".to_owned()));
        }
        Ok(Values::List(list))
    }

    /// A list of numbers, with `?` for one that is left free.
    pub(super) fn totals(&mut self, text: &str, decimal_comma: bool) -> Result<Totals, Remark> {
        let text = text.trim_matches(['[', ']']);
        let total = |item: &str| {
            if is_blank_mark(item) || is_blank_word(item) {
                Ok(None)
            } else {
                self.number(item).map(Some)
            }
        };
        let items = items(text, commas_mark_decimals(text, decimal_comma)?);
        let totals: Totals = items
            .take(Limit::Shape.most() as usize)
            .map(total)
            .collect::<Result<_, _>>()?;
        if totals.is_empty() {
            return Err("totals are a list such as 14,?,21, where `?` leaves one free".into());
        }
        Ok(totals)
    }

    /// `None` if the item can only be a number.
    fn named_or_range(&mut self, item: &str) -> Result<Option<Values>, String> {
        let (name, range) = item.split_once(':').unwrap_or((item, ""));
        if let Ok(sequence) = name.parse() {
            let (low, high) = match self.range(range)? {
                None if range.is_empty() => return Ok(Some(Values::all(sequence))),
                Some(Values::From(low)) => (low, None),
                Some(Values::Range(low, high)) => (low, Some(high)),
                _ => return Err(format!("{} is no range of integers", quoted(range))),
            };
            return Ok(Some(Values::Sequence {
                sequence,
                low,
                high,
            }));
        }
        Ok(Some(match item.to_ascii_lowercase().as_str() {
            "normal" => Values::Normal,
            "any" => Values::Any,
            "consecutive" => Values::Consecutive,
            _ => return self.range(item),
        }))
    }

    /// `1..9`, `1...9`, `1..=9`, `1…9` or `1..`, with any step after a colon.
    fn range(&mut self, item: &str) -> Result<Option<Values>, String> {
        let (ends, step) = item.split_once(':').unwrap_or((item, "1"));
        let Some((low, high)) = ends.split_once("..").or_else(|| ends.split_once('…')) else {
            return Ok(None);
        };
        if low.is_empty() {
            return Err("dots need a number just before them".to_owned());
        }
        let (low, step) = (self.number(low)?, self.number(step)?);
        let high = match high.strip_prefix(['.', '=']).unwrap_or(high) {
            "" => None,
            high => Some(self.number(high)?),
        };
        if high.is_some_and(|high| low > high) {
            return Err(format!("the range {ends} is empty"));
        }
        if step <= Value::ZERO {
            return Err(format!("the step {step} is not positive"));
        }
        if step == ONE
            && let Some(low) = low.as_integer()
        {
            let Some(high) = high else {
                return Ok(Some(Values::From(low)));
            };
            if let Some(high) = high.as_integer() {
                return Ok(Some(Values::Range(low, high)));
            }
        }
        if ends == item {
            return Err(format!(
                "the ends of {ends} are not whole, so it needs a step"
            ));
        }
        Ok(Some(Values::Stepped { low, high, step }))
    }
}

/// Spaces separate too, but for the one in a mixed number that stands between other separators.
fn items(text: &str, commas_mark_decimals: bool) -> impl Iterator<Item = &str> + Clone {
    let separator = if commas_mark_decimals { ';' } else { ',' };
    let has_separator = text.contains(separator);
    let parts = text.split([separator, '\n', '\t']).map(str::trim);
    let items = parts.flat_map(move |part| {
        let is_one = has_separator
            && part.contains(' ')
            && expression::parse(part).is_ok_and(|it| it.style == NumberStyle::Mixed);
        part.split(if is_one { '\n' } else { ' ' })
    });
    items
        .map(|item| item.trim_matches([',', '"']))
        .filter(|item| !item.is_empty())
}

/// They do if something else separates the items, and in a lone range such as `0,1..0,9:0,1`.
fn commas_mark_decimals(text: &str, decimal_comma: bool) -> Result<bool, Remark> {
    if text.contains([';', ' ']) {
        return Ok(text.contains(';') || decimal_comma);
    }
    let names_sequence = text
        .split([',', ':'])
        .any(|part| part.parse::<Sequence>().is_ok());
    let has_step = text.contains(':') && !names_sequence;
    if !has_step || !text.contains(',') || text.matches("..").count() != 1 {
        return Ok(false);
    }
    if decimal_comma || text.contains(":0,") {
        return Ok(true);
    }
    let cause = "beside a step, a comma may mark decimals or end an item; between items, write `;`";
    Err(Remark::from(cause).advising("for decimals", Setting::DecimalComma))
}

/// Whether an ellipsis means "and so on" by another step than 1, as in `1 3 5 ... 17`.
fn continues_pattern(number_before: Option<Value>, item: &str, pool: &Values) -> bool {
    let (Some(before), &Values::Range(low, _)) = (number_before, pool) else {
        return false;
    };
    let is_ellipsis = item.contains("...") || item.contains('…');
    is_ellipsis && before.checked_add(ONE) != Some(low.into())
}

/// The values of a range that has an end.
fn members(pool: &Values) -> Option<impl Iterator<Item = Value> + use<>> {
    let (low, high, step) = match *pool {
        Values::Range(low, high) => (low.into(), high.into(), ONE),
        Values::Stepped { low, high, step } => (low, high?, step),
        _ => return None,
    };
    let all = std::iter::successors(Some(low), move |value| value.checked_add(step));
    Some(all.take_while(move |&value| value <= high))
}
