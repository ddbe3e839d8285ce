//! Long inputs: every puzzle comes out, one at a time, and none is merged with another.

use std::ops::ControlFlow;

use durer_formats::{Entry, ReadOptions, read, read_each};

const SQUARES: [[i64; 9]; 3] = [
    [8, 1, 6, 3, 5, 7, 4, 9, 2],
    [2, 7, 6, 9, 5, 1, 4, 3, 8],
    [4, 9, 2, 3, 5, 7, 8, 1, 6],
];

fn clues(entry: &Entry) -> Vec<i64> {
    entry
        .puzzle
        .clues()
        .iter()
        .map(|clue| clue.unwrap().numerator())
        .collect()
}

/// Each `@` of `form` takes the next cell.
fn batch(form: &str, between: &str, count: usize) -> String {
    let fill = |square: &[i64; 9]| {
        square.iter().fold(form.to_owned(), |text, cell| {
            text.replacen('@', &cell.to_string(), 1)
        })
    };
    SQUARES
        .each_ref()
        .map(fill)
        .iter()
        .cycle()
        .take(count)
        .cloned()
        .collect::<Vec<_>>()
        .join(between)
}

#[test]
fn every_form_of_batch_gives_each_of_its_puzzles() {
    // The longest spans several of the stretches that the reader holds at a time.
    for count in [2, 10, 12, 18, 27, 70_000] {
        let judged = batch("3\n@ @ @\n@ @ @\n@ @ @", "\n", count);
        for text in [
            batch("@ @ @ @ @ @ @ @ @", "\n", count),
            batch("@ @ @ @ @ @ @ @ @", "\n\n", count),
            format!("[{}]", batch("[@,@,@,@,@,@,@,@,@]", ",", count)),
            format!(
                "[{}]",
                batch("{\"grid\":[[@,@,@],[@,@,@],[@,@,@]]}", ",", count)
            ),
            batch("@ @ @\n@ @ @\n@ @ @", "\n\n", count),
            batch("@,@,@\n@,@,@\n@,@,@", "\n,,\n", count),
            batch(",,,\n,@,@,@\n,@,@,@\n,@,@,@", "\n\n", count),
            batch("[[@,@,@],[@,@,@],[@,@,@]]", "\n", count),
            batch("Title\n|@|@|@|\n|@|@|@|\n|@|@|@|", "\n", count),
            batch(
                "3 9\n1 1 @\n1 2 @\n1 3 @\n2 1 @\n2 2 @\n2 3 @\n3 1 @\n3 2 @\n3 3 @",
                "\n",
                count,
            ),
            format!("{count}\n{judged}\n0"),
        ] {
            let mut found = 0;
            let result = read_each("test", text.as_bytes(), &ReadOptions::default(), |entry| {
                assert_eq!(clues(&entry), SQUARES[found % 3], "{:?}", &text[..30]);
                found += 1;
                ControlFlow::Continue(())
            });
            assert_eq!(
                (result.map_err(|error| error.to_string()), found),
                (Ok(()), count),
                "{:?}",
                &text[..30]
            );
        }
    }
}

#[test]
fn nine_flat_squares_are_one_grid_only_with_a_note() {
    let found = read(
        "test",
        batch("@ @ @ @ @ @ @ @ @", "\n", 9).as_bytes(),
        &ReadOptions::default(),
    )
    .unwrap();
    assert!(
        found.len() == 1 && found[0].remarks[0].to_string().contains("flat"),
        "{:?}",
        found[0].remarks
    );
}

#[test]
fn a_fault_anywhere_comes_before_the_first_puzzle() {
    let text = batch("@ @ @\n@ @ @\n@ @ @", "\n\n", 50_000) + "\n\n1 2 3\n4 5\n6 7 8";
    let error = read_each("test", text.as_bytes(), &ReadOptions::default(), |_| {
        panic!("a puzzle came")
    })
    .unwrap_err();
    assert_eq!(error.line, 200_002);
}

#[test]
fn the_sink_can_stop_a_batch_that_shares_its_rules() {
    let text = format!("sum: 15\n{}", batch("@ @ @\n@ @ @\n@ @ @", "\n\n", 300));
    let mut sums = Vec::new();
    let sink = |entry: Entry| {
        sums.push(entry.puzzle.rules().sum);
        if sums.len() < 2 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    read_each("test", text.as_bytes(), &ReadOptions::default(), sink).unwrap();
    assert_eq!(sums, [Some(15.into()); 2]);
}

#[test]
fn many_rule_lines_and_much_padding_change_nothing() {
    for tail in ["\nsum: 15".repeat(100_000), "\n,,".repeat(200_000)] {
        let found = read(
            "test",
            (batch("@,@,@\n@,@,@\n@,@,@", "", 1) + &tail).as_bytes(),
            &ReadOptions::default(),
        )
        .unwrap();
        assert_eq!((found.len(), clues(&found[0])), (1, SQUARES[0].to_vec()));
    }
}

#[test]
fn a_row_past_the_limit_is_refused() {
    let error = read(
        "test",
        ",".repeat(9_000_001).as_bytes(),
        &ReadOptions::default(),
    )
    .unwrap_err();
    assert!(error.message.contains("limit of 9,000,000"), "{error}");
}
