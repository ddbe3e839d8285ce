// The built module, with its 32-bit words, against the command line. DURER names the command.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

import { expect, test } from "@playwright/test";

import { answer, initSync } from "../generated/durer.js";
import type { Counted, Draft, FromWorker, Jobs } from "../src/engine/protocol";

const DURER = process.env.DURER ?? "../target/release/durer";
const SAMPLES = readdirSync("../puzzles").map((name) => readFileSync(`../puzzles/${name}`, "utf8"));
const OTHERS = [
  "sum: 1\n3/8 ? ? / ? ? 1/4 / ? ? ?",
  "sum: 39\nx+5 x-2 2x / ? ? ? / ? ? ?",
  "values: 999999999992..1000000000000\n3",
  "values: 0..1\nrepeats: yes\n6",
  "kind: pandiagonal\n5",
  "kind: most-perfect\n12",
  "values: 1..17\n4",
];

Object.assign(globalThis, { postMessage: () => undefined });
initSync({ module: readFileSync("generated/durer_bg.wasm") });

function ask<Job extends keyof Jobs>(job: Job, request: Jobs[Job]["request"], file = "") {
  const text = answer(JSON.stringify({ [job]: request }), Buffer.from(file));
  const message = JSON.parse(text) as FromWorker<Jobs[Job]["reply"]>;
  if (!("reply" in message)) {
    throw new Error(text);
  }
  return message.reply;
}

function command(name: string, input: string): unknown {
  const words = [name, "--format", "json", "--threads", "1"];
  return JSON.parse(spawnSync(DURER, words, { input, encoding: "utf8" }).stdout);
}

/** Without what differs between runs, or what the page words in its own way or does not keep. */
function comparable(result: unknown): unknown {
  return { ...(result as object), stats: null, reason: null, title: null };
}

function countInShards(draft: Draft): Counted {
  const plan = ask("plan", { draft, shards: 3 });
  if (!("states" in plan)) {
    return (plan as { counted: Counted }).counted;
  }
  const states = plan.states.map((state) => ask("shard", { draft, state }));
  return ask("merge", { draft, states });
}

for (const [index, text] of [...SAMPLES, ...OTHERS].entries()) {
  test(`puzzle ${index + 1} has the command line's results`, () => {
    const draft = ask("import", { settings: [] }, text).puzzles[0]?.draft as Draft;
    expect(comparable(ask("solve", { draft }).result)).toEqual(comparable(command("solve", text)));
    expect(comparable(countInShards(draft).result)).toEqual(comparable(command("count", text)));
    if (draft.cells.length <= 25) {
      const { steps } = command("explain", text) as { steps: { text: string }[] };
      const told = ask("explain", { draft }).steps.map((step) => step.text);
      expect(told).toEqual(steps.map((step) => step.text));
    }
  });
}
