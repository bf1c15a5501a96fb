import type { Cue, Transport } from "#client/index.ts";

interface TimeAhead {
  /** Until the show's end. Undefined inside a loop, which has none. */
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
  const isLooping = loop !== null && timeS <= loop.endS;
  const untilCueS = ({ timeS: cueS }: Cue): number => {
    if (!isLooping) return cueS > timeS && cueS <= durationS ? cueS - timeS : Infinity;
    if (cueS > loop.endS) return Infinity;
    if (cueS > timeS) return cueS - timeS;
    return cueS >= loop.startS ? loop.endS - timeS + (cueS - loop.startS) : Infinity;
  };
  let next: TimeAhead["next"];
  for (const cue of cues) {
    const inS = untilCueS(cue);
    if (inS < (next?.inS ?? Infinity)) next = { cue, inS };
  }
  return { leftS: isLooping ? undefined : Math.max(0, durationS - timeS), next };
}
