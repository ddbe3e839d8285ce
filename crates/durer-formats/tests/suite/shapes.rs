//! Named shapes as they are typed, printed, drawn and named.

use std::collections::HashSet;

use durer_core::{Control, Shape, Value, explain};
use durer_formats::{Entry, Format, Printer, ReadOptions, empty_puzzle, read};

const NAMES: [&str; 11] = [
    "2x4",
    "5x3",
    "triangle:3",
    "triangle:6",
    "star:5",
    "star:6",
    "star:9",
    "hexagon:2",
    "hexagon:4",
    "cube:2",
    "cube:3",
];

fn empty(name: &str) -> Entry {
    let shape = Shape::named(name.parse().unwrap()).unwrap();
    empty_puzzle(shape, &ReadOptions::default()).unwrap()
}

fn counting(entry: &Entry) -> Vec<Value> {
    (1..=entry.puzzle.shape().cells() as i64)
        .map(Value::from)
        .collect()
}

fn printed(entry: &Entry, format: Format) -> String {
    let mut bytes = Vec::new();
    let mut printer = Printer::new(&mut bytes, format, false);
    for _ in 0..2 {
        printer.grid(entry, &counting(entry)).unwrap();
    }
    printer.finish().unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn what_is_printed_reads_back_and_the_rows_show_the_size() {
    for name in NAMES {
        let entry = empty(name);
        let family = name
            .split_once(':')
            .map_or("rectangle", |(family, _)| family);
        for format in [Format::Text, Format::Json, Format::Plain, Format::Csv] {
            let mut text = printed(&entry, format);
            if matches!(format, Format::Plain | Format::Csv) {
                text = format!("shape: {family}\n{text}");
            }
            let again = read("test", text.as_bytes(), &ReadOptions::default());
            let again = again.unwrap_or_else(|error| panic!("{text}\n{error}"));
            assert_eq!(again.len(), 2, "{text}");
            for copy in again {
                assert_eq!(copy.puzzle.shape(), entry.puzzle.shape());
                assert!(copy.puzzle.clues().iter().flatten().eq(&counting(&entry)));
                assert_eq!((copy.layout(), copy.remarks.len()), (entry.layout(), 0));
            }
        }
        assert_eq!(
            entry.to_string().parse::<Entry>().unwrap().puzzle,
            entry.puzzle
        );
    }
}

#[test]
fn a_picture_has_a_stroke_for_each_line() {
    for name in NAMES.into_iter().filter(|name| name.contains(':')) {
        let entry = empty(name);
        let lines = 2 * entry.puzzle.shape().listed_lines().len();
        assert_eq!(
            printed(&entry, Format::Svg).matches("<line ").count(),
            lines
        );
        assert_eq!(
            printed(&entry, Format::Latex).matches(" -- ").count(),
            lines
        );
    }
}

#[test]
fn no_two_lines_or_cells_share_a_name() {
    for name in NAMES {
        let entry = empty(name);
        let lines = entry
            .puzzle
            .lines()
            .map(|line| entry.line_name(line.name()));
        let cells = (0..entry.puzzle.shape().cells()).map(|cell| entry.cell_name(cell));
        let mut seen = HashSet::new();
        assert!(lines.chain(cells).all(|it| seen.insert(it)), "{name}");
    }
    let hexagon = empty("hexagon:3");
    let name = |index| hexagon.line_name(hexagon.puzzle.lines().nth(index).unwrap().name());
    assert_eq!(
        [name(1), name(5)],
        ["row 2", "the line from (3, 1) to (5, 1)"]
    );
}

#[test]
fn a_row_of_the_wrong_width_is_an_error_and_bare_rows_get_advice() {
    for (text, line, cause) in [
        (
            "shape: hexagon\n1 2\n3 4\n5 6 7",
            3,
            "row 2 of hexagon:2 has 3",
        ),
        ("shape: triangle\n1\n2 3\n4 5 6\n7 8 9 10", 5, "triangle:"),
        ("shape: rectangle\n1 2 3\n4 5", 3, "row 2 of 2x3 has 3"),
        ("shape: cube\n1 2\n3 4\n5 6", 4, "has 8 cells"),
        ("shape: star", 1, "needs its rows"),
        ("1 2\n3 4 5\n6 7", 2, "shape: hexagon"),
        ("1 2 3\n4 5 6", 2, "shape: rectangle"),
    ] {
        let error = text.parse::<Entry>().expect_err(text);
        assert!(
            error.line == line && error.message.contains(cause),
            "{text}: {error}"
        );
    }
}

#[test]
fn json_takes_rows_or_a_size() {
    let typed: Entry = "shape: triangle\n1\n? ?\n? 5 ?".parse().unwrap();
    for text in [
        r#"{"shape": "triangle", "grid": [[1], [null, null], [null, 5, null]]}"#,
        r#"{"shape": "triangle:3", "clues": {"0": 1, "4": 5}}"#,
    ] {
        assert_eq!(text.parse::<Entry>().unwrap().puzzle, typed.puzzle);
    }
}

#[test]
fn the_steps_of_a_rectangle_give_both_of_its_sums() {
    let text = "shape: 3x5\n13 10 14 ? ?\n8 ? 4 ? 12\n? 5 ? ? 11";
    let entry = read("test", text.as_bytes(), &ReadOptions::default())
        .unwrap()
        .remove(0);
    let explanation = explain(&entry.puzzle, &Control::default()).unwrap();
    let first = entry.narrate(&explanation.steps[0]);
    assert!(
        first.contains("= 40.") && first.ends_with("each makes 24."),
        "{first}"
    );
}
