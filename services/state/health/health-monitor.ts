import type { HealthGroup } from "#contract/health/fleet-health.ts";
import type { HealthThresholds } from "#contract/health/thresholds.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import { DroneStatus, PositionKind } from "#proto";
import type { LiveSwarm } from "../swarm/live-swarm.ts";
import { FlightTracker } from "./flight-tracker.ts";
import { type Board, HealthProblems, type StandingAlarms } from "./health-problems.ts";
import type { Judgement } from "./judgement.ts";
import { surveyPacks } from "./pack-survey.ts";
import { REASON, ReasonSet } from "./reason-set.ts";
import { judge } from "./rules.ts";

/** In place of a `ReasonSet`'s key. */
const NO_HEALTH = -1;
const LANDING_CAUSES = ReasonSet.of(["batteryCritical", "failsafe", "errorStage", "rebootedInFlight", "crashed"]);

/** Judges every real aircraft, whether or not a backend hides it. It knows no bus and no clock. */
export class HealthMonitor {
  readonly #swarm: LiveSwarm;
  readonly #flights: FlightTracker;
  readonly #problems: HealthProblems;
  /** Each aircraft's reasons, as the key of a `ReasonSet`. */
  readonly #keys = new Float64Array(MAX_DRONES).fill(NO_HEALTH);
  readonly #generations = new Uint32Array(MAX_DRONES);
  readonly #peaksV = new Float32Array(MAX_DRONES);
  #ids: Uint16Array = new Uint16Array();
  #thresholds: HealthThresholds | undefined;
  #reviewedAtMs = Number.NEGATIVE_INFINITY;

  constructor(swarm: LiveSwarm, board: Board) {
    this.#swarm = swarm;
    this.#flights = new FlightTracker(swarm);
    this.#problems = new HealthProblems(board);
  }

  /** Judges the fleet and reports its problems. Returns whether any aircraft's reasons have changed. */
  review(nowMs: number): boolean {
    const { fleet, settings } = this.#swarm;
    const { aircraft } = fleet;
    let hasChanged = this.#dropForgotten();
    this.#notePeaks();
    // A margin must not hold a reason that an operator's new threshold has ended.
    const hasMargins = this.#thresholds === settings.health;
    const [before, reasons] = [new ReasonSet(), new ReasonSet()];
    const judgement = {
      aircraft,
      thresholds: settings.health,
      nowMs,
      id: 0,
      isLost: false,
      isInFlight: false,
      peakV: 0,
      packs: surveyPacks(aircraft.ids, this.#peaksV, settings.health),
      before,
      reasons,
    };
    this.#problems.begin();
    this.#ids = aircraft.ids;
    for (const id of this.#ids) {
      this.#generations[id] = aircraft.generations[id];
      if (this.#keys[id] === NO_HEALTH && !this.#reportsHealth(id)) continue;
      before.key = hasMargins ? Math.max(0, this.#keys[id]) : 0;
      reasons.key = 0;
      judgement.id = id;
      this.#judge(judgement);
      hasChanged ||= reasons.key !== this.#keys[id];
      this.#keys[id] = reasons.key;
    }
    this.#problems.report(fleet.airborneWithoutFix());
    this.#thresholds = settings.health;
    this.#reviewedAtMs = nowMs;
    return hasChanged;
  }

  get alarms(): StandingAlarms {
    return this.#problems.standing;
  }

  set alarms(standing: StandingAlarms) {
    this.#problems.restore(standing);
  }

  /** As of the last review. `ids` ascend. */
  groups(ids = this.#ids): HealthGroup[] {
    const idsByKey = new Map<number, number[]>();
    for (const id of ids) {
      const key = this.#keys[id];
      if (key === NO_HEALTH) continue;
      const members = idsByKey.get(key);
      if (members) members.push(id);
      else idsByKey.set(key, [id]);
    }
    const reasons = new ReasonSet();
    return Array.from(idsByKey, ([key, members]) => {
      reasons.key = key;
      return { state: reasons.state, reasons: reasons.codes, ids: Uint16Array.from(members) };
    });
  }

  #judge(judgement: Judgement): void {
    const { id, nowMs, reasons } = judgement;
    const isLost = this.#swarm.drones.statuses[id] === DroneStatus.LOST;
    const isInFlight = this.#flights.update(id, nowMs);
    judgement.isLost = isLost;
    judgement.isInFlight = isInFlight;
    judgement.peakV = this.#peaksV[id];
    judge(judgement);
    if (this.#flights.isTakenOver(id)) reasons.add(REASON.notInShowMode);
    if (this.#flights.hasRebooted(id)) reasons.add(REASON.rebootedInFlight);
    if (this.#flights.isLandingUnplanned(id, reasons.hasAny(LANDING_CAUSES), nowMs))
      reasons.add(REASON.unplannedLanding);
    this.#problems.take(id, reasons, isInFlight, isLost);
  }

  #notePeaks(): void {
    const { ids, status, telemetry } = this.#swarm.fleet.aircraft;
    const { statuses } = this.#swarm.drones;
    for (const id of ids) {
      // Its battery may have been changed.
      if (statuses[id] === DroneStatus.LOST || status.rebootedAtMs[id] >= this.#reviewedAtMs) this.#peaksV[id] = 0;
      this.#peaksV[id] = Math.max(this.#peaksV[id], telemetry.batteryVoltageV[id] || 0);
    }
  }

  /** An aircraft that is known only by LDLink does not. */
  #reportsHealth(id: number): boolean {
    const { positionKinds, status } = this.#swarm.fleet.aircraft;
    const { armed, gpsFix, batteryPercent, batteryVoltageV, sensorFaults, showStage } = status.reportedAtMs;
    const atMs = Math.max(
      armed[id],
      gpsFix[id],
      batteryPercent[id],
      batteryVoltageV[id],
      sensorFaults[id],
      showStage[id],
    );
    return Number.isFinite(atMs) || status.errorCodes.has(id) || positionKinds[id] !== PositionKind.UNSPECIFIED;
  }

  /** Returns whether there were any. */
  #dropForgotten(): boolean {
    const { generations } = this.#swarm.fleet.aircraft;
    let hasDropped = false;
    for (const id of this.#ids) {
      if (generations[id] === this.#generations[id]) continue;
      hasDropped = true;
      this.#keys[id] = NO_HEALTH;
      this.#peaksV[id] = 0;
      this.#flights.forget(id);
      this.#problems.forget(id);
    }
    return hasDropped;
  }
}
