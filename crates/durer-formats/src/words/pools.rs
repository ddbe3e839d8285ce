//! A pool in words, and as the text of a rule.

use durer_core::{Sequence, Value, Values};

use crate::entry::Entry;
use crate::number::NumberStyle;
use crate::text::{joined, listed};

impl Entry {
    /// The pool within a sentence, such as `1 to 9`.
    pub(crate) fn pool_name(&self) -> String {
        let cells = self.puzzle.shape().cells();
        match self.puzzle.rules().values {
            Values::Normal => format!("1 to {cells}"),
            Values::Range(low, high) => format!("{low} to {high}"),
            Values::From(low) => format!("the integers from {low} up"),
            Values::List(ref list) => listed(list.iter().map(|&value| self.show(value))),
            Values::Any if self.puzzle.rules().has_products() => "any numbers but 0".to_owned(),
            Values::Any => "any numbers".to_owned(),
            Values::Stepped { low, high, step } => {
                format!(
                    "{} in steps of {}",
                    self.stretch(low, high),
                    self.show(step)
                )
            }
            Values::Sequence {
                sequence,
                low,
                high,
            } => self.sequence_name(sequence, low, high),
            Values::Union {
                listed: ref values,
                ref sequences,
            } => {
                let values = values.iter().map(|&value| self.show(value));
                let named = sequences
                    .iter()
                    .map(|&(it, low)| self.sequence_name(it, low, None));
                listed(Vec::from_iter(values.chain(named)).into_iter())
            }
            Values::Consecutive => format!("{cells} consecutive integers"),
        }
    }

    fn sequence_name(&self, sequence: Sequence, low: i64, high: Option<i64>) -> String {
        if (low, high) == (sequence.start(), None) {
            return format!("the {sequence}");
        }
        format!(
            "the {sequence} from {}",
            self.stretch(low.into(), high.map(Value::from))
        )
    }

    fn stretch(&self, low: Value, high: Option<Value>) -> String {
        match high {
            Some(high) => format!("{} to {}", self.show(low), self.show(high)),
            None => format!("{} upwards", self.show(low)),
        }
    }

    /// A pool as a `values:` line states it, in the author's style of number.
    pub fn pool_rule(&self, values: &Values) -> String {
        match *values {
            // Semicolons keep the values apart even where they have decimal commas.
            Values::List(ref list) => joined("; ", list.iter().map(|&value| self.show(value))),
            Values::Stepped { low, high, step } => {
                // Here a comma could be taken for the end of an item.
                let style = match self.style {
                    NumberStyle::DecimalComma => NumberStyle::DecimalPoint,
                    style => style,
                };
                let high = high.map_or(String::new(), |high| style.show(high));
                format!("{}..{high}:{}", style.show(low), style.show(step))
            }
            Values::Union { .. } => values.to_string().replace(',', "; "),
            ref other => other.to_string(),
        }
    }
}
