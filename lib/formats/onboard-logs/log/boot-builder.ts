// Collects one boot's values, whichever autopilot logged them, and leaves out those that cannot be.
import { onboardLogMessages as notes } from "#contract/messages/onboard-logs.ts";
import { TELEMETRY, type TelemetryField, type TelemetryName } from "#contract/telemetry/fields.ts";
import { MAX_TEXT_LENGTH, type TextSeverity } from "#contract/telemetry/texts.ts";
import type { CodedMessage } from "#core/errors/coded-message.ts";
import { isPlausibleDate } from "./gps-time.ts";
import { type LogBoot, type LogMessage, type OnboardLog, POSITION_GAP_MS } from "./onboard-log.ts";
import { SeriesBuilder } from "./series-builder.ts";
import { TrackBuilder } from "./track-builder.ts";

const REPEAT_MS = 1000;
const MOST_MESSAGES = 10_000;
/** Of any row that is a float: volts, metres, ratios and m/s². */
const MOST_READING = 10_000;
const MOST_SYSTEM_ID = 65_535;
/** A GPS time further than this from the log's usual one is damaged, or was given before the receiver knew. */
const STRAY_UTC_MS = 10_000;
const CERTAIN_UTC_MS = 1000;

export type LogContent = Omit<OnboardLog, "format">;

export class BootBuilder {
  readonly facts: Pick<LogBoot, "vehicle" | "firmware" | "hardware" | "showStartMs" | "showPlacement"> = {
    vehicle: null,
    firmware: null,
    hardware: null,
    showStartMs: null,
    showPlacement: null,
  };
  readonly positions = new TrackBuilder();
  readonly gpsPositions = new TrackBuilder();
  readonly localPositions = new SeriesBuilder("northM", "eastM", "upM");
  readonly deviations = new SeriesBuilder("horizontalM", "verticalM");
  readonly batteryUse = new SeriesBuilder("currentA", "usedMah");

  readonly #attitudes = new SeriesBuilder("rollDeg", "pitchDeg", "yawDeg");
  readonly #colors = new SeriesBuilder("red", "green", "blue");
  readonly #rows = new Map<TelemetryName, { field: TelemetryField; most: number; series: SeriesBuilder<"values"> }>();
  readonly #utcOffsetsMs: number[] = [];
  readonly #messages: LogMessage[] = [];
  #messagesLeftOut = 0;
  #systemId: number | null = null;

  setSystemId(id: number): void {
    if (Number.isInteger(id) && id > 0 && id <= MOST_SYSTEM_ID) this.#systemId = id;
  }

  addUtc(timeMs: number, unixMs: number): void {
    if (isPlausibleDate(unixMs)) this.#utcOffsetsMs.push(unixMs - timeMs);
  }

  addAttitude(timeMs: number, rollDeg: number, pitchDeg: number, yawDeg: number): void {
    if (!(Math.abs(rollDeg) <= 360 && Math.abs(pitchDeg) <= 360 && Math.abs(yawDeg) <= 360)) return;
    this.#attitudes.add(timeMs, rollDeg, pitchDeg, (yawDeg + 360) % 360);
  }

  addColor(timeMs: number, red: number, green: number, blue: number): void {
    const colors = this.#colors;
    if (red === colors.last(0) && green === colors.last(1) && blue === colors.last(2)) return;
    if (!Number.isNaN(red + green + blue)) colors.add(timeMs, red, green, blue);
  }

  /** The row's latest value, or NaN if it has none. */
  last(name: TelemetryName): number {
    return this.#rows.get(name)?.series.last() ?? Number.NaN;
  }

  /** NaN, or a value that the row cannot hold, is stored as unknown. */
  add(name: TelemetryName, timeMs: number, value: number): void {
    let row = this.#rows.get(name);
    if (!row) {
      row = { field: TELEMETRY[name], most: mostOf(TELEMETRY[name]), series: new SeriesBuilder("values") };
      this.#rows.set(name, row);
    }
    const { field, most, series } = row;
    const isKnown = value <= most && value >= (field.type === Int16Array ? -most : 0);
    if (!isKnown && series.length === 0) return;
    const stored = isKnown ? value : field.unknown;
    if (!(Object.is(stored, series.last()) && timeMs - series.lastTimeMs < REPEAT_MS)) series.add(timeMs, stored);
  }

  /** The test ratios, of which NaN is one that is not in use. */
  addEstimator(timeMs: number, ratios: [velocity: number, position: number, height: number, compass: number]): void {
    let worst = 0;
    for (let at = 1; at < ratios.length; at++)
      if (ratios[at] > ratios[worst] || Number.isNaN(ratios[worst])) worst = at;
    this.add("estimatorRatio", timeMs, ratios[worst]);
    this.add("estimatorWorst", timeMs, Number.isNaN(ratios[worst]) ? Number.NaN : worst);
  }

  addText(timeMs: number, severity: TextSeverity, written: string): void {
    const whole = written.trim();
    const text = whole.length > MAX_TEXT_LENGTH ? `${whole.slice(0, MAX_TEXT_LENGTH - 1)}…` : whole;
    if (text) this.#addMessage({ timeMs, kind: "text", severity, text });
  }

  addCoded(timeMs: number, kind: LogMessage["kind"], severity: TextSeverity, coded: CodedMessage): void {
    this.#addMessage({ timeMs, kind, severity, text: coded.detail, coded });
  }

  #addMessage(message: LogMessage): void {
    if (this.#messages.length < MOST_MESSAGES) this.#messages.push(message);
    else this.#messagesLeftOut++;
  }

  /** A boot that does not name its aircraft is of the same one as the boot `before` it. */
  finish(before: LogBoot | undefined, note: (message: CodedMessage) => void): LogBoot {
    const [estimated, gpsPositions] = [this.positions.finish(), this.gpsPositions.finish()];
    const telemetry = [...this.#rows]
      .filter(([, { series }]) => series.length > 0)
      .map(([name, { field, series }]) => [name, series.finish(field.type)]);
    const boot: LogBoot = {
      ...this.facts,
      systemId: this.#systemId ?? before?.systemId ?? null,
      utcOffsetMs: this.#utcOffsetMs(note),
      positions: estimated.timeMs.length > 0 ? estimated : gpsPositions,
      gpsPositions,
      localPositions: this.localPositions.finish(Float32Array),
      attitudes: this.#attitudes.finish(Float32Array),
      colors: this.#colors.finish(Uint8Array),
      deviations: this.deviations.finish(Float32Array),
      batteryUse: this.batteryUse.finish(Float32Array),
      telemetry: Object.fromEntries(telemetry),
      messages: this.#messages.sort((a, b) => a.timeMs - b.timeMs),
    };
    const strays = this.positions.strays + this.gpsPositions.strays;
    if (strays > 0) note(notes.onboardStrayPositions({ count: strays }));
    if (this.#messagesLeftOut > 0)
      note(notes.onboardTooManyMessages({ count: this.#messagesLeftOut, most: MOST_MESSAGES }));
    if (boot.systemId === null) note(notes.onboardNoSystemId());
    noteGaps(boot.positions.timeMs, note);
    return boot;
  }

  /** By the first GPS time that is not stray, as the makers' own tools have it. */
  #utcOffsetMs(note: (message: CodedMessage) => void): number | null {
    const sorted = Float64Array.from(this.#utcOffsetsMs).sort();
    const quantile = (share: number): number => sorted[Math.floor(share * sorted.length)];
    const offsetMs = this.#utcOffsetsMs.find((each) => Math.abs(each - quantile(0.5)) <= STRAY_UTC_MS);
    if (offsetMs === undefined) {
      note(notes.onboardNoUtc());
      return null;
    }
    const doubtMs = Math.max(offsetMs - quantile(0.1), quantile(0.9) - offsetMs);
    if (doubtMs > CERTAIN_UTC_MS) note(notes.onboardUtcUncertain({ seconds: Math.round(doubtMs / 1000) }));
    return offsetMs;
  }
}

function mostOf({ type, unit, unknown }: TelemetryField): number {
  if (unit === "%") return 100;
  return type === Float32Array ? MOST_READING : Math.abs(unknown) - 1;
}

function noteGaps(timeMs: Float64Array, note: (message: CodedMessage) => void): void {
  let [count, longestMs] = [0, 0];
  for (let row = 1; row < timeMs.length; row++) {
    const stepMs = timeMs[row] - timeMs[row - 1];
    if (stepMs > POSITION_GAP_MS) [count, longestMs] = [count + 1, Math.max(longestMs, stepMs)];
  }
  if (count > 0) note(notes.onboardGaps({ count, longestS: Math.round(longestMs / 1000) }));
  if (timeMs.length === 0) note(notes.onboardNoPositions());
}

/** `damage` is what the file's reader has to say. Boots that have the same to say, say it once. */
export function finishLog(builders: BootBuilder[], strayTimes: number, damage: CodedMessage[]): LogContent {
  const said = [...damage];
  const boots: LogBoot[] = [];
  for (const builder of builders) boots.push(builder.finish(boots.at(-1), (note) => said.push(note)));
  if (strayTimes > 0) said.push(notes.onboardStrayTimes({ count: strayTimes }));
  if (boots.length > 1) said.push(notes.onboardBoots({ count: boots.length }));
  if (boots.length === 0) said.push(notes.onboardEmpty());
  return { boots, notes: [...new Map(said.map((note) => [note.detail, note])).values()] };
}
