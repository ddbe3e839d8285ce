// Each puzzle's count as far as it has come. All the tabs share these, and none replaces another.

import * as v from "valibot";

import type { Draft } from "../../generated/replies";
import { load, save } from "../storage";
import type { Shard, Tally } from "./shards";

const COUNTED = v.object({
  reason: v.null(),
  result: v.object({
    status: v.literal("complete"),
    total: v.pipe(v.string(), v.digits()),
    distinct: v.nullable(v.pipe(v.string(), v.digits())),
  }),
});
const SAVED = v.object({
  shards: v.optional(v.array(v.object({ state: v.string(), share: v.number() })), []),
  result: v.optional(COUNTED),
});

export interface Saved {
  shards: Shard[];
  result?: Tally;
}

function keyOf(draft: Draft): string {
  return `count/of/${JSON.stringify(draft)}`;
}

export function savedCount(draft: Draft): Saved {
  return load("localStorage", keyOf(draft), SAVED) ?? savedInVersion1(JSON.stringify(draft));
}

export function saveShards(draft: Draft, shards: Shard[]): void {
  save("localStorage", keyOf(draft), { shards });
}

/** Only a whole count that took a search is worth keeping. */
export function saveResult(draft: Draft, result: unknown): void {
  if (v.is(COUNTED, result)) {
    save("localStorage", keyOf(draft), { result });
  }
}

/** That version had one place for the shards of a count, and one for a result. */
function savedInVersion1(puzzle: string): Saved {
  const part = <Value>(name: string, value: v.GenericSchema<unknown, Value>): Value | undefined =>
    load("localStorage", name, v.object({ puzzle: v.literal(puzzle), value }))?.value;
  const states = part("count/states", v.array(v.string())) ?? [];
  return {
    shards: states.map((state) => ({ state, share: 0 })),
    result: part("count/result", COUNTED),
  };
}
