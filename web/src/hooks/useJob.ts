import { useCallback, useEffect, useRef, useState } from "preact/hooks";

import type { Message } from "../../generated/replies";
import { messageOf } from "../engine/engine";

type Work<Result> = (signal: AbortSignal) => Promise<Result>;

export type Outcome<Result> =
  | { state: "idle" | "running" | "stopped" }
  | { state: "done"; result: Result }
  | { state: "refused"; refusal: Message };

export interface Job<Result> {
  outcome: Outcome<Result>;
  /** Of the last work that was done, while the next one runs. */
  latest: Result | undefined;
  stop: () => void;
  /** Does the same work again. */
  retry: () => void;
}

interface Ended<Result> {
  work: Work<Result>;
  attempt: number;
  outcome: Outcome<Result>;
}

/**
 * Does `work`, and starts again whenever that is another function. So make it with `useCallback`,
 * from objects that are replaced and never changed. An outcome is only ever that of this work.
 */
export function useJob<Result>(work: Work<Result> | null): Job<Result> {
  const [attempt, setAttempt] = useState(0);
  const [ended, setEnded] = useState<Ended<Result>>();
  const controller = useRef<AbortController>(null);

  useEffect(() => {
    if (!work) {
      return;
    }
    // Work that comes back, as after an Undo, has not ended this time.
    setEnded((last) => (last?.work === work ? undefined : last));
    const own = new AbortController();
    controller.current = own;
    const end = (outcome: Outcome<Result>): void => {
      if (!own.signal.aborted) {
        setEnded({ work, attempt, outcome });
      }
    };
    work(own.signal).then(
      (result) => end({ state: "done", result }),
      (error: unknown) => {
        end({ state: "refused", refusal: messageOf(error) });
        // The work may have other workers running.
        own.abort();
      },
    );
    return () => own.abort();
  }, [work, attempt]);

  const stop = useCallback(() => {
    controller.current?.abort();
    if (work) {
      setEnded({ work, attempt, outcome: { state: "stopped" } });
    }
  }, [work, attempt]);

  const hasEnded = ended?.work === work && ended.attempt === attempt;
  return {
    outcome: hasEnded ? ended.outcome : { state: work ? "running" : "idle" },
    latest: ended && resultOf(ended.outcome),
    stop,
    retry: () => setAttempt(attempt + 1),
  };
}

export function resultOf<Result>(outcome: Outcome<Result>): Result | undefined {
  return outcome.state === "done" ? outcome.result : undefined;
}
