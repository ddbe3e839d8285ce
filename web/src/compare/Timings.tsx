// The table and the chart of a benchmark on one puzzle.

import type { VNode } from "preact";
import { useCallback, useState } from "preact/hooks";

import type { Draft, RunResult } from "../../generated/replies";
import type { BenchTask } from "../../generated/requests";
import { run } from "../engine/engine";
import { resultOf, useJob } from "../hooks/useJob";
import { Button } from "../parts/Button";
import { JobStatus } from "../parts/JobStatus";
import { Notes } from "../parts/Notice";
import { grouped, measuredTime } from "../words";
import { RUNGS } from "./strategy";

/** A browser's clock may tick only once a millisecond. */
const LEAST_TIMED_SECONDS = 0.05;
const BOUNDS = { exact: "", lower: "over ", upper: "under " };

interface Props {
  draft: Draft;
  task: BenchTask;
  /** They are timed after the bare rungs. */
  chosen: string[];
}

export function Timings({ draft, task, chosen }: Props): VNode {
  const bench = useCallback(
    (signal: AbortSignal) => {
      const strategies = [...new Set([...Object.keys(RUNGS), ...chosen, "auto"])];
      return run("bench", draft, { strategies, task, least_time: LEAST_TIMED_SECONDS }, { signal });
    },
    [draft, task, chosen],
  );
  const [started, setStarted] = useState<{ bench: typeof bench }>();
  const job = useJob(started?.bench === bench ? bench : null);
  const timed = resultOf(job.outcome);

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
      {timed && (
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
              <tbody>{timed.result.results.map(row)}</tbody>
            </table>
          </div>
          <Notes notes={timed.notes} />
          <div class="scrolls" role="region" aria-label="Chart of timings" tabIndex={0}>
            <img
              class="chart"
              alt="A chart of the same timings"
              src={`data:image/svg+xml,${encodeURIComponent(timed.chart)}`}
            />
          </div>
        </>
      )}
    </div>
  );
}

function row(result: RunResult): VNode {
  const over = result.status === "complete" ? "" : "over ";
  const ratio = result.speed_up?.toLocaleString("en", { maximumSignificantDigits: 2 });
  return (
    <tr key={result.strategy}>
      <th scope="row">{result.strategy}</th>
      <td>{result.solutions === null ? "capped" : grouped(result.solutions)}</td>
      <td>{over + grouped(result.nodes)}</td>
      <td>{over + measuredTime(result.seconds)}</td>
      <td>{ratio ? `${BOUNDS[result.speed_up_bound ?? "exact"]}${ratio}×` : "–"}</td>
    </tr>
  );
}
