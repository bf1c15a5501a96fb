import type { Feature } from "#scene/feature.ts";
import { lazy } from "#ui/widgets/lazy.tsx";

export const clock: Feature = () => ({
  panels: { clock: lazy(async () => (await import("./clock-panel.tsx")).ClockPanel) },
});
