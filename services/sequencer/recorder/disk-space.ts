import type { ShowSummary } from "#proto";

/** What should always stay free. */
export const RESERVE_BYTES = 500e6;
/** A flight, with the wait before it, of drones that report 30 times a second, with their telemetry. */
const LONG_FLIGHT = { timeS: 30 * 60, bytesPerDroneS: 75 };
/** A recording takes this many times its own size, with its review index. */
export const WITH_INDEX = 1.75;

type Listed = Pick<ShowSummary, "id" | "isAutomatic" | "isRecording" | "startedAtMs" | "createdAtMs" | "sizeBytes">;

export function neededBytesFor(drones: number): number {
  return RESERVE_BYTES + drones * LONG_FLIGHT.timeS * LONG_FLIGHT.bytesPerDroneS * WITH_INDEX;
}

/** The finished automatic recordings, oldest first, until they add up to `missingBytes`. */
export function oldestToRemove(recordings: Listed[], missingBytes: number): string[] {
  const dateOf = ({ startedAtMs, createdAtMs }: Listed): number => startedAtMs ?? createdAtMs;
  const automatic = recordings.filter(({ isAutomatic, isRecording }) => isAutomatic && !isRecording);
  const ids: string[] = [];
  let freedBytes = 0;
  for (const { id, sizeBytes } of automatic.sort((a, b) => dateOf(a) - dateOf(b))) {
    if (freedBytes >= missingBytes) break;
    ids.push(id);
    freedBytes += sizeBytes * WITH_INDEX;
  }
  return ids;
}
