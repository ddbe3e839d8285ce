//! The strategy ladder as a bar chart of times, on a logarithmic scale. All lengths are in pixels.

use super::markup::{BLUE, FONT, escaped};
use crate::bench::BenchRow;
use crate::text::{duration, grouped};

/// The scale starts at 10^−5 s.
const FIRST_DECADE: i32 = -5;
const DECADE_WIDTH: f64 = 80.0;
/// Left of the bars is room for the strategies, and right of them for the figures.
const LEFT_MARGIN: f64 = 90.0;
const RIGHT_MARGIN: f64 = 260.0;
/// Between a bar and the text at each of its ends.
const LABEL_GAP: f64 = 6.0;
const SHORTEST_BAR: f64 = 1.0;

const ROW_HEIGHT: usize = 18;
/// Above a puzzle's name, and to its left.
const NAME_GAP: usize = 8;
const BAR_HEIGHT: usize = 13;
/// From the baseline of a row's text up to the top of its bar.
const BAR_RISE: usize = 11;
/// Between a time on the scale and its grid line.
const SCALE_GAP: usize = 4;

const CAPPED_GREY: &str = "#b8b8b8";

pub(super) fn ladder(rows: &[BenchRow]) -> String {
    let mut bars = String::new();
    let mut baseline = ROW_HEIGHT;
    for runs in rows.chunk_by(|one, other| one.puzzle == other.puzzle) {
        baseline += NAME_GAP + ROW_HEIGHT;
        let name = escaped(&runs[0].puzzle);
        bars += &format!(
            "<text x=\"{NAME_GAP}\" y=\"{baseline}\" font-weight=\"bold\">{name}</text>\n"
        );
        for run in runs {
            baseline += ROW_HEIGHT;
            bars += &bar(run, baseline);
        }
    }

    let longest = rows.iter().map(bar_length).fold(DECADE_WIDTH, f64::max);
    let width = LEFT_MARGIN + longest + RIGHT_MARGIN;
    let height = baseline + ROW_HEIGHT;
    let decades = 0..=(longest / DECADE_WIDTH) as i32;
    let scale: String = decades.map(|decade| grid_line(decade, height)).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height}\" \
         {FONT} font-size=\"12\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n\
         {scale}{bars}</svg>\n"
    )
}

fn bar_length(run: &BenchRow) -> f64 {
    let decades = run.seconds.log10() - f64::from(FIRST_DECADE);
    (DECADE_WIDTH * decades).max(SHORTEST_BAR)
}

fn bar(run: &BenchRow, baseline: usize) -> String {
    let is_capped = run.solutions.is_none();
    let colour = if is_capped { CAPPED_GREY } else { BLUE };
    let note = if is_capped { "capped at " } else { "" };
    let length = bar_length(run);
    format!(
        "<text x=\"{before}\" y=\"{baseline}\" text-anchor=\"end\">{strategy}</text>\n\
         <rect x=\"{LEFT_MARGIN}\" y=\"{top}\" width=\"{length:.1}\" height=\"{BAR_HEIGHT}\" \
         fill=\"{colour}\"/>\n\
         <text x=\"{after:.1}\" y=\"{baseline}\">{note}{time}, {nodes} nodes</text>\n",
        before = LEFT_MARGIN - LABEL_GAP,
        after = LEFT_MARGIN + length + LABEL_GAP,
        top = baseline - BAR_RISE,
        strategy = run.strategy.name(),
        time = duration(run.seconds, 2),
        nodes = grouped(run.nodes),
    )
}

/// `decade` counts from the start of the scale.
fn grid_line(decade: i32, height: usize) -> String {
    let x = LEFT_MARGIN + DECADE_WIDTH * f64::from(decade);
    let top = ROW_HEIGHT + SCALE_GAP;
    let seconds = 10f64.powi(decade + FIRST_DECADE);
    let is_under_a_millisecond = decade + FIRST_DECADE < -3;
    let label = duration(seconds, if is_under_a_millisecond { 2 } else { 0 });
    format!(
        "<path d=\"M{x} {top}V{height}\" stroke=\"#e4e4e4\"/>\
         <text x=\"{x}\" y=\"{ROW_HEIGHT}\" text-anchor=\"middle\" fill=\"#555\">{label}</text>\n"
    )
}
