// What a sheet is like, besides its rules.

import * as v from "valibot";

/** A seed is short enough to retype. */
export const MOST_SEED = 99_999;

export const OPTIONS = v.object({
  title: v.optional(v.string(), ""),
  count: v.optional(v.number(), 6),
  /** The difficulties. Browsers have stored them under this name. */
  grades: v.optional(v.array(v.string()), ["easy"]),
  clues: v.optional(v.nullable(v.number()), null),
  algebra: v.optional(v.boolean(), false),
  isOpen: v.optional(v.boolean(), false),
  bank: v.optional(v.boolean(), false),
  answers: v.optional(v.boolean(), true),
  steps: v.optional(v.boolean(), false),
  seed: v.optional(v.number(), drawSeed),
});
export type SheetOptions = v.InferOutput<typeof OPTIONS>;

export function drawSeed(): number {
  return Math.floor(Math.random() * MOST_SEED);
}
