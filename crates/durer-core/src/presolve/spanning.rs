//! A spanning forest of the graph that a square's blanks make between its rows and its columns.
//!
//! The vertices are the rows, numbered from 0, and the columns, numbered from n. Each blank is an
//! edge between its row and its column.

use std::collections::VecDeque;

use crate::model::Value;

/// An edge of the forest: the blank `cell` that joins a `vertex` to its `parent`.
pub(super) struct Branch {
    pub vertex: usize,
    pub parent: usize,
    pub cell: usize,
}

pub(super) struct SpanningTrees {
    /// Parents come before their children.
    pub branches: Vec<Branch>,
    /// The vertices of each tree. A full row or column is a tree by itself.
    pub trees: Vec<Vec<usize>>,
}

impl SpanningTrees {
    /// Grows a tree, breadth first, from each vertex that none has reached.
    pub(super) fn new(order: usize, clues: &[Option<Value>]) -> Self {
        let (mut branches, mut trees) = (Vec::new(), Vec::new());
        let mut reached = vec![false; 2 * order];
        for root in 0..2 * order {
            if reached[root] {
                continue;
            }
            reached[root] = true;
            let mut tree = Vec::new();
            let mut queue = VecDeque::from([root]);
            while let Some(parent) = queue.pop_front() {
                tree.push(parent);
                let crossing = if parent < order {
                    order..2 * order
                } else {
                    0..order
                };
                for vertex in crossing {
                    let (row, column) = (vertex.min(parent), vertex.max(parent) - order);
                    let cell = row * order + column;
                    if !reached[vertex] && clues[cell].is_none() {
                        reached[vertex] = true;
                        branches.push(Branch {
                            vertex,
                            parent,
                            cell,
                        });
                        queue.push_back(vertex);
                    }
                }
            }
            trees.push(tree);
        }
        Self { branches, trees }
    }
}
