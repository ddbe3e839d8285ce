// The fields for a puzzle's shape and rules.

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import type { Message, View } from "../../generated/replies";
import { ask, messageOf } from "../engine/engine";
import { Check, Checks, NumberField, Select, TextField } from "../parts/fields";
import { Notice } from "../parts/Notice";
import type { DraftState } from "./useDraft";

const MOST_SIZE = 500;
/** Each shape's label, the label of its size, and the one to start from. */
const SHAPES: Record<string, { label: string; size: string; least: number; first: string }> = {
  square: { label: "Square", size: "Order", least: 1, first: "4x4" },
  rectangle: { label: "Rectangle", size: "Rows", least: 1, first: "3x5" },
  triangle: { label: "Triangle", size: "Side", least: 3, first: "triangle:4" },
  star: { label: "Star", size: "Points", least: 5, first: "star:6" },
  hexagon: { label: "Hexagon", size: "Side", least: 2, first: "hexagon:3" },
  cube: { label: "Cube", size: "Side", least: 2, first: "cube:3" },
};
const KINDS = {
  semi: "Semi-magic",
  pandiagonal: "Pandiagonal",
  associative: "Associative",
  "most-perfect": "Most-perfect",
  franklin: "Franklin",
  concentric: "Concentric",
  compact: "Compact",
  complete: "Complete",
  bimagic: "Bimagic",
  trimagic: "Trimagic",
  multiplicative: "Multiplicative",
  "add-mult": "Sums and products",
  heterosquare: "Heterosquare",
  antimagic: "Antimagic",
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
const EXAMPLE_RULES = ["r1c1 + r2c3 = 10", "r1c1 < r1c2; r2c2 != 5"];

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
  const hasTotals = Boolean(draft.rowSums ?? draft.columnSums);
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
          label="Values"
          value={draft.values}
          placeholder={view?.values ?? `1..${draft.cells.length}`}
          examples={EXAMPLE_VALUES}
          isWrong={faultyField === "values"}
          onChange={(values) => change({ values }, "values")}
        />
        <TextField
          label="Line sum"
          value={draft.sum}
          placeholder={view?.areProducts ? "none" : (view?.sum ?? "any")}
          isWrong={faultyField === "sum"}
          onChange={(sum) => change({ sum }, "sum")}
        />
      </div>
      <div class="fields">
        {(family === "square" || draft.product !== undefined) && (
          <TextField
            label="Product"
            value={draft.product ?? ""}
            placeholder={view?.areProducts ? (view.sum ?? "any") : "none"}
            isWrong={faultyField === "product"}
            onChange={(typed) => change({ product: typed || undefined }, "product")}
          />
        )}
        <TextField
          label="Your own rules"
          value={draft.rules ?? ""}
          placeholder="none"
          examples={EXAMPLE_RULES}
          isWrong={faultyField === "rule"}
          onChange={(typed) => change({ rules: typed || undefined }, "rules")}
        />
      </div>
      {(family === "square" || family === "rectangle" || hasTotals) && (
        <div class="fields">
          <TextField
            label="Row totals"
            value={draft.rowSums ?? ""}
            placeholder="none"
            isWrong={faultyField === "row-sums"}
            onChange={(typed) => change({ rowSums: typed || undefined }, "rowSums")}
          />
          <TextField
            label="Column totals"
            value={draft.columnSums ?? ""}
            placeholder="none"
            isWrong={faultyField === "column-sums"}
            onChange={(typed) => change({ columnSums: typed || undefined }, "columnSums")}
          />
        </div>
      )}
      <Check
        label="Values may repeat"
        value={draft.repeats}
        onChange={(repeats) => change({ repeats })}
      />
      {draft.decimalComma && (
        <Check
          label="A comma is a decimal mark"
          value={draft.decimalComma}
          onChange={(decimalComma) => change({ decimalComma })}
        />
      )}
      {(family === "square" || draft.kinds.length > 0) && (
        <Checks
          label="Kind"
          value={draft.kinds}
          choices={KINDS}
          onChange={(kinds) => change({ kinds })}
        />
      )}
    </div>
  );
}
