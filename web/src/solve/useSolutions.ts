// Steps through a puzzle's solutions: first those of its verdict, and then a list of the rest.

import { useCallback, useState } from "preact/hooks";

import type { Draft, Verdict } from "../../generated/replies";
import { run } from "../engine/engine";
import { type Job, useJob } from "../hooks/useJob";

export interface Solutions {
  grid: string[] | undefined;
  index: number;
  /** How many there are, once the list has reached its end. */
  total: number | undefined;
  hasOthers: boolean;
  isLast: boolean;
  move: (by: number) => void;
  job: Job<unknown>;
}

interface Browsing {
  verdict: Verdict | undefined;
  grids: string[][];
  isWhole: boolean;
  /** One past the grids, while the next is sought. */
  wanted: number;
}

export function useSolutions(draft: Draft, verdict: Verdict | undefined): Solutions {
  const [browsing, setBrowsing] = useState<Browsing>();
  const fresh = { verdict, grids: verdict?.grids ?? [], isWhole: false, wanted: 0 };
  const current = browsing && browsing.verdict === verdict ? browsing : fresh;
  const { grids, isWhole, wanted } = current;

  // A list cannot be taken up again in a later job, so each one is twice as long as the last.
  const findMore = useCallback(
    async (signal: AbortSignal) => {
      const sum = verdict?.result.optimal === undefined ? draft.sum : (verdict.sum ?? "");
      // The one solution past those that are kept tells whether the list goes on.
      const take = 2 * grids.length + 1;
      const { listed } = await run("list", { ...draft, sum }, { limit: take }, { signal });
      const known = new Set(grids.map((grid) => grid.join(" ")));
      const kept = listed.slice(0, take - 1);
      const all = [...grids, ...kept.filter((grid) => !known.has(grid.join(" ")))];
      const next = Math.min(grids.length, all.length - 1);
      setBrowsing({ verdict, grids: all, isWhole: listed.length < take, wanted: next });
    },
    [draft, verdict, grids],
  );
  const job = useJob(verdict && wanted > 0 && wanted === grids.length ? findMore : null);

  const index = Math.min(wanted, grids.length - 1);
  const status = verdict?.result.status;
  return {
    grid: grids[index],
    index,
    total: isWhole ? grids.length : undefined,
    hasOthers: status === "multiple" || status === "solved",
    isLast: isWhole && index === grids.length - 1,
    move: (by) => setBrowsing({ ...current, wanted: index + by }),
    job,
  };
}
