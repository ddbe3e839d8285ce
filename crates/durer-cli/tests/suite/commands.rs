//! The commands, as a script would use them.

use std::io::Read;
use std::process::Stdio;

use crate::common::{command, durer, root};
use serde_json::json;

const DURER: &str = "16\u{a0}? \u{a0}?  13\n\n?  ?  11 ?\n\n9  ?  ?  *\n\n?  15 ?  1\n";

#[test]
fn the_pasted_contest_puzzle_is_solved() {
    assert_eq!(durer("solve --marked", DURER).out, "12\n");
    let result = durer("solve --format json", DURER).json();
    assert_eq!(
        (&result["status"], &result["marked"]),
        (&json!("unique"), &json!({"*": 12}))
    );
}

/// Each strategy, and the most blanks with which it is sure to finish soon.
const REACH: [(&str, usize); 6] = [
    ("none", 10),
    ("line", 12),
    ("bounds", 12),
    ("forced", ANY_PUZZLE),
    ("support", ANY_PUZZLE),
    ("auto", ANY_PUZZLE),
];
const ANY_PUZZLE: usize = 99;

#[test]
fn every_strategy_gives_each_shipped_puzzle_its_verdict() {
    let mut tried = 0;
    for file in std::fs::read_dir(root().join("puzzles")).unwrap() {
        let file = file.unwrap();
        let name = file.file_name().into_string().unwrap();
        let Some(stem) = name.strip_suffix(".txt") else {
            continue;
        };
        let verdict = stem
            .split_once('-')
            .map_or("unique", |(_, verdict)| verdict);
        let text = std::fs::read_to_string(file.path()).unwrap();
        let blanks = text.matches(" ?").count();
        for (strategy, most_blanks) in REACH {
            // The weak levels cannot finish the hard puzzles, but must not contradict the others.
            let is_capped = blanks > most_blanks;
            let limit = if is_capped { "--time-limit 0.2" } else { "" };
            let options = format!("--strategy {strategy} --format json {limit}");
            let run = durer(&format!("solve puzzles/{name} {options}"), "");
            let result = run.json();
            let status = result["status"].as_str().unwrap();
            let unfinished = match status {
                "stopped" => is_capped,
                "solved" => verdict != "none",
                _ => false,
            };
            let is_excused = unfinished && most_blanks < ANY_PUZZLE;
            assert!(
                status == verdict || is_excused,
                "{name} by {strategy}: {status}"
            );
            if !result["solution"].is_null() {
                assert_eq!(durer("check", &run.out).status, 0, "{name} by {strategy}");
            }
            tried += 1;
        }
    }
    assert!(tried >= REACH.len() * 13);
}

#[test]
fn bad_input_names_the_file_the_line_and_the_cause() {
    for (arguments, input, parts) in [
        ("solve missing.txt", "", ["missing.txt", "cannot read"]),
        (
            "solve",
            "8 ? ?\n? ?\n? ? ?\n",
            ["standard input, line 2", "has 2 cells"],
        ),
        ("solve", "8 ? ?\n? ? ?\n? foo ?\n", ["line 3", "`foo`"]),
        ("solve 3001", "", ["order", "3,000"]),
        ("count 6", "", ["out of reach", "published"]),
        ("count 3 --values 1..", "", ["no upper bound", "--sum"]),
        (
            "list --distinct",
            "8 ? ? / ? ? ? / ? ? ?",
            ["--distinct", "clues"],
        ),
        (
            "check",
            "8 1 6 / 3 ? 7 / 4 9 2",
            ["row 2, column 2", "full grid"],
        ),
    ] {
        let run = durer(arguments, input);
        assert!(
            run.status == 2 && parts.iter().all(|part| run.err.contains(part)),
            "{arguments}: {}",
            run.err
        );
    }
}

#[test]
fn no_solution_comes_with_the_simplest_reason() {
    for (arguments, input, reason) in [
        ("", "8 ? ? / ? ? 8 / ? ? ?", "8 stands in two cells"),
        ("", "1 2 ? / ? ? ? / ? ? ?", "row 1 cannot reach the sum 15"),
        ("", "1 2 3 / ? ? ? / ? ? ?", "row 1 adds up to 6, not 15"),
        (
            "--sum 18",
            ",,5\n,8,\n,,9",
            "the centre 8 forces the sum 24, not 18",
        ),
        (
            "--values 1..16 --sum 64",
            "4",
            "the values force the sum 34, not 64",
        ),
        ("", "1 ? ? / ? ? ? / ? ? ?", "--values any"),
        ("", "0 1 2 / 0 0 0 / 0 0 0", "0 was read as a blank"),
        ("--values 1.. --sum 64", "5", "at least 65, not 64"),
        ("--values 1..", "? ? ? / ? ? ? / ? ? 1", "cannot be met"),
        ("--values 0..8", "7 0 0 / 0 4 0 / 0 8 0", "--blank 0"),
        ("", "? ? 9 / ? ? ? / ? ? ?", "a complete search"),
    ] {
        let run = durer(&format!("solve {arguments}"), input);
        assert!(
            run.status == 1 && run.out.contains(reason),
            "{input}: {}",
            run.out
        );
    }
}

#[test]
fn answers_keep_the_style_of_the_question() {
    let letters = durer(
        "solve",
        "1,6 0,2 0,3 1,3\n0,5 1,1 1 0,8\n0,9 0,7 s t\n0,4 1,4 u v",
    )
    .out;
    assert!(
        letters.contains("s = 0,6") && letters.contains("t = 1,2"),
        "{letters}"
    );
    assert_eq!(
        durer("solve --marked --sum 1", "3/8 * ? / ? ? 1/4 / ? ? ?").out,
        "1/6\n"
    );
    assert_eq!(
        durer("solve --marked", "2x+2 1 6 / x 5 ? / ? ? ?").out,
        "3\n"
    );
    assert!(
        durer("solve", "x+y ? ? / ? 5 ? / ? 9 2")
            .out
            .contains("x+y = 8")
    );
}

#[test]
fn a_stopped_count_has_no_total() {
    let run = durer("count 5 --strategy line --time-limit 0.1 --format json", "");
    assert_eq!(
        (run.status, &run.json()["status"], &run.json()["total"]),
        (3, &json!("stopped"), &json!(null))
    );
}

#[test]
fn a_batch_ends_with_its_highest_status() {
    let run = durer(
        "solve --format json",
        "3\n8 0 0\n0 0 0\n0 0 0\n\n2\n1 1\n0 0\n",
    );
    assert_eq!((run.status, run.out.lines().count()), (1, 2));
}

#[test]
fn a_closed_pipe_ends_a_list_quietly() {
    let mut child = command("list 5")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 100])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn check_names_the_faults_and_the_classes() {
    let good = durer(
        "check --format json",
        "16 3 2 13 / 5 10 11 8 / 9 6 7 12 / 4 15 14 1",
    )
    .json();
    assert_eq!(
        (&good["frenicle_index"], &good["dudeney_group"]),
        (&json!(175), &json!(3))
    );
    assert_eq!(good["kinds"], json!(["semi-magic", "magic", "associative"]));
    let bad = durer("check --format json", "8 1 6 / 3 5 7 / 4 9 9").json();
    assert_eq!(
        (&bad["repeated"], &bad["missing"]),
        (&json!([9]), &json!([2]))
    );
    assert_eq!(
        bad["bad_lines"][0],
        json!({"line": "row 3", "sum": 22, "wanted": 15})
    );
}

#[test]
fn steps_show_their_arithmetic() {
    let run = durer("explain", "16 3 ? 13 / 5 10 11 8 / 9 6 7 12 / 4 15 14 1");
    assert!(
        run.out
            .contains("Row 1 has 16, 3 and 13, so cell (1, 3) is 34 − 32 = 2."),
        "{}",
        run.out
    );
    assert!(
        durer("explain puzzles/order3-multiple.txt", "")
            .out
            .contains("Other choices give other solutions")
    );
    let none = durer("explain puzzles/order4-none.txt --format json", "");
    let result = none.json();
    let last_step = result["steps"].as_array().unwrap().last().unwrap();
    assert_eq!(none.status, 1);
    assert_eq!(last_step["technique"], "contradiction");
}

#[test]
fn generated_puzzles_read_back_with_their_rules() {
    let arguments = "generate 3 --values -4..4 --count 3 --difficulty medium --seed 1";
    for format in ["text", "json"] {
        let made = durer(&format!("{arguments} --format {format}"), "").out;
        let solved = durer("solve --format json", &made).out;
        assert_eq!(solved.matches("\"unique\"").count(), 3, "{made}");
    }
}

#[test]
fn a_users_text_stays_text() {
    let sheet = durer("generate 3 --format html --title <script>&\"", "").out;
    assert!(sheet.contains("&lt;script&gt;&amp;&quot;") && !sheet.contains("<script"));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("=<b>"), "3").unwrap();
    let bench = |format: &str| {
        let mut command = command(&format!("bench =<b> --strategies auto --format {format}"));
        let output = command.current_dir(folder.path()).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    assert!(bench("svg").contains("=&lt;b&gt;"));
    assert!(bench("csv").contains("\"'=<b>\""));
}

#[test]
fn several_grids_make_one_picture() {
    let picture = durer("list 3 --format svg", "").out;
    assert_eq!(picture.matches("<svg").count(), 1);
    assert_eq!(picture.matches("<rect").count(), 72);
    // Eight grids of 148 pixels, and seven gaps of 24.
    let opening = picture.lines().next().unwrap();
    assert!(opening.ends_with("width=\"148\" height=\"1352\">"));
    assert!(picture.ends_with("</g>\n</svg>\n"));
}

/// The texts of a picture, as an XML parser finds them.
fn texts(arguments: &str, input: &str) -> Vec<String> {
    let picture = durer(&format!("{arguments} --format svg"), input).out;
    let document = roxmltree::Document::parse(&picture).expect(arguments);
    let name = document.root_element().tag_name();
    assert_eq!(name, ("http://www.w3.org/2000/svg", "svg").into());
    let texts = document
        .descendants()
        .filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap().to_owned()).collect()
}

#[test]
fn every_picture_is_well_formed_xml() {
    assert_eq!(texts("construct 3", "").concat(), "816357492");
    assert_eq!(texts("list 3", "").len(), 8 * 9);
    assert_eq!(texts("solve puzzles/hexagon.json", "").len(), 19);
    // A fraction is two texts, after a true minus sign.
    assert_eq!(texts("solve", "-1/2 ? / ? ?"), ["−", "1", "2"].repeat(4));
    assert!(!texts("generate 3 --count 2 --seed 1", "").contains(&"?".to_owned()));
    assert!(texts("bench 3 --strategies auto", "").contains(&"order 3".to_owned()));
}

#[test]
fn a_figure_reads_back_from_its_own_text_and_json() {
    let triangle = r#"{"cells": 9, "lines": [[0, 1, 2, 3], [3, 4, 5, 6], [6, 7, 8, 0]],
        "layout": [[0], [8, 1], [7, null, 2], [6, 5, 4, 3]]}"#;
    let shipped = |name: &str| std::fs::read_to_string(root().join("puzzles").join(name)).unwrap();
    for figure in [
        triangle.to_owned(),
        shipped("rectangle.json"),
        shipped("star.json"),
    ] {
        let made = durer("generate --seed 1 --format json", &figure).json();
        for format in ["text", "json"] {
            let puzzle = durer(&format!("generate --seed 1 --format {format}"), &figure).out;
            let solved = durer("solve --format json", &puzzle).json();
            assert_eq!(solved["status"], "unique");
            for field in ["solution", "lines", "layout"] {
                assert_eq!(solved[field], made[field], "{solved}");
            }
            for (command, grids) in [("solve", 1), ("list --limit 3", 3)] {
                let printed = durer(&format!("{command} --format {format}"), &figure).out;
                assert_eq!(
                    durer("check --format plain", &printed).out,
                    "valid\n".repeat(grids),
                    "{printed}"
                );
            }
        }
    }
}

#[test]
fn an_order_is_read_in_any_encoding() {
    let output = assert_cmd::Command::from_std(command("construct --format plain"))
        .write_stdin(*b"\xff\xfe3\0\n\0")
        .output();
    assert_eq!(output.unwrap().stdout, b"8 1 6\n3 5 7\n4 9 2\n");
}

#[test]
fn an_example_near_the_limit_stays_inside_it() {
    let puzzle = "values: any\nsum: 462000000000000\nkind: most-perfect\n\
        ? ? ? ?\n\
        ? ? ? 294000000000000\n\
        -y+252000000000001/2 3x+y+406000000000017/2 x+y ?\n\
        2y+3x+196000000000008 -63000000000000 ? ?\n";
    let run = durer("solve --format json", puzzle);
    assert_eq!(run.json()["status"], "infinite", "{}", run.out);
}

#[test]
fn a_random_list_needs_a_limit_and_follows_its_seed() {
    assert_eq!(durer("list 4 --random", "").status, 2);
    assert_eq!(durer("list 4 --random --sorted --limit 2", "").status, 2);
    let drawn = |options: &str| durer(&format!("list 4 --random {options}"), "").out;
    let longer = drawn("--limit 300 --seed 1 --threads 3");
    assert!(longer.starts_with(&drawn("--limit 5 --seed 1 --threads 1")));
    assert!(!longer.starts_with(&drawn("--limit 5 --seed 2")));
}

#[test]
fn a_marked_list_needs_marks_and_names_them_in_json() {
    assert_eq!(durer("list 3 --marked", "").status, 2);
    let listed = durer("list --marked --format json", "8 1 ? / ? ? * / ? x ?");
    assert_eq!(listed.json()["marked"].to_string(), r#"{"*":7,"x":9}"#);
}

#[test]
fn only_solve_seeks_an_extreme_sum_and_the_option_overrides_the_file() {
    let file = "values: 1..20\nsum: 15\n? ? ?\n? ? ?\n? ? ?\n";
    let greatest = durer("solve --sum MAX --format json", file).json();
    assert_eq!(greatest["sum"], 48);
    assert_eq!(greatest["optimal"], true);
    assert!(
        durer("solve --format json", file)
            .json()
            .get("optimal")
            .is_none()
    );

    let refused = durer("count --sum min", file);
    assert_eq!(refused.status, 2);
    assert!(refused.err.contains("only solve takes"), "{}", refused.err);
}

#[test]
fn a_stated_shape_is_never_ignored() {
    for puzzle in ["3", "star:6", "-"] {
        let run = durer(&format!("count {puzzle} --shape hexagon"), r#"{"n": 3}"#);
        assert!(
            run.status == 2 && run.err.contains("hexagon:3"),
            "{}",
            run.err
        );
    }
    let rows = r#"{"grid": [[1, null, null], [null, null, null]]}"#;
    assert_eq!(
        durer("count --shape rectangle --format plain", rows).out,
        "0\n"
    );
}

#[test]
fn a_command_takes_and_shows_only_the_options_that_it_uses() {
    for (command, option, value) in [
        ("merge run", "--kind", "pandiagonal"),
        ("construct 3", "--repeats", ""),
        ("explain 3", "--strategy", "bounds"),
        ("estimate 5", "--strategy", "auto+only=plan"),
        ("man", "--blank", "0"),
    ] {
        for arguments in [
            format!("{command} {option} {value}"),
            format!("{option} {value} {command}"),
        ] {
            let run = durer(&arguments, "");
            assert_eq!((run.status, run.out.as_str()), (2, ""), "{arguments}");
            assert!(
                run.err.contains(&format!("does not use {option}")),
                "{}",
                run.err
            );
        }
        assert!(!durer(&format!("{command} --help"), "").out.contains(option));
    }
    let general = "--threads 1 --time-limit 60 --seed 1 --format plain --verbose";
    assert_eq!(durer(&format!("construct 3 {general}"), "").status, 0);
    assert_eq!(durer("--kind semi count 3 --format plain", "").out, "72\n");
}
