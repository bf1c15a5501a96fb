import { DEGREES_PER_RADIAN } from "#core/geo/units.ts";
import { dragPerM } from "./airframes.ts";
import { ATTITUDE } from "./falls/fall-record.ts";
import { Falls, type WindAt } from "./falls/falls.ts";
import { heightAt } from "./falls/ground.ts";
import type { FleetWorld } from "./fleet.ts";

const LONGEST_STEP_S = 0.02;

/** A fleet's world. `falls` may be left out if no motor will be cut, which saves loading Rapier. */
export function fallsWorld(falls = new Falls()): FleetWorld {
  const motion = new Float64Array(9);
  return {
    groundM: (northM, eastM) => heightAt(falls.ground, northM, eastM),
    drop(id, positionM, velocityMps, attitudeDeg, airframe) {
      for (let axis = 0; axis < 3; axis++) {
        motion[axis] = positionM[axis];
        motion[3 + axis] = velocityMps[axis];
        motion[ATTITUDE + axis] = attitudeDeg[axis] / DEGREES_PER_RADIAN;
      }
      falls.add(id, motion, dragPerM(airframe));
    },
    remove: (id) => falls.remove(id),
    step(stepS, weather, timeS) {
      const windAt: WindAt = (northM, eastM, heightM, to, at) => weather.windAt(northM, eastM, heightM, timeS, to, at);
      const parts = Math.ceil(stepS / LONGEST_STEP_S);
      for (let part = 0; part < parts; part++) falls.step(stepS / parts, windAt);
    },
    read(id, to) {
      const isAtRest = falls.read(id, to);
      to[ATTITUDE] = turned(to[ATTITUDE] + Math.PI) - 180;
      to[ATTITUDE + 1] = turned(to[ATTITUDE + 1] + Math.PI) - 180;
      to[ATTITUDE + 2] = turned(to[ATTITUDE + 2]);
      return isAtRest;
    },
  };
}

/** From 0 to 360°. */
function turned(angleRad: number): number {
  const deg = angleRad * DEGREES_PER_RADIAN;
  return deg - 360 * Math.floor(deg / 360);
}
