import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses, so that the page works under any path.
  base: "./",
  build: {
    modulePreload: false,
    license: { fileName: "licences.md" },
    rolldownOptions: {
      input: { page: "index.html", offline: "src/offline-worker.ts" },
      output: {
        // A service worker serves only its own folder, and is known by its address.
        entryFileNames: ({ name }) =>
          name === "offline" ? "offline.js" : "assets/[name]-[hash].js",
      },
    },
  },
});
