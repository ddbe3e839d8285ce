//! A grid or a figure as a TikZ picture, in the colours of the SVG.

use super::diagram::{Diagram, Spot};
use super::frame::Slot;
use super::tex;
use crate::entry::Entry;

/// A cell's side is at least this, in tenths of an em, and this much for each character in it.
const LEAST_SIDE: usize = 22;
const CHARACTER_WIDTH: usize = 6;

pub(super) fn picture<'a>(entry: &Entry, cell: impl Fn(usize) -> Slot<'a>) -> String {
    let diagram = Diagram::of(entry);
    let widths = (0..diagram.centres.len()).map(|it| cell(it).stacked_width(entry.style));
    let side = LEAST_SIDE.max(CHARACTER_WIDTH * (widths.fold(0, usize::max) + 1)) as f64 / 10.0;
    let mut markup = format!("\\begin{{tikzpicture}}[x={side}em,y=-{side}em]\n");
    // Less room round + and −, so that a formula fits its cell.
    markup += "\\medmuskip=1mu\n";
    let place = |spot: Spot| format!("({:.3},{:.3})", spot.x, spot.y);
    for stroke in &diagram.strokes {
        let style = if stroke.is_faint { "[gray,dashed]" } else { "" };
        markup += &format!(
            "\\draw{style} {} -- {};\n",
            place(stroke.from),
            place(stroke.to)
        );
    }
    let outline = if diagram.is_round {
        "circle[radius=0.5]"
    } else {
        "+(-0.5,-0.5) rectangle +(0.5,0.5)"
    };
    for (index, &centre) in diagram.centres.iter().enumerate() {
        let (slot, centre) = (cell(index), place(centre));
        let ground = if slot.is_clue() { "black!9" } else { "white" };
        markup += &format!("\\draw[fill={ground}] {centre} {outline};");
        let text = tex::cell(slot, entry.style);
        markup += &match slot {
            Slot::Blank => String::new(),
            Slot::Clue(_) => format!(" \\node at {centre} {{$\\mathbf{{{text}}}$}};"),
            Slot::Filled(_) => format!(" \\node[blue!70!black] at {centre} {{${text}$}};"),
            _ => format!(" \\node at {centre} {{${text}$}};"),
        };
        markup.push('\n');
    }
    let rules = entry.puzzle.rules();
    let beside = (0..)
        .zip(&rules.row_sums)
        .map(|(row, total)| (diagram.width, f64::from(row), total));
    let below = (0..)
        .zip(&rules.column_sums)
        .map(|(column, total)| (f64::from(column), diagram.height, total));
    for (x, y, &total) in beside.chain(below).filter(|(.., total)| total.is_some()) {
        let (centre, text) = (
            place(Spot {
                x: x + 0.5,
                y: y + 0.5,
            }),
            tex::cell(Slot::Total(total), entry.style),
        );
        markup += &format!("\\node at {centre} {{${text}$}};\n");
    }
    markup + r"\end{tikzpicture}"
}
