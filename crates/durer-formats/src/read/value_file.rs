//! A file of values: a list, or an OEIS b-file, each of whose lines has an index and a value.

use super::decode::decode;

/// The values in a file, as the text of a `values` rule. A `#` starts a comment.
pub fn read_values(bytes: &[u8]) -> String {
    let (text, _) = decode(bytes, None);
    let lines = text
        .lines()
        .map(|line| line.split('#').next().unwrap_or(line).trim());
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()));
    let terms: Option<Vec<_>> = lines.iter().map(|line| term(line)).collect();
    match terms {
        Some(terms) if terms.len() > 1 && terms.is_sorted_by(|one, next| one.0 + 1 == next.0) => {
            Vec::from_iter(terms.iter().map(|&(_, value)| value)).join("\n")
        }
        _ => lines.join("\n"),
    }
}

/// An index and a value, if that is all that the line has.
fn term(line: &str) -> Option<(i64, &str)> {
    let (index, value) = line.split_once([' ', '\t'])?;
    let index: i32 = index.parse().ok()?;
    let value = value.trim();
    (!value.contains([' ', '\t'])).then_some((index.into(), value))
}
