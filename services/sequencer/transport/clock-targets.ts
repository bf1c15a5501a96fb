import { transportMessages } from "#contract/messages/transport.ts";
import { RequestFailure } from "#core/errors/request-failure.ts";
import { PLAYBACK_RATE_HZ } from "#core/time/playhead.ts";
import type { Player } from "#model/swarm/player.ts";
import type { Cue, TransportCommand } from "#proto";
import type { ShowClock } from "../clock/show-clock.ts";
import type { Library } from "../library/library.ts";
import { excerptOf } from "../library/refusals.ts";
import type { ShowPlayer } from "../playback/show-player.ts";

/** Where a seek, a cue or a step takes the clock. Unset for any other action. Throws a 409 if no show is loaded. */
export async function targetTimeOf(
  action: TransportCommand["action"],
  showPlayer: ShowPlayer,
  clock: ShowClock,
  library: Library,
): Promise<number | undefined> {
  const { showId, player } = showPlayer.show();
  if (action.case === "goToCue") return timeOfCue(library.find(showId).summary.cues, action.value);
  if (action.case === "seekToS" && Number.isNaN(action.value))
    throw new RequestFailure(400, transportMessages.seekNotANumber(), { field: "timeS" });
  if (action.case !== "stepFrames") return action.case === "seekToS" ? action.value : undefined;
  const { timeS } = clock.read();
  const step = (): Promise<number> => timeAfterSteps(player, timeS, action.value);
  return player.frameBeside ? showPlayer.whileIdle(step) : step();
}

/** Throws a 404 that lists the cues. */
function timeOfCue(cues: Cue[], wanted: string): number {
  const cue = cues.find(({ name }) => name === wanted);
  if (cue) return cue.timeS;
  const known = cues.slice(0, 20).map(({ name }) => JSON.stringify(name));
  const name = excerptOf(wanted, wanted.length);
  if (known.length === 0) throw new RequestFailure(404, transportMessages.showHasNoCues({ name }));
  throw new RequestFailure(404, transportMessages.noSuchCue({ name, cues: known }));
}

async function timeAfterSteps(player: Player, fromS: number, frames: number): Promise<number> {
  if (!player.frameBeside) return (Math.round(fromS * PLAYBACK_RATE_HZ) + frames) / PLAYBACK_RATE_HZ;
  let timeS = fromS;
  for (let left = Math.abs(frames); left > 0; left--) {
    timeS = (await player.frameBeside(timeS, frames > 0 ? 1 : -1)) ?? timeS;
  }
  return timeS;
}
