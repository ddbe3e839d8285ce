//! The figures round a result are right, and reach other programs as they are.

use crate::common::durer;

#[test]
fn json_has_an_integer_that_javascript_would_round_as_a_string() {
    let values = "--values 999999999999901..1000000000000000";
    let solved = durer(&format!("solve 10 {values} --first --format json"), "");
    assert_eq!(solved.json()["sum"], "9999999999999505");
    assert!(solved.json()["solution"][0][0].is_u64());
    assert_eq!(durer("check", &solved.out).status, 0);

    let seed = |seed: u64| {
        durer(&format!("generate 3 --seed {seed} --format json"), "").json()["seed"].clone()
    };
    assert_eq!(seed((1 << 53) - 1), 9_007_199_254_740_991_u64);
    assert_eq!(seed(1 << 53), "9007199254740992");
}

#[test]
fn a_fraction_in_csv_is_a_formula_and_reads_back_either_way() {
    let puzzle = "values: any\n-3/8 ? ? / ? 1/2 1 / ? ? ?";
    let csv = durer("solve --format csv", puzzle).out;
    assert_eq!(csv, "=-3/8,=11/4,=-7/8\n0,=1/2,1\n=15/8,=-7/4,=11/8\n");
    for text in [csv.clone(), csv.replace('=', "")] {
        let checked = durer("check --format json", &text).json();
        assert_eq!(
            (&checked["valid"], &checked["sum"]),
            (&true.into(), &"3/2".into())
        );
    }
}

#[test]
fn an_explanation_has_one_line_sum() {
    let text = durer("explain puzzles/order5-none.txt", "").out;
    let first_step = text.lines().find(|line| line.starts_with("1. ")).unwrap();
    assert!(first_step.ends_with("325 ÷ 5 = 65."), "{text}");
}

#[test]
fn a_list_that_finds_nothing_tells_its_true_nodes() {
    for order in ["", "--random --limit 1"] {
        let run = durer(&format!("list 4 --values primes:3..61 {order}"), "");
        let (_, figure) = run.err.split_once("a complete search of ").unwrap();
        let figure = figure.split(' ').next().unwrap().replace(',', "");
        assert!(figure.parse::<u64>().unwrap() > 100, "{}", run.err);
    }
    // Each run of values is ruled out before any node.
    let run = durer("list --values consecutive", "1 2 ? / ? ? ? / ? ? 3");
    assert!(run.err.contains("search found none"), "{}", run.err);
}

#[test]
fn samples_with_repeats_give_the_total_alone() {
    let rules = "cube:3 --values 0..60 --repeats --format json";
    let total: f64 = durer(&format!("count {rules}"), "").json()["total"]
        .as_str()
        .map(|total| total.parse().unwrap())
        .unwrap();
    let estimated = durer(&format!("estimate {rules} --samples 20000"), "").json();
    let miss = estimated["log10_total"].as_f64().unwrap() - total.log10();
    assert!(miss.abs() < 0.02, "{estimated}");
    assert!(estimated["log10_distinct"].is_null(), "{estimated}");
}
