import { describeEvent } from "#contract/events/describe-event.ts";
import { FLEET_SERIES } from "#contract/limits/review-limits.ts";
import { DEFAULT_LIMITS, type Limits } from "#contract/limits/safety-limits.ts";
import { MAX_DRONES } from "#core/drones/columns.ts";
import type { StoredEvent } from "#formats/recording/event-log.ts";
import type { Moment } from "#formats/recording/review/flight-reader.ts";
import { droneIdsOf } from "#formats/recording/review/read-events.ts";
import type { FlightSetup } from "#formats/recording/setup/flight-setup.ts";
import { X, Y, Z } from "../safety/curves/pieces.ts";
import { stoppableCmps } from "../safety/frames/frame.ts";
import { Ground, STANDING_CM } from "../safety/ground.ts";
import { BacklogFilter } from "../safety/recording/bursts.ts";
import { PlanDeviation } from "../safety/recording/plan-deviation.ts";
import { SagFinder } from "./battery-sag.ts";
import type { DroneRecord, FlightFacts, Span } from "./drone-record.ts";
import { type FlightFrame, FrameCopier } from "./flight-frame.ts";
import { Passes } from "./passes.ts";
import { percentiles } from "./percentiles.ts";
import { Readings } from "./readings.ts";
import { type Columns, emptyColumns, PERCENTILES, type Step } from "./steps.ts";
import { followFlight } from "./take-offs.ts";
import { type Terms, Track } from "./track.ts";
import { isOfConcern, judgeReadings, noteEvent, noteHealth } from "./warnings.ts";

const TAKE_OFF_CM = 150;
/** Log times are whole microseconds. */
const ROUNDING_S = 1e-6;

/** Goes through a flight once, in order, and turns it into steps and a record of each drone. It holds a few seconds. */
export class FlightDigest {
  readonly stepS: number;
  readonly #onStep: (step: Step) => void;
  readonly #copier = new FrameCopier();
  readonly #backlog = new BacklogFilter<FlightFrame>(MAX_DRONES);
  readonly #tracks: Track[] = [];
  readonly #readings = new Readings();
  readonly #sags = [new SagFinder("voltageSag"), new SagFinder("chargeSag")];
  readonly #passes: Passes;
  readonly #terms: Terms;
  /** Steps that have ended, and wait for the samples that tell where each drone was at their end. */
  readonly #waiting: Array<Omit<Step, "spread">> = [];
  readonly #fromCm = new Float32Array(3);
  readonly #lacking: Pick<FlightFacts, "gaps" | "damage" | "lacksEvents"> = {
    gaps: { count: 0, fromS: 0 },
    damage: [],
    lacksEvents: false,
  };
  #events: StoredEvent[] = [];
  #periods: FlightSetup["periods"] = [];
  #step = 0;
  #timeS = 0;
  #followsDamage = false;

  constructor(stepS: number, hasSampleTimes: boolean, onStep: (step: Step) => void) {
    this.stepS = stepS;
    this.#onStep = onStep;
    this.#passes = new Passes(stepS, this.#tracks);
    const unset = { plan: undefined, maxDeviationM: 0, takeOffCm: 0, stoppableMps: 0 };
    this.#terms = { ...unset, ground: new Ground(), hasSampleTimes, missingS: 0 };
  }

  get timeS(): number {
    return this.#timeS;
  }

  /** It applies from here on. */
  setSetup({ periods, terrain, plan }: FlightSetup, durationS: number): void {
    this.#periods = periods;
    this.#terms.ground = new Ground(terrain);
    this.#terms.plan = plan && new PlanDeviation(plan, durationS);
    this.#terms.maxDeviationM = plan?.maxDeviationM ?? 0;
    for (const track of this.#tracks) {
      track.section = this.#terms.plan?.sections.get(track.record.id);
      track.deviationM = Number.NaN;
    }
    this.#applyLimits();
  }

  /** Give them no later than the frames of their time. Unset for a block that is damaged. */
  addEvents(events: readonly StoredEvent[] | undefined): void {
    const lacking = this.#lacking;
    lacking.lacksEvents ||= !events;
    for (const event of events ?? []) {
      if (event.kind === "gap" && lacking.gaps.count++ === 0) lacking.gaps.fromS = event.timeS;
      if (!isOfConcern(event)) continue;
      if (event.code === "eventsLeftOut") lacking.lacksEvents = true;
      else this.#events.push(event);
    }
  }

  add(moment: Moment): void {
    const frame = this.#copier.copy(moment);
    frame.followsGap ||= this.#followsDamage;
    this.#followsDamage = false;
    for (const settled of this.#backlog.add(frame)) this.#take(settled);
  }

  addDamage(span: Span): void {
    const last = this.#lacking.damage.at(-1);
    if (last && this.#followsDamage) last.toS = span.toS;
    else this.#lacking.damage.push(span);
    this.#followsDamage = true;
  }

  finish(): void {
    for (const frame of this.#backlog.flush()) this.#take(frame);
    this.#endStep(this.#timeS);
    this.#noteEvents(Number.POSITIVE_INFINITY);
    this.#release(Number.POSITIVE_INFINITY);
  }

  /** So far. The records go on changing. */
  facts(): FlightFacts {
    const { plan, hasSampleTimes } = this.#terms;
    const drones = this.#tracks.map((track) => this.#recordOf(track));
    const plannedIds = plan && Uint16Array.from(plan.sections.keys());
    return { drones, untilS: this.#timeS, hasSampleTimes, plannedIds, ...this.#lacking };
  }

  #recordOf(track: Track): DroneRecord {
    const { record, history, frameS, flight, stoppedDeadS } = track;
    if (Number.isNaN(frameS)) return record;
    const silentS = track.silentSAt(this.#timeS);
    const last = {
      ...{ timeS: history.heardS, frameS, positionCm: [...history.atCm], heightM: track.heightCm / 100 },
      ...{ isAirborne: flight !== undefined, ...(silentS > history.silentAfterS && { silentS }) },
    };
    return { ...record, last, ...(!Number.isNaN(stoppedDeadS) && { stoppedDeadS }) };
  }

  #take(frame: FlightFrame): void {
    const { timeS, sampledAtS, telemetry } = frame;
    if (frame.followsGap) this.#terms.missingS += timeS - this.#timeS;
    while (timeS > this.#step * this.stepS + ROUNDING_S) this.#endStep(this.#step * this.stepS);
    this.#timeS = timeS;
    while (this.#tracks.length < sampledAtS.length) {
      const track = new Track(this.#copier.ids[this.#tracks.length], this.#terms);
      track.section = this.#terms.plan?.sections.get(track.record.id);
      this.#tracks.push(track);
    }
    if (telemetry) {
      this.#readings.add(telemetry);
      this.#readings.label(this.#tracks);
      noteHealth(telemetry, (id) => this.#tracks[this.#copier.rowOf[id]]);
    }
    for (let row = 0; row < sampledAtS.length; row++) if (!Number.isNaN(sampledAtS[row])) this.#hear(frame, row);
  }

  #hear(frame: FlightFrame, row: number): void {
    const { positionsCm, sampledAtS } = frame;
    const track = this.#tracks[row];
    const { atCm, heardS } = track.history;
    const at = row * 3;
    const stepCm = Math.sqrt(
      (positionsCm[at] - atCm[0]) ** 2 + (positionsCm[at + 1] - atCm[1]) ** 2 + (positionsCm[at + 2] - atCm[2]) ** 2,
    );
    if (sampledAtS[row] === heardS && stepCm === 0) return;
    for (let axis = 0; axis < 3; axis++) this.#fromCm[axis] = atCm[axis];
    if (track.hear(frame, row, stepCm)) this.#passes.addLeg(row, heardS, this.#fromCm, sampledAtS[row], positionsCm);
  }

  /** `timeS` is the step's end, or the recording's if that is sooner. */
  #endStep(timeS: number): void {
    const tracks = this.#tracks;
    const columns = emptyColumns(tracks.length);
    const silentSinceS = new Float64Array(tracks.length).fill(Number.NaN);
    let settledS = timeS;
    this.#applyLimits();
    for (let row = 0; row < tracks.length; row++) {
      const track = tracks[row];
      const { heardS } = track.history;
      const isSilent = track.isSilentAt(timeS);
      if (!isSilent) settledS = Math.min(settledS, heardS);
      else if (Number.isNaN(track.step.timeS)) silentSinceS[row] = heardS;
      followFlight(track, this.#readings.saysAirborne(row), timeS, this.#terms);
      this.#fillRow(columns, row, timeS, isSilent);
      track.endStep();
    }
    this.#readings.endStep(timeS, columns, silentSinceS);
    for (const sags of this.#sags) sags.endStep(timeS, columns, tracks);
    const failsafes = this.#readings.latest?.values.failsafe;
    for (let row = 0; row < tracks.length; row++) {
      const { record, flight } = tracks[row];
      if (flight && !record.hasHealth) judgeReadings(flight, row, columns, failsafes?.[row] === 1, timeS);
    }
    this.#noteEvents(timeS);
    this.#waiting.push({ number: this.#step++, columns });
    this.#release(settledS);
  }

  /** A drone that is heard but has no new sample keeps its values, for the fleet's spread. */
  #fillRow(columns: Columns, row: number, endS: number, isSilent: boolean): void {
    const track = this.#tracks[row];
    const { step, section } = track;
    const isNew = !Number.isNaN(step.timeS);
    const timeS = isNew ? step.timeS : endS;
    if (isNew || isSilent) columns.ageS[row] = this.#step * this.stepS - timeS;
    if (step.hasResumed) columns.hasResumed[row] = 1;
    if (isNew || !isSilent) {
      columns.northM[row] = step.northCm / 100;
      columns.eastM[row] = step.eastCm / 100;
      columns.upM[row] = step.upCm / 100;
      columns.speedMps[row] = isNew ? step.speedMps : track.speedMps;
      columns.deviationM[row] = isNew ? step.deviationM : track.deviationM;
    }
    const plannedCm = section && this.#terms.plan?.plannedCm(section, timeS);
    if (!plannedCm) return;
    columns.planNorthM[row] = plannedCm[X] / 100;
    columns.planEastM[row] = plannedCm[Y] / 100;
    columns.planUpM[row] = plannedCm[Z] / 100;
  }

  #release(settledS: number): void {
    while (this.#waiting.length > 0 && this.#waiting[0].number * this.stepS <= settledS) {
      const [{ number, columns }] = this.#waiting.splice(0, 1);
      this.#passes.search(number, columns, this.#limitsAt(number * this.stepS));
      const spread = FLEET_SERIES.flatMap((name) => percentiles(columns[name], Object.values(PERCENTILES)));
      this.#onStep({ number, columns, spread: Float32Array.from(spread) });
    }
  }

  #noteEvents(untilS: number): void {
    for (const event of this.#events.filter(({ timeS }) => timeS <= untilS)) {
      const text = event.kind === "message" ? describeEvent(event, "en") : "";
      for (const id of droneIdsOf(event)) {
        const track: Track | undefined = this.#tracks[this.#copier.rowOf[id]];
        if (track) noteEvent(track.record, event, text);
      }
    }
    this.#events = this.#events.filter(({ timeS }) => timeS > untilS);
  }

  #applyLimits(): void {
    const limits = this.#limitsAt(this.#timeS);
    this.#terms.takeOffCm = Math.min(TAKE_OFF_CM, Math.max(STANDING_CM, limits.minNavAltitudeM * 100));
    this.#terms.stoppableMps = stoppableCmps(limits) / 100;
  }

  #limitsAt(timeS: number): Limits {
    return this.#periods.findLast(({ fromS }) => fromS <= timeS)?.limits ?? DEFAULT_LIMITS;
  }
}
