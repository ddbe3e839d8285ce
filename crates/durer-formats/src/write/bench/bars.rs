//! One puzzle's times as bars, on a logarithmic scale. All lengths are in pixels.

use super::charts::{Canvas, LINE_HEIGHT, MARGIN, Pen, WIDTH};
use super::plot::{Axis, LEFT};
use crate::results::{BenchResult, RunResult};
use crate::text::{duration, grouped};

/// Right of the longest bar is room for its figures.
const RIGHT: f64 = WIDTH - 300.0;
const SHORTEST_BAR: f64 = 1.0;
const BAR_HEIGHT: f64 = 13.0;
/// From the baseline of a row's text up to the top of its bar.
const BAR_RISE: f64 = 11.0;
/// A longer name than this does not fit left of its bar, and goes above it.
const MOST_LETTERS_BESIDE: usize = 12;

pub(super) fn draw(canvas: &mut Canvas, runs: &[RunResult], result: &BenchResult, times: &Axis) {
    for run in runs {
        canvas.height += LINE_HEIGHT;
        if run.strategy.chars().count() > MOST_LETTERS_BESIDE {
            canvas.text(LEFT, canvas.height, "start", run.strategy);
            canvas.height += LINE_HEIGHT;
        } else {
            canvas.text(LEFT - MARGIN / 2.0, canvas.height, "end", run.strategy);
        }

        let length = ((RIGHT - LEFT) * times.share(run.seconds)).max(SHORTEST_BAR);
        let pen = Pen::of(run.strategy, run.is_complete(), result);
        let (top, colour, opacity) = (canvas.height - BAR_RISE, pen.colour(), pen.opacity);
        canvas.body += &format!(
            "<rect x=\"{LEFT}\" y=\"{top}\" width=\"{length:.1}\" height=\"{BAR_HEIGHT}\" \
             fill=\"{colour}\" opacity=\"{opacity}\"/>\n"
        );
        let time = duration(run.seconds, 2);
        let decisions = run
            .work
            .decisions
            .map(|it| format!(", {} decisions", grouped(it)));
        let note = if run.is_complete() { "" } else { "capped at " };
        let figures = format!("{note}{time}{}", decisions.unwrap_or_default());
        canvas.text(
            LEFT + length + MARGIN / 2.0,
            canvas.height,
            "start",
            &figures,
        );
    }
}
