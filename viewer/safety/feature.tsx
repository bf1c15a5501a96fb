import "./safety.css";
import type { JSX } from "preact";
import { LiveTab } from "../alarms/live-tab.tsx";
import { CompareTab } from "../compare/compare-tab.tsx";
import type { Feature } from "../shell/feature.ts";
import { type Tab, Tabs } from "../shell/tabs.tsx";
import { useStation } from "../station.ts";
import { CheckTab } from "./check/check-tab.tsx";
import { visitedLayer } from "./check/visited-layer.ts";
import { CornerHandles } from "./fences/corner-handles.tsx";
import { wallLayers } from "./fences/walls.ts";
import { LimitsTab } from "./limits/limits-tab.tsx";
import { LoadedLimits } from "./limits/loaded-limits.tsx";
import { SAFETY, type SafetyTab, safetyTabOf } from "./place.ts";
import { strings } from "./strings.ts";

const TABS: Tab<SafetyTab>[] = [
  { id: "live", title: () => strings().tabs.live, Body: LiveTab },
  { id: "check", title: () => strings().tabs.check, Body: CheckTab },
  { id: "limits", title: () => strings().tabs.limits, Body: LimitsTab },
  { id: "compare", title: () => strings().tabs.compare, Body: CompareTab },
];

export const safety: Feature = {
  layers: (station) => [...wallLayers(station), visitedLayer(station)],
  Fixture: () => (
    <>
      <LoadedLimits />
      <CornerHandles />
    </>
  ),
  panels: [
    {
      ...SAFETY,
      key: "j",
      icon: "M10 2.5l6 2.2v5c0 3.6-2.4 6.3-6 7.8-3.6-1.5-6-4.2-6-7.8v-5zM7.3 9.8l2 2 3.5-3.8",
      title: () => strings().title,
      Body: SafetyPanel,
    },
  ],
};

function SafetyPanel(): JSX.Element {
  return <Tabs label={strings().title} tabs={TABS} chosen={safetyTabOf(useStation())} />;
}
