import type { Fence } from "#contract/limits/safety-limits.ts";
import type { Conditions } from "#contract/limits/simulation-conditions.ts";
import { findDropZone } from "#engines/simulation/drop-zone/find-drop-zone.ts";
import { openRecording } from "#formats/recording/open-recording.ts";
import { readFlightSetup } from "#formats/recording/setup/read-setup.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { type Motion, placedPlayer } from "#model/shows/placement.ts";
import type { Player } from "#model/swarm/player.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { lowerPriority } from "#runtime/service/priority.ts";
import { exposeTask } from "#runtime/threads/thread-task.ts";
import { fromTransferable, type TransferableShow } from "../curve-store/transferable-show.ts";

export interface DropZoneOrder {
  conditions: Conditions;
  fences: Fence[];
  /** A recording that was made on a stage has the terrain of its night. One from a log lies over today's. */
  flight: { motion: Motion } | { path: string; hasOwnTerrain: boolean };
}

type Cargo = { transferable: TransferableShow | undefined; field: Pick<HeightField, "map" | "terrain"> | null };

async function openPlayer({ flight, transferable }: DropZoneOrder & Cargo): Promise<Player> {
  if ("path" in flight) return openRecording(flight.path);
  const [x, y, z] = flight.motion.shiftCm;
  const placement = { offsetCm: { x, y, z }, bearingDeg: flight.motion.turnDeg, origin: null };
  return placedPlayer(new CurvePlayer(fromTransferable(transferable as TransferableShow)), placement);
}

async function terrainUnder({ flight, field }: DropZoneOrder & Cargo): Promise<HeightField | undefined> {
  if ("path" in flight && flight.hasOwnTerrain) return (await readFlightSetup(flight.path)).terrain;
  return field ? new HeightField(field.map, field.terrain) : undefined;
}

lowerPriority("longTask");
export const dropZoneTask = exposeTask(async (order: DropZoneOrder & Cargo, onProgress) => {
  const { conditions, fences } = order;
  const terrain = await terrainUnder(order);
  const player = await openPlayer(order);
  const ground = terrain && { terrain, models: [] };
  return findDropZone(player, { conditions, fences, ground, onProgress }).finally(() => player.close());
});
