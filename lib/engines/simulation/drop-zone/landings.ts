import { GRAVITY_MPS2 } from "#core/geo/units.ts";
import type { Player } from "#model/swarm/player.ts";
import { GPS_VERTICAL_FACTOR } from "../weather.ts";
import { type Box, emptyBox, widen } from "./fall-table.ts";
import type { GroundBelow } from "./ground-below.ts";

const STEP_S = 0.25;
/** For the table's own error. */
const TOLERANCE = { m: 0.3, ofDrift: 0.03 };
const GPS_DEVIATIONS = 3;

/** Visits boxes that hold every landing between two samples, and resolves to the farthest drift. The box is reused. */
export async function visitLandings(
  player: Player,
  below: GroundBelow,
  visit: (boxM: Box, drone: number, timeS: number) => void,
  onProgress: (share: number) => void,
): Promise<number> {
  const steps = Math.max(2, Math.ceil(player.durationS / STEP_S));
  const stepS = player.durationS / steps;
  const perS = stepS > 0 ? 1 / stepS : 0;
  const gpsM = GPS_DEVIATIONS * below.conditions.gpsNoiseM;
  const beforeCm = Float32Array.from((await player.sample(0)).positionsCm);
  const velocitiesMps = new Float32Array(beforeCm.length).fill(Number.NaN);
  const lastM = Array.from(player.ids, emptyBox);
  const box = emptyBox();
  let farthestM2 = 0;
  for (let step = 1; step <= steps; step++) {
    const { positionsCm } = await player.sample(step * stepS);
    for (let drone = 0, at = 0; drone < lastM.length; drone++, at += 3) {
      // A drone that comes or goes in this step is taken to hover where it is seen.
      const fromCm = Number.isNaN(beforeCm[at]) ? positionsCm : beforeCm;
      const toCm = Number.isNaN(positionsCm[at]) ? beforeCm : positionsCm;
      const last = lastM[drone];
      if (Number.isNaN(toCm[at])) {
        lastM[drone] = emptyBox();
        continue;
      }
      const [x, y, z] = [toCm[at] / 100, toCm[at + 1] / 100, toCm[at + 2] / 100];
      const [dx, dy, dz] = [x - fromCm[at] / 100, y - fromCm[at + 1] / 100, z - fromCm[at + 2] / 100];
      const [vx, vy, vz] = [dx * perS, dy * perS, dz * perS];
      const topM = Math.max(z, z - dz) + gpsM * GPS_VERTICAL_FACTOR;
      // Within a step the velocity strays from its mean by about half of what that changes between steps.
      const strayMps = Math.sqrt((vx - velocitiesMps[at]) ** 2 + (vy - velocitiesMps[at + 1]) ** 2) / 2 || 0;
      const spreadM =
        gpsM + TOLERANCE.m + Math.abs(dx) + Math.abs(dy) + strayMps * (stepS + fallS(topM - below.bottomM));
      below.moveTo(x, y, topM, spreadM, vx, vy, vz);
      const heightM = Math.max(0, topM - below.lowestM);
      const drift = below.table.driftM(heightM, vx, vy, vz);
      const driftM2 = Math.max(-drift[0], drift[1]) ** 2 + Math.max(-drift[2], drift[3]) ** 2;
      farthestM2 = Math.max(farthestM2, driftM2);
      const strayM = strayMps * (stepS + fallS(heightM));
      const marginM = gpsM + TOLERANCE.m + TOLERANCE.ofDrift * Math.sqrt(driftM2) + strayM;
      velocitiesMps[at] = vx;
      velocitiesMps[at + 1] = vy;
      for (let side = 0; side < 4; side++) box[side] = last[side];
      last[0] = Math.min(x, x - dx) + drift[0] - marginM;
      last[1] = Math.max(x, x - dx) + drift[1] + marginM;
      last[2] = Math.min(y, y - dy) + drift[2] - marginM;
      last[3] = Math.max(y, y - dy) + drift[3] + marginM;
      // Joined to the step before, so that a change of velocity leaves no hole.
      widen(box, last[0], last[1], last[2], last[3]);
      visit(box, drone, (step - 1) * stepS);
    }
    beforeCm.set(positionsCm);
    if (step % 16 === 0) onProgress(step / steps);
  }
  return Math.sqrt(farthestM2);
}

function fallS(heightM: number): number {
  return Math.sqrt((2 * Math.max(0, heightM)) / GRAVITY_MPS2);
}
