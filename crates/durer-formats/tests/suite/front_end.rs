//! What a front end other than the command line relies on.

use std::cell::Cell;

use durer_core::{Classic, Construction, Control, Kind, Value, solve};
use durer_formats::results::SolveResult;
use durer_formats::{Entry, Format, Printer, why_no_construction};

fn entry(text: &str) -> Entry {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn an_entry_reads_back_from_its_display() {
    for text in [
        "4",
        "Dürer\n16 ? ? 13 / ? ? 11 ? / 9 ? ? * / ? 15 ? 1",
        "sum: 1,5\n0,8 ? x\n? 0,5 ?\n2x-1 ? ?",
        "values: 1/2; 1; 3/2\nrepeats: yes\nkind: semi, associative\n? ? ? / ? 1 ? / ? ? ?",
        r#"{"cells": 5, "lines": [[0, 2, 4], [1, 2, 3]], "sums": [9, 9],
            "layout": [[null, 0], [1, 2, 3], [null, 4]]}"#,
    ] {
        let first = entry(text);
        let again = entry(&first.to_string());
        assert_eq!(first.puzzle, again.puzzle, "{first}");
        assert_eq!(first.title, again.title, "{first}");
        assert_eq!(first.stars(), again.stars(), "{first}");
        assert_eq!(first.to_string(), again.to_string());
    }
}

#[test]
fn only_one_puzzle_parses() {
    let error = "1 ? / ? ?\n\n2 ? / ? ?".parse::<Entry>().unwrap_err();
    assert!(error.message.contains("several puzzles"), "{error}");
    assert!("".parse::<Entry>().is_err());
}

#[test]
fn an_entry_shows_numbers_in_its_authors_style() {
    let quarter = Value::fraction(1, 4).unwrap();
    for (clue, shown) in [("1/2", "1/4"), ("0.5", "0.25"), ("0,5", "0,25")] {
        assert_eq!(entry(&format!("{clue};?\n?;?")).show(quarter), shown);
    }
}

#[test]
fn a_result_is_what_the_printer_prints() {
    for text in [
        "x+y ? ? / ? 5 ? / ? 9 2",
        "values: any\n3",
        "values: 1..3\n3",
    ] {
        let entry = entry(text);
        let report = solve(&entry.puzzle, &Control::default()).unwrap();
        let mut printer = Printer::new(Vec::new(), Format::Json, false);
        printer.solved(&entry, &report, "", 0.5).unwrap();
        let result = SolveResult::new(&entry, &report, 0.5);
        assert_eq!(*printer.get_mut(), format!("{result}\n").into_bytes());
    }
}

#[test]
fn a_construction_stops_in_the_middle() {
    let square = Construction::new(1001, Classic::Matlab).unwrap().unwrap();
    for format in [Format::Json, Format::Plain] {
        let asked = Cell::new(0);
        let stop = || asked.replace(asked.get() + 1) >= 3;
        let mut printer = Printer::new(Vec::new(), format, false);
        assert!(!printer.construction(&square, &stop).unwrap());
        assert!((1..50_000).contains(&printer.get_mut().len()), "{format}");
    }
}

#[test]
fn a_construction_past_the_largest_puzzle_has_its_reason() {
    let reason = Construction::of_kinds(10_002, &[Kind::Associative])
        .unwrap()
        .unwrap_err();
    assert!(
        why_no_construction(10_002, &reason)
            .text
            .starts_with("by parity")
    );
}

#[test]
fn advice_names_no_flag_by_default() {
    let refusal = "8 1 6 / 3 ¿¿ 7 / 4 9 2"
        .parse::<Entry>()
        .unwrap_err()
        .to_string();
    assert!(
        refusal.contains("`blank: ¿¿`") && !refusal.contains("--"),
        "{refusal}"
    );
}

#[test]
fn colour_tells_clues_from_filled_cells() {
    let mut printer = Printer::new(Vec::new(), Format::Text, true);
    let grid = [1, 2, 3, 4].map(Value::from);
    printer.grid(&entry("1 ? / ? ?"), &grid).unwrap();
    assert!(
        printer
            .get_mut()
            .starts_with(b"\x1b[1m1\x1b[0m  \x1b[36m2\x1b[0m\n")
    );
}

#[test]
fn a_renderer_writes_each_later_grid_as_the_printer_does() {
    for text in [
        "3",
        "4",
        "values: 0,5,10,15,20,25,30,35,40\n3",
        "values: 95..103\n3",
        "values: 995..1003\n3",
        "values: -4..4\n3",
        "values: 1/2,1,3/2,2,5/2,3,7/2,4,9/2\n3",
        "8 ? ? / ? ? ? / ? ? ?",
        r#"{"cells": 3, "lines": [[0, 1, 2]]}"#,
    ] {
        let entry = entry(text);
        let control = Control::default();
        let list = durer_core::solutions(&entry.puzzle, Default::default(), &control).unwrap();
        let grids: Vec<_> = list.take(3).collect();
        for format in [
            Format::Text,
            Format::Plain,
            Format::Json,
            Format::Csv,
            Format::Latex,
        ] {
            for colour in [false, true] {
                let mut printer = Printer::new(Vec::new(), format, colour);
                printer.grid(&entry, &grids[0]).unwrap();
                let mut rendered = printer.get_mut().clone();
                let render = printer.grid_renderer(&entry).unwrap();
                for grid in &grids[1..] {
                    printer.grid(&entry, grid).unwrap();
                    render(grid, &mut rendered);
                }
                assert_eq!(printer.get_mut(), &rendered, "{text} as {format}");
            }
        }
    }
}
