//! The techniques of a multiplication square: a full line's product, division, and at order 3 the
//! centre, whose cube is the product.

use num_integer::Roots;

use super::sheet::{Sheet, single};
use super::statement::WrittenLine;
use super::step::{Multiplication, Step, Technique};
use super::working::Unknown;
use crate::model::{LineName, Value, Values};

const CENTRE: usize = 4;
/// Each corner of order 3, with the two cells beside the opposite one.
const CORNERS: [(usize, [usize; 2]); 4] = [(0, [5, 7]), (2, [3, 7]), (6, [1, 5]), (8, [1, 3])];

fn finding(unknown: Unknown, value: Value, how: Multiplication) -> Option<Step> {
    Some(Step::finding(
        unknown,
        value,
        Technique::Multiplication(how),
    ))
}

/// A full line shows the product, and then a line's one blank is what its product lacks.
pub(super) fn by_one_line(sheet: &Sheet) -> Option<Step> {
    sheet.statement.product_lines().iter().find_map(|written| {
        let (line, known) = (written.name, sheet.known_in(written));
        let Some(product) = sheet.product else {
            let product = sheet
                .product_in(written)
                .filter(|_| sheet.is_full(written))?;
            return finding(
                Unknown::Product,
                product,
                Multiplication::FullLine { line, known },
            );
        };
        let cell = single(sheet.blanks_in(written))?;
        let value = product.checked_div(sheet.product_in(written)?)?;
        finding(
            Unknown::Cell(cell),
            value,
            Multiplication::Division {
                line,
                known,
                product,
            },
        )
    })
}

/// The techniques that cancel a factor, which must not be 0.
pub(super) fn by_cancelling(sheet: &Sheet) -> Option<Step> {
    let (rules, cells) = (sheet.statement.puzzle.rules(), sheet.cells.len());
    let lacks_zero = rules.values == Values::Any || !rules.values.admits(Value::ZERO, cells);
    if !rules.has_products() || !sheet.product.map_or(lacks_zero, |it| it != Value::ZERO) {
        return None;
    }
    let has_centre = cells == 2 * CENTRE + 1 && rules.has_diagonals();
    let of_order_three =
        |technique: fn(&Sheet) -> Option<Step>| has_centre.then(|| technique(sheet)).flatten();
    of_order_three(centre)
        .or_else(|| crossing(sheet))
        .or_else(|| of_order_three(corner))
}

/// The four lines through the centre hold the three rows and the centre three more times.
fn centre(sheet: &Sheet) -> Option<Step> {
    match (sheet.cells[CENTRE], sheet.product) {
        (Some(_), Some(_)) => None,
        (Some(centre), None) => {
            let cube = centre.checked_mul(centre)?.checked_mul(centre)?;
            finding(Unknown::Product, cube, Multiplication::Cube { centre })
        }
        (None, Some(product)) => {
            let how = Multiplication::CubeRoot { product };
            finding(Unknown::Cell(CENTRE), root(product, 3)?, how)
        }
        (None, None) => (0..CENTRE).find_map(|cell| {
            let pair = [cell, 2 * CENTRE - cell];
            square_root(sheet, CENTRE, pair, |line, known| {
                Multiplication::SquareRoot { line, known }
            })
        }),
    }
}

fn corner(sheet: &Sheet) -> Option<Step> {
    let mut corners = CORNERS
        .into_iter()
        .filter(|&(cell, _)| sheet.cells[cell].is_none());
    corners.find_map(|(cell, pair)| {
        square_root(sheet, cell, pair, |line, known| Multiplication::Corner {
            line,
            known,
        })
    })
}

/// A blank whose square is the product of two cells. That settles it only among positive values.
fn square_root(
    sheet: &Sheet,
    cell: usize,
    [one, other]: [usize; 2],
    how: fn(LineName, [Value; 2]) -> Multiplication,
) -> Option<Step> {
    let known = [sheet.cells[one]?, sheet.cells[other]?];
    let value =
        root(known[0].checked_mul(known[1])?, 2).filter(|_| sheet.statement.is_positive())?;
    finding(
        Unknown::Cell(cell),
        value,
        how(LineName::Pair(one, other), known),
    )
}

/// With the product unknown, a blank that two lines share cancels.
fn crossing(sheet: &Sheet) -> Option<Step> {
    let lines = sheet.statement.product_lines();
    let cross = |shared: usize, first: &WrittenLine, second: &WrittenLine| {
        let cell = single(sheet.blanks_in(second).filter(|&cell| cell != shared))?;
        let value = sheet
            .product_in(first)?
            .checked_div(sheet.product_in(second)?)?;
        let how = Multiplication::Crossing {
            cell: shared,
            lines: [first.name, second.name],
            known: [sheet.known_in(first), sheet.known_in(second)],
        };
        finding(Unknown::Cell(cell), value, how)
    };
    lines
        .iter()
        .filter(|_| sheet.product.is_none())
        .find_map(|first| {
            let shared = single(sheet.blanks_in(first))?;
            let mut through = lines.iter().filter(|line| line.cells.contains(&shared));
            through.find_map(|second| cross(shared, first, second))
        })
}

/// The root of this degree, if it is rational. Of two, it is the positive one.
fn root(value: Value, degree: u32) -> Option<Value> {
    let of_integer = |integer: i64| {
        let root = (integer >= 0 || degree % 2 == 1).then(|| integer.nth_root(degree))?;
        (root.pow(degree) == integer).then_some(i128::from(root))
    };
    Value::fraction(
        of_integer(value.numerator())?,
        of_integer(value.denominator())?,
    )
}
