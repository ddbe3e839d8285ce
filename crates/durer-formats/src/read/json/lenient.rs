//! Takes out what people add to JSON when they type or paste it. Valid JSON comes through as it is.

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use crate::read::lookalike::plain;

/// Whether the first thing in the plain text, after any comments, is an object.
pub(in crate::read) fn starts_with_object(text: &str) -> bool {
    let skipped = text
        .split_inclusive('\n')
        .take_while(|line| is_aside(line) || line.trim().is_empty());
    is_object(&text[skipped.map(str::len).sum()..])
}

/// Whether the text starts as an object, or a list of objects, does.
pub(super) fn is_object(text: &str) -> bool {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let tokens = std::iter::from_fn(|| scanner.scan().ok().flatten());
    let tokens = tokens.filter(|token| !is_comment(token));
    let start = Vec::from_iter(tokens.skip_while(|it| *it == Token::OpenBracket).take(3));
    matches!(
        start[..],
        [
            Token::OpenBrace,
            Token::String(_) | Token::Word(_),
            Token::Colon
        ]
    )
}

fn is_comment(token: &Token) -> bool {
    matches!(token, Token::CommentLine(_) | Token::CommentBlock(_))
}

/// A comment line, or the fence of a Markdown block.
fn is_aside(line: &str) -> bool {
    let line = line.trim_start();
    ["```", "//", "#"].iter().any(|mark| line.starts_with(mark))
}

/// Drops comments and a comma after the last item, and puts bare words in quotes. Every line keeps
/// its number. From a fault on, the text stays as it is, for the strict parser to report.
pub(in crate::read) fn strict(text: &str) -> String {
    let text = plain_outside_strings(text);
    let mut scanner = Scanner::new(&text, &ScannerOptions::default());
    let (mut strict, mut copied, mut last_comma) = (String::with_capacity(text.len()), 0, None);
    while let Ok(Some(token)) = scanner.scan() {
        strict += &text[copied..scanner.token_start()];
        copied = scanner.token_end();
        let typed = &text[scanner.token_start()..copied];
        if is_comment(&token) {
            strict.extend(typed.matches('\n'));
            continue;
        }
        if let (Token::CloseBrace | Token::CloseBracket, Some(comma)) = (&token, last_comma) {
            strict.replace_range(comma..=comma, " ");
        }
        last_comma = (token == Token::Comma).then_some(strict.len());
        match token {
            Token::Word("None") | Token::Number("NaN") => strict += "null",
            Token::Word(_) | Token::String(_) if !typed.starts_with('"') => {
                strict += &serde_json::Value::from(token.as_str()).to_string();
            }
            _ => strict += typed,
        }
    }
    strict + &text[copied..]
}

/// Without fences and comment lines. A word processor curls both quotes of a string, so curly
/// quotes between straight ones stay.
fn plain_outside_strings(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    for line in text.replace("\r\n", "\n").split(['\n', '\r']) {
        let (mut in_string, mut escaped) = (false, false);
        let kept = if is_aside(line) { "" } else { line };
        for character in kept.chars() {
            result.extend(if in_string {
                Some(character)
            } else {
                plain(character)
            });
            in_string ^= character == '"' && !escaped;
            escaped = character == '\\' && !escaped;
        }
        result.push('\n');
    }
    result.pop();
    result
}
