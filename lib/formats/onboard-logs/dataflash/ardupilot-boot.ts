// What ArduPilot logs as changes, and what can be understood only once the whole boot has been read.
import { onboardRecordMessages as words } from "#contract/messages/onboard-logs.ts";
import { codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY, type TelemetryName } from "#contract/telemetry/fields.ts";
import type { FlightMode } from "#contract/telemetry/flight-fields.ts";
import { COPTER_MODES } from "#formats/mavlink/heartbeat.ts";
import { BootBuilder } from "../log/boot-builder.ts";
import type { ShowPlacement } from "../log/onboard-log.ts";

const MODE = codesOf(TELEMETRY.flightMode);
const LANDED = codesOf(TELEMETRY.landedState);
const EVENT = { armed: 10, disarmed: 11, autoArmed: 15, landed: 18, leftGround: 28 };
/** GPS lost, parachute released and emergency motor stop. */
const ALARMING_EVENTS = new Set([19, 51, 54]);
const SUBSYSTEM = { fence: 9, modeRefused: 10, crash: 12, estimatorSwitched: 24 };
const FAILSAFE_SUBSYSTEMS = new Set([5, 6, 7, 8, 17, 26, 29, 31]);
/** Failsafes, a GPS glitch, the fence and a crash. */
const ALARMING_MODE_REASONS = new Set([3, 4, 5, 6, 7, 10, 19, 25]);
const BANNER = /^(\S*(?:Copter|Plane|Rover|Sub|Blimp|Tracker)) V(\d\S*)/;
const UNSET_ALTITUDE_MM = -10_000_000;

const spelling = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");
const MODES_BY_SPELLING = new Map(TELEMETRY.flightMode.values.map((mode) => [spelling(mode), mode]));
MODES_BY_SPELLING.set("droneshow", "Show");

interface ModeRecord {
  timeMs: number;
  number: number;
  /** Only a text log has it. */
  name: string;
  reason: number;
}

export class ArduPilotBoot {
  readonly log = new BootBuilder();
  readonly parameters = new Map<string, number>();
  readonly modes: ModeRecord[] = [];
  /** By accelerometer. */
  readonly clipCounts = new Map<number, number>();
  /** The GPS receiver that is in use. */
  receiver = 0;
  /** Its home's altitude as that receiver reads it. NaN if the log does not tell. */
  gpsHomeM: number | undefined;
  /** Whether it runs the show firmware, which is a copter's. */
  hasShow = false;

  readonly #startMs: number;
  readonly #failsafes = new Set<number>();

  constructor(startMs: number) {
    this.#startMs = startMs;
  }

  readBanner(text: string): void {
    const banner = BANNER.exec(text);
    if (banner) [, this.log.facts.vehicle, this.log.facts.firmware] = banner;
  }

  setArmed(timeMs: number, isArmed: boolean): void {
    this.#change("armed", timeMs, Number(!isArmed), Number(isArmed));
  }

  addEvent(timeMs: number, event: number): void {
    if (Number.isNaN(event)) return;
    if (event === EVENT.armed || event === EVENT.disarmed) this.setArmed(timeMs, event === EVENT.armed);
    // Logging usually starts at arming, too late for its record.
    if (event === EVENT.autoArmed || event === EVENT.leftGround) this.#wasAtStart("armed", 1);
    if (event === EVENT.leftGround) this.#change("landedState", timeMs, LANDED.onGround, LANDED.inAir);
    if (event === EVENT.landed) this.log.add("landedState", timeMs, LANDED.onGround);
    this.log.addCoded(timeMs, "event", ALARMING_EVENTS.has(event) ? "critical" : "info", words.onboardEvent({ event }));
  }

  addError(timeMs: number, number: number, error: number): void {
    const { log } = this;
    if (Number.isNaN(number + error)) return;
    const isFailsafe = FAILSAFE_SUBSYSTEMS.has(number);
    if (isFailsafe) {
      this.#failsafes[error === 0 ? "delete" : "add"](number);
      log.add("failsafe", timeMs, Number(this.#failsafes.size > 0));
    }
    if (number === SUBSYSTEM.fence) log.add("fenceBreached", timeMs, Number(error !== 0));
    const subsystem = words.onboardSubsystem({ subsystem: number });
    if (number === SUBSYSTEM.modeRefused) {
      log.addCoded(timeMs, "error", "warning", words.onboardModeRefused({ mode: error }));
    } else if (number === SUBSYSTEM.estimatorSwitched) {
      log.addCoded(timeMs, "error", "warning", words.onboardEstimatorSwitched({ core: error }));
    } else if (error === 0) {
      log.addCoded(timeMs, "error", "notice", words.onboardErrorCleared({ subsystem }));
    } else {
      const severity = isFailsafe || number === SUBSYSTEM.crash ? "critical" : "error";
      log.addCoded(timeMs, "error", severity, words.onboardError({ subsystem, error }));
    }
  }

  finish(before: ArduPilotBoot | undefined): BootBuilder {
    const { facts } = this.log;
    facts.vehicle ??= before?.log.facts.vehicle ?? null;
    facts.firmware ??= before?.log.facts.firmware ?? null;
    facts.showPlacement = this.#showPlacement();
    this.log.setSystemId(this.parameters.get("MAV_SYSID") ?? this.parameters.get("SYSID_THISMAV") ?? Number.NaN);
    this.#addModes(facts.vehicle?.endsWith("Copter") ?? this.hasShow);
    return this.log;
  }

  /** A row's first change also tells what it was until then. */
  #change(name: TelemetryName, timeMs: number, from: number, to: number): void {
    if (timeMs > this.#startMs) this.#wasAtStart(name, from);
    this.log.add(name, timeMs, to);
  }

  #wasAtStart(name: TelemetryName, value: number): void {
    if (Number.isNaN(this.log.last(name))) this.log.add(name, this.#startMs, value);
  }

  /** Each vehicle numbers its modes differently, and the first mode may come before the vehicle's name. */
  #addModes(isCopter: boolean): void {
    let previous: string | undefined;
    for (const { timeMs, number, name, reason } of this.modes) {
      const known: FlightMode | undefined = (isCopter && COPTER_MODES[number]) || MODES_BY_SPELLING.get(spelling(name));
      const mode = known ?? (name || String(number));
      if (mode === previous) continue;
      previous = mode;
      this.log.add("flightMode", timeMs, MODE[known ?? "Other"]);
      const coded =
        reason > 0
          ? words.onboardModeBecause({ mode, reason: words.onboardModeReason({ reason }) })
          : words.onboardMode({ mode });
      this.log.addCoded(timeMs, "mode", ALARMING_MODE_REASONS.has(reason) ? "warning" : "info", coded);
    }
  }

  #showPlacement(): ShowPlacement | null {
    const get = (name: string): number => this.parameters.get(`SHOW_${name}`) ?? Number.NaN;
    const [latitudeDeg, longitudeDeg] = [get("ORIGIN_LAT") / 1e7, get("ORIGIN_LNG") / 1e7];
    if (!(Math.abs(latitudeDeg) <= 90 && Math.abs(longitudeDeg) <= 180) || (!latitudeDeg && !longitudeDeg)) return null;
    return {
      latitudeDeg,
      longitudeDeg,
      altitudeM: Math.abs(get("ORIGIN_AMSL")) < -UNSET_ALTITUDE_MM ? get("ORIGIN_AMSL") / 1000 : null,
      bearingDeg: get("ORIENTATION") >= 0 && get("ORIENTATION") <= 360 ? get("ORIENTATION") : null,
    };
  }
}
