import type { VNode } from "preact";
import { useCallback, useState } from "preact/hooks";
import * as v from "valibot";

import type { Topic } from "../../generated/replies";
import { run } from "../engine/engine";
import { resultOf, useJob } from "../hooks/useJob";
import { useStored } from "../hooks/useStored";
import { Button } from "../parts/Button";
import { download } from "../parts/download";
import { JobStatus } from "../parts/JobStatus";
import { Notice } from "../parts/Notice";
import { emptySquare } from "../puzzle/draft";
import { Remarks } from "../puzzle/Editor";
import { Rules } from "../puzzle/Rules";
import { useDraft } from "../puzzle/useDraft";
import { useView } from "../puzzle/useView";
import { drawSeed, OPTIONS } from "./options";
import { Paper, Printed } from "./Paper";
import { SheetFields } from "./SheetFields";
import { Topics } from "./Topics";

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
      const { grades, seed, title, isOpen, answers, steps, ...others } = options;
      const own = {
        ...others,
        difficulty: grades,
        title: title.trim() || null,
        allow_multiple: isOpen,
        no_answers: !answers,
        steps: steps && answers,
      };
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

  function choose(topic: Topic): void {
    const { title, count, difficulties, clues, algebra, bank } = topic.options;
    state.replace(topic.draft);
    set({ title, count, grades: difficulties, clues, algebra, bank, isOpen: false });
  }

  return (
    <div class="sheet-maker">
      <Topics title={options.title} onChoose={choose} />
      <div class="result stack">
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
      <div class="settings stack">
        <h2>Change the sheet</h2>
        <SheetFields options={options} cells={draft.cells.length} set={set} />
        <Rules state={state} view={view} />
        <Remarks state={state} view={view} />
      </div>
      {sheet && <Printed html={sheet.html} />}
    </div>
  );
}
