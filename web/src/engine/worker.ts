// Runs one request at a time. The engine posts its own news, and its reply.

import { answer, initSync } from "../../generated/durer.js";

export interface ToWorker {
  module: WebAssembly.Module;
  request: string;
  file: Uint8Array;
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  // This does nothing after the first time.
  initSync({ module: data.module });
  answer(data.request, data.file);
});
