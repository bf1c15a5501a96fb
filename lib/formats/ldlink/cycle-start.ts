/** A packet that comes round in every frame, known by its opcode and its first drone. */
export interface Beat {
  firstId: number;
  lastId: number;
  droneCount: number;
  hasPositions: boolean;
  /** The beat that came before it last time. */
  previous: Beat | undefined;
  /** The usual quiet before it. */
  pauseMs: number;
}

/** A pause this close to the longest may be the longest: timers tick in milliseconds, and neither end is punctual. */
const RIVAL_PAUSE = { share: 0.8, slackMs: 1.5 };

/**
 * Picks the beat that opens a frame: the one after the longest pause. An evenly paced sender has no such pause, so
 * among pauses of about that length the packets themselves decide, and after them the order of `beats`.
 */
export function likeliestStart<B extends Beat>(beats: readonly B[]): B | undefined {
  let longestMs = 0;
  let lowestId = Number.POSITIVE_INFINITY;
  for (const beat of beats) {
    longestMs = Math.max(longestMs, beat.pauseMs);
    lowestId = Math.min(lowestId, beat.firstId);
  }
  const rivalMs = longestMs * RIVAL_PAUSE.share - RIVAL_PAUSE.slackMs;
  const isOrdered = runsThroughIdsInOrder(beats);

  let best: B | undefined;
  let bestScore = -1;
  for (const beat of beats) {
    const { previous } = beat;
    if (!previous || beat.pauseMs < rivalMs) continue;
    const opensFleet = isOrdered ? beat.firstId === lowestId : isRemainder(previous);
    const opensPositions = beat.hasPositions && !previous.hasPositions;
    const score = 2 * Number(opensFleet) + Number(opensPositions);
    if (score > bestScore) {
      best = beat;
      bestScore = score;
    }
  }
  return best;
}

/** Ids may fall twice in a cycle: once for the positions and once for the colours. */
function runsThroughIdsInOrder(beats: readonly Beat[]): boolean {
  let falls = 0;
  for (const { firstId, lastId, previous } of beats) {
    if (lastId < firstId) return false;
    if (previous && firstId < previous.lastId && firstId !== previous.firstId) falls++;
  }
  return falls <= 2;
}

/** A fleet seldom fills its last packet. */
function isRemainder(beat: Beat): boolean {
  return beat.droneCount < (beat.previous?.droneCount ?? 0);
}
