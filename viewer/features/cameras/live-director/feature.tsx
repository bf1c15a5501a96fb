import "./live-director.css";
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { onClicked } from "#scene/pointer.ts";
import { perSession, useSession } from "#session/session.ts";
import { type Tab, Tabs } from "#ui/widgets/tabs.tsx";
import { TrackedTab } from "../tracked/tracked-tab.tsx";
import { debugLayer } from "./debug-layer.ts";
import { ACCEPT_KEY, DirectorNote } from "./director-note.tsx";
import { readDirector, showDirector } from "./director-part.ts";
import { DirectorTab } from "./director-tab.tsx";
import { subjectLayer, targetLayer } from "./layers.ts";
import { liveDirectorOf } from "./live-director.ts";
import { strings } from "./strings.ts";
import { targetAt } from "./target.ts";

type CamerasTab = "director" | "tracked";

const MIDDLE_BUTTON = 1;
const KEYED_SHOTS = ["cockpit", "follow", "overhead"] as const;
const TABS: Tab<CamerasTab>[] = [
  { id: "director", title: () => strings().tabs.director, Body: DirectorTab },
  { id: "tracked", title: () => strings().tabs.tracked, Body: TrackedTab },
];
const tabOf = perSession(() => signal<CamerasTab>("director"));

export const liveDirector: Feature = ({ scene }) => ({
  layers: [subjectLayer(scene), targetLayer(scene), debugLayer(scene)],
  viewParts: {
    director: {
      read: () => readDirector(liveDirectorOf(scene)),
      show: (part) => showDirector(liveDirectorOf(scene), part),
    },
  },
  start() {
    onClicked(
      scene,
      MIDDLE_BUTTON,
      (press) => targetAt(scene, press),
      (target) => target && liveDirectorOf(scene).lock(target),
    );
  },
  slots: { overlays: [DirectorNote] },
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
      when: () => liveDirectorOf(scene).mode.peek() !== "off",
      label: () => strings().shotKeys,
      run: (key) => liveDirectorOf(scene).choose(KEYED_SHOTS[key]),
    },
    { keys: [ACCEPT_KEY], label: () => strings().acceptKey, run: () => liveDirectorOf(scene).director?.accept() },
  ],
});

function CamerasPanel(): JSX.Element {
  return <Tabs label={strings().title} tabs={TABS} chosen={tabOf(useSession())} />;
}
