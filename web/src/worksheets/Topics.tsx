import type { VNode } from "preact";

import type { Topic } from "../../generated/replies";
import { ask } from "../engine/engine";
import { resultOf, useJob } from "../hooks/useJob";

function allTopics(signal: AbortSignal): Promise<Topic[]> {
  return ask("topics", {}, { signal });
}

/** The one with the sheet's `title` is shown as chosen. */
export function Topics(props: { title: string; onChoose: (topic: Topic) => void }): VNode {
  const topics = resultOf(useJob(allTopics).outcome) ?? [];
  return (
    <fieldset class="topics">
      <legend>Choose a topic, and print.</legend>
      {topics.map((topic) => (
        <button
          key={topic.options.title}
          type="button"
          aria-pressed={topic.options.title === props.title}
          onClick={() => props.onChoose(topic)}
        >
          {topic.options.title}
        </button>
      ))}
    </fieldset>
  );
}
