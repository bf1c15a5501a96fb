import type { PlayedDmx } from "#contract/api/dmx-take-schemas.ts";
import { nowMs } from "#core/time/clock.ts";
import { countUpTo } from "#core/time/count-up-to.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { ServiceContext } from "#runtime/service/service.ts";
import { Thread } from "#runtime/threads/thread.ts";
import type { CurveStore } from "../curve-store/curve-store.ts";
import type { StagingStore } from "../curve-store/staging-store.ts";
import type { Library } from "../library/library.ts";
import type { RecordingStore } from "../recordings/recording-store.ts";
import type { Transport } from "../transport/transport.ts";
import type { DmxFile, dmxCalls } from "./dmx-thread.ts";

const IDLE_MS = 60_000;

type DmxThread = Thread<typeof dmxCalls>;

export interface DmxParts extends Pick<ServiceContext, "bus" | "data" | "every"> {
  library: Library;
  curves: CurveStore;
  recordings: RecordingStore;
  staging: StagingStore;
  transport: Transport;
}

/** For long work, which must not hold up stations' reads. */
export function newDmxThread(options: { signal?: AbortSignal | undefined; onCrash?(): void } = {}): DmxThread {
  return new Thread(new URL("./dmx-thread.js", import.meta.url), options);
}

/** Finds the DMX of shows and recordings, and keeps a thread that reads it while any is asked for. */
export class StoredDmx {
  readonly #parts: DmxParts;
  #thread: DmxThread | undefined;
  #usedAtMs = 0;

  constructor(parts: DmxParts) {
    this.#parts = parts;
    parts.every(HEARTBEAT_MS, () => {
      if (nowMs() - this.#usedAtMs > IDLE_MS) void this.close();
    });
  }

  get thread(): DmxThread {
    this.#usedAtMs = nowMs();
    this.#thread ??= newDmxThread({ onCrash: () => (this.#thread = undefined) });
    return this.#thread;
  }

  /** A recording's file, or a show's take if it has one. Throws a 404 if there is no such show. */
  async fileOf(id: string): Promise<DmxFile | undefined> {
    const { library, curves, recordings } = this.#parts;
    const { store, summary } = library.find(id);
    if (store === recordings)
      return { kind: "recording", path: recordings.pathOf(id), edition: recordings.editionOf(id) };
    const take =
      summary.staging.dmxTake && (await curves.withLock(id, undefined, ({ staging }) => staging.dmxTakeFile()));
    return take ? { kind: "take", path: take.path, edition: 0 } : undefined;
  }

  /** A recording brings its lighting only while it is played back, and a take whenever its show is loaded. */
  async played(): Promise<PlayedDmx> {
    const { library, transport } = this.#parts;
    const { showId, comparedShowId } = transport;
    const source = showId === undefined ? undefined : await this.fileOf(showId);
    const { state, timeS } = transport.clock.read();
    if (source?.kind === "take") return { source: "dmxTake", ...(await this.thread.call("moment", source, timeS)) };
    if (!source || !showId || comparedShowId || state === "stopped" || !library.find(showId).summary.staging.rig) {
      return { source: null, universes: [] };
    }
    const rigs = await this.thread.call("rigs", source);
    const rigId = rigs[countUpTo(rigs, timeS, ({ fromS }) => fromS) - 1]?.rig?.id ?? null;
    return { source: "recording", showId, rigId, ...(await this.thread.call("moment", source, timeS)) };
  }

  async close(): Promise<void> {
    const thread = this.#thread;
    this.#thread = undefined;
    await thread?.stop();
  }
}
