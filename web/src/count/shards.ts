// Runs a count as the engine's shards, which the workers take in turn, and adds them up.

import type { CountResult, Draft, Message } from "../../generated/replies";
import { ask, type News, run } from "../engine/engine";

export const CORES = navigator.hardwareConcurrency;
/** Before this, the pace is too uneven for a time left. */
const LEAST_SECONDS_FOR_PACE = 1;

export interface Shard {
  state: string;
  /** Of its work, from 0 to 1. */
  share: number;
}

/** As much of a count's result as the page shows. */
export interface Tally {
  result: Pick<CountResult, "status" | "total" | "distinct" | "at_least" | "free">;
  reason: Message | null;
  notes?: Message[];
}

export interface Progress {
  /** Of the work, from 0 to 1. */
  share: number;
  secondsLeft: number | undefined;
  workers: number;
}

export interface Counting {
  draft: Draft;
  workers: number;
  /** Those to go on from, if the count was begun before. */
  shards: Shard[];
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
  onShards: (shards: Shard[]) => void;
}

export async function countInShards(job: Counting): Promise<Tally> {
  const { draft, signal } = job;
  let shards = job.shards;
  if (shards.length === 0) {
    // Each worker gets as many, and there is one for every core if the count goes on with more.
    const wanted = job.workers * Math.ceil(CORES / job.workers);
    const plan = await run("plan", draft, { shards: wanted }, { signal });
    if ("counted" in plan) {
      return { ...plan.counted, notes: plan.notes };
    }
    shards = plan.states.map((state) => ({ state, share: 0 }));
  }

  const waiting = [...shards.entries()].filter(([, shard]) => shard.share < 1);
  const workers = Math.min(job.workers, waiting.length);
  const secondsLeft = paceKeeper();
  function hear(index: number, news: News): void {
    shards = shards.with(index, { ...(shards[index] as Shard), ...news });
    if (news.state !== undefined || news.share === 1) {
      job.onShards(shards);
    }
    const share = shards.reduce((total, shard) => total + shard.share, 0) / shards.length;
    job.onProgress({ share, secondsLeft: secondsLeft(share), workers });
  }
  let notes: Message[] = [];
  async function work(): Promise<void> {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [index, { state }] = next;
      // Only the reply says that a shard is done.
      const onNews = (news: News): void => hear(index, news.share === 1 ? {} : news);
      ({ notes } = await run("count", draft, {}, { signal, onNews, state }));
      hear(index, { share: 1 });
    }
  }
  await Promise.all(Array.from({ length: workers }, work));
  const states = shards.map((shard) => shard.state);
  return { ...(await ask("merge", { states }, { signal })), notes };
}

/** Takes the share that is done, each time that it changes, and gives the time that is left. */
function paceKeeper(): (share: number) => number | undefined {
  let first: { share: number; seconds: number } | undefined;
  return (share) => {
    const now = performance.now() / 1000;
    first ??= { share, seconds: now };
    const seconds = now - first.seconds;
    const hasPace = seconds >= LEAST_SECONDS_FOR_PACE && share > first.share;
    return hasPace ? (seconds * (1 - share)) / (share - first.share) : undefined;
  };
}
