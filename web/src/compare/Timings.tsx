// The table and the chart of a benchmark on one puzzle.

import type { VNode } from "preact";
import { useCallback, useState } from "preact/hooks";

import { ask } from "../engine/engine";
import type { Draft, Run } from "../engine/protocol";
import { resultOf, useJob } from "../hooks/useJob";
import { Button } from "../parts/Button";
import { JobStatus } from "../parts/JobStatus";
import { grouped, measuredTime } from "../words";
import { RUNGS } from "./strategy";

const CAP_SECONDS = 1;
const BOUNDS = { exact: "", lower: "over ", upper: "under " };

interface Props {
  draft: Draft;
  task: string;
  /** They are timed after the bare rungs. */
  chosen: string[];
}

export function Timings({ draft, task, chosen }: Props): VNode {
  const bench = useCallback(
    (signal: AbortSignal) => {
      const strategies = [...new Set([...Object.keys(RUNGS), ...chosen, "auto"])];
      return ask("bench", { draft, strategies, task, seconds: CAP_SECONDS }, { signal });
    },
    [draft, task, chosen],
  );
  const [started, setStarted] = useState<{ bench: typeof bench }>();
  const job = useJob(started?.bench === bench ? bench : null);
  const result = resultOf(job.outcome);

  function start(): void {
    setStarted({ bench });
    job.retry();
  }
  return (
    <div class="below stack">
      <h2>Timings</h2>
      <p class="quiet">
        Each rung gets up to a second on this puzzle. So does “auto”, which chooses among all of
        Durer’s methods.
      </p>
      <div class="buttons">
        <Button onClick={start}>Time the strategies</Button>
      </div>
      <JobStatus job={job} activity="Timing" />
      {result && (
        <>
          <div class="scrolls" role="region" aria-label="Table of timings" tabIndex={0}>
            <table class="timings">
              <thead>
                <tr>
                  {["Strategy", "Solutions", "Nodes", "Time", "Speed-up"].map((name) => (
                    <th key={name} scope="col">
                      {name}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>{result.results.map(row)}</tbody>
            </table>
          </div>
          {result.refused.length > 0 && (
            <p class="quiet">These values are too far apart for {result.refused.join(", ")}.</p>
          )}
          <div class="scrolls" role="region" aria-label="Chart of timings" tabIndex={0}>
            <img
              class="chart"
              alt="A chart of the same timings"
              src={`data:image/svg+xml,${encodeURIComponent(result.chart)}`}
            />
          </div>
        </>
      )}
    </div>
  );
}

function row(run: Run): VNode {
  const over = run.status === "complete" ? "" : "over ";
  const ratio = run.speed_up?.toLocaleString("en", { maximumSignificantDigits: 2 });
  return (
    <tr key={run.strategy}>
      <th scope="row">{run.strategy}</th>
      <td>{run.solutions === null ? "capped" : grouped(run.solutions)}</td>
      <td>{over + grouped(run.nodes)}</td>
      <td>{over + measuredTime(run.seconds)}</td>
      <td>{ratio ? `${BOUNDS[run.speed_up_bound ?? "exact"]}${ratio}×` : "–"}</td>
    </tr>
  );
}
