// What every board has: its size, its strokes, and cells in their places.

import type { ComponentChildren, CSSProperties, VNode } from "preact";

import type { Diagram, Spot } from "../../generated/replies";

/** The style of a cell or a sum with this text. board.css turns it into a place and a font size. */
export function at(spot: Spot, text: string): CSSProperties {
  return { "--x": spot.x, "--y": spot.y, "--length": text.length };
}

interface Props {
  diagram: Diagram;
  /** The room on each side, in cells. */
  margin: number;
  label: string;
  role: "group" | "img";
  children: ComponentChildren;
}

export function Surface({ diagram, margin, label, role, children }: Props): VNode {
  const { width, height, strokes, isRound } = diagram;
  return (
    <div class="surface" role={role} aria-label={label}>
      <div
        class={isRound ? "board round" : "board"}
        style={{ "--width": width, "--height": height, "--margin": margin }}
      >
        <svg viewBox={`0 0 ${width} ${height}`} aria-hidden>
          {strokes.map(({ from, to, isFaint }, index) => (
            <line key={index} x1={from.x} y1={from.y} x2={to.x} y2={to.y} data-faint={isFaint} />
          ))}
        </svg>
        {children}
      </div>
    </div>
  );
}
