import type { VNode } from "preact";
import { useCallback, useState } from "preact/hooks";

import type { Draft } from "../../generated/replies";
import { run } from "../engine/engine";
import { resultOf, useJob } from "../hooks/useJob";
import { Button } from "../parts/Button";
import { JobStatus } from "../parts/JobStatus";

const SHORT_SECONDS = 5;
const LONG_SECONDS = 60;

/** Offers an estimate by sampling, where the count itself is too long. */
export function Estimate({ draft }: { draft: Draft }): VNode {
  const [seconds, setSeconds] = useState(0);
  const [share, setShare] = useState<number>();
  const estimate = useCallback(
    (signal: AbortSignal) =>
      run(
        "estimate",
        draft,
        {},
        { signal, search: { time_limit: seconds }, onNews: (news) => setShare(news.share) },
      ),
    [draft, seconds],
  );
  const job = useJob(seconds > 0 ? estimate : null);
  const text = resultOf(job.outcome)?.text;
  function start(seconds: number): void {
    setSeconds(seconds);
    job.retry();
  }
  return (
    <>
      <div class="buttons">
        <Button onClick={() => start(SHORT_SECONDS)}>Estimate in 5 seconds</Button>
        <Button onClick={() => start(LONG_SECONDS)}>Estimate in a minute</Button>
      </div>
      <JobStatus job={job} activity="Sampling" share={share} />
      <div role="status">{text && <p class="card lines">{text}</p>}</div>
    </>
  );
}
