import type { VNode } from "preact";
import { useCallback, useState } from "preact/hooks";
import * as v from "valibot";

import { run } from "../engine/engine";
import { resultOf, useJob } from "../hooks/useJob";
import { useStored } from "../hooks/useStored";
import { Button } from "../parts/Button";
import { download } from "../parts/download";
import { Check, Checks, NumberField, TextField } from "../parts/fields";
import { JobStatus } from "../parts/JobStatus";
import { Notice } from "../parts/Notice";
import { emptySquare } from "../puzzle/draft";
import { Remarks } from "../puzzle/Editor";
import { Rules } from "../puzzle/Rules";
import { useDraft } from "../puzzle/useDraft";
import { useView } from "../puzzle/useView";
import { Paper, Printed } from "./Paper";

const MOST_PUZZLES = 200;
/** A seed is short enough to retype. */
const MOST_SEED = 99_999;
const GRADES = { easy: "Easy", medium: "Medium", hard: "Hard" };
const OPTIONS = v.object({
  title: v.optional(v.string(), ""),
  count: v.optional(v.number(), 6),
  grades: v.optional(v.array(v.string()), ["easy"]),
  clues: v.optional(v.nullable(v.number()), null),
  algebra: v.optional(v.boolean(), false),
  steps: v.optional(v.boolean(), false),
  seed: v.optional(v.number(), drawSeed),
});

function drawSeed(): number {
  return Math.floor(Math.random() * MOST_SEED);
}

export function WorksheetView(): VNode {
  const state = useDraft("worksheets", emptySquare(3));
  const { draft } = state;
  const view = useView(draft);
  const [options, setOptions] = useStored("worksheets/options", OPTIONS, v.parse(OPTIONS, {}));
  const set = (changes: Partial<typeof options>): void => setOptions({ ...options, ...changes });
  const [share, setShare] = useState<number>();

  const make = useCallback(
    (signal: AbortSignal) => {
      setShare(undefined);
      const { grades, seed, title, ...others } = options;
      const own = { ...others, difficulty: grades, title: title.trim() || null };
      return run("generate", draft, own, {
        signal,
        search: { seed },
        onNews: (news) => setShare(news.share),
      });
    },
    [draft, options],
  );
  const job = useJob(view?.fault ? null : make);
  const made = resultOf(job.outcome);
  const sheet = made?.results.length ? made : undefined;
  const previewed = job.outcome.state === "running" ? job.latest : sheet;

  return (
    <div class="sheet-maker">
      <div class="stack">
        <Rules state={state} view={view} />
        <Remarks state={state} view={view} />
        <Checks
          label="Difficulty"
          value={options.grades}
          choices={GRADES}
          onChange={(grades) => set({ grades })}
        />
        <div class="fields">
          <NumberField
            label="Puzzles"
            value={options.count}
            least={1}
            most={MOST_PUZZLES}
            onChange={(count) => set({ count: count ?? 1 })}
          />
          <NumberField
            label="Clues in each"
            value={options.clues}
            least={0}
            most={draft.cells.length}
            placeholder="any"
            onChange={(clues) => set({ clues })}
          />
          <NumberField
            label="Seed"
            value={options.seed}
            least={0}
            most={MOST_SEED}
            onChange={(seed) => set({ seed: seed ?? 0 })}
          />
        </div>
        <div>
          <Check
            label="Algebra: some clues in a letter"
            value={options.algebra}
            onChange={(algebra) => set({ algebra })}
          />
          <Check
            label="Worked steps with the answers"
            value={options.steps}
            onChange={(steps) => set({ steps })}
          />
        </div>
        <TextField
          label="Title"
          value={options.title}
          placeholder="Magic squares"
          onChange={(title) => set({ title })}
        />
      </div>
      <div class="stack">
        <div class="buttons">
          <Button isPrimary isOff={!sheet} onClick={() => print()}>
            Print
          </Button>
          <Button onClick={() => set({ seed: drawSeed() })}>New puzzles</Button>
        </div>
        <div class="buttons small">
          <span class="quiet">Download as</span>
          <Button isOff={!sheet} onClick={() => download("worksheet.html", sheet?.html ?? "")}>
            HTML
          </Button>
          <Button isOff={!sheet} onClick={() => download("worksheet.tex", sheet?.latex ?? "")}>
            LaTeX
          </Button>
          <Button isOff={!sheet} onClick={() => download("puzzles.txt", sheet?.text ?? "")}>
            Text
          </Button>
        </div>
        <JobStatus job={job} activity="Making puzzles" share={share} onAdvice={state.takeAdvice} />
        {made?.notes.map((shortfall) => (
          <Notice
            key={shortfall.text}
            message={shortfall}
            isFault
            heading={`This sheet has ${made.results.length} of the ${options.count} puzzles`}
            onAdvice={state.takeAdvice}
          />
        ))}
        {previewed && previewed.results.length > 0 && <Paper html={previewed.html} />}
      </div>
      {sheet && <Printed html={sheet.html} />}
    </div>
  );
}
