import { UserError } from "#core/errors/user-error.ts";
import { type GeoPoint, StageProjection } from "#core/geo/stage-projection.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { DroneWriter } from "#formats/mavlink/writing/drone-writer.ts";
import { HIGHEST_MAVLINK_ID } from "#formats/mavlink/writing/frame-writer.ts";
import type { Player, Poses } from "#model/swarm/player.ts";
import { Aircraft, type Plan } from "./aircraft.ts";
import type { Profile } from "./defaults.ts";
import type { FaultOrder } from "./fault-orders.ts";
import { FaultSchedule } from "./fault-schedule.ts";
import type { Moment } from "./flight.ts";

/** Call `step` this often, and every aircraft sends at its real rates. */
export const STEPS_PER_S = 10;
/** Nearer a pole, metres east are no longer a steady share of a degree. */
const MOST_LATITUDE = 89;

interface FleetOptions {
  /** The place on Earth of the show's 0, 0, 0. */
  origin: GeoPoint;
  /** The time of day at the fleet's time 0, in which its start time is reported. */
  epochUnixMs: number;
  profile?: Profile;
  /** The ground's height among the show's positions. */
  groundM?: number;
  /** The show clock at time 0: negative for a countdown. Unless given, the fleet waits with no start time. */
  clockS?: number | undefined;
  /** Whether aircraft share datagrams, as behind a router. If not, each has its own. */
  sharesDatagrams?: boolean;
}

/**
 * A fleet of show drones that flies a show and reports in MAVLink. It has no socket and no clock.
 *
 *     const fleet = await TrainingFleet.create(player, { origin, epochUnixMs, clockS: -30 });
 *     for (let step = 0; ; step++) await link.send(await fleet.step(step / STEPS_PER_S));
 */
export class TrainingFleet {
  readonly faults: FaultSchedule;
  readonly #player: Player;
  readonly #options: FleetOptions;
  readonly #earth: StageProjection;
  readonly #aircraft: Aircraft[];
  readonly #writer = new DroneWriter();
  readonly #plan: Plan = { northM: 0, eastM: 0, upM: 0, headingDeg: 0, color: 0 };
  #steps = 0;
  #timeS = 0;
  /** In the fleet's time; NaN while there is none. */
  #startS: number;
  #isNewStart = true;
  #sampled: { timeS: number; poses: Poses };

  /** Throws a `UserError` for a show that cannot be flown this way. */
  static async create(player: Player, options: FleetOptions): Promise<TrainingFleet> {
    const lastId = player.ids.at(-1) ?? 0;
    if (lastId > HIGHEST_MAVLINK_ID) {
      throw new UserError(
        `MAVLink has ids up to ${HIGHEST_MAVLINK_ID}, and this fleet's go to ${lastId}. Use lower ids.`,
      );
    }
    if (Math.abs(options.origin.latitude) > MOST_LATITUDE) {
      throw new UserError(`The origin is too near a pole. Give a latitude from -${MOST_LATITUDE} to ${MOST_LATITUDE}.`);
    }
    return new TrainingFleet(player, options, await player.sample(0));
  }

  private constructor(player: Player, options: FleetOptions, first: Poses) {
    const { origin, groundM = 0, clockS = Number.NaN } = options;
    this.faults = new FaultSchedule(player.ids);
    this.#player = player;
    this.#options = options;
    this.#earth = new StageProjection(origin);
    this.#aircraft = Array.from(player.ids, (id, row) => new Aircraft(id, this.#planOf(first, row), groundM));
    this.#startS = -clockS;
    this.#sampled = { timeS: 0, poses: first };
  }

  /** The show clock at the last step; NaN without a start time. */
  get clockS(): number {
    return this.#timeS - this.#startS;
  }

  get airborneCount(): number {
    return this.#aircraft.filter(({ flight }) => flight.isFlying || flight.phase === "falling").length;
  }

  addFault(order: FaultOrder): void {
    this.faults.add(order, this.#timeS);
  }

  /** Sets or moves the start. Aircraft that have flown are put back on their take-off points. */
  startIn(countdownS: number): void {
    const climbS = Math.ceil(this.#aircraft.reduce((most, { flight }) => Math.max(most, flight.climbS), 0));
    if (countdownS < climbS) {
      throw new UserError(`This show begins in the air, and the climb takes ${climbS} s. Start no sooner than that.`);
    }
    this.#setStart(this.#timeS + countdownS);
  }

  cancelStart(): void {
    this.#setStart(Number.NaN);
  }

  /** Moves the fleet on to `timeS`, and returns the datagrams of those aircraft whose turn it is. */
  async step(timeS: number): Promise<Uint8Array[]> {
    const showDurationS = this.#player.durationS;
    const showTimeS = Math.max(0, Math.min(timeS - this.#startS || 0, showDurationS));
    if (showTimeS !== this.#sampled.timeS) {
      this.#sampled = { timeS: showTimeS, poses: await this.#player.sample(showTimeS) };
    }
    const stepS = timeS - this.#timeS;
    this.#timeS = timeS;
    const moment = { timeS, stepS, clockS: this.clockS, isNewStart: this.#isNewStart, showDurationS };
    this.#isNewStart = false;

    const faults = this.faults.advance(timeS, moment.clockS);
    this.#aircraft.forEach((aircraft, row) => {
      aircraft.advance(moment, this.#planOf(this.#sampled.poses, row), faults[row]);
      // Aircraft are not in step with each other, which spreads the load and lets a stage find the clock's fraction.
      this.#write(aircraft, moment, (this.#steps + STEPS_PER_S - (row % STEPS_PER_S)) % STEPS_PER_S);
    });
    this.#steps++;
    return this.#writer.takeDatagrams();
  }

  #setStart(startS: number): void {
    if (this.airborneCount > 0) {
      throw new UserError('Aircraft are in the air. Wait for them to land, or bring them down with the fault "land".');
    }
    for (const { flight } of this.#aircraft) flight.park();
    this.#startS = startS;
    this.#isNewStart = true;
  }

  /** `turn` counts the steps of the aircraft's own second. */
  #write(aircraft: Aircraft, moment: Moment, turn: number): void {
    const { profile = "standard", sharesDatagrams, epochUnixMs } = this.#options;
    const isDue = turn === 0 || (profile === "standard" && turn === STEPS_PER_S / 2);
    if (!isDue) return;
    const texts = aircraft.texts.splice(0);
    if (aircraft.has("silent")) return;

    const writer = this.#writer;
    const report = aircraft.report(moment, this.#earth, epochUnixMs + this.#startS * 1000);
    if (turn === 0) {
      writer.heartbeat(aircraft, report);
      writer.systemStatus(aircraft, report);
    }
    if (profile === "compact") writer.compactShowStatus(aircraft, report);
    else {
      writer.showStatus(aircraft, report);
      writer.globalPosition(aircraft, report);
      if (turn === 0) writer.rawGps(aircraft, report);
    }
    for (const text of texts) writer.statusText(aircraft, text);
    if (!sharesDatagrams) writer.endDatagram();
  }

  /** Always the same object. */
  #planOf({ positionsCm, attitudesDeg, colors }: Poses, row: number): Plan {
    const plan = this.#plan;
    plan.northM = positionsCm[row * 3] / CM_PER_M;
    plan.eastM = positionsCm[row * 3 + 1] / CM_PER_M;
    plan.upM = positionsCm[row * 3 + 2] / CM_PER_M;
    plan.headingDeg = attitudesDeg.length > 0 ? attitudesDeg[row * 3 + 2] : 0;
    const at = row * 4;
    const brightness = colors[at + 3] / 255;
    plan.color =
      ((colors[at] * brightness) << 16) | ((colors[at + 1] * brightness) << 8) | (colors[at + 2] * brightness);
    return plan;
  }
}
