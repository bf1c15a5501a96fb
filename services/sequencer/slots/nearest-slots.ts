import type { Slot } from "#contract/api/safety-schemas.ts";
import { type SwarmColumns, swarmColumnsOf } from "#core/drones/swarm-columns.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { someOf } from "#core/text/some-of.ts";
import type { Player } from "#model/swarm/player.ts";
import { subscribeToLiveFrames } from "#runtime/backend/live-frames.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import { runInThread } from "#runtime/threads/thread-task.ts";
import type { matchingTask } from "./matching-thread.ts";
import type { MatchOrder } from "./slot-matching.ts";

const THREAD = new URL("./matching-thread.js", import.meta.url);
/** State repeats a swarm that stands still well within this time. */
const FRAME_WAIT_MS = HEARTBEAT_MS * 3;
const NOTABLE_SHIFT_CM = 30;

/** Gives each slot the live drone on its take-off position. Throws a 409 if there is none for any. */
export async function nearestSlots(
  bus: Bus,
  player: Player,
  maxDistanceM: number,
  signal: AbortSignal,
): Promise<{ slots: Slot[]; warnings: string[] }> {
  const live = await nextLiveSwarm(bus);
  if (!live?.ids.length) throw new RequestFailure(409, "There are no live drones. Switch them on, then try again.");
  const slotsCm = (await player.sample(0)).positionsCm.slice();
  const order: MatchOrder = {
    slotsCm,
    dronesCm: Float32Array.from(live.positionsCm),
    maxDistanceCm: maxDistanceM * 100,
  };
  const { droneRows, shiftCm } = await runInThread<typeof matchingTask>(THREAD, order, { signal });

  const slots = [...player.ids].flatMap((slot, row) =>
    droneRows[row] < 0 ? [] : [{ slot, aircraftId: live.ids[droneRows[row]] }],
  );
  if (slots.length === 0) {
    const remedy = "Check the show's placement and the anchor, or raise maxDistanceM.";
    throw new RequestFailure(409, `No live drone is within ${maxDistanceM} m of a take-off position. ${remedy}`);
  }
  const taken = new Set(droneRows);
  const empty = [...player.ids].filter((_, row) => droneRows[row] < 0);
  const spare = [...live.ids].filter((_, row) => !taken.has(row));
  const warnings: string[] = [];
  if (empty.length > 0) warnings.push(`Slots with no free drone within ${maxDistanceM} m: ${someOf(empty)}.`);
  if (spare.length > 0) warnings.push(`Live drones that were given no slot: ${someOf(spare)}.`);
  if (Math.hypot(...shiftCm) >= NOTABLE_SHIFT_CM) {
    const [north, east] = shiftCm.map((cm) => Math.round(cm) / 100);
    warnings.push(`The drones stand ${north} m north and ${east} m east of their slots. Check the show's placement.`);
  }
  return { slots, warnings };
}

function nextLiveSwarm(bus: Bus): Promise<SwarmColumns | undefined> {
  return new Promise((resolve) => {
    const finish = (swarm?: SwarmColumns): void => {
      clearTimeout(timer);
      unsubscribe();
      resolve(swarm);
    };
    const timer = setTimeout(finish, FRAME_WAIT_MS);
    const unsubscribe = subscribeToLiveFrames(bus, (frame) => finish(swarmColumnsOf(frame)));
  });
}
