import type { Feature } from "#scene/feature.ts";
import { ghostLayers } from "./ghost-layers.ts";
import { PlanFacts } from "./plan-facts.tsx";

export const compare: Feature = ({ scene }) => ({
  layers: ghostLayers(scene),
  slots: { inspectorSections: [PlanFacts] },
});
