//! Named shapes: their geometry, and their counts against plain enumeration.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use durer_core::{
    Checkpoint, Control, Listing, Point, Puzzle, Rules, Shape, Value, check, count, solutions,
};

const NAMES: [&str; 14] = [
    "2x3",
    "3x5",
    "6x4",
    "triangle:2",
    "triangle:3",
    "triangle:7",
    "star:5",
    "star:6",
    "star:8",
    "star:31",
    "hexagon:2",
    "hexagon:5",
    "cube:2",
    "cube:4",
];

fn shape(name: &str) -> Shape {
    Shape::named(name.parse().unwrap()).unwrap()
}

fn empty(name: &str, rules: Rules) -> Puzzle {
    let shape = shape(name);
    let clues = vec![None; shape.cells()];
    Puzzle::new(shape, clues, rules).unwrap()
}

fn counts(puzzle: &Puzzle) -> (u64, u64) {
    let counted = count(puzzle, &Control::default()).unwrap().outcome;
    let [total, distinct] = [counted.total(), counted.distinct()].map(|it| it.unwrap().to_u64());
    (total.unwrap(), distinct.unwrap())
}

fn distance(one: Point, other: Point) -> f64 {
    (one.x - other.x).hypot(one.y - other.y)
}

#[test]
fn cells_are_in_reading_order_and_apart() {
    for name in NAMES {
        assert_eq!(shape(name).name().unwrap().to_string(), name);
        let points = shape(name).points();
        assert_eq!(points.len(), shape(name).cells());
        for (index, &one) in points.iter().enumerate() {
            for &later in &points[index + 1..] {
                let is_level = Point::coincide(one.y, later.y);
                assert!(
                    if is_level {
                        one.x < later.x
                    } else {
                        one.y < later.y
                    },
                    "{name}"
                );
                assert!(distance(one, later) > 0.999, "{name}");
            }
        }
    }
}

#[test]
fn the_lines_of_a_plane_shape_are_straight_and_hold_every_cell_on_them() {
    for name in NAMES.into_iter().filter(|name| !name.starts_with("cube")) {
        let shape = shape(name);
        let points = shape.points();
        for line in shape.listed_lines() {
            let (start, end) = (points[line[0]], points[line[line.len() - 1]]);
            let is_between = |&cell: &usize| {
                let detour = distance(start, points[cell]) + distance(points[cell], end);
                Point::coincide(detour, distance(start, end))
            };
            assert_eq!(
                Vec::from_iter((0..shape.cells()).filter(is_between)),
                *line,
                "{name}"
            );
        }
    }
}

#[test]
fn published_counts() {
    // Stars: OEIS A200720. The hexagon and the cube are classical.
    for (name, expected) in [
        ("star:5", (0, 0)),
        ("star:6", (960, 80)),
        ("star:7", (1008, 72)),
        ("star:8", (1792, 112)),
        ("hexagon:3", (12, 1)),
        ("cube:3", (192, 4)),
        ("triangle:3", (24, 4)),
        ("triangle:4", (864, 144)),
        ("3x5", (28_080, 7020)),
        ("5x3", (28_080, 7020)),
    ] {
        assert_eq!(counts(&empty(name, Rules::default())), expected, "{name}");
    }
}

/// Every grid of 0s, 1s and 2s that the checker passes.
fn by_enumeration(puzzle: &Puzzle) -> BTreeSet<Vec<Value>> {
    let cells = puzzle.shape().cells() as u32;
    let grid = |code: i64| {
        (0..cells)
            .map(|cell| (code / 3i64.pow(cell) % 3).into())
            .collect()
    };
    let grids = (0..3i64.pow(cells)).map(grid);
    grids
        .filter(|grid: &Vec<Value>| check(puzzle, grid).unwrap().is_valid())
        .collect()
}

#[test]
fn with_repeats_the_classes_that_are_counted_are_those_that_are_listed() {
    let control = Control::default();
    for name in [
        "2x3",
        "2x4",
        "triangle:3",
        "triangle:4",
        "star:5",
        "hexagon:2",
        "cube:2",
    ] {
        for sum in [None, Some(2), Some(3), Some(4)] {
            let mut rules = Rules::default().values(0..=2).repeats(true);
            rules.sum = sum.map(Value::from);
            let puzzle = empty(name, rules);
            let listed = |listing| solutions(&puzzle, listing, &control).unwrap();
            let all: BTreeSet<Vec<Value>> = listed(Listing::default()).collect();
            assert_eq!(all, by_enumeration(&puzzle), "{name} {sum:?}");
            let classes = listed(Listing::default().distinct(true)).count();
            assert_eq!(
                counts(&puzzle),
                (all.len() as u64, classes as u64),
                "{name} {sum:?}"
            );
        }
    }
}

#[test]
fn shards_of_a_shape_add_up_to_its_classes() {
    let control = Control::default();
    for puzzle in [
        empty("star:6", Rules::default()),
        empty("triangle:4", Rules::default().values(0..=3).repeats(true)),
    ] {
        let shard = |index| {
            let mut shard = Checkpoint::new(&puzzle, index, 2, &control)
                .unwrap()
                .unwrap();
            let never_saved = |_: &Checkpoint| ControlFlow::Continue(());
            shard
                .advance(&puzzle, &control, &|| false, never_saved)
                .unwrap();
            shard
        };
        let merged = Checkpoint::merge(&[shard(0), shard(1)]).unwrap();
        assert_eq!(merged.outcome, count(&puzzle, &control).unwrap().outcome);
    }
}

#[test]
fn sizes_are_limited_and_equal_sides_make_a_square() {
    assert_eq!(shape("4x4"), Shape::square(4).unwrap());
    for name in [
        "1x5",
        "star:4",
        "cube:1",
        "cube:22",
        "star:501",
        "hexagon:99999999999",
    ] {
        assert!(Shape::named(name.parse().unwrap()).is_err(), "{name}");
    }
}
