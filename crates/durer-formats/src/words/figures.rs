//! The names of a named shape's cells and lines. Each can be found in its picture: a cell by its
//! row and its place in that row, and a line by where it starts.

use durer_core::NamedShape;

use crate::entry::Entry;
use crate::text::joined;

/// One coordinate of a cell, such as row 2. Its number counts from 1.
struct Coordinate {
    noun: &'static str,
    number: usize,
}

impl Entry {
    /// Such as `row 2, cell 3`, or `layer 1, row 2, column 3`.
    pub(super) fn named_cell(&self, name: NamedShape, cell: usize) -> String {
        let spelled = |it: Coordinate| format!("{} {}", it.noun, it.number);
        joined(", ", self.coordinates(name, cell).into_iter().map(spelled))
    }

    /// Such as `(2, 3)`.
    pub(super) fn named_position(&self, name: NamedShape, cell: usize) -> String {
        let numbers = self.coordinates(name, cell).into_iter().map(|it| it.number);
        format!("({})", joined(", ", numbers))
    }

    pub(super) fn named_line(&self, name: NamedShape, line: usize) -> Option<String> {
        let cells = self.puzzle.shape().listed_lines().get(line)?;
        let ends = [cells[0], cells[cells.len() - 1]];
        let [start, end] = ends.map(|cell| self.coordinates(name, cell));
        let [from, to] = ends.map(|cell| self.named_position(name, cell));
        let keeps = |axis: usize| start[axis].number == end[axis].number;
        let at = |axis: usize| format!("{} {}", start[axis].noun, start[axis].number);
        Some(match name {
            NamedShape::Triangle { .. } => {
                format!("the {} side", ["left", "right", "bottom"][line])
            }
            NamedShape::Cube { .. } if keeps(0) => {
                format!("{} of {}", at(if keeps(1) { 1 } else { 2 }), at(0))
            }
            NamedShape::Cube { .. } if keeps(1) => {
                format!("the pillar through {}, {}", at(1), at(2))
            }
            NamedShape::Cube { .. } => format!("the space diagonal from {from} to {to}"),
            _ if keeps(0) => at(0),
            NamedShape::Rectangle { .. } => at(1),
            _ => format!("the line from {from} to {to}"),
        })
    }

    fn coordinates(&self, name: NamedShape, cell: usize) -> Vec<Coordinate> {
        let at = |noun, index: usize| Coordinate {
            noun,
            number: index + 1,
        };
        match name {
            NamedShape::Rectangle { columns, .. } => {
                vec![at("row", cell / columns), at("column", cell % columns)]
            }
            NamedShape::Cube { side } => vec![
                at("layer", cell / side / side),
                at("row", cell / side % side),
                at("column", cell % side),
            ],
            _ => {
                let layout = self.layout().expect("a named shape has a layout");
                let first = |row: &[Option<usize>]| row.iter().find_map(|&place| place);
                let row = layout.partition_point(|row| first(row) <= Some(cell)) - 1;
                let start = first(&layout[row]).expect("no row is empty");
                vec![at("row", row), at("cell", cell - start)]
            }
        }
    }
}
