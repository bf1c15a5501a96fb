import { workerData } from "node:worker_threads";
import { CurvePlayer } from "../../../lib/curves/curve-player.ts";
import { readFlightContext } from "../../../lib/recording/context/read-context.ts";
import { openRecording } from "../../../lib/recording/open-recording.ts";
import type { Fence } from "../../../lib/safety/limits.ts";
import { lowerPriority } from "../../../lib/service/priority.ts";
import { answerWith } from "../../../lib/service/thread-task.ts";
import { type Motion, placedPlayer } from "../../../lib/shows/placement.ts";
import type { Player } from "../../../lib/shows/player.ts";
import type { Conditions } from "../../../lib/simulation/conditions.ts";
import { findDropZone } from "../../../lib/simulation/drop-zone/find-drop-zone.ts";
import { HeightField } from "../../../lib/terrain/height-field.ts";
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
