import type { Draft, Setting } from "../../generated/replies";
import { type History, useHistory } from "../hooks/useHistory";
import { DRAFT, withAdvice } from "./draft";

export interface DraftState extends Omit<History<Draft>, "value"> {
  draft: Draft;
  replace: (other: Draft) => void;
  takeAdvice: (settings: Setting[]) => void;
}

/** A draft leaves these out if it lacks them, and they must not stay from the last one. */
const UNSTATED = {
  rowSums: undefined,
  columnSums: undefined,
  product: undefined,
  rules: undefined,
};

/** A view's puzzle. */
export function useDraft(view: string, initial: Draft): DraftState {
  const { value: draft, ...history } = useHistory(view, DRAFT, initial, (it) => it.cells.length);
  return {
    ...history,
    draft,
    replace: (other) => history.change({ ...UNSTATED, ...other }),
    takeAdvice: (settings) => history.change(withAdvice(draft, settings)),
  };
}
