import { Readable } from "node:stream";
import { FLIGHT_EXPORTS, MOST_FLIGHT_EXPORTS } from "#contract/limits/recording-limits.ts";
import { recorderMessages } from "#contract/messages/recorder.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { FlightExport } from "#formats/recording/export/export-flight.ts";
import { Thread } from "#runtime/threads/thread.ts";
import type { ShowExport } from "../library/library.ts";
import type { exportCalls } from "./export-thread.ts";

const THREAD = new URL("./export-thread.js", import.meta.url);

const running = new Set<Thread<typeof exportCalls>>();

/** What a recording has committed so far, for other software. Its thread, and so its file, closes with the body. */
export async function flightExport(path: string, request: FlightExport, signal: AbortSignal): Promise<ShowExport> {
  if (running.size >= MOST_FLIGHT_EXPORTS)
    throw new RequestFailure(429, recorderMessages.exportsBusy({ most: MOST_FLIGHT_EXPORTS }));
  const thread = new Thread<typeof exportCalls>(THREAD, { signal });
  const stop = (): Promise<void> => {
    running.delete(thread);
    return thread.stop();
  };
  running.add(thread);
  signal.addEventListener("abort", () => running.delete(thread));
  try {
    await thread.call("open", path, request);
  } catch (error) {
    await stop();
    throw error;
  }
  async function* pieces(): AsyncGenerator<Uint8Array> {
    for (let piece = await thread.call("read"); piece.length > 0; piece = await thread.call("read")) yield piece;
  }
  const { contentType, extension } = FLIGHT_EXPORTS[request.format];
  return {
    contentType,
    extension,
    body: Readable.from(pieces(), { objectMode: false }).once("close", () => void stop()),
  };
}
