//! Rows that could be read in several ways: the likeliest is used, and a tie is refused.

use durer_formats::{Advice, ReadOptions, read};

use crate::common::{entries, notes, shown, try_entries};

const LO_SHU: &str = "8 ? 6 ? 5 ? 4 ? ?";
const TURNED: &str = "2 ? 4 ? 5 ? 6 ? ?";

fn all_shown(text: &str) -> Vec<String> {
    entries(text).iter().map(shown).collect()
}

#[test]
fn margins_and_marks_leave_the_same_puzzle() {
    for text in [
        "8 # 6\n# 5 #\n4 # #",
        "8 # 6 / # 5 # / 4 # #",
        "A = [8 # 6; # 5 #; 4 # #]",
        "8 ? 6 # 15\n? 5 ? # 15\n4 ? ? # 15",
        "# 8 1 6\n# 3 5 7\n# 4 9 2\n8 ? 6\n? 5 ?\n4 ? ?",
        "8 X 6\nx 5 X\n4 x X",
        ",,,\n,8,,6\n,,5,\n,4,,",
        "Title,,,,\n,,,,\n,,8,,6\n,,,5,\n,,4,,",
        ",,,,\n,8,?,6,\n,?,5,?,\n,4,?,?,\n,,,,",
        ",1,2,3\nA,8,,6\nB,,5,\nC,4,,",
        ",Col 1,Col 2,Col 3\nRow 1,8,,6\nRow 2,,5,\nRow 3,4,,",
        "8 - ? - 6\n? - 5 - ?\n4 - ? - ?",
        "8-?-6\n?-5-?\n4-?-?",
        "8\t\t?\t6\n?\t5\t\t?\n4\t?\t?",
        "=\"8\",,=\"6\"\n,=\"5\",\n=\"4\",,",
        "0.8e+01 ? 6e+00\n? 50e-01 ?\n4 ? ?",
        "m <- matrix(c(8, NA, 4, NA, 5, NA, 6, NA, NA), nrow=3)",
        "matrix(c(8, NA, 6, NA, 5, NA, 4, NA, NA), 3, byrow = TRUE)",
        "cbind(c(8, NA, 4), c(NA, 5, NA), c(6, NA, NA))",
        "x <- c(8, NA, 4, NA, 5, NA, 6, NA, NA)\nmatrix(x, nrow = 3)",
        "t(matrix(c(8, NA, 6, NA, 5, NA, 4, NA, NA), 3))",
        "A = reshape([8 NaN 4 NaN 5 NaN 6 NaN NaN], 3, 3)",
        "A = [8 NaN 4; NaN 5 NaN; 6 NaN NaN]'",
        "Q1,,,\n,8,,6\n,,5,\n,4,,",
        "Q1,,\n8,,6\n,5,\n4,,",
        ",,,,15\n,8,,6,15\n,,5,,15\n,4,,,15\n15,15,15,15,15",
        "3\ngrid[0][0]=8\ngrid[0][2]=6\ngrid[1][1]=5\ngrid[2][0]=4",
        "[asy] add(grid(3,3)); label(\"8\",(.5,2.5)); label(\"6\",(2.5,2.5));\n\
         // label(\"7\",(1.5,2.5));\nlabel(\"5\",(1.5,1.5)); label(\"4\",(.5,.5)); [/asy]",
        "I got [ 8 0 6 ] [ 0 5 0 ] [ 4 0 0 ]",
        "n = 3\n(1,1)=8, (1,3)=6, (2,2)=5, (3,1)=4",
        "3x3\nr1c1: 8 r1c3: 6\nr2c2: 5 r3c1: 4",
        "In a 3x3 square, a[0,0] = 8, a[0,2] = 6, a[1,1] = 5 and a[2,0] = 4.",
        "[asy] draw((0,0)--(6,0)--(6,6)--(0,6)--cycle); label(\"$8$\",(1,5));\n\
         label(\"6\",(5,5)); label(\"$5$\",(3,3)); label(\"$4$\",(1,1)); [/asy]",
        "label(\"8\",(0,2)); label(\"6\",(2,2)); label(\"5\",(1,1)); label(\"4\",(0,0));",
        "<table><tr><td>2<sup>3</sup><td><td><math><mfrac><mn>12</mn><mn>2</mn></mfrac></math>\
         <tr><td><input type=hidden value=1><td>5<td>\
         <tr><td><math><msup><mn>2</mn><mn>2</mn></msup></math><td><td></table>",
        "{grid: [[8, NaN, 6], [None, 5, null], [4, null, null]], // pasted\n'sum': 15,}",
    ] {
        assert_eq!(all_shown(text), [LO_SHU], "{text}");
    }
}

#[test]
fn exercises_side_by_side_or_numbered_are_each_a_puzzle() {
    for text in [
        "8 ? 6    2 ? 4\n? 5 ?    ? 5 ?\n4 ? ?    6 ? ?",
        "A        B\n8 ? 6 | 2 ? 4\n? 5 ? | ? 5 ?\n4 ? ? | 6 ? ?",
        "(a) 8 ? 6   (b) 2 ? 4\n    ? 5 ?       ? 5 ?\n    4 ? ?       6 ? ?",
        "a) 8 ? 6   b) 2 ? 4\n   ? 5 ?      ? 5 ?\n   4 ? ?      6 ? ?",
        "8,,6,,2,,4\n,5,,,,5,\n4,,,,6,,",
        "A) 8 ? 6\n   ? 5 ?\n   4 ? ?\nB) 2 ? 4\n   ? 5 ?\n   6 ? ?",
        "1. 8 ? 6\n   ? 5 ?\n   4 ? ?\n2. 2 ? 4\n   ? 5 ?\n   6 ? ?",
        "1.\n8 ? 6\n? 5 ?\n4 ? ?\n\n2.\n2 ? 4\n? 5 ?\n6 ? ?",
        "One,,,\n,8,,6\n,,5,\n,4,,\nTwo,,,\n,2,,4\n,,5,\n,6,,",
    ] {
        assert_eq!(all_shown(text), [LO_SHU, TURNED], "{text}");
    }
}

#[test]
fn a_few_large_clues_also_show_where_the_margins_are() {
    for text in [",,,\n,17,6,16\n,,13,\n,10,,", "17,6,16,\n,13,,\n10,,,"] {
        assert_eq!(all_shown(text), ["17 6 16 ? 13 ? 10 ? ?"], "{text}");
    }
}

#[test]
fn double_bars_make_no_flat_lists() {
    let rows = "|| 1 || ? || ? || ? ||\n|| ? || ? || 7 || ? ||\n\
                || 8 || ? || ? || ? ||\n|| ? || 3 || ? || ? ||";
    for heading in ["", "4\n", "n = 4\n"] {
        let shown = all_shown(&format!("{heading}{rows}"));
        assert_eq!(shown, ["1 ? ? ? ? ? 7 ? 8 ? ? ? ? 3 ? ?"], "{heading}");
    }
}

#[test]
fn a_mixed_number_may_have_a_space() {
    for text in ["1 ½,,1\n,2,\n,,", "1 1/2  ?  1\n?  2  ?\n?  ?  ?"] {
        assert_eq!(all_shown(text), ["3/2 ? 1 ? 2 ? ? ? ?"], "{text}");
    }
    let values = |list: &str| entries(&format!("values: {list}\n3"))[0].puzzle.clone();
    assert_eq!(values("1, 1 1/2, 2"), values("1,3/2,2"));
}

#[test]
fn each_option_that_a_refusal_names_gives_its_reading() {
    for (text, readings) in [
        (
            ",,,\n,7,6,16\n,,13,\n,10,,",
            &["? ? ? ? ? 7 6 16 ? ? 13 ? ? 10 ? ?", "7 6 16 ? 13 ? 10 ? ?"][..],
        ),
        (
            "1,2,3\n,2,\n,,\n,,",
            &["1 2 3 ? 2 ? ? ? ?", "? 2 ? ? ? ? ? ? ?"],
        ),
        (
            ",,\n8,,6\n,5,\n,,",
            &["? ? ? 8 ? 6 ? 5 ?", "8 ? 6 ? 5 ? ? ? ?"],
        ),
        ("16,3,2,\n5,,11,\n,6,7,", &["16 3 2 5 ? 11 ? 6 7"]),
        (
            "? ? 12 39\n? ? 15 45\n? ? ? 51\n69 33 33 ?",
            &[
                "? ? 12 39 ? ? 15 45 ? ? ? 51 69 33 33 ?",
                "? ? 12 ? ? 15 ? ? ?",
            ],
        ),
    ] {
        let refusal = try_entries(text).expect_err(text);
        let mut found = Vec::new();
        for advice in &refusal.cause().advice[..readings.len()] {
            let Advice::Set { settings, .. } = advice else {
                panic!("{refusal}");
            };
            let options = settings.iter().fold(ReadOptions::default(), |options, it| {
                options
                    .set(it.name(), &it.value().unwrap_or_default())
                    .unwrap()
            });
            found.push(shown(&read("test", text.as_bytes(), &options).unwrap()[0]));
        }
        assert_eq!(found, readings, "{refusal}");
    }
}

#[test]
fn what_is_no_puzzle_is_refused_with_its_cause() {
    for (text, cause) in [
        ("16,3,,13\n5,,11,8\n,6,7,12", "3 rows of 4 cells"),
        ("8 ? 6\n? 5 seven\n4 ? ?", "in row 2, column 3, `seven`"),
        (
            ",A,B,C\n1,8,,6\n2,,5,six\n3,4,,",
            "in row 2, column 3, `six`",
        ),
        ("4 #9 #2\n#3 5 #7\n#8 #1 6", "in row 1, column 2"),
        ("2O ? 26\n? 25 ?\n? ? ?", "`2O`"),
        (r#"{"grid": [[8, 1], [3, "x y"]]}"#, "in row 2, column 2"),
        (r#"{"n": 3, "value": "3..11"}"#, "the nearest is `values`"),
        ("3x3\nA1=8\nB2=5", "may be a clue"),
        (
            "Sum 15   Sum 18\n8 ? ?    9 ? ?\n? ? ?    ? ? ?\n4 ? ?    5 ? ?",
            "a sum",
        ),
        ("(1,1)=8, (1,3)=6", "`n = 3`"),
        ("n = 3\n(1,1)=8, (1,1)=6", "two different values"),
        (
            "[asy] label(\"8\",(0,0)); label(\"6\",(5,2)); [/asy]",
            "type its rows",
        ),
    ] {
        let error = try_entries(text).expect_err(text);
        assert!(error.message.contains(cause), "{text}: {error}");
    }
}

#[test]
fn zeros_and_letters_are_blanks_only_where_nothing_else_is() {
    assert_eq!(all_shown("0 ? 3\n? 0 ?\n? ? ?"), ["0 ? 3 ? 0 ? ? ? ?"]);
    assert_eq!(all_shown("0 * 3\nx 0 1\n2 4 5"), ["? ? 3 ? ? 1 2 4 5"]);
    assert_eq!(entries("n 1 6\n3 n 7\n4 9 2")[0].puzzle.formulas().len(), 2);
}

#[test]
fn totals_in_the_margins_are_rules() {
    let stated = "row-sums: 13, 15, 17\ncolumn-sums: 23, 11, 11\n? ? 4\n? ? 5\n? ? ?";
    let wanted = entries(stated).remove(0);
    for text in [
        "? ? 4 13\n? ? 5 15\n? ? ? 17\n23 11 11",
        ",,4,13\n,,5,15\n,,,17\n23,11,11,",
        "Title,,,,,\n,,,,,\n,,,4,13,\n,,,5,15,\n,,,,17,\n,23,11,11,,",
        ",A,B,C,Total\nTop,,,4,13\nMiddle,,,5,15\nBottom,,,,17\nTotal,23,11,11,45",
        ",23,11,11\n13,,,4\n15,,,5\n17,,,",
        "? ? 4 = 13\n? ? 5 = 15\n? ? ? = 17\n23 11 11",
        r#"{"grid": [[null,null,4],[null,null,5],[null,null,null]],
            "row-sums": [13,15,17], "column_sums": "23,11,11"}"#,
        &wanted.to_string(),
    ] {
        assert_eq!(entries(text)[0].puzzle, wanted.puzzle, "{text}");
    }
    let equal = entries("8,1,6,15\n3,5,7,15\n4,9,2,15\n15,15,15,15").remove(0);
    assert_eq!(
        equal.puzzle,
        entries("sum: 15\n8 1 6 3 5 7 4 9 2")[0].puzzle
    );
    assert_eq!(
        entries("? ? ?\n? ? 7 = 30\n? 9 ?")[0].puzzle.rules().sum,
        Some(30.into())
    );
    for text in [
        "row-sums: 15, ?\n1 ? ? ?\n? ? ? 8",
        "column-sums: 9, 12\n1 ?\n? ?\n? 6",
    ] {
        let rectangle = entries(text).remove(0);
        assert_eq!(entries(&rectangle.to_string())[0].puzzle, rectangle.puzzle);
    }
    let stated = ReadOptions::default().set("totals", "").unwrap();
    assert!(read("test", b"1 2 x\n3 4 7\n4 6 ?", &stated).is_err());
    // The last row and the last column of a magic square also have the same sum.
    let normal = entries("? ? ? 13\n? ? ? 8\n? ? ? 12\n4 15 14 ?").remove(0);
    assert_eq!(normal.puzzle.shape().order(), Some(4));
}

#[test]
fn a_workbook_gives_each_sheet_that_holds_a_grid() {
    let class = include_bytes!("../fixtures/class.xlsx");
    let found = read("class", class, &ReadOptions::default()).unwrap();
    // The first has borders, a sentence and a formula, and the second has floats.
    assert_eq!(
        found[0].puzzle,
        entries("values: 3..11\n4 9 ? / ? ? ? / ? ? ?")[0].puzzle
    );
    assert_eq!(
        (found.len(), shown(&found[1]).as_str()),
        (2, "8/3 ? 2 ? 5/3 ? 3/10 ? ?")
    );
    assert!(notes(&found[0]).contains("`Notes` holds no grid"));

    let sheet = |name| {
        read(
            "class",
            class,
            &ReadOptions::default().set("sheet", name).unwrap(),
        )
    };
    assert_eq!(sheet("thirds").unwrap().len(), 1);
    assert!(sheet("Hard").unwrap_err().message.contains("`Easy`"));
    let repeated = include_bytes!("../fixtures/repeated.ods");
    let refusal = read("book", repeated, &ReadOptions::default()).unwrap_err();
    assert!(refusal.message.contains("4,000,000 cells"), "{refusal}");
    let (old, open) = (
        include_bytes!("../fixtures/puzzle.xls"),
        include_bytes!("../fixtures/puzzle.ods"),
    );
    for bytes in [&old[..], open] {
        assert_eq!(
            shown(&read("book", bytes, &ReadOptions::default()).unwrap()[0]),
            LO_SHU
        );
        let cut = read("book", &bytes[..bytes.len() / 2], &ReadOptions::default());
        assert!(cut.unwrap_err().message.contains("damaged"));
    }
}
