// Drafts as they are stored, linked to and changed.

import * as v from "valibot";

import type { Draft, Setting } from "../../generated/replies";

export const DRAFT: v.GenericSchema<unknown, Draft> = v.object({
  shape: v.string(),
  figure: v.optional(v.nullable(v.record(v.string(), v.unknown())), null),
  cells: v.array(v.string()),
  values: v.optional(v.string(), ""),
  sum: v.optional(v.string(), ""),
  kinds: v.optional(v.array(v.string()), []),
  repeats: v.optional(v.boolean(), false),
  decimalComma: v.optional(v.boolean(), false),
  rowSums: v.optional(v.string()),
  columnSums: v.optional(v.string()),
  product: v.optional(v.string()),
  rules: v.optional(v.string()),
});

export function emptySquare(order: number): Draft {
  return v.parse(DRAFT, { shape: `${order}x${order}`, cells: Array(order * order).fill("") });
}

export const DURERS_PUZZLE: Draft = {
  ...emptySquare(4),
  cells: "16,,,13,,,11,,9,,,*,,15,,1".split(","),
};

export function withAdvice(draft: Draft, settings: Setting[]): Draft {
  const changed = { ...draft };
  for (const { name, value } of settings) {
    if (name === "values") {
      changed.values = value ?? "";
    } else if (name === "repeats") {
      changed.repeats = true;
    } else if (name === "decimal-comma") {
      changed.decimalComma = true;
    } else if (name === "blank") {
      changed.cells = changed.cells.map((cell) => (cell.trim() === value ? "" : cell));
    }
  }
  return changed;
}

/** The puzzle goes after the #, so no server ever sees it. */
export function linkTo(draft: Draft): string {
  const stated = Object.entries(draft).filter(([key, value]) => key === "shape" || value);
  const link = new URL(location.href);
  link.hash = `solve=${encodeURIComponent(JSON.stringify(Object.fromEntries(stated)))}`;
  return link.href;
}

/** Throws if the link is damaged. */
export function linkedDraft(encoded: string): Draft {
  return v.parse(DRAFT, JSON.parse(decodeURIComponent(encoded)));
}
