//! Steps in English, with their arithmetic.

use durer_core::{Exclusion, LineName, Source, Step, Technique, Unknown, Value};

use super::words::{capitalised, cause, cell_name, line_name, listed};
use crate::Entry;

pub(super) fn technique_name(step: &Step) -> &'static str {
    match step.technique {
        _ if step.finds.is_none() => "contradiction",
        Technique::SumOfValues { .. } | Technique::SumOfLine { .. } => "sum",
        Technique::LastCell { .. } => "last-cell",
        Technique::Formula { .. } => "formula",
        Technique::Crossing { .. } => "crossing-lines",
        Technique::Combination { .. } => "combination",
        Technique::OnlyPlace { .. } => "only-place",
        Technique::Identity { .. } => "identity",
        Technique::Equations { .. } => "equations",
        Technique::Trial { .. } => "trial",
        _ => "search",
    }
}

/// Words steps in the user's own letters and number style.
pub(super) struct Narrator<'a>(pub &'a Entry);

impl Narrator<'_> {
    /// A trial has a line for each attempt; any other step is one line.
    pub(super) fn tell(&self, step: &Step) -> String {
        let (subject, value) = step
            .finds
            .as_ref()
            .map_or_else(Default::default, |(unknown, value)| {
                (self.unknown(unknown), self.number(*value))
            });
        match &step.technique {
            Technique::SumOfValues { total, rows } => {
                let total = self.number(*total);
                format!(
                    "All the values add up to {total}, and the {rows} rows share that equally, so the line sum is {total} ÷ {rows} = {value}."
                )
            }
            Technique::SumOfLine { line, known, share } if *share == 1.into() => {
                format!(
                    "{} is full, so the line sum is {}.",
                    self.opening(*line),
                    self.addition(known)
                )
            }
            Technique::SumOfLine { line, known, share } => {
                let inverse = Value::from(1).checked_div(*share).unwrap_or(*share);
                format!(
                    "{} makes {}, so the line sum is {inverse} × {} = {value}.",
                    self.opening(*line),
                    self.addition(known),
                    self.operand(total(known))
                )
            }
            Technique::LastCell { line, known, .. } if known.is_empty() => {
                format!("{} must be {value}.", self.opening(*line))
            }
            Technique::LastCell {
                line: LineName::Corners,
                known,
                wanted,
            } => {
                let (wanted, total) = (self.number(*wanted), self.operand(total(known)));
                format!(
                    "Three are {}, so {subject} is {wanted} − {total} = {value}.",
                    self.list(known)
                )
            }
            Technique::LastCell {
                line,
                known,
                wanted,
            } => format!(
                "{} has {}, so its last cell{} is {} − {} = {value}.",
                self.opening(*line),
                self.list(known),
                self.aside(step),
                self.number(*wanted),
                self.operand(total(known))
            ),
            Technique::Formula { cell } => {
                let (place, formula) = (
                    cell_name(self.0.puzzle.shape(), *cell),
                    self.formula(*cell).unwrap_or_default(),
                );
                match step.finds {
                    Some((Unknown::Cell(_), _)) => {
                        format!(
                            "{} holds {formula}, which is now known to be {value}.",
                            capitalised(&place)
                        )
                    }
                    _ => format!(
                        "{} is known, and it holds {formula}, so {subject} = {value}.",
                        capitalised(&place)
                    ),
                }
            }
            Technique::Crossing { cell, lines, known } => format!(
                "{} and {} have the same sum and share {}, so their other cells add up alike: {subject} is {} − {} = {value}.",
                self.opening(lines[0]),
                self.line(lines[1]),
                self.cell(*cell),
                self.bracketed(&known[0]),
                self.bracketed(&known[1])
            ),
            Technique::Combination {
                line,
                rest,
                sets,
                excluded,
            } => {
                let (blanks, noun) = if sets[0].len() == 2 {
                    ("two", "pair")
                } else {
                    ("three", "triple")
                };
                let verb = if sets.len() == 1 {
                    format!("{noun} that fits is")
                } else {
                    format!("{noun}s that fit are")
                };
                let sets = listed(sets.iter().map(|set| self.terms(set)));
                let ruled_out = self.exclusions(excluded, |exclusion| self.number(exclusion.value));
                let ending = if excluded.is_empty() {
                    format!("So {subject} is {value}.")
                } else {
                    format!("Of those, {subject} cannot be {ruled_out}, so it is {value}.")
                };
                format!(
                    "{} needs {} more from {blanks} cells, and the only unused {verb} {sets}. {ending}",
                    self.opening(*line),
                    self.number(*rest)
                )
            }
            Technique::OnlyPlace { excluded } if excluded.is_empty() => {
                format!("The only value left is {value}, so it goes in {subject}.")
            }
            Technique::OnlyPlace { excluded } => {
                let places = self.exclusions(excluded, |exclusion| self.position(exclusion.cell));
                format!(
                    "The value {value} must go somewhere. It cannot go in {places}. So it goes in {subject}."
                )
            }
            Technique::Identity {
                line,
                share,
                step: inner,
            } => {
                let order = self.0.puzzle.shape().order().unwrap_or(0);
                let fact = match line {
                    LineName::Pair(one, other) if one != other => {
                        format!(
                            "two cells opposite through the centre make {share} of the line sum"
                        )
                    }
                    LineName::Pair(..) => format!("the centre is {share} of the line sum"),
                    LineName::Corners => "the four corners add up to the line sum".to_owned(),
                    _ => format!("{} adds up to the line sum", self.line(*line)),
                };
                let mut inner_step = step.clone();
                inner_step.technique = (**inner).clone();
                format!(
                    "In every magic square of order {order}, {fact}. {}",
                    self.tell(&inner_step)
                )
            }
            Technique::Equations {
                parts,
                factor,
                total,
            } => {
                let (recipe, total) = (self.recipe(parts), self.number(*total));
                match step.finds {
                    None => format!(
                        "{recipe}. Every unknown cancels, which leaves 0 = {total}, and that is false."
                    ),
                    Some(_) if *factor == 1.into() => {
                        format!(
                            "{recipe}. Every other unknown cancels, which leaves {subject} = {value}."
                        )
                    }
                    Some(_) => format!(
                        "{recipe}. Every other unknown cancels, which leaves {factor} times {subject} = {total}, so it is {value}."
                    ),
                }
            }
            Technique::Trial { cell, attempts } => {
                self.trial(*cell, attempts, step.finds.as_ref().map(|found| found.1))
            }
            Technique::NoFit {
                line,
                rest,
                blanks: 1,
            } => format!(
                "{} needs {} in its last cell, and that is not an unused value.",
                self.opening(*line),
                self.number(*rest)
            ),
            Technique::NoFit { line, rest, blanks } => format!(
                "{} needs {} more from {blanks} cells, and no unused values make that.",
                self.opening(*line),
                self.number(*rest)
            ),
            Technique::Contradiction(reason) => {
                format!("There is a contradiction: {}.", cause(self.0, reason))
            }
            _ => format!(
                "No short argument settles another cell here. A complete search shows that {subject} is {value}."
            ),
        }
    }

    fn trial(
        &self,
        cell: usize,
        attempts: &[(Value, Vec<Step>)],
        survivor: Option<Value>,
    ) -> String {
        let mut options: Vec<Value> = attempts
            .iter()
            .map(|attempt| attempt.0)
            .chain(survivor)
            .collect();
        options.sort_unstable();
        let mut text = match options[..] {
            [] => {
                return format!(
                    "No unused value lets all the lines through {} be completed.",
                    self.cell(cell)
                );
            }
            _ => format!(
                "The lines through {} can only be completed if it is {}.",
                self.cell(cell),
                self.list(&options).replace(" and ", " or ")
            ),
        };
        for (value, steps) in attempts {
            let story: Vec<String> = steps.iter().map(|step| self.tell(step)).collect();
            text += &format!(
                "\nSuppose that it is {}. {}",
                self.number(*value),
                story.join(" ")
            );
        }
        match survivor {
            Some(_) if attempts.is_empty() => text,
            Some(value) => format!("{text}\nSo it is {}.", self.number(value)),
            None => format!("{text}\nSo no value is left for it."),
        }
    }

    /// Such as `3 (row 2 would need 11 more, which no unused values make) or 7 (column 1 would need 2)`.
    fn exclusions(&self, excluded: &[Exclusion], item: impl Fn(&Exclusion) -> String) -> String {
        let told = |(index, exclusion): (usize, &Exclusion)| {
            let why = if index == 0 {
                " more, which no unused values make"
            } else {
                ""
            };
            format!(
                "{} ({} would need {}{why})",
                item(exclusion),
                self.line(exclusion.line),
                self.number(exclusion.rest)
            )
        };
        excluded
            .iter()
            .enumerate()
            .map(told)
            .collect::<Vec<_>>()
            .join(" or ")
    }

    fn recipe(&self, parts: &[(Source, Value)]) -> String {
        let side = |sign: i64| {
            let named = parts
                .iter()
                .filter(|part| part.1.numerator().signum() == sign)
                .map(|(source, times)| {
                    let name = match *source {
                        Source::Line(line) => self.line(line),
                        Source::Formula(cell) => format!("the formula in {}", self.position(cell)),
                        _ => "an equation".to_owned(),
                    };
                    if times.numerator() == sign {
                        name
                    } else {
                        format!("{} times {name}", times.numerator().abs())
                    }
                });
            listed(named.collect::<Vec<_>>().into_iter())
        };
        match (side(1), side(-1)) {
            (only, none) | (none, only) if none.is_empty() => {
                format!("Add the equations of {only}")
            }
            (added, taken) => format!(
                "Take the equation{} of {added}, and subtract {taken}",
                if added.contains(" and ") { "s" } else { "" }
            ),
        }
    }

    fn number(&self, value: Value) -> String {
        self.0.style.show(value)
    }

    /// A negative number after a sign takes brackets.
    fn operand(&self, value: Value) -> String {
        if value < Value::ZERO {
            format!("({})", self.number(value))
        } else {
            self.number(value)
        }
    }

    fn list(&self, values: &[Value]) -> String {
        listed(values.iter().map(|&value| self.number(value)))
    }

    fn terms(&self, values: &[Value]) -> String {
        let term = |(index, &value): (usize, &Value)| {
            if index == 0 {
                self.number(value)
            } else {
                self.operand(value)
            }
        };
        values
            .iter()
            .enumerate()
            .map(term)
            .collect::<Vec<_>>()
            .join(" + ")
    }

    fn addition(&self, values: &[Value]) -> String {
        if values.len() == 1 {
            self.terms(values)
        } else {
            format!("{} = {}", self.terms(values), self.number(total(values)))
        }
    }

    fn bracketed(&self, values: &[Value]) -> String {
        if values.len() > 1 {
            format!("({})", self.terms(values))
        } else {
            self.operand(total(values))
        }
    }

    fn line(&self, line: LineName) -> String {
        line_name(self.0.puzzle.shape(), line)
    }

    fn opening(&self, line: LineName) -> String {
        capitalised(&self.line(line))
    }

    fn position(&self, cell: usize) -> String {
        let order = self.0.puzzle.shape().order();
        order.map_or_else(
            || format!("cell {cell}"),
            |order| format!("({}, {})", cell / order + 1, cell % order + 1),
        )
    }

    fn formula(&self, cell: usize) -> Option<String> {
        self.0
            .puzzle
            .formulas()
            .iter()
            .find(|tie| tie.0 == cell)
            .map(|tie| self.0.style.show_formula(&tie.1))
    }

    /// The user's own name for a cell, or else its position.
    fn cell(&self, cell: usize) -> String {
        let star = || (self.0.stars == [cell]).then(|| "*".to_owned());
        let plain = || {
            if self.0.puzzle.shape().order().is_some() {
                format!("cell {}", self.position(cell))
            } else {
                self.position(cell)
            }
        };
        self.formula(cell).or_else(star).unwrap_or_else(plain)
    }

    /// The name of a line's last cell, if the user gave it one.
    fn aside(&self, step: &Step) -> String {
        let Some((Unknown::Cell(cell), _)) = step.finds else {
            return String::new();
        };
        Some(self.cell(cell))
            .filter(|name| !name.starts_with("cell "))
            .map_or_else(String::new, |name| format!(", {name},"))
    }

    fn unknown(&self, unknown: &Unknown) -> String {
        match unknown {
            Unknown::Cell(cell) => self.cell(*cell),
            Unknown::Letter(name) => name.clone(),
            _ => "the line sum".to_owned(),
        }
    }
}

/// The engine has added these up already, so they cannot overflow.
fn total(values: &[Value]) -> Value {
    values
        .iter()
        .copied()
        .try_fold(Value::ZERO, Value::checked_add)
        .unwrap_or(Value::ZERO)
}
