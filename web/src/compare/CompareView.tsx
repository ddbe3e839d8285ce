import type { VNode } from "preact";
import { useCallback } from "preact/hooks";
import * as v from "valibot";

import type { Draft } from "../../generated/replies";
import { ask } from "../engine/engine";
import { resultOf, useJob } from "../hooks/useJob";
import { useStored } from "../hooks/useStored";
import { Button } from "../parts/Button";
import { Select } from "../parts/fields";
import { JobStatus } from "../parts/JobStatus";
import { DURERS_PUZZLE } from "../puzzle/draft";
import { Editor } from "../puzzle/Editor";
import { useDraft } from "../puzzle/useDraft";
import { useImport } from "../puzzle/useImport";
import { useView } from "../puzzle/useView";
import { Lane, type Search } from "./Lane";
import { Player, usePlayback } from "./Player";
import { framesOf } from "./replay";
import { StrategyFields } from "./strategy";
import { Timings } from "./Timings";

const MOST_REPLAYED_NODES = 20_000;
/** In steps a second. */
const MOST_READABLE_SPEED = 4;
const TASKS = { first: "One solution", count: "Every solution" };
const TASK = v.picklist(["first", "count"]);
const NOT_RUN: Search = { frames: framesOf([]), isWhole: null, images: "1", byAlgebra: null };
const STRATEGIES = v.pipe(v.array(v.string()), v.length(2));

export function CompareView({ solving }: { solving: Draft }): VNode {
  const state = useDraft("compare", DURERS_PUZZLE);
  const { draft } = state;
  const source = useImport("compare", state);
  const view = useView(draft);
  const [strategies, setStrategies] = useStored("compare/strategies", STRATEGIES, [
    "line",
    "forced",
  ]);
  const [task, setTask] = useStored("compare/task", TASK, "first");

  const trace = useCallback(
    (signal: AbortSignal) =>
      Promise.all(
        strategies.map(async (strategy): Promise<Search> => {
          const request = { draft, strategy, task, nodes: MOST_REPLAYED_NODES };
          const { events, ...rest } = await ask("trace", request, { signal });
          return { frames: framesOf(events), ...rest };
        }),
      ),
    [draft, strategies, task],
  );
  const board = view?.board;
  const job = useJob(board && !view.fault ? trace : null);
  const searches = resultOf(job.outcome);
  const last = Math.max(0, ...(searches ?? []).map((search) => search.frames.length - 1));
  const playback = usePlayback(searches, last);

  return (
    <>
      <div class="stack">
        <p>
          Two searches fill the same puzzle, one number at a time. The sooner one sees a dead end,
          the smaller its tree stays.
        </p>
        <Player {...playback}>
          <Select
            label="Search for"
            value={task}
            choices={TASKS}
            onChange={(task) => setTask(v.parse(TASK, task))}
          />
        </Player>
        <div class="lanes">
          {strategies.map((strategy, lane) => (
            <div key={lane} class="card lane">
              <StrategyFields
                label={lane === 0 ? "First strategy" : "Second strategy"}
                strategy={strategy}
                onChange={(strategy) => setStrategies(strategies.with(lane, strategy))}
              />
              {board && (
                <Lane
                  search={searches?.[lane] ?? NOT_RUN}
                  position={playback.position}
                  board={board}
                  draft={draft}
                  isPlaying={playback.isPlaying}
                  isReadable={!playback.isPlaying || playback.speed <= MOST_READABLE_SPEED}
                />
              )}
            </div>
          ))}
        </div>
        <p class="quiet key">
          <span class="clue">clue</span> <span class="entry">tried</span>{" "}
          <span class="found">deduced</span> <span class="lit">this step</span>{" "}
          <span class="wrong">the line that fails</span> In the trees, a small red dot is a dead
          end, and a large green one a solution.
        </p>
        <JobStatus job={job} activity="Searching" onAdvice={state.takeAdvice} />
      </div>
      <Timings draft={draft} task={task} chosen={strategies} />
      <div class="below stack">
        <h2>The puzzle</h2>
        <Editor
          state={state}
          source={source}
          view={view}
          onEnter={playback.play}
          tools={<Button onClick={() => state.replace(solving)}>Use the puzzle from Solve</Button>}
        />
      </div>
    </>
  );
}
