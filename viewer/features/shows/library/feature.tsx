import "./library.css";
import type { Feature } from "#scene/feature.ts";
import { lazy } from "#ui/widgets/lazy.tsx";

export const library: Feature = () => ({
  panels: { shows: lazy(async () => (await import("./library-panel.tsx")).LibraryPanel) },
});
