import "./system.css";
import type { Feature } from "#scene/feature.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { SystemRemedies } from "./remedies.tsx";

export const system: Feature = () => ({
  slots: { problemRemedies: [SystemRemedies] },
  panels: { system: lazy(async () => (await import("./system-page.tsx")).SystemPage) },
});
