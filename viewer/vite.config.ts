import { defineConfig, normalizePath } from "vite";

/** Importing a module of these does nothing but define its exports. */
const PURE_FOLDERS = ["client", "lib", "proto"].map((name) => `${normalizePath(`${import.meta.dirname}/../${name}`)}/`);

export default defineConfig({
  base: "./",
  build: {
    outDir: "../dist/viewer",
    emptyOutDir: true,
    rolldownOptions: {
      input: ["index.html", "benchmark.html", "programme.html"].map((page) => `${import.meta.dirname}/${page}`),
      // Otherwise importing one name from the client's index loads all of it, with protobuf and every message.
      treeshake: { moduleSideEffects: (id) => !PURE_FOLDERS.some((folder) => normalizePath(id).startsWith(folder)) },
    },
    // The largest, Draco's decoder and the video encoder, are single libraries that load only when they are used.
    chunkSizeWarningLimit: 750,
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
  },
});
