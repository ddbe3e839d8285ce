//! The sheets of a workbook, each as text with its rows on the lines of the same numbers.

use std::io::{Cursor, Read, read_to_string};

use calamine::{
    Borders, Data, Reader, SheetType, SheetVisible, Sheets, open_workbook_auto_from_rs,
};
use zip::ZipArchive;

use super::limits::{MOST_SHEET_CELLS, MOST_UNPACKED_BYTES, TOO_LARGE_SHEET};
use super::rules::RuleLine;
use super::token::{DATE, is_blank_word};
use crate::advice::Remark;
use crate::text::{joined, quoted};

/// How `.xlsx` and `.ods` files start, and how `.xls` files do.
const SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];
/// A spreadsheet keeps this many digits of a number.
const PRECISION: usize = 15;
/// A number with no short decimal is taken for a fraction, up to this denominator.
const GREATEST_DENOMINATOR: u32 = 1000;
const MOST_DECIMALS: usize = 9;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// Its row and its column count from 0.
struct Cell {
    row: u32,
    column: u32,
    text: String,
}

pub(super) struct Sheet {
    pub name: String,
    pub text: String,
}

pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    SIGNATURES
        .iter()
        .any(|signature| bytes.starts_with(signature))
}

/// The sheet of this name, or else all that are visible.
pub(super) fn sheets(bytes: &[u8], wanted: Option<&str>) -> Result<Vec<Sheet>, Remark> {
    if is_too_large(bytes) == Some(true) {
        return Err(TOO_LARGE_SHEET.into());
    }
    let mut workbook = open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(damaged)?;
    let mut names = Vec::new();
    for sheet in workbook.sheets_metadata() {
        let is_shown = sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet;
        if wanted.map_or(is_shown, |wanted| {
            wanted.to_lowercase() == sheet.name.to_lowercase()
        }) {
            names.push(sheet.name.clone());
        }
    }
    if let (Some(wanted), []) = (wanted, &names[..]) {
        let known = joined(", ", workbook.sheet_names().iter().map(|name| quoted(name)));
        return Err(format!(
            "there is no sheet {}; the sheets are {known}",
            quoted(wanted)
        )
        .into());
    }
    let sheet = |name: String| {
        let text = lines(&cells(&mut workbook, &name).map_err(damaged)?)?;
        Ok(Sheet { name, text })
    };
    names.into_iter().map(sheet).collect()
}

/// A small archive may unpack to gigabytes, and an `.ods` file may repeat one cell as often. The
/// library would hold all that before it could be refused.
fn is_too_large(bytes: &[u8]) -> Option<bool> {
    const SHEET: &str = "<table:table ";
    const ROW: &str = "<table:table-row";
    const CELL: &str = "<table:table-cell";

    let mut archive = ZipArchive::new(Cursor::new(bytes)).ok()?;
    if archive.decompressed_size()? > MOST_UNPACKED_BYTES.into() {
        return Some(true);
    }
    let content = archive.by_name("content.xml").ok()?;
    let content = read_to_string(content.take(MOST_UNPACKED_BYTES)).ok()?;
    let cells = |sheet: &str| {
        let widths = sheet.split(ROW).map(|row| reach(row, CELL, "columns"));
        reach(sheet, ROW, "rows").saturating_mul(widths.max().unwrap_or(0))
    };
    let cells = content.split(SHEET).map(cells).fold(0, u64::saturating_add);
    Some(cells > MOST_SHEET_CELLS)
}

/// The rows or the columns of some OpenDocument markup, up to the last that holds a value.
fn reach(markup: &str, tag: &str, axis: &str) -> u64 {
    let attribute = format!("table:number-{axis}-repeated=\"");
    let repeats = |part: &str| {
        let (_, rest) = part.split_once(&attribute)?;
        rest.split_once('"')?.0.parse().ok()
    };
    let filled = &markup[..markup.rfind("office:value-type").unwrap_or(0)];
    let parts = markup.split(tag).skip(1).take(filled.matches(tag).count());
    parts
        .map(|part| repeats(part).unwrap_or(1))
        .fold(0, u64::saturating_add)
}

fn damaged(error: calamine::Error) -> Remark {
    let cause = quoted(&error.to_string());
    format!("this workbook is damaged, too large or locked ({cause}); save it again, or as CSV")
        .into()
}

/// In an `.xlsx` file, an empty cell with a border is a blank, which shows where its grid ends.
fn cells(workbook: &mut Workbook, name: &str) -> Result<Vec<Cell>, calamine::Error> {
    let mut cells = Vec::new();
    if let Sheets::Xlsx(workbook) = workbook {
        let mut reader = workbook.worksheet_cells_reader(name)?;
        while let Some((cell, style)) = reader.next_cell_with_style_id()? {
            let borders = reader
                .styles()
                .get(style)
                .and_then(|it| it.borders.as_ref());
            let text = match cell.get_value().clone().into() {
                Data::Empty if borders.is_some_and(Borders::has_visible_borders) => "?".to_owned(),
                value => text(&value),
            };
            let (row, column) = cell.get_position();
            cells.push(Cell { row, column, text });
        }
    } else {
        let range = workbook.worksheet_range(name)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells().take(MOST_SHEET_CELLS as usize + 1) {
            let (row, column, text) = (top + row as u32, left + column as u32, text(value));
            cells.push(Cell { row, column, text });
        }
    }
    cells.retain(|cell| !cell.text.trim().is_empty());
    cells.sort_by_key(|cell| (cell.row, cell.column));
    Ok(cells)
}

fn text(value: &Data) -> String {
    match value {
        Data::Float(number) => exact(*number),
        Data::DateTime(_) | Data::DateTimeIso(_) | Data::DurationIso(_) => DATE.to_owned(),
        other => other.to_string().replace(['\n', '\r'], " "),
    }
}

/// The number that a float stands for: `0.3` for 0.1 + 0.2, and `1/3` for a third.
fn exact(number: f64) -> String {
    let rounded = |number: f64| {
        format!("{number:.*e}", PRECISION - 1)
            .parse()
            .unwrap_or(number)
    };
    let decimal = rounded(number).to_string();
    if decimal
        .split_once('.')
        .is_none_or(|(_, decimals)| decimals.len() <= MOST_DECIMALS)
    {
        return decimal;
    }
    let fraction = (1..=GREATEST_DENOMINATOR)
        .map(f64::from)
        .find_map(|denominator| {
            let numerator = (number * denominator).round();
            let is_close = (numerator / denominator - number).abs() < 1e-12 * number.abs().max(1.0);
            is_close.then(|| format!("{numerator}/{denominator}"))
        });
    fraction.unwrap_or(decimal)
}

/// A row of words is a line of text. The rows between two such are a table, which is as large as
/// its own cells reach.
fn lines(cells: &[Cell]) -> Result<String, Remark> {
    let rows = Vec::from_iter(cells.chunk_by(|one, next| one.row == next.row));
    let (mut text, mut next_row, mut size) = (Vec::new(), 0, 0);
    for rows in rows.chunk_by(|one, next| as_text(one).is_none() && as_text(next).is_none()) {
        let columns = rows
            .iter()
            .flat_map(|row| row.iter().map(|cell| cell.column));
        let (mut left, right) = (
            columns.clone().min().unwrap_or(0),
            columns.max().unwrap_or(0),
        );
        let (mut top, bottom) = (rows[0][0].row, rows[rows.len() - 1][0].row);
        // A square that starts at A1 may have a blank first row or column.
        if next_row == 0 && bottom == right && top.min(left) == 0 && as_text(rows[0]).is_none() {
            (top, left) = (0, 0);
        }
        size += (u64::from(right - left) + 1) * (u64::from(bottom - top) + 1)
            + u64::from(top - next_row);
        if size > MOST_SHEET_CELLS {
            return Err(TOO_LARGE_SHEET.into());
        }
        text.extend((next_row..top).map(|_| b'\n'));
        next_row = bottom.saturating_add(1);
        if let Some(line) = as_text(rows[0]) {
            text.extend((line + "\n").bytes());
            continue;
        }
        let mut writer = csv::Writer::from_writer(&mut text);
        let mut cells = rows.iter().copied().flatten().peekable();
        for row in top..=bottom {
            let mut field = |column| cells.next_if(|it| (it.row, it.column) == (row, column));
            let fields = (left..=right).map(|column| field(column).map_or("", |it| &it.text));
            writer
                .write_record(fields)
                .map_err(|error| error.to_string())?;
        }
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// The row as one line, if it is only words or a rule.
fn as_text(row: &[Cell]) -> Option<String> {
    let is_word = |cell: &Cell| {
        let mut words = cell.text.split(|it: char| !it.is_alphabetic());
        words.any(|word| word.len() > 1 && !is_blank_word(word)) && !cell.text.starts_with('#')
    };
    let line = is_word(&row[0]).then(|| joined(" ", row.iter().map(|cell| &cell.text)))?;
    (row.iter().all(is_word) || RuleLine::parse(&line).is_some()).then_some(line)
}
