//! Comparing strategies: `bench`, their settings, and `export`.

use crate::common::{command, durer};
use serde_json::json;

#[test]
fn bench_marks_capped_runs() {
    let run = durer(
        "bench 3 5 --strategies none --time-limit 2 --format json",
        "",
    );
    let capped = &run.json()["results"][1];
    assert_eq!(run.status, 0);
    assert_eq!(capped["status"], "stopped");
    assert_eq!(capped["solutions"], json!(null));

    let run = durer(
        "bench 3 --strategies bounds --time-limit 600 --format json",
        "",
    );
    assert_eq!(run.json()["results"][0]["solutions"], "8");
}

#[test]
fn bench_takes_a_folder_and_keeps_its_results_after_an_error() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("set/more")).unwrap();
    for (name, text) in [
        ("set/b.txt", "8 ? ? / ? ? ? / ? ? ?"),
        ("set/more/a.txt", "3"),
        ("set/.hidden", "3"),
        ("set/README", "These are two puzzles."),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut bench = command("bench missing set --strategies forced --node-limit 9999 --format csv");
    let output = bench.current_dir(folder.path()).output().unwrap();
    let (out, err) = (
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    );
    let solutions: Vec<&str> = out
        .lines()
        .map(|line| line.split(',').nth(3).unwrap())
        .collect();
    assert_eq!(solutions, ["solutions", "2", "8"]);
    assert!(err.contains("missing") && err.contains("README"), "{err}");
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn settings_reach_every_search_or_are_said_to_be_unused() {
    let first = |options: &str| durer(&format!("{options} --format plain"), "");
    let down = "--strategy bounds+value=down";
    assert!(first(&format!("solve 3 {down}")).out.starts_with("8 3 4"));
    assert!(first(&format!("list 3 {down}")).out.starts_with("8 3 4"));
    let sorted = first(&format!("list 3 --sorted {down}"));
    assert!(sorted.out.starts_with("2 7 6") && sorted.err.contains("without its settings"));
    let wrong = first("count 3 --strategy bounds+cell=nonsense");
    assert!(wrong.status == 2 && wrong.err.contains("fewest"));
}

#[test]
fn export_keeps_a_title_in_its_comment_and_refuses_an_endless_puzzle() {
    let puzzle = r#"{"title": "a\nconstraint false;", "order": 3}"#;
    let model = durer("export", puzzle).out;
    assert!(model.contains("constraint cell[1, 1] + cell[1, 2] + cell[1, 3] = 15; % row 1"));
    assert!(
        !model
            .lines()
            .any(|line| line.starts_with("constraint false"))
    );
    assert_eq!(durer("export 3 --values 1..", "").status, 2);
    assert_eq!(durer("export 3 --values any", "").status, 2);
}

#[test]
fn export_gives_a_strategys_search_to_minizinc_alone() {
    for (strategy, search) in [
        ("bounds", "(array1d(cell), input_order, indomain_min)"),
        ("line+cell=weighted+value=down", "dom_w_deg, indomain_max)"),
        (
            "none+cell=diagonals",
            "([cell[1, 1], cell[2, 2], cell[3, 3], cell[1, 3], ",
        ),
        ("auto", "solve satisfy;"),
    ] {
        let model = durer(&format!("export 3 --strategy {strategy}"), "").out;
        assert!(model.contains(search), "{model}");
    }
    assert_eq!(durer("export 3 --strategy line --format opb", "").status, 2);
}

#[test]
fn bench_shows_the_work_of_each_level_and_takes_any_method() {
    let options = "--strategies support,auto+only=support,auto+without=plan --time-limit 600";
    let run = durer(
        &format!("bench puzzles/durer.txt {options} --format json"),
        "",
    )
    .json();
    let deductions = [0, 1, 2].map(|index| run["results"][index]["deductions"].as_u64());
    assert_eq!(deductions, [Some(10), Some(10), None]);
    assert!(run["results"][2]["speed_up"].as_f64().unwrap() > 0.0);
}
