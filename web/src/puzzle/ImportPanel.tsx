import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

import type { Draft, Imported } from "../../generated/replies";
import { resultOf } from "../hooks/useJob";
import { Button } from "../parts/Button";
import { Select } from "../parts/fields";
import { JobStatus } from "../parts/JobStatus";
import { grouped } from "../words";
import type { Import } from "./useImport";

export function ImportPanel({ source }: { source: Import }): VNode {
  const panel = useRef<HTMLDetailsElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const isRefused = source.job.outcome.state === "refused";

  // A text that was pasted onto the grid, and refused, is shown here to be mended.
  useEffect(() => {
    if (isRefused && panel.current) {
      panel.current.open = true;
      panel.current.scrollIntoView({ block: "nearest" });
    }
  }, [isRefused]);

  function open(input: HTMLInputElement): void {
    const file = input.files?.[0];
    if (file) {
      source.read(file);
    }
    input.value = "";
  }

  return (
    <details ref={panel}>
      <summary>Paste or open your own puzzle</summary>
      <div class="stack">
        <label class="field">
          A grid, a table, or a whole problem with its text
          <textarea
            rows={5}
            wrap="off"
            value={source.text}
            placeholder={"8 ? ?\n? 5 7\n? * ?"}
            spellcheck={false}
            onInput={(event) => source.setText(event.currentTarget.value)}
          />
        </label>
        <div class="buttons">
          <Button onClick={() => source.read(source.text)}>Read the text</Button>
          <Button onClick={() => picker.current?.click()}>Open a file</Button>
          <input ref={picker} type="file" hidden onChange={(event) => open(event.currentTarget)} />
        </div>
        <JobStatus job={source.job} activity="Reading" onAdvice={source.reread} />
      </div>
    </details>
  );
}

/** The choice among the puzzles of an input that held several. */
export function Batch(props: { source: Import; onChoose: (draft: Draft) => void }): VNode | null {
  const { job, current } = props.source;
  const { puzzles = [], inAll = 0 } = resultOf(job.outcome) ?? {};
  if (puzzles.length < 2) {
    return null;
  }
  const titles = puzzles.map((it, index) => [index, it.title ?? `Puzzle ${index + 1}`] as const);
  const share = puzzles.length < inAll ? `The first ${puzzles.length} of the` : "The";
  return (
    <Select
      label={`${share} ${grouped(inAll)} puzzles that were read`}
      value={current ? String(puzzles.indexOf(current)) : ""}
      choices={{ ...Object.fromEntries(titles), ...(!current && { "": "Changed by you" }) }}
      onChange={(index) => props.onChoose((puzzles[Number(index)] as Imported).draft)}
    />
  );
}
