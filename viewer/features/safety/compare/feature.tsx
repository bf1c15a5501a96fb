import type { Feature } from "#scene/feature.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { ghostLayers } from "./ghost-layers.ts";
import { PlanFacts } from "./plan-facts.tsx";

export const compare: Feature = ({ scene }) => ({
  layers: ghostLayers(scene),
  panels: {
    compare: lazy(async () => (await import("./compare-panel.tsx")).ComparePanel),
    slots: lazy(async () => (await import("./slots-panel.tsx")).SlotsPanel),
  },
  slots: { inspectorSections: [PlanFacts] },
});
