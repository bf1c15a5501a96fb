import { CM_PER_M } from "#core/geo/units.ts";
import type { Player } from "#model/swarm/player.ts";
import { createDemoShow } from "./demo-show.ts";

/** The demo show once through, from its launch grid back to it. */
export function createDemoPlayer(drones: number, show = createDemoShow(drones)): Player {
  const positions = new Float32Array(drones * 3);
  const poses = { positionsCm: positions, attitudesDeg: new Float32Array(), colors: new Uint8Array(drones * 4) };
  return {
    ids: show.ids,
    durationS: show.durationS,
    sample(timeS) {
      show.sample(timeS, positions, poses.colors);
      for (let at = 0; at < positions.length; at++) positions[at] *= CM_PER_M;
      return poses;
    },
    close() {},
  };
}
