import { codesOf } from "#contract/telemetry/field.ts";
import { TELEMETRY } from "#contract/telemetry/fields.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import type { LiveSwarm } from "../swarm/live-swarm.ts";
import { hasTakenOff } from "../swarm/taken-off.ts";
import { FLIGHT_CODES } from "./error-codes.ts";

const STAGE = codesOf(TELEMETRY.showStage);
const MODE = codesOf(TELEMETRY.flightMode);
const LANDED = codesOf(TELEMETRY.landedState);
const SYSTEM = codesOf(TELEMETRY.systemState);
const LANDING_MODES = new Set([
  MODE.Land,
  MODE.RTL,
  MODE["Smart RTL"],
  MODE["Auto RTL"],
  MODE.Return,
  MODE["Precision land"],
]);
const NO_CODES: readonly number[] = [];

/** A failing aircraft disarms first, and says why in a later message. */
const AFTER_FLIGHT_MS = 5000;
/** The time for that message, or for the one that says that the show has ended. */
const EXPLAIN_WITHIN_MS = 1500;
/** One that is silent for longer may have landed unheard. */
const SILENT_FLIGHT_MS = 60_000;
/** Motors that stop higher than this above home have stopped in the air. */
const ALOFT_M = 3;
/** The same during a planned landing, which may end on ground that is higher than home. */
const ALOFT_WHILE_LANDING_M = 10;
/** Since an older position, it may have landed unheard. */
const HEIGHT_HOLDS_MS = 2500;

interface Flight {
  startedAtMs: number;
  airborneAtMs: number;
  isShow: boolean;
  /** It has begun to land in a way that may be planned. */
  isEnding: boolean;
  hasLeftShow: boolean;
  /** A fault has been named that accounts for its coming down. */
  isExplained: boolean;
  /** When its motors stopped where they should not have. */
  stoppedAtMs: number | undefined;
  isDisarmed: boolean;
  /** Its motors stopped too high for any landing. */
  hasFallen: boolean;
}

/** Which aircraft fly or did a moment ago, and how each flight ends. */
export class FlightTracker {
  readonly #swarm: LiveSwarm;
  readonly #flights = new Array<Flight | undefined>(MAX_DRONES).fill(undefined);

  constructor(swarm: LiveSwarm) {
    this.#swarm = swarm;
  }

  /** Returns whether it is in flight. */
  update(id: number, nowMs: number): boolean {
    const { telemetry, status, heardAtMs } = this.#swarm.fleet.aircraft;
    const codes = status.errorCodes.get(id) ?? NO_CODES;
    const isDisarmed = telemetry.armed[id] === 0 || codes.includes(FLIGHT_CODES.parked);
    const isAirborne = !isDisarmed && nowMs - heardAtMs[id] < SILENT_FLIGHT_MS && this.#isAirborne(id, codes);
    if (isAirborne && (this.#flights[id]?.isDisarmed ?? true)) this.#flights[id] = newFlight(nowMs);
    const flight = this.#flights[id];
    if (!flight) return false;
    if (isAirborne) flight.airborneAtMs = nowMs;
    const hasLanded = !isAirborne && telemetry.showStage[id] === STAGE.landed;
    if (hasLanded || nowMs - flight.airborneAtMs > AFTER_FLIGHT_MS) {
      this.forget(id);
      return false;
    }
    this.#followPlan(id, flight, codes);
    if (isDisarmed && !flight.isDisarmed) {
      flight.isDisarmed = true;
      const heightM = this.#heightM(id, nowMs);
      flight.hasFallen = heightM > ALOFT_WHILE_LANDING_M;
      if (flight.isShow || heightM > ALOFT_M) flight.stoppedAtMs = nowMs;
    }
    return true;
  }

  hasRebooted(id: number): boolean {
    const flight = this.#flights[id];
    return flight !== undefined && this.#swarm.fleet.aircraft.status.rebootedAtMs[id] > flight.startedAtMs;
  }

  /** It has left its show in mid-flight for a mode that does not land, as when the pilot takes it over. */
  isTakenOver(id: number): boolean {
    const flight = this.#flights[id];
    if (!flight?.isShow || flight.isEnding || flight.hasLeftShow || flight.isDisarmed) return false;
    return this.#swarm.fleet.aircraft.telemetry.showStage[id] === STAGE.off;
  }

  /** `hasCause` says that another alarm now accounts for it. One cause is one alarm. */
  isLandingUnplanned(id: number, hasCause: boolean, nowMs: number): boolean {
    const flight = this.#flights[id];
    if (!flight) return false;
    flight.isExplained ||= hasCause;
    const isEarly = flight.hasFallen || !flight.isEnding;
    const hasStopped = isEarly && nowMs - (flight.stoppedAtMs ?? nowMs) > EXPLAIN_WITHIN_MS;
    return !flight.isExplained && (flight.hasLeftShow || hasStopped);
  }

  forget(id: number): void {
    this.#flights[id] = undefined;
  }

  #isAirborne(id: number, codes: readonly number[]): boolean {
    const { fleet } = this.#swarm;
    const { armed, systemState } = fleet.aircraft.telemetry;
    if (codes.includes(FLIGHT_CODES.landed) || codes.includes(FLIGHT_CODES.idling)) return false;
    const isUp = hasTakenOff(fleet.aircraft, id);
    if (isUp !== undefined) return isUp;
    // In doubt an armed aircraft flies, so that no alarm is missed.
    return armed[id] === 1 && (systemState[id] === SYSTEM.active || fleet.isAirborne(id));
  }

  /** A show's own return, hold and landing are stages of its mode. Outside a show, any landing may be the pilot's. */
  #followPlan(id: number, flight: Flight, codes: readonly number[]): void {
    const { telemetry } = this.#swarm.fleet.aircraft;
    const stage = telemetry.showStage[id];
    const mode = telemetry.flightMode[id];
    if (LANDING_MODES.has(mode)) {
      if (!flight.isShow) flight.isEnding = true;
      flight.hasLeftShow = !flight.isEnding;
      return;
    }
    const isPerforming = stage === STAGE.takingOff || stage === STAGE.performing;
    flight.isShow ||= isPerforming || mode === MODE.Show;
    flight.hasLeftShow = false;
    if (isPerforming) flight.isEnding = false;
    flight.isEnding ||=
      (stage >= STAGE.returning && stage <= STAGE.landed) ||
      (!isPerforming && telemetry.landedState[id] === LANDED.landing) ||
      codes.includes(FLIGHT_CODES.landing) ||
      codes.includes(FLIGHT_CODES.landed) ||
      codes.includes(FLIGHT_CODES.returning);
  }

  /** NaN if it is not known. */
  #heightM(id: number, nowMs: number): number {
    if (nowMs - this.#swarm.fleet.aircraft.placedAtMs[id] > HEIGHT_HOLDS_MS) return Number.NaN;
    const { relativeAltitudeM } = this.#swarm.fleet.aircraft.gpsOf(id);
    return Number.isNaN(relativeAltitudeM) ? this.#swarm.drones.positionCm(id, 2) / CM_PER_M : relativeAltitudeM;
  }
}

function newFlight(nowMs: number): Flight {
  return {
    startedAtMs: nowMs,
    airborneAtMs: nowMs,
    isShow: false,
    isEnding: false,
    hasLeftShow: false,
    isExplained: false,
    stoppedAtMs: undefined,
    isDisarmed: false,
    hasFallen: false,
  };
}
