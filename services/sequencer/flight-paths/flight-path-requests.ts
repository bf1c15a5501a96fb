import { buffer } from "node:stream/consumers";
import { ROUTE_LIMITS, routeOptions, TOO_LARGE_TRACK } from "#contract/api/flight-path-schemas.ts";
import { parseRequest } from "#contract/api/parse-request.ts";
import { libraryMessages } from "#contract/messages/library.ts";
import { summaryFromWire } from "#contract/wire/shows-from-wire.ts";
import { Mutex } from "#core/time/mutex.ts";
import { fetchHeightField, fetchVenue } from "#model/site/fetch-venue.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import type { FilePort, FileRequest } from "#runtime/service/file-port.ts";
import { limitedBody } from "#runtime/service/limited-body.ts";
import { Thread } from "#runtime/threads/thread.ts";
import type { CurveStore } from "../curve-store/curve-store.ts";
import { etagHeader } from "../library/file-requests.ts";
import type { FlightPathOrder, flightPathCalls } from "./flight-path-thread.ts";

const THREAD = new URL("./flight-path-thread.js", import.meta.url);

export function serveFlightPaths(bus: Bus, { curves, files }: { curves: CurveStore; files: FilePort }): void {
  // One at a time, since each takes a core. A slow upload holds nobody up.
  const mutex = new Mutex();

  async function venueGround(): Promise<FlightPathOrder["ground"]> {
    const { terrain } = await fetchVenue(bus);
    return terrain ? { map: (await fetchHeightField(bus, terrain)).map, terrain } : undefined;
  }

  async function work<Result>(
    { query, body, signal }: FileRequest,
    call: (thread: Thread<typeof flightPathCalls>, order: FlightPathOrder) => Promise<Result>,
  ): Promise<Result> {
    const options = parseRequest(routeOptions, Object.fromEntries(query));
    const bytes = await buffer(limitedBody(body, ROUTE_LIMITS.fileBytes, TOO_LARGE_TRACK));
    return mutex.run(async () => {
      const ground = options.aboveTerrainM === undefined ? undefined : await venueGround();
      const tooLarge = libraryMessages.flightPathOutOfMemory();
      return call(new Thread(THREAD, { signal, tooLarge }), { bytes, options, ground });
    });
  }

  files.handle("preview-route", async (request) => ({
    json: await work(request, (thread, order) => thread.callOnce("preview", order)),
  }));

  files.handle("create-route", async (request) => {
    const { show, summary: route } = await work(request, (thread, order) => thread.callOnce("create", order));
    request.signal.throwIfAborted();
    const summary = await curves.add(show, route.notes);
    return { status: 201, headers: etagHeader(summary.revision), json: { ...summaryFromWire(summary), route } };
  });
}
