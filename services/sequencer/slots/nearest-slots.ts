import type { Slot } from "#contract/api/safety-schemas.ts";
import { fleetFitMessages } from "#contract/messages/fleet-fit.ts";
import { someOf } from "#contract/messages/general.ts";
import { slotTableMessages } from "#contract/messages/slot-table.ts";
import { type SwarmColumns, swarmColumnsOf } from "#core/drones/swarm-columns.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { Player } from "#model/swarm/player.ts";
import { subscribeToLiveFrames } from "#runtime/backend/live-frames.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import { Thread } from "#runtime/threads/thread.ts";
import type { slotCalls } from "./slots-thread.ts";

/** State repeats a swarm that stands still well within this time. */
const FRAME_WAIT_MS = HEARTBEAT_MS * 3;
const NOTABLE_SHIFT_CM = 30;

export interface MadeSlots {
  slots: Slot[];
  warnings: CodedMessage[];
}

export function slotsThread(signal: AbortSignal): Thread<typeof slotCalls> {
  return new Thread(new URL("./slots-thread.js", import.meta.url), { signal });
}

/** Gives each slot the live drone on its take-off position. Throws a 409 if there is none for any, or they fit badly. */
export async function nearestSlots(
  bus: Bus,
  player: Player,
  maxDistanceM: number,
  signal: AbortSignal,
): Promise<MadeSlots> {
  const live = await nextLiveSwarm(bus);
  if (!live?.ids.length) throw new RequestFailure(409, slotTableMessages.noLiveDronesToMatch());
  const slotsCm = (await player.sample(0)).positionsCm.slice();
  const order = { slotsCm, dronesCm: Float32Array.from(live.positionsCm), maxDistanceCm: maxDistanceM * 100 };
  const { droneRows, shiftCm, isSound } = await slotsThread(signal).callOnce("matchSlotsSoundly", order);

  const slots = [...player.ids].flatMap((slot, row) =>
    droneRows[row] < 0 ? [] : [{ slot, aircraftId: live.ids[droneRows[row]] }],
  );
  if (slots.length === 0) {
    throw new RequestFailure(409, slotTableMessages.noDroneNearSlots({ maxDistanceM }));
  }
  if (!isSound) throw new RequestFailure(409, fleetFitMessages.slotsFitBadly());
  const taken = new Set(droneRows);
  const empty = [...player.ids].filter((_, row) => droneRows[row] < 0);
  const spare = [...live.ids].filter((_, row) => !taken.has(row));
  const warnings: CodedMessage[] = [];
  if (empty.length > 0) warnings.push(slotTableMessages.slotsUnmatched({ maxDistanceM, slots: someOf(empty) }));
  if (spare.length > 0) warnings.push(slotTableMessages.dronesUnmatched({ ids: someOf(spare) }));
  if (Math.hypot(...shiftCm) >= NOTABLE_SHIFT_CM) {
    const [northM, eastM] = shiftCm.map((cm) => Math.round(cm) / 100);
    warnings.push(slotTableMessages.dronesOffsetFromSlots({ northM, eastM }));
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
