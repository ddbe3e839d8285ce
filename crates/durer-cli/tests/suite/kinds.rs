//! Kinds and shapes against their published counts.

use crate::common::durer;

fn counted(arguments: &str, field: &str) -> String {
    durer(&format!("count {arguments} --format json"), "").json()[field]
        .as_str()
        .unwrap()
        .to_owned()
}

#[test]
fn kinds_have_their_published_counts() {
    for (arguments, distinct) in [
        ("4 --kind semi", "68688"),
        ("5 --kind semi", "579043051200"),
        ("5 --kind pandiagonal", "3600"),
        ("5 --kind associative", "48544"),
        ("5 --kind pandiagonal,associative", "16"),
        ("5 --kind concentric", "174240"),
        ("8 --kind most-perfect", "368640"),
        ("8 --kind franklin", "1105920"),
        ("10 --kind associative", "0"),
    ] {
        assert_eq!(counted(arguments, "distinct"), distinct, "{arguments}");
    }
}

/// A list breaks no symmetry.
#[test]
fn breaking_symmetry_changes_no_count() {
    for arguments in [
        "4 --kind pandiagonal",
        "4 --kind associative",
        "4 --kind most-perfect",
        "5 --kind pandiagonal",
        "5 --kind pandiagonal,associative",
        "3 --kind semi --values 1..12",
        "puzzles/hexagon.json",
        "puzzles/star.json",
        "puzzles/cube.json",
        "puzzles/rectangle.json",
    ] {
        let listed = durer(&format!("list {arguments} --format json"), "")
            .out
            .lines()
            .count();
        assert!(
            listed > 0 && counted(arguments, "total") == listed.to_string(),
            "{arguments}"
        );
    }
    assert_eq!(counted("puzzles/hexagon.json", "total"), "12");
}

#[test]
fn empty_and_senseless_kinds_say_why() {
    assert!(
        durer("solve 6 --kind pandiagonal", "")
            .out
            .contains("parity")
    );
    assert_eq!(durer("construct 10 --kind associative", "").status, 1);
    for command in ["count", "construct"] {
        let run = durer(&format!("{command} 5 --kind franklin"), "");
        assert!(
            run.status == 2 && run.err.contains("even order"),
            "{}",
            run.err
        );
    }
}
