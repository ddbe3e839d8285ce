// A puzzle that can be typed, pasted or opened, with all that the reader says of it.

import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Diagram, View } from "../../generated/replies";
import { Button } from "../parts/Button";
import { Notes, Notice } from "../parts/Notice";
import { UndoRedo } from "../parts/UndoRedo";
import { capitalised, grouped } from "../words";
import { type Content, Grid } from "./Grid";
import { Batch, ImportPanel } from "./ImportPanel";
import { Pad, PadKey } from "./Pad";
import { pasted } from "./paste";
import { Rules } from "./Rules";
import { AllSums, faultsOf } from "./Sums";
import type { DraftState } from "./useDraft";
import { type Import, usePaste } from "./useImport";

/** The reader's fault and notes. */
export function Remarks(props: { state: DraftState; view: View | undefined }): VNode {
  const { fault, notes, board } = props.view ?? {};
  const place = board?.names[fault?.cell ?? -1];
  const onAdvice = props.state.takeAdvice;
  return (
    <>
      {fault && (
        <Notice message={fault} isFault heading={place && capitalised(place)} onAdvice={onAdvice} />
      )}
      <Notes notes={notes} onAdvice={onAdvice} />
    </>
  );
}

interface Props {
  state: DraftState;
  source: Import;
  view: View | undefined;
  shown?: string[] | null;
  lit?: number[];
  onEnter: () => void;
  /** More buttons beside Undo, Redo and Clear. */
  tools?: ComponentChildren;
  /** The view's own buttons. They come first, so that nothing above them grows. */
  actions?: ComponentChildren;
  /** Their results. On a phone these come between the grid and the rules. */
  children?: ComponentChildren;
}

export function Editor({ state, source, view, ...props }: Props): VNode {
  const { draft, change } = state;
  const root = useRef<HTMLDivElement>(null);
  const [selected, setSelected] = useState(0);
  const [wantsKeyboard, setWantsKeyboard] = useState(false);
  const shown = props.shown ?? draft.cells;
  usePaste(root, source);

  function content(cell: number): Content {
    const [typed, text] = [draft.cells[cell] ?? "", shown[cell] ?? ""];
    return text === typed
      ? { role: text ? "clue" : "blank", text }
      : { role: "found", text, mark: typed };
  }
  function type(cell: number, text: string): void {
    change({ cells: draft.cells.with(cell, text) }, `cell ${cell}`);
  }
  function paste(event: ClipboardEvent, cell: number, diagram: Diagram): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const meant = pasted(text, draft.cells, cell, diagram);
    if (meant.kind === "cell") {
      return;
    }
    event.preventDefault();
    if (meant.kind === "row") {
      change({ cells: meant.cells });
    } else {
      source.read(text);
    }
  }

  const board = view?.board;
  const isNew = (text: string): boolean => !view?.notes.some((note) => note.text === text);
  return (
    <div class="editor" ref={root}>
      <div class="puzzle stack">
        <Batch source={source} onChoose={state.replace} />
        {board && (
          <div class="typed">
            <Grid
              view={view}
              board={board}
              content={content}
              lit={props.lit ?? []}
              selected={selected}
              wantsKeyboard={wantsKeyboard}
              onSelect={setSelected}
              onType={type}
              onPaste={(event, cell) => paste(event, cell, board.diagram)}
              onEnter={props.onEnter}
            />
            <Pad keys={[]} cell={selected} text={draft.cells[selected] ?? ""} onType={type}>
              <PadKey label="Star" onClick={() => type(selected, "*")}>
                *
              </PadKey>
              <PadKey label="Keyboard" onClick={() => setWantsKeyboard(!wantsKeyboard)}>
                abc
              </PadKey>
            </Pad>
          </div>
        )}
        {view && !view.board && !view.fault && (
          <p class="quiet">Its {grouped(draft.cells.length)} cells are too many to draw.</p>
        )}
      </div>
      <div class="work stack">
        {props.actions}
        {source.job.outcome.state === "refused" && (
          <p class="broken">The new puzzle was not read. This is the old one.</p>
        )}
        <p role="status" class="tally broken">
          {view && faultsOf(view, shown)}
        </p>
        <Remarks state={state} view={view} />
        {source.current?.notes
          .filter((note) => isNew(note.text))
          .map((note) => (
            <Notice key={note.text} message={note} onAdvice={source.reread} />
          ))}
        {props.children}
      </div>
      <div class="settings stack">
        <div class="buttons small">
          <UndoRedo history={state} />
          <Button onClick={() => change({ cells: draft.cells.map(() => "") })}>Clear</Button>
          {props.tools}
        </div>
        <ImportPanel source={source} />
        <Rules state={state} view={view} />
        <AllSums lines={view?.lines ?? []} />
      </div>
    </div>
  );
}
