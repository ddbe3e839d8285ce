// Gives each job a worker of its own. A job is stopped by ending its worker, which is immediate.

import engineAddress from "../../generated/durer_bg.wasm?url";
import type { Draft, Message, Posted, Reply } from "../../generated/replies";
import type { Job, Request, Run } from "../../generated/requests";
import type { ToWorker } from "./worker";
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
  return { text, advice: [], cell: null, field: null, line: null };
}

export function messageOf(error: unknown): Message {
  if (error instanceof Refusal) {
    return error.details;
  }
  return plainMessage(error instanceof Error ? error.message : String(error));
}

/** A Rust enum is a union of objects, each with the name of a variant as its one key. */
type Variants<Enum> = Enum extends unknown ? keyof Enum : never;
type Variant<Enum, Name extends string> = Extract<Enum, Record<Name, unknown>>[Name];

/** What a job tells while it runs. */
export type News = Partial<{ share: number; standing: string; state: string }>;

/** What a job has told by its end. */
export interface Told {
  notes: Message[];
  listed: string[][];
}

interface Options {
  signal?: AbortSignal;
  file?: Uint8Array;
  onNews?: (news: News) => void;
}

/** Asks for something that is no job, and only serves the page. */
export async function ask<Name extends Variants<Request> & Variants<Reply>>(
  name: Name,
  request: Variant<Request, Name>,
  options: Options = {},
): Promise<Variant<Reply, Name>> {
  const { reply } = await exchange({ [name]: request }, options);
  return (reply as Record<Name, Variant<Reply, Name>>)[name];
}

/** Does a job with its `own` options. */
export async function run<Name extends Variants<Job> & Variants<Reply>>(
  name: Name,
  draft: Draft,
  own: Variant<Job, Name>,
  { signal, onNews, ...more }: Options & Pick<Run, "search" | "state" | "skip">,
): Promise<Variant<Reply, Name> & Told> {
  const request = { run: { draft, job: { [name]: own }, isWatched: Boolean(onNews), ...more } };
  const { reply, ...told } = await exchange(request, { signal, onNews });
  return Object.assign(told, (reply as Record<Name, Variant<Reply, Name>>)[name]);
}

async function exchange(
  request: object,
  { signal, file = new Uint8Array(), onNews }: Options,
): Promise<Told & { reply: object }> {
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
    const told: Told = { notes: [], listed: [] };
    worker.onmessage = ({ data }: MessageEvent<string>) => {
      const message = JSON.parse(data) as Posted;
      if ("reply" in message) {
        finish(true);
        resolve({ ...told, ...message });
      } else if ("refusal" in message) {
        finish(true);
        reject(new Refusal(message.refusal));
      } else if ("note" in message) {
        told.notes.push(message.note);
      } else if ("grid" in message) {
        told.listed.push(message.grid);
      } else {
        onNews?.(message);
      }
    };
    const order: ToWorker = { module, request: JSON.stringify(request), file };
    worker.postMessage(order);
  });
}
