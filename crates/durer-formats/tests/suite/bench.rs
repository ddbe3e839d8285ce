//! The benchmark driver, on a clock that the test controls, and what is printed of it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use durer_core::{Algorithm, BoardView, Composition, Control, PruningRule, Strategy};
use durer_formats::results::BenchResult;
use durer_formats::{BenchTask, Benchmark, Comparison, Entry, Format, Printer};

const TWO_CLUES: &str = "1 ? ? ? / ? ? 7 ? / ? ? ? ? / ? ? ? ?";

fn still() -> Duration {
    Duration::ZERO
}

fn strategies(list: &str) -> Vec<Composition> {
    list.split(',').map(|text| text.parse().unwrap()).collect()
}

fn compare(benchmark: Benchmark, text: &str, strategies: &[Composition]) -> Comparison {
    let entry: Entry = text.parse().unwrap();
    let compared = benchmark.compare("it", &entry.puzzle, strategies, &Control::default());
    compared.unwrap()
}

fn printed(format: Format, comparisons: &[Comparison]) -> String {
    let mut text = Vec::new();
    let mut printer = Printer::new(&mut text, format, false);
    printer.compared(comparisons).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn the_callers_clock_caps_a_run() {
    let readings = AtomicU64::new(0);
    let clock = || Duration::from_secs(readings.fetch_add(1, Relaxed));
    let benchmark = Benchmark::new(BenchTask::Count, &clock).time_limit(Duration::from_secs(3));
    let compared = [compare(benchmark, "4", &strategies("none"))];
    assert_eq!(BenchResult::new(&compared).results[0].solutions, None);
}

#[test]
fn a_run_is_capped_just_if_it_needs_more_nodes_than_the_limit() {
    for task in [BenchTask::Count, BenchTask::First] {
        let benchmark = Benchmark::new(task, &still);
        let result = |benchmark| {
            let compared = [compare(benchmark, TWO_CLUES, &strategies("bounds"))];
            let run = &BenchResult::new(&compared).results[0];
            (run.solutions.is_some(), run.nodes)
        };
        let (_, needed) = result(benchmark.node_limit(u64::MAX));
        assert_eq!(result(benchmark.node_limit(needed)), (true, needed));
        assert_eq!(
            result(benchmark.node_limit(needed - 1)),
            (false, needed - 1)
        );
    }
}

#[test]
fn runs_take_turns_and_each_has_the_next_seed() {
    let order = Mutex::new(Vec::new());
    let note = |decision: durer_core::Decision| order.lock().unwrap().push(decision.algorithm);
    let entry: Entry = "4".parse().unwrap();
    let pair = strategies("forced+value=random,support");
    let benchmark = Benchmark::new(BenchTask::First, &still).node_limit(u64::MAX);
    let control = Control::default().on_decision(&note);
    let compared = benchmark
        .seed(5)
        .runs(3)
        .compare("", &entry.puzzle, &pair, &control);
    let turns = [Strategy::Forced, Strategy::Support].map(Algorithm::from);
    assert_eq!(*order.lock().unwrap(), turns.repeat(3));

    let nodes_of_seed = |seed| {
        let compared = [compare(benchmark.seed(seed), "4", &pair)];
        BenchResult::new(&compared).results[0].nodes
    };
    let mut nodes = [5, 6, 7].map(nodes_of_seed);
    nodes.sort();
    assert!(nodes[0] < nodes[2]);
    let compared = [compared.unwrap()];
    let run = &BenchResult::new(&compared).results[0];
    assert_eq!(
        [run.spread.nodes.least, run.nodes, run.spread.nodes.greatest],
        nodes
    );
    // The clock stood still, so there is no ratio of times.
    assert_eq!(run.speed_up.bound, None);
}

#[test]
fn a_profile_says_whether_its_own_walk_was_capped() {
    let benchmark = Benchmark::new(BenchTask::First, &still).node_limit(3000);
    let benchmark = benchmark.runs(5).profile(true);
    let mut differs = false;
    for seed in 0..10 {
        let random = strategies("forced+value=random");
        let compared = [compare(benchmark.seed(seed), TWO_CLUES, &random)];
        let run = &BenchResult::new(&compared).results[0];
        let is_whole = run.depths.unwrap().iter().any(|it| it.solutions > 0);
        assert_eq!(run.profile_complete, Some(is_whole));
        let table = printed(Format::Text, &compared);
        assert_eq!(table.contains("cut short"), !is_whole);
        differs |= run.solutions.is_some() != is_whole;
    }
    assert!(differs);
}

#[test]
fn a_refused_strategy_costs_the_others_nothing_but_their_speed_up() {
    let benchmark = Benchmark::new(BenchTask::First, &still).profile(true);
    let wide = "values: 1..100000000\n3";
    let compared = [compare(benchmark, wide, &strategies("forced,auto,auto"))];
    assert_eq!(compared[0].refused[0].strategies, ["forced"]);
    let summary = BenchResult::new(&compared).summary;
    assert!(summary.iter().map(|it| it.strategy).eq(["auto", "auto #2"]));
    assert_eq!((summary[1].finished, summary[1].speed_up.ratio), (1, None));
}

struct NoSixteenOnTop;

impl PruningRule for NoSixteenOnTop {
    fn name(&self) -> &str {
        "<greedy>"
    }

    fn admits(&self, board: &BoardView, cell: usize) -> bool {
        cell >= 4 || board.value(cell) != Some(16)
    }
}

#[test]
fn a_rule_that_loses_solutions_is_reported_even_if_it_runs_alone() {
    let greedy = Composition::from(Strategy::Forced).with_rule(NoSixteenOnTop);
    let benchmark = Benchmark::new(BenchTask::Count, &still).profile(true);
    let compared = [compare(benchmark, "4", &[greedy.unwrap()])];
    assert!(compared[0].dissenters().eq(["forced+<greedy>"]));
    assert!(printed(Format::Text, &compared).contains("loses solutions"));
    assert!(printed(Format::Json, &compared).contains(r#""solutions":"5280","expected":"7040""#));
    assert!(printed(Format::Svg, &compared).contains("forced+&lt;greedy&gt;"));
}

#[test]
fn the_formats_agree_and_the_table_fits_80_columns() {
    let long = "support+cell=diagonals+value=middle+symmetry=on+restarts=off";
    let strategies = strategies(&format!("line+value=up,{long},forced+symmetry=on,auto"));
    let benchmark = Benchmark::new(BenchTask::Count, &still).node_limit(200_000);
    let benchmark = benchmark.runs(2).profile(true);
    let compared = ["3", "4"].map(|text| compare(benchmark, text, &strategies));

    let table = printed(Format::Text, &compared);
    assert!(
        table.lines().all(|line| line.chars().count() <= 80),
        "{table}"
    );
    let digits = table.replace(',', "");
    let csv = printed(Format::Csv, &compared);
    let width = csv.lines().next().unwrap().split(',').count();
    assert!(csv.lines().all(|line| line.split(',').count() == width));
    for run in BenchResult::new(&compared).results {
        let solutions = run.solutions.map(|it| it.to_string()).unwrap_or_default();
        let fields = format!("{},{},{solutions},{},", run.strategy, run.status, run.nodes);
        assert!(csv.contains(&fields));
        if let Some(failures) = run.work.failures {
            assert!(csv.contains(&format!(",{failures}\n")));
            assert!(digits.contains(&format!(" {failures} ")));
        }
        if let Some(depths) = run.depths {
            assert_eq!(depths.iter().map(|it| it.nodes).sum::<u64>(), run.nodes);
        }
    }
}

#[test]
fn a_coarse_clock_gives_a_mean_time_or_no_ratio() {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    let readings = AtomicU64::new(0);
    let clock = || Duration::from_millis(readings.fetch_add(1, Relaxed) / 1000);
    let entry: Entry = "8 1 6 / 3 5 7 / 4 9 ?".parse().unwrap();
    let strategies = ["line", "forced"].map(|name| name.parse().unwrap());
    let figures = |benchmark: Benchmark| {
        let compared = benchmark.compare("", &entry.puzzle, &strategies, &Control::default());
        let compared = [compared.unwrap()];
        let run = &BenchResult::new(&compared).results[1];
        (run.seconds, run.speed_up.ratio)
    };
    let once = Benchmark::new(BenchTask::Count, &clock);
    assert_eq!(figures(once), (0.0, None));
    let (seconds, ratio) = figures(once.least_time(Duration::from_millis(5)));
    assert!(seconds > 0.0 && seconds < 0.001, "{seconds}");
    assert!((0.2..5.0).contains(&ratio.unwrap()), "{ratio:?}");
}
