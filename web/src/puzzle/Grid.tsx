// The board that is typed into, with the sums of its lines round it.

import type { VNode } from "preact";
import { useRef } from "preact/hooks";

import type { Board, Spot, View } from "../../generated/replies";
import { capitalised, withMinus } from "../words";
import { neighbour, placeSums } from "./geometry";
import { SumLabel } from "./Sums";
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
/** What a screen reader adds to a cell's name. */
const ROLES = { blank: "", clue: "", entry: ", yours", found: ", filled in" };

export interface Content {
  /** It is also the cell's class in board.css. */
  role: keyof typeof ROLES;
  text: string;
  /** The star or the formula that stands behind the text. */
  mark?: string;
  isLocked?: boolean;
}

interface Props {
  view: View;
  board: Board;
  content: (cell: number) => Content;
  lit: number[];
  selected: number;
  /** Whether a phone should show its own keyboard. */
  wantsKeyboard: boolean;
  onSelect: (cell: number) => void;
  onType: (cell: number, text: string) => void;
  onPaste: (event: ClipboardEvent, cell: number) => void;
  onEnter?: () => void;
}

export function Grid({ view, board: { diagram, names }, ...props }: Props): VNode {
  const inputs = useRef<(HTMLInputElement | null)[]>([]);
  const broken = new Set(view.lines.flatMap((line) => (line.state === "broken" ? line.cells : [])));
  const faulty = new Set([...view.repeated, ...view.outside, view.fault?.cell]);

  function onKey(event: KeyboardEvent, input: HTMLInputElement, cell: number): void {
    const direction = ARROWS[event.key];
    if (event.key === "Enter") {
      props.onEnter?.();
    } else if (direction && !event.shiftKey && !event.altKey && !movesCaret(input, direction)) {
      event.preventDefault();
      inputs.current[neighbour(diagram, cell, direction)]?.focus();
    }
  }

  function drawCell(spot: Spot, cell: number): VNode {
    const { role, text, mark = "", isLocked } = props.content(cell);
    const isSelected = cell === props.selected % names.length;
    const looks = [
      role,
      isSelected && "selected",
      props.lit.includes(cell) && "lit",
      broken.has(cell) && "wrong",
      faulty.has(cell) && "faulty",
    ];
    return (
      <div key={cell} class={`cell ${looks.filter(Boolean).join(" ")}`} style={at(spot, text)}>
        <input
          ref={(input) => void (inputs.current[cell] = input)}
          value={isLocked ? withMinus(text) : text}
          readOnly={isLocked}
          aria-label={capitalised(names[cell] ?? "") + ROLES[role] + (mark && `, ${mark}`)}
          aria-invalid={broken.has(cell) || faulty.has(cell)}
          tabIndex={isSelected || names.length <= MOST_TAB_STOPS ? 0 : -1}
          inputMode={props.wantsKeyboard ? "text" : "none"}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          onFocus={(event) => {
            props.onSelect(cell);
            event.currentTarget.select();
          }}
          // Only what the user types is a clue, and never a part of an answer that was there.
          onInput={(event) =>
            props.onType(cell, role === "found" ? (event.data ?? mark) : event.currentTarget.value)
          }
          onPaste={(event) => props.onPaste(event, cell)}
          onKeyDown={(event) => onKey(event, event.currentTarget, cell)}
        />
        {mark && <small aria-hidden>{withMinus(mark)}</small>}
      </div>
    );
  }

  const label = "The puzzle. The arrow keys move between its cells.";
  return (
    <Surface diagram={diagram} margin={ROOM_FOR_SUMS} role="group" label={label}>
      {diagram.centres.map(drawCell)}
      {placeSums(diagram, view.lines).map((placed) => (
        <SumLabel key={placed.line.name} {...placed} areProducts={view.areProducts} />
      ))}
    </Surface>
  );
}

/** Whether an arrow key has somewhere to go within the text of a cell. */
function movesCaret(input: HTMLInputElement, direction: Spot): boolean {
  const isBackward = direction.x < 0 && input.selectionStart !== 0;
  const isForward = direction.x > 0 && input.selectionEnd !== input.value.length;
  return !input.readOnly && (isBackward || isForward);
}
