//! The strategy ladder as a bar chart of times, on a logarithmic scale.

use std::fmt::Write;

use super::BenchRow;
use super::bench::duration;
use super::svg::{FONT, escaped};
use super::words::grouped;

const LEFT: f64 = 90.0;
const PER_DECADE: f64 = 80.0;
const ROW: usize = 18;
/// The scale starts at 10^−5 s.
const FIRST_DECADE: i32 = -5;

pub(super) fn ladder(rows: &[BenchRow]) -> String {
    let length = |seconds: f64| (PER_DECADE * (seconds.log10() - f64::from(FIRST_DECADE))).max(1.0);
    let longest = rows
        .iter()
        .map(|row| length(row.seconds))
        .fold(PER_DECADE, f64::max);
    let (mut bars, mut top) = (String::new(), ROW);
    for runs in rows.chunk_by(|one, other| one.puzzle == other.puzzle) {
        top += ROW + 8;
        let _ = writeln!(
            bars,
            "<text x=\"8\" y=\"{top}\" font-weight=\"bold\">{}</text>",
            escaped(&runs[0].puzzle)
        );
        for row in runs {
            top += ROW;
            let (colour, note) = if row.solutions.is_some() {
                ("#1450b4", "")
            } else {
                ("#b8b8b8", "capped at ")
            };
            let (width, time, nodes) = (
                length(row.seconds),
                duration(row.seconds),
                grouped(row.nodes),
            );
            let _ = writeln!(
                bars,
                "<text x=\"{}\" y=\"{top}\" text-anchor=\"end\">{}</text>",
                LEFT - 6.0,
                row.strategy.name()
            );
            let _ = writeln!(
                bars,
                "<rect x=\"{LEFT}\" y=\"{}\" width=\"{width:.1}\" height=\"13\" fill=\"{colour}\"/>",
                top - 11
            );
            let _ = writeln!(
                bars,
                "<text x=\"{:.1}\" y=\"{top}\">{note}{time}, {nodes} nodes</text>",
                LEFT + width + 6.0
            );
        }
    }
    let (width, height) = (LEFT + longest + 260.0, top + ROW);
    let mut chart = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height}\" {FONT} font-size=\"12\">\n"
    );
    chart += "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n";
    for decade in 0..=(longest / PER_DECADE) as i32 {
        let (x, label) = (
            LEFT + PER_DECADE * f64::from(decade),
            duration(10f64.powi(decade + FIRST_DECADE)).replace(".00", ""),
        );
        let _ = writeln!(
            chart,
            "<path d=\"M{x} {}V{height}\" stroke=\"#e4e4e4\"/><text x=\"{x}\" y=\"{ROW}\" text-anchor=\"middle\" fill=\"#555\">{label}</text>",
            ROW + 4
        );
    }
    chart + &bars + "</svg>\n"
}
