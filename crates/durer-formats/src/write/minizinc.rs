//! A puzzle as a MiniZinc model, in the standard language.

use std::collections::BTreeMap;
use std::io::{self, Write};

use durer_core::{
    Branching, CellOrder, IntegerLineRule, IntegerModel, IntegerTotals, Measure, ValueOrder,
    ValueRun,
};

use super::printer::Printer;
use crate::entry::Entry;
use crate::text::{joined, printable};

impl<W: Write> Printer<W> {
    /// Prints the `model` of the entry's puzzle as MiniZinc, whatever the printer's format.
    ///
    /// Its variables are the array `cell`: a square's by row and column from 1, and a figure's by
    /// number from 0.
    pub fn minizinc(&mut self, entry: &Entry, model: &IntegerModel) -> io::Result<()> {
        self.minizinc_with_search(entry, model, None)
    }

    pub(super) fn minizinc_with_search(
        &mut self,
        entry: &Entry,
        model: &IntegerModel,
        branching: Option<&Branching>,
    ) -> io::Result<()> {
        let (out, shape) = (&mut self.out, entry.shape());
        if let Some(title) = &entry.title {
            writeln!(out, "% {}", printable(title))?;
        }
        writeln!(out, "% A model with exactly the puzzle's solutions.")?;
        if model.scale != 1 {
            writeln!(out, "% Each cell holds {} times its value.", model.scale)?;
        }
        writeln!(out, "set of int: Values = {};", set(&model.values))?;
        match shape.order() {
            Some(order) => writeln!(out, "array[1..{order}, 1..{order}] of var Values: cell;")?,
            None => writeln!(out, "array[0..{}] of var Values: cell;", shape.cells() - 1)?,
        }
        write_copies(out, &model.values)?;

        writeln!(out)?;
        for equation in &model.equations {
            let left = equation.left_side(&|cell| variable(cell, shape.order()));
            write!(
                out,
                "constraint {left} {} {};",
                equation.relation, equation.constant
            )?;
            if let Some(line) = equation.line {
                write!(out, " % {}", entry.line_name(line))?;
            }
            writeln!(out)?;
        }
        for (number, rule) in (1..).zip(&model.line_rules) {
            write_line_rule(
                out,
                &format!("totals{number}"),
                rule,
                model.scale,
                shape.order(),
            )?;
        }
        match branching {
            Some(branching) => writeln!(out, "\n{}", search(branching, shape.order())),
            None => writeln!(out, "\nsolve satisfy;"),
        }
    }
}

/// One range, or else a list of the values.
fn set(runs: &[ValueRun]) -> String {
    match runs {
        [ValueRun { low, high, .. }] => format!("{low}..{high}"),
        _ => {
            let values = runs.iter().flat_map(|run| run.low..=run.high);
            format!("{{{}}}", joined(", ", values))
        }
    }
}

fn write_copies(out: &mut impl Write, runs: &[ValueRun]) -> io::Result<()> {
    if runs.iter().all(|run| run.copies == Some(1)) {
        writeln!(out, "\ninclude \"alldifferent.mzn\";")?;
        return writeln!(out, "constraint alldifferent(array1d(cell));");
    }
    let mut by_copies: BTreeMap<usize, Vec<ValueRun>> = BTreeMap::new();
    for &run in runs {
        if let Some(copies) = run.copies {
            by_copies.entry(copies).or_default().push(run);
        }
    }
    for (copies, runs) in by_copies {
        writeln!(out, "constraint forall(value in {})", set(&runs))?;
        writeln!(
            out,
            "  (sum(each in array1d(cell))(each = value) <= {copies});"
        )?;
    }
    Ok(())
}

/// The `solve` item, with its annotation.
fn search(branching: &Branching, order: Option<usize>) -> String {
    let cells = match &branching.cells {
        Some(cells) => format!(
            "[{}]",
            joined(", ", cells.iter().map(|&cell| variable(cell, order)))
        ),
        None => "array1d(cell)".to_owned(),
    };
    let cell = match branching.cell {
        CellOrder::Reading | CellOrder::Diagonals | CellOrder::Line => "input_order",
        CellOrder::Fewest => "first_fail",
        CellOrder::Weighted => "dom_w_deg",
    };
    let value = match branching.value {
        ValueOrder::Up => "indomain_min",
        ValueOrder::Down => "indomain_max",
        ValueOrder::Middle => "indomain_median",
        ValueOrder::Random => "indomain_random",
    };
    format!(
        "% As near to cell={}+value={} as MiniZinc has.\nsolve :: int_search({cells}, {cell}, {value}) satisfy;",
        branching.cell, branching.value
    )
}

/// Each partial product is bounded by the whole. MiniZinc's own bounds would pass Gecode's 32 bits.
fn write_products(
    out: &mut impl Write,
    name: &str,
    rule: &IntegerLineRule,
    product: i128,
    order: Option<usize>,
) -> io::Result<()> {
    let most = product.unsigned_abs();
    writeln!(
        out,
        "\npredicate in_{name}(array[int] of var int: line) =
  let {{ array[0..length(line)] of var -{most}..{most}: partial; }} in
  partial[0] = 1 /\\ partial[length(line)] = {product} /\\
  forall(i in index_set(line))(int_times(partial[i - 1], line[i], partial[i]));"
    )?;
    for (_, line) in &rule.lines {
        let cells = joined(", ", line.iter().map(|&cell| variable(cell, order)));
        writeln!(out, "constraint in_{name}([{cells}]);")?;
    }
    Ok(())
}

/// An array of this `name` with the total of each line, and what is asked of it.
fn write_line_rule(
    out: &mut impl Write,
    name: &str,
    rule: &IntegerLineRule,
    scale: i64,
    order: Option<usize>,
) -> io::Result<()> {
    if let (Measure::Product, IntegerTotals::Equal(Some(product))) = (rule.measure, rule.totals)
        && product != 0
    {
        return write_products(out, name, rule, product, order);
    }
    let (power, sign) = match rule.measure {
        Measure::Sum => (1, " + "),
        Measure::Powers(power) => (power as usize, " + "),
        Measure::Product => (1, " * "),
    };
    let term = |&cell: &usize| vec![variable(cell, order); power].join(" * ");
    writeln!(out, "\narray[int] of var int: {name} = [")?;
    for (_, line) in &rule.lines {
        writeln!(out, "  {},", joined(sign, line.iter().map(term)))?;
    }
    writeln!(out, "];")?;
    if let IntegerTotals::Equal(total) = rule.totals {
        let total = total.map_or(format!("{name}[1]"), |it| it.to_string());
        return writeln!(out, "constraint forall(total in {name})(total = {total});");
    }
    writeln!(
        out,
        "include \"alldifferent.mzn\";\nconstraint alldifferent({name});"
    )?;
    if rule.totals == IntegerTotals::Consecutive {
        let spread = (rule.lines.len() as i128 - 1) * i128::from(scale);
        writeln!(out, "constraint max({name}) - min({name}) = {spread};")?;
        if scale != 1 {
            writeln!(
                out,
                "constraint forall(total in {name})(total mod {scale} = 0);"
            )?;
        }
    }
    Ok(())
}

fn variable(cell: usize, order: Option<usize>) -> String {
    match order {
        Some(order) => format!("cell[{}, {}]", cell / order + 1, cell % order + 1),
        None => format!("cell[{cell}]"),
    }
}
