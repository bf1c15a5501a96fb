/** A packet that repeats in every frame, known by its opcode and its first drone. */
export interface CyclePacket {
  firstId: number;
  lastId: number;
  droneCount: number;
  hasPositions: boolean;
  /** The packet that came before it last time. */
  previous: CyclePacket | undefined;
  /** The usual quiet before it. */
  pauseMs: number;
}

/** A pause this close to the longest may be the longest: timers tick in milliseconds, and neither end is punctual. */
const RIVAL_PAUSE = { share: 0.8, slackMs: 1.5 };

/**
 * Picks the packet that opens a frame: the one after the longest pause. An evenly paced sender has no such pause, so
 * among pauses of about that length the packets themselves decide, and after them the order of `packets`.
 */
export function likeliestStart<B extends CyclePacket>(packets: readonly B[]): B | undefined {
  let longestMs = 0;
  let lowestId = Number.POSITIVE_INFINITY;
  for (const packet of packets) {
    longestMs = Math.max(longestMs, packet.pauseMs);
    lowestId = Math.min(lowestId, packet.firstId);
  }
  const rivalMs = longestMs * RIVAL_PAUSE.share - RIVAL_PAUSE.slackMs;
  const isOrdered = runsThroughIdsInOrder(packets);

  let best: B | undefined;
  let bestScore = -1;
  for (const packet of packets) {
    const { previous } = packet;
    if (!previous || packet.pauseMs < rivalMs) continue;
    const opensFleet = isOrdered ? packet.firstId === lowestId : isRemainder(previous);
    const opensPositions = packet.hasPositions && !previous.hasPositions;
    const score = 2 * Number(opensFleet) + Number(opensPositions);
    if (score > bestScore) {
      best = packet;
      bestScore = score;
    }
  }
  return best;
}

/** Ids may fall twice in a cycle: once for the positions and once for the colours. */
function runsThroughIdsInOrder(packets: readonly CyclePacket[]): boolean {
  let falls = 0;
  for (const { firstId, lastId, previous } of packets) {
    if (lastId < firstId) return false;
    if (previous && firstId < previous.lastId && firstId !== previous.firstId) falls++;
  }
  return falls <= 2;
}

/** A packet with fewer drones than the one before is probably the frame's last. */
function isRemainder(packet: CyclePacket): boolean {
  return packet.droneCount < (packet.previous?.droneCount ?? 0);
}
