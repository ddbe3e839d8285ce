//! Every variant of the core's enums has words of its own.

use std::collections::HashSet;
use std::fmt::Debug;

use durer_core::{
    Basis, Checkpoint, Control, Counted, Difficulty, Kind, LineName, Puzzle, Reason, Report, Rules,
    Solved, Source, Step, Technique, Uniqueness, Unknown, Value, Values, Working, WrittenEquation,
    count, explain, solve, solve_first,
};
use durer_formats::results::{ExplainResult, SolveResult};
use durer_formats::{Entry, Format, Printer, describe};

const ROW: LineName = LineName::Row(0);
const TWO: Value = Value::integer(2);
const FIVE: Value = Value::integer(5);

/// No two samples read alike.
#[track_caller]
fn assert_worded<T: Debug>(samples: &[T], word: impl Fn(&T) -> String) {
    let mut seen = HashSet::new();
    for sample in samples {
        let text = word(sample);
        assert!(!text.is_empty(), "{sample:?}");
        assert!(seen.insert(text), "{sample:?} reads like another variant");
    }
}

fn entry(text: &str) -> Entry {
    text.parse().unwrap()
}

fn lettered() -> Entry {
    entry("x+1 1 6 / 3 5 ? / 4 ? 2")
}

/// A step of the lettered puzzle that finds this, in this way.
fn step(unknown: Unknown, technique: Technique) -> Step {
    let mut explanation = explain(&lettered().puzzle, &Control::default()).unwrap();
    let mut step = explanation.steps.remove(0);
    step.finds = Some((unknown, FIVE));
    step.technique = technique;
    step
}

/// The equation of a line.
fn working() -> Working {
    let puzzle = entry("sum: 39\nx+5 x-2 2x / ? ? ? / ? ? ?").puzzle;
    match explain(&puzzle, &Control::default())
        .unwrap()
        .steps
        .remove(0)
        .technique
    {
        Technique::Algebra { mut workings } => workings.remove(0),
        other => panic!("{other:?} is no equation"),
    }
}

fn equation(source: Source) -> WrittenEquation {
    WrittenEquation {
        source,
        times: TWO,
        terms: vec![(Unknown::Cell(5), TWO)],
        total: FIVE,
    }
}

fn printed(
    format: Format,
    print: impl FnOnce(&mut Printer<&mut Vec<u8>>) -> std::io::Result<()>,
) -> String {
    let mut bytes = Vec::new();
    print(&mut Printer::new(&mut bytes, format, false)).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn worksheet(rules: Rules) -> String {
    let template = Entry::from(Puzzle::empty(4, rules).unwrap());
    let made = [(template.puzzle.clone(), vec![FIVE; 16])];
    printed(Format::Html, |printer| {
        printer.generated(&template, &made, Difficulty::Easy, 1)
    })
}

#[test]
#[rustfmt::skip]
fn every_reason() {
    let samples = [
        Reason::Repeated { value: TWO, cells: vec![1, 2] },
        Reason::Outside { value: TWO, cell: 1 },
        Reason::TooFarApart { least: TWO, greatest: FIVE },
        Reason::TooFewValues { values: 2, cells: 9 },
        Reason::ValuesForceSum { forced: TWO, stated: FIVE },
        Reason::SumOutOfReach { wanted: TWO, nearest: FIVE },
        Reason::CluesForceSum { cells: vec![4], forced: TWO, wanted: FIVE },
        Reason::WrongSum { line: ROW, sum: TWO, wanted: FIVE },
        Reason::LinesDisagree { lines: [ROW; 2], sums: [TWO, FIVE] },
        Reason::OutOfReach { line: ROW, wanted: TWO, nearest: FIVE },
        Reason::Indivisible { line: ROW, wanted: TWO },
        Reason::Parity { kind: Kind::Associative, wanted: TWO },
        Reason::ForcedValue { cell: 1, value: TWO, used: true },
        Reason::ForcedEqual { cells: [1, 2] },
        Reason::Contradiction,
        Reason::NoneInPool,
        Reason::Exhausted { nodes: 1 },
    ];
    assert_worded(&samples, |reason| describe(&lettered(), reason));
}

#[test]
fn every_line_name() {
    let samples = [
        LineName::Row(0),
        LineName::Column(0),
        LineName::Falling(1),
        LineName::Rising(1),
        LineName::Pair(0, 8),
        LineName::Block(0),
        LineName::Half(0, 1),
        LineName::Bent(0, 4),
        LineName::Inner(0, 2),
        LineName::Corners,
        LineName::Middle,
        LineName::Listed(0),
    ];
    assert_worded(&samples, |&line| lettered().line_name(line));
}

#[rustfmt::skip]
fn techniques() -> Vec<Technique> {
    let known = || vec![TWO, FIVE];
    vec![
        Technique::SumOfValues { total: FIVE, rows: 3 },
        Technique::SumOfLine { line: ROW, known: known(), share: TWO },
        Technique::LastCell { line: ROW, known: known(), wanted: FIVE },
        Technique::Formula { cell: 0 },
        Technique::Crossing { cell: 0, lines: [ROW; 2], known: [known(), known()] },
        Technique::Combination { line: ROW, rest: FIVE, sets: vec![known()], excluded: vec![] },
        Technique::OnlyPlace { excluded: vec![] },
        Technique::Identity { line: ROW, share: TWO, step: Box::new(Technique::Search) },
        Technique::Equations { parts: vec![equation(Source::Line(ROW))], factor: TWO, total: FIVE },
        Technique::Trial { cell: 5, attempts: vec![(TWO, vec![])] },
        Technique::Search,
        Technique::SumOfCover { total: FIVE, lines: 6, times: 2 },
        Technique::Algebra { workings: vec![working()] },
        Technique::NoFit { line: ROW, rest: FIVE, blanks: 2 },
        Technique::Contradiction(Reason::NoneInPool),
        Technique::CornerValues { corners: known(), others: vec![(FIVE, vec![known()])] },
        Technique::CornerRange { total: FIVE, least: TWO, most: FIVE },
        Technique::CornerTotal { total: FIVE, sum: TWO, corners: FIVE, sets: vec![known()] },
        Technique::LastCorner { total: FIVE, sum: TWO, corners: FIVE, known: [TWO, FIVE] },
        Technique::Choice,
    ]
}

#[test]
fn every_technique() {
    let entry = lettered();
    let step = |technique: &Technique| step(Unknown::Cell(5), technique.clone());
    assert_worded(&techniques(), |technique| entry.narrate(&step(technique)));

    let mut explanation = explain(&entry.puzzle, &Control::default()).unwrap();
    explanation.steps = techniques().iter().map(step).collect();
    for step in ExplainResult::new(&entry, &explanation, 0.0).steps {
        assert_ne!(step.technique, "other", "{}", step.text);
    }
}

#[test]
#[rustfmt::skip]
fn every_basis() {
    let samples = [
        Basis::Line { line: ROW, share: TWO },
        Basis::Identity { line: ROW, share: TWO },
        Basis::Crossing { cell: 0, lines: [ROW; 2] },
        Basis::Cell(0),
    ];
    assert_worded(&samples, |&basis| {
        let mut working = working();
        working.basis = basis;
        lettered().narrate_working(&working)
    });
}

#[test]
fn every_source() {
    assert_worded(&[Source::Line(ROW), Source::Formula(0)], |&source| {
        let technique = Technique::Equations {
            parts: vec![equation(source)],
            factor: TWO,
            total: FIVE,
        };
        lettered().narrate(&step(Unknown::Sum, technique))
    });
}

#[test]
fn every_unknown() {
    let samples = [Unknown::Cell(5), Unknown::Sum, Unknown::Letter("x".into())];
    assert_worded(&samples, |unknown| {
        lettered().narrate(&step(unknown.clone(), Technique::Search))
    });
}

#[test]
fn every_pool() {
    let samples = [
        Values::Normal,
        Values::Range(0, 20),
        Values::From(1),
        Values::List(vec![TWO, FIVE]),
        Values::Any,
        "2..40:2".parse().unwrap(),
        Values::PRIMES,
        Values::Consecutive,
    ];
    let rules = |values: &Values| Rules::default().values(values.clone());
    let entry = |values: &Values| Entry::from(Puzzle::empty(4, rules(values)).unwrap());
    assert_worded(&samples, |values| {
        describe(&entry(values), &Reason::NoneInPool)
    });
    assert_worded(&samples, |values| entry(values).to_string());
    assert_worded(&samples, |values| worksheet(rules(values)));
}

#[test]
fn every_kind() {
    assert_worded(Kind::ALL, |&kind| worksheet(Rules::default().kind(kind)));
}

#[test]
fn every_outcome_of_a_count() {
    let control = Control::default();
    let puzzle = entry("3").puzzle;
    let mut shard = Checkpoint::new(&puzzle, 0, 2, &control).unwrap().unwrap();
    let never_saved = |_: &Checkpoint| std::ops::ControlFlow::Continue(());
    let shard_report = shard.advance(&puzzle, &control, &|| false, never_saved);
    let reports = [
        count(&puzzle, &control),
        count(&entry("values: any\n3").puzzle, &control),
        shard_report,
        Checkpoint::merge(&[shard]),
    ]
    .map(Result::unwrap);
    let samples: Vec<Counted> = reports
        .iter()
        .map(|report| report.outcome.clone())
        .collect();
    for format in [Format::Text, Format::Json] {
        assert_worded(&samples, |outcome| {
            let mut report = reports[0].clone();
            report.outcome = outcome.clone();
            printed(format, |printer| printer.counted(None, &report, &[], 0.0))
        });
    }
}

/// The sentence, and the status in JSON.
fn assert_solved_is_worded<T: Debug>(samples: &[T], report_of: impl Fn(&T) -> Report<Solved>) {
    let entry = entry("3");
    assert_worded(samples, |sample| {
        let report = report_of(sample);
        printed(Format::Text, |printer| {
            printer.solved(&entry, &report, "", 0.0)
        })
    });
    assert_worded(samples, |sample| {
        let status = SolveResult::new(&entry, &report_of(sample), 0.0).status;
        format!("{status:?}")
    });
}

#[test]
fn every_outcome_of_solving() {
    let found = solve_first(&entry("3").puzzle, &Control::default()).unwrap();
    let samples = [
        found.outcome.clone(),
        Solved::Impossible(Reason::NoneInPool),
        Solved::Stopped,
    ];
    assert_solved_is_worded(&samples, |outcome| {
        let mut report = found.clone();
        report.outcome = outcome.clone();
        report
    });
}

#[test]
fn every_uniqueness() {
    let infinite = solve(&entry("values: any\n3").puzzle, &Control::default()).unwrap();
    let Solved::Found(solution) = &infinite.outcome else {
        panic!("there are solutions in any numbers");
    };
    let samples = [
        Uniqueness::Unique,
        Uniqueness::Multiple(solution.grid.clone()),
        solution.uniqueness.clone(),
        Uniqueness::Unsettled,
    ];
    assert_solved_is_worded(&samples, |uniqueness| {
        let mut solution = solution.clone();
        solution.uniqueness = uniqueness.clone();
        let mut report = infinite.clone();
        report.outcome = Solved::Found(solution);
        report
    });
}
