import type { TelemetryById } from "#contract/telemetry/columns.ts";
import { codesOf } from "#contract/telemetry/field.ts";
import {
  isState,
  knownValue,
  type NamedField,
  TELEMETRY,
  TELEMETRY_FIELDS,
  type TelemetryName,
  type TimedName,
} from "#contract/telemetry/fields.ts";
import type { TelemetrySamples } from "#contract/telemetry/samples.ts";
import { MAX_DRONES, sameElements } from "#core/drones/columns.ts";
import { DroneMap } from "#core/drones/drone-map.ts";
import { AircraftMessages } from "./aircraft-messages.ts";
import type { AircraftReports } from "./aircraft-reports.ts";
import type { ChangeLog } from "./change-log.ts";

const NEVER = Number.NEGATIVE_INFINITY;
/** Two kinds of position carry the uptime, and one may overtake the other. */
const UPTIME_SLACK_S = 2;
/** The time over which an aircraft counts corrections. */
const RTK_WINDOW_S = 5;
const PRE_ARM = codesOf(TELEMETRY.preArm);
/** `AircraftTable` stores these itself, since they decide where an aircraft is drawn. */
const PLACING_FIELDS = new Set<TelemetryName>(["armed", "gpsFix", "verticalAccuracyM"]);

type Samples = NonNullable<TelemetrySamples[TelemetryName]>;
type OnChange = (id: number, before: number, after: number, atMs: number) => void;

const newTimes = (): Float64Array => new Float64Array(MAX_DRONES).fill(NEVER);

/** What aircraft say of themselves and when they said it, by drone id. A time that never was is −∞. */
export class AircraftStatus {
  /** When each timed row last had a known value: `armed` for the heartbeat, `showStage` for the show status. */
  readonly reportedAtMs = Object.fromEntries(
    TELEMETRY_FIELDS.filter(({ isTimed }) => isTimed).map(({ name }) => [name, newTimes()]),
  ) as Record<TimedName, Float64Array>;
  /** When its boot count changed, or its uptime went back. One reboot may show in both, a second or two apart. */
  readonly rebootedAtMs = newTimes();
  /** When its `clipCount` last rose. */
  readonly clippedAtMs = newTimes();
  /** Its id at its source. */
  readonly names = new DroneMap<string>();
  /** Skybrush Server's codes that stand, and when they were last given. There is no entry for other sources. */
  readonly errorCodes = new DroneMap<readonly number[]>();
  readonly errorCodesAtMs = newTimes();
  readonly messages = new AircraftMessages();
  /** Set by whoever records, who must keep taking from it. */
  changes: ChangeLog | undefined;

  readonly #telemetry: TelemetryById;
  /** When it last counted a correction or, if it has not since we first heard it, when that was. */
  readonly #correctedAtMs = newTimes();
  /** Called when one known value follows another. */
  readonly #onChange: Partial<Record<TelemetryName, OnChange>> = {
    bootCount: (id, _before, _after, atMs) => {
      this.rebootedAtMs[id] = atMs;
    },
    uptimeS: (id, before, after, atMs) => {
      if (after < before - UPTIME_SLACK_S) this.rebootedAtMs[id] = atMs;
    },
    clipCount: (id, before, after, atMs) => {
      if (after > before) this.clippedAtMs[id] = atMs;
    },
    preArm: (id, _before, after) => {
      if (after === PRE_ARM.passed) this.messages.clearPreArmText(id);
    },
  };

  constructor(telemetry: TelemetryById) {
    this.#telemetry = telemetry;
  }

  /** `isAircraft` keeps out the texts of drones that the stage has forgotten, or has yet to hear. */
  apply(
    { samples, names, errorCodes, texts }: AircraftReports,
    atMs: number,
    isAircraft: (id: number) => boolean,
  ): void {
    for (const field of TELEMETRY_FIELDS) {
      const own = samples[field.name];
      if (!own) continue;
      if (field.isTimed) this.#stamp(field, own, atMs);
      if (!PLACING_FIELDS.has(field.name)) this.#store(field, own, atMs);
    }
    if (samples.rtkMessages1) this.#ageCorrections(samples.rtkMessages1.ids, atMs);
    // Both come with every status. A copy that is kept costs the garbage collector far more than one that is dropped.
    for (const [id, name] of names) if (name !== this.names.get(id)) this.names.set(id, name);
    for (const [id, codes] of errorCodes) {
      const held = this.errorCodes.get(id);
      if (!held || !sameElements(held, codes)) this.errorCodes.set(id, codes);
      this.errorCodesAtMs[id] = atMs;
    }
    for (const text of texts) if (isAircraft(text.id) && this.messages.add(text, atMs)) this.changes?.addText(text);
  }

  forget(id: number): void {
    for (const times of Object.values(this.reportedAtMs)) times[id] = NEVER;
    this.rebootedAtMs[id] = this.clippedAtMs[id] = this.errorCodesAtMs[id] = this.#correctedAtMs[id] = NEVER;
    this.names.delete(id);
    this.errorCodes.delete(id);
    this.messages.forget(id);
  }

  #stamp({ name, unknown }: NamedField, { ids, values }: Samples, atMs: number): void {
    const times = this.reportedAtMs[name as TimedName];
    for (let row = 0; row < ids.length; row++) {
      if (values[row] !== unknown && !Number.isNaN(values[row])) times[ids[row]] = atMs;
    }
  }

  #store(field: NamedField, { ids, values }: Samples, atMs: number): void {
    const { name, unknown } = field;
    const changes = isState(field) ? this.changes : undefined;
    const byId = this.#telemetry[name];
    const onChange = this.#onChange[name];
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row];
      const value = values[row];
      if (onChange && byId[id] !== value && byId[id] !== unknown && value !== unknown)
        onChange(id, byId[id], value, atMs);
      if (changes && byId[id] !== value) changes.add(name, id, value);
      byId[id] = value;
    }
  }

  #ageCorrections(ids: Uint16Array, atMs: number): void {
    const { rtkMessages1, rtkMessages2, rtkAgeS } = this.#telemetry;
    const correctedAtMs = this.#correctedAtMs;
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row];
      const first = knownValue(TELEMETRY.rtkMessages1, rtkMessages1[id]);
      const second = knownValue(TELEMETRY.rtkMessages2, rtkMessages2[id]);
      const areComing = first > 0 || second > 0;
      if (areComing || first === 0 || second === 0) {
        if (areComing || correctedAtMs[id] === NEVER) correctedAtMs[id] = atMs;
        rtkAgeS[id] = areComing ? 0 : RTK_WINDOW_S + Math.max(0, atMs - correctedAtMs[id]) / 1000;
      } else {
        rtkAgeS[id] = TELEMETRY.rtkAgeS.unknown;
      }
    }
  }
}
