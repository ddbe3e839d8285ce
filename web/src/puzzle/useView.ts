import { useCallback } from "preact/hooks";

import { ask } from "../engine/engine";
import type { Draft, View } from "../engine/protocol";
import { useJob } from "../hooks/useJob";

/** The board and its sums. While they are worked out, the last ones stay, so nothing flickers. */
export function useView(draft: Draft, shown: string[] | null = null): View | undefined {
  const { outcome, latest } = useJob(
    useCallback((signal: AbortSignal) => ask("view", { draft, shown }, { signal }), [draft, shown]),
  );
  return outcome.state === "refused" ? { board: null, notes: [], fault: outcome.refusal } : latest;
}
