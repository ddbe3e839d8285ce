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
import { LEVELS } from "./strategy";

/** A browser's clock may tick only once a millisecond. */
const LEAST_TIMED_SECONDS = 0.05;
/** The scale starts this many powers of ten below the least time, so that its bar shows. */
const POWERS_BELOW_LEAST = 2;
const BOUNDS = { exact: "", lower: "over ", upper: "under " };

interface Props {
  draft: Draft;
  task: BenchTask;
  /** They are timed after the bare pruning levels. */
  chosen: string[];
}

export function Timings({ draft, task, chosen }: Props): VNode {
  const bench = useCallback(
    (signal: AbortSignal) => {
      const strategies = [...new Set([...Object.keys(LEVELS), ...chosen, "auto"])];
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
        Each strategy gets up to a second on this puzzle. So does “auto”, which chooses among all of
        Durer’s methods.
      </p>
      <div class="buttons">
        <Button onClick={start}>Time the strategies</Button>
      </div>
      <JobStatus job={job} activity="Timing" />
      {timed && (
        <>
          <Chart results={timed.result.results} />
          <div class="scrolls" role="region" aria-label="Table of timings" tabIndex={0}>
            <table class="timings">
              <thead>
                <tr>
                  {[
                    "Strategy",
                    "Solutions",
                    "Decisions",
                    "Deductions",
                    "Dead ends",
                    "Speed-up",
                  ].map((name) => (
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
        </>
      )}
    </div>
  );
}

/** A bar for each time. The times lie far apart, so the scale is logarithmic. */
function Chart({ results }: { results: RunResult[] }): VNode {
  const powers = results.map((result) => Math.log10(result.seconds));
  const least = Math.ceil(Math.min(...powers)) - POWERS_BELOW_LEAST;
  const steps = Math.ceil(Math.max(...powers)) - least;
  return (
    <figure class="chart" style={{ "--steps": steps }}>
      <figcaption>Shorter is faster. Each stripe is ten times the time.</figcaption>
      <dl>
        {results.map(({ strategy, status, seconds }) => (
          <div
            key={strategy}
            class={status}
            style={{ "--share": (Math.log10(seconds) - least) / steps }}
          >
            <dt>{strategy}</dt>
            <dd>{(status === "complete" ? "" : "over ") + measuredTime(seconds)}</dd>
          </div>
        ))}
      </dl>
    </figure>
  );
}

function row(result: RunResult): VNode {
  const ratio = result.speed_up?.toLocaleString("en", { maximumSignificantDigits: 2 });
  const work = [result.decisions, result.deductions, result.failures];
  return (
    <tr key={result.strategy}>
      <th scope="row">{result.strategy}</th>
      <td>{result.solutions === null ? "unfinished" : grouped(result.solutions)}</td>
      {work.map((figure, index) => (
        <td key={index}>{figure === null ? "" : grouped(figure)}</td>
      ))}
      <td>{ratio ? `${BOUNDS[result.speed_up_bound ?? "exact"]}${ratio}×` : "–"}</td>
    </tr>
  );
}
