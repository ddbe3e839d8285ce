// The sums in words: for lines that have no end on the board, and for screen readers.

import type { VNode } from "preact";

import type { LineSum } from "../../generated/replies";
import { capitalised, plural } from "../words";

const MOST_NAMED_LINES = 3;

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

export function BrokenLines({ lines }: { lines: LineSum[] }): VNode {
  const broken = lines.filter((line) => line.state === "broken");
  const others = broken.length - MOST_NAMED_LINES;
  const isMagic = lines.length > 0 && lines.every((line) => line.state === "met");
  return (
    <p role="status" class={isMagic ? "tally" : "tally broken"}>
      {isMagic
        ? "Every line has its total."
        : broken.slice(0, MOST_NAMED_LINES).map(told).join(" ")}
      {others > 0 && ` And ${plural(others, "other line")}.`}
    </p>
  );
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
