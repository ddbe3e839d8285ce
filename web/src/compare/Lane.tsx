// One strategy's search at one moment.

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

import type { Board, Draft, Trace } from "../../generated/replies";
import { Picture } from "../puzzle/Picture";
import { grouped, plural } from "../words";
import { Cut } from "./Cut";
import { boardAt, type Frame } from "./replay";
import { Tree } from "./Tree";

/** The strip shows no more solutions than this, which are the latest. */
const MOST_IN_STRIP = 8;

export interface Search extends Pick<Trace, "images" | "byAlgebra"> {
  frames: Frame[];
  /** `null` while it has not been run. */
  isWhole: boolean | null;
}

interface Props {
  search: Search;
  position: number;
  board: Board;
  draft: Draft;
  /** A screen reader is told of each step, but not while they run by. */
  isPlaying: boolean;
  isReadable: boolean;
}

export function Lane({ search, position, board, draft, isPlaying, isReadable }: Props): VNode {
  const node = Math.min(position, search.frames.length - 1);
  const frame = search.frames[node] as Frame;
  const isOver = search.isWhole !== null && node === search.frames.length - 1;
  const filled = boardAt(frame);
  const clues = draft.cells;
  const cells = useMemo(() => cellsAt(frame, clues), [frame, clues]);
  const found = useMemo(() => search.frames.filter((it) => it.isSolution), [search]);
  const strip = found.slice(Math.max(0, frame.solutions - MOST_IN_STRIP), frame.solutions);

  function looks(cell: number): string {
    const own = filled.get(cell);
    return [
      own ? (own.isChosen ? "entry" : "found") : clues[cell] && "clue",
      cell === frame.placed?.cell && "lit",
      frame.cut?.line?.cells.includes(cell) && "wrong",
    ]
      .filter(Boolean)
      .join(" ");
  }

  const { cut } = frame;
  const isReduced = search.images !== "1";
  const solutions = grouped(String(BigInt(frame.solutions) * BigInt(search.images)));
  const figures = {
    Tried: grouped(node),
    "Dead ends": grouped(frame.cuts),
    Solutions: search.byAlgebra ?? solutions,
  };
  return (
    <>
      <Picture diagram={board.diagram} cells={cells} looks={looks} />
      <Tree frames={search.frames} position={node} />
      <dl class="figures">
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      <p class="story" aria-live={isPlaying ? "off" : "polite"}>
        {move(frame, search.frames[node - 1], board.names)}{" "}
        {cut && <Cut cut={cut} draft={draft} cells={cells} isReadable={isReadable} />}
        {frame.isSolution && <span class="met">✓ A solution.</span>}{" "}
        {isOver && <strong>{ending(search)}</strong>}
        {isReduced &&
          ` It has found ${grouped(frame.solutions)}, and by symmetry each stands for ${grouped(search.images)}.`}
      </p>
      <ol class="strip" aria-label="Solutions found" style={{ "--width": board.diagram.width }}>
        {strip.map((solution) => (
          <li key={solution.solutions}>
            <Picture diagram={board.diagram} cells={cellsAt(solution, clues)} looks={() => ""} />
          </li>
        ))}
      </ol>
    </>
  );
}

function cellsAt(frame: Frame, clues: string[]): string[] {
  const filled = boardAt(frame);
  return clues.map((clue, cell) => filled.get(cell)?.value ?? clue);
}

function move(
  { placed, deduced, depth }: Frame,
  before: Frame | undefined,
  names: string[],
): string {
  const follows = deduced.length > 0 ? ` That fills ${plural(deduced.length, "more cell")}.` : "";
  if (!placed) {
    return `It starts from the clues.${follows}`;
  }
  const verb = before && before.depth > depth ? "Goes back, and tries" : "Tries";
  return `${verb} ${placed.value} in ${names[placed.cell] ?? ""}.${follows}`;
}

function ending({ frames, isWhole, byAlgebra }: Search): string {
  if (byAlgebra !== null) {
    return "In any numbers it is solved by algebra, with no search. To see one, fill in “Numbers to use”.";
  }
  if (!isWhole) {
    return "The replay ends here, before the search does.";
  }
  return frames.length > 1 ? "The search is over." : "It needs no search.";
}
