import type { TelemetryName } from "#contract/telemetry/fields.ts";
import { SampleLog } from "#contract/telemetry/sample-log.ts";
import { samplesFromWire } from "#contract/telemetry/samples.ts";
import type { Reports } from "../logs/log-reports.ts";
import type { AircraftBoot } from "./aircraft-ids.ts";

const NEVER = Number.POSITIVE_INFINITY;
/** ArduPilot logs these only as they change. They are repeated as a heartbeat would, so that they do not age. */
const HELD = new Set<string>(["flightMode", "armed", "landedState", "failsafe", "fenceBreached"]);
const HEARTBEAT_MS = 1000;
const FULL_BRIGHTNESS = 255;

/** A place in one series. */
class Cursor {
  /** The last that has been passed. */
  row = -1;
  nextMs: number;
  readonly #timesMs: Float64Array;
  readonly #shiftMs: number;

  constructor(timesMs: Float64Array, shiftMs: number) {
    this.#timesMs = timesMs;
    this.#shiftMs = shiftMs;
    this.nextMs = this.timeMs(0);
  }

  timeMs(row: number): number {
    return row < this.#timesMs.length ? this.#timesMs[row] + this.#shiftMs : NEVER;
  }

  /** Returns whether it passed a row. */
  moveTo(untilMs: number): boolean {
    const before = this.row;
    while (this.nextMs <= untilMs) this.nextMs = this.timeMs(++this.row + 1);
    return this.row > before;
  }
}

/** Gathers what all the boots logged since the step before. */
export class ReportsBuilder {
  readonly heardIds: number[] = [];
  readonly names: Array<[number, string]> = [];
  readonly positions = { ids: [] as number[], kinds: [] as number[], timesMs: [] as number[], values: [] as number[] };
  readonly attitudes = { ids: [] as number[], values: [] as number[] };
  readonly colors = { ids: [] as number[], values: [] as number[] };
  readonly samples = new SampleLog();

  finish(atMs: number): Reports {
    const { positions, attitudes, colors, names } = this;
    const count = positions.ids.length;
    return {
      ...{ atMs, stretch: 0, positionsBefore: 0, names, senders: [], texts: [], errorCodes: [] },
      ...{ heardIds: new Uint16Array(this.heardIds), retractedIds: new Uint16Array() },
      ...{ positionIds: new Uint16Array(positions.ids), positionKinds: new Uint8Array(positions.kinds) },
      ...{ positionSenders: new Uint16Array(count), positions: new Float64Array(positions.values) },
      // There is no link whose delay a vehicle's clock would have to remove.
      positionTimes: { clocksMs: positions.ids.map(() => 0), arrivedAtMs: positions.timesMs },
      ...{ attitudeIds: new Uint16Array(attitudes.ids), attitudesDeg: new Float32Array(attitudes.values) },
      ...{ colorIds: new Uint16Array(colors.ids), colors: new Uint8Array(colors.values) },
      samples: samplesFromWire(this.samples.toWire()),
    };
  }
}

/** Replays one boot as the reports that its aircraft would have sent. */
export class BootCursor {
  readonly boot: AircraftBoot;
  readonly tracks: Cursor[];
  readonly #attitudes: Cursor;
  readonly #colors: Cursor;
  readonly #rows: Array<{ name: TelemetryName; values: ArrayLike<number>; isHeld: boolean; cursor: Cursor }>;
  #heartbeatAtMs = Number.NEGATIVE_INFINITY;

  constructor(boot: AircraftBoot) {
    const cursorOf = ({ timeMs }: { timeMs: Float64Array }): Cursor => new Cursor(timeMs, boot.shiftMs);
    this.boot = boot;
    this.tracks = boot.tracks.map(cursorOf);
    this.#attitudes = cursorOf(boot.attitudes);
    this.#colors = cursorOf(boot.colors);
    this.#rows = Object.entries(boot.telemetry).map(([name, series]) => {
      return { name: name as TelemetryName, values: series.values, isHeld: HELD.has(name), cursor: cursorOf(series) };
    });
  }

  /** Of anything that it has not reported yet. */
  get nextMs(): number {
    const cursors = [...this.tracks, this.#attitudes, this.#colors, ...this.#rows.map(({ cursor }) => cursor)];
    return Math.min(...cursors.map(({ nextMs }) => nextMs));
  }

  /** Adds the latest value of each series that has one up to `untilMs`. */
  report(untilMs: number, out: ReportsBuilder): void {
    const { id, name, attitudes, colors } = this.boot;
    let isHeard = this.#reportPositions(untilMs, out);
    if (this.#attitudes.moveTo(untilMs)) {
      const { row } = this.#attitudes;
      out.attitudes.ids.push(id);
      out.attitudes.values.push(attitudes.rollDeg[row], attitudes.pitchDeg[row], attitudes.yawDeg[row]);
      isHeard = true;
    }
    if (this.#colors.moveTo(untilMs)) {
      const { row } = this.#colors;
      out.colors.ids.push(id);
      out.colors.values.push(colors.red[row], colors.green[row], colors.blue[row], FULL_BRIGHTNESS);
    }
    const isHeartbeat = isHeard && untilMs - this.#heartbeatAtMs >= HEARTBEAT_MS;
    if (isHeartbeat) this.#heartbeatAtMs = untilMs;
    if (isHeartbeat && name) out.names.push([id, name]);
    if (this.#reportTelemetry(untilMs, isHeartbeat, out.samples) || isHeard) out.heardIds.push(id);
  }

  #reportPositions(untilMs: number, { positions }: ReportsBuilder): boolean {
    const before = positions.ids.length;
    for (let at = this.tracks.length; at-- > 0; ) {
      const cursor = this.tracks[at];
      if (!cursor.moveTo(untilMs)) continue;
      const { row } = cursor;
      const { kind, columns } = this.boot.tracks[at];
      positions.ids.push(this.boot.id);
      positions.kinds.push(kind);
      positions.timesMs.push(cursor.timeMs(row));
      positions.values.push(
        columns[0][row],
        columns[1][row],
        columns[2][row],
        columns[3]?.[row] ?? Number.NaN,
        Number.NaN,
      );
    }
    return positions.ids.length > before;
  }

  #reportTelemetry(untilMs: number, isHeartbeat: boolean, samples: SampleLog): boolean {
    const { id } = this.boot;
    let [hasNews, hasFixNews] = [false, false];
    let [fix, accuracyM] = [Number.NaN, Number.NaN];
    for (const { name, values, isHeld, cursor } of this.#rows) {
      const firstNew = cursor.row + 1;
      const isNew = cursor.nextMs <= untilMs && cursor.moveTo(untilMs);
      if (cursor.row < 0) continue;
      hasNews ||= isNew;
      // A state that lasted less than a step is still an event.
      if (isHeld) for (let row = firstNew; row < cursor.row; row++) samples.add(name, id, values[row]);
      if (name === "gpsFix" || name === "verticalAccuracyM") {
        hasFixNews ||= isNew;
        if (name === "gpsFix") fix = values[cursor.row];
        else accuracyM = values[cursor.row];
      } else if (isNew || (isHeld && isHeartbeat)) samples.add(name, id, values[cursor.row]);
    }
    // A `Fleet` takes these two in pairs.
    if (hasFixNews) {
      samples.add("gpsFix", id, fix);
      samples.add("verticalAccuracyM", id, accuracyM);
    }
    return hasNews;
  }
}
