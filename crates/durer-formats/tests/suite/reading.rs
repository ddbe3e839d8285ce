//! The reader: every form, every refusal, and what we print.

use durer_core::{Value, Values};
use durer_formats::{Entry, Format, InputFormat, Printer, ReadOptions, read};
use proptest::prelude::*;

use crate::common::{entries, notes, shown};

/// One puzzle, as people and programs write it.
const FORMS: &[&str] = &[
    "8 ? 6\n? 5 ?\n4 ? ?",
    "8\u{3000}_\u{a0}6\r\n\r\n. 5 -\r\n\r\n4 None null\r\n",
    "\u{1b}[1;32m8\u{1b}[0m ? 6\n? 5 ?\n4 ? ?",
    "8,,6\n,5,\n4,,\n",
    "8,,6,\n,5,,\n4,,,\n",
    "Title;;\n;;\n8;;6\n;5;\n4;;\n",
    "\"8\",\"\",\"6\"\n\"\",\"5\",\"\"\n\"4\",\"\",\"\"\n",
    "sep=;\nA;B;C\n8;;6\n;5;\n4;;\n",
    ",0,1,2\n0,8,,6\n1,,5,\n2,4,,\n",
    "8\t\t6\n\t5\t\n4\t\t\n\t\t\n",
    "\t8 ? 6\n\t? 5 ?\n\t4 ? ?",
    "８、？、６\n？、５、？\n４、？、？",
    "8 x 6 / x 5 x / 4 x x",
    "8 0 6; 0 5 0; 4 0 0;",
    "8,0,6;0,5,0;4,0,0",
    "8 0 6 0 5 0 4 0 0",
    "8\n0\n6\n0\n5\n0\n4\n0\n0",
    "3\n8 0 6 0 5 0 4 0 0",
    "3 3\n8 0 6\n0 5 0\n4 0 0",
    "n = 3\n8 0 6 # top\n0 5 0\n4 0 0",
    "3x3\nsum: 15\n8 0 6\n0 5 0\n4 0 0",
    "1\n3\n8 0 6\n0 5 0\n4 0 0\n0",
    "```json\n// pasted\n{\"grid\": [[8, 0, 6], [0, 5, 0], [4, 0, 0],],}\n```",
    "#8,1,6\n8,,6\n#3,5,7\n,5,\n4,,",
    "|_8_|___|_6_|\n|___|_5_|___|\n|_4_|___|___|",
    "Q1\n8 ? 6\n? 5 ?\n4 ? ?",
    "Puzzle 2 (easy)\n--------\n8 ? 6\n? 5 ?\n4 ? ?\nFill in the blanks.",
    "3 5\n1 1 8\n1 3 6\n2 2 5\n3 1 4\n1 1 8",
    "int a[3][3] = {\n {8, 0, 6}, // top\n {0, 5, 0},\n {4, 0, 0},\n};",
    "int a[9]={8,0,6,\n0,5,0,\n4,0,0};",
    "m = np.array([[8, 0, 6],\n [0, 5, 0],\n [4, 0, 0]], dtype=int)",
    "let grid = vec![vec![8, 0, 6], vec![0, 5, 0], vec![4, 0, 0]];",
    "((8, None, 6), (None, 5, None), (4, None, None))",
    "[8, 0, 6]\n[0, 5, 0]\n[4, 0, 0]",
    "A = [8 NaN 6\n NaN 5 NaN\n 4 NaN NaN];",
    "ans =\n\n 8 0 6\n 0 5 0\n 4 0 0\n",
    "{{8, _, 6}, {_, 5, _}, {4, _, _}} // MatrixForm",
    "$$A = \\left(\\begin{array}{|c|c|c|} \\hline 8 & & \\mathbf{6} \\\\ \
     & 5 & \\square \\\\[2pt] 4 & & \\end{array}\\right).$$",
    "8 & ? & 6 \\\\ ? & 5 & ? \\\\ 4 & ? & ?",
    "| a | b | c |\n|:-:|---|--:|\n| **8** | | 6 |\n| - | 5 | - |\n| 4 | | |",
    "| | | |\n|-|-|-|\n|8| |6|\n| |5| |\n|4| | |",
    "| 8 |  | 6 |\n|---|---|---|\n|  | 5 |  |\n| 4 |  |  |",
    "┌─┬─┬─┐\n│8│ │6│\n├─┼─┼─┤\n│ │5│ │\n├─┼─┼─┤\n│4│ │ │\n└─┴─┴─┘",
    "c) | 8 |   | 6 |\n   |---|---|---|\n   |   | 5 |   |\n   | 4 |   |   |\n   |___|___|___|",
    "Easy | 8 |   | 6 |\n|   | 5 |   |\n| 4 |   |   |",
    "2. +-+-+-+\n|8| |6|\n| |5| |\n|4| | |\n+-+-+-+",
    " ___________\n| 8 |   | 6 |\n|___|___|___|\n|   | 5 |   |\n|___|___|___|\n\
     | 4 |   |   |\n|___|___|___|",
    "# N/A is no cell\n#Top,,\n8,,6\n,5,\n4,,\n###",
    "8 ? 6\n? 5 ?\n4 ? ?\nsum: 15\norder: 3",
    "{“grid”: [[8, 0, 6], [0, “5”, 0], [4, 0, 0]], \"sum\": 1.5e+1, \"title\": \"“a”\"}",
    "8 |   | 6\n--+---+--\n  | 5 |\n--+---+--\n4 |   |",
    "```\n2^3 ? 12/2\n? 5.0 ?\n(4) ? ?\n```",
    "{\"n\": 3, \"clues\": [[8, 0, 6], [0, 5, 0], [4, 0, 0]]}",
    "{\"grid\": [[8, null, \"6\"], [null, 5, \"?\"], [4e0, null, null]]}",
];

#[test]
fn every_form_gives_the_same_puzzle() {
    for text in FORMS {
        let found = entries(text);
        assert_eq!(
            (found.len(), shown(&found[0]).as_str()),
            (1, "8 ? 6 ? 5 ? 4 ? ?"),
            "{text:?}"
        );
        assert!(found[0].puzzle.formulas().is_empty(), "{text:?}");
    }
}

#[test]
fn numbers_are_exact_in_every_spelling() {
    let found = entries("−1 | –2 | (-1)\n\\frac{2}{9} | 0,25 | 29^2\n1 1/2 | ¾ | 1.5E-1");
    assert_eq!(shown(&found[0]), "-1 -2 -1 2/9 1/4 841 3/2 3/4 3/20");
}

#[test]
fn a_row_of_empty_cells_is_a_row_whatever_separates_them() {
    for separator in ["\t", ",", ";", " & "] {
        let text = "8@@6\n@@\n4@@".replace('@', separator);
        assert_eq!(shown(&entries(&text)[0]), "8 ? 6 ? ? ? 4 ? ?", "{text:?}");
    }
}

#[test]
fn a_difference_in_brackets_is_one_cell() {
    for (text, plain) in [
        ("5,(x - 1),7\n?,5,?\n4,?,?", "5,x-1,7\n?,5,?\n4,?,?"),
        ("(x - 1),5,7\n?,5,?\n4,?,?", "x-1,5,7\n?,5,?\n4,?,?"),
        (
            r"\frac{x - 1}{2} & 5 & 7 \\ ? & 5 & ? \\ 4 & ? & ?",
            "(x-1)/2,5,7\n?,5,?\n4,?,?",
        ),
    ] {
        assert_eq!(entries(text)[0].puzzle, entries(plain)[0].puzzle, "{text}");
    }
}

#[test]
fn dots_that_go_on_by_one_are_a_range() {
    let values = |text: &str| {
        entries(&format!("values: {text}\n3"))[0]
            .puzzle
            .rules()
            .values
            .clone()
    };
    assert_eq!(values("1 2 3 ... 9"), values("1,2,3,4,5,6,7,8,9"));
    assert_eq!(values("1...4,11...15"), values("1,2,3,4,11,12,13,14,15"));
}

#[test]
fn grouped_thousands_and_loose_rules_are_never_misread() {
    assert_eq!(
        shown(&entries("1 008\t\t\n\t1\u{a0}005\t\n\t9\t")[0]),
        "1008 ? ? ? 1005 ? ? 9 ?"
    );
    let mut options = ReadOptions::default();
    options.decimal_comma = true;
    assert!(
        read("test", b"1.008;\n;2", &options)
            .unwrap_err()
            .message
            .contains("thousands")
    );
    assert_eq!(entries("sum 18\n3")[0].puzzle.rules().sum, Some(18.into()));
    assert!(notes(&entries("S = 18\n? ? ? / ? 6 ? / ? ? ?")[0]).contains("no rule"));
}

fn encoded(text: &str, encoding: &'static encoding_rs::Encoding) -> Vec<u8> {
    let (bytes, _, _) = encoding.encode(text);
    bytes.into_owned()
}

#[test]
fn every_encoding_is_found() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<u8>>()
    };
    let (western, chinese) = (
        "Dürer\n–8\u{a0}? 6\n? 5 ?\n4 ? ?",
        "幻方\n－８，？，６\n？，５，？\n４，？，？",
    );
    let marked = format!("\u{feff}{chinese}");
    for bytes in [
        utf16(&marked, u16::to_be_bytes),
        utf16(&marked, u16::to_le_bytes),
        marked.clone().into_bytes(),
        encoded(western, encoding_rs::WINDOWS_1252),
        encoded(chinese, encoding_rs::GB18030),
    ] {
        let found = read("test", &bytes, &ReadOptions::default()).unwrap();
        assert_eq!(shown(&found[0]), "-8 ? 6 ? 5 ? 4 ? ?");
        assert!(matches!(found[0].title.as_deref(), Some("Dürer" | "幻方")));
    }
    let unmarked = utf16("8 ? 6\n? 5 ?\n4 ? ?", u16::to_le_bytes);
    let refusal = read("test", &unmarked, &ReadOptions::default()).unwrap_err();
    assert!(refusal.message.contains("utf-16le"), "{refusal}");
    let stated = ReadOptions::default().set("encoding", "utf-16le").unwrap();
    assert_eq!(
        shown(&read("test", &unmarked, &stated).unwrap()[0]),
        "8 ? 6 ? 5 ? 4 ? ?"
    );
}

#[test]
fn western_titles_keep_their_letters_and_a_stated_encoding_wins() {
    for title in ["Größe", "Carré magique à compléter", "Übung für Schüler"] {
        let text = format!("{title}\n8 ? 6\n? 5 ?\n4 ? ?");
        let bytes = encoded(&text, encoding_rs::WINDOWS_1252);
        let found = read("test", &bytes, &ReadOptions::default()).unwrap();
        assert_eq!(found[0].title.as_deref(), Some(title));
    }
    // The guess takes this byte for a letter of another alphabet.
    let quarter = b"8,,6\n,5,\n4,,1\xbc\n";
    let guessed = read("test", quarter, &ReadOptions::default()).unwrap();
    assert!(notes(&guessed[0]).contains("the encoding is guessed to be"));
    let western = ReadOptions::default()
        .set("encoding", "windows-1252")
        .unwrap();
    assert!(shown(&read("test", quarter, &western).unwrap()[0]).ends_with("5/4"));
    let stray_byte = [&b"# caf\xe9\n"[..], "−1 ?\n? ?".as_bytes()].concat();
    assert!(
        read("test", &stray_byte, &ReadOptions::default())
            .unwrap_err()
            .message
            .contains("encoding")
    );
    let options = ReadOptions::default().set("encoding", "utf-8").unwrap();
    assert_eq!(
        shown(&read("test", &stray_byte, &options).unwrap()[0]),
        "-1 ? ? ?"
    );
}

#[test]
fn valid_json_is_read_as_it_is() {
    let found = entries(
        r#"{"n": 4, "clues": [], "sum": "3\/2", "title": "“Lo\nShu”"} {"n": 3, "sum": 1e+2}"#,
    );
    assert_eq!(found[0].puzzle.rules().sum, Value::fraction(3, 2));
    assert_eq!(
        (found[0].title.as_deref(), found[0].puzzle.is_blank()),
        (Some("“Lo Shu”"), true)
    );
    assert_eq!(found[1].puzzle.rules().sum, Some(100.into()));
}

#[test]
fn points_and_spaces_that_may_group_thousands_are_noted() {
    for (text, clues, noted) in [
        ("8.000;1.000;6.000\n3.000;;\n;;", "8 1 6 3 ? ? ? ? ?", true),
        (
            "8 000;1 000;6 000\n3 250;5 000;\n4 000,5;;",
            "8000 1000 6000 3250 5000 ? 8001/2 ? ?",
            true,
        ),
        ("1.125 0.5 ?\n? ? ?\n? ? ?", "9/8 1/2 ? ? ? ? ? ? ?", false),
        (
            "108 101 106; 103 105 107; 104 109 102;",
            "108 101 106 103 105 107 104 109 102",
            false,
        ),
    ] {
        let found = entries(text).remove(0);
        assert_eq!(
            (shown(&found).as_str(), notes(&found).contains("thousands")),
            (clues, noted),
            "{text:?}"
        );
    }
}

#[test]
fn doubtful_and_broken_input_is_refused_at_its_line() {
    let mut failures = Vec::new();
    for (text, line, cause) in [
        ("8 ?\n? ? ?\n? ? ?", 1, "has 2 cells"),
        ("8 1\n3 5 7\n4 9 2", 1, "has 2 cells"),
        ("8 ? ?\n? ? ? ?\n? ? ?", 2, "has 4 cells"),
        ("foo 1 6\n3 5 7\n4 9 2", 1, "`foo`"),
        ("8 1 6\n3 5 7\n4 9 2\n1 2 3", 4, "4 rows"),
        ("16 3 2 13\n\n5 10 11 8\n\n9 6 7 12", 5, "3 rows"),
        ("4\n8 1 6\n3 5 7\n4 9 2", 1, "announces 4 as the order"),
        ("8 1 6\n3-5 5 7\n4 9 2", 2, "`3-5`"),
        ("1/0 ? ?\n? ? ?\n? ? ?", 1, "divides by zero"),
        ("1,000 ? ?\n? 2,500 ?\n? ? ?", 1, "decimal-comma"),
        (
            "1,2 3,4\n5,6 7,8\n\n9,1 2,3\n4,5 6,7",
            1,
            "input-format: csv",
        ),
        ("3 2\n1 1 8\n1 1 6", 3, "two different values"),
        ("4 4\n1 1 8\n2 2 6\n3 3 1\n5 1 2", 5, "from 1 to 4"),
        ("10^16 ? ?\n? ? ?\n? ? ?", 1, "10^15"),
        ("values: 1 3 5 ... 17\n3", 1, "pattern"),
        ("values: 1,3,5…17\n3", 1, "pattern"),
        (
            r#"{"shape": "4x4", "grid": [8, null, 6, null, 5, null, 4, null, 2]}"#,
            1,
            "16 cells",
        ),
        (
            "shape: triangle:3\nsums: 9; 10; 11\n1\n? ?\n? ? ?",
            2,
            "its own lines",
        ),
        (
            "<table><tr><td>2<sup>n</sup><td>1<td>6\n<tr><td>3<td>5<td>7\n<tr><td>4<td>9<td>2</table>",
            1,
            "2^(n)",
        ),
        ("kind: odd\n3", 1, "not a kind"),
        ("version: 2\n3", 1, "version 1"),
        ("[[8, 1, 6],\n[3, 5, 7]", 1, "never closed"),
        ("{\"grid\":\n[[1, 2], [3]]}", 2, "has 1 cell,"),
        ("{\"cells\": 3,\n\"lines\": [[0, 1, 7]]}", 2, "cell 7"),
        (
            "8 000 1 000 6 000\n3 000 5 000 ? ?\n4 000 ? ? ? ?",
            3,
            "group thousands",
        ),
        ("8.000.000 ? ?\n? ? ?\n? ? ?", 1, "thousands"),
        ("| 8 |   | 6 |\n|   | 5 |   |\n|___|___|___|", 2, "2 rows"),
        ("Easy | 1 | 6\n | 5 | \n4 |  | ", 1, "`Easy`"),
        ("16,,,\n,10,11,\n,6,7,\n#5,,,1", 4, "`#5`"),
        ("%,,,\n,10,11,\n,6,7,\n,,,1", 1, "`%`"),
        ("16,,,\n,10,11,\n,6,7,\nsum,,,1", 4, "`sum`"),
        ("8\t\t#6\n\t5\t\n4\t\t", 1, "`#6`"),
        ("8 & & ### \\\\\n & 5 & \\\\\n4 & & ", 1, "`###`"),
        ("1{,}600 & 200 \\\\ ? & 1{,}000", 1, "write 1600"),
        ("8,1,not sure\n3,5,\n4,,", 1, "`not sure`"),
        ("2\n3\n8 1 6\n3 5 7\n4 9 2", 1, "announces 2"),
        ("cells: 4\nlines: 0 1; 2 3\n1 2 3", 3, "has 4 cells"),
        ("PK\u{3}\u{4}\u{14}\0", 1, "damaged"),
        (&"[".repeat(40), 1, "limit of 32"),
    ] {
        let error = read("test", text.as_bytes(), &ReadOptions::default()).expect_err(text);
        if error.line != line || !error.message.contains(cause) {
            failures.push(format!("{text:?}: {error}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_file_may_hold_several_puzzles_with_their_own_rules() {
    let found = entries(
        "First\nsum: 30\n? ? ?\n? ? ?\n? ? 8\n\nSecond\n1 ?\n? ?\nvalues: 1..\n\n[[2, 0], [0, 0]]",
    );
    let rules: Vec<_> = found
        .iter()
        .map(|entry| {
            (
                entry.puzzle.rules().sum,
                entry.puzzle.rules().values.clone(),
            )
        })
        .collect();
    assert_eq!(
        rules,
        [
            (Some(30.into()), Values::Any),
            (None, Values::From(1)),
            (None, Values::Normal)
        ]
    );
    let mut options = ReadOptions::default();
    options.format = InputFormat::Flat;
    assert_eq!(
        read("test", b"1 2 3 4\n5 6 7 8\n1 2 3 4\n5 6 7 8", &options)
            .unwrap()
            .len(),
        4
    );
}

#[test]
fn zeros_and_letters_follow_the_stated_rules() {
    assert_eq!(shown(&entries("0 ? / 1 2")[0]), "0 ? 1 2");
    assert_eq!(shown(&entries("0 3 / 1 2")[0]), "? 3 1 2");
    assert_eq!(shown(&entries("values: 0..3\n0 0 / 1 2")[0]), "0 0 1 2");
    assert_eq!(entries("x x / ? 2")[0].puzzle.formulas().len(), 2);
    assert_eq!(entries("2x + 2 1\nx 2")[0].puzzle.formulas().len(), 2);
}

#[test]
fn files_of_version_1_open_whole() {
    let (text, json) = (
        entries(include_str!("../fixtures/version1.txt")),
        entries(include_str!("../fixtures/version1.json")),
    );
    assert_eq!(text, json);
    assert_eq!(shown(&text[0]), "3/8 ? ? ? ? 1/4 ? ? ?");
    assert_eq!(
        (text[0].title.as_deref(), text[0].puzzle.rules().sum),
        (Some("Eighths"), Some(1.into()))
    );
}

fn all_clues(entries: &[Entry]) -> Vec<Value> {
    let cells = entries.iter().flat_map(|entry| entry.puzzle.clues());
    cells.flatten().copied().collect()
}

/// Up to 30 pieces that mean something to the reader, in any order.
const SOUP: &str =
    "([0-9]{1,2}|[ \n\t,;|&/?*x.:=\"()\\[\\]{}^+-]|é|\\\\|\\\\frac|\\\\begin|sum:){0,30}";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn what_we_print_reads_back(
        order in 2..=9usize,
        numerators in prop::collection::vec(prop_oneof![-4..5i128, -2000..2000i128], 81),
        denominator in prop::sample::select(vec![1i128, 1, 3, 8, 10]),
        style in prop::sample::select(vec!["1", "0.5", "0,5", "1/2"]),
    ) {
        let options = ReadOptions::default().rule("values", "any").unwrap();
        // The first cell sets the style, and the others are blank.
        let blanks = vec![vec!["?"; order].join(";"); order].join("\n");
        let sample = blanks.replacen('?', style, 1);
        let entry = read("sample", sample.as_bytes(), &options).unwrap().remove(0);
        let value = |&numerator: &i128| Value::fraction(numerator, denominator).unwrap();
        let grid: Vec<Value> = numerators[..order * order].iter().map(value).collect();
        for format in [Format::Plain, Format::Text, Format::Csv, Format::Latex, Format::Json] {
            let mut printed = Vec::new();
            Printer::new(&mut printed, format, false).grid(&entry, &grid).unwrap();
            let again = read("printed", &printed, &options).map_err(|error| error.to_string());
            let clues = again.map(|entries| all_clues(&entries));
            prop_assert_eq!(clues, Ok(grid.clone()), "{}", String::from_utf8_lossy(&printed));
        }
    }

    #[test]
    fn no_text_makes_the_reader_panic(text in SOUP) {
        if let Ok(found) = read("test", text.as_bytes(), &ReadOptions::default()) {
            prop_assert!(!found.is_empty());
        }
    }
}
