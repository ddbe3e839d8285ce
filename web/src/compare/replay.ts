// Turns a search's events into frames, one for each value that it tried.
//
// A frame holds only its own cells, and points to the frame that it stands on. So the frames are
// the search tree, and the board at any moment is the path to its root.

import type { Cause, Line, Move } from "../../generated/replies";

interface Filled {
  cell: number;
  value: string;
}

export interface Frame {
  parent?: Frame;
  depth: number;
  /** Its place across the drawing of the tree. A first child stands under its parent. */
  column: number;
  /** The root has none. */
  placed?: Filled;
  deduced: Filled[];
  cut?: { cause: Cause; line: Line | null };
  isSolution?: boolean;
  /** So far, with this frame's own. */
  cuts: number;
  solutions: number;
}

export function framesOf(events: Move[]): Frame[] {
  let last: Frame = { depth: 0, column: 0, deduced: [], cuts: 0, solutions: 0 };
  const frames = [last];
  for (const event of events) {
    if (event.event === "place") {
      let parent = last;
      while (parent.parent && parent.depth >= event.depth) {
        parent = parent.parent;
      }
      const { cuts, solutions } = last;
      const column = parent === last ? last.column : last.column + 1;
      last = { parent, depth: event.depth, column, placed: event, deduced: [], cuts, solutions };
      frames.push(last);
    } else if (event.event === "deduce") {
      last.deduced.push(event);
    } else if (event.event === "prune") {
      last.cut = event;
      last.cuts += 1;
    } else {
      last.isSolution = true;
      last.solutions += 1;
    }
  }
  return frames;
}

/** Each cell that the search has filled, and whether by choice. */
export function boardAt(frame: Frame): Map<number, { value: string; isChosen: boolean }> {
  const board = new Map<number, { value: string; isChosen: boolean }>();
  for (let above: Frame | undefined = frame; above; above = above.parent) {
    for (const { cell, value } of above.deduced) {
      board.set(cell, { value, isChosen: false });
    }
    if (above.placed) {
      board.set(above.placed.cell, { value: above.placed.value, isChosen: true });
    }
  }
  return board;
}
