import { defineConfig, normalizePath, type Rolldown } from "vite";

/** Importing a module of these does nothing but define its exports. */
const PURE_FOLDERS = ["client", "lib", "proto"].map((name) => `${normalizePath(`${import.meta.dirname}/../${name}`)}/`);

const PAGES = ["index", "benchmark", "programme"];
const pathOf = (page: string): string => normalizePath(`${import.meta.dirname}/${page}.html`);

/** The pages that import a module statically, as the name of a chunk: `index-programme`. */
function pagesNeeding(id: string, graph: Rolldown.ChunkingContext): string | undefined {
  // A page's main module awaits the sign-in, so a chunk that is loaded meanwhile must not depend on it.
  if (/\.html$|\/main\.tsx?$/.test(id)) return undefined;
  // On its own it is linked last, so its colours for trouble win over a part's own.
  if (id.endsWith("/theme.css")) return undefined;
  const importers = new Set([id]);
  for (const each of importers)
    for (const importer of graph.getModuleInfo(each)?.importers ?? []) importers.add(importer);
  return PAGES.filter((page) => importers.has(pathOf(page))).join("-") || undefined;
}

export default defineConfig({
  base: "./",
  build: {
    outDir: "../dist/viewer",
    emptyOutDir: true,
    rolldownOptions: {
      input: PAGES.map(pathOf),
      // Otherwise importing one name from the client's index loads all of it, with protobuf and every message.
      treeshake: { moduleSideEffects: (id) => !PURE_FOLDERS.some((folder) => normalizePath(id).startsWith(folder)) },
      // Otherwise what a page needs at once is cut into a hundred files, by which of the later panels share it.
      output: {
        codeSplitting: {
          groups: [
            { debugName: "pages", name: pagesNeeding, tags: ["$initial"], includeDependenciesRecursively: false },
          ],
        },
      },
    },
    // The largest, Draco's decoder and the video encoder, are single libraries that load only when they are used.
    chunkSizeWarningLimit: 750,
    license: { fileName: "THIRD-PARTY-LICENSES.md" },
  },
});
