// Keys for a finger. They write in the selected cell, which keeps the focus.

import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";

import type { Key } from "../../generated/replies";
import { withMinus } from "../words";

const SIGNS: Record<string, string> = { "-": "Minus", "/": "Over", ".": "Point" };
const CHARACTERS = [..."1 2 3 4 5 6 7 8 9 0".split(" "), ...Object.keys(SIGNS)];

interface Props {
  /** Whole numbers to choose from. With none, it has digits and signs. */
  keys: Key[];
  cell: number;
  text: string;
  onType: (cell: number, text: string) => void;
  /** More keys. */
  children?: ComponentChildren;
}

export function Pad({ keys, cell, text, onType, children }: Props): VNode {
  // The first key in a cell replaces what was there.
  const lastCell = useRef<number>(undefined);
  function append(character: string): void {
    onType(cell, (lastCell.current === cell ? text : "") + character);
    lastCell.current = cell;
  }
  return (
    <div
      class="pad"
      role="group"
      aria-label="Number pad"
      onMouseDown={(event) => event.preventDefault()}
    >
      {keys.map(({ value, isUsed }) => (
        <PadKey key={value} isUsed={isUsed} onClick={() => onType(cell, value)}>
          {withMinus(value)}
        </PadKey>
      ))}
      {keys.length === 0 &&
        CHARACTERS.map((character) => (
          <PadKey key={character} label={SIGNS[character]} onClick={() => append(character)}>
            {withMinus(character)}
          </PadKey>
        ))}
      <PadKey label="Erase" onClick={() => onType(cell, "")}>
        ⌫
      </PadKey>
      {children}
    </div>
  );
}

interface KeyProps {
  label?: string;
  isUsed?: boolean;
  onClick: () => void;
  children: ComponentChildren;
}

/** Tab passes it over, since a keyboard has these keys itself. */
export function PadKey({ label, isUsed, onClick, children }: KeyProps): VNode {
  return (
    <button
      type="button"
      class={isUsed ? "used" : undefined}
      aria-label={label}
      tabIndex={-1}
      onClick={onClick}
    >
      {children}
    </button>
  );
}
