import type { Feature } from "#scene/feature.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { AnchorRemedies } from "./remedies.tsx";

export const anchor: Feature = () => ({
  panels: { anchor: lazy(async () => (await import("./anchor-panel.tsx")).AnchorPanel) },
  slots: { problemRemedies: [AnchorRemedies] },
});
