import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Draft, View } from "../../generated/replies";
import type { History } from "../hooks/useHistory";
import { Button } from "../parts/Button";
import { Notice } from "../parts/Notice";
import { UndoRedo } from "../parts/UndoRedo";
import { Goal } from "../puzzle/Goal";
import { type Content, Grid } from "../puzzle/Grid";
import { Batch, ImportPanel } from "../puzzle/ImportPanel";
import { Pad } from "../puzzle/Pad";
import { pasted } from "../puzzle/paste";
import { AllSums, faultsOf } from "../puzzle/Sums";
import { useImport, usePaste } from "../puzzle/useImport";
import { useView } from "../puzzle/useView";
import { plural, unbroken, withMinus } from "../words";
import { type Game, gameOf, numbersIn, PLAIN } from "./game";
import { NewPuzzle } from "./NewPuzzle";
import { useHint } from "./useHint";

interface Props {
  history: History<Game>;
  /** Takes the puzzle to the view that explains and edits it. */
  onOpen: (draft: Draft) => void;
}

export function PlayView({ history, onOpen }: Props): VNode {
  const { value: game, change } = history;
  const { draft, entries, revealed } = game;
  const start = (next: Draft): void => change(gameOf(next));
  const root = useRef<HTMLDivElement>(null);
  const source = useImport("play", { draft, replace: start }, PLAIN);
  usePaste(root, source);

  const shown = useMemo(
    () =>
      numbersIn(game).map(
        (entry, cell) => entry || game.revealed[cell] || (game.draft.cells[cell] ?? ""),
      ),
    [game],
  );
  const latest = useView(draft, shown);
  // The view of the last puzzle stays for a moment, and may have other cells.
  const view = latest?.board && latest.board.names.length !== entries.length ? undefined : latest;
  const hints = useHint(history, view?.board?.names ?? []);
  const [chosen, setChosen] = useState<number>();
  useEffect(() => setChosen(undefined), [draft]);
  const selected = chosen ?? Math.max(0, draft.cells.indexOf(""));

  function content(cell: number): Content {
    const written = draft.cells[cell] ?? "";
    if (view?.clues.includes(cell)) {
      return { role: "clue", text: written, isLocked: true };
    }
    const [found = "", entry = ""] = [revealed[cell], entries[cell]];
    return found
      ? { role: "found", text: found, mark: written, isLocked: true }
      : { role: entry ? "entry" : "blank", text: entry, mark: written };
  }
  function type(cell: number, text: string): void {
    if (!content(cell).isLocked) {
      change({ entries: entries.with(cell, text) }, `cell ${cell}`);
    }
  }
  function paste(event: ClipboardEvent, cell: number): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (view?.board && pasted(text, entries, cell, view.board.diagram).kind !== "cell") {
      event.preventDefault();
      source.read(text);
    }
  }

  const faults = view ? faultsOf(view, shown) : "";
  const isSolved = view?.isSolved === true;
  const { outcome } = hints.job;
  const refusal = outcome.state === "refused" ? outcome.refusal : view?.fault;
  const message = hints.text ?? (faults || prompt(game, view, outcome.state === "running"));
  const mood = isSolved ? "solved" : hints.text ? "hinted" : faults && "broken";
  return (
    <div class={`game ${isSolved ? "solved" : ""}`} ref={root}>
      <div class="start stack">
        <NewPuzzle isNeeded={entries.length === 0} onMade={start} />
        <ImportPanel source={source} />
        <Batch source={source} onChoose={start} />
      </div>
      <Goal rules={entries.length > 0 ? view?.rules : []} />
      <div class="table">
        {view?.board && (
          <Grid
            view={view}
            board={view.board}
            content={content}
            lit={hints.lit}
            selected={selected}
            wantsKeyboard={false}
            onSelect={setChosen}
            onType={type}
            onPaste={paste}
          />
        )}
      </div>
      <div class="controls stack">
        <div class={`talk lines ${mood}`} role="status" aria-label="Messages" tabIndex={0}>
          {refusal && entries.length > 0 ? (
            <Notice message={refusal} />
          ) : isSolved ? (
            finished(game, view)
          ) : (
            unbroken(withMinus(message))
          )}
        </div>
        <Pad keys={view?.keys ?? []} cell={selected} text={entries[selected] ?? ""} onType={type} />
        <div class="buttons wide">
          <Button isPrimary isOff={isSolved} onClick={hints.next}>
            Hint
          </Button>
          <UndoRedo history={history} />
        </div>
        <div class="buttons small">
          <Button isOff={isSolved} onClick={hints.showSolution}>
            Show the solution
          </Button>
          <Button onClick={() => change(gameOf(draft))}>Start again</Button>
          <Button onClick={() => onOpen(draft)}>Explain or edit it</Button>
        </div>
        <p class="quiet key">
          <span class="clue">given</span> <span class="entry">yours</span>{" "}
          <span class="found">revealed</span>
        </p>
        <AllSums lines={view?.lines ?? []} />
      </div>
    </div>
  );
}

function prompt(game: Game, view: View | undefined, isThinking: boolean): string {
  const { entries } = game;
  const numbers = numbersIn(game);
  const unfinished = entries.find((entry, cell) => entry.trim() && !numbers[cell]);
  if (isThinking) {
    return "Thinking…";
  }
  if (entries.length === 0 || !view) {
    return "Making a puzzle…";
  }
  if (unfinished) {
    return `“${unfinished}” is not a number yet.`;
  }
  return view.board
    ? "Choose an empty cell, and then a number."
    : "This puzzle is too large to play. Press “Explain or edit it” to solve it.";
}

function finished({ entries, revealed }: Game, { clues }: View): string {
  const helped = revealed.filter((value, cell) => value && !clues.includes(cell)).length;
  if (!entries.some(Boolean)) {
    return "This is the solution. Press “New puzzle” for another.";
  }
  const help = helped > 0 ? `with ${plural(helped, "number")} revealed` : "all by yourself";
  return `★ Well done! You solved it ${help}.`;
}
