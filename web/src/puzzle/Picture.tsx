import type { VNode } from "preact";

import type { Diagram } from "../../generated/replies";
import { at, Surface } from "./Surface";

interface Props {
  diagram: Diagram;
  cells: string[];
  /** The classes of board.css that a cell has. */
  looks: (cell: number) => string;
}

/** A board that is only shown. */
export function Picture({ diagram, cells, looks }: Props): VNode {
  const label = cells.map((cell) => cell || "blank").join(", ");
  return (
    <Surface diagram={diagram} margin={0} role="img" label={label}>
      {diagram.centres.map((spot, cell) => (
        <div key={cell} class={`cell ${looks(cell)}`} style={at(spot, cells[cell] ?? "")}>
          {cells[cell]}
        </div>
      ))}
    </Surface>
  );
}
