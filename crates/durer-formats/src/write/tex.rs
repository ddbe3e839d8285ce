//! Text and cells in LaTeX.

use super::frame::Slot;
use crate::number::{NumberStyle, Stacked};
use crate::small_digits::spelled_out;

/// From α on, in the order of Unicode. LaTeX has no command for omicron.
const GREEK: [&str; 25] = [
    r"\alpha",
    r"\beta",
    r"\gamma",
    r"\delta",
    r"\epsilon",
    r"\zeta",
    r"\eta",
    r"\theta",
    r"\iota",
    r"\kappa",
    r"\lambda",
    r"\mu",
    r"\nu",
    r"\xi",
    "o",
    r"\pi",
    r"\rho",
    r"\varsigma",
    r"\sigma",
    r"\tau",
    r"\upsilon",
    r"\phi",
    r"\chi",
    r"\psi",
    r"\omega",
];

/// Any text, so that it prints as it is and runs no command.
pub(super) fn text(text: &str) -> String {
    let mut spelled = String::new();
    let mut characters = text.chars().peekable();
    let mut after_word = false;
    while let Some(character) = characters.next() {
        let is_sign = !after_word && characters.peek().is_some_and(|next| next.is_alphanumeric());
        after_word = character.is_alphanumeric();
        match (character, symbol(character)) {
            (_, Some(symbol)) => spelled += &format!("${symbol}$"),
            ('-', _) if is_sign => spelled += "$-$",
            ('-', _) => spelled += "-{}",
            ('#' | '$' | '%' | '&' | '_' | '{' | '}', _) => spelled.extend(['\\', character]),
            ('^' | '~', _) => spelled += &format!("\\{character}{{}}"),
            ('"', _) => spelled += r#"\texttt{"}"#,
            _ if character.is_control() => spelled.push(' '),
            _ => spelled.push(character),
        }
    }
    // Two formulas side by side are one.
    spelled.replace("$$", "${}$")
}

/// A cell, for mathematics mode.
pub(super) fn cell(cell: Slot, style: NumberStyle) -> String {
    if let Some(Stacked {
        whole,
        numerator,
        denominator,
    }) = cell.value().and_then(|it| style.stacked(it))
    {
        return format!(r"{whole}\frac{{{numerator}}}{{{denominator}}}");
    }
    let spelled = |character: char| match (character, symbol(character)) {
        (_, Some(symbol)) => format!("{{{symbol}}}"),
        // The braces keep LaTeX from putting a space after a decimal comma.
        (',', _) => "{,}".to_owned(),
        _ if character.is_ascii() => character.to_string(),
        _ => format!(r"\mbox{{{character}}}"),
    };
    cell.text(style).chars().map(spelled).collect()
}

/// A character that only mathematics mode is sure to have.
fn symbol(character: char) -> Option<String> {
    let plain = || spelled_out([character]);
    Some(match character {
        '−' => "-".to_owned(),
        '×' => r"\times".to_owned(),
        '÷' => r"\div".to_owned(),
        '\\' => r"\backslash".to_owned(),
        '⁄' => "/".to_owned(),
        '<' | '>' | '|' => character.to_string(),
        'α'..='ω' => GREEK[character as usize - 'α' as usize].to_owned(),
        '¼'..='¾' | '⅐'..='⅞' => format!(r"\frac{{{}}}", plain().replace('⁄', "}{")),
        '⁰' | '¹' | '²' | '³' | '⁴'..='⁹' => format!("{{}}^{}", plain()),
        '₀'..='₉' => format!("{{}}_{}", plain()),
        _ => return None,
    })
}
