// A sheet on the screen, and the copy of it that the browser prints in place of the page.

import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** The width of A4, in CSS pixels. */
const PAPER_WIDTH = (210 / 25.4) * 96;

export function Paper({ html }: { html: string }): VNode {
  const frame = useRef<HTMLDivElement>(null);
  const [scale, setScale] = useState(1);
  useLayoutEffect(() => {
    const paper = frame.current as HTMLDivElement;
    const observer = new ResizeObserver(() => setScale(paper.clientWidth / PAPER_WIDTH || 1));
    observer.observe(paper);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="paper" ref={frame} style={{ "--scale": scale }}>
      {/* The sheet may run no script. */}
      <iframe title="The worksheet" sandbox="allow-same-origin" srcdoc={html} />
    </div>
  );
}

/** A frame would not be broken into pages. A shadow tree is, and keeps the two styles apart. */
export function Printed({ html }: { html: string }): VNode {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    root?.replaceChildren(new DOMParser().parseFromString(html, "text/html").documentElement);
  }, [html]);
  return <div class="printed" ref={host} />;
}
