import type { VNode } from "preact";

const ANY_GOAL = "Fill the grid so that every line adds up to the same total.";

/** What the lines must make, and under that which numbers to use. */
export function Goal({ rules = [] }: { rules?: string[] }): VNode {
  const [numbers, usage, goal = ANY_GOAL, ...others] = rules;
  return (
    <div class="goal">
      <p>{goal}</p>
      <p class="quiet">{[numbers, usage, ...others].join(" ")}</p>
    </div>
  );
}
