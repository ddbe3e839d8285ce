// One strategy's search at one moment.

import type { VNode } from "preact";

import type { Board, Cause, Trace } from "../../generated/replies";
import { Picture } from "../puzzle/Picture";
import { grouped, plural } from "../words";
import { boardAt, type Frame } from "./replay";

const CAUSES: Record<Cause, string> = {
  row: "a row cannot have its sum",
  column: "a column cannot have its sum",
  diagonal: "a diagonal cannot have its sum",
  other_line: "an equation cannot hold",
  used_value: "a cell needs a value that is used, or a value has no cell",
  symmetry: "a symmetric copy of this branch is searched instead",
  rule: "a rule forbids it",
};

export interface Search extends Pick<Trace, "images" | "byAlgebra"> {
  frames: Frame[];
  /** `null` while it has not been run. */
  isWhole: boolean | null;
}

interface Props {
  search: Search;
  position: number;
  board: Board;
  clues: string[];
  /** A screen reader is told of each step, but not while they run by. */
  isPlaying: boolean;
}

export function Lane({ search, position, board, clues, isPlaying }: Props): VNode {
  const node = Math.min(position, search.frames.length - 1);
  const frame = search.frames[node] as Frame;
  const isOver = search.isWhole !== null && node === search.frames.length - 1;
  const filled = boardAt(frame);

  function looks(cell: number): string {
    const own = filled.get(cell);
    return [
      own ? (own.isChosen ? "found" : "deduced") : clues[cell] && "clue",
      cell === frame.placed?.cell && "lit",
      frame.cut?.line?.cells.includes(cell) && "wrong",
    ]
      .filter(Boolean)
      .join(" ");
  }

  const cells = clues.map((clue, cell) => filled.get(cell)?.value ?? clue);
  const { cut } = frame;
  const isReduced = search.images !== "1";
  const solutions = grouped(String(BigInt(frame.solutions) * BigInt(search.images)));
  const figures = {
    Tried: grouped(node),
    Cut: grouped(frame.cuts),
    Solved: search.byAlgebra ?? solutions,
  };
  return (
    <>
      <Picture diagram={board.diagram} cells={cells} looks={looks} />
      <dl class="figures">
        {Object.entries(figures).map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {isReduced && (
        <p class="quiet">
          It has found {grouped(frame.solutions)}, and by symmetry each stands for{" "}
          {grouped(search.images)}.
        </p>
      )}
      <p class="story" aria-live={isPlaying ? "off" : "polite"}>
        {move(frame, search.frames[node - 1], board.names)}{" "}
        {cut && (
          <span class="broken">
            Cut: {cut.line ? `${cut.line.name} cannot have its sum` : CAUSES[cut.cause]}.
          </span>
        )}
        {frame.isSolution && <span class="met">A solution.</span>}{" "}
        {isOver && <strong>{ending(search)}</strong>}
      </p>
    </>
  );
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
    return "In any numbers it is solved by algebra, with no search. To see one, fill in “Values”.";
  }
  if (!isWhole) {
    return "The replay ends here, before the search does.";
  }
  return frames.length > 1 ? "The search is over." : "It needs no search.";
}
