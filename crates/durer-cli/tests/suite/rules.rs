//! What the command says of the rules that it assumed, and totals in every job.

use serde_json::json;

use crate::common::{Run, durer};

const TOTALS: &str = "--row-sums 14,10,21 --column-sums 12,13,20";

#[test]
fn a_result_names_the_rules_only_if_they_were_not_stated() {
    let grid = "8 ? 6\n? 5 ?\n4 ? ?";
    for command in ["solve", "count", "explain"] {
        assert!(
            durer(command, grid)
                .out
                .contains("Using 1 to 9, each once.")
        );
        let stated = durer(&format!("{command} --values 1..9"), grid);
        assert!(!stated.out.contains("Using"), "{}", stated.out);
    }
    let read = durer(
        "solve",
        &format!("Each line adds up to 15.\n{}", grid.replace('?', "x")),
    );
    assert!(
        read.out
            .contains("with the line sum 15, with x as a blank."),
        "{}",
        read.out
    );
}

#[test]
fn the_one_solution_in_any_numbers_goes_beside_a_verdict_that_rests_on_an_assumption() {
    let grid = "2 9 ? / ? 6 ? / ? ? ?";
    let assumed = durer("solve --format json", grid).json();
    assert_eq!(assumed["status"], "none");
    assert_eq!(
        assumed["in_any_numbers"],
        json!([[2, 9, 7], [11, 6, 1], [5, 3, 10]])
    );
    for (arguments, grid) in [("--values 1..9", grid), ("", "? ? ? / ? 6 ? / ? ? ?")] {
        let result = durer(&format!("solve --format json {arguments}"), grid).json();
        assert!(result["status"] == "none" && result["in_any_numbers"].is_null());
    }
}

#[test]
fn every_job_settles_a_puzzle_in_letters_as_solve_does() {
    let grid = "k+17 ? k+11\n? k+4 ?\n? ? ?";
    for command in ["solve", "count", "explain"] {
        let result = durer(&format!("{command} --format json"), grid).json();
        assert_eq!(result["status"], "infinite", "{command}");
    }
    let listed = durer("list --format plain", "x+17 2x x+11\n? 14 ?\n? ? 1");
    assert_eq!(
        listed.out,
        durer("solve --format plain", "x+17 2x x+11\n? 14 ?\n? ? 1").out
    );
}

#[test]
fn totals_are_printed_in_the_margins_and_read_back() {
    for (format, reading) in [
        ("text", ""),
        ("csv", "--totals"),
        ("json", ""),
        ("plain", TOTALS),
    ] {
        let solved = durer(&format!("solve 3 {TOTALS} --format {format}"), "");
        let checked = durer(&format!("check --format json {reading}"), &solved.out).json();
        assert_eq!(checked["valid"], true, "{}", solved.out);
    }
    let generated = durer(&format!("generate 3 {TOTALS} --seed 1"), "").out;
    assert_eq!(durer("count --format plain", &generated).out, "1\n");
    let sheet = durer("worksheet --format latex", &generated).out;
    assert!(
        sheet.contains("{$21$}") && sheet.contains("margin"),
        "{sheet}"
    );
    let rectangle = durer(
        "list 2x4 --row-sums 15,21 --column-sums 9,?,9,9 --limit 1",
        "",
    )
    .out;
    assert!(
        durer("check", &rectangle).out.starts_with("Valid"),
        "{rectangle}"
    );
    assert!(
        durer(&format!("construct 3 {TOTALS}"), "")
            .err
            .contains("`durer solve`")
    );
}

#[test]
fn values_come_from_a_list_or_a_b_file_however_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("values.txt");
    let primes = [5, 17, 29, 47, 59, 71, 89, 101, 113];
    let b_file = String::from_iter(
        (1..)
            .zip(primes)
            .map(|(index, it)| format!("{index} {it}\r\n")),
    );
    let column = String::from_iter(primes.map(|it| format!("{it}\n")));
    for text in [
        format!("\u{feff}# A sequence\r\n{b_file}\r\n"),
        column,
        "5, 17, 29,\n47, 59, 71 # the middle\n89, 101, 113".to_owned(),
    ] {
        std::fs::write(&path, &text).unwrap();
        let run = durer(
            &format!("solve 3 --values @{} --format json", path.display()),
            "",
        );
        assert_eq!(run.json()["rules"]["values"], json!(primes), "{text}");
    }
    // A puzzle may come from anywhere, so it never names a file.
    let named = durer("solve", &format!("values: @{}\n3", path.display()));
    assert!(
        named.status == 2 && named.err.contains("only the option"),
        "{}",
        named.err
    );
}

#[test]
fn a_union_is_named_in_the_result_and_reads_back() {
    let solved = durer("solve 3 --values 1,primes --sum min --format json", "").json();
    assert_eq!(solved["rules"]["values"], "1,primes");
    assert_eq!(
        (&solved["sum"], &solved["bound"]),
        (&json!(111), &json!(111))
    );
    let grid = json!({ "grid": solved["solution"], "rules": solved["rules"] });
    assert_eq!(durer("check", &grid.to_string()).status, 0);
    let bounded = durer("solve 3 --values 1,2,squares:1..50 --format json", "").json();
    assert_eq!(
        bounded["rules"]["values"],
        json!([1, 2, 4, 9, 16, 25, 36, 49])
    );
}

#[test]
fn a_product_on_another_shape_is_refused_in_the_words_that_the_user_gave() {
    for arguments in ["triangle:3 --product 24", "star:6 --product min"] {
        let Run { status, err, .. } = durer(&format!("solve {arguments}"), "");
        assert!(status == 2 && err.contains("products apply to"), "{err}");
    }
}
