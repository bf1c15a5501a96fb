import { VIEW_NAMES } from "#contract/api/view.ts";
import "./camera.css";
import type { JSX } from "preact";
import type { Feature } from "../shell/feature.ts";
import { useStation } from "../station.ts";
import { aimFromPart, partFromAim } from "./camera-part.ts";
import { strings } from "./strings.ts";

const STEP = { orbitRad: 0.1, pan: 0.04, zoom: 0.15 };
/** Up, left, down, right. */
const DIRECTIONS = [
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
  { x: 1, y: 0 },
];

export const camera: Feature = {
  Overlay: ViewBar,
  view: ({ director }) => ({
    camera: {
      read: () => partFromAim(director.aim),
      show(part, whole) {
        // Beside a director, it is only where that had the camera at the time.
        if (!whole.director) director.adopt(aimFromPart(part));
      },
    },
  }),
  shortcuts: [
    { keys: ["f"], label: () => strings().fitKey, run: ({ director }) => director.fit() },
    {
      keys: VIEW_NAMES.map((_, index) => `${index + 1}`),
      label: () => strings().viewKeys,
      run: ({ director }, key) => director.show(VIEW_NAMES[key]),
    },
    {
      keys: ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"],
      repeats: true,
      label: () => strings().orbit,
      run: ({ director }, key) => director.orbit(DIRECTIONS[key].x * STEP.orbitRad, DIRECTIONS[key].y * STEP.orbitRad),
    },
    {
      keys: ["w", "a", "s", "d"],
      repeats: true,
      label: () => strings().pan,
      run: ({ director }, key) => director.pan(DIRECTIONS[key].x * STEP.pan, DIRECTIONS[key].y * STEP.pan),
    },
    {
      keys: ["+", "-"],
      repeats: true,
      label: () => strings().zoom,
      run: ({ director }, key) => director.approach(key === 0 ? STEP.zoom : -STEP.zoom),
    },
  ],
};

function ViewBar(): JSX.Element {
  const { director } = useStation();
  const text = strings();
  return (
    <div class="view-bar surface" role="toolbar" aria-label={text.camera}>
      <button type="button" title={`${text.fitKey} (F)`} onClick={() => director.fit()}>
        {text.fit}
      </button>
      {VIEW_NAMES.map((view) => (
        <button
          key={view}
          type="button"
          aria-pressed={director.following.value === view}
          onClick={() => director.show(view)}
        >
          {text.views[view]}
        </button>
      ))}
    </div>
  );
}
