import { useCallback, useMemo } from "preact/hooks";
import { type GenericSchema, nullable, object, string } from "valibot";

import type { Draft } from "../../generated/replies";
import { useStored } from "../hooks/useStored";

/** Stored state that holds for one puzzle, and is `undefined` while the draft is any other. */
export function useAbout<Value>(
  name: string,
  draft: Draft,
  schema: GenericSchema<unknown, Value>,
): [Value | undefined, (value: Value) => void] {
  const puzzle = useMemo(() => JSON.stringify(draft), [draft]);
  const about = nullable(object({ puzzle: string(), value: schema }));
  const [stored, setStored] = useStored(name, about, null);
  const setValue = useCallback((value: Value) => setStored({ puzzle, value }), [puzzle, setStored]);
  return [stored?.puzzle === puzzle ? stored.value : undefined, setValue];
}
