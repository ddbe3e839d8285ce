import { useRef } from "preact/hooks";
import { array, type GenericSchema } from "valibot";

import { useStored } from "./useStored";

/** The history has room for values with this many cells in all, and for a few of any size. */
const MOST_UNDONE_CELLS = 20_000;
const FEWEST_UNDONE = 3;

export interface History<Value> {
  value: Value;
  /** Keys that are typed in a row into the same `field` are undone together. */
  change: (changes: Partial<Value>, field?: string) => void;
  canUndo: boolean;
  undo: () => void;
  canRedo: boolean;
  redo: () => void;
}

/** What a view is working on. Its changes can be undone and done again, after a reload too. */
export function useHistory<Value extends object>(
  view: string,
  schema: GenericSchema<unknown, Value>,
  initial: Value,
  cellsOf: (value: Value) => number,
): History<Value> {
  const [value, setValue] = useStored(`${view}/draft`, schema, initial);
  const [earlier, setEarlier] = useStored(`${view}/earlier`, array(schema), []);
  const [later, setLater] = useStored(`${view}/later`, array(schema), []);
  const lastField = useRef<string>(undefined);

  function recent(values: Value[]): Value[] {
    let cells = 0;
    const lastDropped = values.findLastIndex((it) => (cells += cellsOf(it)) > MOST_UNDONE_CELLS);
    return values.slice(Math.min(lastDropped + 1, Math.max(values.length - FEWEST_UNDONE, 0)));
  }
  function change(changes: Partial<Value>, field?: string): void {
    if ((field === undefined || field !== lastField.current) && cellsOf(value) > 0) {
      setEarlier(recent([...earlier, value]));
    }
    lastField.current = field;
    setLater([]);
    setValue((current) => ({ ...current, ...changes }));
  }
  function travel(to: Value | undefined, before: Value[], after: Value[]): void {
    if (to) {
      lastField.current = undefined;
      setValue(to);
      setEarlier(before);
      setLater(after);
    }
  }
  return {
    value,
    change,
    canUndo: earlier.length > 0,
    undo: () => travel(earlier.at(-1), earlier.slice(0, -1), [value, ...later]),
    canRedo: later.length > 0,
    redo: () => travel(later[0], [...earlier, value], later.slice(1)),
  };
}
