import "./safety.css";
import { effect } from "@preact/signals";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { useSession } from "#session/session.ts";
import { type Tab, Tabs } from "#ui/widgets/tabs.tsx";
import { SoundSwitch } from "../alarms/sound-switch.tsx";
import { Charts, ChartsSwitch, chartedResult } from "../charts/charts.tsx";
import { CheckButton, CheckTab } from "../check/check-tab.tsx";
import { visitedLayer } from "../check/visited-layer.ts";
import { CompareTab } from "../compare/compare-tab.tsx";
import { GhostSwitch } from "../compare/deviation-part.tsx";
import { CornerHandles } from "../fences/corner-handles.tsx";
import { FenceSwitch } from "../fences/fence-list.tsx";
import { useFreshLimits } from "../limits/limits-store.ts";
import { strings } from "../strings.ts";
import { SAFETY, type SafetyTab, safetyTabOf } from "../tabs.ts";
import { wallLayers } from "../walls/wall-layers.ts";
import { LimitsTab } from "./limits-tab.tsx";
import { LiveTab } from "./live-tab.tsx";

const TABS: Tab<SafetyTab>[] = [
  { id: "live", title: () => strings().tabs.live, Body: LiveTab },
  { id: "check", title: () => strings().tabs.check, Body: CheckTab },
  { id: "limits", title: () => strings().tabs.limits, Body: LimitsTab },
  { id: "compare", title: () => strings().tabs.compare, Body: CompareTab },
];

export const safety: Feature = ({ session, scene }) => ({
  layers: [...wallLayers(scene), visitedLayer(scene)],
  slots: {
    page: [LoadedLimits, CornerHandles],
    stationSwitches: [GhostSwitch, FenceSwitch, SoundSwitch],
    showActions: [CheckButton],
    transportButtons: [ChartsSwitch],
    timelineLanes: [Charts],
  },
  start() {
    effect(() => {
      const show = session.link.loadedShow.value;
      session.layout.hasCharts.value = !!show && !!chartedResult(session, show);
    });
  },
  panels: [
    {
      ...SAFETY,
      key: "j",
      icon: "M10 2.5l6 2.2v5c0 3.6-2.4 6.3-6 7.8-3.6-1.5-6-4.2-6-7.8v-5zM7.3 9.8l2 2 3.5-3.8",
      title: () => strings().title,
      Body: SafetyPanel,
    },
  ],
});

function SafetyPanel(): JSX.Element {
  return <Tabs label={strings().title} tabs={TABS} chosen={safetyTabOf(useSession())} />;
}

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
