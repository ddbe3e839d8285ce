//! A worksheet as a LaTeX document, which needs only TikZ and `geometry` beyond the base.

use std::io::{self, Write};

use super::{Card, GUTTER_MM, PRINTED_GUTTER_MM, Part, TEXT_WIDTH_MM};
use crate::write::{tex, tikz};

/// A worked answer has its steps beside its picture if they are this short, in characters.
const LONGEST_STEPS_BESIDE: usize = 2500;
const NARROWEST_STEPS_MM: f64 = 80.0;

/// The text is as high as Letter allows and as wide as A4 does, so the page prints on either.
const PREAMBLE: &str = r"% For Letter, change a4paper to letterpaper.
% pdflatex prints ? for a character that it lacks. For other scripts, use xelatex and a font for them.
\documentclass[11pt,a4paper]{article}
\usepackage{iftex,tikz}
\ifPDFTeX
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\makeatletter\def\UTFviii@undefined@err#1{?}\makeatother
\fi
\renewcommand{\familydefault}{\sfdefault}
\setlength{\parindent}{0pt}
\setlength{\parskip}{2mm}
\setlength{\lineskip}{4mm}
\pagestyle{empty}
\raggedright
\raggedbottom";

pub(super) fn write(
    out: &mut impl Write,
    puzzles: &Part,
    answers: Option<&Part>,
) -> io::Result<()> {
    writeln!(out, "{PREAMBLE}")?;
    writeln!(
        out,
        r"\usepackage[textwidth={TEXT_WIDTH_MM}mm,textheight=245mm,centering]{{geometry}}"
    )?;
    writeln!(out, r"\begin{{document}}")?;

    let name = r"\bigskip Name \rule{95mm}{0.4pt}\quad Date \rule{45mm}{0.4pt}";
    open_part(out, puzzles, name)?;
    for card in &puzzles.cards {
        figure(out, card, false)?;
    }
    if let Some(answers) = answers {
        writeln!(out, r"\clearpage")?;
        open_part(out, answers, "")?;
        for card in &answers.cards {
            figure(out, card, true)?;
            if !card.exercise.steps.is_empty() {
                steps(out, card)?;
            }
        }
    }
    writeln!(out, r"\end{{document}}")
}

fn open_part(out: &mut impl Write, part: &Part, under_heading: &str) -> io::Result<()> {
    writeln!(out, r"{{\LARGE\bfseries {}\par}}", tex::text(&part.heading))?;
    writeln!(
        out,
        "{under_heading}\n\n{}\n",
        tex::text(&part.introduction)
    )
}

fn figure(out: &mut impl Write, card: &Card, is_answer: bool) -> io::Result<()> {
    let filling = card.filling(is_answer);
    let picture = tikz::picture(&card.exercise.entry, |cell| filling.slot(cell));
    writeln!(
        out,
        r"\begin{{minipage}}[t]{{{:.1}mm}}\raggedright",
        card.width_mm
    )?;
    writeln!(
        out,
        r"\textbf{{{}}}\par\smallskip",
        tex::text(&card.caption)
    )?;
    writeln!(
        out,
        "\\resizebox{{{:.1}mm}}{{!}}{{{picture}}}\\par",
        card.picture_mm
    )?;
    writeln!(out, r"\setlength{{\lineskip}}{{1.5mm}}\smallskip")?;
    for number in &card.bank {
        writeln!(out, r"\mbox{{{}}}\quad\allowbreak", tex::text(number))?;
    }
    writeln!(out, r"\par\smallskip")?;
    for (label, number) in &card.boxes {
        let (label, number) = (tex::text(label), tex::text(number));
        writeln!(
            out,
            r"\mbox{{{label} \framebox[14mm]{{\rule[-2mm]{{0pt}}{{6mm}}{number}}}}}\quad\allowbreak"
        )?;
    }
    writeln!(out, r"\par{{\small {}\par}}", tex::text(&card.text))?;
    writeln!(
        out,
        r"\end{{minipage}}\hspace{{{:.1}mm}}\allowbreak",
        PRINTED_GUTTER_MM
    )
}

/// Steps beside the picture stay on its page. Longer ones go under it, and may run on.
fn steps(out: &mut impl Write, card: &Card) -> io::Result<()> {
    let steps = &card.exercise.steps;
    let room = TEXT_WIDTH_MM - card.width_mm - GUTTER_MM;
    let length: usize = steps.iter().map(|step| step.text.len()).sum();
    let is_beside = room >= NARROWEST_STEPS_MM && length <= LONGEST_STEPS_BESIDE;
    if is_beside {
        writeln!(out, r"\begin{{minipage}}[t]{{{room:.1}mm}}\raggedright")?;
    }
    writeln!(
        out,
        r"{{\small\begin{{enumerate}}\setlength{{\itemsep}}{{0pt}}\setlength{{\parskip}}{{0pt}}"
    )?;
    for step in steps {
        writeln!(out, r"\item\relax {}", tex::text(&step.text))?;
    }
    writeln!(out, r"\end{{enumerate}}}}")?;
    if is_beside {
        writeln!(out, r"\end{{minipage}}")?;
    }
    writeln!(out)
}
