// Ways to take a puzzle or its solution away.

import type { VNode } from "preact";
import { useCallback, useState } from "preact/hooks";

import type { Draft } from "../../generated/replies";
import { ask } from "../engine/engine";
import { resultOf, useJob } from "../hooks/useJob";
import { Button } from "../parts/Button";
import { download } from "../parts/download";
import { Select } from "../parts/fields";
import { Notice } from "../parts/Notice";
import { linkTo } from "../puzzle/draft";

const FORMATS = { text: "Text", csv: "CSV", latex: "LaTeX", svg: "SVG picture" };
const ENDINGS: Record<string, string> = { text: "txt", latex: "tex" };

/** If the browser will not copy, the text is shown to be copied by hand. */
function CopyButton(props: { label: string; subject: unknown; text: () => string }): VNode {
  const [last, setLast] = useState<{ subject: unknown; failedText?: string }>();
  async function copy(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setLast({ subject: props.subject });
    } catch {
      setLast({ subject: props.subject, failedText: text });
    }
  }
  const done = last?.subject === props.subject ? last : undefined;
  return (
    <>
      <Button onClick={() => void copy(props.text())}>{props.label}</Button>
      <span role="status" class="quiet">
        {done && (done.failedText ? "Please copy it from here:" : "Copied")}
      </span>
      {done?.failedText && (
        <textarea readOnly aria-label="The text to copy" value={done.failedText} />
      )}
    </>
  );
}

export function LinkButton({ draft }: { draft: Draft }): VNode {
  return <CopyButton label="Copy a link" subject={draft} text={() => linkTo(draft)} />;
}

export function Export({ draft, grid }: { draft: Draft; grid: string[] }): VNode {
  const [format, setFormat] = useState("text");
  const { outcome } = useJob(
    useCallback(
      (signal: AbortSignal) => ask("print", { draft, cells: grid, format }, { signal }),
      [draft, grid, format],
    ),
  );
  const text = resultOf(outcome);
  return (
    <div class="buttons small">
      <Select label="The solution as" value={format} choices={FORMATS} onChange={setFormat} />
      {text !== undefined && (
        <>
          <Button onClick={() => download(`solution.${ENDINGS[format] ?? format}`, text)}>
            Download
          </Button>
          <CopyButton label="Copy" subject={text} text={() => text} />
        </>
      )}
      {outcome.state === "refused" && <Notice message={outcome.refusal} isFault />}
    </div>
  );
}
