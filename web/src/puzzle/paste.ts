// Tells what a text that is pasted into a cell is: that cell, some cells of its row, or a puzzle.

import type { Diagram } from "../../generated/replies";

/** One cell may hold `1 1/2`, `0,7` or `2x + 1`. */
const ONE_CELL = /^(?:[-−]?\d+ \d+\/\d+|[-−]?\d+,\d+|[^\s,;]+(?: ?[-−+] [^\s,;]+)*)$/;
/** The first of these that a row has is what parts its cells. */
const SEPARATORS = [/\t/, /;/, /, /, / +/, /,/];
const BLANK = /^[?_.]+$/;

export type Pasted = { kind: "cell" | "puzzle" } | { kind: "row"; cells: string[] };

/** For a row, `cells` are all the cells of the grid after the paste. */
export function pasted(text: string, cells: string[], cursor: number, diagram: Diagram): Pasted {
  const line = text.replace(/^[\r\n ]+|[\r\n ]+$/g, "");
  if (line === "" || ONE_CELL.test(line)) {
    return { kind: "cell" };
  }
  const separator = SEPARATORS.find((it) => it.test(line));
  const { centres } = diagram;
  const row = [...centres.keys()].filter((cell) => centres[cell]?.y === centres[cursor]?.y);
  const texts = separator && !/[\r\n]| \/ /.test(line) ? line.split(separator) : [];
  if (texts.length === 0 || texts.length > row.length) {
    return { kind: "puzzle" };
  }
  // What would run past the end of the row starts further left.
  const first = Math.min(row.indexOf(cursor), row.length - texts.length);
  const filled = [...cells];
  for (const [index, typed] of texts.entries()) {
    filled[row[first + index] as number] = typed.trim().replace(BLANK, "");
  }
  return { kind: "row", cells: filled };
}
