import type { VNode } from "preact";
import { useCallback, useState } from "preact/hooks";
import * as v from "valibot";

import type { Draft } from "../../generated/replies";
import { useJob } from "../hooks/useJob";
import { useStored } from "../hooks/useStored";
import { Button } from "../parts/Button";
import { Select } from "../parts/fields";
import { Notice } from "../parts/Notice";
import { levelsOf, newPuzzle, SIZES } from "./game";

const CHOICE = v.object({ size: v.string(), level: v.string() });
type Choice = v.InferOutput<typeof CHOICE>;

interface Props {
  /** Whether to make one at once. */
  isNeeded: boolean;
  onMade: (draft: Draft) => void;
}

export function NewPuzzle({ isNeeded, onMade }: Props): VNode {
  const [choice, setChoice] = useStored("play/choice", CHOICE, { size: "3x3", level: "easy" });
  const [order, setOrder] = useState(isNeeded ? { ...choice, onMade } : undefined);
  const make = useCallback(
    async (signal: AbortSignal) => {
      order?.onMade(await newPuzzle(order.size, order.level, signal));
    },
    [order],
  );
  const { outcome } = useJob(order ? make : null);

  function choose(changes: Partial<Choice>): void {
    const { size, level } = { ...choice, ...changes };
    const chosen = { size, level: level in levelsOf(size) ? level : "medium" };
    setChoice(chosen);
    setOrder({ ...chosen, onMade });
  }
  return (
    <>
      <div class="buttons chooser">
        <Select
          label="Size"
          value={choice.size}
          choices={SIZES}
          onChange={(size) => choose({ size })}
        />
        <Select
          label="Difficulty"
          value={choice.level}
          choices={levelsOf(choice.size)}
          onChange={(level) => choose({ level })}
        />
        <Button isOff={outcome.state === "running"} onClick={() => choose({})}>
          New puzzle
        </Button>
      </div>
      {outcome.state === "refused" && <Notice message={outcome.refusal} isFault />}
    </>
  );
}
