import { LIBRARY } from "../library/place.ts";
import type { Feature, Shortcut } from "../shell/feature.ts";
import { addCue, goToCueBeside } from "./cues.ts";
import { TimelineDock } from "./dock.tsx";
import { setLoopEnd, toggleLoop } from "./loop.ts";
import { strings } from "./strings.ts";

const SHORTCUTS: Shortcut[] = [
  {
    keys: ["t"],
    label: () => strings().timeline,
    run({ layout }) {
      layout.isBottomOpen.value = layout.bare.value || !layout.isBottomOpen.value;
      layout.bare.value = false;
    },
  },
  { keys: [" "], label: () => strings().playOrPause, run: ({ playback }) => playback.toggle() },
  { keys: ["k"], label: () => strings().stop, run: ({ playback }) => playback.stop() },
  {
    keys: ["[", "]"],
    repeats: true,
    label: () => strings().frameStep,
    run: ({ playback }, key) => playback.step(key === 0 ? -1 : 1),
  },
  { keys: ["m"], label: () => strings().addCue, run: addCue },
  {
    keys: ["<", ">"],
    label: () => strings().cueBeside,
    run: (station, key) => goToCueBeside(station, key === 0 ? "previous" : "next"),
  },
  { keys: ["q"], label: () => strings().loop, run: toggleLoop },
  {
    keys: ["{", "}"],
    label: () => strings().loopEnds,
    run: (station, key) => setLoopEnd(station, key === 0 ? "start" : "end"),
  },
];

export const timeline: Feature = { Fixture: TimelineDock, shortcuts: SHORTCUTS.map(needingShow) };

/** With no show loaded, the key opens the library instead. */
function needingShow(shortcut: Shortcut): Shortcut {
  return {
    ...shortcut,
    run: (station, key) => (station.link.loadedShow.peek() ? shortcut.run(station, key) : station.layout.show(LIBRARY)),
  };
}
