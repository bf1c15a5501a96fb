import type { Feature } from "#scene/feature.ts";
import { lazy } from "#ui/widgets/lazy.tsx";

export const glance: Feature = () => ({
  panels: { glance: lazy(async () => (await import("./glance-panel.tsx")).GlancePanel) },
});
