// Where a cue or a step takes the clock.
import { RequestFailure } from "#core/errors/request-failure.ts";
import { PLAYBACK_RATE_HZ } from "#core/time/playhead.ts";
import type { Player } from "#model/swarm/player.ts";
import type { Cue } from "#proto";

/** Throws a 404 that lists the cues. */
export function timeOfCue(cues: Cue[], wanted: string): number {
  const cue = cues.find(({ name }) => name === wanted);
  if (cue) return cue.timeS;
  const known = cues.slice(0, 20).map(({ name }) => JSON.stringify(name));
  throw new RequestFailure(
    404,
    `There is no cue ${JSON.stringify(wanted)}. The show has ${known.join(", ") || "none"}.`,
  );
}

export async function timeAfterSteps(player: Player, fromS: number, frames: number): Promise<number> {
  if (!player.frameBeside) return (Math.round(fromS * PLAYBACK_RATE_HZ) + frames) / PLAYBACK_RATE_HZ;
  let timeS = fromS;
  for (let left = Math.abs(frames); left > 0; left--) {
    timeS = (await player.frameBeside(timeS, frames > 0 ? 1 : -1)) ?? timeS;
  }
  return timeS;
}
