import "./live-director.css";
import type { Feature } from "#scene/feature.ts";
import { onClicked } from "#scene/pointer.ts";
import { lazy } from "#ui/widgets/lazy.tsx";
import { directorActions } from "./actions.ts";
import { debugLayer } from "./debug-layer.ts";
import { ACCEPT_KEY, DirectorNote } from "./director-note.tsx";
import { readDirector, showDirector } from "./director-part.ts";
import { subjectLayer, targetLayer } from "./layers.ts";
import { liveDirectorOf } from "./live-director.ts";
import { strings } from "./strings.ts";
import { targetAt } from "./target.ts";

const MIDDLE_BUTTON = 1;
const KEYED_SHOTS = ["cockpit", "follow", "overhead"] as const;
/** The first digit that is not a view's. */
const LOCK_KEY = "6";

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
  slots: { stageNotes: [DirectorNote] },
  actions: () => directorActions(scene),
  panels: { cameras: lazy(async () => (await import("./cameras-panel.tsx")).CamerasPanel) },
  shortcuts: [
    {
      keys: KEYED_SHOTS.map((_, index) => `${index + 1}`),
      when: () => liveDirectorOf(scene).mode.peek() !== "off",
      label: () => strings().shotKeys,
      run: (key) => liveDirectorOf(scene).choose(KEYED_SHOTS[key]),
    },
    {
      keys: [LOCK_KEY],
      label: () => strings().choice(strings().shot, strings().shots.targetLock),
      run: () => liveDirectorOf(scene).choose("targetLock"),
    },
    {
      keys: [ACCEPT_KEY],
      when: () => !!liveDirectorOf(scene).suggestion.value,
      label: () => strings().acceptKey,
      run: () => liveDirectorOf(scene).director?.accept(),
    },
  ],
});
