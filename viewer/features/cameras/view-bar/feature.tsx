import "./view-bar.css";
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { Vector3 } from "three";
import { VIEW_NAMES } from "#contract/api/view-schemas.ts";
import { aimFromPart, partFromAim } from "#scene/camera/camera-part.ts";
import type { Feature } from "#scene/feature.ts";
import { useScene } from "#scene/scene.ts";
import { Button } from "#ui/widgets/button.tsx";
import { trackChoiceOf } from "../track/track-choice.ts";
import { StrayArrows, StrayNote, strayActions } from "./strays.tsx";
import { strings } from "./strings.ts";

const STEP = { orbitRad: 0.1, pan: 0.04, zoom: 0.15 };
/** Up, left, down, right. */
const DIRECTIONS = [
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
  { x: 1, y: 0 },
];

export const viewBar: Feature = ({ session, scene }) => ({
  slots: { overlays: [ViewBar], stageNotes: [StrayNote], stageMarks: [StrayArrows] },
  start() {
    const { rig, swarm } = scene;
    rig.locateSelected = (nowMs) => {
      const [id, placeM] = [session.selection.id.peek(), new Vector3()];
      return id !== undefined && swarm.locate(id, nowMs, placeM) ? placeM : undefined;
    };
    computed(() => session.link.transport.value?.showId || undefined).subscribe((showId) => rig.noteShowLoaded(showId));
  },
  actions: () => [
    ...VIEW_NAMES.map((view) => ({
      label: strings().viewAction(strings().views[view]),
      detail: strings().camera,
      run: () => scene.rig.show(view),
    })),
    ...strayActions(scene),
  ],
  viewParts: {
    camera: {
      read: () => partFromAim(scene.rig.aim),
      show(part, whole) {
        // In a view with a director, the camera part is only a snapshot of that director's camera.
        if (whole.track && trackChoiceOf(scene).choice.peek()) return;
        trackChoiceOf(scene).choice.value = undefined;
        if (!whole.director) scene.rig.adopt(aimFromPart(part));
      },
    },
  },
  shortcuts: [
    { keys: ["f"], label: () => strings().fitKey, run: () => scene.rig.fit() },
    {
      keys: VIEW_NAMES.map((_, index) => `${index + 1}`),
      label: () => strings().viewKeys,
      run: (key) => scene.rig.show(VIEW_NAMES[key]),
    },
    {
      keys: ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"],
      repeats: true,
      label: () => strings().orbit,
      run: (key) => scene.rig.orbit(DIRECTIONS[key].x * STEP.orbitRad, DIRECTIONS[key].y * STEP.orbitRad),
    },
    {
      keys: ["w", "a", "s", "d"],
      repeats: true,
      label: () => strings().pan,
      run: (key) => scene.rig.pan(DIRECTIONS[key].x * STEP.pan, DIRECTIONS[key].y * STEP.pan),
    },
    {
      keys: ["+", "-"],
      repeats: true,
      label: () => strings().zoom,
      run: (key) => scene.rig.approach(key === 0 ? STEP.zoom : -STEP.zoom),
    },
  ],
});

function ViewBar(): JSX.Element {
  const { rig } = useScene();
  const text = strings();
  return (
    <div class="view-bar surface" role="toolbar" aria-label={text.camera}>
      <Button label={text.fit} title={`${text.fitKey} (F)`} onClick={() => rig.fit()} />
      {VIEW_NAMES.map((view) => (
        <button key={view} type="button" aria-pressed={rig.following.value === view} onClick={() => rig.show(view)}>
          {text.views[view]}
        </button>
      ))}
    </div>
  );
}
