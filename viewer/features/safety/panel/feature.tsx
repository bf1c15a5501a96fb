import "./safety.css";
import { computed, effect } from "@preact/signals";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { SoundSwitch } from "../alarms/sound-switch.tsx";
import { ChartsSwitch, chartedResult } from "../charts/charts-switch.tsx";
import { checkActions } from "../check/check-actions.ts";
import { CheckButton, ReportButton } from "../check/check-button.tsx";
import { checkerOf } from "../check/checker.ts";
import { visitedLayer } from "../check/visited-layer.ts";
import { GhostSwitch } from "../compare/ghost-switch.tsx";
import { AREA_LISTS } from "../fences/areas.ts";
import { drawFenceAction } from "../fences/begin-draft.ts";
import { CornerHandles } from "../fences/corner-handles.tsx";
import { fenceDraftOf } from "../fences/fence-draft.ts";
import { FenceSwitch } from "../fences/fence-switch.tsx";
import { useFreshLimits } from "../limits/limits-store.ts";
import { areaLayer } from "../walls/area-layer.ts";
import { PlanOutlines } from "../walls/plan-outlines.tsx";
import { wallLayers } from "../walls/wall-layers.ts";

/** The verdict, the filters and a few findings. */
const FINDINGS_ROOM_PX = 340;

const Charts = lazy(async () => (await import("../charts/charts.tsx")).Charts);

export const safety: Feature = ({ session, scene }) => ({
  layers: [...wallLayers(scene), ...AREA_LISTS.map((list) => areaLayer(scene, list)), visitedLayer(scene)],
  slots: {
    page: [LoadedLimits],
    stageMarks: [CornerHandles],
    planShapes: [PlanOutlines],
    stationSwitches: [GhostSwitch, FenceSwitch, SoundSwitch],
    showActions: [CheckButton, ReportButton],
    transportButtons: [ChartsSwitch],
    timelineLanes: [(lane) => (chartedResult(session, lane.show) ? <Charts {...lane} /> : null)],
  },
  actions: () => [...checkActions(session), drawFenceAction(scene)],
  start() {
    // An outline that was begun at one site must not be saved to another.
    computed(() => session.link.venue.value?.siteId).subscribe(() => (fenceDraftOf(session).value = undefined));
    effect(() => {
      const show = session.link.loadedShow.value;
      session.layout.hasCharts.value = !!show && !!chartedResult(session, show);
    });
    effect(() => {
      const checker = checkerOf(session);
      const hasFindings = !!checker.resultOf(checker.show()?.id ?? "")?.findings.length;
      session.layout.needRoom("check", hasFindings ? FINDINGS_ROOM_PX : undefined);
    });
  },
  panels: {
    safety: lazy(async () => (await import("./safety-panel.tsx")).SafetyPanel),
    limits: lazy(async () => (await import("../limits/limits-panel.tsx")).LimitsPanel),
    fences: lazy(async () => (await import("../fences/fences-panel.tsx")).FencesPanel),
    check: lazy(async () => (await import("../check/check-panel.tsx")).CheckPanel),
  },
});

/** Draws nothing. The stream does not bring a show's limits, so the loaded show's are polled, for its fences. */
function LoadedLimits(): JSX.Element | null {
  const { link, playback } = useSession();
  const show = link.loadedShow.value;
  return show && !playback.outage.value ? <FreshLimits showId={show.id} /> : null;
}

function FreshLimits({ showId }: { showId: string }): null {
  useFreshLimits(showId);
  return null;
}
