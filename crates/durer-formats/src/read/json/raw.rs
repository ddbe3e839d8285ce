//! Walks JSON one level at a time, by its raw text. So a fault keeps its place, no number is
//! rounded, and a list of any length is never held.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::read::error::{Fault, Span, span_of};
use crate::text::quoted;

/// The clues of the largest figure fit twice.
const MOST_FIELDS: usize = 20_000;

/// One value, and the whole text that it is part of.
#[derive(Clone, Copy)]
pub(super) struct Json<'a> {
    whole: &'a str,
    pub text: &'a str,
}

/// An object's fields that are not null.
pub(super) type Object<'a> = BTreeMap<String, Json<'a>>;

/// The values that stand one after another in the text.
pub(super) fn values(whole: &str) -> impl Iterator<Item = Result<Json<'_>, Fault>> {
    let values = serde_json::Deserializer::from_str(whole).into_iter::<&RawValue>();
    values.map(move |value| match value {
        Ok(value) => Ok(Json {
            whole,
            text: value.get(),
        }),
        Err(error) => Err(syntax_fault(whole, &error)),
    })
}

fn syntax_fault(text: &str, error: &serde_json::Error) -> Fault {
    let line = text
        .split('\n')
        .nth(error.line().saturating_sub(1))
        .unwrap_or(text);
    let at = span_of(text, line).start + error.column().saturating_sub(1);
    // The place is shown apart, so it is cut from the message.
    let message = error.to_string();
    let cause = message.strip_suffix(&format!(
        " at line {} column {}",
        error.line(),
        error.column()
    ));
    Fault::new(
        at..at + 1,
        format!("bad JSON: {}", cause.unwrap_or(&message)),
    )
}

impl<'a> Json<'a> {
    pub(super) fn span(self) -> Span {
        span_of(self.whole, self.text)
    }

    pub(super) fn fault(self, cause: impl Into<crate::advice::Remark>) -> Fault {
        Fault::new(self.span(), cause)
    }

    pub(super) fn is_list(self) -> bool {
        self.text.starts_with('[')
    }

    pub(super) fn is_string(self) -> bool {
        self.text.starts_with('"')
    }

    /// `wanted` names the type, for the fault.
    pub(super) fn parse<T: Deserialize<'a>>(self, wanted: &str) -> Result<T, Fault> {
        serde_json::from_str(self.text).map_err(|_| self.fault(format!("this should be {wanted}")))
    }

    pub(super) fn for_each_item<E: From<Fault>>(
        self,
        wanted: &str,
        mut visit: impl FnMut(Self) -> Result<(), E>,
    ) -> Result<(), E> {
        self.for_each_member(self.is_list(), wanted, |_, item| visit(item))
    }

    /// Maps the items of a list that may have at most `most`. `too_many` names that limit.
    pub(super) fn map_items<T>(
        self,
        wanted: &str,
        most: usize,
        too_many: impl fmt::Display,
        mut map: impl FnMut(Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let mut mapped = Vec::new();
        self.for_each_item(wanted, |item| {
            if mapped.len() == most {
                return Err(self.fault(too_many.to_string()));
            }
            mapped.push(map(item)?);
            Ok(())
        })?;
        Ok(mapped)
    }

    pub(super) fn object(self) -> Result<Object<'a>, Fault> {
        let mut object = Object::new();
        self.for_each_member(self.text.starts_with('{'), "an object", |key, field| {
            if object
                .get(&key)
                .is_some_and(|earlier| earlier.text != field.text)
            {
                return Err(field.fault(format!("{} is given two different values", quoted(&key))));
            }
            if object.len() == MOST_FIELDS {
                return Err(self.fault("this object is past the limit of 20,000 fields"));
            }
            object.insert(key, field);
            Ok(())
        })?;
        object.retain(|_, field| field.text != "null");
        Ok(object)
    }

    fn for_each_member<E: From<Fault>>(
        self,
        is_wanted: bool,
        wanted: &str,
        mut visit: impl FnMut(String, Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut result = Ok(());
        let members = Members(|key, member: &'a RawValue| {
            result = visit(
                key,
                Self {
                    text: member.get(),
                    ..self
                },
            );
            result.is_ok()
        });
        let parsed = is_wanted
            && serde_json::Deserializer::from_str(self.text)
                .deserialize_any(members)
                .is_ok();
        result?;
        if parsed {
            Ok(())
        } else {
            Err(self.fault(format!("this should be {wanted}")).into())
        }
    }
}

/// Gives each member's key and text to a function, for as long as that returns true.
/// The items of a list have empty keys.
struct Members<F>(F);

impl<'a, F: FnMut(String, &'a RawValue) -> bool> Visitor<'a> for Members<F> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            if !(self.0)(String::new(), item) {
                return Err(de::Error::custom("stopped"));
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut fields: A) -> Result<(), A::Error> {
        while let Some((key, field)) = fields.next_entry()? {
            if !(self.0)(key, field) {
                return Err(de::Error::custom("stopped"));
            }
        }
        Ok(())
    }
}
