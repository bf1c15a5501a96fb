// Moves DMX from one clock to another: from a capture's or a recording's to a show's, or back.

import { SHOW_LIMITS } from "#contract/limits/show-limits.ts";
import { NO_DMX } from "#contract/stream/dmx-levels.ts";
import type { ClockMark } from "#model/shows/clock-marks.ts";
import type { DmxStep } from "../dmx/dmx-block.ts";
import type { DmxReader } from "../dmx/dmx-reader.ts";

/** A pause or a correction of the clock skips a moment of the show. Across a gap this short, the levels hold. */
export const SHORTEST_GAP_S = 0.5;
/** The clock is read a little after it starts or stops, so a pass reaches this far beyond its ends. */
const REACH_S = 0.1;

/** A stretch of a take that comes from its source at `sourceS` onwards, `speed` seconds of that for each of its own. */
export interface Pass {
  fromS: number;
  toS: number;
  sourceS: number;
  speed: number;
}

/** Where a show's clock ran between 0 and `endS` of the source, by show time. A time that was passed twice counts the last time. */
export function passesToShow(marks: readonly ClockMark[], endS: number): Pass[] {
  let passes: Pass[] = [];
  for (const [at, { recordingS, planS, rate }] of marks.entries()) {
    if (planS === null || rate <= 0) continue;
    const showSAt = (sourceS: number): number => planS + (sourceS - recordingS) * rate;
    const whole = { fromS: planS, toS: SHOW_LIMITS.durationS, sourceS: recordingS, speed: 1 / rate };
    const untilS = Math.min(endS, marks.at(at + 1)?.recordingS ?? endS);
    for (const pass of cut(whole, Math.max(0, showSAt(0)), showSAt(untilS))) {
      const before = passes.flatMap((other) => cut(other, 0, pass.fromS));
      passes = [...before, pass, ...passes.flatMap((other) => cut(other, pass.toS, Infinity))];
    }
  }
  return passes;
}

/** A show's own time as it went by during a recording that lasted until `endS`. */
export function passesToRecording(marks: readonly ClockMark[], endS: number): Pass[] {
  return marks.flatMap(({ recordingS, planS, rate }, at) => {
    const toS = marks.at(at + 1)?.recordingS ?? endS;
    return planS === null ? [] : cut({ fromS: recordingS, toS, sourceS: planS, speed: rate }, 0, endS);
  });
}

/** `passes` are by time, and do not overlap. Outside them, nothing is heard. */
export async function* stepsOfPasses(source: DmxReader, passes: readonly Pass[]): AsyncGenerator<DmxStep> {
  for (const [at, { fromS, toS, sourceS, speed }] of passes.entries()) {
    yield { timeS: at === 0 && fromS < REACH_S ? 0 : fromS, levels: await source.levelsAt(sourceS) };
    for await (const { timeS, levels } of source.steps(sourceS, sourceS + (toS - fromS) * speed)) {
      yield { timeS: Math.min(toS, fromS + (timeS - sourceS) / speed), levels };
    }
    if ((passes.at(at + 1)?.fromS ?? Infinity) - toS >= SHORTEST_GAP_S) yield { timeS: toS + REACH_S, levels: NO_DMX };
  }
}

/** The part of a pass that lies between two times, if any does. */
function cut(pass: Pass, earliestS: number, latestS: number): Pass[] {
  const [fromS, toS] = [Math.max(pass.fromS, earliestS), Math.min(pass.toS, latestS)];
  return fromS < toS
    ? [{ fromS, toS, sourceS: pass.sourceS + (fromS - pass.fromS) * pass.speed, speed: pass.speed }]
    : [];
}
