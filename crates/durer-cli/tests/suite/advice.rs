//! Every piece of advice is followed, and must lead where it says.

use crate::common::{Run, durer};

/// The arguments that the advice for this purpose says to pass.
fn advised(run: &Run, purpose: &str) -> String {
    let said = format!("{}{}", run.out, run.err);
    let (_, rest) = said
        .split_once(&format!("{purpose}, pass "))
        .unwrap_or_else(|| panic!("no `{purpose}` in {said}"));
    let clause = rest.split([';', '\n']).next().unwrap();
    let clause = clause.split(" (").next().unwrap();
    // A full stop ends the sentence, and two end an open range.
    let arguments = if clause.ends_with("..") {
        clause
    } else {
        clause.trim_end_matches('.')
    };
    arguments.replace('\'', "")
}

#[test]
fn each_advised_setting_does_what_it_promises() {
    let flat = "11 12 13 14 15 16 17 18 19\n18 11 16 13 15 17 14 19 12";
    for (arguments, input, purpose, wanted) in [
        (
            "solve",
            "0 3 6\n5 0 5\n4 7 0",
            "for a solution in any numbers",
            "unique",
        ),
        (
            "explain",
            "1 ? ? / ? ? ? / ? ? ?",
            "for a solution in any numbers",
            "line sum",
        ),
        (
            "solve",
            "1\n3\n0 3 6\n5 00 5\n4 7 0.0\n0",
            "for a solution in any numbers",
            "unique",
        ),
        (
            "solve --values 0..8",
            "7 0 0 / 0 4 0 / 0 8 0",
            "if it is a blank",
            "unique",
        ),
        (
            "solve",
            "8 0 6 / ? 5 ? / ? ? ?",
            "if it is a blank",
            "unique",
        ),
        ("solve", "8,#N/A,6\n,5,\n4,,", "if it is a blank", "unique"),
        (
            "solve",
            "8 foo 6 / ? 5 ? / 4 ? ?",
            "if it is a blank",
            "unique",
        ),
        (
            "solve",
            "8 -1.0 6 / -1.0 5 -1.0 / 4 -1.0 -1",
            "if it marks blanks",
            "unique",
        ),
        (
            "solve",
            "18 ? 16 / ? ? ? / ? ? ?",
            "for distinct positive integers",
            "other solutions",
        ),
        (
            "solve 3 --values 1..3",
            "",
            "to use values again",
            "line sum",
        ),
        (
            "solve",
            "8,000 1,000 6,000\n? 5,000 ?\n? ? ?",
            "for decimals",
            "sum is 15.",
        ),
        ("check", "1\n6 5\n2 4 3", "if it is a triangle", "Valid"),
        (
            "count 3 --values primes",
            "",
            "for an upper end such as this",
            "solutions, or",
        ),
        (
            "count 3 --values 1..:2",
            "",
            "for an upper end such as this",
            "solutions, or",
        ),
        (
            "export --values consecutive",
            "? ? ? / ? ? ? / ? 20 ?",
            "for one run such as this",
            "solve",
        ),
        ("construct", "1\n3", "if it counts the others", "8  1  6"),
        ("solve 3 --sum 1,500", "", "for decimals", "sum is 1,5."),
        (
            "count",
            "1,2 3,4\n5,6 7,8\n\n9,1 2,3\n4,5 6,7",
            "for decimals",
            "solutions",
        ),
        (
            "count",
            "1,2 3,4\n5,6 7,8\n\n9,1 2,3\n4,5 6,7",
            "for cells",
            "solutions",
        ),
        (
            "count",
            flat,
            "if each row is a whole puzzle",
            "1 solution.",
        ),
        (
            "check",
            "16 3 2 13 5 10 11 8\n9 6 7 12 4 15 14 1",
            "if the cells are one list",
            "Valid",
        ),
        (
            "count 3 --values 1..",
            "",
            "for an upper end such as this",
            "solutions, or",
        ),
        (
            "list --values 1..",
            "? ? ? / ? ? ? / ? ? 40",
            "for an upper end such as this",
            "40",
        ),
        (
            "solve 3 --values 1..100000000 --strategy forced",
            "",
            "for a method that needs no masks",
            "line sum",
        ),
        (
            "bench 3 --values 1..100000000 --task first",
            "",
            "for a method that needs no masks",
            "auto",
        ),
    ] {
        let settings = advised(&durer(arguments, input), purpose);
        // A setting replaces the earlier one of its name.
        let name = settings.split(' ').next().unwrap();
        let followed = durer(
            &format!("{} {settings}", arguments.split(name).next().unwrap()),
            input,
        );
        assert!(
            followed.status == 0 && followed.out.contains(wanted),
            "{arguments} {settings}: {}{}",
            followed.out,
            followed.err
        );
    }
}

#[test]
fn advice_that_leaves_a_choice_works_with_one() {
    for (arguments, input, advice, followed, new_input) in [
        (
            "count 3 --values 1..",
            "",
            "pass --sum",
            "count 3 --values 1.. --sum 18",
            "",
        ),
        (
            "list 3 --values any",
            "",
            "`durer solve`",
            "solve 3 --values any",
            "",
        ),
        (
            "construct 3 --sum 18",
            "",
            "`durer solve`",
            "solve 3 --sum 18",
            "",
        ),
        (
            "count 6",
            "",
            "`durer estimate 6`",
            "estimate 6 --samples 5000",
            "",
        ),
        (
            "generate 3 --values 1..3 --seed 1",
            "",
            "pass --repeats",
            "generate 3 --values 1..3 --seed 1 --repeats",
            "",
        ),
        (
            "estimate 4 --samples 30",
            "",
            "--samples",
            "estimate 4 --samples 30000",
            "",
        ),
        (
            "solve",
            "8,000 ? ? / ? ? ? / ? ? ?",
            "write 8000",
            "solve",
            "8000 ? ? / ? ? ? / ? ? ?",
        ),
        (
            "solve",
            &"8 1 6\n3 5 7\n4 9 2\n".repeat(2),
            "an empty line",
            "solve",
            &"8 1 6\n3 5 7\n4 9 2\n\n".repeat(2),
        ),
    ] {
        let run = durer(arguments, input);
        assert!(
            run.status != 0 && (run.out + &run.err).contains(advice),
            "{arguments}: {}",
            run.err
        );
        assert_eq!(durer(followed, new_input).status, 0, "{followed}");
    }
}

#[test]
fn the_search_settles_what_no_construction_could() {
    assert!(
        durer("construct 4 --kind franklin", "")
            .err
            .contains("`durer solve`")
    );
    assert!(
        durer("solve 4 --kind franklin", "")
            .out
            .contains("No solution")
    );
}

#[test]
fn no_advice_is_given_that_cannot_work() {
    for input in [
        "-3 ? ? / ? ? ? / ? ? ?",
        "1/2 ? ? / ? ? ? / ? ? ?",
        "12 12 ? / ? ? ? / ? ? ?",
    ] {
        assert!(
            !durer("solve", input).err.contains("--values 1.."),
            "{input}"
        );
    }
    assert!(
        !durer("check", "-1 -1 -1 / 3 5 7 / 4 9 2")
            .err
            .contains("--blank")
    );
}

#[test]
fn a_drawn_seed_makes_the_same_puzzles_again() {
    let first = durer("generate 4", "");
    let (_, rest) = first.err.split_once("--seed ").unwrap();
    let (seed, _) = rest.split_once(' ').unwrap();
    assert_eq!(
        durer(&format!("generate 4 --seed {seed}"), "").out,
        first.out
    );
}

#[test]
fn what_a_command_cannot_do_is_refused_at_once() {
    for (arguments, cause) in [
        ("construct 3 --shape cube", "`durer solve`"),
        ("export 3 --values 0..1000000000000:2", "10,000,000"),
    ] {
        let run = durer(arguments, "");
        assert!(run.status == 2 && run.err.contains(cause), "{}", run.err);
    }
}
