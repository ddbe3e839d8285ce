//! Curves over two axes. All lengths are in pixels.

use super::charts::{Canvas, HALF_LETTER, LINE_HEIGHT, MARGIN, Pen, WIDTH};

/// Left of a plot is room for the labels of its ticks,
pub(super) const LEFT: f64 = 100.0;
/// and right of it for half of the last one.
const RIGHT: f64 = WIDTH - 3.0 * MARGIN;
const HEIGHT: f64 = 220.0;
/// A counting axis has at most this many steps.
const MOST_STEPS: usize = 12;
/// A logarithmic axis starts no lower than this, since a time may be rounded to 0.
const LEAST_FIGURE: f64 = 1e-6;

pub(super) struct Tick {
    pub figure: f64,
    pub label: String,
}

/// It runs from its first tick to its last, and has at least two.
pub(super) struct Axis {
    pub ticks: Vec<Tick>,
    is_logarithmic: bool,
}

impl Axis {
    /// From 0 to at least `greatest`, in steps of 1, 2 or 5 times a power of ten.
    pub(super) fn counting(greatest: usize) -> Self {
        let steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
        let mut steps = steps.filter(|step| step * MOST_STEPS >= greatest);
        let step = steps.next().unwrap_or(1);
        let tick = |index: usize| Tick {
            figure: (index * step) as f64,
            label: (index * step).to_string(),
        };
        Self {
            ticks: (0..=greatest.div_ceil(step).max(1)).map(tick).collect(),
            is_logarithmic: false,
        }
    }

    /// The powers of ten that enclose some figures.
    pub(super) fn logarithmic(
        figures: impl Iterator<Item = f64>,
        label: impl Fn(f64) -> String,
    ) -> Self {
        let logarithms: Vec<f64> = figures.map(|it| it.max(LEAST_FIGURE).log10()).collect();
        let first = logarithms.iter().map(|it| it.floor() as i32).min();
        let last = logarithms.iter().map(|it| it.ceil() as i32).max();
        let (first, last) = (first.unwrap_or(0), last.unwrap_or(0));
        let tick = |power: i32| Tick {
            figure: 10f64.powi(power),
            label: label(10f64.powi(power)),
        };
        Self {
            ticks: (first..=last.max(first + 1)).map(tick).collect(),
            is_logarithmic: true,
        }
    }

    pub(super) fn least(&self) -> f64 {
        self.ticks[0].figure
    }

    pub(super) fn greatest(&self) -> f64 {
        self.ticks[self.ticks.len() - 1].figure
    }

    /// How far along the axis a figure lies, from 0 to 1.
    pub(super) fn share(&self, figure: f64) -> f64 {
        let (figure, least, greatest) = (figure.max(self.least()), self.least(), self.greatest());
        if self.is_logarithmic {
            (figure / least).ln() / (greatest / least).ln()
        } else {
            (figure - least) / (greatest - least)
        }
    }
}

pub(super) struct Curve {
    pub pen: Pen,
    /// Each is a figure across and a figure up.
    pub points: Vec<(f64, f64)>,
}

pub(super) struct Plot<'a> {
    pub across: &'a Axis,
    pub up: &'a Axis,
    pub caption: &'a str,
}

impl Plot<'_> {
    pub(super) fn draw(&self, canvas: &mut Canvas, curves: &[Curve]) {
        let top = canvas.height + LINE_HEIGHT;
        let bottom = top + HEIGHT;
        let x_of = |figure: f64| LEFT + (RIGHT - LEFT) * self.across.share(figure);
        let y_of = |figure: f64| bottom - HEIGHT * self.up.share(figure);

        for Tick { figure, label } in &self.across.ticks {
            let x = x_of(*figure);
            canvas.grid_line(&format!("M{x:.1} {top}V{bottom}"));
            canvas.text(x, bottom + LINE_HEIGHT, "middle", label);
        }
        for Tick { figure, label } in &self.up.ticks {
            let y = y_of(*figure);
            canvas.grid_line(&format!("M{LEFT} {y:.1}H{RIGHT}"));
            canvas.text(LEFT - MARGIN / 2.0, y + HALF_LETTER, "end", label);
        }
        for Curve { pen, points } in curves {
            let point = |&(across, up): &(f64, f64)| format!("{:.1} {:.1}", x_of(across), y_of(up));
            let points: Vec<String> = points.iter().map(point).collect();
            canvas.body += &pen.path(&format!("M{}", points.join("L")));
        }
        canvas.height = bottom + 2.0 * LINE_HEIGHT;
        canvas.text(LEFT.midpoint(RIGHT), canvas.height, "middle", self.caption);
    }
}
