//! The pieces that JSON results share.

use std::io::{self, Write};

use durer_core::{Rules, Value, Values};
use serde_json::{Value as Json, json};

use super::Printer;

pub(super) fn value(value: Value) -> Json {
    value
        .as_integer()
        .map_or_else(|| value.to_string().into(), Json::from)
}

pub(super) fn values(values: &[Value]) -> Json {
    values.iter().copied().map(value).collect()
}

pub(super) fn rules(rules: &Rules) -> Json {
    let pool: Json = match &rules.values {
        Values::Range(low, high) => format!("{low}..{high}").into(),
        Values::From(low) => format!("{low}..").into(),
        Values::List(list) => values(list),
        Values::Any => "any".into(),
        _ => "normal".into(),
    };
    let kinds: Vec<&str> = rules.kinds.iter().map(|kind| kind.name()).collect();
    json!({"values": pool, "repeats": rules.repeats || rules.values == Values::Any, "sum": rules.sum.map(value), "kind": kinds})
}

pub(super) fn stats(nodes: u64, seconds: f64) -> Json {
    json!({"nodes": nodes, "seconds": rounded(seconds)})
}

pub(super) fn rounded(seconds: f64) -> f64 {
    (seconds * 1e6).round() / 1e6
}

impl<W: Write> Printer<W> {
    pub(super) fn object(&mut self, object: &Json) -> io::Result<()> {
        writeln!(self.out, "{object}")
    }

    /// Writes an object that has fields, and leaves it open for a grid, which may be too large to build.
    pub(super) fn object_and(&mut self, object: &Json, key: &str) -> io::Result<()> {
        let text = object.to_string();
        write!(self.out, "{},\"{key}\":", &text[..text.len() - 1])
    }
}
