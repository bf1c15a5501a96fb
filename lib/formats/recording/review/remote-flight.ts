import type { FlightOutline, OutlineQuery, RangesQuery } from "#contract/api/outline-schemas.ts";
import { RANGE_LIMITS } from "#contract/limits/recording-limits.ts";
import type { Unpacking } from "../chunk.ts";
import type { RecordingIndex } from "../format.ts";
import { indexOfOutline } from "./flight-outline.ts";
import type { FlightSource } from "./flight-source.ts";

/** About three minutes of 10,000 drones, still compressed. */
const CACHE_BYTES = 128 * 2 ** 20;

/** The two routes of one recording. */
export interface FlightRequests {
  outline(query: OutlineQuery): Promise<FlightOutline>;
  ranges(query: RangesQuery): Promise<Uint8Array>;
}

interface Wanted {
  offset: number;
  length: number;
  settle(bytes: Promise<Uint8Array>): void;
}

/** One edition of a recording at the other end of requests. All that is read in one turn goes in one request. */
export class RemoteFlight implements FlightSource {
  index: RecordingIndex;
  outline: Omit<FlightOutline, "chunks" | "attachments">;
  readonly crc32: Unpacking["crc32"];
  readonly decompress: Unpacking["decompress"];
  readonly #requests: FlightRequests;
  /** By offset, the least recently used first. */
  readonly #cache = new Map<number, Uint8Array>();
  #cachedBytes = 0;
  #batch: Wanted[] | undefined;

  static async open(requests: FlightRequests, unpacking: Unpacking): Promise<RemoteFlight> {
    return new RemoteFlight(requests, unpacking, await requests.outline({ chunks: 0, attachments: 0 }));
  }

  private constructor(requests: FlightRequests, unpacking: Unpacking, outline: FlightOutline) {
    this.#requests = requests;
    this.crc32 = unpacking.crc32;
    this.decompress = unpacking.decompress;
    this.outline = outline;
    this.index = indexOfOutline(outline);
  }

  /** Resolves to itself, with what has been recorded since, or to another if the file has been replaced. */
  async refreshed(): Promise<RemoteFlight> {
    const { edition } = this.outline;
    const known = { chunks: this.index.chunks.length, attachments: this.index.attachments.length };
    const outline = await this.#requests.outline({ edition, ...known });
    if (outline.edition !== edition) return new RemoteFlight(this.#requests, this, outline);
    this.outline = outline;
    this.index = indexOfOutline(outline, this.index);
    return this;
  }

  async read(offset: number, length: number): Promise<Uint8Array> {
    const bytes =
      this.#cache.get(offset) ?? (await new Promise<Uint8Array>((settle) => this.#want({ offset, length, settle })));
    if (!this.#cache.delete(offset)) this.#cachedBytes += length;
    this.#cache.set(offset, bytes);
    for (const [oldest, { length: freed }] of this.#cache) {
      if (this.#cachedBytes <= CACHE_BYTES) break;
      this.#cache.delete(oldest);
      this.#cachedBytes -= freed;
    }
    return bytes;
  }

  #want(wanted: Wanted): void {
    const open = this.#batch;
    const totalBytes = open?.reduce((sum, { length }) => sum + length, wanted.length) ?? 0;
    if (open && open.length < RANGE_LIMITS.ranges && totalBytes <= RANGE_LIMITS.bytes) return void open.push(wanted);
    const batch = [wanted];
    this.#batch = batch;
    queueMicrotask(() => this.#send(batch));
  }

  #send(batch: Wanted[]): void {
    if (this.#batch === batch) this.#batch = undefined;
    const ranges = batch.map(({ offset, length }) => `${offset}:${length}`).join();
    const answer = this.#requests.ranges({ edition: this.outline.edition, ranges });
    let end = 0;
    for (const { length, settle } of batch) {
      const start = end;
      end += length;
      // A copy, or a small block in the cache would keep the whole answer.
      settle(answer.then((bytes) => bytes.slice(start, start + length)));
    }
  }
}
