import { type SwarmFrame, SwarmFrameSchema } from "#proto";
import type { Bus } from "../bus/bus.ts";

/** The variant of a `SwarmFrame`'s subject on which the live swarm travels while backends drive part of the picture. */
export const LIVE_LAYER = { instance: "live" };

/**
 * Hands over every frame of the live swarm, whether or not it is what is shown, with `sequence` counting those frames.
 * As on any subject, a repeat keeps its number and a gap means that frames were lost.
 */
export function subscribeToLiveFrames(bus: Bus, handler: (frame: SwarmFrame) => void): () => void {
  let last: { epoch: string; sequence: number } | undefined;
  const take = (frame: SwarmFrame): void => {
    const { epoch, liveSequence: sequence } = frame;
    // The two subjects can overtake each other at a change of owner.
    if (sequence === undefined || (epoch === last?.epoch && ((sequence - last.sequence) | 0) < 0)) return;
    last = { epoch, sequence };
    handler({ ...frame, sequence });
  };
  const stops = [bus.subscribe(SwarmFrameSchema, take), bus.subscribe(SwarmFrameSchema, take, LIVE_LAYER)];
  return () => {
    for (const stop of stops) stop();
  };
}
