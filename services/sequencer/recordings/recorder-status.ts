import type { RecorderStatus } from "#contract/api/show-schemas.ts";
import { neededBytesFor, oldestToRemove } from "../recorder/disk-space.ts";
import type { RecordingStore } from "./recording-store.ts";

/** Whether the next flight will be recorded, judged for the fleet that is heard now. */
export async function recorderStatusOf(store: RecordingStore): Promise<RecorderStatus> {
  const { recorders, flightRecorder } = store;
  const [freeBytes, isFailing] = await Promise.all([recorders.disk.freeBytes(), recorders.disk.isFailing()]);
  const neededBytes = neededBytesFor(flightRecorder.drones);
  const missingBytes = neededBytes - (freeBytes ?? neededBytes);
  return {
    ...{ isOn: flightRecorder.isOn, recordingId: recorders.automaticId ?? null, isFailing },
    ...{ freeBytes: freeBytes ?? null, neededBytes, isSpaceLow: missingBytes > 0 },
    removableIds: oldestToRemove(store.list(), missingBytes),
  };
}
