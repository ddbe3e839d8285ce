//! The figures of contest sites, which draw a grid in Asymptote and put each label at a point.
//!
//! The frame is as wide as the drawn points reach, and the order is the least that puts every label
//! in the middle of a cell. With no such frame, the labels themselves must span the grid.

use std::collections::BTreeMap;

use super::TABLE_END;
use super::html::barred;
use crate::read::error::{Fault, Span, span_of};
use crate::read::expression;
use crate::read::row::NARROWEST_GRID;

const TAGS: [(&str, &str); 2] = [("[asy]", "[/asy]"), (r"\begin{asy}", r"\end{asy}")];
const WIDEST_FIGURE: usize = 16;
/// How far from the middle of its cell a label may be, as a share of the cell's width.
const MOST_OFFSET: f64 = 0.2;
/// No label's text, and no coordinate, is longer.
const LONGEST_PART: usize = 80;
const UNCLEAR: &str = "the labels of this figure do not show a square grid; type its rows instead";

struct Label<'a> {
    text: &'a str,
    point: [f64; 2],
}

/// The text with each figure that has labels as rows. Every line keeps its number.
pub(super) fn to_text(source: &str) -> Result<String, Fault> {
    let (mut text, mut rest) = (String::new(), source);
    while let Some(span) = next_figure(rest) {
        let figure = &rest[span.clone()];
        let code = Vec::from_iter(figure.lines().filter_map(|line| line.split("//").next()));
        let rows =
            rows(&code.join("\n")).ok_or_else(|| Fault::new(span_of(source, figure), UNCLEAR))?;
        text += &format!("{}{TABLE_END}{rows}{TABLE_END}", &rest[..span.start]);
        text.extend(figure.matches('\n'));
        rest = &rest[span.end..];
    }
    Ok(text + rest)
}

/// A figure without tags reaches from the first call that draws to the last.
fn next_figure(text: &str) -> Option<Span> {
    if let Some((start, close)) = TAGS.iter().find_map(|it| Some((text.find(it.0)?, it.1))) {
        let end = text[start..].find(close).map(|at| start + at + close.len());
        return Some(start..end.unwrap_or(text.len()));
    }
    labels(text).nth(1)?;
    let calls = || ["label(", "draw("].into_iter();
    let start = calls().filter_map(|call| text.find(call)).min()?;
    let last = calls().filter_map(|call| text.rfind(call)).max()?;
    Some(
        start
            ..text[last..]
                .find(';')
                .map_or(text.len(), |at| last + at + 1),
    )
}

/// `None` also for a label that is put in another way, such as by a loop.
fn rows(figure: &str) -> Option<String> {
    let labels: Vec<Label> = labels(figure).collect();
    if labels.len() != figure.matches("label(").count() {
        return None;
    }
    let is_cell = |label: &Label| expression::parse(label.text).is_ok() || label.text.len() == 1;
    let labels: Vec<Label> = labels.into_iter().filter(is_cell).collect();
    if labels.is_empty() {
        return Some(String::new());
    }
    let orders = || NARROWEST_GRID..=WIDEST_FIGURE;
    let drawn = figure.split(';').filter(|call| !call.contains("label("));
    let origin = figure.contains("grid(").then_some([Some(0.0); 2]);
    let frame = extent(drawn.flat_map(points).chain(origin));
    let spanned = extent(labels.iter().map(|label| label.point.map(Some)));
    let in_frame = orders().find_map(|order| placed(&labels, frame, order));
    // A loop may draw more cells than the labels span.
    let bounds = figure.split('<').skip(1).filter_map(|it| {
        it.trim_start_matches(['=', ' '])
            .split([';', ' '])
            .next()?
            .parse()
            .ok()
    });
    let may_be = |order: &usize| {
        labels.len() == order * order || bounds.clone().all(|bound: usize| bound <= *order)
    };
    in_frame.or_else(|| {
        orders().filter(may_be).find_map(|order| {
            let padded = spanned.map(|[low, high]| {
                let half_cell = (high - low) / (order - 1) as f64 / 2.0;
                [low - half_cell, high + half_cell]
            });
            placed(&labels, padded, order)
        })
    })
}

/// The rows, if the frame is square and each label has a cell of its own.
fn placed(labels: &[Label], [across, up]: [[f64; 2]; 2], order: usize) -> Option<String> {
    let width = (across[1] - across[0]) / order as f64;
    let index = |distance: f64| {
        let cells = distance / width;
        let is_inside = (0.0..order as f64).contains(&cells);
        (is_inside && (cells.fract() - 0.5).abs() <= MOST_OFFSET).then_some(cells as usize)
    };
    index(up[1] - up[0] - width / 2.0).filter(|&last| last + 1 == order)?;
    let mut cells = BTreeMap::new();
    for &Label { text, point } in labels {
        let place = (index(up[1] - point[1])?, index(point[0] - across[0])?);
        if cells.insert(place, text).is_some() {
            return None;
        }
    }
    let row = |row| {
        let cell = |column| cells.get(&(row, column)).unwrap_or(&"?").to_string();
        barred(&Vec::from_iter((0..order).map(cell))) + r"\\"
    };
    Some((0..order).map(row).collect())
}

/// The least and the greatest of each coordinate.
fn extent(points: impl Iterator<Item = [Option<f64>; 2]>) -> [[f64; 2]; 2] {
    let mut extent = [[f64::INFINITY, f64::NEG_INFINITY]; 2];
    for point in points {
        for (coordinate, [low, high]) in point.into_iter().zip(&mut extent) {
            if let Some(coordinate) = coordinate {
                (*low, *high) = (low.min(coordinate), high.max(coordinate));
            }
        }
    }
    extent
}

/// Each `label("$40$", (0.5, 2.5))`.
fn labels(figure: &str) -> impl Iterator<Item = Label<'_>> {
    figure.split("label(").skip(1).filter_map(|call| {
        let mut parts = call.split(';').next()?.splitn(3, '"').skip(1);
        let text = parts.next()?.trim_matches(['$', ' ']);
        let [across, up] = points(parts.next()?).next()?;
        Some(Label {
            text,
            point: [across?, up?],
        })
    })
}

/// Each pair in brackets. A coordinate that is no plain number is `None`.
fn points(code: &str) -> impl Iterator<Item = [Option<f64>; 2]> {
    let number = |typed: &str| {
        let formula = expression::parse(typed.trim()).ok()?.formula;
        let value = formula.terms.is_empty().then_some(formula.constant)?;
        Some(value.numerator() as f64 / value.denominator() as f64)
    };
    code.split('(').skip(1).filter_map(move |inner| {
        let (pair, _) = inner.split_once(')')?;
        let (across, up) = pair
            .split_once(',')
            .filter(|_| pair.len() <= LONGEST_PART)?;
        Some([number(across), number(up)])
    })
}
