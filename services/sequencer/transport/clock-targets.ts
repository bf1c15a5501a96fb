// Where a cue or a step takes the clock.

import { transportMessages } from "#contract/messages/transport.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { PLAYBACK_RATE_HZ } from "#core/time/playhead.ts";
import type { Player } from "#model/swarm/player.ts";
import type { Cue } from "#proto";
import { excerptOf } from "../library/refusals.ts";

/** Throws a 404 that lists the cues. */
export function timeOfCue(cues: Cue[], wanted: string): number {
  const cue = cues.find(({ name }) => name === wanted);
  if (cue) return cue.timeS;
  const known = cues.slice(0, 20).map(({ name }) => JSON.stringify(name));
  const name = excerptOf(wanted, wanted.length);
  throw new RequestFailure(
    404,
    known.length > 0 ? transportMessages.noSuchCue({ name, cues: known }) : transportMessages.showHasNoCues({ name }),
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
