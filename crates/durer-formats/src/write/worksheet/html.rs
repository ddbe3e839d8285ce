//! A worksheet as one page of HTML, with no outside parts.

use std::io::{self, Write};

use super::{Card, PRINTED_GUTTER_MM, Part, TEXT_WIDTH_MM};
use crate::text::with_true_minus;
use crate::write::format::Format;
use crate::write::markup::escaped;
use crate::write::printer::Printer;

const STYLE: &str = "\
@page { margin: 15mm; }
body { font: 11pt/1.35 Helvetica, Arial, sans-serif; color: #000; background: #fff; \
       max-width: var(--text); margin: 0 auto; print-color-adjust: exact; \
       overflow-wrap: anywhere; }
section + section { break-before: page; }
@media screen { section { margin: 10mm 0 20mm; } }
h1 { font-size: 18pt; margin: 0 0 2mm; }
p { margin: 0 0 2mm; }
.name { display: flex; gap: 8mm; margin: 4mm 0; }
.name span { flex: 2; border-bottom: 1px solid; }
.name span + span { flex: 1; }
.cards { font-size: 0; orphans: 1; widows: 1; }
figure, ol { font-size: 9.5pt; }
figure { display: inline-block; vertical-align: top; max-width: 100%; \
         margin: 4mm var(--gutter) 0 0; break-inside: avoid; }
figcaption { font-size: 11pt; font-weight: bold; }
svg { display: block; max-width: 100%; margin: 1mm 0; }
.asked, .bank { display: flex; flex-wrap: wrap; align-items: center; gap: 1.5mm 3mm; \
                margin: 2mm 0; font-size: 11pt; }
.asked b { display: inline-block; min-width: 12mm; height: 8mm; padding: 0 1mm; \
           border: 1px solid; vertical-align: middle; text-align: center; line-height: 8mm; }
.bank { gap: 1mm; }
.bank span { min-width: 4mm; padding: 0 1mm; border: 1px dotted; border-radius: 3mm; \
             text-align: center; }
.worked { display: flex; flex-wrap: wrap; break-inside: avoid; }
ol { flex: 1 1 80mm; margin: 5mm 0 0; padding-left: 8mm; }
li { break-inside: avoid; }";

pub(super) fn write(
    out: &mut impl Write,
    puzzles: &Part,
    answers: Option<&Part>,
) -> io::Result<()> {
    let title = escaped(&puzzles.heading);
    writeln!(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <title>{title}</title>\n<style>\n\
         body {{ --text: {TEXT_WIDTH_MM}mm; --gutter: {PRINTED_GUTTER_MM:.1}mm; }}\n{STYLE}\n</style>"
    )?;

    let name = "<p class=\"name\"><span>Name</span><span>Date</span></p>\n";
    open_part(out, puzzles, name)?;
    for card in &puzzles.cards {
        figure(out, card, false)?;
    }
    writeln!(out, "</div>\n</section>")?;

    if let Some(answers) = answers {
        write_answers(out, answers)?;
    }
    writeln!(out, "</html>")
}

fn write_answers(out: &mut impl Write, answers: &Part) -> io::Result<()> {
    open_part(out, answers, "")?;
    for card in &answers.cards {
        let steps = &card.exercise.steps;
        if steps.is_empty() {
            figure(out, card, true)?;
            continue;
        }
        writeln!(out, "<div class=\"worked\">")?;
        figure(out, card, true)?;
        writeln!(out, "<ol>")?;
        for step in steps {
            writeln!(out, "<li>{}</li>", escaped(&with_true_minus(&step.text)))?;
        }
        writeln!(out, "</ol>\n</div>")?;
    }
    writeln!(out, "</div>\n</section>")
}

fn open_part(out: &mut impl Write, part: &Part, under_heading: &str) -> io::Result<()> {
    let (heading, introduction) = (escaped(&part.heading), escaped(&part.introduction));
    writeln!(
        out,
        "<section>\n<h1>{heading}</h1>\n{under_heading}<p>{introduction}</p>\n<div class=\"cards\">"
    )
}

fn figure(out: &mut impl Write, card: &Card, is_answer: bool) -> io::Result<()> {
    writeln!(
        out,
        "<figure style=\"width: {:.1}mm\"><figcaption>{}</figcaption>\n\
         <div style=\"max-width: {:.1}mm\">",
        card.width_mm,
        escaped(&card.caption),
        card.picture_mm
    )?;
    let filling = card.filling(is_answer);
    let mut printer = Printer::new(Vec::new(), Format::Html, false);
    printer.draw(&card.exercise.entry, &|cell| filling.slot(cell))?;
    out.write_all(&printer.out)?;
    writeln!(out, "</div>")?;
    let boxes = card
        .boxes
        .iter()
        .map(|(label, number)| format!("{} <b>{}</b>", escaped(label), escaped(number)));
    spans(
        out,
        "bank",
        card.bank.iter().map(|it| escaped(it).to_string()).collect(),
    )?;
    spans(out, "asked", boxes.collect())?;
    writeln!(out, "{}</figure>", escaped(&card.text))
}

/// A paragraph of this class, unless it would be empty.
fn spans(out: &mut impl Write, class: &str, markup: Vec<String>) -> io::Result<()> {
    if markup.is_empty() {
        return Ok(());
    }
    writeln!(
        out,
        "<p class=\"{class}\"><span>{}</span></p>",
        markup.join("</span> <span>")
    )
}
