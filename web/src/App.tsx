// The frame of the page: which view is shown, and the puzzle that a link brings.

import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";

import type { Draft } from "../generated/replies";
import { CompareView } from "./compare/CompareView";
import { CountView } from "./count/CountView";
import { plainMessage } from "./engine/engine";
import { useHistory } from "./hooks/useHistory";
import { Notice } from "./parts/Notice";
import { GAME, gameOf, NO_GAME } from "./play/game";
import { PlayView } from "./play/PlayView";
import { DURERS_PUZZLE, linkedDraft } from "./puzzle/draft";
import { useDraft } from "./puzzle/useDraft";
import { SolveView } from "./solve/SolveView";
import { WorksheetView } from "./worksheets/WorksheetView";

const VIEWS = {
  play: { tab: "Play", heading: "Play a puzzle" },
  solve: { tab: "Solve", heading: "Solve a puzzle" },
  count: { tab: "Count", heading: "Count the solutions" },
  compare: { tab: "Compare", heading: "Compare strategies" },
  worksheets: { tab: "Worksheets", heading: "Make a worksheet" },
};
type ViewName = keyof typeof VIEWS;
const VIEW_NAMES = Object.keys(VIEWS) as ViewName[];
const LINK_START = "#solve=";
const DAMAGED_LINK = plainMessage(
  "this link is damaged or cut short, so its puzzle was not opened",
);

export function App(): VNode {
  const solving = useDraft("solve", DURERS_PUZZLE);
  const playing = useHistory("play", GAME, NO_GAME, (game) => game.entries.length);
  // Someone who has only ever typed their own puzzles comes back to those.
  const firstView = solving.canUndo && playing.value.entries.length === 0 ? "solve" : "play";
  const [current, setCurrent] = useState<ViewName>();
  // A view starts when it is first shown, and then goes on working behind the others.
  const [visited, setVisited] = useState<ViewName[]>([]);
  const [isLinkDamaged, setIsLinkDamaged] = useState(false);

  function follow(): void {
    setIsLinkDamaged(false);
    if (location.hash.startsWith(LINK_START)) {
      try {
        solving.replace(linkedDraft(location.hash.slice(LINK_START.length)));
      } catch {
        setIsLinkDamaged(true);
      }
      // Or else a reload would bring the link's puzzle back over later work.
      history.replaceState(null, "", "#solve");
    }
    const name = VIEW_NAMES.find((name) => `#${name}` === location.hash) ?? firstView;
    document.title = `${VIEWS[name].heading} · Durer`;
    setCurrent(name);
    setVisited([...new Set([...visited, name])]);
  }

  useLayoutEffect(() => {
    if (!current) {
      follow();
    }
  });
  useEffect(() => {
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  });

  function open(draft: Draft): void {
    solving.replace(draft);
    location.hash = "solve";
  }
  function play(): void {
    playing.change(gameOf(solving.draft));
    location.hash = "play";
  }

  const content: Record<ViewName, VNode> = {
    play: <PlayView history={playing} onOpen={open} />,
    solve: <SolveView state={solving} onPlay={play} />,
    count: <CountView solving={solving.draft} />,
    compare: <CompareView solving={solving.draft} />,
    worksheets: <WorksheetView />,
  };
  return (
    <>
      <header>
        <p class="brand">
          <img src="icon.svg" alt="" width={28} height={28} />
          Durer <span>magic squares</span>
        </p>
        <nav aria-label="Views">
          {VIEW_NAMES.map((name) => (
            <a key={name} href={`#${name}`} aria-current={name === current ? "page" : undefined}>
              {VIEWS[name].tab}
            </a>
          ))}
        </nav>
      </header>
      <main>
        {isLinkDamaged && <Notice message={DAMAGED_LINK} isFault />}
        {visited.map((name) => (
          <section key={name} class={name} hidden={name !== current}>
            <h1>{VIEWS[name].heading}</h1>
            {content[name]}
          </section>
        ))}
      </main>
      <footer>
        Durer runs on your device, and works offline. Nothing that you type leaves it.
      </footer>
    </>
  );
}
