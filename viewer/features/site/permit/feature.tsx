import type { JSX } from "preact";
import { VOLUME_COLORS, VOLUME_NAMES } from "#contract/limits/permit-inputs.ts";
import type { Feature } from "#scene/feature.ts";
import { useScene } from "#scene/scene.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { drawnVolumesOf, volumesLayer } from "./volumes-layer.ts";

export const permit: Feature = ({ scene }) => ({
  layers: [volumesLayer(scene)],
  slots: { planShapes: [PlanVolumes] },
  panels: { permit: lazy(async () => (await import("./permit-panel.tsx")).PermitPanel) },
});

function PlanVolumes(): JSX.Element | null {
  const scene = useScene();
  const outlines = drawnVolumesOf(scene).value?.outlinesCm;
  if (!outlines) return null;
  return (
    <g fill="none" stroke-width="2">
      {VOLUME_NAMES.map((name) => (
        <polygon key={name} stroke={VOLUME_COLORS[name]} points={scene.plan.pointsOf(outlines[name])} />
      ))}
    </g>
  );
}
