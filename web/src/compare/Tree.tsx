// The search tree so far, which is drawn narrower as it grows.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

import { plural } from "../words";
import type { Frame } from "./replay";

/** A small tree is not stretched wider than this many columns would be. */
const FEWEST_COLUMNS = 12;
/** With more columns than this, the dots are drawn small. */
const MOST_ROOMY_COLUMNS = 80;
/** The room at each side, as a share of the drawing. */
const MARGIN = 0.04;

function dot({ column, depth }: Frame): string {
  return `M${column} ${depth}h0`;
}

function edge({ parent, column, depth }: Frame): string {
  return parent ? `M${parent.column} ${parent.depth}L${column} ${depth}` : "";
}

export function Tree({ frames, position }: { frames: Frame[]; position: number }): VNode {
  const height = useMemo(() => frames.reduce((most, it) => Math.max(most, it.depth), 1), [frames]);
  const grown = frames.slice(0, position + 1);
  const current = frames[position] as Frame;
  const branch: Frame[] = [];
  for (let above: Frame | undefined = current; above; above = above.parent) {
    branch.push(above);
  }
  const width = Math.max(current.column, FEWEST_COLUMNS);
  const box = [
    -MARGIN * width,
    -2 * MARGIN * height,
    (1 + 2 * MARGIN) * width,
    (1 + 4 * MARGIN) * height,
  ];
  return (
    <svg
      class={width > MOST_ROOMY_COLUMNS ? "tree dense" : "tree"}
      viewBox={box.join(" ")}
      preserveAspectRatio="none"
      role="img"
      aria-label={`The search tree so far, with ${plural(current.cuts, "dead end")}`}
    >
      <path class="edges" d={grown.map(edge).join("")} />
      <path class="cuts" d={grown.map((it) => (it.cut ? dot(it) : "")).join("")} />
      <path class="branch" d={branch.map(edge).join("")} />
      <path class="here" d={dot(current)} />
      <path class="solutions" d={grown.map((it) => (it.isSolution ? dot(it) : "")).join("")} />
    </svg>
  );
}
