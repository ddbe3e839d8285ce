//! Rules as files and options state them: `sum: 34`, `values: 1..16`, `kind: pandiagonal`.

use durer_core::{Condition, Kind, Limit, Rules, Value, Values};

use super::arithmetic::Flaw;
use super::condition;
use super::error::Span;
use super::expression::{self, Expression};
use super::page::is_sentence;
use super::spelling::{comma_doubt, looks_grouped};
use crate::advice::{Remark, Setting};
use crate::number::NumberStyle;
use crate::text::{quoted, start_of};

/// The version of the puzzle-file format. A file that names none has version 1.
const VERSION: u32 = 1;
/// No key is longer, so the search for a key's end stops here.
const LONGEST_KEY: usize = 20;
const MOST_CONDITIONS: usize = 1000;
/// Other spellings of the kinds, and what each stands for.
const KIND_SPELLINGS: [(&str, &str); 7] = [
    ("most perfect", "most-perfect"),
    ("semi-magic", "semi"),
    ("anti-magic", "antimagic"),
    ("add mult", "add-mult"),
    ("panmagic", "pandiagonal"),
    ("ultramagic", "pandiagonal,associative"),
    ("bordered", "concentric"),
];
const STATED_TWICE: &str = "a rule of this puzzle is stated twice, differently";
/// What a spreadsheet puts round a rule: quotes, and the separators of empty cells.
const PADDING: [char; 5] = [' ', '\t', ',', ';', '"'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Key {
    Values,
    Repeats,
    Sum,
    Product,
    Rule,
    Kind,
    RowSums,
    ColumnSums,
    Title,
    Order,
    Version,
}

impl Key {
    pub(super) const NAMES: [(&str, Self); 20] = [
        ("values", Self::Values),
        ("repeats", Self::Repeats),
        ("sum", Self::Sum),
        ("magic sum", Self::Sum),
        ("magic constant", Self::Sum),
        ("product", Self::Product),
        ("magic product", Self::Product),
        ("rule", Self::Rule),
        ("kind", Self::Kind),
        ("kinds", Self::Kind),
        ("row-sums", Self::RowSums),
        ("row sums", Self::RowSums),
        ("row totals", Self::RowSums),
        ("column-sums", Self::ColumnSums),
        ("column sums", Self::ColumnSums),
        ("column totals", Self::ColumnSums),
        ("title", Self::Title),
        ("order", Self::Order),
        ("size", Self::Order),
        ("version", Self::Version),
    ];

    pub(super) fn named(name: &str) -> Option<Self> {
        let is_same = |(known, typed): (u8, u8)| {
            known == typed.to_ascii_lowercase() || (known, typed) == (b'-', b'_')
        };
        let mut names = Self::NAMES
            .into_iter()
            .filter(|(known, _)| known.len() == name.len());
        names
            .find(|(known, _)| known.bytes().zip(name.bytes()).all(is_same))
            .map(|(_, key)| key)
    }
}

/// One line of a file that states a rule.
#[derive(Clone, Copy)]
pub(super) struct RuleLine<'a> {
    pub key: Key,
    pub value: &'a str,
}

impl<'a> RuleLine<'a> {
    /// A spreadsheet may have quoted the line, padded it or put it in two cells.
    pub(super) fn parse(line: &'a str) -> Option<Self> {
        let line = line.trim_start_matches([' ', '\t', '"']);
        if !line.starts_with(|first: char| first.is_ascii_alphabetic()) {
            return None;
        }
        if let Some(rule) = Self::without_colon(line.trim_end_matches(PADDING)) {
            return Some(rule);
        }
        let end = line
            .bytes()
            .take(LONGEST_KEY)
            .position(|byte| b":=,;\t".contains(&byte))?;
        let name = line[..end].trim_end_matches(PADDING);
        // A rule in two cells has its value in the second, so `sum,,,1` is a row with a slip.
        if line[end..].starts_with(",,") || line[end..].starts_with(";;") {
            return None;
        }
        // `n` is also a letter, so `n,1,6` is a row.
        let assigns_n = name.eq_ignore_ascii_case("n") && line[end..].starts_with([':', '=']);
        let key = if assigns_n {
            Key::Order
        } else {
            Key::named(name)?
        };
        let value = line[end + 1..].trim_matches(PADDING);
        // Such as `Rule: each row adds up to 15`.
        let is_prose = key == Key::Rule && is_sentence(value) && !condition::has_sign(value);
        (!is_prose).then_some(Self { key, value })
    }

    /// Such as `values 3..11`. Only a value that is right tells it from a title.
    fn without_colon(line: &'a str) -> Option<Self> {
        let mut spaces = start_of(line, LONGEST_KEY).match_indices(' ');
        spaces.find_map(|(at, _)| {
            let (key, value) = (Key::named(&line[..at])?, line[at..].trim());
            let is_right = match key {
                Key::Title | Key::Version => false,
                Key::Order => value.parse::<u32>().is_ok(),
                Key::Sum | Key::Product if looks_grouped(value, ',') => true,
                _ => Stated::default().set(key, value, false).is_ok(),
            };
            is_right.then_some(Self { key, value })
        })
    }

    /// The rules of a line such as `n=3, sum=15`. An order comes last, next to its rows.
    pub(super) fn parts(self) -> impl Iterator<Item = Self> {
        let (mut parts, mut last) = (Vec::new(), self);
        while let Some((value, next)) = last.split_off() {
            parts.push(Self { value, ..last });
            last = next;
        }
        parts.push(last);
        parts.sort_by_cached_key(|part| part.key == Key::Order);
        parts.into_iter()
    }

    /// Its own value and the next rule, if one follows on its line.
    fn split_off(self) -> Option<(&'a str, Self)> {
        if matches!(self.key, Key::Title | Key::Rule) {
            return None;
        }
        let sign = self.value.find([':', '='])?;
        let starts = self.value[..sign]
            .match_indices([' ', ',', ';'])
            .map(|(at, _)| at);
        let mut near = starts.filter(|at| sign - at <= LONGEST_KEY);
        near.find_map(|at| {
            let next = Self::parse(&self.value[at + 1..])?;
            Some((self.value[..at].trim_matches(PADDING), next))
        })
    }
}

/// A total for each row, or for each column. `None` leaves one free.
pub(super) type Totals = Vec<Option<Value>>;

/// `None` if one is missing.
pub(super) fn total_of(numbers: &Totals) -> Option<Value> {
    numbers
        .iter()
        .try_fold(Value::ZERO, |sum, &number| sum.checked_add(number?))
}

/// The rules that were stated, as against those that are assumed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Stated {
    pub values: Option<Values>,
    pub repeats: Option<bool>,
    pub sum: Option<Value>,
    pub product: Option<Value>,
    /// The least or the greatest product is wanted.
    pub seeks_product: bool,
    /// Each with its place, if it has a line of its own.
    pub conditions: Vec<(Condition, Option<Span>)>,
    pub kinds: Option<Vec<Kind>>,
    pub row_sums: Option<Totals>,
    pub column_sums: Option<Totals>,
    pub style: NumberStyle,
    /// The sum as it was written, if its point may group thousands.
    pub doubtful_sum: Option<String>,
}

impl Stated {
    pub(super) fn set(&mut self, key: Key, text: &str, decimal_comma: bool) -> Result<(), Remark> {
        let text = text.trim();
        match key {
            Key::Values => {
                let values = self.pool(text, decimal_comma)?;
                set_once(&mut self.values, values)
            }
            Key::Sum | Key::Product if !decimal_comma && looks_grouped(text, ',') => {
                Err(comma_doubt(text))
            }
            Key::Product => {
                let product = self.number_within(text, Limit::Product)?;
                set_once(&mut self.product, product)
            }
            Key::Rule => {
                for rule in text.trim_end_matches(';').split([';', '\n']) {
                    if !decimal_comma && rule.contains(',') {
                        let cause =
                            format!("the rule {} has a comma; part rules by `;`", quoted(rule));
                        return Err(Remark::from(cause)
                            .advising("if it is a decimal mark", Setting::DecimalComma));
                    }
                    self.add_conditions(
                        condition::parse(rule.trim())?
                            .into_iter()
                            .map(|it| (it, None)),
                    )?;
                }
                Ok(())
            }
            Key::Sum => {
                let sum = self.number(text)?;
                self.doubtful_sum = looks_grouped(text, '.').then(|| text.to_owned());
                set_once(&mut self.sum, sum)
            }
            Key::Kind => set_once(&mut self.kinds, kinds(text)?),
            Key::RowSums => {
                let totals = self.totals(text, decimal_comma)?;
                set_once(&mut self.row_sums, totals)
            }
            Key::ColumnSums => {
                let totals = self.totals(text, decimal_comma)?;
                set_once(&mut self.column_sums, totals)
            }
            Key::Repeats => match text.to_ascii_lowercase().as_str() {
                "yes" | "true" => set_once(&mut self.repeats, true),
                "no" | "false" => set_once(&mut self.repeats, false),
                _ => Err(format!("repeats is `yes` or `no`, not {}", quoted(text)).into()),
            },
            Key::Version if text.parse() == Ok(VERSION) => Ok(()),
            Key::Version => Err(format!(
                "this release reads puzzle files of version {VERSION}, not {}",
                quoted(text)
            )
            .into()),
            Key::Title | Key::Order => Ok(()),
        }
    }

    /// Unlike the other rules, these add up. One that is there already is passed over.
    pub(super) fn add_conditions(
        &mut self,
        conditions: impl IntoIterator<Item = (Condition, Option<Span>)>,
    ) -> Result<(), Remark> {
        for (condition, span) in conditions {
            if self.conditions.len() == MOST_CONDITIONS {
                return Err("the puzzle's own rules are past the limit of 1,000".into());
            } else if self.conditions.iter().all(|(known, _)| *known != condition) {
                self.conditions.push((condition, span));
            }
        }
        Ok(())
    }

    /// These rules, with `other`'s where these state none.
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            doubtful_sum: if self.sum.is_some() {
                self.doubtful_sum
            } else {
                other.doubtful_sum
            },
            values: self.values.or(other.values),
            repeats: self.repeats.or(other.repeats),
            sum: self.sum.or(other.sum),
            product: self.product.or(other.product),
            seeks_product: self.seeks_product || other.seeks_product,
            conditions: if self.conditions.is_empty() {
                other.conditions
            } else {
                self.conditions
            },
            kinds: self.kinds.or(other.kinds),
            row_sums: self.row_sums.or(other.row_sums),
            column_sums: self.column_sums.or(other.column_sums),
            style: self.style.max(other.style),
        }
    }

    /// Adds the other's rules, which must not differ from these.
    pub(super) fn merge(&mut self, mut other: Self) -> Result<(), Remark> {
        if other.is_empty() {
            return Ok(());
        }
        self.add_conditions(std::mem::take(&mut other.conditions))?;
        let (merged, other_way) = (self.clone().or(other.clone()), other.or(self.clone()));
        if merged.clone().into_rules() != other_way.into_rules() {
            return Err(STATED_TWICE.into());
        }
        *self = merged;
        Ok(())
    }

    pub(super) fn has_totals(&self) -> bool {
        self.row_sums.is_some() || self.column_sums.is_some()
    }

    pub(super) fn has_products(&self) -> bool {
        let is_of_products = |kind: &Kind| matches!(kind, Kind::Multiplicative | Kind::AddMult);
        self.seeks_product
            || self.product.is_some()
            || self.kinds.iter().flatten().any(is_of_products)
    }

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn into_rules(self) -> Rules {
        let (mut rules, has_products) = (Rules::default(), self.has_products());
        let usual = if has_products {
            Values::From(1)
        } else {
            Values::Normal
        };
        rules.values = self.values.unwrap_or(usual);
        rules.product = self.product;
        rules.conditions = self.conditions.into_iter().map(|(it, _)| it).collect();
        rules.sum = self.sum;
        rules.repeats = self.repeats.unwrap_or_default();
        rules.kinds = self.kinds.unwrap_or_default();
        rules.row_sums = self.row_sums.unwrap_or_default();
        rules.column_sums = self.column_sums.unwrap_or_default();
        if has_products && !rules.has_products() {
            rules
                .kinds
                .push(rules.sum.map_or(Kind::Multiplicative, |_| Kind::AddMult));
        }
        rules
    }

    pub(super) fn number(&mut self, text: &str) -> Result<Value, String> {
        self.number_within(text, Limit::Value)
    }

    /// The `limit` is the one to name if the number is too large to hold.
    fn number_within(&mut self, text: &str, limit: Limit) -> Result<Value, String> {
        if let Ok(integer) = text.parse::<i64>() {
            return Ok(integer.into());
        }
        let describe = |flaw| match flaw {
            Flaw::TooLarge => limit.to_string(),
            _ => flaw.describe(text, "a number"),
        };
        let Expression { formula, style } = expression::parse(text).map_err(describe)?;
        if !formula.terms.is_empty() {
            return Err(describe(Flaw::Unknown));
        }
        self.style = self.style.max(style);
        Ok(formula.constant)
    }
}

fn set_once<T: PartialEq>(slot: &mut Option<T>, value: T) -> Result<(), Remark> {
    if slot.as_ref().is_some_and(|earlier| *earlier != value) {
        return Err(STATED_TWICE.into());
    }
    *slot = Some(value);
    Ok(())
}

fn kinds(text: &str) -> Result<Vec<Kind>, String> {
    let respelled = |text: String, (other, usual): (&str, &str)| text.replace(other, usual);
    let text = KIND_SPELLINGS
        .into_iter()
        .fold(text.to_ascii_lowercase(), respelled);
    let mut kinds = Vec::new();
    for name in text.split([',', ' ', ';', '[', ']', '"', '\n', '\t']) {
        match Kind::ALL.iter().find(|kind| kind.name() == name) {
            Some(&kind) => kinds.push(kind),
            None if name.is_empty() || name == "magic" => {}
            None => {
                let known: Vec<&str> = Kind::ALL.iter().map(|kind| kind.name()).collect();
                return Err(format!(
                    "{} is not a kind; the kinds are {}",
                    quoted(name),
                    known.join(", ")
                ));
            }
        }
    }
    Ok(kinds)
}
