// Hints stay on the grid when the user goes on alone, but never become clues.

import { useMemo } from "preact/hooks";
import * as v from "valibot";

import type { Draft } from "../../generated/replies";
import { useStored } from "../hooks/useStored";
import { DRAFT } from "../puzzle/draft";

const HINTED = v.nullable(v.object({ from: DRAFT, cells: v.array(v.string()) }));

/** Whether the draft is `from` with more cells filled, so that what followed from that still does. */
function goesOnFrom(from: Draft, draft: Draft): boolean {
  const rules = (it: Draft): string => JSON.stringify({ ...it, cells: it.cells.length });
  const keepsClues = from.cells.every((clue, cell) => !clue || clue === draft.cells[cell]);
  return rules(from) === rules(draft) && keepsClues;
}

/** The draft with the earlier hints written in, and the way to keep the cells that are shown now. */
export function useHints(draft: Draft): [Draft, (cells: string[]) => void] {
  const [hinted, setHinted] = useStored("solve/hinted", HINTED, null);
  const withHints = useMemo(() => {
    const hasMore = (from: Draft): boolean => draft.cells.some((it, at) => it !== from.cells[at]);
    if (!hinted || !goesOnFrom(hinted.from, draft) || !hasMore(hinted.from)) {
      return draft;
    }
    return { ...draft, cells: draft.cells.map((it, cell) => it || (hinted.cells[cell] ?? "")) };
  }, [draft, hinted]);
  return [withHints, (cells) => setHinted({ from: draft, cells })];
}
