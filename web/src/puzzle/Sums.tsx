// The totals of the lines: round the board, and in words.

import type { VNode } from "preact";

import type { LineSum, View } from "../../generated/replies";
import { capitalised, listed, plural, withMinus } from "../words";
import type { PlacedSum } from "./geometry";
import { at } from "./Surface";

const MOST_NAMED_FAULTS = 2;
const MARKS = { open: "", met: " ✓", broken: " ✗" };

function shortName(name: string, areProducts: boolean): string {
  if (/^(row|column) \d+$/.test(name)) {
    return name.replace("column", "col");
  }
  if (name.endsWith("diagonal")) {
    return "diag.";
  }
  return areProducts ? "product" : "sum";
}

export function SumLabel({ line, spot, areProducts }: PlacedSum & { areProducts: boolean }): VNode {
  const total = line.total === null ? "" : withMinus(line.total) + MARKS[line.state];
  return (
    <div class={`sum ${line.state}`} style={at(spot, total)} aria-hidden>
      <span title={line.name}>{total}</span>
      {total && <small>{shortName(line.name, areProducts)}</small>}
    </div>
  );
}

function told({ name, total, wanted, state }: LineSum): string {
  const line = capitalised(name);
  if (total === null) {
    return `${line} has no numbers yet.`;
  }
  if (state === "broken") {
    return `${line} makes ${total}, not ${wanted ?? ""}.`;
  }
  return state === "met" ? `${line} makes ${total}.` : `${line} has ${total} so far.`;
}

/** What is plainly wrong with the `cells` that the view is of. It is empty if nothing is. */
export function faultsOf(view: View, cells: string[]): string {
  function about(places: number[], one: string, several: string): string[] {
    const numbers = [...new Set(places.map((cell) => cells[cell]?.trim() ?? ""))];
    return numbers.length > 0 ? [`${listed(numbers)} ${numbers.length > 1 ? several : one}.`] : [];
  }
  const faults = [
    ...about(view.repeated, "is used too often", "are used too often"),
    ...about(view.outside, "is not one of the numbers", "are not among the numbers"),
    ...view.lines.filter((line) => line.state === "broken").map(told),
  ];
  const others = faults.length - MOST_NAMED_FAULTS;
  const rest = others > 0 ? ` And ${plural(others, "other line")}.` : "";
  return withMinus(faults.slice(0, MOST_NAMED_FAULTS).join(" ") + rest);
}

export function AllSums({ lines }: { lines: LineSum[] }): VNode {
  return (
    <details>
      <summary>The total of each line</summary>
      <ul class="sums">
        {lines.map((line) => (
          <li key={line.name} class={line.state}>
            {told(line)}
          </li>
        ))}
      </ul>
    </details>
  );
}
