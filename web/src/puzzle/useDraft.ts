import { array } from "valibot";

import type { Draft, Setting } from "../engine/protocol";
import { useStored } from "../hooks/useStored";
import { DRAFT, withAdvice } from "./draft";

const MOST_UNDONE = 40;

export interface DraftState {
  draft: Draft;
  change: (changes: Partial<Draft>) => void;
  takeAdvice: (settings: Setting[]) => void;
  canUndo: boolean;
  undo: () => void;
}

/** A view's puzzle, whose changes can be undone, after a reload too. */
export function useDraft(view: string, initial: Draft): DraftState {
  const [draft, setDraft] = useStored(`${view}/draft`, DRAFT, initial);
  const [earlier, setEarlier] = useStored(`${view}/earlier`, array(DRAFT), []);

  function change(changes: Partial<Draft>): void {
    setEarlier([...earlier.slice(-MOST_UNDONE), draft]);
    setDraft((current) => ({ ...current, ...changes }));
  }
  function undo(): void {
    setDraft(earlier.at(-1) ?? draft);
    setEarlier(earlier.slice(0, -1));
  }
  return {
    draft,
    change,
    takeAdvice: (settings) => change(withAdvice(draft, settings)),
    canUndo: earlier.length > 0,
    undo,
  };
}
