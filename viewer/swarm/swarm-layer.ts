import { effect } from "@preact/signals";
import type { CodedScheme } from "../coloring/bands.ts";
import { perStation } from "../shell/per-station.ts";
import type { StageLayer } from "../stage/stage-view.ts";
import type { Station } from "../station.ts";
import { LedPoints } from "./led-points.ts";

export const livePointsOf = perStation(({ swarm }) => new LedPoints(swarm));

/** The live swarm, coloured and marked as this station asks. */
export function swarmLayer(station: Station): StageLayer {
  const { swarm, coloring, link, view, settings, selectedId } = station;
  const points = livePointsOf(station);
  const { object, uniforms } = points;

  /** The tick at which the drones were last sorted into bands. */
  let tintedAtTick = -1;
  effect(() => {
    const current = settings.current.value;
    points.codeWith(current.colorBy === "led" ? undefined : coloring.tints);
    tintedAtTick = -1;
    points.fit(current, view.size.value);
    view.invalidate();
  });

  const paint = (scheme: CodedScheme): boolean =>
    coloring.paint(scheme, swarm, link.roster.peek(), link.comparison.peek(), link.pictureTimeMs());
  let previousMs = 0;
  const update = (nowMs: number): boolean => {
    const { changed } = swarm;
    const { colorBy } = settings.current.peek();
    if (colorBy !== "led") {
      // A change of marks is also how a change of slots shows.
      const isDue = changed.marks || tintedAtTick !== link.tick.peek();
      changed.colors = isDue && (paint(colorBy) || tintedAtTick < 0);
      tintedAtTick = link.tick.peek();
    }
    const id = selectedId.peek();
    const selectedSlot = id === undefined ? -1 : swarm.slotOf(id);
    const isGliding = previousMs < swarm.restsAtMs;
    const looksDifferent = changed.colors || changed.marks || selectedSlot !== uniforms.selectedSlot.value;
    const isDirty = isGliding || changed.glides || looksDifferent;
    points.catchUp(nowMs);
    uniforms.selectedSlot.value = selectedSlot;
    previousMs = nowMs;
    return isDirty;
  };
  return { object, update };
}
