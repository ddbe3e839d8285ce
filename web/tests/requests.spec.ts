// The table of requests that every front end must answer alike: the built module, with its 32-bit
// words, against the command.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

import { expect, test } from "@playwright/test";

import { answer, initSync } from "../generated/durer.js";
import type { Draft, Message, Posted, Reply } from "../generated/replies";
import { DURER } from "./page";

interface Row {
  job: string;
  puzzle: string;
  options?: Record<string, boolean | number | string | string[]>;
}

interface Response {
  results: unknown[];
  /** The notes, and then any refusal. */
  messages: string[];
}

const TABLE = "../crates/durer-formats/tests/fixtures/requests.json";
const JOBS_WITHOUT_A_VIEW = ["check", "construct", "export", "worksheet"];
/** What differs between runs, and the title, which the page does not keep. */
const LEFT_OUT = ["stats", "seconds", "speed_up", "speed_up_bound", "spread", "title"];
const ROWS = [
  ...(JSON.parse(readFileSync(TABLE, "utf8")) as Row[]),
  ...readdirSync("../puzzles").flatMap((name): Row[] => {
    const puzzle = readFileSync(`../puzzles/${name}`, "utf8");
    return ["solve", "count"].map((job) => ({ job, puzzle }));
  }),
].filter((row) => !JOBS_WITHOUT_A_VIEW.includes(row.job));

let posted: Posted[] = [];
Object.assign(globalThis, { postMessage: (it: string) => posted.push(JSON.parse(it) as Posted) });
initSync({ module: readFileSync("generated/durer_bg.wasm") });

function ask(request: object, file = ""): Posted[] {
  posted = [];
  answer(JSON.stringify(request), Buffer.from(file));
  return posted;
}

function replyIn<Name extends string>(all: Posted[], name: Name) {
  const { reply } = all.at(-1) as { reply?: Extract<Reply, Record<Name, unknown>> };
  return reply?.[name];
}

/** As the command words it. */
function worded({ text, advice, field, line }: Message): string {
  const ways = advice.map(({ purpose, settings, job }) => {
    const flags = settings.map(({ name, value }) => `--${name} ${value ?? ""}`.trim());
    return `; ${purpose}, ${job ? `use \`durer ${job}\`` : `pass ${flags.join(" ")}`}`;
  });
  const place = line ? `this puzzle, line ${line[0]}: ` : field && `--${field}: `;
  return [place, text, ...ways, line && `\n${line[1]}`].join("");
}

function messagesIn(all: Posted[]): string[] {
  return all
    .flatMap((it) => ("note" in it ? [it.note] : "refusal" in it ? [it.refusal] : []))
    .map(worded);
}

/** The reply in the form of the command's JSON. */
function resultsOf(reply: Reply): unknown[] {
  const withReason = ({ result, reason }: { result: object; reason: Message | null }) =>
    reason ? { ...result, reason: worded(reason) } : result;
  if ("solve" in reply) return [withReason(reply.solve)];
  if ("count" in reply) return [withReason(reply.count)];
  if ("estimate" in reply) return [reply.estimate];
  if ("generate" in reply) return reply.generate.results;
  if ("bench" in reply) return [reply.bench.result];
  if (!("explain" in reply)) return [];
  const { verdict, difficulty, steps } = reply.explain;
  return [{ ...withReason(verdict), difficulty, steps: steps.map((step) => step.result) }];
}

function imported(puzzle: string): [Draft | undefined, string[]] {
  const over = replyIn(ask({ empty: { shape: "4x4" } }), "empty");
  const all = ask({ import: { settings: [], over } }, puzzle);
  const read = replyIn(all, "import")?.puzzles[0];
  return [read?.draft, read?.notes.map(worded) ?? messagesIn(all)];
}

function fromPage({ job, puzzle, options }: Row): Response {
  const [draft, messages] = imported(puzzle);
  if (!draft) {
    return { results: [], messages };
  }
  const { sum = draft.sum, strategy, seed, ...own } = options ?? {};
  const all = ask({
    run: { draft: { ...draft, sum }, job: { [job]: own }, search: { strategy, seed } },
  });
  const results = all.flatMap((it) =>
    "grid" in it ? [it.grid] : "reply" in it ? resultsOf(it.reply) : [],
  );
  return { results, messages: [...messages, ...messagesIn(all)] };
}

function fromCommand({ job, puzzle, options = {} }: Row): Response {
  const flags = Object.entries(options).map(
    ([name, value]) => `--${name.replace("_", "-")}${value === true ? "" : `=${String(value)}`}`,
  );
  const words = [job, "-", "--format=json", "--threads=1", ...flags];
  const run = spawnSync(DURER, words, { input: puzzle, encoding: "utf8" });
  // The page has other words for its input and its options, and needs no quotes or arguments.
  const [stdout = "", stderr = ""] = [run.stdout, run.stderr].map((text) =>
    text
      .replaceAll("standard input", "this puzzle")
      .replace("raise --time-limit or --samples", "raise the time or the samples")
      .replaceAll(/(--\w+) '([^']*)'/g, "$1 $2")
      .replaceAll(/(`durer \w+) \d+/g, "$1"),
  );
  const results = stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line) as { solution: unknown[] });
  return {
    results: job === "list" ? results.map((it) => it.solution.flat().map(String)) : results,
    messages: stderr
      .split(/^(?:note|error): /m)
      .slice(1)
      .map((it) => it.trimEnd()),
  };
}

/** The last digits of a logarithm depend on the platform. */
function rounded(value: unknown): unknown {
  return typeof value === "number" && !Number.isInteger(value) ? value.toPrecision(9) : value;
}

function comparable(response: Response): unknown {
  const text = JSON.stringify(response, (key, value: unknown) =>
    LEFT_OUT.includes(key) ? undefined : rounded(value),
  );
  return JSON.parse(text.replace(/would take .*? on this machine/, "would take long"));
}

for (const [index, row] of ROWS.entries()) {
  test(`request ${index + 1}, to ${row.job}, has the command's response`, () => {
    expect(comparable(fromPage(row))).toEqual(comparable(fromCommand(row)));
  });
}

test("a count in shards has the command's total", () => {
  const row = { job: "count", puzzle: "? ? ? ? ? / ? ? ? ? ? / ? ? 7 ? ? / ? ? ? ? ? / ? ? ? ? ?" };
  const [draft] = imported(row.puzzle);
  const plan = replyIn(ask({ run: { draft, job: { plan: { shards: 3 } } } }), "plan");
  const states = (plan as { states: string[] }).states.map((state) => {
    const all = ask({ run: { draft, job: { count: {} }, state } });
    return all.findLast((it) => "state" in it)?.state;
  });
  const results = [replyIn(ask({ merge: { states } }), "merge")?.result];
  expect(comparable({ results, messages: [] })).toEqual(comparable(fromCommand(row)));
});
