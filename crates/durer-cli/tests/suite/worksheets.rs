//! Sets of new puzzles, and sheets of the user's own.

use std::collections::HashSet;

use crate::common::durer;
use durer_formats::job::Preset;
use serde_json::Value as Json;

fn generated(arguments: &str) -> Vec<Json> {
    let run = durer(&format!("generate {arguments} --seed 1 --format json"), "");
    assert_eq!(run.status, 0, "{arguments}: {}", run.err);
    run.out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn shown(puzzle: &Json) -> Vec<&Json> {
    let rows = puzzle["puzzle"].as_array().unwrap().iter();
    let cells = rows.flat_map(|row| {
        row.as_array()
            .map_or(std::slice::from_ref(row), Vec::as_slice)
    });
    cells.filter(|cell| !cell.is_null()).collect()
}

/// The puzzle reads back with its one solution and its difficulty.
fn assert_sound(puzzle: &Json) {
    let explained = durer("explain --format json", &puzzle.to_string()).json();
    assert_eq!(explained["status"], "unique", "{puzzle}");
    assert_eq!(explained["solution"], puzzle["solution"]);
    assert_eq!(explained["difficulty"], puzzle["difficulty"], "{puzzle}");
}

#[test]
fn mixed_difficulties_come_easiest_first() {
    let puzzles = generated("4 --count 5 --difficulty hard,easy,medium");
    let difficulties: Vec<&Json> = puzzles.iter().map(|it| &it["difficulty"]).collect();
    assert_eq!(difficulties, ["easy", "easy", "medium", "medium", "hard"]);
    assert_eq!(
        durer("generate 4 --count 1 --difficulty easy,hard", "").status,
        2
    );
}

#[test]
fn a_set_number_of_clues_is_exact() {
    for (arguments, clues) in [
        ("3", 2),
        ("3", 7),
        ("4", 10),
        ("4 --difficulty medium", 8),
        ("4 --algebra", 9),
        ("star:6", 7),
    ] {
        for puzzle in generated(&format!("{arguments} --clues {clues} --count 3")) {
            assert_eq!(shown(&puzzle).len(), clues);
            assert_sound(&puzzle);
        }
    }
    assert_eq!(durer("generate 3 --clues 1", "").status, 1);
    assert_eq!(durer("generate 3 --clues 9", "").status, 2);
}

#[test]
fn an_algebra_puzzle_needs_an_equation() {
    for arguments in ["3", "3 --values any", "3 --values 1..40", "4", "3x5"] {
        for puzzle in generated(&format!("{arguments} --algebra --count 3 --steps")) {
            assert_sound(&puzzle);
            let steps = puzzle["steps"].as_array().unwrap();
            assert!(steps.iter().any(|step| step["technique"] == "algebra"));
        }
    }
}

#[test]
fn answers_repeat_only_once_all_are_used() {
    let puzzles = generated("3 --count 10");
    let different = |count: usize| {
        let answers = puzzles[..count].iter().map(|it| it["solution"].to_string());
        answers.collect::<HashSet<_>>().len()
    };
    assert_eq!((different(8), puzzles.len()), (8, 10));
}

#[test]
fn a_pool_with_negatives_shows_one_in_each_puzzle() {
    for values in ["-4..4", "-2..60", "-5..", "-6..30:3"] {
        for puzzle in generated(&format!("3 --values {values} --count 6")) {
            assert!(
                shown(&puzzle).iter().any(|clue| clue.as_i64() < Some(0)),
                "{puzzle}"
            );
        }
    }
}

#[test]
fn new_pools_give_sound_puzzles_and_print_in_their_short_form() {
    for values in ["2..30:2", "primes", "consecutive"] {
        for puzzle in generated(&format!("3 --values {values} --count 2")) {
            assert_eq!(puzzle["rules"]["values"], values);
            assert_sound(&puzzle);
        }
    }
}

#[test]
fn a_sheet_has_each_puzzles_own_rules_and_its_worked_answer() {
    let own = "title: <b>\\x%\n8 ? ? / ? 5 7 / ? ? ?\n\nsum: 39\nx+5 x-2 2x / ? ? ? / ? ? ?";
    for (format, title) in [
        ("html", "&lt;b&gt;"),
        ("latex", r"$<$b$>${}$\backslash$x\%"),
    ] {
        let run = durer(&format!("worksheet --steps --format {format}"), own);
        assert_eq!(run.status, 0);
        for part in [
            title,
            "add up to 15",
            "add up to 39",
            "The line sum is 39.",
            "so x = 9",
        ] {
            assert!(run.out.contains(part), "{part}: {}", run.out);
        }
    }
    assert_eq!(durer("worksheet", "8 8 ? / ? ? ? / ? ? ?").status, 1);
    let broken = durer("worksheet puzzles/durer.txt -", "8 1 6 / 3 5 / 4 9 2");
    assert_eq!((broken.status, broken.out.as_str()), (2, ""));
}

#[test]
fn no_format_drops_the_steps_silently() {
    for format in ["text", "plain", "json", "csv", "latex", "svg", "html"] {
        let run = durer(
            &format!("generate 3 --steps --seed 1 --format {format}"),
            "",
        );
        assert!(run.out.contains("so cell (") || run.status == 2, "{format}");
        let run = durer(&format!("explain puzzles/durer.txt --format {format}"), "");
        assert!(run.out.contains("so cell (") || run.err.contains("steps") || run.status == 2);
    }
}

#[test]
fn help_offers_only_the_formats_that_a_command_takes() {
    for (command, formats) in [
        ("count", "text, plain, json]"),
        ("worksheet", "html, latex]"),
    ] {
        let help = durer(&format!("{command} --help"), "").out;
        let help = Vec::from_iter(help.split_whitespace()).join(" ");
        assert!(
            help.contains(&format!("[possible values: {formats}")),
            "{help}"
        );
    }
}

#[test]
fn an_answer_says_so_if_it_is_in_any_numbers() {
    let run = durer("worksheet --format html", "x+50 x ? / ? ? ? / ? ? ?");
    assert!(
        run.out.contains("the values may be any numbers"),
        "{}",
        run.out
    );
}

#[test]
fn each_preset_makes_sound_puzzles() {
    for preset in Preset::ALL {
        let puzzles = generated(&format!("--preset {preset}"));
        assert_eq!(puzzles.len(), preset.options().count, "{preset}");
        puzzles.iter().for_each(assert_sound);
    }
    assert_eq!(generated("--preset stars --count 2").len(), 2);
}

#[test]
fn an_open_puzzle_says_how_many_solutions_it_has() {
    for arguments in [
        "3",
        "3 --clues 1",
        "4 --clues 4",
        "triangle:4",
        "--preset first-sums",
        "--preset algebra",
    ] {
        for puzzle in generated(&format!("{arguments} --allow-multiple --count 3")) {
            let counted = durer("count --strategy forced --format json", &puzzle.to_string());
            assert_eq!(counted.json()["total"], puzzle["solutions"], "{puzzle}");
            assert!(arguments.contains("clues") || puzzle["solutions"] != "1");
        }
    }
}

#[test]
fn a_sheet_has_what_is_asked_for() {
    let puzzle = "values: -4..4\n-1 ? ? / ? 0 -4 / ? ? ?";
    let usual = durer("worksheet", puzzle).out;
    assert!(usual.contains(">−4<") && usual.contains("answers") && usual.contains("Total"));
    let banked = durer("worksheet --bank --no-answers", puzzle).out;
    assert!(banked.contains("<span>−3</span>") && !banked.contains("answers"));
    let algebra = durer("generate --preset algebra --format html", "").out;
    assert!(algebra.contains("What is x?") && algebra.contains("x = <b>"));
}
