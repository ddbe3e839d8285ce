//! An input that holds only orders, as a contest's judge gives them.

use super::error::{Fault, span_of};
use super::numbers::CLOSING_MARKS;
use crate::advice::{Remark, Setting};

/// Orders, as a judge or a user lists them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Orders {
    /// There is at least one. A number too large for the type gives its largest.
    pub orders: Vec<usize>,
    /// How the first number was read, if it could be an order or a count of the others.
    pub remark: Option<Remark>,
}

pub(super) fn orders(text: &str) -> Result<Orders, Fault> {
    let mut words: Vec<&str> = text
        .split([' ', '\t', '\n', ','])
        .filter(|it| !it.is_empty())
        .collect();
    if words.len() > 1
        && CLOSING_MARKS
            .iter()
            .any(|mark| words.last() == Some(&&*mark.to_string()))
    {
        words.pop();
    }
    let is_number = |word: &&str| word.bytes().all(|byte| byte.is_ascii_digit());
    if words.is_empty() || !words.iter().all(is_number) {
        let place = words
            .into_iter()
            .find(|word| !is_number(word))
            .unwrap_or(text);
        return Err(Fault::new(
            span_of(text, place),
            "an order is a whole number",
        ));
    }
    let mut orders: Vec<usize> = words
        .iter()
        .map(|it| it.parse().unwrap_or(usize::MAX))
        .collect();
    let (first, others) = (orders[0], orders.len() - 1);
    let stands_alone = text.trim_start().lines().next().map(str::trim) == Some(words[0]);
    let mut remark = None;
    if first == others && others > 0 && stands_alone {
        // No square has order 2, and a list of orders mostly rises.
        remark = Some(
            if first == 2 || !orders.is_sorted_by(|one, next| one < next) {
                orders.remove(0);
                format!("the first number, {first}, is read as a count of the orders; if it is one of them, put them all on one line").into()
            } else {
                Remark::from(format!("the first number, {first}, is read as an order"))
                    .advising("if it counts the others", Setting::Lines("2-".to_owned()))
            },
        );
    }
    Ok(Orders { orders, remark })
}
