import type { StageProjection } from "#core/geo/stage-projection.ts";
import {
  AUTHORISATIONS,
  COPTER_MODES,
  type DroneReport,
  type GpsQuality,
  SENSORS,
  SEVERITIES,
  SHOW_STAGES,
  type StatusText,
  SYSTEM_STATES,
} from "#formats/mavlink/writing/drone-report.ts";
import type { FrameSource } from "#formats/mavlink/writing/frame-writer.ts";
import { FAULT_BITS, type FaultName, faultsIn, PRE_ARM_FAULTS } from "./faults.ts";
import { Flight, type Moment, type Point } from "./flight.ts";

const GPS = {
  none: { fix: 1, satellites: 0, hdop: 99.99, vdop: 99.99, horizontalAccuracyM: 0, verticalAccuracyM: 0 },
  plain: { fix: 3, satellites: 14, hdop: 0.9, vdop: 1.4, horizontalAccuracyM: 1.2, verticalAccuracyM: 2 },
  rtkFloat: { fix: 5, satellites: 24, hdop: 0.6, vdop: 0.9, horizontalAccuracyM: 0.2, verticalAccuracyM: 0.3 },
  rtkFixed: { fix: 6, satellites: 24, hdop: 0.6, vdop: 0.9, horizontalAccuracyM: 0.02, verticalAccuracyM: 0.03 },
} satisfies Record<string, GpsQuality>;
/** How long each fix outlasts the corrections. */
const RTK_HOLDS_S = { fixed: 10, float: 60 };
const CORRECTIONS_IN_5_S = 25;

const CELLS = 3;
const CHARGES = {
  full: { percent: 98, cellV: 4.18 },
  /** What any show leaves of a healthy battery, at the least. */
  flown: { percent: 55, cellV: 3.8 },
  low: { percent: 18, cellV: 3.55 },
  critical: { percent: 9, cellV: 3.35 },
};
const SHORTEST_ENDURANCE_S = 600;

/** It was switched on this long before the fleet's first step. */
const UPTIME_S = 300;
const BOOT_S = 3;
const PRE_ARM_REPEAT_S = 30;
/** The firmware's own limit. */
const MOST_POSITION_ERROR_M = 3;
const WRONG_HEADING_DEG = 90;
const GREETING = { severity: SEVERITIES.info, text: "Training fleet: this is not a real aircraft" };

const STAGE_OF_PHASE = {
  parked: SHOW_STAGES.waiting,
  armed: SHOW_STAGES.waiting,
  takingOff: SHOW_STAGES.takingOff,
  performing: SHOW_STAGES.performing,
  landing: SHOW_STAGES.landing,
  aborting: SHOW_STAGES.off,
  falling: SHOW_STAGES.waiting,
  landed: SHOW_STAGES.landed,
};

/** What the show asks of one aircraft at one moment. */
export interface Plan extends Point {
  headingDeg: number;
  /** 0xRRGGBB. */
  color: number;
}

/** One simulated show drone: what it reports, given its flight and its faults. */
export class Aircraft implements FrameSource {
  readonly id: number;
  readonly flight: Flight;
  sequence = 0;
  /** What it has yet to say. Whoever sends them empties the list. */
  readonly texts: StatusText[] = [GREETING];
  readonly #parkedHeadingDeg: number;
  #headingDeg: number;
  #color = 0;
  #faults = 0;
  #failedSensors = 0;
  #bootCount = 1;
  #bootedAtS = -UPTIME_S;
  #rtkStoppedAtS = 0;
  #preArmToldAtS = 0;

  constructor(id: number, first: Plan, groundM: number) {
    this.id = id;
    this.flight = new Flight({ northM: first.northM, eastM: first.eastM, upM: first.upM }, groundM);
    this.#parkedHeadingDeg = first.headingDeg;
    this.#headingDeg = first.headingDeg;
  }

  has(fault: FaultName): boolean {
    return (this.#faults & FAULT_BITS[fault]) !== 0;
  }

  advance(moment: Moment, plan: Plan, faults: number): void {
    const { flight } = this;
    const { timeS, clockS } = moment;
    flight.advance(moment, plan, faults);
    if (faults !== this.#faults) this.#changeFaults(faults, timeS);
    if (this.#failsPreArm && timeS - this.#preArmToldAtS >= PRE_ARM_REPEAT_S) this.#tellPreArm(timeS);

    const isInShow = flight.isArmed && !flight.hasAborted;
    if (isInShow) this.#headingDeg = plan.headingDeg;
    else if (flight.phase === "parked") this.#headingDeg = this.#parkedHeadingDeg;
    const hasStarted = clockS > 0;
    this.#color = isInShow || !hasStarted || this.has("lights-only") ? plan.color : 0;
  }

  report(moment: Moment, earth: StageProjection, startUnixMs: number): DroneReport {
    const { position, velocityMps, home, isArmed, isFlying, hasAborted, offsetM } = this.flight;
    const { percent, cellV } = this.#charge(moment);
    const usualState = isFlying ? SYSTEM_STATES.active : SYSTEM_STATES.standby;
    const scope = this.has("lights-only") ? AUTHORISATIONS.lights : AUTHORISATIONS.live;
    return {
      bootMs: Math.round((moment.timeS - this.#bootedAtS) * 1000),
      bootCount: this.#bootCount,
      isArmed,
      mode: hasAborted ? COPTER_MODES.land : COPTER_MODES.show,
      systemState: this.has("failsafe") ? SYSTEM_STATES.critical : usualState,
      failedSensors: this.#failedSensors | (this.#failsPreArm ? SENSORS.preArm : 0),
      batteryPercent: percent,
      batteryVoltageV: cellV * CELLS,
      latitude: earth.latitude(position.northM),
      longitude: earth.longitude(position.eastM),
      altitudeM: earth.anchor.altitudeM + position.upM,
      aboveHomeM: position.upM - home.upM,
      northMps: velocityMps.north,
      eastMps: velocityMps.east,
      upMps: velocityMps.up,
      headingDeg: (this.#headingDeg + (this.has("wrong-heading") ? WRONG_HEADING_DEG : 0)) % 360,
      gps: this.#gps(moment),
      corrections: this.has("no-rtk") ? 0 : CORRECTIONS_IN_5_S,
      stage: this.#stage(moment),
      authorisation: this.has("unauthorised") ? AUTHORISATIONS.none : scope,
      startUnixMs,
      showClockS: moment.clockS,
      hasShow: !this.has("no-show"),
      hasOrigin: !this.has("no-origin"),
      hasGeofence: !this.has("no-fence"),
      isFenceBreached: this.has("fence-breach"),
      isOffPosition: offsetM > MOST_POSITION_ERROR_M,
      color: this.#color,
    };
  }

  /** An armed ArduPilot reports its pre-arm checks as passed. */
  get #failsPreArm(): boolean {
    return (this.#faults & PRE_ARM_FAULTS) !== 0 && !this.flight.isArmed;
  }

  #changeFaults(faults: number, timeS: number): void {
    const begun = faults & ~this.#faults;
    this.#faults = faults;
    this.#failedSensors = faultsIn(faults).reduce((bits, { sensor = 0 }) => bits | sensor, 0);
    if (begun & FAULT_BITS["no-rtk"]) this.#rtkStoppedAtS = timeS;
    if (begun & FAULT_BITS.reboot) {
      this.#bootCount++;
      this.#bootedAtS = timeS;
    }
    const tellsPreArm = (begun & PRE_ARM_FAULTS) !== 0 && this.#failsPreArm;
    if (tellsPreArm) this.#tellPreArm(timeS);
    for (const { says } of faultsIn(tellsPreArm ? begun & ~PRE_ARM_FAULTS : begun)) if (says) this.texts.push(says);
  }

  #tellPreArm(timeS: number): void {
    this.#preArmToldAtS = timeS;
    for (const { preArm } of faultsIn(this.#faults & PRE_ARM_FAULTS)) {
      this.texts.push({ severity: SEVERITIES.critical, text: `PreArm: ${preArm}` });
    }
  }

  #stage({ timeS, clockS, showDurationS }: Moment): number {
    const { phase, hasAborted } = this.flight;
    if (timeS - this.#bootedAtS < BOOT_S) return SHOW_STAGES.starting;
    if (this.has("error")) return SHOW_STAGES.error;
    if (hasAborted) return SHOW_STAGES.off;
    const playsLights = phase === "parked" && this.has("lights-only") && clockS >= 0 && clockS <= showDurationS;
    return playsLights ? SHOW_STAGES.lightTest : STAGE_OF_PHASE[phase];
  }

  #gps({ timeS }: Moment): GpsQuality {
    if (this.has("no-gps")) return GPS.none;
    const uncorrectedS = this.has("no-rtk") ? timeS - this.#rtkStoppedAtS : 0;
    if (this.has("gps-3d") || uncorrectedS >= RTK_HOLDS_S.float) return GPS.plain;
    return uncorrectedS >= RTK_HOLDS_S.fixed ? GPS.rtkFloat : GPS.rtkFixed;
  }

  #charge({ showDurationS }: Moment): { percent: number; cellV: number } {
    if (this.has("critical-battery")) return CHARGES.critical;
    if (this.has("low-battery")) return CHARGES.low;
    const { full, flown } = CHARGES;
    const used = Math.min(1, this.flight.flownS / Math.max(showDurationS, SHORTEST_ENDURANCE_S));
    return {
      percent: full.percent + (flown.percent - full.percent) * used,
      cellV: full.cellV + (flown.cellV - full.cellV) * used,
    };
  }
}
