// A puzzle that is being played. Its clues, the player's entries and the revealed answers are kept
// apart, so that none can turn into another.

import * as v from "valibot";

import type { Draft } from "../../generated/replies";
import { ask, run } from "../engine/engine";
import { DRAFT, emptySquare } from "../puzzle/draft";

export const GAME = v.object({
  draft: DRAFT,
  entries: v.array(v.string()),
  revealed: v.array(v.string()),
});
export type Game = v.InferOutput<typeof GAME>;

export const SIZES = {
  "3x3": "3 × 3",
  "4x4": "4 × 4",
  "5x5": "5 × 5",
  "6x6": "6 × 6",
  "triangle:4": "Triangle",
  "star:6": "Star",
};
export const LEVELS = { easy: "Easy", medium: "Medium", hard: "Hard" };
/** It has no rule for a pasted puzzle to keep. */
export const PLAIN = emptySquare(1);

const NUMBER = /^\s*[-−]?(\d+|\d*[.,]\d+|(\d+ )?\d+\/[1-9]\d*)\s*$/;

export function gameOf(draft: Draft): Game {
  const blank = draft.cells.map(() => "");
  return { draft, entries: blank, revealed: blank };
}

export const NO_GAME = gameOf({ ...PLAIN, cells: [] });

/** The entries without what is only half typed. */
export function numbersIn({ entries }: Game): string[] {
  return entries.map((entry) => (NUMBER.test(entry) ? entry : ""));
}

export function levelsOf(size: string): Partial<typeof LEVELS> {
  // With 1 to 9, no square of this size takes a hard step.
  return size === "3x3" ? { easy: LEVELS.easy, medium: LEVELS.medium } : LEVELS;
}

export async function newPuzzle(shape: string, level: string, signal: AbortSignal): Promise<Draft> {
  const empty = await ask("empty", { shape }, { signal });
  const seed = Math.floor(Math.random() * 2 ** 32);
  const { text } = await run(
    "generate",
    empty,
    { difficulty: [level] },
    { signal, search: { seed } },
  );
  const file = new TextEncoder().encode(text);
  const { puzzles } = await ask("import", { settings: [], over: PLAIN }, { signal, file });
  return puzzles[0]?.draft ?? empty;
}
