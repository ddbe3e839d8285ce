// The built module, with its 32-bit words, against the command line. DURER names the command.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

import { expect, test } from "@playwright/test";

import { answer, initSync } from "../generated/durer.js";
import type { Counted, Draft, FromWorker, Imported, Jobs } from "../src/engine/protocol";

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
  "8 0 0 / 0 5 7 / 0 0 0",
  "8 1 7 / ? ? ? / ? ? ?",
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

interface Answer {
  result: Record<string, unknown>;
  notes: string[];
}

/** Advice follows a semicolon, and the page has buttons for it. */
function withoutAdvice(text: string): string {
  return text.replace(/; [^;]*(--|`durer ).*/s, "");
}

function command(name: string, input: string): Answer {
  const words = [name, "--format", "json", "--threads", "1"];
  const { stdout, stderr } = spawnSync(DURER, words, { input, encoding: "utf8" });
  const notes = stderr.split("\n").filter(Boolean);
  return {
    result: JSON.parse(stdout) as Answer["result"],
    notes: notes.map((note) => withoutAdvice(note.replace("note: ", ""))),
  };
}

/** Without what differs between runs, and the title, which the page does not keep. */
function comparable(result: object, reason: unknown): unknown {
  const cause = typeof reason === "string" ? withoutAdvice(reason) : null;
  return { ...result, stats: null, title: null, reason: cause };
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
    const over = ask("empty", { shape: "4x4" });
    const { draft, notes } = ask("import", { settings: [], over }, text).puzzles[0] as Imported;
    const answers = { solve: ask("solve", { draft }), count: countInShards(draft) };
    for (const [name, { result, reason }] of Object.entries(answers)) {
      const wanted = command(name, text);
      expect(comparable(result, reason?.text)).toEqual(
        comparable(wanted.result, wanted.result.reason),
      );
      expect(notes.map((note) => note.text)).toEqual(wanted.notes);
    }
    if (draft.cells.length <= 25) {
      const { steps } = command("explain", text).result as { steps: { text: string }[] };
      const told = ask("explain", { draft }).steps.map((step) => step.text);
      expect(told).toEqual(steps.map((step) => step.text));
    }
  });
}
