import type { Feature } from "#scene/feature.ts";
import { lazy } from "#ui/widgets/lazy.tsx";

export const rollCall: Feature = () => ({
  panels: { rollCall: lazy(async () => (await import("./roll-call-panel.tsx")).RollCallPanel) },
});
