import { nowMs } from "#core/time/clock.ts";
import type { Bus } from "#runtime/bus/bus.ts";
import { limitGarbage } from "#runtime/threads/garbage-limit.ts";
import { type CapturedEntry, capture } from "./capture.ts";
import { RecentEntries } from "./recent-entries.ts";
import { RecordingClock } from "./recording-clock.ts";
import type { SetupMonitor } from "./setup-monitor.ts";
import type { ComparedMark } from "./setup-sender.ts";

interface Follower {
  take(entry: CapturedEntry): void;
  addMark(mark: ComparedMark): void;
  /** The follower's time 0, on the pre-roll's own time. Unset until it has a frame with drones. */
  startS: number | undefined;
}

interface Followed {
  /** What came before, to be written first. */
  entries: CapturedEntry[];
  /** The local time of the first of them that is a frame with drones. */
  firstFrameAtMs: number | undefined;
  stop(): void;
}

/** Captures the live swarm all the time and keeps the last of it, so that a recording can begin in the past. */
export class PreRoll {
  readonly clock = new RecordingClock();
  /** The local time from which its plan marks count. */
  readonly firstFrameAtMs = nowMs();
  readonly close: () => void;
  readonly #spanMs: number;
  readonly #recent: RecentEntries;
  #marks: ComparedMark[] = [];
  #follower: Follower | undefined;

  constructor(bus: Bus, monitor: SetupMonitor, spanMs: number) {
    this.#spanMs = spanMs;
    this.#recent = new RecentEntries(spanMs);
    this.close = capture(bus, monitor, "live", this.clock, (entry) => {
      this.#recent.add(entry, nowMs());
      if (hasDrones(entry)) this.#begin(nowMs());
      this.#follower?.take(entry);
      // What it drops has lived too long for the quick collections. These come at most four times a second.
      if (entry.kind === "aircraft") limitGarbage();
    });
  }

  /** Frees the memory of all but the last `lengthMs`. Without one, it fills its whole span again. */
  keepOnly(lengthMs: number | undefined): void {
    this.#recent.keptMs = Math.min(lengthMs ?? this.#spanMs, this.#spanMs);
  }

  addMark(mark: ComparedMark): void {
    this.#marks = [...marksSince(this.#marks, mark.recordingS - this.#spanMs / 1000), mark];
    const follower = this.#follower;
    if (follower?.startS !== undefined) follower.addMark(countedFrom(mark, follower.startS));
  }

  /** Gives what it holds, and passes on whatever comes until `stop`. It has one follower at a time. */
  follow(take: Follower["take"], addMark: Follower["addMark"]): Followed {
    const held = this.#recent.list(nowMs());
    const firstFrameAtMs = held.find(({ entry }) => hasDrones(entry))?.atMs;
    const follower = { take, addMark, startS: undefined };
    this.#follower = follower;
    if (firstFrameAtMs !== undefined) this.#begin(firstFrameAtMs);
    const stop = (): void => {
      if (this.#follower === follower) this.#follower = undefined;
    };
    return { entries: held.map(({ entry }) => entry), firstFrameAtMs, stop };
  }

  #begin(atMs: number): void {
    const follower = this.#follower;
    if (!follower || follower.startS !== undefined) return;
    const startS = (atMs - this.firstFrameAtMs) / 1000;
    follower.startS = startS;
    for (const mark of marksSince(this.#marks, startS)) follower.addMark(countedFrom(mark, startS));
  }
}

function hasDrones(entry: CapturedEntry): boolean {
  return entry.kind === "frame" && entry.frame.ids.length > 0;
}

/** Beginning with the one that stood then. */
function marksSince(marks: ComparedMark[], timeS: number): ComparedMark[] {
  const standing = marks.findLastIndex(({ recordingS }) => recordingS <= timeS);
  return marks.slice(Math.max(0, standing));
}

function countedFrom(mark: ComparedMark, startS: number): ComparedMark {
  const earlyS = Math.max(0, startS - mark.recordingS);
  const planS = mark.planS === null ? null : mark.planS + earlyS * mark.rate;
  return { ...mark, recordingS: Math.max(0, mark.recordingS - startS), planS };
}
