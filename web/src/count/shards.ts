// Runs a count as the engine's shards, one worker for each, and adds them up.

import { ask } from "../engine/engine";
import type { Counted, Draft, News } from "../engine/protocol";

/** Before this, the pace is too uneven for a time left. */
const LEAST_SECONDS_FOR_PACE = 1;

export interface Progress {
  /** Of the work, from 0 to 1. */
  share: number;
  secondsLeft: number | undefined;
  workers: number;
}

export interface Counting {
  draft: Draft;
  workers: number;
  /** The shards to go on from, if the count was begun before. */
  states: string[];
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
  onStates: (states: string[]) => void;
}

interface Pace {
  firstShare: number;
  firstSeconds: number;
  share: number;
}

export async function countInShards(job: Counting): Promise<Counted | { hopeless: string }> {
  const { draft, signal } = job;
  const plan =
    job.states.length > 0
      ? { states: job.states }
      : await ask("plan", { draft, shards: job.workers }, { signal });
  if (!("states" in plan)) {
    return "counted" in plan ? plan.counted : plan;
  }

  let states = plan.states;
  const tellShare = progressOf(Math.max(states.length, 1), job.onProgress);
  function hear(shard: number, { share, state }: News): void {
    if (share !== undefined) {
      tellShare(shard, share);
    }
    if (state !== undefined) {
      states = states.with(shard, state);
      job.onStates(states);
    }
  }
  if (states.length === 0) {
    return ask("count", { draft }, { signal, onNews: (news) => hear(0, news) });
  }
  await Promise.all(
    states.map(async (state, shard) => {
      const onNews = (news: News): void => hear(shard, news);
      onNews({ share: 1, state: await ask("shard", { draft, state }, { signal, onNews }) });
    }),
  );
  return ask("merge", { draft, states }, { signal });
}

/** Takes each shard's share as it comes. The time left is that of the slowest. */
function progressOf(
  workers: number,
  onProgress: (progress: Progress) => void,
): (shard: number, share: number) => void {
  const paces = new Map<number, Pace>();
  return (shard, share) => {
    const now = performance.now() / 1000;
    paces.set(shard, { firstShare: share, firstSeconds: now, ...paces.get(shard), share });
    const all = [...paces.values()];
    const left = Math.max(...all.map((pace) => secondsLeft(pace, now)));
    onProgress({
      share: all.reduce((total, pace) => total + pace.share, 0) / workers,
      secondsLeft: all.length === workers && Number.isFinite(left) ? left : undefined,
      workers,
    });
  };
}

function secondsLeft({ firstShare, firstSeconds, share }: Pace, now: number): number {
  if (share >= 1) {
    return 0;
  }
  const seconds = now - firstSeconds;
  const hasPace = seconds >= LEAST_SECONDS_FOR_PACE && share > firstShare;
  return hasPace ? (seconds * (1 - share)) / (share - firstShare) : Infinity;
}
