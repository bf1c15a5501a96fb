import { buffer } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { transfer } from "comlink";
import type { Slot } from "#contract/api/safety-schemas.ts";
import type { Terrain } from "#contract/api/venue-schemas.ts";
import { Mutex } from "#core/time/mutex.ts";
import { blocksOf } from "#model/curves/pack-block.ts";
import type { CurveShow } from "#model/curves/section-pack.ts";
import type { ClockMark } from "#model/shows/clock-marks.ts";
import type { Motion } from "#model/shows/placement.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { askFilePort } from "#runtime/service/ask-file-port.ts";
import { HEARTBEAT_MS } from "#runtime/service/peers.ts";
import type { Entry, LargePart } from "./write-session.ts";

const HEIGHTS_TIMEOUT_MS = 10_000;

/** An immutable snapshot of a show. */
export interface ShowSnapshot {
  showId: string;
  name: string;
  slots: Slot[];
  /** Unset for a recording, which has no keys. */
  curves: { show: CurveShow; motion: Motion } | undefined;
  /** As it is when asked for, since editing it makes no new snapshot. */
  packedStaging(): Promise<string | undefined>;
}

export interface Writer {
  write(entry: Entry): void;
  /** Resolves to the attachment's name, or to undefined if the recording has ended. */
  attach(part: LargePart): Promise<string | undefined>;
}

export interface ComparedMark extends ClockMark {
  /** Unset where `planS` is null. */
  plan: { snapshot: ShowSnapshot; maxDeviationM: number } | undefined;
}

/** Sends plans and terrain to a recording's writer block by block, so that frames are not held up. */
export class SetupSender {
  readonly #bus: Bus;
  readonly #writer: Writer;
  readonly #plans = new Mutex();
  readonly #copies = new WeakMap<ShowSnapshot, string | null>();
  readonly #keys = new WeakMap<CurveShow, string[][]>();
  readonly #heights = new Map<string, string>();
  readonly #waiting: ComparedMark[] = [];
  #terrain: { wanted: Terrain | null; sent: Promise<void> } | undefined;
  #isClosed = false;

  constructor(bus: Bus, writer: Writer) {
    this.#bus = bus;
    this.#writer = writer;
  }

  addMark(mark: ComparedMark): void {
    // Skip copying snapshots that were superseded while paused, as during editing.
    for (const earlier of this.#waiting.toReversed()) {
      if (earlier.rate > 0 || !mark.plan || earlier.plan?.snapshot === mark.plan.snapshot) break;
      Object.assign(earlier, { planS: null, plan: undefined });
    }
    this.#waiting.push({ ...mark });
    void this.#plans.run(async () => {
      const [{ plan, ...clock }] = this.#waiting.splice(0, 1);
      const ref = plan && {
        ...{ showId: plan.snapshot.showId, name: plan.snapshot.name, maxDeviationM: plan.maxDeviationM },
        copy: await this.#copyOf(plan.snapshot),
      };
      this.#writer.write({ kind: "mark", mark: { ...clock, plan: ref ?? null } });
    });
  }

  /** Retries each second until the height map can be fetched. */
  setTerrain(wanted: Terrain | null): void {
    const send = async (): Promise<void> => {
      const heights = wanted && (await this.#heightsOf(wanted.assetId));
      if (this.#terrain?.wanted !== wanted) return;
      this.#writer.write({ kind: "terrain", terrain: wanted && heights ? { ...wanted, heights } : null });
    };
    const again = async (): Promise<void> => {
      await delay(HEARTBEAT_MS, undefined, { ref: false });
      if (this.#terrain?.wanted === wanted && !this.#isClosed) this.setTerrain(wanted);
    };
    this.#terrain = {
      wanted,
      sent: Promise.resolve()
        .then(send)
        .catch(() => void again()),
    };
  }

  /** Resolves once the writer has every mark so far. */
  marksSent(): Promise<void> {
    return this.#plans.run(() => {});
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([this.marksSent(), this.#terrain?.sent]);
  }

  /** Null if it has no keys, or the writer has ended. */
  async #copyOf(snapshot: ShowSnapshot): Promise<string | null> {
    const copy = this.#copies.get(snapshot) ?? (await this.#sendCopy(snapshot).catch(() => null));
    this.#copies.set(snapshot, copy);
    return copy;
  }

  async #sendCopy({ curves, slots, packedStaging }: ShowSnapshot): Promise<string | null> {
    if (!curves) return null;
    const { show, motion } = curves;
    const staging = await packedStaging();
    const tracks = this.#keys.get(show) ?? [];
    for (const { sections } of show.tracks.slice(tracks.length)) {
      const names: string[] = [];
      for (const block of blocksOf(sections))
        names.push(await this.#attach(transfer({ kind: "keys", block }, [block])));
      tracks.push(names);
    }
    this.#keys.set(show, tracks);
    return this.#attach({
      kind: "copy",
      copy: { motion, slots, endsWithFlight: show.endsWithFlight, staging, tracks },
    });
  }

  async #attach(part: LargePart): Promise<string> {
    const name = await this.#writer.attach(part);
    if (name === undefined) throw new Error("The recording has ended.");
    return name;
  }

  async #heightsOf(id: string): Promise<string> {
    const known = this.#heights.get(id);
    if (known) return known;
    const signal = AbortSignal.timeout(HEIGHTS_TIMEOUT_MS);
    const bytes = await buffer(await askFilePort(this.#bus, "control", { to: "get-heights", query: { id }, signal }));
    const name = await this.#attach({ kind: "heights", bytes });
    this.#heights.set(id, name);
    return name;
  }
}
