//! A benchmark as one picture, in panels from top to bottom. All lengths are in pixels.
//!
//! A strategy has one colour throughout, which the key at the top names.

use std::fmt::Write;

use super::bars;
use super::plot::{Axis, Curve, Plot};
use crate::results::{BenchResult, RunResult};
use crate::text::{duration, grouped};
use crate::write::markup::{FONT, escaped};

pub(super) const WIDTH: f64 = 760.0;
pub(super) const MARGIN: f64 = 12.0;
pub(super) const LINE_HEIGHT: f64 = 18.0;
/// The length of the sample of a curve in the key.
const SAMPLE_LENGTH: f64 = 28.0;
/// From the baseline of a text up to its middle.
pub(super) const HALF_LETTER: f64 = 4.0;

/// Okabe and Ito's colours, which stay apart under colour blindness.
const COLOURS: [&str; 7] = [
    "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000",
];
/// Once the colours are used up, they come again with dashes.
const DASHES: [&str; 3] = ["none", "7 3", "2 3"];

/// A capped run is pale, since it shows only a part of its time and of its tree.
const OPACITY_OF_CAPPED: f64 = 0.3;

/// How a strategy is drawn.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    /// The strategy's place in the summary.
    index: usize,
    pub opacity: f64,
}

impl Pen {
    fn full(index: usize) -> Self {
        Self {
            index,
            opacity: 1.0,
        }
    }

    pub(super) fn of(strategy: &str, is_complete: bool, result: &BenchResult) -> Self {
        let mut names = result.summary.iter().map(|each| each.strategy);
        Self {
            index: names.position(|name| name == strategy).unwrap_or(0),
            opacity: if is_complete { 1.0 } else { OPACITY_OF_CAPPED },
        }
    }

    pub(super) fn colour(self) -> &'static str {
        COLOURS[self.index % COLOURS.len()]
    }

    pub(super) fn path(self, outline: &str) -> String {
        let (colour, dashes) = (
            self.colour(),
            DASHES[self.index / COLOURS.len() % DASHES.len()],
        );
        format!(
            "<path d=\"{outline}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\" \
             stroke-dasharray=\"{dashes}\" opacity=\"{}\"/>\n",
            self.opacity
        )
    }
}

/// A picture that grows downwards.
#[derive(Default)]
pub(super) struct Canvas {
    pub body: String,
    pub height: f64,
}

impl Canvas {
    /// `anchor` is the end of the text that lies at `x`: `start`, `middle` or `end`.
    pub(super) fn text(&mut self, x: f64, y: f64, anchor: &str, text: &str) {
        let text = escaped(text);
        let _ = writeln!(
            self.body,
            "<text x=\"{x:.1}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{text}</text>"
        );
    }

    pub(super) fn heading(&mut self, text: &str) {
        self.height += 2.0 * LINE_HEIGHT;
        let (text, y) = (escaped(text), self.height);
        let _ = writeln!(
            self.body,
            "<text x=\"{MARGIN}\" y=\"{y:.1}\" font-weight=\"bold\">{text}</text>"
        );
    }

    pub(super) fn grid_line(&mut self, outline: &str) {
        let _ = writeln!(self.body, "<path d=\"{outline}\" stroke=\"#e4e4e4\"/>");
    }
}

pub(super) fn of(result: &BenchResult) -> String {
    let mut canvas = Canvas::default();
    draw_key(&mut canvas, result);
    let times = time_axis(result);
    if result.puzzles().count() > 1 {
        draw_finished(&mut canvas, result, &times);
    }
    for runs in result.puzzles() {
        canvas.heading(runs[0].puzzle);
        bars::draw(&mut canvas, runs, result, &times);
        draw_trees(&mut canvas, runs, result);
    }
    let (body, height) = (canvas.body, canvas.height + LINE_HEIGHT);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height:.0}\" \
         {FONT} font-size=\"12\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n\
         {body}</svg>\n"
    )
}

fn draw_key(canvas: &mut Canvas, result: &BenchResult) {
    for (index, each) in result.summary.iter().enumerate() {
        canvas.height += LINE_HEIGHT;
        let middle = canvas.height - HALF_LETTER;
        canvas.body += &Pen::full(index).path(&format!("M{MARGIN} {middle}h{SAMPLE_LENGTH}"));
        let x = 2.0 * MARGIN + SAMPLE_LENGTH;
        canvas.text(x, canvas.height, "start", each.strategy);
    }
    canvas.height += LINE_HEIGHT;
    let remark = "Times and decisions are on logarithmic scales. What is pale was capped.";
    canvas.text(MARGIN, canvas.height, "start", remark);
}

/// One scale of times for the whole picture.
fn time_axis(result: &BenchResult) -> Axis {
    let label = |seconds: f64| duration(seconds, usize::from(seconds < 1e-6));
    Axis::logarithmic(result.results.iter().map(|run| run.seconds), label)
}

/// For each time, the puzzles that a strategy finishes within it: a staircase.
fn draw_finished(canvas: &mut Canvas, result: &BenchResult, times: &Axis) {
    let mut curves = Vec::new();
    for (index, each) in result.summary.iter().enumerate() {
        let own = result.results.iter();
        let own = own.filter(|run| run.strategy == each.strategy);
        let finished = own.clone().filter(|run| run.is_complete());
        let mut seconds: Vec<f64> = finished.map(|run| run.seconds).collect();
        seconds.sort_unstable_by(f64::total_cmp);
        let mut points = vec![(times.least(), 0.0)];
        for (before, &time) in seconds.iter().enumerate() {
            points.extend([(time, before as f64), (time, before as f64 + 1.0)]);
        }
        // Past a strategy's caps, nothing is known of it.
        let end = if each.finished < each.puzzles {
            own.map(|run| run.seconds).fold(0.0, f64::max)
        } else {
            times.greatest()
        };
        points.push((end, seconds.len() as f64));
        let pen = Pen::full(index);
        curves.push(Curve { pen, points });
    }
    canvas.heading("Puzzles finished against time");
    let plot = Plot {
        across: times,
        up: &Axis::counting(result.puzzles().count()),
        caption: "time for one puzzle",
    };
    plot.draw(canvas, &curves);
}

/// The shape of each tree: its width at each depth.
fn draw_trees(canvas: &mut Canvas, runs: &[RunResult], result: &BenchResult) {
    let mut curves = Vec::new();
    for run in runs {
        let depths = run.depths.unwrap_or_default().iter();
        let widths = depths.map(|depth| (depth.depth as f64, depth.nodes as f64));
        curves.push(Curve {
            pen: Pen::of(run.strategy, run.profile_complete == Some(true), result),
            // Every tree has one root.
            points: [(0.0, 1.0)].into_iter().chain(widths).collect(),
        });
    }
    let points = curves.iter().flat_map(|curve| &curve.points);
    let deepest = curves.iter().map(|curve| curve.points.len() - 1).max();
    let Some(deepest @ 1..) = deepest else {
        return;
    };
    let label = |nodes: f64| grouped(nodes.round() as u64);
    let plot = Plot {
        across: &Axis::counting(deepest),
        up: &Axis::logarithmic(points.map(|&(_, nodes)| nodes), label),
        caption: "nodes at each depth",
    };
    plot.draw(canvas, &curves);
}
