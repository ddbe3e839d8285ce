// The browser's storage. What is stored must open in every later release, so a new field of a
// schema needs a default.

import { type GenericSchema, parse } from "valibot";

/** One is shared by all the tabs, and outlasts them. The other is this tab's own. */
export type Store = "localStorage" | "sessionStorage";

export function load<Value>(
  store: Store,
  name: string,
  schema: GenericSchema<unknown, Value>,
): Value | undefined {
  try {
    return parse(schema, JSON.parse(window[store].getItem(`durer/${name}`) ?? ""));
  } catch {
    return undefined;
  }
}

export function save(store: Store, name: string, value: unknown): void {
  try {
    window[store].setItem(`durer/${name}`, JSON.stringify(value));
  } catch (error) {
    console.warn("This browser will not keep the work over a reload.", error);
  }
}
