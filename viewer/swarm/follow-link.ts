import { effect } from "@preact/signals";
import type { Link } from "../link/link.ts";
import type { SettingsStore } from "../settings/store.ts";
import type { StageLayer } from "../stage/stage-view.ts";
import type { Trails } from "../trails/trails.ts";
import type { ShownSwarm } from "./shown-swarm.ts";

/**
 * Keeps the drawn swarm in step with the stream and with the passing of time. Frames hold absolute values, so of
 * those that arrive between two pictures only the last is applied.
 */
export function followLink(swarm: ShownSwarm, trails: Trails, link: Link, settings: SettingsStore): StageLayer {
  /** What the frames since the last applied one have in sum. */
  const waiting = { isAny: false, cut: false, idsChanged: false };
  link.stage.on("frame", ({ cut, idsChanged }) => {
    waiting.isAny = true;
    waiting.cut ||= cut;
    waiting.idsChanged ||= idsChanged;
  });

  /** Returns whether the drones need a review. */
  const applyFrame = (nowMs: number): boolean => {
    const { frame } = link.stage;
    const { isAny, cut, idsChanged } = waiting;
    if (!frame || !isAny) return false;
    waiting.isAny = waiting.cut = waiting.idsChanged = false;
    swarm.apply({ ...frame, cut, idsChanged }, nowMs, settings.current.peek().smoothing ?? link.smoothing.peek());
    if (cut) trails.clear();
    return cut || idsChanged;
  };
  const review = (): void => {
    const { hideAfterS, showLost } = settings.current.peek();
    swarm.review(link.pictureTimeMs(), (hideAfterS ?? link.heartbeatTimeoutS.peek()) * 1000, showLost);
  };
  const catchUp = (): void => {
    applyFrame(performance.now());
    review();
  };
  effect(() => {
    const { lostIds, lostPositionsCm } = link.roster.value;
    applyFrame(performance.now());
    swarm.setLost(lostIds, lostPositionsCm);
    review();
  });
  link.tick.subscribe(catchUp);
  return {
    update(nowMs) {
      if (applyFrame(nowMs)) review();
      return false;
    },
  };
}
