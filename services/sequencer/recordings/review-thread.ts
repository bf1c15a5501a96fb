// Reads recordings for review, away from the thread that keeps the show clock.
import type { EventQuery } from "#contract/api/event-schemas.ts";
import { Mutex } from "#core/time/mutex.ts";
import { unreadable } from "#formats/recording/format.ts";
import { FlightFile } from "#formats/recording/review/flight-file.ts";
import { FlightReader } from "#formats/recording/review/flight-reader.ts";
import { listEvents } from "#formats/recording/review/read-events.ts";
import { limitGarbage } from "#runtime/threads/garbage-limit.ts";
import { exposeCalls } from "#runtime/threads/thread.ts";
import { sampleOfMoment } from "./moment-sample.ts";

const mutex = new Mutex();
/** A script samples one recording many times over. */
let opened: { path: string; file: FlightFile; reader: FlightReader } | undefined;

export const reviewCalls = exposeCalls({
  sample: (path: string, timeS: number, ids: Uint16Array | undefined, withAircraft: boolean) =>
    mutex.run(async () => {
      try {
        if (opened?.path === path) await opened.file.refresh();
        else {
          await close();
          const file = await FlightFile.open(path);
          opened = { path, file, reader: new FlightReader(file) };
        }
        const moment = await opened.reader.at(timeS);
        return moment ? sampleOfMoment(moment, ids, withAircraft) : {};
      } catch (error) {
        const refusal = unreadable(path, error, opened && Math.max(0, timeS));
        await close();
        throw refusal;
      } finally {
        // Once the answer is on its way.
        setImmediate(limitGarbage);
      }
    }),

  /** As JSON. */
  async events(path: string, query: EventQuery): Promise<Uint8Array> {
    const events = await FlightFile.open(path)
      .then((file) => listEvents(file, query).finally(() => file.close()))
      .catch((error: unknown) => Promise.reject(unreadable(path, error)));
    setImmediate(limitGarbage);
    return new TextEncoder().encode(JSON.stringify(events));
  },

  forget: (path?: string) => mutex.run(async () => (path === undefined || opened?.path === path ? close() : undefined)),
});

async function close(): Promise<void> {
  const file = opened?.file;
  opened = undefined;
  await file?.close();
}
