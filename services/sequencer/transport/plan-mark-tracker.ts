import { DEFAULT_MAX_DEVIATION_M } from "#contract/limits/safety-limits.ts";
import { planTimeAt } from "#model/shows/clock-marks.ts";
import type { PreRoll } from "../recorder/pre-roll.ts";
import type { Recorder } from "../recorder/recorder.ts";
import type { ComparedMark, ShowSnapshot } from "../recorder/setup-sender.ts";
import type { RecordingStore } from "../recordings/recording-store.ts";
import type { Transport } from "./transport.ts";

/** A new mark is needed when the clock drifts this far from the last one's prediction: 10 cm at 10 m/s. */
const TOLERANCE_S = 0.01;

/** A show that is on the clock in compare mode. */
export interface ComparedClock {
  snapshot: ShowSnapshot;
  maxDeviationM: number;
  timeS: number;
  /** 0 while paused. */
  rate: number;
}

/** Turns readings of the show clock into a recording's marks, which map recording time to plan time. */
export class PlanMarkTracker {
  #last: ComparedMark | undefined;
  #hasBegun: boolean;

  /** A recording that is resumed has begun already. */
  constructor(hasBegun = false) {
    this.#hasBegun = hasBegun;
  }

  /** Returns a new mark if the last one does not predict this reading. */
  observe(recordingS: number, clock: ComparedClock | undefined): ComparedMark | undefined {
    // Backdate the first mark to 0: the first reading comes slightly after the first frame.
    const atS = this.#hasBegun ? Math.max(0, recordingS) : 0;
    this.#hasBegun = true;
    if (this.#isExpected(recordingS, clock)) return undefined;
    if (clock) {
      const { timeS, rate, ...plan } = clock;
      this.#last = { recordingS: atS, planS: timeS - (recordingS - atS) * rate, rate, plan };
    } else this.#last = { recordingS: atS, planS: null, rate: 0, plan: undefined };
    return this.#last;
  }

  #isExpected(recordingS: number, clock: ComparedClock | undefined): boolean {
    const last = this.#last;
    if (!clock || !last?.plan) return !clock && !last?.plan;
    return (
      clock.snapshot === last.plan.snapshot &&
      clock.maxDeviationM === last.plan.maxDeviationM &&
      clock.rate === last.rate &&
      Math.abs(clock.timeS - (planTimeAt([last], recordingS) ?? Number.NaN)) <= TOLERANCE_S
    );
  }
}

/** Tells each recording in progress which show it is being compared with, as soon as anything changes. */
export function recordPlanMarks(recordings: RecordingStore, transport: Transport): void {
  const { flightRecorder } = recordings;
  const trackers = new WeakMap<Recorder | PreRoll, PlanMarkTracker>();
  const update = (): void => {
    const recorders = recordings.recorders.list().filter(({ hasPreRoll }) => !hasPreRoll);
    if (recorders.length === 0 && !flightRecorder.preRoll) return;
    const { state, timeS, atMs, rate } = transport.clock.read();
    const snapshot = state === "stopped" ? undefined : transport.comparedShow;
    // If safety has never been heard, the recording says that its limits are unknown.
    const { maxDeviationM = DEFAULT_MAX_DEVIATION_M } = recordings.monitor;
    const clock: ComparedClock | undefined = snapshot && {
      ...{ snapshot, maxDeviationM, timeS },
      rate: state === "playing" ? rate : 0,
    };
    if (clock?.rate) recordings.monitor.onShowRunning(clock.snapshot.showId);
    const mark = (target: Recorder | PreRoll, hasBegun: boolean, isAutomatic: boolean): void => {
      if (target.firstFrameAtMs === undefined) return;
      const tracker = trackers.get(target) ?? new PlanMarkTracker(hasBegun);
      trackers.set(target, tracker);
      // The simulator flies a rehearsal's show, so that is no plan of the real aircraft.
      const flown = isAutomatic && transport.purpose !== "asked" ? undefined : clock;
      const next = tracker.observe((atMs - target.firstFrameAtMs) / 1000, flown);
      if (next) target.addMark(next);
    };
    for (const recorder of recorders) mark(recorder, recorder.isResumed, recorder.isAutomatic);
    if (flightRecorder.preRoll) mark(flightRecorder.preRoll, true, true);
  };
  transport.onChange(update);
  transport.onFrame(update);
  recordings.onChange(update);
  flightRecorder.onPreRoll = update;
  flightRecorder.showName = () => (transport.purpose === "asked" ? transport.comparedShow?.name : undefined);
  update();
}
