// Why a branch is a dead end, with the arithmetic.

import type { VNode } from "preact";
import { useCallback } from "preact/hooks";

import type { Cause, Draft, LineSum } from "../../generated/replies";
import { ask } from "../engine/engine";
import { resultOf, useJob } from "../hooks/useJob";
import { withMinus } from "../words";
import type { Frame } from "./replay";

const CAUSES: Record<Cause, string> = {
  row: "a row cannot make its total",
  column: "a column cannot make its total",
  diagonal: "a diagonal cannot make its total",
  other_line: "an equation cannot hold",
  used_value: "a cell has no number left, or a number has no cell",
  symmetry: "a mirror image of this branch is searched instead",
  rule: "a rule forbids it",
};

interface Props {
  cut: NonNullable<Frame["cut"]>;
  draft: Draft;
  cells: string[];
  /** While the steps run by too fast to read, the arithmetic is not worked out. */
  isReadable: boolean;
}

export function Cut({ cut, draft, cells, isReadable }: Props): VNode {
  const work = useCallback(
    (signal: AbortSignal) => ask("view", { draft, shown: cells }, { signal }),
    [draft, cells],
  );
  const { outcome } = useJob(isReadable ? work : null);
  const lines = resultOf(outcome)?.lines ?? [];
  const isToBlame = ({ name, trouble }: LineSum): boolean =>
    trouble !== null &&
    (cut.line ? name === cut.line.name : ["used_value", "rule"].includes(cut.cause));
  const line = lines.find(isToBlame);
  const roughly = cut.line ? `${cut.line.name} cannot make its total` : CAUSES[cut.cause];
  const reason = line ? withMinus(`${line.name} ${line.trouble ?? ""}`) : roughly;
  return <span class="broken">✗ Dead end{outcome.state !== "running" && `: ${reason}.`}</span>;
}
