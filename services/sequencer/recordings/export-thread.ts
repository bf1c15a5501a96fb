// Writes one export of a recording, a piece at a time and only as fast as it is asked for.
import { RequestFailure } from "#core/errors/request-failure.ts";
import { nowMs } from "#core/time/clock.ts";
import { exportFlight, type FlightExport } from "#formats/recording/export/export-flight.ts";
import { unreadable } from "#formats/recording/format.ts";
import { FlightFile } from "#formats/recording/review/flight-file.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";

const PIECE_BYTES = 256 * 1024;
/** A smaller piece goes after this long, so that a download of a few drones of a large fleet is not idle. */
const PIECE_MS = 1000;

let parts: AsyncGenerator<string | Uint8Array> | undefined;

export const exportCalls = exposeCalls({
  async open(path: string, request: FlightExport): Promise<void> {
    const refuse = (error: unknown) =>
      Promise.reject(error instanceof RequestFailure ? error : unreadable(path, error));
    const file = await FlightFile.open(path).catch(refuse);
    parts = await exportFlight(file, request).catch(refuse);
  },

  /** Empty at the end. */
  async read(): Promise<Uint8Array> {
    const taken: Uint8Array[] = [];
    const dueAtMs = nowMs() + PIECE_MS;
    for (let bytes = 0; parts && bytes < (nowMs() < dueAtMs ? PIECE_BYTES : 1); ) {
      const { done, value } = await parts.next();
      if (done) break;
      const part = typeof value === "string" ? Buffer.from(value) : value;
      if (part.length > 0) taken.push(part);
      bytes += part.length;
    }
    return Buffer.concat(taken);
  },
});
