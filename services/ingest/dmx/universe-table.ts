import type { ReceiverSettings } from "#contract/api/config-schemas.ts";
import {
  DMX_LIMITS,
  type DmxDropReason,
  type DmxProtocol,
  type DmxSourceState,
  HIGHEST_UNIVERSE,
} from "#contract/limits/dmx-limits.ts";
import type { DmxLevels } from "#contract/stream/dmx-levels.ts";
import type { ArtDmx } from "#formats/art-net/art-dmx.ts";
import { type SacnData, START_CODES } from "#formats/sacn/sacn.ts";
import type { DmxSourceReport, DmxUniverseReport } from "#proto";
import type { Origin } from "../network/origin.ts";
import { type Merged, merge } from "./merge.ts";
import { Source, wholeFrame } from "./source.ts";

export type MergeRules = Pick<ReceiverSettings, "dmxArtnetOffset" | "dmxArtnetMerge" | "dmxSacnPreview">;
type Plain<Message> = Omit<Message, "$typeName" | "$unknown">;
export type UniverseReport = Plain<Omit<DmxUniverseReport, "sources">> & { sources: Plain<DmxSourceReport>[] };

const MOST_ARTNET_SENDERS = 2;
/** Without a further ArtSync, a sender's levels are shown at once again after this long. */
const SYNC_LASTS_MS = 4000;
const MOST_SYNCING_SENDERS = 256;
/** A silent source stays listed for this long, unless its room is needed. */
const FORGET_AFTER_MS = 10 * 60_000;

interface Universe {
  /** By address for Art-Net, and by CID for sACN. */
  sources: Map<string, Source>;
  merged: Merged | undefined;
}

/** Who sends which universe, by the rules of Art-Net and sACN. Its `take` methods return why a packet was dropped. */
export class UniverseTable {
  /** The rig's. */
  wanted: ReadonlySet<number> = new Set();
  #rules: MergeRules;
  readonly #universes = new Map<number, Universe>();
  readonly #changed = new Set<Universe>();
  readonly #syncedAtMs = new Map<string, number>();

  constructor(rules: MergeRules) {
    this.#rules = rules;
  }

  get hasChanged(): boolean {
    return this.#changed.size > 0;
  }

  configure(rules: MergeRules): void {
    const before = this.#rules;
    this.#rules = rules;
    if (rules.dmxArtnetOffset !== before.dmxArtnetOffset) this.forget(({ protocol }) => protocol === "artnet");
    if (rules.dmxArtnetMerge !== before.dmxArtnetMerge)
      for (const each of this.#universes.values()) this.#changed.add(each);
  }

  takeArtDmx({ universe: number, sequence, slots }: ArtDmx, origin: Origin, nowMs: number): DmxDropReason | undefined {
    const mapped = number + this.#rules.dmxArtnetOffset;
    if (mapped < 1) return "badUniverse";
    const found = this.#find(mapped, "artnet", origin.address, nowMs);
    if (!found) return "tooMany";
    const { universe, source } = found;
    if (sequence !== 0 && !source.isInOrder(sequence, nowMs, origin.port)) return "outOfOrder";
    source.address = origin.address;
    source.countFrame(nowMs);
    const others = [...universe.sources.values()].filter(
      (other) => other !== source && other.protocol === "artnet" && !other.isLost && !other.refusal,
    );
    source.refusal = others.length >= MOST_ARTNET_SENDERS ? "ignored" : undefined;
    if (source.refusal) return undefined;
    source.held = wholeFrame(slots);
    // Art-Net has a node ignore ArtSync while it merges.
    if (others.length > 0 || !this.#syncedAtMs.has(origin.address)) this.#release(universe, source);
    return undefined;
  }

  takeArtSync(address: string, nowMs: number): void {
    if (this.#syncedAtMs.size >= MOST_SYNCING_SENDERS && !this.#syncedAtMs.has(address)) return;
    this.#syncedAtMs.set(address, nowMs);
    this.#releaseAll(address);
  }

  takeSacn(packet: SacnData, address: string, nowMs: number): DmxDropReason | undefined {
    const { cid, startCode, slots } = packet;
    // It is sent three times.
    if (packet.isTerminated && !this.#universes.get(packet.universe)?.sources.has(cid)) return undefined;
    const found = this.#find(packet.universe, "sacn", cid, nowMs);
    if (!found) return "tooMany";
    const { universe, source } = found;
    if (!source.isInOrder(packet.sequence, nowMs)) return "outOfOrder";
    this.#changed.add(universe);
    source.address = address;
    source.name = packet.name;
    source.refusal = packet.isPreview && !this.#rules.dmxSacnPreview ? "preview" : undefined;
    if (packet.isTerminated) {
      universe.sources.delete(cid);
    } else if (startCode === START_CODES.levels) {
      source.countFrame(nowMs);
      source.priority = packet.priority;
      source.levels = source.refusal ? undefined : wholeFrame(slots);
    } else if (startCode === START_CODES.slotPriorities) {
      source.slotPriorities = { slots: wholeFrame(slots), atMs: nowMs };
    }
    return undefined;
  }

  /** Applies the time-outs. Call it a few times a second. */
  age(nowMs: number): void {
    for (const [address, atMs] of this.#syncedAtMs) {
      if (nowMs - atMs < SYNC_LASTS_MS) continue;
      this.#syncedAtMs.delete(address);
      this.#releaseAll(address);
    }
    for (const universe of this.#universes.values())
      for (const source of universe.sources.values()) if (source.age(nowMs)) this.#changed.add(universe);
    const isFull = this.#isFull();
    this.forget(({ isLost, heardAtMs }, number) => {
      const isOld = nowMs - heardAtMs > FORGET_AFTER_MS;
      // A universe of the rig says that its desk is silent until some desk drives it again.
      return isLost && (this.wanted.has(number) ? isOld && !!this.#universes.get(number)?.merged : isOld || isFull);
    });
  }

  forget(isChosen: (source: Source, universe: number) => boolean): void {
    for (const [number, universe] of this.#universes) {
      for (const [key, source] of universe.sources) {
        if (!isChosen(source, number)) continue;
        universe.sources.delete(key);
        this.#changed.add(universe);
      }
      if (universe.sources.size === 0) this.#universes.delete(number);
    }
  }

  /** The universes that are driven. One whose levels are as before has the same array as before. */
  output(): { levels: DmxLevels; priorities: Uint8Array; desks: string[] } {
    this.#mergeChanged();
    this.#changed.clear();
    const driven = [...this.#universes].flatMap(([number, { merged, sources }]) =>
      merged ? [{ number, sources, ...merged }] : [],
    );
    return {
      levels: new Map(driven.map(({ number, levels }) => [number, levels])),
      priorities: Uint8Array.from(driven, ({ priority }) => priority),
      desks: driven.map(({ sources, winners }) =>
        [...sources]
          .flatMap(([key, source]) => (winners.includes(source) ? key : []))
          .sort()
          .join(),
      ),
    };
  }

  /** Those whose desk has fallen silent, with no other to drive them. */
  silentUniverses(): number[] {
    return [...this.#universes]
      .filter(([, { merged, sources }]) => !merged && [...sources.values()].some((one) => one.isLost && !one.refusal))
      .map(([number]) => number)
      .sort((a, b) => a - b);
  }

  report(nowMs: number): UniverseReport[] {
    this.#mergeChanged();
    const numbers = [...new Set([...this.wanted, ...this.#universes.keys()])].sort((a, b) => a - b);
    return numbers.map((number) => {
      const { sources, merged } = this.#universes.get(number) ?? {};
      const artnetUniverse = this.artnetUniverseOf(number);
      return {
        universe: number,
        ...(artnetUniverse !== undefined && { artnetUniverse }),
        isHeard: merged !== undefined,
        isInRig: this.wanted.has(number),
        sources: [...(sources?.values() ?? [])].map((source) => ({
          protocol: source.protocol,
          address: source.address,
          ...(source.name && { name: source.name }),
          ...(source.protocol === "sacn" && { priority: source.priority }),
          hasSlotPriorities: source.slotPriorities !== undefined,
          state: stateOf(source, merged),
          rateHz: source.rateHz,
          ageMs: nowMs - source.heardAtMs,
        })),
      };
    });
  }

  artnetUniverseOf(universe: number): number | undefined {
    const number = universe - this.#rules.dmxArtnetOffset;
    return number >= 0 && number <= HIGHEST_UNIVERSE.artnet ? number : undefined;
  }

  #mergeChanged(): void {
    for (const universe of this.#changed) {
      const before = universe.merged?.levels;
      const merged = merge(universe.sources.values(), this.#rules.dmxArtnetMerge);
      if (merged && before && Buffer.compare(merged.levels, before) === 0) merged.levels = before;
      universe.merged = merged;
    }
  }

  /** Unset if there is no room. */
  #find(
    number: number,
    protocol: DmxProtocol,
    key: string,
    nowMs: number,
  ): { universe: Universe; source: Source } | undefined {
    let universe = this.#universes.get(number);
    if (!universe && this.#isFull() && !this.wanted.has(number)) return undefined;
    universe ??= { sources: new Map(), merged: undefined };
    this.#universes.set(number, universe);
    const { sources } = universe;
    if (!sources.has(key) && sources.size >= DMX_LIMITS.sourcesPerUniverse) {
      const [unused] = [...sources].find(([, { isLost, refusal }]) => isLost || refusal) ?? [];
      if (unused === undefined) return undefined;
      sources.delete(unused);
    }
    const source = sources.get(key) ?? new Source(protocol, nowMs);
    sources.set(key, source);
    return { universe, source };
  }

  #isFull(): boolean {
    return this.#universes.size >= DMX_LIMITS.otherUniverses + this.wanted.size;
  }

  #releaseAll(address: string): void {
    for (const universe of this.#universes.values()) {
      const source = universe.sources.get(address);
      if (source) this.#release(universe, source);
    }
  }

  #release(universe: Universe, source: Source): void {
    if (source.release()) this.#changed.add(universe);
  }
}

function stateOf(source: Source, merged: Merged | undefined): DmxSourceState {
  if (source.isLost) return "silent";
  if (source.refusal) return source.refusal;
  if (!source.levels || !merged) return "waiting";
  if (!merged.winners.includes(source)) return "outranked";
  return merged.winners.length === 1 ? "winning" : "merged";
}
