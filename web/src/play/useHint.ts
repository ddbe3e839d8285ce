// A hint comes in three stages: where to look, the reason, and then one cell.

import { useCallback, useState } from "preact/hooks";

import type { Hint } from "../../generated/replies";
import { ask } from "../engine/engine";
import type { History } from "../hooks/useHistory";
import { type Job, resultOf, useJob } from "../hooks/useJob";
import { listed } from "../words";
import { type Game, numbersIn } from "./game";

type Stage = "place" | "reason" | "solution";

export interface Hints {
  job: Job<unknown>;
  /** What the hint says now. */
  text: string | undefined;
  lit: number[];
  next: () => void;
  showSolution: () => void;
}

export function useHint({ value: game, change }: History<Game>, names: string[]): Hints {
  const [asked, setAsked] = useState<{ game: Game; stage: Stage; change: typeof change }>();
  const stage = asked?.game === game ? asked.stage : undefined;
  const reveal = stage === "solution" ? asked?.change : undefined;
  const work = useCallback(
    async (signal: AbortSignal) => {
      const { draft, revealed } = game;
      const hint = await ask("hint", { draft, revealed, entries: numbersIn(game) }, { signal });
      reveal?.(withRevealed(game, hint, () => true));
      return hint;
    },
    [game, reveal],
  );
  const job = useJob(stage ? work : null);
  const hint = resultOf(job.outcome);
  const mistake = hint?.mistakes[0];

  function next(): void {
    if (!hint || stage === "place") {
      setAsked({ game, stage: hint ? "reason" : "place", change });
    } else if (mistake === undefined) {
      change(withRevealed(game, hint, (cell) => cell === hint.next?.cell));
    } else {
      change({ entries: game.entries.with(mistake, "") });
    }
  }
  return {
    job,
    text: hint && told(hint, stage, names),
    lit: mistake === undefined ? (hint?.next?.lit ?? []) : [mistake],
    next,
    showSolution: () => setAsked({ game, stage: "solution", change }),
  };
}

/** The player's right entries stay theirs. */
function withRevealed(game: Game, hint: Hint, isWanted: (cell: number) => boolean): Partial<Game> {
  const numbers = numbersIn(game);
  const isRevealed = (cell: number): boolean =>
    isWanted(cell) && (!numbers[cell] || hint.mistakes.includes(cell));
  return {
    entries: game.entries.map((entry, cell) => (isRevealed(cell) ? "" : entry)),
    revealed: hint.solution.map((value, cell) =>
      isRevealed(cell) ? value : (game.revealed[cell] ?? ""),
    ),
  };
}

function told(
  { mistakes: [mistake], next }: Hint,
  stage: Stage | undefined,
  names: string[],
): string | undefined {
  if (mistake !== undefined) {
    return stage === "place"
      ? `Look again at ${names[mistake] ?? ""}. Press Hint for the reason.`
      : "With your number there, the grid cannot be finished. Press Hint to take it out.";
  }
  if (!next) {
    return undefined;
  }
  const place = next.lines.length > 0 ? listed(next.lines) : "the marked cells";
  return stage === "place"
    ? `Look at ${place}. Press Hint for the reason.`
    : `${next.reason} Press Hint to fill it in.`;
}
