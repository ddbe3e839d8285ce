//! Why there are too few new puzzles.

use durer_core::{Difficulty, Generated, Recipe};

use super::reason::why_impossible;
use crate::advice::{Remark, Setting};
use crate::entry::Entry;
use crate::text::{listed, plural};

/// Why fewer puzzles were made from `template` than the recipe asks for, or `None` if all were.
/// `stopped` says whether the stop signal came.
pub fn why_too_few(
    template: &Entry,
    generated: &Generated,
    recipe: &Recipe,
    stopped: bool,
) -> Option<Remark> {
    let (made, wanted) = (generated.puzzles.len(), recipe.count);
    if made >= wanted {
        return None;
    }
    if stopped {
        return Some(format!("stopped after {made} of {wanted} puzzles").into());
    }
    if let Some(reason) = &generated.impossible {
        return Some(why_impossible(template, reason).after("these rules allow no square"));
    }

    let mut shortfalls = Vec::new();
    for &difficulty in &recipe.difficulties {
        let found = generated
            .puzzles
            .iter()
            .filter(|it| it.difficulty == difficulty)
            .count();
        if recipe.share_of(difficulty) > Some(found) {
            shortfalls.push(shortfall(found, Some(difficulty)));
        }
    }
    if recipe.difficulties.is_empty() {
        shortfalls.push(shortfall(made, None));
    }
    let mut text = listed(shortfalls.into_iter());
    if let Some(clues) = recipe.clues {
        text += &format!(" with {}", plural(clues, "clue"));
    }
    text += " could be found at this order with these rules";
    if made > 0 {
        return Some(text.into());
    }
    text += match recipe.clues {
        Some(_) => "; try another number of clues",
        None => "; try another difficulty or order",
    };
    Some(Remark::from(text).advising("for other numbers", Setting::OtherValues))
}

fn shortfall(found: usize, difficulty: Option<Difficulty>) -> String {
    let puzzle = difficulty.map_or("puzzle".to_owned(), |it| format!("{it} puzzle"));
    match found {
        0 => format!("no {puzzle}"),
        _ => format!("only {}", plural(found, &format!("different {puzzle}"))),
    }
}
