import { workerData } from "node:worker_threads";
import type { Fence } from "#contract/limits/safety-limits.ts";
import type { Conditions } from "#contract/limits/simulation-conditions.ts";
import { findDropZone } from "#engines/simulation/drop-zone/find-drop-zone.ts";
import { readFlightContext } from "#formats/recording/context/read-context.ts";
import { openRecording } from "#formats/recording/open-recording.ts";
import { CurvePlayer } from "#model/curves/curve-player.ts";
import { type Motion, placedPlayer } from "#model/shows/placement.ts";
import type { Player } from "#model/swarm/player.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { lowerPriority } from "#runtime/service/priority.ts";
import { answerWith } from "#runtime/threads/thread-task.ts";
import { type ShowParcel, showIn } from "../check/show-parcel.ts";

export interface DropZoneOrder {
  conditions: Conditions;
  fences: Fence[];
  /** A recording that was made on a stage has the terrain of its night. One from a log lies over today's. */
  flight: { motion: Motion } | { path: string; hasOwnTerrain: boolean };
}

const order: DropZoneOrder & { parcel: ShowParcel; field: Pick<HeightField, "map" | "terrain"> | null } = workerData;
const { conditions, fences, flight, parcel, field } = order;

async function openPlayer(): Promise<Player> {
  if ("path" in flight) return openRecording(flight.path);
  const [x, y, z] = flight.motion.shiftCm;
  const placement = { offsetCm: { x, y, z }, bearingDeg: flight.motion.turnDeg, origin: null };
  return placedPlayer(new CurvePlayer(showIn(parcel)), placement);
}

async function terrainUnder(): Promise<HeightField | undefined> {
  if ("path" in flight && flight.hasOwnTerrain) return (await readFlightContext(flight.path)).terrain;
  return field ? new HeightField(field.map, field.terrain) : undefined;
}

lowerPriority("longTask");
await answerWith(async (onProgress) => {
  const terrain = await terrainUnder();
  const player = await openPlayer();
  const ground = terrain && { terrain, models: [] };
  return findDropZone(player, { conditions, fences, ground, onProgress }).finally(() => player.close());
});
