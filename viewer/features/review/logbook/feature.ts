import type { Feature } from "#scene/feature.ts";
import { lazy } from "#ui/widgets/lazy.tsx";

export const logbook: Feature = () => ({
  panels: { logbook: lazy(async () => (await import("./logbook-panel.tsx")).LogbookPanel) },
  slots: { inspectorNotices: [lazy(async () => (await import("./grounding.tsx")).GroundingNotice)] },
});
