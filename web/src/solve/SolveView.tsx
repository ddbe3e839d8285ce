import type { VNode } from "preact";
import { useCallback, useMemo, useState } from "preact/hooks";
import * as v from "valibot";

import type { Step } from "../../generated/replies";
import { run } from "../engine/engine";
import { resultOf, useJob } from "../hooks/useJob";
import { Button } from "../parts/Button";
import { JobStatus } from "../parts/JobStatus";
import { Notes } from "../parts/Notice";
import { Editor } from "../puzzle/Editor";
import { Goal } from "../puzzle/Goal";
import { useAbout } from "../puzzle/useAbout";
import type { DraftState } from "../puzzle/useDraft";
import { useImport } from "../puzzle/useImport";
import { useView } from "../puzzle/useView";
import { sentence } from "../words";
import { Export, LinkButton } from "./Export";
import { Walk } from "./Steps";
import { useSolutions } from "./useSolutions";
import { GeneralSolution, VerdictText } from "./VerdictText";

/**
 * What the user has asked for. The position is that of the step which is lit. A stored
 * `hint` opens as that step.
 */
const ASKED = v.object({
  mode: v.picklist(["solve", "hint", "explain"]),
  position: v.number(),
});

function afterSteps(cells: string[], steps: Step[]): string[] {
  const filled = [...cells];
  for (const { fills } of steps) {
    if (fills) {
      const [cell, value] = fills;
      filled[cell] = value;
    }
  }
  return filled;
}

export function SolveView({ state, onPlay }: { state: DraftState; onPlay: () => void }): VNode {
  const { draft } = state;
  const source = useImport("solve", state);
  const [asked, setAsked] = useAbout("solve/asked", draft, ASKED);
  const { mode, position = 0 } = asked ?? {};

  const [standing, setStanding] = useState<string>();
  const solve = useCallback(
    (signal: AbortSignal) => {
      setStanding(undefined);
      return run("solve", draft, {}, { signal, onNews: (news) => setStanding(news.standing) });
    },
    [draft],
  );
  const solving = useJob(mode === "solve" ? solve : null);
  const explain = useCallback(
    (signal: AbortSignal) => run("explain", draft, {}, { signal }),
    [draft],
  );
  const explaining = useJob(mode && mode !== "solve" ? explain : null);
  const job = mode === "solve" ? solving : explaining;

  const explanation = resultOf(explaining.outcome);
  const steps = explanation?.steps;
  const isPastSteps = steps !== undefined && position >= steps.length - 1;
  const verdict = resultOf(solving.outcome) ?? (isPastSteps ? explanation?.verdict : undefined);
  const solutions = useSolutions(draft, verdict);
  const stepped = useMemo(
    () => steps && afterSteps(draft.cells, steps.slice(0, position + 1)),
    [draft, steps, position],
  );
  const shown = solutions.grid ?? stepped ?? null;
  const view = useView(draft, shown);

  function start(wanted: v.InferOutput<typeof ASKED>["mode"]): void {
    if (wanted === mode && job.outcome.state === "stopped") {
      job.retry();
    }
    setAsked({ mode: wanted, position: 0 });
  }
  const moveTo = (position: number): void => setAsked({ mode: "explain", position });

  return (
    <Editor
      state={state}
      source={source}
      view={view}
      shown={shown}
      lit={steps?.[position]?.lit}
      onEnter={() => start("solve")}
      tools={<LinkButton draft={draft} />}
      actions={
        <div class="buttons wide">
          <Button isPrimary onClick={() => start("solve")}>
            Solve
          </Button>
          <Button onClick={() => start("explain")}>Explain</Button>
          <Button onClick={onPlay}>Play it</Button>
        </div>
      }
    >
      {mode === "solve" && solutions.hasOthers && (
        <div class="buttons">
          <Button isOff={solutions.index === 0} onClick={() => solutions.move(-1)}>
            Previous
          </Button>
          <Button isOff={solutions.isLast} onClick={() => solutions.move(1)}>
            Next solution
          </Button>
        </div>
      )}
      {!mode && (
        <>
          <Goal rules={view?.rules} />
          <p class="quiet">
            Type the numbers that you know, or paste a whole puzzle. A star or a letter marks a cell
            that is asked for. Fractions and formulas such as 2x+1 work too.
          </p>
        </>
      )}
      {!view?.fault && (
        <JobStatus
          job={job}
          activity="Searching"
          detail={mode === "solve" && standing ? sentence(standing) : undefined}
          onAdvice={state.takeAdvice}
        />
      )}
      {explanation && <Walk explanation={explanation} position={position} onMove={moveTo} />}
      <div role="status" class="stack">
        {verdict && (
          <VerdictText verdict={verdict} solutions={solutions} onAdvice={state.takeAdvice} />
        )}
        <Notes notes={(resultOf(solving.outcome) ?? explanation)?.notes} />
      </div>
      {verdict && <GeneralSolution verdict={verdict} names={view?.board?.names ?? []} />}
      <JobStatus job={solutions.job} activity="Looking for another" />
      {solutions.grid && <Export draft={draft} grid={solutions.grid} />}
    </Editor>
  );
}
