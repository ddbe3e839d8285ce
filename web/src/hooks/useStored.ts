import { type Dispatch, type StateUpdater, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type GenericSchema, unknown } from "valibot";

import { load, save } from "../storage";

export type Setter<Value> = Dispatch<StateUpdater<Value>>;

/** State that outlasts a reload. Each tab has its own, and a new tab starts from the last change. */
export function useStored<Value>(
  name: string,
  schema: GenericSchema<unknown, Value>,
  initial: Value,
): [Value, Setter<Value>] {
  const [value, setValue] = useState<Value>(
    () => load("sessionStorage", name, schema) ?? load("localStorage", name, schema) ?? initial,
  );
  const isChange = useRef(false);
  useLayoutEffect(() => {
    save("sessionStorage", name, value);
    // Merely to open a view must not replace what another tab has left.
    if (isChange.current || load("localStorage", name, unknown()) === undefined) {
      save("localStorage", name, value);
    }
    isChange.current = true;
  }, [name, value]);
  return [value, setValue];
}
