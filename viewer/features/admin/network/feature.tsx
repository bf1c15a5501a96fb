import type { Feature } from "#scene/feature.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { trafficHistoryOf } from "./history.ts";

export const network: Feature = ({ session }) => ({
  // Record from the start, so that the charts show what happened before the panel was opened.
  start: () => void trafficHistoryOf(session),
  panels: { network: lazy(async () => (await import("./network-panel.tsx")).NetworkPanel) },
});
