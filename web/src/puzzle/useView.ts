import { useCallback } from "preact/hooks";

import type { Draft, View } from "../../generated/replies";
import { ask } from "../engine/engine";
import { useJob } from "../hooks/useJob";

const NOTHING: View = {
  board: null,
  sum: null,
  areProducts: false,
  lines: [],
  rules: [],
  clues: [],
  repeated: [],
  outside: [],
  keys: [],
  isSolved: false,
  values: null,
  notes: [],
  fault: null,
};

/** The board and its sums. While they are worked out, the last ones stay, so nothing flickers. */
export function useView(draft: Draft, shown: string[] | null = null): View | undefined {
  const { outcome, latest } = useJob(
    useCallback((signal: AbortSignal) => ask("view", { draft, shown }, { signal }), [draft, shown]),
  );
  return outcome.state === "refused" ? { ...NOTHING, fault: outcome.refusal } : latest;
}
