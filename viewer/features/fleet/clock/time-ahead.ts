import type { Cue, Transport } from "#client/index.ts";

interface TimeAhead {
  /** Until the show's end. Undefined while there is a loop, which has none. */
  leftS: number | undefined;
  /** The next cue that the playhead will reach, and the show time until then. */
  next: { cue: Cue; inS: number } | undefined;
}

/** What is still to come at `timeS`. */
export function timeAhead(
  { cues, durationS }: { cues: readonly Cue[]; durationS: number },
  loop: Transport["loop"],
  timeS: number,
): TimeAhead {
  // From beyond its loop, Play returns to the loop's start.
  const fromS = loop && timeS > loop.endS ? loop.startS : timeS;
  const untilCueS = ({ timeS: cueS }: Cue): number => {
    if (cueS > (loop?.endS ?? durationS)) return Infinity;
    if (cueS > fromS) return cueS - fromS;
    return loop && cueS >= loop.startS ? loop.endS - fromS + (cueS - loop.startS) : Infinity;
  };
  let next: TimeAhead["next"];
  for (const cue of cues) {
    const inS = untilCueS(cue);
    if (inS < (next?.inS ?? Infinity)) next = { cue, inS };
  }
  return { leftS: loop ? undefined : Math.max(0, durationS - timeS), next };
}
