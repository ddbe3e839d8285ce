// Where sums stand round a board, and where an arrow key leads.

import type { Diagram, LineSum, Spot } from "../../generated/replies";

/** A sum stands this far from its line's last cell, and at least this clear of all else. */
const SUM_DISTANCE = 0.95;
const SUM_CLEARANCE = 0.62;
const TOLERANCE = 0.01;
/** An arrow key prefers a cell straight ahead to one that is this many times nearer at the side. */
const SIDEWAYS_COST = 3;

export interface PlacedSum {
  line: LineSum;
  spot: Spot;
}

function from(start: Spot, end: Spot): Spot {
  return { x: end.x - start.x, y: end.y - start.y };
}

function along(one: Spot, other: Spot): number {
  return one.x * other.x + one.y * other.y;
}

function across(one: Spot, other: Spot): number {
  return Math.abs(one.x * other.y - one.y * other.x);
}

/** The spot past `end`, seen from `start`. Round tiles, it lies on a square and not a circle. */
function beyond(start: Spot, end: Spot, isRound: boolean): Spot {
  const { x, y } = from(start, end);
  const length = isRound ? Math.hypot(x, y) : Math.max(Math.abs(x), Math.abs(y));
  return { x: end.x + (SUM_DISTANCE * x) / length, y: end.y + (SUM_DISTANCE * y) / length };
}

/** The spots at the two ends of a straight line that crosses the board, the better first. */
function ends(diagram: Diagram, line: LineSum): Spot[] {
  const spots = line.cells.toSorted((a, b) => a - b).flatMap((cell) => diagram.centres[cell] ?? []);
  const [first, last] = [spots[0], spots.at(-1)];
  const isShort = !diagram.isRound && spots.length < Math.min(diagram.width, diagram.height);
  if (!first || !last || first === last || isShort) {
    return [];
  }
  const isStraight = spots.every((it) => across(from(first, last), from(first, it)) < TOLERANCE);
  if (!isStraight) {
    return [];
  }
  const both = [beyond(first, last, diagram.isRound), beyond(last, first, diagram.isRound)];
  // A hexagon's three directions then point three ways, so that no spot is the end of two lines.
  const fallsToTheRight = last.x > first.x + TOLERANCE && last.y > first.y + TOLERANCE;
  return diagram.isRound && fallsToTheRight ? both.reverse() : both;
}

/** Each sum that has room at an end of its line. In a cube, no sum would be clearly one line's. */
export function placeSums(diagram: Diagram, lines: LineSum[]): PlacedSum[] {
  if (diagram.strokes.some((stroke) => stroke.isFaint)) {
    return [];
  }
  const taken = [...diagram.centres];
  const isFree = (spot: Spot): boolean =>
    taken.every((other) => Math.hypot(other.x - spot.x, other.y - spot.y) >= SUM_CLEARANCE);
  const placed: PlacedSum[] = [];
  for (const line of lines) {
    const spot = ends(diagram, line).find(isFree);
    if (spot) {
      taken.push(spot);
      placed.push({ line, spot });
    }
  }
  return placed;
}

/** The nearest cell in a direction, or the same cell at an edge. */
export function neighbour({ centres }: Diagram, cell: number, direction: Spot): number {
  let best = { cell, cost: Infinity };
  for (const [other, spot] of centres.entries()) {
    const offset = from(centres[cell] ?? spot, spot);
    const cost = along(offset, direction) + SIDEWAYS_COST * across(offset, direction);
    if (along(offset, direction) > TOLERANCE && cost < best.cost) {
      best = { cell: other, cost };
    }
  }
  return best.cell;
}
