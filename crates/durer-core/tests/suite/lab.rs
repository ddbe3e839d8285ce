//! Composed strategies, users' rules, observers, node limits and integer models.

use durer_core::*;

const TWO_CLUES: &str = "1 ? ? ? / ? ? 7 ? / ? ? ? ? / ? ? ? ?";
const DURER: &str = "16 ? ? 13 / ? ? 11 ? / 9 ? ? ? / ? 15 ? 1";

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

fn empty(order: usize) -> Puzzle {
    Puzzle::empty(order, Rules::default()).unwrap()
}

fn strategy(text: &str) -> Composition {
    text.parse().unwrap()
}

fn on_threads<T: Send>(threads: usize, job: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.build().unwrap().install(job)
}

/// The solutions and the nodes.
fn counted(puzzle: &Puzzle, strategy: &Composition) -> (u64, u64) {
    let report = count(puzzle, &Control::default().composition(strategy)).unwrap();
    let total = report.outcome.total().unwrap().to_u64().unwrap();
    (total, report.nodes)
}

fn listed(puzzle: &Puzzle, strategy: &Composition) -> Vec<Vec<Value>> {
    let control = Control::default().composition(strategy);
    let grids = solutions(puzzle, Listing::default(), &control).unwrap();
    grids.collect()
}

fn events(puzzle: &Puzzle, text: &str, is_count: bool) -> Vec<SearchEvent> {
    let (strategy, mut events) = (strategy(text), Vec::new());
    let control = Control::default().composition(&strategy);
    let is_finished = if is_count {
        observe_count(puzzle, &control, |event| events.push(event))
    } else {
        observe_solve(puzzle, &control, |event| events.push(event))
    };
    assert!(is_finished.unwrap());
    events
}

fn every_combination(level: &str) -> Vec<Composition> {
    let mut all = Vec::new();
    for cell in ["reading", "diagonals", "line", "fewest", "weighted"] {
        for value in ["up", "down", "middle", "random"] {
            for symmetry in ["off", "on"] {
                for restarts in ["off", "on"] {
                    all.push(strategy(&format!(
                        "{level}+cell={cell}+value={value}+symmetry={symmetry}+restarts={restarts}"
                    )));
                }
            }
        }
    }
    all
}

#[test]
fn every_combination_gives_the_same_answers() {
    // The first two keep a reflection, and the last has one solution.
    for text in [
        "? ? ? / ? 5 ? / ? 1 ?",
        "8 ? ? / ? 5 ? / ? ? 2",
        "8 1 ? / ? ? ? / ? ? 2",
    ] {
        let puzzle = puzzle(text);
        let mut expected = listed(&puzzle, &strategy("none"));
        expected.sort();
        for level in ["none", "line", "bounds", "forced", "support"] {
            for strategy in every_combination(level) {
                assert_eq!(counted(&puzzle, &strategy).0, expected.len() as u64);
                let mut grids = listed(&puzzle, &strategy);
                grids.sort();
                assert_eq!(grids, expected, "{strategy}");
                let solved = solve(&puzzle, &Control::default().composition(&strategy)).unwrap();
                let solution = solved.outcome.solution().unwrap();
                assert_eq!(solution.is_unique(), expected.len() == 1, "{strategy}");
            }
        }
    }
}

#[test]
fn neither_nodes_nor_the_order_of_a_list_depend_on_the_threads() {
    let puzzle = puzzle("1 ? ? ? / ? ? ? ? / ? ? ? ? / ? ? ? ?");
    for text in [
        "forced+value=random",
        "support+cell=weighted+symmetry=on",
        "forced+cell=fewest+value=middle",
    ] {
        let strategy = strategy(text);
        let run = || (counted(&puzzle, &strategy), listed(&puzzle, &strategy));
        let alone = on_threads(1, run);
        assert_eq!((alone.0.0, alone.1.len()), (416, 416), "{text}");
        assert_eq!(on_threads(3, run), alone, "{text}");
    }
}

#[test]
fn the_order_of_values_changes_no_count_of_nodes_and_symmetry_saves_some() {
    let nodes = |text: &str| counted(&empty(4), &strategy(text)).1;
    let plain = nodes("forced+cell=line");
    assert_eq!(nodes("forced+cell=line+value=middle"), plain);
    assert!(8 * nodes("forced+cell=line+symmetry=on") < plain);
}

#[test]
fn each_setting_decides_its_first_choice() {
    let puzzle = puzzle("1 ? ? ? / ? ? ? ? / ? ? ? ? / ? ? ? ?");
    for (text, expected_cell, expected_value) in [
        ("forced+cell=reading", 1, 2),
        ("forced+cell=reading+value=down", 1, 16),
        ("forced+cell=reading+value=middle", 1, 11),
        ("forced+cell=diagonals", 5, 2),
    ] {
        let SearchEvent::Place { depth, cell, value } = events(&puzzle, text, false)[0] else {
            panic!("{text}");
        };
        let expected = (1, expected_cell, expected_value.into());
        assert_eq!((depth, cell, value), expected, "{text}");
    }
}

#[test]
fn restarts_happen_only_on_the_way_to_a_first_solution_and_still_prove_that_there_is_none() {
    let has_restart = |events: Vec<SearchEvent>| events.contains(&SearchEvent::Restart);
    assert!(has_restart(events(&empty(4), "bounds+restarts=on", false)));
    assert!(!has_restart(events(&empty(3), "line+restarts=on", true)));

    let hopeless = puzzle("1 ? ? ? / ? ? 2 ? / ? ? ? 8 / ? ? ? ?");
    assert_eq!(counted(&hopeless, &strategy("bounds")).0, 0);
    let restarting = strategy("bounds+restarts=on");
    let solved = solve(&hopeless, &Control::default().composition(&restarting));
    assert!(matches!(solved.unwrap().outcome, Solved::Impossible(_)));
}

/// Plays the events back on a grid, as an animation would, and returns the solutions that it shows.
fn replayed(puzzle: &Puzzle, events: &[SearchEvent]) -> Vec<Vec<Value>> {
    // The first level holds what follows from the clues.
    let mut levels: Vec<Vec<(usize, Value)>> = vec![Vec::new()];
    let mut grids = Vec::new();
    for &event in events {
        match event {
            SearchEvent::Place { depth, cell, value } => {
                levels.truncate(depth);
                levels.push(vec![(cell, value)]);
            }
            SearchEvent::Deduce { cell, value } => levels.last_mut().unwrap().push((cell, value)),
            SearchEvent::Prune { depth, .. } => assert_eq!(depth + 1, levels.len()),
            SearchEvent::Backtrack { depth } => levels.truncate(depth),
            SearchEvent::Solution { .. } => {
                let mut grid = puzzle.clues().to_vec();
                for &(cell, value) in levels.iter().flatten() {
                    grid[cell] = Some(value);
                }
                grids.push(grid.into_iter().map(Option::unwrap).collect());
            }
            _ => levels = vec![Vec::new()],
        }
    }
    grids
}

#[test]
fn the_events_replay_to_the_solutions_and_number_the_nodes() {
    let puzzle = puzzle(TWO_CLUES);
    for text in [
        "bounds+value=down",
        "forced+cell=weighted",
        "support+value=random",
    ] {
        let events = events(&puzzle, text, true);
        let grids = replayed(&puzzle, &events);
        let is_valid = |grid: &Vec<Value>| check(&puzzle, grid).unwrap().is_valid();
        assert!(grids.iter().all(is_valid));
        let is_node = |event: &&SearchEvent| matches!(event, SearchEvent::Place { .. });
        let nodes = events.iter().filter(is_node).count();
        let observed = (grids.len() as u64, nodes as u64);
        assert_eq!(observed, counted(&puzzle, &strategy(text)), "{text}");
    }
}

#[test]
fn a_pruning_names_its_cause() {
    let causes = |puzzle: &Puzzle, text: &str| {
        let mut causes = Vec::new();
        for event in events(puzzle, text, true) {
            if let SearchEvent::Prune { cause, line, .. } = event {
                assert_eq!(cause == Cause::Row, matches!(line, Some(LineName::Row(_))));
                causes.push(cause);
            }
        }
        causes.sort();
        causes.dedup();
        causes
    };
    use Cause::{Column, Diagonal, Row, Symmetry, UsedValue};
    assert_eq!(causes(&empty(3), "line"), [Row, Column, Diagonal]);
    assert_eq!(
        causes(&empty(3), "forced+cell=reading+symmetry=on"),
        [Row, Column, Diagonal, UsedValue, Symmetry]
    );
    assert!(observe_count(&empty(3), &Control::default(), |_| {}).is_err());
}

/// Admits a board if the test does.
struct Rule<F>(F);

impl<F: Fn(&BoardView, usize) -> bool + Send + Sync> PruningRule for Rule<F> {
    fn name(&self) -> &str {
        "mine"
    }

    fn admits(&self, board: &BoardView, cell: usize) -> bool {
        self.0(board, cell)
    }
}

#[test]
fn a_rule_sees_the_users_cells_and_values() {
    let halves: Values = "1/2,3/2,5/2,7/2,9/2,11/2,13/2,15/2,17/2".parse().unwrap();
    let mut clues = vec![None; 9];
    clues[4] = Some("9/2".parse().unwrap());
    let rules = Rules::default().values(halves);
    let puzzle = Puzzle::new(Shape::square(3).unwrap(), clues, rules).unwrap();
    let top_is_least = Rule(|board: &BoardView, cell: usize| {
        assert_eq!((board.scale(), board.value(4)), (2, Some(9)));
        assert_eq!(board.copies_left(board.value(cell).unwrap()), 0);
        let open = (0..board.cells()).filter(|&cell| board.value(cell).is_none());
        assert_eq!(open.count(), board.unused().count());
        let is_right = |line: LineState| line.open > 0 || line.rest == 0;
        assert!(board.lines_through(cell).all(is_right));
        cell != 1 || board.value(1) == Some(1)
    });
    let strategy = strategy("support").with_rule(top_is_least).unwrap();
    assert_eq!(strategy.to_string(), "support+mine");
    assert_eq!(counted(&puzzle, &strategy).0, 2);
}

#[test]
fn a_node_limit_stops_any_method_and_spares_a_run_that_fits() {
    let repeats = Rules::default().values(0..=30).repeats(true);
    let wide = Puzzle::empty(5, Rules::default().values(1..=27)).unwrap();
    for puzzle in [empty(5), Puzzle::empty(4, repeats).unwrap(), wide] {
        for &each in &[Strategy::Line, Strategy::Auto] {
            let control = Control::default().strategy(each).node_limit(10_000);
            let outcome = count(&puzzle, &control).unwrap().outcome;
            assert!(matches!(outcome, Counted::Stopped { .. }), "{each}");
        }
    }
    let control = Control::default().strategy(Strategy::None).node_limit(9);
    let stopped = solve_first(&empty(5), &control).unwrap();
    assert!(stopped.outcome == Solved::Stopped && stopped.nodes > 9);

    let (puzzle, bounds) = (puzzle(DURER), strategy("bounds"));
    let control = Control::default().composition(&bounds);
    let fitting = control.node_limit(counted(&puzzle, &bounds).1);
    assert!(count(&puzzle, &fitting).unwrap().outcome.total().is_some());
}

/// Tries every value in every cell.
fn solutions_of_model(model: &IntegerModel, cells: usize) -> u64 {
    let mut grids = vec![Vec::new()];
    for _ in 0..cells {
        let mut longer = Vec::new();
        for grid in &grids {
            for run in &model.values {
                let uses = |value: &i64| grid.iter().filter(|&other| other == value).count();
                let is_left = |value: &i64| run.copies.is_none_or(|copies| uses(value) < copies);
                let values = (run.low..=run.high).filter(is_left);
                longer.extend(values.map(|value| [&grid[..], &[value]].concat()));
            }
        }
        grids = longer;
    }
    let holds = |grid: &[i64], equation: &IntegerEquation| {
        let product = |term: &durer_core::IntegerTerm| term.factor * i128::from(grid[term.cell]);
        equation.terms.iter().map(product).sum::<i128>() == equation.constant
    };
    grids.retain(|grid| model.equations.iter().all(|equation| holds(grid, equation)));
    grids.len() as u64
}

#[test]
fn an_integer_model_has_the_puzzles_solutions() {
    let lines = vec![vec![0, 1], vec![1, 2, 3]];
    let shape = Shape::figure(4, lines, None).unwrap();
    let mut total = 0;
    for values in [
        "normal",
        "-2..5",
        "1,1,2,2,2,3,5",
        "1/2,1,3/2,3,9/2",
        "2,4,6,8,10",
        "1..",
    ] {
        for sum in [None, Some(6)] {
            for clue in [None, Some("1"), Some("1/3")] {
                for repeats in [false, true] {
                    let mut rules = Rules::default().repeats(repeats);
                    (rules.values, rules.sum) = (values.parse().unwrap(), sum.map(Value::from));
                    let clues = vec![None, None, clue.map(|it| it.parse().unwrap()), None];
                    let puzzle = Puzzle::new(shape.clone(), clues, rules).unwrap();
                    let control = Control::default();
                    let model = IntegerModel::new(&puzzle, &control);
                    let Ok(report) = count(&puzzle, &control) else {
                        assert!(model.is_err(), "{puzzle:?}");
                        continue;
                    };
                    let expected = report.outcome.total().unwrap().to_u64().unwrap();
                    let found = solutions_of_model(&model.unwrap().unwrap(), 4);
                    assert_eq!(found, expected, "{puzzle:?}");
                    total += expected;
                }
            }
        }
    }
    assert!(total > 500);
}

#[test]
fn each_observed_solution_stands_for_the_broken_symmetries() {
    for (name, wanted) in [("forced", 1), ("forced+symmetry=on", 32)] {
        let composition = strategy(name);
        let control = Control::default().composition(&composition);
        let mut found = 0;
        let tally = |event| found += u64::from(matches!(event, SearchEvent::Solution { .. }));
        observe_count(&empty(4), &control, tally).unwrap();
        assert_eq!(
            broken_symmetries(&empty(4), &control).unwrap(),
            wanted.into()
        );
        assert_eq!(found * wanted, 7040);
    }
}
