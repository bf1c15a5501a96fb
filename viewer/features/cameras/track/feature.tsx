import type { Feature } from "#scene/feature.ts";
import type { SlotProps } from "#session/slots/slots.tsx";
import { lazy } from "#ui/widgets/lazy.tsx";
import { followDemo } from "./follow-demo.ts";
import { followTrack } from "./follow-track.ts";
import { hasCameras, trackChoiceOf } from "./track-choice.ts";

const TrackLane = lazy<SlotProps["timelineLanes"]>(async () => (await import("./track-lane.tsx")).TrackLane);
const TrackNote = lazy<object>(async () => (await import("./track-note.tsx")).TrackNote);

export const cameraTrack: Feature = ({ session, scene }) => {
  const { choice } = trackChoiceOf(scene);
  const hasLane = ({ show }: SlotProps["timelineLanes"]): boolean =>
    show.kind === "curves" && (hasCameras(show) || session.layout.workspace.value === "present");
  return {
    start() {
      followTrack(scene);
      followDemo(scene);
    },
    viewParts: { track: { read: () => choice.peek(), show: (part) => (choice.value = part) } },
    slots: {
      timelineLanes: [(lane) => (hasLane(lane) ? <TrackLane {...lane} /> : null)],
      stageNotes: [() => (choice.value ? <TrackNote /> : null)],
    },
  };
};
