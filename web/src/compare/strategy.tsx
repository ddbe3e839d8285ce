// A strategy is a pruning level with its settings, written as `forced+value=middle`.

import type { VNode } from "preact";

import { type Choices, Select } from "../parts/fields";

export const LEVELS: Choices = {
  none: "Tests the sums only on the full grid.",
  line: "Tests a line once it is complete.",
  bounds: "Tests whether the unused numbers can still complete each line.",
  forced: "Also computes the last cell of a line.",
  support: "Keeps each cell’s candidates, and fills a cell that has only one.",
};

/** The empty choice is the level's own. */
const SETTINGS: Record<string, { label: string; choices: Choices }> = {
  cell: {
    label: "Next cell",
    choices: {
      "": "As this strategy likes",
      reading: "Row by row",
      diagonals: "Diagonals first",
      line: "In the fullest line",
      fewest: "Fewest candidates",
      weighted: "By past failures",
    },
  },
  value: {
    label: "Next number",
    choices: { "": "Ascending", down: "Descending", middle: "Middle first", random: "Random" },
  },
  symmetry: { label: "Symmetry breaking", choices: { "": "Off", on: "On" } },
  restarts: { label: "Restarts", choices: { "": "Off", on: "On" } },
};

interface Props {
  label: string;
  strategy: string;
  onChange: (strategy: string) => void;
}

export function StrategyFields({ label, strategy, onChange }: Props): VNode {
  const [level = "", ...settings] = strategy.split("+");
  const choiceOf = (name: string): string =>
    settings.find((setting) => setting.startsWith(`${name}=`))?.slice(name.length + 1) ?? "";
  function choose(name: string, choice: string): void {
    const others = settings.filter((setting) => !setting.startsWith(`${name}=`));
    onChange([level, ...others, ...(choice ? [`${name}=${choice}`] : [])].join("+"));
  }
  return (
    <div>
      <Select
        label={label}
        value={level}
        choices={Object.fromEntries(Object.keys(LEVELS).map((name) => [name, name]))}
        onChange={(level) => onChange([level, ...settings].join("+"))}
      />
      <p class="quiet about">{LEVELS[level]}</p>
      <details>
        <summary>What it tries first{settings.length > 0 && ` (${settings.length})`}</summary>
        <div class="fields">
          {Object.entries(SETTINGS).map(([name, setting]) => (
            <Select
              key={name}
              {...setting}
              value={choiceOf(name)}
              onChange={(choice) => choose(name, choice)}
            />
          ))}
        </div>
      </details>
    </div>
  );
}
