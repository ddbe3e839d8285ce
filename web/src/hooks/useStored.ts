import { type Dispatch, type StateUpdater, useLayoutEffect, useState } from "preact/hooks";
import { type GenericSchema, parse } from "valibot";

export type Setter<Value> = Dispatch<StateUpdater<Value>>;

/**
 * State that outlasts a reload. What is stored here must open in every later release, so a new
 * field of a schema needs a default.
 */
export function useStored<Value>(
  name: string,
  schema: GenericSchema<unknown, Value>,
  initial: Value,
): [Value, Setter<Value>] {
  const key = `durer/${name}`;
  const [value, setValue] = useState<Value>(() => {
    try {
      return parse(schema, JSON.parse(localStorage.getItem(key) ?? ""));
    } catch {
      return initial;
    }
  });
  useLayoutEffect(() => {
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch (error) {
      console.warn("This browser will not keep the work over a reload.", error);
    }
  }, [key, value]);
  return [value, setValue];
}
