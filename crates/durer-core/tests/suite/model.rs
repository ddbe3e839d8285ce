//! The model as a caller sees it: its text, its JSON, its builders and its lines.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use durer_core::{
    Control, Difficulty, Error, Formula, Kind, LineName, LineSum, Puzzle, Reason, Rules, Shape,
    Value, Values, explain,
};
use serde_json::json;

fn value(text: &str) -> Value {
    text.parse().unwrap()
}

fn assert_reads_back<T: FromStr<Err = Error> + Display>(texts: &[&str]) {
    for text in texts {
        assert_eq!(text.parse::<T>().unwrap().to_string(), *text);
    }
}

fn assert_invalid<T: FromStr<Err = Error> + Debug>(texts: &[&str]) {
    for text in texts {
        let result = text.parse::<T>();
        assert!(
            matches!(result, Err(Error::Invalid(_))),
            "{text}: {result:?}"
        );
    }
}

#[test]
fn values_and_pools_read_back() {
    assert_reads_back::<Value>(&["0", "-12", "3/8", "-9223372036854775808"]);
    assert_eq!(value("-0.375"), value(" -6/16 "));
    assert_eq!(value("3/8").to_f64(), 0.375);
    assert_invalid::<Value>(&["", "x", "1/0", "1/-2", "1.", ".-5", "9223372036854775808"]);

    assert_reads_back::<Values>(&["normal", "any", "-4..4", "1..", "31,37,41", "1/2"]);
    assert_invalid::<Values>(&["", "..9", "1..x", "1,,2", "1/2..3"]);
    assert_eq!(Values::from(1..), Values::From(1));
}

#[test]
fn each_kind_and_difficulty_has_one_name() {
    for &kind in Kind::ALL {
        assert_reads_back::<Kind>(&[kind.name()]);
        assert_eq!(json!(kind), kind.name());
    }
    for &difficulty in Difficulty::ALL {
        assert_reads_back::<Difficulty>(&[difficulty.name()]);
        assert_eq!(json!(difficulty), difficulty.name());
    }
    assert_invalid::<Kind>(&["magic"]);
    assert_invalid::<Difficulty>(&[""]);
}

#[test]
fn a_normal_square_reads_back() {
    assert_reads_back::<Puzzle>(&["?", "16  ?  ? 13\n ?  ? 11  ?\n 9  ?  ?  ?\n ? 15  ?  1"]);
    let puzzle = Puzzle::normal(&[8, 0, 6, 0, 5, 0, 4, 0, 0]);
    assert_eq!("\n8 ? 6\r\n* 5 0 / 4 ? ?\n".parse(), puzzle);
    assert_eq!(" 5\n".parse(), Puzzle::empty(5, Rules::default()));
    assert_invalid::<Puzzle>(&["", "0", "1 2 3 4", "1 2 / 3", "1 2 / 3 x"]);
}

#[test]
fn formulas_are_written_as_a_person_would() {
    let text = |x: &str, y: &str, constant: &str| {
        let terms = vec![("x".to_owned(), value(x)), ("y".to_owned(), value(y))];
        let constant = value(constant);
        Formula { terms, constant }.to_string()
    };
    assert_eq!(text("2", "-1/3", "1"), "2x - y/3 + 1");
    assert_eq!(text("0", "-1", "-3/2"), "-y - 3/2");
    assert_eq!(text("0", "0", "0"), "0");
}

#[test]
fn the_json_is_stable() {
    let pool: Values = "1/2,1".parse().unwrap();
    let rules = Rules::default()
        .values(pool)
        .repeats(true)
        .sum(1)
        .kind(Kind::Semi);
    assert_eq!(
        json!(Puzzle::empty(1, rules).unwrap()),
        json!({
            "shape": {"cells": 1, "order": 1},
            "clues": [null],
            "formulas": [],
            "rules": {"values": ["1/2", 1], "repeats": true, "sum": 1, "kind": ["semi"]},
        })
    );
    let reason = Reason::Indivisible {
        line: LineName::Row(0),
        wanted: value("17/2"),
    };
    assert_eq!(
        json!(reason),
        json!({"indivisible": {"line": {"row": 0}, "wanted": "17/2"}})
    );

    let puzzle: Puzzle = "8 1 6 / 3 5 7 / 4 9 ?".parse().unwrap();
    assert_eq!(
        json!(explain(&puzzle, &Control::default()).unwrap().steps[1]),
        json!({
            "finds": [{"cell": 8}, 2],
            "technique": {"last-cell": {"line": {"row": 2}, "known": [4, 9], "wanted": 15}},
        })
    );
}

#[test]
fn lines_name_their_cells() {
    let rules = Rules::default()
        .kind(Kind::Franklin)
        .kind(Kind::Pandiagonal);
    let puzzle = Puzzle::empty(4, rules).unwrap();
    let cells = |name| puzzle.cells_of(name).unwrap();
    assert_eq!(cells(LineName::Rising(0)), [0, 7, 10, 13]);
    assert_eq!(cells(LineName::Block(15)), [15, 12, 3, 0]);
    assert_eq!(cells(LineName::Bent(4, 1)), [4, 1, 2, 7]);
    assert_eq!(cells(LineName::Corners), [0, 3, 12, 15]);
    assert_eq!(cells(LineName::Middle), [5, 6, 9, 10]);
    assert_eq!(puzzle.cells_of(LineName::Row(4)), None);
    assert_eq!(puzzle.cells_of(LineName::Pair(0, 16)), None);

    let half = puzzle
        .lines()
        .find(|line| line.name() == LineName::Half(2, 3));
    assert_eq!(half.unwrap().sum(), LineSum::Share(value("1/2")));
}

#[test]
fn a_figure_has_its_own_lines() {
    let sums = vec![3.into(), 5.into()];
    let shape = Shape::figure(3, vec![vec![0, 1], vec![2, 1]], Some(sums)).unwrap();
    let puzzle = Puzzle::new(shape, vec![None; 3], Rules::default()).unwrap();
    let last = puzzle.lines().last().unwrap();
    assert_eq!(last.sum(), LineSum::Fixed(5.into()));
    assert_eq!(puzzle.cells_of(last.name()), Some(vec![2, 1]));
    assert_eq!(puzzle.cells_of(LineName::Corners), None);
}
