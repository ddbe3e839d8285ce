// The requests and replies of crates/durer-wasm.

/** A puzzle as it was typed. Only the engine says what it means. */
export interface Draft {
  /** Such as `4x4` or `star:6`. It is empty for a figure with its own lines. */
  shape: string;
  figure: Record<string, unknown> | null;
  cells: string[];
  values: string;
  sum: string;
  kinds: string[];
  repeats: boolean;
  decimalComma: boolean;
  /** These are left out while they are empty, since a saved count is found by its whole draft. */
  rowSums?: string;
  columnSums?: string;
}

export interface Setting {
  name: string;
  /** A switch has none, and nor has a setting that the user must choose. */
  value: string | null;
}

export interface Advice {
  purpose: string;
  settings: Setting[];
}

/** A note, a reason or a refusal. */
export interface Message {
  text: string;
  advice: Advice[];
  place: { cell?: number; field?: string; line?: { number: number; excerpt: string } } | null;
}

/** In units of a cell's side. */
export interface Spot {
  x: number;
  y: number;
}

export interface Diagram {
  width: number;
  height: number;
  centres: Spot[];
  strokes: { from: Spot; to: Spot; isFaint: boolean }[];
  isRound: boolean;
}

export interface Board {
  diagram: Diagram;
  /** Of each cell. */
  names: string[];
}

export interface Line {
  name: string;
  cells: number[];
}

export interface LineSum extends Line {
  total: string | null;
  wanted: string | null;
  state: "open" | "met" | "broken";
}

export interface View {
  /** None if the puzzle is too large to draw. */
  board: Board | null;
  sums?: { sum: string | null; lines: LineSum[] } | null;
  isAnyNumbers?: boolean;
  notes: Message[];
  fault?: Message;
}

export interface Imported {
  title: string | null;
  draft: Draft;
  notes: Message[];
  /** What to say if it has no solution. */
}

export interface Verdict {
  /** The solution, and a second if one was found. */
  grids: string[][];
  sum: string | null;
  /** The general solution's letter for the line sum. */
  sumName: string | null;
  marks: string[];
  reason: Message | null;
  /** The rules in a sentence, if any was assumed. */
  assumed: string | null;
  /** The one solution in any numbers, if 1 to n² was only assumed and fails. */
  inAnyNumbers: string[] | null;
  /** If it had to be answered in any numbers. */
  notes: Message[];
  result: {
    status: "unique" | "multiple" | "infinite" | "solved" | "none" | "stopped";
    optimal?: boolean;
    free?: number;
    general?: string[] | string[][] | null;
  };
}

export interface Step {
  text: string;
  fills: { cell: number; value: string } | null;
  lit: number[];
}

export interface Explanation {
  verdict: Verdict;
  difficulty: string;
  steps: Step[];
}

export interface Counted {
  reason: Message | null;
  result: {
    status: "complete" | "infinite" | "stopped";
    total: string | null;
    distinct: string | null;
    at_least?: string;
    free?: number;
  };
}

export type Plan = { counted: Counted } | { hopeless: string } | { states: string[] };

export type Cause =
  "row" | "column" | "diagonal" | "other_line" | "used_value" | "symmetry" | "rule";

export type SearchEvent =
  | { event: "place"; depth: number; cell: number; value: string }
  | { event: "deduce"; cell: number; value: string }
  | { event: "prune"; cause: Cause; line: Line | null }
  | { event: "solution" | "backtrack" | "restart" };

export interface Trace {
  events: SearchEvent[];
  isWhole: boolean;
  /** How many solutions each one that is found stands for. */
  images: string;
  /** In any numbers there is no search, and this is the number of solutions. */
  byAlgebra?: string;
}

export interface Run {
  strategy: string;
  status: "complete" | "stopped";
  solutions: string | null;
  nodes: number;
  seconds: number;
  speed_up: number | null;
  speed_up_bound: "exact" | "lower" | "upper" | null;
}

export interface Bench {
  results: Run[];
  refused: string[];
  chart: string;
}

export interface SheetOptions {
  title: string;
  count: number;
  grades: string[];
  clues: number | null;
  algebra: boolean;
  steps: boolean;
  seed: number;
}

export interface Sheet {
  html: string;
  latex: string;
  text: string;
  /** The number of its puzzles. */
  made: number;
  shortfall: Message | null;
}

interface Job<Request, Reply> {
  request: Request;
  reply: Reply;
}

type OfDraft<More = object> = { draft: Draft } & More;

export interface Jobs {
  import: Job<{ settings: Setting[]; over: Draft }, { puzzles: Imported[]; inAll: number }>;
  empty: Job<{ shape: string }, Draft>;
  view: Job<OfDraft<{ shown: string[] | null }>, View>;
  solve: Job<OfDraft, Verdict>;
  explain: Job<OfDraft, Explanation>;
  list: Job<
    OfDraft<{ distinct: boolean; sorted: boolean; skip: number; take: number }>,
    string[][]
  >;
  print: Job<OfDraft<{ cells: string[]; format: string }>, string>;
  plan: Job<OfDraft<{ shards: number }>, Plan>;
  shard: Job<OfDraft<{ state: string }>, string>;
  merge: Job<OfDraft<{ states: string[] }>, Counted>;
  estimate: Job<OfDraft<{ seconds: number }>, string>;
  trace: Job<OfDraft<{ strategy: string; task: string; nodes: number }>, Trace>;
  bench: Job<OfDraft<{ strategies: string[]; task: string; seconds: number }>, Bench>;
  worksheet: Job<OfDraft<SheetOptions>, Sheet>;
}

/** What a job tells while it runs. */
export interface News {
  share?: number;
  state?: string;
}

export interface ToWorker {
  module: WebAssembly.Module;
  request: string;
  file: Uint8Array;
}

export type FromWorker<Reply> = { news: News } | { reply: Reply } | { refusal: Message };
