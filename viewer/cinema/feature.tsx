import "./cinema.css";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Feature } from "../shell/feature.ts";
import { perStation } from "../shell/per-station.ts";
import { type Tab, Tabs } from "../shell/tabs.tsx";
import { useStation } from "../station.ts";
import { TrackedTab } from "../tracked/tracked-tab.tsx";
import { venueOf } from "../venue/venue-state.ts";
import { cinemaOf } from "./cinema.ts";
import { ACCEPT_KEY, DirectorNote } from "./director-note.tsx";
import { readDirector, showDirector } from "./director-part.ts";
import { DirectorTab } from "./director-tab.tsx";
import { strings } from "./strings.ts";
import { subjectLayer } from "./subject-layer.ts";
import { targetLayer } from "./target-layer.ts";
import { onTargetClicked } from "./target-picking.ts";
import { workingsLayer } from "./workings-layer.ts";

type CamerasTab = "director" | "tracked";

const KEYED_SHOTS = ["cockpit", "follow", "overhead"] as const;
const TABS: Tab<CamerasTab>[] = [
  { id: "director", title: () => strings().tabs.director, Body: DirectorTab },
  { id: "tracked", title: () => strings().tabs.tracked, Body: TrackedTab },
];
const tabOf = perStation(() => signal<CamerasTab>("director"));

export const cinema: Feature = {
  layers: (station) => [subjectLayer(station), targetLayer(station), workingsLayer(station)],
  view: (station) => ({
    director: { read: () => readDirector(cinemaOf(station)), show: (part) => showDirector(cinemaOf(station), part) },
  }),
  start(station) {
    station.director.obstacles = venueOf(station).obstacles;
    onTargetClicked(station, (target) => cinemaOf(station).lock(target));
  },
  panels: [
    {
      id: "cameras",
      dock: "right",
      key: "'",
      icon: "M2.5 6h10v8.5h-10zM12.5 9l5-2.5v7.5l-5-2.5",
      title: () => strings().title,
      Body: CamerasPanel,
    },
  ],
  shortcuts: [
    {
      keys: KEYED_SHOTS.map((_, index) => `${index + 1}`),
      when: (station) => cinemaOf(station).mode.peek() !== "off",
      label: () => strings().shotKeys,
      run: (station, key) => cinemaOf(station).choose(KEYED_SHOTS[key]),
    },
    { keys: [ACCEPT_KEY], label: () => strings().acceptKey, run: (station) => cinemaOf(station).director?.accept() },
  ],
  Overlay: DirectorNote,
};

function CamerasPanel(): JSX.Element {
  return <Tabs label={strings().title} tabs={TABS} chosen={tabOf(useStation())} />;
}
