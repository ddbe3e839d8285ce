//! The text of an HTML page, with each row of a table as cells between bars.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::TABLE_END;
use crate::small_digits::SUPERSCRIPTS;

/// One of these shows that `<` starts tags, and is not a sign in code.
const SIGNS_OF_HTML: [&str; 8] = [
    "<table", "<td", "<mtd", "</p>", "</pre>", "</div>", "</li>", "<br",
];
/// The text of these starts on a new line.
const BLOCKS: [&[u8]; 12] = [
    b"br", b"p", b"pre", b"div", b"li", b"title", b"caption", b"h1", b"h2", b"h3", b"h4", b"h5",
];

pub(super) fn is_html(text: &str) -> bool {
    text.contains('<') && {
        let lower_case = text.to_ascii_lowercase();
        SIGNS_OF_HTML.iter().any(|sign| lower_case.contains(sign))
    }
}

pub(super) fn to_text(html: &str) -> String {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let mut page = Page::default();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => {
                page.reach(html, tag.span.start);
                page.open(&tag.name);
                // A form shows its clues in fields.
                let attribute = |name: &[u8]| tag.attributes.get(name);
                if let (b"input", Some(value)) = (&tag.name[..], attribute(b"value"))
                    && attribute(b"type").is_none_or(|it| !it.eq_ignore_ascii_case(b"hidden"))
                    && page.in_cell
                {
                    page.add(&String::from_utf8_lossy(value));
                }
            }
            Token::EndTag(tag) => page.close(&tag.name),
            Token::String(text) => {
                page.reach(html, text.span.start);
                page.add(&String::from_utf8_lossy(&text.value));
            }
            _ => {}
        }
    }
    page.end_row();
    page.text
}

#[derive(Default)]
struct Page {
    text: String,
    /// The line ends in `text`, and those in the source up to the byte `read`.
    lines: usize,
    source_lines: usize,
    read: usize,
    /// The cells of the row that is open.
    row: Vec<String>,
    in_cell: bool,
    in_table: bool,
    in_superscript: bool,
    is_hidden: bool,
    /// For each element of MathML that is open, what goes before each of its further children.
    math: Vec<&'static [&'static str]>,
}

impl Page {
    /// Catches up with the source's lines, unless a row is being gathered.
    fn reach(&mut self, html: &str, at: usize) {
        let passed = html.as_bytes().get(self.read..at).unwrap_or_default();
        self.source_lines += passed.iter().filter(|&&byte| byte == b'\n').count();
        self.read = self.read.max(at);
        while self.row.is_empty() && self.lines < self.source_lines {
            self.write("\n");
        }
    }

    fn write(&mut self, text: &str) {
        self.lines += text.matches('\n').count();
        self.text += text;
    }

    fn start_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.write("\n");
        }
    }

    /// MathML is written as LaTeX: `\frac{1}{2}` or `{29}^{2}`.
    fn open_math(&mut self, name: &[u8]) {
        if let Some(signs) = self.math.last_mut()
            && let Some(sign) = signs.split_off_first()
        {
            self.add(sign);
        }
        self.math.push(match name {
            b"mfrac" => &[r"\frac{", "}{"],
            b"msup" => &["{", "}^{"],
            b"msqrt" | b"mroot" => &["√{"],
            _ => &[],
        });
    }

    fn close_math(&mut self, name: &[u8]) {
        self.math.pop();
        if let b"mfrac" | b"msup" | b"msqrt" | b"mroot" = name {
            self.add("}");
        }
    }

    fn open(&mut self, name: &[u8]) {
        match name {
            b"mn" | b"mi" | b"mo" | b"mrow" | b"mfrac" | b"msup" | b"msqrt" | b"mroot" => {
                self.open_math(name)
            }
            b"td" | b"th" | b"mtd" => {
                self.row.push(String::new());
                self.in_cell = true;
            }
            b"sup" => self.in_superscript = true,
            // Under a superscript, the slash is that of a mixed number, and divides no power.
            b"sub" => {
                if let Some(cell) = self.row.last_mut().filter(|cell| cell.ends_with('/')) {
                    cell.replace_range(cell.len() - 1.., "⁄");
                }
            }
            b"script" | b"style" | b"annotation" => self.is_hidden = true,
            b"table" | b"tr" | b"mtable" | b"mtr" => {
                self.end_row();
                self.in_table = true;
            }
            _ if self.in_cell && BLOCKS.contains(&name) => self.add(" "),
            _ if BLOCKS.contains(&name) => self.start_line(),
            _ => {}
        }
    }

    fn close(&mut self, name: &[u8]) {
        match name {
            b"mn" | b"mi" | b"mo" | b"mrow" | b"mfrac" | b"msup" | b"msqrt" | b"mroot" => {
                self.close_math(name)
            }
            b"td" | b"th" | b"mtd" => self.in_cell = false,
            b"sup" => self.in_superscript = false,
            b"script" | b"style" | b"annotation" => self.is_hidden = false,
            b"tr" | b"mtr" => self.end_row(),
            b"table" | b"mtable" => {
                self.end_row();
                self.text.push(TABLE_END);
                self.in_table = false;
            }
            _ if !self.in_cell && BLOCKS.contains(&name) => self.start_line(),
            _ => {}
        }
    }

    fn add(&mut self, text: &str) {
        let is_layout = self.in_table && !self.in_cell || !self.math.is_empty();
        if self.is_hidden || is_layout && text.trim().is_empty() {
            return;
        }
        let raised = |digit: char| SUPERSCRIPTS.chars().nth(digit.to_digit(10)? as usize);
        let text = match text.chars().map(raised).collect() {
            _ if !self.in_superscript => text.to_owned(),
            Some(digits) => digits,
            // A power or a footnote must not read as a factor.
            None if self.in_cell => format!("^({text})"),
            None => text.to_owned(),
        };
        match self.row.last_mut() {
            Some(cell) => *cell += &text.replace('\n', " "),
            None => self.write(&text),
        }
    }

    fn end_row(&mut self) {
        self.in_cell = false;
        if !self.row.is_empty() {
            self.start_line();
            let row = barred(&std::mem::take(&mut self.row));
            self.write(&row);
        }
    }
}

/// A cell of underscores stays a blank, since the spaces keep the row from being a frame. One of
/// several dashes would not, so it becomes one dash.
pub(super) fn barred(cells: &[String]) -> String {
    let mut row = "|".to_owned();
    for cell in cells.iter().map(|cell| cell.trim()) {
        let is_dashes = !cell.is_empty() && cell.chars().all(|character| character == '-');
        row += &format!(" {} |", if is_dashes { "-" } else { cell });
    }
    row
}
