import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  build: {
    outDir: "../dist/viewer",
    emptyOutDir: true,
    rolldownOptions: {
      input: ["index.html", "benchmark.html", "programme.html"].map((page) => `${import.meta.dirname}/${page}`),
    },
    // three.js is most of the bundle and is needed for the first frame, so splitting it would gain nothing.
    chunkSizeWarningLimit: 1200,
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
  },
});
