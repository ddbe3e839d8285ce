//! The user's own rules and products, as files state them.

use durer_core::{Kind, Values};
use durer_formats::{Entry, ReadOptions, read};

use crate::common::{entries, try_entries};

const GRID: &str = "a ? ?\n? ? ?\n? ? 2b";

fn rules_of(entry: &Entry) -> Vec<String> {
    entry
        .puzzle
        .rules()
        .conditions
        .iter()
        .map(ToString::to_string)
        .collect()
}

#[test]
fn a_rule_is_read_in_each_spelling_and_reads_back() {
    for (line, rules) in [
        ("rule: r1c1 + r2c3 = 10", &["r1c1 + r2c3 = 10"][..]),
        ("Rule: R1C2<r2c1", &["r1c2 < r2c1"]),
        ("\"rule: 2 r1c1 ≥ 3 + 4\",,", &["2r1c1 >= 7"]),
        ("rule,r1c1 <> a - b/2", &["r1c1 != a - b/2"]),
        (
            "rule: r1c1 <r1c2 <= S\nrule: r3c3> 0.5",
            &["r1c1 < r1c2", "r1c2 <= S", "r3c3 > 1/2"],
        ),
        ("rule: r2c2 = 5; r1c2 = 1", &["r2c2 = 5", "r1c2 = 1"]),
    ] {
        for text in [format!("{line}\n{GRID}"), format!("{GRID}\n{line}")] {
            let entry = entries(&text).remove(0);
            assert_eq!(rules_of(&entry), rules, "{text}");
            assert_eq!(entries(&entry.to_string())[0].puzzle, entry.puzzle);
        }
    }
    let json = r#"{"n": 3, "rule": ["r1c1 < r1c2", "r2c2 = 5"]}"#;
    assert_eq!(rules_of(&entries(json)[0]), ["r1c1 < r1c2", "r2c2 = 5"]);
}

#[test]
fn a_bad_rule_is_refused_at_its_line() {
    for (rule, cause) in [
        ("r1c1 + r2c3", "has none of"),
        ("r1c1 =", "is empty"),
        ("r1c1 * r1c2 = 6", "is not a sum"),
        ("r4c1 = 6", "no cell r4c1"),
        ("r0c1 = 6", "no cell r0c1"),
        ("z = 6", "z is not a cell"),
        ("r1c1 = 1, r1c2 = 2", "has a comma"),
        ("r1c1 != r1c2 != r1c3", "chains"),
    ] {
        let error = try_entries(&format!("sum: 15\nrule: {rule}\n{GRID}")).unwrap_err();
        assert!(error.line == 2 && error.message.contains(cause), "{error}");
    }
}

#[test]
fn each_puzzle_has_its_own_rules_and_those_of_the_options() {
    let text = format!("rule: a < 5\n{GRID}\n\nrule: a > 5\n{GRID}");
    let options = ReadOptions::default().rule("rule", "b = 1").unwrap();
    let read = read("test", text.as_bytes(), &options).unwrap();
    assert_eq!(
        Vec::from_iter(read.iter().map(rules_of)),
        [["a < 5", "b = 1"], ["a > 5", "b = 1"]]
    );
}

#[test]
fn a_product_implies_its_kind_and_its_values() {
    for (text, kind, values) in [
        ("product: 216\n3", Kind::Multiplicative, Values::From(1)),
        ("product: 216\nsum: 30\n3", Kind::AddMult, Values::From(1)),
        ("product: -216\n3", Kind::Multiplicative, Values::Any),
        (
            "kind: multiplicative\n1/2 ? ?\n? ? ?\n? ? ?",
            Kind::Multiplicative,
            Values::Any,
        ),
    ] {
        let entry = entries(text).remove(0);
        let rules = entry.puzzle.rules();
        assert_eq!(
            (&rules.kinds[..], &rules.values),
            (&[kind][..], &values),
            "{text}"
        );
    }
    for text in [
        "kind: multiplicative\nsum: 9\n3",
        "kind: antimagic, semi\n4",
    ] {
        assert!(try_entries(text).is_err(), "{text}");
    }
    let error = try_entries("product: 1e19\n3").unwrap_err().to_string();
    assert!(error.contains("10^18"), "{error}");
}
