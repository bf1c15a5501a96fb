// Answers with the JSON of a `CheckResult`, so that the playback thread never parses the findings.

import type { CheckResult } from "#contract/api/check-schemas.ts";
import type { DropZone } from "#contract/api/drop-zone-schemas.ts";
import type { Limits } from "#contract/limits/safety-limits.ts";
import type { StoredOmission } from "#contract/unchecked/omissions.ts";
import { checksumOfCurves, checksumOfFile } from "#engines/safety/checksum.ts";
import { checkCurves } from "#engines/safety/curves/check-curves.ts";
import { checkRecording } from "#engines/safety/recording/check-recording.ts";
import type { Motion } from "#model/shows/placement.ts";
import { HeightField } from "#model/terrain/height-field.ts";
import { lowerPriority } from "#runtime/service/priority.ts";
import { exposeTask, type OnProgress } from "#runtime/threads/thread-task.ts";
import { fromTransferable, type TransferableShow } from "../curve-store/transferable-show.ts";

/** The large inputs of a check or a drop zone, which are loaded only on a cache miss. */
export interface FlightData {
  /** Unset for a recording. */
  transferable: TransferableShow | undefined;
  /** Null where there is no terrain, and undefined if it could not be read. */
  field: Pick<HeightField, "map" | "terrain"> | null | undefined;
}

export interface CheckOrder {
  about: Omit<CheckResult["show"], "checksum">;
  limits: Limits;
  maxFindings: number;
  dropZone: DropZone | undefined;
  lacksDropZone: boolean;
  /** A recording's `edition` is part of its result's cache key. */
  flight: { omissions: StoredOmission[] } & ({ motion: Motion } | { path: string; edition: number });
}

async function check(order: CheckOrder & FlightData, onProgress: OnProgress): Promise<CheckResult> {
  const { about, flight, transferable, field, lacksDropZone, ...terms } = order;
  const { omissions } = flight;
  if (field === undefined || lacksDropZone) omissions.push({ code: "terrainUnavailable", params: {} });
  if ("path" in flight) {
    const checked = await checkRecording(flight.path, { ...terms, omissions, onProgress });
    return { ...checked, show: { ...about, checksum: await checksumOfFile(flight.path) } };
  }
  const show = fromTransferable(transferable as TransferableShow);
  const { motion } = flight;
  const terrain = field ? new HeightField(field.map, field.terrain) : undefined;
  const checked = checkCurves(show, { ...terms, motion, omissions, terrain, onProgress });
  return { ...checked, show: { ...about, checksum: checksumOfCurves(show, motion) }, comparison: null };
}

lowerPriority("longTask");
export const checkTask = exposeTask(
  async (order: CheckOrder & FlightData, onProgress) =>
    new TextEncoder().encode(JSON.stringify(await check(order, onProgress))),
  ({ buffer }) => [buffer],
);
