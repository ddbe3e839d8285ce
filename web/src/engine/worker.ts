// Runs one request at a time. While it runs, the engine posts its own news.

import { answer, initSync } from "../../generated/durer.js";
import type { ToWorker } from "./protocol";

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  // This does nothing after the first time.
  initSync({ module: data.module });
  postMessage(answer(data.request, data.file));
});
