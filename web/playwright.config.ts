import { execFileSync } from "node:child_process";

import { defineConfig } from "@playwright/test";

// The page is served under a path, to show that it works under any.
const ADDRESS = "http://localhost:4317/some/path/";
const OTHER_BROWSERS = "other-browsers.spec.ts";

export default defineConfig({
  testDir: "tests",
  timeout: 120_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  projects: [
    { name: "chromium", testIgnore: OTHER_BROWSERS },
    { name: "others", testMatch: OTHER_BROWSERS },
  ],
  webServer: { command: "vite preview --port 4317 --strictPort --base /some/path/", url: ADDRESS },
  use: {
    baseURL: ADDRESS,
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath:
        process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    },
  },
});
