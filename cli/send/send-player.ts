import { CM_PER_M } from "#core/geo/units.ts";
import { type SendOptions, type SendTotals, sendFrames } from "#engines/sending/send-show.ts";
import type { SwarmColumns } from "#formats/ldlink/writer.ts";
import type { Player, Poses } from "#model/swarm/player.ts";
import type { Link } from "#runtime/network/udp-link.ts";

interface PlayOptions extends SendOptions {
  speed?: number;
  /** Whether it starts again at the end. If not, the last frame is the show's last moment. */
  loop?: boolean;
}

/** Sends what a player plays as LDLink. `durationS` is in real time. */
export function sendPlayer(player: Player, link: Link, options: PlayOptions): Promise<SendTotals> {
  const { rateHz, startS = 0, durationS = Infinity, speed = 1, loop = false } = options;
  const { length } = player.ids;
  const swarm = {
    count: 0,
    ids: new Uint16Array(length),
    positionsM: new Float32Array(length * 3),
    colors: new Uint8Array(length * 4),
  };
  const framesToEnd = loop ? Infinity : Math.ceil(((player.durationS - startS) / speed) * rateHz) + 1;
  const frameCount = Math.max(1, Math.min(framesToEnd, Math.round(durationS * rateHz)));

  async function swarmAt(frame: number): Promise<SwarmColumns> {
    const timeS = startS + (frame / rateHz) * speed;
    const wraps = loop && player.durationS > 0;
    fill(swarm, player.ids, await player.sample(wraps ? timeS % player.durationS : Math.min(timeS, player.durationS)));
    return swarm;
  }
  return sendFrames({ frameCount, swarmAt, keepsLast: true }, link, options);
}

/** Leaves out the drones that are not there. */
function fill(swarm: SwarmColumns, ids: Uint16Array, { positionsCm, colors }: Poses): void {
  let count = 0;
  for (let row = 0; row < ids.length; row++) {
    if (Number.isNaN(positionsCm[row * 3])) continue;
    swarm.ids[count] = ids[row];
    for (let axis = 0; axis < 3; axis++) swarm.positionsM[count * 3 + axis] = positionsCm[row * 3 + axis] / CM_PER_M;
    for (let part = 0; part < 4; part++) swarm.colors[count * 4 + part] = colors[row * 4 + part];
    count++;
  }
  swarm.count = count;
}
