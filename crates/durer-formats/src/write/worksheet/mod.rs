//! A printable worksheet: pages of puzzles, and then pages of their answers.
//!
//! This file decides what goes on it, and how large. `html` and `latex` spell that out. The cards
//! flow across the pages and are never cut, so one layout fits both A4 and Letter.

mod html;
mod latex;

use std::io::{self, Write};

use super::diagram::Diagram;
use super::filling::Filling;
use super::format::Format;
use super::printer::Printer;
use crate::text::{printable, with_true_minus};
use crate::worksheet::{Exercise, Worksheet};

/// This is inside the margins of both A4 and Letter.
const TEXT_WIDTH_MM: f64 = 176.0;
/// A picture leaves room on its page for a heading, the rules and a caption.
const TALLEST_PICTURE_MM: f64 = 170.0;
/// Two rows of such pictures fit on the first page, with their banks and boxes.
const HALF_PAGE_PICTURE_MM: f64 = 66.0;
/// The numbers of cards in a row that are tried, before each card gets a row to itself.
const CARDS_ACROSS: [u32; 2] = [3, 2];
/// Between two cards of a row.
const GUTTER_MM: f64 = 6.0;
/// As it is printed: a little short, so that rounding never pushes a card on to the next row.
const PRINTED_GUTTER_MM: f64 = GUTTER_MM - 0.2;

/// How large the pictures of one part are, in millimetres.
#[derive(Clone, Copy)]
struct Scale {
    /// The side of a cell, where there is room.
    best_cell: f64,
    /// The least side of a cell for each of [`CARDS_ACROSS`].
    least_cells: [f64; CARDS_ACROSS.len()],
    /// The cells of a small grid grow until it is this wide.
    least_picture: f64,
}

/// A pupil writes in the puzzles, so they are larger than the answers.
const PUZZLES: Scale = Scale {
    best_cell: 14.0,
    least_cells: [13.0, 9.5],
    least_picture: 54.0,
};
const ANSWERS: Scale = Scale {
    best_cell: 10.0,
    least_cells: [7.0, 7.0],
    least_picture: 36.0,
};

/// One puzzle or answer.
struct Card<'a> {
    exercise: &'a Exercise,
    caption: String,
    /// What is said under the picture.
    text: String,
    /// Each has a label, and a number unless the pupil is to find that.
    boxes: Vec<(String, String)>,
    /// The numbers to cross off.
    bank: Vec<String>,
    width_mm: f64,
    picture_mm: f64,
}

impl Card<'_> {
    fn filling(&self, is_answer: bool) -> Filling<'_> {
        let Exercise {
            entry, solution, ..
        } = self.exercise;
        match solution {
            Some(grid) if is_answer => Filling::solution(entry, grid),
            _ => Filling::puzzle(entry, entry.puzzle.clues()),
        }
    }
}

/// Cards under a heading.
struct Part<'a> {
    heading: String,
    introduction: String,
    cards: Vec<Card<'a>>,
}

impl<W: Write> Printer<W> {
    /// Prints a whole document: in LaTeX if that is the format, and otherwise in HTML.
    pub fn worksheet(&mut self, sheet: &Worksheet) -> io::Result<()> {
        let (puzzles, answers) = (puzzles(sheet), sheet.with_answers.then(|| answers(sheet)));
        if self.format == Format::Latex {
            latex::write(&mut self.out, &puzzles, answers.as_ref())
        } else {
            html::write(&mut self.out, &puzzles, answers.as_ref())
        }
    }
}

/// The rules that all the puzzles share stand once, at the top.
fn puzzles(sheet: &Worksheet) -> Part<'_> {
    let exercises = &sheet.exercises;
    let mut shared = exercises
        .first()
        .map_or(Vec::new(), |first| first.instructions.clone());
    shared.retain(|sentence| {
        exercises
            .iter()
            .all(|it| it.instructions.contains(sentence))
    });
    let own_rules = |exercise: &Exercise| {
        let mut own = exercise.instructions.clone();
        own.retain(|sentence| !shared.contains(sentence));
        own.join(" ")
    };
    let mut cards = cards(sheet, PUZZLES, own_rules);
    for card in &mut cards {
        let Exercise {
            entry, boxes, bank, ..
        } = card.exercise;
        let show = |&value: &_| with_true_minus(&entry.show(value));
        let shown = |(label, value): &(String, Option<_>)| {
            (label.clone(), value.as_ref().map(show).unwrap_or_default())
        };
        card.boxes.extend(boxes.iter().map(shown));
        card.bank
            .extend(bank.iter().filter(|_| sheet.with_bank).map(show));
    }
    Part {
        heading: title(sheet).to_owned(),
        introduction: shared.join(" "),
        cards,
    }
}

fn answers(sheet: &Worksheet) -> Part<'_> {
    let mut introduction = String::new();
    if let Some(seed) = sheet.seed {
        introduction = format!("Made by Durer with seed {seed}.");
    }
    Part {
        heading: format!("{}: answers", title(sheet)),
        introduction,
        cards: cards(sheet, ANSWERS, |exercise| exercise.findings.join(" ")),
    }
}

fn title(sheet: &Worksheet) -> &str {
    sheet.title.as_deref().unwrap_or("Magic squares")
}

fn cards(sheet: &Worksheet, scale: Scale, text: impl Fn(&Exercise) -> String) -> Vec<Card<'_>> {
    let mut cards = Vec::new();
    for (number, exercise) in (1..).zip(&sheet.exercises) {
        let mut caption = format!("{number}.");
        if let Some(title) = &exercise.entry.title {
            caption += &format!(" {}", printable(title));
        }
        caption += &exercise.label();
        let Diagram { width, height, .. } = Diagram::of(&exercise.entry);
        let card_width = |across: u32| TEXT_WIDTH_MM / f64::from(across) - GUTTER_MM;
        let mut layouts = CARDS_ACROSS.into_iter().zip(scale.least_cells);
        let roomy = layouts.find(|&(across, least)| card_width(across) / width >= least);
        let width_mm = card_width(roomy.map_or(1, |(across, _)| across));
        let tallest = roomy.map_or(TALLEST_PICTURE_MM, |(_, least)| {
            (least * height).clamp(HALF_PAGE_PICTURE_MM, TALLEST_PICTURE_MM)
        });
        let cell = (scale.best_cell.max(scale.least_picture / width))
            .min(width_mm / width)
            .min(tallest / height);
        cards.push(Card {
            exercise,
            caption,
            text: with_true_minus(&text(exercise)),
            boxes: Vec::new(),
            bank: Vec::new(),
            width_mm,
            picture_mm: cell * width,
        });
    }
    cards
}
