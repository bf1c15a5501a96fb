import type { VenueMap } from "#contract/api/map-schemas.ts";
import { venueMessages } from "#contract/messages/venue.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import type { TileId } from "#core/geo/web-mercator.ts";
import { Mutex } from "#core/time/mutex.ts";
import type { AreaGrid, MapTile } from "#model/maps/fetch-maps.ts";
import { limitGarbage } from "#runtime/threads/garbage-limit.ts";
import { LASTING_YOUNG_MIB, Thread } from "#runtime/threads/thread.ts";
import { pictureFormatOf } from "../read/picture-format.ts";
import type { MapLocation } from "./files/map-file.ts";
import type { tileCalls } from "./tile-thread.ts";

const THREAD = new URL("./tile-thread.js", import.meta.url);
/** The thread ends this long after its last call began, whether it is idle or stuck. */
const LINGER_MS = 60_000;

/** Reads stored maps in a thread that runs only while they are in use, one call at a time to bound its memory. */
export class TileReader {
  readonly #mutex = new Mutex();
  #thread: Thread<typeof tileCalls> | undefined;
  #timer: NodeJS.Timeout | undefined;

  /** A tile that nobody waits for by the time of its turn is not read. */
  tile(location: MapLocation, id: TileId, signal: AbortSignal): Promise<Uint8Array | undefined> {
    return this.#call(async (thread) => {
      signal.throwIfAborted();
      limitGarbage();
      const bytes = await thread.call("tile", location, id).catch(() => new Uint8Array());
      if (!bytes || pictureFormatOf(bytes)) return bytes;
      throw new RequestFailure(410, venueMessages.assetCopyDamaged({ filename: location.filename }));
    });
  }

  heights(map: VenueMap, tiles: MapTile[], grid: AreaGrid): Promise<Float32Array> {
    return this.#call((thread) => thread.call("heights", map, tiles, grid));
  }

  stop(): void {
    clearTimeout(this.#timer);
    void this.#thread?.stop();
    this.#thread = undefined;
  }

  #call<Result>(work: (thread: Thread<typeof tileCalls>) => Promise<Result>): Promise<Result> {
    return this.#mutex.run(() => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.stop(), LINGER_MS).unref();
      this.#thread ??= new Thread(THREAD, { youngGenerationMib: LASTING_YOUNG_MIB, onCrash: () => this.stop() });
      return work(this.#thread);
    });
  }
}
