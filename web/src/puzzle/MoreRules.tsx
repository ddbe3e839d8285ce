// The rules that few puzzles have. They are folded away until one is used.

import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

import type { View } from "../../generated/replies";
import { Check, Checks, TextField, type TextProps } from "../parts/fields";
import type { DraftState } from "./useDraft";

const KINDS = {
  semi: "The diagonals do not count (semi-magic)",
  pandiagonal: "Diagonals that wrap round count too (pandiagonal)",
  associative: "Opposite cells all make the same total (associative)",
  concentric: "It stays magic as its borders come off (concentric)",
  compact: "All 2×2 blocks make the same total (compact)",
  complete: "Cells half a diagonal apart make the same total (complete)",
  "most-perfect": "Both compact and complete (most-perfect)",
  franklin: "Half lines, bent diagonals and blocks add up (Franklin)",
  multiplicative: "Lines multiply, and need not add up (multiplicative)",
  "add-mult": "Lines both add up and multiply (add-mult)",
  bimagic: "It stays magic when squared (bimagic)",
  trimagic: "It stays magic when squared or cubed (trimagic)",
  heterosquare: "Every line has a different total (heterosquare)",
  antimagic: "Those totals follow one another (antimagic)",
};
const EXAMPLE_RULES = ["r1c1 + r2c3 = 10", "r1c1 < r1c2; r2c2 != 5"];

interface Props {
  state: DraftState;
  view: View | undefined;
  /** Such as "square". */
  family: string;
}

export function MoreRules({ state: { draft, change }, view, family }: Props): VNode {
  const { product, rowSums, columnSums, rules, kinds, decimalComma } = draft;
  const inUse = [product, rowSums, columnSums, rules, ...kinds].filter(Boolean).length;
  const panel = useRef<HTMLDetailsElement>(null);
  const isUsed = inUse > 0;
  useEffect(() => {
    if (isUsed && panel.current) {
      panel.current.open = true;
    }
  }, [isUsed]);

  /** The `option` is the engine's name for it. */
  function field(
    name: "product" | "rowSums" | "columnSums" | "rules",
    option: string,
  ): Omit<TextProps, "label"> {
    return {
      value: draft[name] ?? "",
      isWrong: view?.fault?.field === option,
      onChange: (typed: string) => change({ [name]: typed || undefined }, name),
    };
  }
  const hasTotals = ["square", "rectangle"].includes(family) || Boolean(rowSums ?? columnSums);
  return (
    <details ref={panel}>
      <summary>More rules{isUsed && ` (${inUse})`}</summary>
      <div class="stack">
        {hasTotals && (
          <div class="fields">
            <TextField
              label="Row totals"
              placeholder="as in 14, 10, 21"
              {...field("rowSums", "row-sums")}
            />
            <TextField
              label="Column totals"
              placeholder="none"
              {...field("columnSums", "column-sums")}
            />
          </div>
        )}
        <div class="fields">
          {(family === "square" || product !== undefined) && (
            <TextField
              label="Each line multiplies to"
              placeholder={view?.areProducts ? (view.sum ?? "any") : "none"}
              {...field("product", "product")}
            />
          )}
          <TextField
            label="Your own rules"
            placeholder="as in r1c2 < r2c1"
            examples={EXAMPLE_RULES}
            {...field("rules", "rule")}
          />
        </div>
        {decimalComma && (
          <Check
            label="A comma is a decimal mark"
            value={decimalComma}
            onChange={(decimalComma) => change({ decimalComma })}
          />
        )}
        {(family === "square" || kinds.length > 0) && (
          <Checks
            label="Kinds of square"
            value={kinds}
            choices={KINDS}
            onChange={(kinds) => change({ kinds })}
          />
        )}
      </div>
    </details>
  );
}
