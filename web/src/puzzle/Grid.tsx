// The board that is typed into, with the sums of its lines round it.

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Board, LineSum, Spot } from "../../generated/replies";
import { capitalised } from "../words";
import { neighbour, placeSums } from "./geometry";
import { at, Surface } from "./Surface";

/** Tab visits each cell of a small board, and passes a larger one in one stop. */
const MOST_TAB_STOPS = 36;
/** In cells. */
const ROOM_FOR_SUMS = 0.85;
const ARROWS: Record<string, Spot> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

interface Props {
  board: Board;
  typed: string[];
  /** With what a solution or some steps have filled in. */
  shown: string[];
  lines: LineSum[];
  lit: number[];
  faultyCell?: number;
  onType: (cell: number, text: string) => void;
  onPaste: (event: ClipboardEvent, cell: number) => void;
  onEnter: () => void;
}

export function Grid(props: Props): VNode {
  const { diagram, names } = props.board;
  const inputs = useRef<(HTMLInputElement | null)[]>([]);
  const [current, setCurrent] = useState(0);
  const broken = new Set(
    props.lines.flatMap((line) => (line.state === "broken" ? line.cells : [])),
  );

  function onKey(event: KeyboardEvent, input: HTMLInputElement, cell: number): void {
    const direction = ARROWS[event.key];
    if (event.key === "Enter") {
      props.onEnter();
    } else if (direction && !event.shiftKey && !event.altKey && !movesCaret(input, direction)) {
      event.preventDefault();
      inputs.current[neighbour(diagram, cell, direction)]?.focus();
    }
  }

  function drawCell(spot: Spot, cell: number): VNode {
    const [typed, shown] = [props.typed[cell] ?? "", props.shown[cell] ?? ""];
    const isFound = shown !== typed;
    const isTabStop = names.length <= MOST_TAB_STOPS || cell === current % names.length;
    const looks = [
      isFound ? "found" : typed && "clue",
      props.lit.includes(cell) && "lit",
      (broken.has(cell) || cell === props.faultyCell) && "wrong",
    ];
    return (
      <div key={cell} class={`cell ${looks.filter(Boolean).join(" ")}`} style={at(spot, shown)}>
        <input
          ref={(input) => void (inputs.current[cell] = input)}
          value={shown}
          aria-label={capitalised(names[cell] ?? "") + (isFound ? ", filled in" : "")}
          aria-invalid={broken.has(cell) || cell === props.faultyCell}
          tabIndex={isTabStop ? 0 : -1}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onFocus={(event) => {
            setCurrent(cell);
            event.currentTarget.select();
          }}
          // Only what the user types is a clue, and never a part of an answer that was there.
          onInput={(event) =>
            props.onType(cell, isFound ? (event.data ?? typed) : event.currentTarget.value)
          }
          onPaste={(event) => props.onPaste(event, cell)}
          onKeyDown={(event) => onKey(event, event.currentTarget, cell)}
        />
        {isFound && <small aria-hidden>{typed}</small>}
      </div>
    );
  }

  const label = "The puzzle. The arrow keys move between its cells.";
  return (
    <Surface diagram={diagram} margin={ROOM_FOR_SUMS} role="group" label={label}>
      {diagram.centres.map(drawCell)}
      {placeSums(diagram, props.lines).map(({ line, spot }) => (
        <div
          key={line.name}
          class={`sum ${line.state}`}
          style={at(spot, line.total ?? "")}
          aria-hidden
        >
          <span title={line.name}>{line.total}</span>
        </div>
      ))}
    </Surface>
  );
}

/** Whether an arrow key has somewhere to go within the text of a cell. */
function movesCaret(input: HTMLInputElement, direction: Spot): boolean {
  const isBackward = direction.x < 0 && input.selectionStart !== 0;
  const isForward = direction.x > 0 && input.selectionEnd !== input.value.length;
  return isBackward || isForward;
}
