import type { VNode } from "preact";
import { useCallback, useEffect, useState } from "preact/hooks";

import type { Draft } from "../../generated/replies";
import { resultOf, useJob } from "../hooks/useJob";
import { Button } from "../parts/Button";
import { NumberField } from "../parts/fields";
import { JobStatus } from "../parts/JobStatus";
import { Notes, Notice } from "../parts/Notice";
import { emptySquare } from "../puzzle/draft";
import { Editor } from "../puzzle/Editor";
import { useDraft } from "../puzzle/useDraft";
import { useImport } from "../puzzle/useImport";
import { useView } from "../puzzle/useView";
import { grouped, plural, roughTime } from "../words";
import { Estimate } from "./Estimate";
import { Gallery } from "./Gallery";
import { savedCount, saveResult, saveShards } from "./saved";
import { CORES, countInShards, type Progress, type Shard, type Tally } from "./shards";

interface Start {
  draft: Draft;
  workers: number;
  shards: Shard[];
}

export function CountView({ solving }: { solving: Draft }): VNode {
  const state = useDraft("count", emptySquare(4));
  const { draft } = state;
  const source = useImport("count", state);
  const view = useView(draft);
  const [workers, setWorkers] = useState(CORES);
  const [start, setStart] = useState<Start>();
  const [progress, onProgress] = useState<Progress>();

  const count = useCallback(
    async (signal: AbortSignal) => {
      const started = start as Start;
      const onShards = (shards: Shard[]): void => saveShards(started.draft, shards);
      onProgress(undefined);
      const result = await countInShards({ ...started, signal, onProgress, onShards });
      saveResult(started.draft, result);
      return result;
    },
    [start],
  );
  // Or else an Undo would run the last start again, from the states that it had then.
  useEffect(() => setStart((last) => (last?.draft === draft ? last : undefined)), [draft]);
  const job = useJob(start?.draft === draft ? count : null);
  const isRunning = job.outcome.state === "running";
  const saved = savedCount(draft);
  const result = resultOf(job.outcome) ?? (isRunning ? undefined : saved.result);
  const shards = job.outcome.state === "refused" ? [] : saved.shards;
  const begin = (): void => setStart({ draft, workers, shards });
  const advice = job.outcome.state === "refused" ? job.outcome.refusal.advice : [];
  const isOutOfReach = advice.some((way) => way.job === "estimate");

  return (
    <>
      <Editor
        state={state}
        source={source}
        view={view}
        onEnter={begin}
        tools={<Button onClick={() => state.replace(solving)}>Use the puzzle from Solve</Button>}
        actions={
          <div class="buttons wide">
            <Button isPrimary isOff={isRunning} onClick={begin}>
              {shards.length > 0 && !isRunning && !result ? "Go on counting" : "Count"}
            </Button>
            <NumberField
              label="Cores"
              value={workers}
              least={1}
              most={CORES}
              onChange={(workers) => setWorkers(workers ?? CORES)}
            />
          </div>
        }
      >
        {job.outcome.state === "idle" && !result && (
          <p class="quiet">
            Leave the grid empty to count all the squares of its size, or give clues to count the
            ways of filling it.
          </p>
        )}
        {!view?.fault && (
          <JobStatus
            job={{ ...job, retry: begin }}
            activity="Counting"
            share={progress?.share}
            detail={progress && told(progress)}
            onAdvice={state.takeAdvice}
          />
        )}
        <div role="status">
          {result && (
            <div class="card">
              <Total {...result} />
            </div>
          )}
          <Notes notes={result?.notes} />
        </div>
        {(isOutOfReach || job.outcome.state === "stopped") && <Estimate draft={draft} />}
      </Editor>
      {result && view?.board && (
        <Gallery draft={draft} counted={result} diagram={view.board.diagram} />
      )}
    </>
  );
}

function told({ share, secondsLeft, workers }: Progress): string {
  const left = secondsLeft ? `, about ${roughTime(secondsLeft)} left` : "";
  return `${Math.floor(100 * share)}% done on ${plural(workers, "core")}${left}`;
}

function Total({ result, reason }: Tally): VNode {
  if (result.status === "infinite") {
    return (
      <p class="headline">
        Infinitely many solutions, with {plural(result.free ?? 0, "free parameter")}
      </p>
    );
  }
  if (result.total === null) {
    return <p>The count gave up. There are at least {grouped(result.at_least ?? 0)} solutions.</p>;
  }
  return (
    <>
      <p class="headline total">{plural(result.total, "solution")}</p>
      {reason && <Notice message={reason} />}
      {result.distinct !== null && !reason && (
        <p>
          or <strong>{grouped(result.distinct)}</strong> up to rotation and reflection
        </p>
      )}
    </>
  );
}
