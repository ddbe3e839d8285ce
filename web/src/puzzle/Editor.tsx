// A puzzle that can be typed, pasted or opened, with all that the reader says of it.

import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

import type { Diagram, View } from "../../generated/replies";
import { Button } from "../parts/Button";
import { Notes, Notice } from "../parts/Notice";
import { capitalised, grouped } from "../words";
import { Grid } from "./Grid";
import { Batch, ImportPanel } from "./ImportPanel";
import { pasted } from "./paste";
import { Rules } from "./Rules";
import { AllSums, BrokenLines } from "./Sums";
import type { DraftState } from "./useDraft";
import type { Import } from "./useImport";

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
  /** Is told before a cell is changed. */
  onType?: (cell: number) => void;
  lit?: number[];
  onEnter: () => void;
  /** More buttons beside Undo, Redo and Clear. */
  tools?: ComponentChildren;
  /** The view's own work. On a phone it comes between the grid and the rules. */
  children: ComponentChildren;
}

export function Editor({ state, source, view, ...props }: Props): VNode {
  const { draft, change } = state;
  const root = useRef<HTMLDivElement>(null);
  const lines = view?.lines ?? [];

  useEffect(() => {
    function onPaste(event: ClipboardEvent): void {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      const isInField = (event.target as Element).matches("input, textarea");
      if (text && !isInField && !root.current?.closest("[hidden]")) {
        event.preventDefault();
        source.read(text);
      }
    }
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  });

  function type(cell: number, text: string): void {
    props.onType?.(cell);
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
        <Batch source={source} onChoose={change} />
        {board && (
          <Grid
            board={board}
            typed={draft.cells}
            shown={props.shown ?? draft.cells}
            lines={lines}
            lit={props.lit ?? []}
            faultyCell={view.fault?.cell ?? undefined}
            onType={type}
            onPaste={(event, cell) => paste(event, cell, board.diagram)}
            onEnter={props.onEnter}
          />
        )}
        {view && !view.board && !view.fault && (
          <p class="quiet">Its {grouped(draft.cells.length)} cells are too many to draw.</p>
        )}
        {source.job.outcome.state === "refused" && (
          <p class="tally broken">The new puzzle was not read. This is the old one.</p>
        )}
        <BrokenLines lines={lines} />
        <Remarks state={state} view={view} />
        {source.current?.notes
          .filter((note) => isNew(note.text))
          .map((note) => (
            <Notice key={note.text} message={note} onAdvice={source.reread} />
          ))}
      </div>
      <div class="work stack">{props.children}</div>
      <div class="settings stack">
        <div class="buttons small">
          <Button isOff={!state.canUndo} onClick={state.undo}>
            Undo
          </Button>
          <Button isOff={!state.canRedo} onClick={state.redo}>
            Redo
          </Button>
          <Button onClick={() => change({ cells: draft.cells.map(() => "") })}>Clear</Button>
          {props.tools}
        </div>
        <ImportPanel source={source} />
        <Rules state={state} view={view} />
        <AllSums lines={lines} />
      </div>
    </div>
  );
}
