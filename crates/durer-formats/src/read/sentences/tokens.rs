//! A line of prose as sentences of numbers, words and signs.

use durer_core::Value;

use crate::read::expression;

/// A sentence that is longer is cut into several.
const MOST_TOKENS: usize = 400;

const NUMBER_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
                            thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Number(Value),
    /// Letters, or one other character.
    Word(&'a str),
    /// A number that a rule has been read from.
    Used,
}

impl Token<'_> {
    pub(super) fn number(self) -> Option<Value> {
        match self {
            Self::Number(value) => Some(value),
            _ => None,
        }
    }

    /// Its number, even if that is an English word.
    pub(super) fn spelled_number(self) -> Option<Value> {
        let spelled = || {
            (0..)
                .zip(NUMBER_WORDS.split(' '))
                .find(|(_, word)| self.is(word))
        };
        self.number().or_else(|| Some(spelled()?.0.into()))
    }

    /// `words` has spaces between its words.
    pub(super) fn is(self, words: &str) -> bool {
        // Most words are in no list, which the plain search shows far sooner.
        matches!(self, Self::Word(word) if words.contains(word) && words.split(' ').any(|it| it == word))
    }
}

/// Whether any of the tokens is one of the words.
pub(super) fn has(tokens: &[Token], words: &str) -> bool {
    tokens.iter().any(|token| token.is(words))
}

/// The text is in lower case.
pub(super) fn sentences(mut text: &str) -> impl Iterator<Item = Vec<Token<'_>>> {
    std::iter::from_fn(move || {
        let mut tokens: Vec<Token> = Vec::new();
        while tokens.len() < MOST_TOKENS {
            let rest = text.trim_start();
            let is_attached = rest.len() == text.len() && !tokens.is_empty();
            let Some((token, after)) = next_token(rest, tokens.last().filter(|_| is_attached))
            else {
                break;
            };
            text = after;
            let is_stop = token.is(". ! ?") && !after.starts_with(|next: char| next != ' ');
            if is_stop || token.is("。") {
                return Some(tokens);
            }
            tokens.push(token);
        }
        (!tokens.is_empty()).then_some(tokens)
    })
}

/// `before` is the token that it touches.
fn next_token<'a>(text: &'a str, before: Option<&Token>) -> Option<(Token<'a>, &'a str)> {
    let first = text.chars().next()?;
    // In `1-9`, the dash is no minus.
    let may_be_signed = before.is_none_or(|it| it.number().is_none() && !it.is("- --"));
    let digits = text
        .strip_prefix('-')
        .filter(|_| may_be_signed)
        .unwrap_or(text);
    let run_of = |test: fn(char) -> bool| text.len() - text.trim_start_matches(test).len();
    if digits.starts_with(is_digit) {
        let whole = digits.trim_start_matches(is_digit);
        let tail = whole
            .strip_prefix(['.', '/'])
            .filter(|it| it.starts_with(is_digit));
        let rest = tail.map_or(whole, |tail| tail.trim_start_matches(is_digit));
        let typed = &text[..text.len() - rest.len()];
        let number = expression::parse(typed).map(|it| Token::Number(it.formula.constant));
        return Some((number.unwrap_or(Token::Word(typed)), rest));
    }
    let length = match first {
        '.' if text.starts_with("..") => {
            return Some((Token::Word("…"), text.trim_start_matches('.')));
        }
        '-' => return Some((Token::Word("-"), text.trim_start_matches('-'))),
        _ if first.is_lowercase() => run_of(char::is_lowercase),
        _ if first.is_alphabetic() => run_of(|it| it.is_alphabetic() && !it.is_lowercase()),
        _ => first.len_utf8(),
    };
    let (word, rest) = text.split_at(length);
    let word = if matches!(word, "dots" | "ldots" | "cdots") {
        "…"
    } else {
        word
    };
    Some((Token::Word(word), rest))
}

fn is_digit(character: char) -> bool {
    character.is_ascii_digit()
}
