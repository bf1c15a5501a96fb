import { DEFAULT_MAX_DEVIATION_M } from "#contract/limits/safety-limits.ts";
import type { Recorder } from "../recorder/recorder.ts";
import type { RecordingStore } from "../recordings/recording-store.ts";
import { type ComparedClock, PlanMarkTracker } from "./plan-mark-tracker.ts";
import type { Transport } from "./transport.ts";

/** Tells each recording in progress which show it is being compared with, as soon as anything changes. */
export function recordPlanMarks(recordings: RecordingStore, transport: Transport): void {
  const trackers = new WeakMap<Recorder, PlanMarkTracker>();
  const update = (): void => {
    const recorders = recordings.recorders();
    if (recorders.length === 0) return;
    const { state, timeS, atMs, rate } = transport.clock.read();
    const snapshot = state === "stopped" ? undefined : transport.comparedShow;
    // If safety has never been heard, the recording says that its limits are unknown.
    const { maxDeviationM = DEFAULT_MAX_DEVIATION_M } = recordings.monitor;
    const clock: ComparedClock | undefined = snapshot && {
      ...{ snapshot, maxDeviationM, timeS },
      rate: state === "playing" ? rate : 0,
    };
    if (clock?.rate) recordings.monitor.onShowRunning(clock.snapshot.showId);
    for (const recorder of recorders) {
      if (recorder.firstFrameAtMs === undefined) continue;
      const tracker = trackers.get(recorder) ?? new PlanMarkTracker(recorder.isResumed);
      trackers.set(recorder, tracker);
      const mark = tracker.observe((atMs - recorder.firstFrameAtMs) / 1000, clock);
      if (mark) recorder.addMark(mark);
    }
  };
  transport.onChange(update);
  transport.onFrame = update;
  recordings.onChange(update);
}
