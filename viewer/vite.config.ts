import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  // three.js is most of the bundle and is needed for the first picture, so splitting it would gain nothing.
  build: { outDir: "../dist/viewer", emptyOutDir: true, chunkSizeWarningLimit: 1200 },
});
