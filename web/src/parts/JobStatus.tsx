import type { VNode } from "preact";

import type { Setting } from "../engine/protocol";
import type { Job } from "../hooks/useJob";
import { Button } from "./Button";
import { Notice } from "./Notice";

interface Props {
  job: Job<unknown>;
  /** Such as "Searching". */
  activity: string;
  /** Of the work, from 0 to 1. */
  share?: number;
  detail?: string;
  onAdvice?: (settings: Setting[]) => void;
}

/** All that there is to say of a job but its result. */
export function JobStatus({ job, activity, share, detail, onAdvice }: Props): VNode | null {
  const { outcome } = job;
  if (outcome.state === "refused") {
    return <Notice message={outcome.refusal} isFault onAdvice={onAdvice} />;
  }
  if (outcome.state !== "running" && outcome.state !== "stopped") {
    return null;
  }
  const isRunning = outcome.state === "running";
  return (
    <div class="working">
      <p role="status">{isRunning ? `${activity}…` : "Stopped before the end."}</p>
      <Button onClick={isRunning ? job.stop : job.retry}>{isRunning ? "Stop" : "Try again"}</Button>
      {isRunning && <progress aria-label={activity} {...(share ? { value: share } : {})} />}
      {isRunning && detail && <p class="quiet">{detail}</p>}
    </div>
  );
}
