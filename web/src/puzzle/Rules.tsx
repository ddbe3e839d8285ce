// The fields for a puzzle's shape and rules.

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Message, View } from "../../generated/replies";
import { ask, messageOf } from "../engine/engine";
import { Check, NumberField, Select, TextField } from "../parts/fields";
import { Notice } from "../parts/Notice";
import { MoreRules } from "./MoreRules";
import type { DraftState } from "./useDraft";

const MOST_SIZE = 500;
/** Each shape's label, the label of its size, and the one to start from. */
const SHAPES: Record<string, { label: string; size: string; least: number; first: string }> = {
  square: { label: "Square", size: "Size", least: 1, first: "4x4" },
  rectangle: { label: "Rectangle", size: "Rows", least: 1, first: "3x5" },
  triangle: { label: "Triangle", size: "Side", least: 3, first: "triangle:4" },
  star: { label: "Star", size: "Points", least: 5, first: "star:6" },
  hexagon: { label: "Hexagon", size: "Side", least: 2, first: "hexagon:3" },
  cube: { label: "Cube", size: "Side", least: 2, first: "cube:3" },
};
const EXAMPLE_VALUES = [
  "0..15",
  "2..32:2",
  "1/8..9/8:1/8",
  "1..",
  "primes",
  "squares",
  "consecutive",
  "any",
];

function parts(shape: string): { family: string; size: number; columns: number } {
  const [first = "", second] = shape.split(/[x:](?=\d)/);
  if (!/^\d/.test(first)) {
    return { family: first, size: Number(second), columns: 0 };
  }
  const family = first === second ? "square" : "rectangle";
  return { family, size: Number(first), columns: Number(second) };
}

function named(family: string, size: number, columns: number): string {
  if (family === "square" || family === "rectangle") {
    return `${size}x${family === "square" ? size : columns}`;
  }
  return `${family}:${size}`;
}

interface Props {
  state: DraftState;
  view: View | undefined;
}

export function Rules({ state, view }: Props): VNode {
  const { draft, change } = state;
  const [refusal, setRefusal] = useState<Message>();
  // A rectangle stays one while its sides pass through being equal.
  const [wantsRectangle, setWantsRectangle] = useState(false);
  const latestShape = useRef("");
  const { size, columns, ...drawn } = parts(draft.shape);
  const family = wantsRectangle && drawn.family === "square" ? "rectangle" : drawn.family;
  const faultyField = view?.fault?.field;

  function reshape(shape: string, family: string): void {
    latestShape.current = shape;
    setWantsRectangle(family === "rectangle");
    ask("empty", { shape }).then(
      ({ cells }) => {
        if (latestShape.current === shape) {
          setRefusal(undefined);
          change({ shape, figure: null, cells, kinds: family === "square" ? draft.kinds : [] });
        }
      },
      (error: unknown) => setRefusal(messageOf(error)),
    );
  }

  const shape = SHAPES[family];
  const choices = Object.fromEntries(Object.entries(SHAPES).map(([name, it]) => [name, it.label]));
  return (
    <div class="stack">
      <div class="fields">
        <Select
          label="Shape"
          value={family}
          choices={shape ? choices : { [family]: "Its own lines", ...choices }}
          onChange={(family) => reshape(SHAPES[family]?.first ?? "", family)}
        />
        {shape && (
          <NumberField
            label={shape.size}
            value={size}
            least={shape.least}
            most={MOST_SIZE}
            onChange={(size) => reshape(named(family, size ?? 0, columns), family)}
          />
        )}
        {family === "rectangle" && (
          <NumberField
            label="Columns"
            value={columns}
            least={1}
            most={MOST_SIZE}
            onChange={(columns) => reshape(named(family, size, columns ?? 0), family)}
          />
        )}
      </div>
      {refusal && <Notice message={refusal} isFault />}
      <div class="fields">
        <TextField
          label="Numbers to use"
          value={draft.values}
          placeholder={view?.values ?? `1..${draft.cells.length}`}
          examples={EXAMPLE_VALUES}
          isWrong={faultyField === "values"}
          onChange={(values) => change({ values }, "values")}
        />
        <TextField
          label="Each line adds up to"
          value={draft.sum}
          placeholder={view?.areProducts ? "none" : (view?.sum ?? "any")}
          isWrong={faultyField === "sum"}
          onChange={(sum) => change({ sum }, "sum")}
        />
      </div>
      <Check
        label="A number may be used more than once"
        value={draft.repeats}
        onChange={(repeats) => change({ repeats })}
      />
      <MoreRules state={state} view={view} family={family} />
    </div>
  );
}
