import type { ComponentChildren, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Button } from "../parts/Button";
import { Select } from "../parts/fields";
import { grouped } from "../words";

const SPEEDS = [1, 4, 20, 200, 2000];
const FIRST_SPEED = 4;
const MOST_FRAMES_A_SECOND = 20;

export interface Playback {
  position: number;
  last: number;
  isPlaying: boolean;
  speed: number;
  setSpeed: (speed: number) => void;
  play: () => void;
  /** Goes there, and pauses. */
  moveTo: (position: number) => void;
}

/** A position from 0 to `last`, which starts again whenever `subject` changes. */
export function usePlayback(subject: unknown, last: number): Playback {
  const [speed, setSpeed] = useState(FIRST_SPEED);
  const [state, setState] = useState({ subject, position: 0, wantsPlay: false });
  const position = state.subject === subject ? Math.min(state.position, last) : 0;
  const isPlaying = state.subject === subject && state.wantsPlay && position < last;

  useEffect(() => {
    if (!isPlaying) {
      return;
    }
    const rate = Math.min(speed, MOST_FRAMES_A_SECOND);
    const advance = (): void => setState((it) => ({ ...it, position: it.position + speed / rate }));
    const timer = setInterval(advance, 1000 / rate);
    return () => clearInterval(timer);
  }, [isPlaying, speed]);

  return {
    position,
    last,
    isPlaying,
    speed,
    setSpeed,
    play: () => setState({ subject, position: position < last ? position : 0, wantsPlay: true }),
    moveTo: (position) => setState({ subject, position, wantsPlay: false }),
  };
}

export function Player(props: Playback & { children: ComponentChildren }): VNode {
  const { position, last, isPlaying, moveTo, children, ...playback } = props;
  return (
    <div class="player">
      <div class="buttons">
        <Button
          isPrimary
          isOff={last === 0}
          onClick={isPlaying ? () => moveTo(position) : playback.play}
        >
          {isPlaying ? "Pause" : "Play"}
        </Button>
        <Button isOff={position === 0} onClick={() => moveTo(position - 1)}>
          Back
        </Button>
        <Button isOff={position === last} onClick={() => moveTo(position + 1)}>
          Step
        </Button>
      </div>
      <Select
        label="Speed"
        value={String(playback.speed)}
        choices={Object.fromEntries(SPEEDS.map((speed) => [speed, `${grouped(speed)}/s`]))}
        onChange={(speed) => playback.setSpeed(Number(speed))}
      />
      {children}
      <input
        type="range"
        aria-label="Position in the search"
        max={last}
        value={position}
        onInput={(event) => moveTo(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
