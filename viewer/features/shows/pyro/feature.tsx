import type { Feature } from "#scene/feature.ts";
import { lazy } from "#ui/widgets/lazy.tsx";

const PyroLane = lazy(async () => (await import("./pyro-lane.tsx")).PyroLane);

export const pyro: Feature = () => ({
  panels: { pyro: lazy(async () => (await import("./pyro-panel.tsx")).PyroPanel) },
  slots: { timelineLanes: [(lane) => (lane.show.staging.pyro ? <PyroLane {...lane} /> : null)] },
});
