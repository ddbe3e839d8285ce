import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Setting } from "../../generated/replies";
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
export function JobStatus({ job, activity, share, detail, onAdvice }: Props): VNode {
  const { outcome } = job;
  const isRunning = outcome.state === "running";
  const isShown = isRunning || outcome.state === "stopped";

  // When the button goes, the keyboard's focus stays in its place.
  const root = useRef<HTMLDivElement>(null);
  const hadFocus = root.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) {
      root.current?.focus({ preventScroll: true });
    }
  });

  return (
    <>
      <div ref={root} class={isShown ? "working" : "unseen"} tabIndex={-1}>
        <p role="status">{isShown && (isRunning ? `${activity}…` : "Stopped before the end.")}</p>
        {isShown && (
          <Button onClick={isRunning ? job.stop : job.retry}>
            {isRunning ? "Stop" : "Try again"}
          </Button>
        )}
        {isRunning && <progress aria-label={activity} {...(share ? { value: share } : {})} />}
        {isRunning && detail && <p class="quiet">{detail}</p>}
      </div>
      {outcome.state === "refused" && (
        <Notice message={outcome.refusal} isFault onAdvice={onAdvice} />
      )}
    </>
  );
}
