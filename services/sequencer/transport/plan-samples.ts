import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { transportMessages } from "#contract/messages/transport.ts";
import { bytesOf } from "#core/drones/columns.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { SamplePlanRequest } from "#proto";
import type { Transport } from "./transport.ts";

/** Caps one answer, since computing it blocks playback. */
const MOST = { samples: 256, positions: 200_000 };

/** Answers `SamplePlan` with the player that is on stage. */
export async function samplePlan(
  transport: Pick<Transport, "planPlayer">,
  { cuts, intervalS, first, count }: SamplePlanRequest,
): Promise<{ positionsCm: Uint8Array[] }> {
  if (!(intervalS > 0 && Number.isFinite(intervalS) && count > 0)) {
    throw new RequestFailure(400, transportMessages.planSamplingInvalid({ intervalS, count }));
  }
  // The player reuses its arrays. Yield first, so as not to overwrite a frame between its sampling and publishing.
  await yieldToEventLoop();
  const player = transport.planPlayer(cuts);
  const given = Math.min(count, MOST.samples, Math.floor(MOST.positions / player.ids.length));
  const positionsCm: Uint8Array[] = [];
  for (let index = first; index < first + given; index++) {
    const poses = await player.sample(Math.min(index * intervalS, player.durationS));
    positionsCm.push(bytesOf(poses.positionsCm.slice()));
  }
  return { positionsCm };
}
