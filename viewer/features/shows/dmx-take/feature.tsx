import type { JSX } from "preact";
import type { Feature } from "#scene/feature.ts";
import { lightingNoteOf } from "#scene/lighting/lighting-note.ts";
import { useScene } from "#scene/scene.ts";
import { lazy } from "#ui/widgets/lazy.tsx";

const DmxTakeLane = lazy(async () => (await import("./dmx-take-lane.tsx")).DmxTakeLane);
const LightingNote = lazy(async () => (await import("./lighting-note.tsx")).LightingNote);

export const dmxTake: Feature = () => ({
  panels: { dmxTake: lazy(async () => (await import("./dmx-take-panel.tsx")).DmxTakePanel) },
  slots: {
    timelineLanes: [(lane) => (lane.show.staging.dmxTake ? <DmxTakeLane {...lane} /> : null)],
    stageNotes: [NoteIfAny],
  },
});

function NoteIfAny(): JSX.Element | null {
  const note = lightingNoteOf(useScene()).value;
  return note ? <LightingNote note={note} /> : null;
}
