import { useCallback, useState } from "preact/hooks";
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
  onRead: DraftState["change"];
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

/** Reads pasted texts and files into a view's draft. */
export function useImport(view: string, { draft, change }: DraftState): Import {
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
      onRead(read.puzzles[0]?.draft ?? {});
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
    setSource({ input: whole, settings: [], over: draft, shownOver: draft, onRead: change });
  }
  function reread(settings: Setting[]): void {
    if (source) {
      setSource({
        ...source,
        settings: [...source.settings, ...settings],
        shownOver: draft,
        onRead: change,
      });
    }
  }
  const current = resultOf(job.outcome)?.puzzles.find((it) => it.draft.cells === draft.cells);
  const isStale = job.outcome.state === "refused" && source?.shownOver !== draft;
  const shownJob: typeof job = isStale ? { ...job, outcome: { state: "idle" } } : job;
  return { text, setText, read, reread, job: shownJob, current };
}
