import type { JSX } from "preact";
import { useScene } from "#scene/scene.ts";
import { strings } from "./strings.ts";
import { trackingOf } from "./tracking.ts";

export function StateLabel({ droneId }: { droneId: number }): JSX.Element {
  const state = trackingOf(useScene()).stateOf(droneId);
  return <span class={state === "silent" ? "hint warning" : "hint"}>{strings().states[state]}</span>;
}
