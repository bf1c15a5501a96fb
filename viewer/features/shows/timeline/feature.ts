import type { Feature } from "#scene/feature.ts";
import type { Shortcut } from "#session/layout/shortcut.ts";
import type { Session } from "#session/session.ts";
import { timelineActions } from "./actions.ts";
import { addCue, goToCueBeside } from "./cues.ts";
import { TimelineDock } from "./dock.tsx";
import { strings } from "./strings.ts";
import { setLoopEnd, toggleLoop } from "./transport-bar.tsx";

export const timeline: Feature = ({ session }) => ({
  slots: { page: [TimelineDock] },
  actions: () => timelineActions(session),
  shortcuts: shortcutsOf(session).map((shortcut) => ({
    ...shortcut,
    run(key) {
      // A review has a timeline to fold, but no key of it may reach the venue's transport.
      if (session.review.isOpen.peek()) return shortcut.keys[0] === "t" ? shortcut.run(key) : undefined;
      return session.link.loadedShow.peek() ? shortcut.run(key) : session.layout.show("shows");
    },
  })),
});

function shortcutsOf(session: Session): Shortcut[] {
  const { layout, playback } = session;
  return [
    {
      keys: ["t"],
      label: () => strings().timeline,
      run() {
        layout.setTimelineOpen(layout.panelsHidden.value || !layout.isTimelineOpen.value);
        layout.panelsHidden.value = false;
      },
    },
    { keys: [" "], label: () => strings().playOrPause, run: () => playback.toggle() },
    { keys: ["k"], label: () => strings().stop, run: () => playback.stop() },
    {
      keys: ["[", "]"],
      repeats: true,
      label: () => strings().frameStep,
      run: (key) => playback.step(key === 0 ? -1 : 1),
    },
    { keys: ["m"], label: () => strings().addCue, run: () => addCue(session) },
    {
      keys: ["<", ">"],
      label: () => strings().cueBeside,
      run: (key) => goToCueBeside(session, key === 0 ? "previous" : "next"),
    },
    { keys: ["q"], label: () => strings().loop, run: () => toggleLoop(session) },
    {
      keys: ["{", "}"],
      label: () => strings().loopEnds,
      run: (key) => setLoopEnd(session, key === 0 ? "start" : "end"),
    },
  ];
}
