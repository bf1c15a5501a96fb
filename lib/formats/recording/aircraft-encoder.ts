import { isDeepStrictEqual } from "node:util";
import type { MessageInitShape } from "@bufbuild/protobuf";
import { healthToWire } from "#contract/health/fleet-health.ts";
import { packIdSet } from "#contract/stream/id-set.ts";
import { type AircraftSnapshot, type AircraftUpdate, anchorToWire } from "#contract/telemetry/aircraft-update.ts";
import { errorCodesToWire, namesToWire } from "#contract/telemetry/lists.ts";
import { samplesToWire } from "#contract/telemetry/samples.ts";
import { sameElements } from "#core/drones/columns.ts";
import { RecordedAircraftBlockSchema, type RecordedAircraftUpdateSchema } from "#proto";
import { encode } from "#runtime/bus/encode.ts";
import { columnsOf } from "./aircraft-columns.ts";
import { AircraftLanes } from "./aircraft-lanes.ts";
import { BLOCK_NAMES, type Block } from "./blocks.ts";

/** A seek decodes up to this much. */
const KEY_INTERVAL_US = 10e6;

type Coded = Omit<MessageInitShape<typeof RecordedAircraftUpdateSchema>, "$typeName"> & { atUs: number };

/** Turns the aircraft's updates into blocks: a key that stands alone, and steps that hold only what has changed. */
export class AircraftEncoder {
  #blocks: Array<{ name: string; updates: Coded[] }> = [];
  #key: { atUs: number; lanes: AircraftLanes } | undefined;
  #health: NonNullable<Coded["health"]> = {};
  /** What was last written of the parts that are written whole. */
  #written: Record<string, unknown> = {};
  #lastUs: number;
  /** The file says that there are aircraft. Until it does, a stage without any adds nothing to it. */
  #hasAircraft: boolean;

  /** `lastUs` is the end of a file that is resumed. */
  constructor(lastUs: number, hasAircraft: boolean) {
    this.#lastUs = lastUs;
    this.#hasAircraft = hasAircraft;
  }

  /** Before the first frame, `isEarly`, a snapshot replaces all that came before it. */
  add(atMs: number, { changes = {}, snapshot, health }: AircraftUpdate, isEarly: boolean): void {
    const atUs = Math.max(this.#lastUs, Math.round(atMs * 1000));
    this.#lastUs = atUs;
    if (health) this.#health = { groups: healthToWire(health) };
    if (snapshot && isEarly) [this.#blocks, this.#key] = [[], undefined];
    const samples = new Map(Object.entries(changes));
    this.#key?.lanes.change(changes);
    const coded = snapshot && (snapshot.ids.length > 0 || this.#hasAircraft) ? this.#encode(snapshot, atUs) : undefined;
    if (!this.#key) return;

    const update = {
      ...{ atUs, snapshot: coded, health: this.#ifChanged("health", this.#health) },
      changes: samples.size > 0 && !coded?.key ? samplesToWire(samples) : undefined,
    };
    if (!update.snapshot && !update.health && !update.changes) return;
    const open = coded?.key ? undefined : this.#blocks.at(-1);
    if (open) open.updates.push(update);
    else this.#blocks.push({ name: BLOCK_NAMES[coded?.key ? "key" : "step"], updates: [update] });
  }

  take(): Block[] {
    return this.#blocks.splice(0).map(({ name, updates }) => ({
      name,
      logTime: BigInt(updates[0].atUs) * 1000n,
      data: encode(RecordedAircraftBlockSchema, { updates }),
    }));
  }

  #encode(snapshot: AircraftSnapshot, atUs: number) {
    const { ids, gps, names = [], errorCodes = [] } = snapshot;
    const columns = columnsOf(snapshot);
    const layout = columns.map(({ name, scale }) => ({ name, scale }));
    let key = this.#key;
    const fits = ({ lanes }: NonNullable<typeof key>): boolean =>
      sameElements(ids, lanes.ids) && `${[...lanes.columns.keys()]}` === `${layout.map(({ name }) => name)}`;
    if (!key || atUs - key.atUs >= KEY_INTERVAL_US || !fits(key)) {
      key = { atUs, lanes: new AircraftLanes(ids.slice(), layout) };
      this.#written = {};
    }
    const isKey = key !== this.#key;
    this.#key = key;
    this.#hasAircraft = ids.length > 0;
    return {
      key: isKey ? { ids: packIdSet(ids), columns: layout } : undefined,
      lanes: key.lanes.encode(columns, isKey),
      anchor: anchorToWire(gps?.anchor),
      names: this.#ifChanged("names", namesToWire(names) ?? {}),
      errorCodes: this.#ifChanged("errorCodes", errorCodesToWire(errorCodes) ?? {}),
    };
  }

  #ifChanged<Value>(part: string, value: Value): Value | undefined {
    if (isDeepStrictEqual(value, this.#written[part])) return undefined;
    this.#written[part] = value;
    return value;
  }
}
