import type { RefObject } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";
import { string } from "valibot";

import type { Draft, Imported, Read, Setting } from "../../generated/replies";
import { ask } from "../engine/engine";
import { type Job, resultOf, useJob } from "../hooks/useJob";
import { useStored } from "../hooks/useStored";
import type { DraftState } from "./useDraft";

/** The reader's own limit is far higher, but a browser's memory is not. */
const MOST_BYTES = 16 << 20;

interface Source {
  input: Blob;
  /** The advice that has been taken. */
  settings: Setting[];
  /** The draft that it was first read over, whose rules stay unless it has its own. */
  over: Draft;
  /** A refusal is shown until this draft is changed. */
  shownOver: Draft;
  onRead: DraftState["replace"];
}

export interface Import {
  /** What was pasted, or is being typed. */
  text: string;
  setText: (text: string) => void;
  read: (input: Blob | string) => void;
  reread: (settings: Setting[]) => void;
  job: Job<Read>;
  /** The puzzle that is in the grid, until its cells are changed. */
  current: Imported | undefined;
}

/** Reads pasted texts and files into a view's draft. The rules of `over` stay, unless replaced. */
export function useImport(
  view: string,
  { draft, replace }: Pick<DraftState, "draft" | "replace">,
  over: Draft = draft,
): Import {
  const [text, setText] = useStored(`${view}/text`, string(), "");
  const [source, setSource] = useState<Source>();

  const work = useCallback(
    async (signal: AbortSignal) => {
      const { input, settings, over, onRead } = source as Source;
      if (input.size > MOST_BYTES) {
        throw new Error("this page reads up to 16 MiB");
      }
      const file = new Uint8Array(await input.arrayBuffer());
      const read = await ask("import", { settings, over }, { signal, file });
      onRead(read.puzzles[0]?.draft ?? over);
      return read;
    },
    [source],
  );
  const job = useJob(source ? work : null);

  function read(input: Blob | string): void {
    if (typeof input === "string") {
      setText(input);
    }
    const whole = new Blob([input]);
    setSource({ input: whole, settings: [], over, shownOver: draft, onRead: replace });
  }
  function reread(settings: Setting[]): void {
    if (source) {
      setSource({
        ...source,
        settings: [...source.settings, ...settings],
        shownOver: draft,
        onRead: replace,
      });
    }
  }
  const current = resultOf(job.outcome)?.puzzles.find((it) => it.draft.cells === draft.cells);
  const isStale = job.outcome.state === "refused" && source?.shownOver !== draft;
  const shownJob: typeof job = isStale ? { ...job, outcome: { state: "idle" } } : job;
  return { text, setText, read, reread, job: shownJob, current };
}

/** Reads whatever is pasted outside a field, while the element is on view. */
export function usePaste(root: RefObject<HTMLElement | null>, source: Import): void {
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
}
