//! Puzzles in letters: their general solutions, their steps and their check.

use durer_core::{
    Control, Formula, Solved, Technique, Unknown, Value, check_formulas, explain, general_solution,
    solve,
};
use durer_formats::{Entry, Format, Printer, ReadOptions, read};
use proptest::prelude::*;

fn entry(text: &str) -> Entry {
    text.parse().unwrap()
}

fn general(text: &str) -> Vec<String> {
    let entry = entry(text);
    let general = general_solution(&entry.puzzle, &Control::default())
        .unwrap()
        .unwrap();
    general
        .cells
        .unwrap()
        .iter()
        .map(|cell| entry.show_formula(cell))
        .collect()
}

fn explained(text: &str, width: Option<usize>) -> String {
    let entry = entry(text);
    let explanation = explain(&entry.puzzle, &Control::default()).unwrap();
    let mut printed = Vec::new();
    let mut printer = Printer::new(&mut printed, Format::Text, false).width(width);
    printer.explained(&entry, &explanation, "", 0.0).unwrap();
    String::from_utf8(printed).unwrap()
}

#[test]
fn the_general_solution_invents_a_letter_only_where_it_must() {
    assert_eq!(general("k+17 ? k+11 / ? k+4 ? / ? ? ?")[1], "k-16");
    assert_eq!(general("a+b ? a+c / ? a ? / ? ? ?")[1], "a-b-c");
    assert_eq!(general("? ? ? / ? 2a ? / ? ? ?")[6..], ["6a-b-c", "b", "c"]);
    // The later of two letters that depend on each other gives way.
    assert_eq!(general("x y 6 / ? 5 ? / ? ? ?")[..2], ["x", "9-x"]);
}

#[test]
fn only_algebra_that_states_no_values_falls_back_on_any_numbers() {
    for (text, falls_back) in [
        ("k+17 ? k+11 / ? k+4 ? / ? ? ?", true),
        ("values: 1..9\nk+17 ? k+11 / ? k+4 ? / ? ? ?", false),
        ("x+3 x-4 x+1 / ? x ? / ? ? ?", false),
        ("1 ? ? / ? ? x / ? ? ?", false),
    ] {
        let entry = entry(text);
        let outcome = solve(&entry.puzzle, &Control::default()).unwrap().outcome;
        assert_eq!(
            entry.in_any_numbers(&outcome).is_some(),
            falls_back,
            "{text}"
        );
    }
}

#[test]
fn steps_read_as_a_teacher_writes_them() {
    for (text, phrase) in [
        (
            "sum: 39\nx+5 x-2 2x / ? ? ? / ? ? ?",
            "That is 4x + 3 = 39, so x = 9.",
        ),
        (
            "values: any\nx+1 7 ? / ? ? 2x / ? ? 5",
            "That is x + 8 = 2x + 5, so x = 3.",
        ),
        (
            "values: any\nx+3 x-4 x+1 / ? x ? / ? ? ?",
            "cell (3, 2) is 3x − (2x − 4) = x + 4.",
        ),
        (
            "values: any\nx x+1 x+2 / x+3 ? ? / x+4 ? ?",
            "3x + 7 = 3x + 3, which is never true",
        ),
        (
            "? ? 4 / ? ? ? / ? 7 ?",
            "2. In every magic square of order 3, the centre",
        ),
        ("1½ ? ? / ? 2¼ ? / 1⅓ ? ?", "6¾ − 2⅚ = 3¹¹⁄₁₂"),
    ] {
        let printed = explained(text, None);
        assert!(printed.contains(phrase), "{printed}");
    }
}

#[test]
fn wrapping_keeps_every_word_whole() {
    let text = "16 ? ? 13 / ? ? 11 ? / 9 ? ? * / ? 15 ? 1";
    let (wide, narrow) = (explained(text, None), explained(text, Some(30)));
    assert!(narrow.lines().all(|line| line.chars().count() <= 30));
    assert!(wide.split_whitespace().eq(narrow.split_whitespace()));
}

#[test]
fn a_square_of_formulas_must_add_up_for_every_value() {
    let judged = |text: &str| {
        let entries = read("test", text.as_bytes(), &ReadOptions::default().full(true));
        entries.map(|entries| check_formulas(&entries[0].puzzle).unwrap())
    };
    let lucas = judged("a+b a-b-c a+c / a-b+c a a+b-c / a-c a+b+c a-b").unwrap();
    assert!(lucas.bad_lines.is_empty() && lucas.classes.magic);
    assert_eq!(lucas.sum.unwrap().to_string(), "3a");
    assert_eq!(judged("2x 1 6 / 3 5 7 / 4 9 2").unwrap().bad_lines.len(), 3);
    assert!(judged("x+1 1 6 / 3 ? 7 / 4 9 2").is_err());
    assert!(judged("x 1 6 / 3 5 7 / 4 9 2").is_err());
}

fn evaluated(formula: &Formula, value_of: impl Fn(&str) -> Value) -> Value {
    let products = formula
        .terms
        .iter()
        .map(|(name, factor)| factor.checked_mul(value_of(name)).unwrap());
    products.fold(formula.constant, |total, product| {
        total.checked_add(product).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    /// A square of Lucas's form is hidden behind blanks and formulas in x and y.
    #[test]
    fn every_working_holds_in_a_planted_square(
        [a, b, c, x, y] in [-9..20i64, -9..9i64, -9..9i64, 1..9i64, 1..9i64],
        disguises in prop::collection::vec((0..5u8, 1..4i64, 0..2i64), 9),
        states_sum in any::<bool>(),
    ) {
        let grid = [a + b, a - b - c, a + c, a - b + c, a, a + b - c, a - c, a + b + c, a - b];
        let cell = |(value, &(kind, of_x, of_y)): (i64, &(u8, i64, i64))| match (kind, of_y) {
            (0, _) => value.to_string(),
            (1 | 2, 0) => format!("{of_x}x{:+}", value - of_x * x),
            (1, _) => format!("{of_x}x+y{:+}", value - of_x * x - y),
            _ => "?".to_owned(),
        };
        let cells: Vec<String> = grid.into_iter().zip(&disguises).map(cell).collect();
        let rows: Vec<String> = cells.chunks(3).map(|row| row.join(" ")).collect();
        let sum = if states_sum { format!("sum: {}\n", 3 * a) } else { String::new() };
        let entry = entry(&format!("values: any\n{sum}{}", rows.join("\n")));

        let letter = |name: &str| Value::from(if name == "x" { x } else { y });
        let planted = |unknown: &Unknown| match unknown {
            Unknown::Cell(cell) => grid[*cell].into(),
            Unknown::Letter(name) => letter(name),
            _ => Value::from(3 * a),
        };
        let explanation = explain(&entry.puzzle, &Control::default()).unwrap();
        prop_assert!(matches!(explanation.report.outcome, Solved::Found(_)));
        let mut workings = explanation.in_letters.clone();
        for step in &explanation.steps {
            let (unknown, value) = step.finds.as_ref().unwrap();
            prop_assert_eq!(*value, planted(unknown));
            prop_assert!(step.technique != Technique::Search);
            if let Technique::Algebra { workings: own } = &step.technique {
                workings.extend(own.iter().cloned());
            }
        }
        for working in &workings {
            let unknown = working.unknown.as_ref().unwrap();
            prop_assert_eq!(evaluated(&working.result, letter), planted(unknown));
        }
    }
}
