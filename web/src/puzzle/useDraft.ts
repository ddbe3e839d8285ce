import { useRef } from "preact/hooks";
import { array } from "valibot";

import type { Draft, Setting } from "../../generated/replies";
import { useStored } from "../hooks/useStored";
import { DRAFT, withAdvice } from "./draft";

/** The history has room for drafts with this many cells in all, and for a few of any size. */
const MOST_UNDONE_CELLS = 20_000;
const FEWEST_UNDONE = 3;

export interface DraftState {
  draft: Draft;
  /** Keys that are typed in a row into the same `field` are undone together. */
  change: (changes: Partial<Draft>, field?: string) => void;
  takeAdvice: (settings: Setting[]) => void;
  canUndo: boolean;
  undo: () => void;
  canRedo: boolean;
  redo: () => void;
}

function recent(drafts: Draft[]): Draft[] {
  let cells = 0;
  const lastDropped = drafts.findLastIndex((it) => (cells += it.cells.length) > MOST_UNDONE_CELLS);
  return drafts.slice(Math.min(lastDropped + 1, Math.max(drafts.length - FEWEST_UNDONE, 0)));
}

/** A view's puzzle, whose changes can be undone and done again, after a reload too. */
export function useDraft(view: string, initial: Draft): DraftState {
  const [draft, setDraft] = useStored(`${view}/draft`, DRAFT, initial);
  const [earlier, setEarlier] = useStored(`${view}/earlier`, array(DRAFT), []);
  const [later, setLater] = useStored(`${view}/later`, array(DRAFT), []);
  const lastField = useRef<string>(undefined);

  function change(changes: Partial<Draft>, field?: string): void {
    if (field === undefined || field !== lastField.current) {
      setEarlier(recent([...earlier, draft]));
    }
    lastField.current = field;
    setLater([]);
    setDraft((current) => ({ ...current, ...changes }));
  }
  function travel(to: Draft | undefined, before: Draft[], after: Draft[]): void {
    if (to) {
      lastField.current = undefined;
      setDraft(to);
      setEarlier(before);
      setLater(after);
    }
  }
  return {
    draft,
    change,
    takeAdvice: (settings) => change(withAdvice(draft, settings)),
    canUndo: earlier.length > 0,
    undo: () => travel(earlier.at(-1), earlier.slice(0, -1), [draft, ...later]),
    canRedo: later.length > 0,
    redo: () => travel(later[0], [...earlier, draft], later.slice(1)),
  };
}
