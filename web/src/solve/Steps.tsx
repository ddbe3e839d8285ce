import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";

import type { Explanation } from "../../generated/replies";
import { Button } from "../parts/Button";
import { withMinus } from "../words";

interface Props {
  explanation: Explanation;
  position: number;
  onMove: (position: number) => void;
}

export function Walk({ explanation: { steps, difficulty }, position, onMove }: Props): VNode {
  const list = useRef<HTMLOListElement>(null);

  // Only the list scrolls, so that the grid stays in sight.
  useEffect(() => {
    const step = list.current?.children[position];
    if (step instanceof HTMLElement) {
      list.current?.scrollTo({ top: step.offsetTop });
    }
  }, [position]);

  if (steps.length === 0) {
    return <p>There is no step left to take.</p>;
  }
  return (
    <div class="stack">
      <div class="buttons">
        <Button isOff={position === 0} onClick={() => onMove(position - 1)}>
          Back
        </Button>
        <Button isOff={position >= steps.length - 1} onClick={() => onMove(position + 1)}>
          Next step
        </Button>
        <p class="quiet">
          {position + 1} of {steps.length} · {difficulty}
        </p>
      </div>
      <p role="status" class="unseen">
        {steps[position]?.text}
      </p>
      <ol class="steps lines" ref={list} aria-label="Steps" tabIndex={0}>
        {steps.map((step, index) => (
          <li
            key={index}
            aria-current={index === position ? "step" : undefined}
            onClick={() => onMove(index)}
          >
            {withMinus(step.text)}
          </li>
        ))}
      </ol>
    </div>
  );
}
