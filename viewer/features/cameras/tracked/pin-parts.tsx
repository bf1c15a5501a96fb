import type { JSX } from "preact";
import { useScene } from "#scene/scene.ts";
import { strings } from "./strings.ts";
import { trackingOf } from "./tracking.ts";

export const ICONS = {
  close: "M5 5l10 10M15 5L5 15",
  enlarge: "M12 4h4v4M8 16H4v-4M16 4l-5 5M4 16l5-5",
  folded: "M8 5l5 5-5 5",
  unfolded: "M5 8l5 5 5-5",
  start: "M6 4l10 6-10 6z",
  stop: "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15M7.5 7.5h5v5h-5z",
};

export function StateLabel({ droneId }: { droneId: number }): JSX.Element {
  const state = trackingOf(useScene()).stateOf(droneId);
  return <span class={state === "silent" ? "hint warning" : "hint"}>{strings().states[state]}</span>;
}
