import type { Fence } from "#contract/limits/safety-limits.ts";
import type { Conditions } from "#contract/limits/simulation-conditions.ts";
import { findDropZone } from "#engines/simulation/drop-zone/find-drop-zone.ts";
import { openRecording } from "#formats/recording/open-recording.ts";
import { readFlightSetup } from "#formats/recording/setup/read-setup.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { type Motion, movedPlayer } from "#model/shows/placement.ts";
import type { Player } from "#model/swarm/player.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { lowerPriority } from "#runtime/service/priority.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";
import { fromTransferable, type TransferableShow } from "../curve-store/transferable-show.ts";
import type { FlightData } from "./check-thread.ts";

export interface DropZoneOrder {
  conditions: Conditions;
  fences: Fence[];
  /** A recording made here stores its terrain. An imported log uses the venue's current terrain. */
  flight: { motion: Motion } | { path: string; hasOwnTerrain: boolean };
}

async function openPlayer({ flight, transferable }: DropZoneOrder & FlightData): Promise<Player> {
  if ("path" in flight) return openRecording(flight.path);

  return movedPlayer(new CurvePlayer(fromTransferable(transferable as TransferableShow)), flight.motion);
}

async function terrainUnder({ flight, field }: DropZoneOrder & FlightData): Promise<HeightField | undefined> {
  if ("path" in flight && flight.hasOwnTerrain) return (await readFlightSetup(flight.path)).terrain;
  return field ? new HeightField(field.map, field.terrain) : undefined;
}

lowerPriority("longTask");
export const dropZoneTask = exposeTask(async (order: DropZoneOrder & FlightData, onProgress) => {
  const { conditions, fences } = order;
  const terrain = await terrainUnder(order);
  const player = await openPlayer(order);
  const ground = terrain && { terrain, models: [] };
  return findDropZone(player, { conditions, fences, ground, onProgress }).finally(() => player.close());
});
