import type { Feature } from "#scene/feature.ts";
import type { Action } from "#session/layout/action.ts";
import type { Session } from "#session/session.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { ghostLayers } from "./ghost-layers.ts";
import { strings } from "./strings.ts";

export const compare: Feature = ({ scene, session }) => ({
  actions: () => compareActions(session),
  layers: ghostLayers(scene),
  panels: {
    compare: lazy(async () => (await import("./compare-panel.tsx")).ComparePanel),
    slots: lazy(async () => (await import("./slots-panel.tsx")).SlotsPanel),
  },
  slots: { inspectorSections: [lazy(async () => (await import("./plan-facts.tsx")).PlanFacts)] },
});

function compareActions({ link, layout, settings }: Session): Action[] {
  const text = strings();
  const { showGhosts } = settings.current.value;
  const isComparing = !!link.loadedShow.value && link.transport.value?.mode === "compare";
  return [
    isComparing
      ? { label: text.end, needs: "loadShow", run: () => link.stage.loadShow(null) }
      : { label: text.start, needs: "loadShow", run: () => layout.show("compare") },
    { label: showGhosts ? text.hideGhosts : text.showGhosts, run: () => settings.change({ showGhosts: !showGhosts }) },
  ];
}
