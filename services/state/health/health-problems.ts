import { REASON_CODES, REASONS, type ReasonCode } from "#contract/health/reasons.ts";
import type { ProblemBoard } from "#contract/problems/board.ts";
import type { ProblemCode } from "#contract/problems/catalog.ts";
import type { healthProblems } from "#contract/problems/health-problems.ts";
import { formatIdRanges } from "#core/drones/id-ranges.ts";
import { REASON, ReasonSet } from "./reason-set.ts";

const MOST_NAMED_IDS = 12;

/** The reasons that raise each alarm in flight. */
const ALARMS = {
  batteryCriticalInFlight: ["batteryCritical"],
  failsafeInFlight: ["failsafe"],
  errorStageInFlight: ["errorStage"],
  rebootedInFlight: ["rebootedInFlight"],
  unplannedLanding: ["unplannedLanding"],
  gpsLost: ["noFix", "gpsFault"],
  // biome-ignore format: a list of words
  faultInFlight: [
    "crashed", "fenceBreached", "batteryFault", "compassFault", "gyroscopeFault", "accelerometerFault", "barometerFault",
    "motorFault", "sensorFault", "estimatorFault", "vibrationSevere", "otherError",
  ],
} satisfies Partial<Record<ProblemCode, ReasonCode[]>>;
type AlarmCode = keyof typeof ALARMS;

const TROUBLES = REASON_CODES.filter((code) => REASONS[code].severity !== "info");
const troublesBut = (...codes: ReasonCode[]): ReasonSet =>
  ReasonSet.of(TROUBLES.filter((code) => !codes.includes(code)));
const NOT_FIT = troublesBut();
/** Corrections that stop spoil the fix, and `rtkStopped` names that cause once for the whole fleet. */
const NOT_FIT_BESIDES_RTK = troublesBut("rtkStopped", "poorFix");
/** The others are for the crew to mend before take-off. */
const WARNS_IN_FLIGHT = ReasonSet.of([
  "batteryLow",
  "fenceWarning",
  "offCourse",
  "notInShowMode",
  "estimatorWarning",
  "vibrationHigh",
  "signalWeak",
  "signalBad",
  "rcLost",
  "otherWarning",
]);

class Alarm {
  readonly code: AlarmCode;
  readonly causes: ReasonSet;
  /** Those that have its cause now, and those that had it and wait for an operator to see that. */
  readonly active = new Set<number>();
  held = new Set<number>();

  constructor(code: AlarmCode) {
    this.code = code;
    this.causes = ReasonSet.of(ALARMS[code]);
  }
}

/** The aircraft that each alarm names, and `gpsWasLost`. One that names none is left out. */
export type StandingAlarms = Partial<Record<string, number[]>>;

export type Board = Pick<ProblemBoard, "report" | "list">;

/** Turns the fleet's reasons into problems. In each pass: `begin`, `take` for each aircraft by ascending id, `report`. */
export class HealthProblems {
  readonly #board: Board;
  readonly #alarms = Object.keys(ALARMS).map((code) => new Alarm(code as AlarmCode));
  readonly #reboots = this.#alarm("rebootedInFlight");
  readonly #landings = this.#alarm("unplannedLanding");
  readonly #lostFixes = this.#alarm("gpsLost");
  /** Those that `gpsLost` names, and those that it stopped naming before an operator had seen it. */
  #unfixed = new Set<number>();
  #unseenUnfixed = new Set<number>();
  #isGpsLostSeen = false;
  #isAnyHeld = false;
  #notFit: number[] = [];
  #warned: number[] = [];
  #uncorrected: number[] = [];

  constructor(board: Board) {
    this.#board = board;
  }

  begin(): void {
    const seen = this.#board.list().flatMap(({ code, acknowledged }) => (acknowledged ? [code] : []));
    for (const { code, active, held } of this.#alarms) {
      if (seen.includes(code)) for (const id of held) if (!active.has(id)) held.delete(id);
      active.clear();
    }
    this.#isAnyHeld = this.#alarms.some(({ held }) => held.size > 0);
    this.#isGpsLostSeen = seen.includes("gpsLost");
    if (seen.includes("gpsWasLost")) this.#unseenUnfixed.clear();
    this.#notFit = [];
    this.#warned = [];
    this.#uncorrected = [];
  }

  /** Adds to `reasons` the events whose alarms still name it, so that a fallen aircraft does not pass for ready. */
  take(id: number, reasons: ReasonSet, isInFlight: boolean, isLost: boolean): void {
    if (isInFlight && reasons.key !== 0) {
      for (const { causes, active, held } of this.#alarms) {
        if (!reasons.hasAny(causes)) continue;
        active.add(id);
        held.add(id);
      }
    }
    // This alarm says that an aircraft is not where it is drawn, which ends with its next fix.
    if (this.#lostFixes.held.size > 0 && !reasons.hasAny(this.#lostFixes.causes)) this.#lostFixes.held.delete(id);
    if (this.#reboots.held.has(id)) reasons.add(REASON.rebootedInFlight);
    if (this.#landings.held.has(id)) reasons.add(REASON.unplannedLanding);
    if (!isInFlight && this.#isAnyHeld && !reasons.hasAny(NOT_FIT) && this.#isHeld(id)) reasons.add(REASON.alarmStands);
    if (isLost || reasons.key === 0) return;

    const isUncorrected = reasons.has(REASON.rtkStopped);
    if (isUncorrected) this.#uncorrected.push(id);
    if (!reasons.hasAny(isInFlight ? WARNS_IN_FLIGHT : isUncorrected ? NOT_FIT_BESIDES_RTK : NOT_FIT)) return;
    if (!this.#isHeld(id)) (isInFlight ? this.#warned : this.#notFit).push(id);
  }

  /** `unplaced` are airborne without a fix to draw them by, which a 2D fix is not. */
  report(unplaced: Iterable<number>): void {
    const unfixed = new Set([...this.#lostFixes.held, ...unplaced]);
    if (!this.#isGpsLostSeen) for (const id of this.#unfixed) this.#unseenUnfixed.add(id);
    for (const id of unfixed) this.#unseenUnfixed.delete(id);
    this.#unfixed = unfixed;
    for (const { code, held } of this.#alarms) {
      this.#report(code, Uint16Array.from(code === "gpsLost" ? unfixed : held).sort());
    }
    this.#report("gpsWasLost", Uint16Array.from(this.#unseenUnfixed).sort());
    this.#report("aircraftNotFit", Uint16Array.from(this.#notFit));
    this.#report("warningInFlight", Uint16Array.from(this.#warned));
    this.#report("rtkStopped", Uint16Array.from(this.#uncorrected));
  }

  forget(id: number): void {
    for (const { held } of this.#alarms) held.delete(id);
    this.#unfixed.delete(id);
    this.#unseenUnfixed.delete(id);
  }

  /** A lost fix is listed as one that was lost: after a restart, the aircraft's next report tells whether it still is. */
  get standing(): StandingAlarms {
    const standing: StandingAlarms = {};
    for (const { code, held } of this.#alarms) if (held.size > 0 && code !== "gpsLost") standing[code] = [...held];
    const unseen = [...this.#unseenUnfixed, ...(this.#isGpsLostSeen ? [] : this.#unfixed)];
    if (unseen.length > 0) standing.gpsWasLost = unseen;
    return standing;
  }

  /** Replaces all alarms, whether or not their aircraft have been heard. */
  restore(standing: StandingAlarms): void {
    for (const alarm of this.#alarms) alarm.held = new Set(standing[alarm.code]);
    this.#unfixed.clear();
    this.#unseenUnfixed = new Set(standing.gpsWasLost);
  }

  #isHeld(id: number): boolean {
    return this.#alarms.some(({ held }) => held.has(id));
  }

  #report(code: keyof typeof healthProblems, droneIds: Uint16Array): void {
    const ids = formatIdRanges(droneIds.subarray(0, MOST_NAMED_IDS)) + (droneIds.length > MOST_NAMED_IDS ? "…" : "");
    this.#board.report(code, { count: droneIds.length, droneIds, params: { ids } });
  }

  #alarm(code: AlarmCode): Alarm {
    return this.#alarms[Object.keys(ALARMS).indexOf(code)];
  }
}
