import type { Feature } from "#scene/feature.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { volumesLayer } from "./volumes-layer.ts";

export const permit: Feature = ({ scene }) => ({
  layers: [volumesLayer(scene)],
  panels: { permit: lazy(async () => (await import("./permit-panel.tsx")).PermitPanel) },
});
