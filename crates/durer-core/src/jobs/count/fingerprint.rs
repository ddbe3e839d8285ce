//! Tells one puzzle from another in stored state. What is hashed here never changes.

use crate::model::{Puzzle, Rules, Value, Values};
use crate::runtime::control::mix;

/// A chain of SplitMix64 steps over 64-bit words.
struct Hash {
    state: u64,
}

impl Hash {
    fn word(&mut self, word: u64) {
        self.state = mix(self.state ^ word);
    }

    /// Marks each item and the end, so that no two lists of lists give the same words.
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut item: impl FnMut(&mut Self, T)) {
        for each in items {
            self.word(1);
            item(self, each);
        }
        self.word(0);
    }

    fn value(&mut self, value: Value) {
        self.word(value.numerator() as u64);
        self.word(value.denominator() as u64);
    }

    fn text(&mut self, text: &str) {
        self.list(text.bytes().map(u64::from), Self::word);
    }
}

pub(super) fn fingerprint(puzzle: &Puzzle) -> String {
    let (shape, rules) = (puzzle.shape(), puzzle.rules());
    // Every field is named, so that a new rule cannot be left out. It must add nothing to the hash
    // of a puzzle that does not use it.
    let Rules {
        values,
        repeats,
        sum,
        kinds,
        row_sums,
        column_sums,
        product,
        conditions,
    } = rules;
    let mut hash = Hash { state: 0 };
    hash.word(shape.cells() as u64);
    hash.list(shape.listed_lines(), |hash, line| {
        hash.list(line.iter().map(|&cell| cell as u64), Hash::word)
    });
    hash.list(shape.own_sums(), Hash::value);
    if rules.has_totals() {
        for totals in [row_sums, column_sums] {
            hash.list(totals, |hash, total| hash.list(*total, Hash::value));
        }
    }
    hash.list(puzzle.clues(), |hash, clue| hash.list(*clue, Hash::value));
    hash.list(puzzle.formulas(), |hash, (cell, formula)| {
        hash.word(*cell as u64);
        hash.value(formula.constant);
        hash.list(&formula.terms, |hash, (name, factor)| {
            hash.text(name);
            hash.value(*factor);
        });
    });
    let (name, values): (&str, &[Value]) = match values {
        Values::Normal => ("range", &[1.into(), (shape.cells() as i64).into()]),
        Values::Range(low, high) => ("range", &[(*low).into(), (*high).into()]),
        Values::From(low) => ("from", &[(*low).into()]),
        Values::List(list) => ("list", list),
        Values::Any => ("any", &[]),
        Values::Stepped { low, high, step } => match *high {
            Some(high) => ("stepped", &[*low, *step, high]),
            None => ("stepped", &[*low, *step]),
        },
        Values::Sequence {
            sequence,
            low,
            high,
        } => match *high {
            Some(high) => (&sequence.to_string(), &[(*low).into(), high.into()]),
            None => (&sequence.to_string(), &[(*low).into()]),
        },
        Values::Union { .. } => (&values.to_string(), &[]),
        Values::Consecutive => ("consecutive", &[]),
    };
    hash.text(name);
    hash.list(values.iter().copied(), Hash::value);
    hash.word((*repeats).into());
    hash.list(*sum, Hash::value);
    hash.list(kinds.iter().map(|kind| kind.name()), Hash::text);
    if let Some(name) = shape.name() {
        hash.text(&name.to_string());
    }
    if product.is_some() || !conditions.is_empty() {
        hash.list(*product, Hash::value);
        hash.list(conditions, |hash, it| hash.text(&it.to_string()));
    }
    format!("{:016x}", hash.state)
}

#[test]
fn each_rule_changes_the_fingerprint() {
    use crate::model::{Condition, Formula, Kind, Relation};
    let plain = Rules::default();
    let totals = vec![Some(15.into()), None, None];
    let all = [
        plain.clone().values(1..=10),
        plain.clone().repeats(true),
        plain.clone().sum(15),
        plain.clone().kind(Kind::Semi),
        Rules {
            row_sums: totals.clone(),
            ..plain.clone()
        },
        Rules {
            column_sums: totals,
            ..plain.clone()
        },
        plain.clone().kind(Kind::Multiplicative),
        plain.clone().product(216),
        plain.clone().condition(Condition {
            left: Formula::of_letter("r1c1"),
            relation: Relation::Less,
            right: Formula::of_letter("r1c2"),
        }),
        plain,
    ];
    let fingerprints = all.map(|rules| fingerprint(&Puzzle::empty(3, rules).unwrap()));
    assert_eq!(std::collections::HashSet::from(fingerprints).len(), 10);
}
