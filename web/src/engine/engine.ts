// Gives each job a worker of its own. A job is stopped by ending its worker, which is immediate.

import engineAddress from "../../generated/durer_bg.wasm?url";
import type { FromWorker, Jobs, Message, News, ToWorker } from "./protocol";
import EngineWorker from "./worker?worker&inline";

export { engineAddress };

/** A worker never gives its memory back, so few are kept. */
const MOST_IDLE_WORKERS = 3;

// The first two start while the module is on its way: one to draw the board, and one to solve it.
const idle: Worker[] = [new EngineWorker(), new EngineWorker()];
const compiled: Promise<WebAssembly.Module> = fetch(engineAddress)
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

export class Refusal extends Error {
  constructor(readonly details: Message) {
    super(details.text);
  }
}

export function plainMessage(text: string): Message {
  return { text, advice: [], place: null };
}

export function messageOf(error: unknown): Message {
  if (error instanceof Refusal) {
    return error.details;
  }
  return plainMessage(error instanceof Error ? error.message : String(error));
}

interface Options {
  signal?: AbortSignal;
  file?: Uint8Array;
  onNews?: (news: News) => void;
}

export async function ask<Job extends keyof Jobs>(
  job: Job,
  request: Jobs[Job]["request"],
  { signal, file = new Uint8Array(), onNews }: Options = {},
): Promise<Jobs[Job]["reply"]> {
  const module = await compiled.catch((cause: unknown) => {
    throw new Error("the engine did not load; reload the page, or try a newer browser", { cause });
  });
  signal?.throwIfAborted();
  const worker = idle.pop() ?? new EngineWorker();

  return new Promise((resolve, reject) => {
    function finish(isReusable: boolean): void {
      signal?.removeEventListener("abort", stop);
      worker.onmessage = worker.onerror = null;
      if (isReusable && idle.length < MOST_IDLE_WORKERS) {
        idle.push(worker);
      } else {
        worker.terminate();
      }
    }
    function stop(): void {
      finish(false);
      reject(new Error("stopped"));
    }

    signal?.addEventListener("abort", stop);
    worker.onerror = (event) => {
      event.preventDefault();
      finish(false);
      reject(new Error("the engine failed on this job, perhaps for lack of memory"));
    };
    worker.onmessage = ({ data }: MessageEvent<string>) => {
      const message = JSON.parse(data) as FromWorker<Jobs[Job]["reply"]>;
      if ("news" in message) {
        onNews?.(message.news);
        return;
      }
      finish(true);
      if ("reply" in message) {
        resolve(message.reply);
      } else {
        reject(new Refusal(message.refusal));
      }
    };
    const order: ToWorker = { module, request: JSON.stringify({ [job]: request }), file };
    worker.postMessage(order);
  });
}
