import type { VNode } from "preact";

import { Check, Checks, NumberField, TextField } from "../parts/fields";
import { MOST_SEED, type SheetOptions } from "./options";

const MOST_PUZZLES = 200;
const DIFFICULTIES = { easy: "Easy", medium: "Medium", hard: "Hard" };
const SWITCHES = {
  bank: "A bank of numbers to cross off",
  algebra: "Algebra: some clues in a letter",
  isOpen: "Open puzzles, with several answers",
  answers: "Pages of answers",
  steps: "Worked steps with the answers",
};

interface Props {
  options: SheetOptions;
  cells: number;
  set: (changes: Partial<SheetOptions>) => void;
}

export function SheetFields({ options, cells, set }: Props): VNode {
  const names = Object.keys(SWITCHES) as (keyof typeof SWITCHES)[];
  return (
    <>
      <TextField
        label="Title"
        value={options.title}
        placeholder="Magic squares"
        onChange={(title) => set({ title })}
      />
      <Checks
        label="Difficulty"
        value={options.grades}
        choices={DIFFICULTIES}
        onChange={(grades) => set({ grades })}
      />
      <div class="fields">
        <NumberField
          label="Puzzles"
          value={options.count}
          least={1}
          most={MOST_PUZZLES}
          onChange={(count) => set({ count: count ?? 1 })}
        />
        <NumberField
          label="Clues in each"
          value={options.clues}
          least={0}
          most={cells}
          placeholder="any"
          onChange={(clues) => set({ clues })}
        />
        <NumberField
          label="Seed"
          value={options.seed}
          least={0}
          most={MOST_SEED}
          onChange={(seed) => set({ seed: seed ?? 0 })}
        />
      </div>
      <div>
        {names
          .filter((name) => name !== "steps" || options.answers)
          .map((name) => (
            <Check
              key={name}
              label={SWITCHES[name]}
              value={options[name]}
              // A number of clues that gave one answer would still give only one.
              onChange={(isOn) => set({ [name]: isOn, ...(name === "isOpen" && { clues: null }) })}
            />
          ))}
      </div>
    </>
  );
}
