import { dragPerM } from "./airframes.ts";
import type { Falls, Vector } from "./falls/falls.ts";
import { FLAT_GROUND, type Ground, heightAt } from "./falls/ground.ts";
import type { FleetWorld } from "./fleet.ts";

const DEG_PER_RAD = 180 / Math.PI;
const LONGEST_STEP_S = 0.02;

/** A fleet's world. `falls` may be left out if no motor will be cut, which saves loading Rapier. */
export function fallsWorld(falls?: Falls, ground: Ground = FLAT_GROUND): FleetWorld {
  const windMps = new Float64Array(2);
  return {
    groundM: (northM, eastM) => heightAt(ground, northM, eastM),
    drop(id, positionM, velocityMps, attitudeDeg, airframe) {
      if (!falls) throw new Error("A motor was cut in a world without falls.");
      const [rollRad, pitchRad, yawRad] = attitudeDeg.map((deg) => deg / DEG_PER_RAD);
      const { massKg } = airframe;
      falls.add(id, {
        ...{ positionM: vectorOf(positionM), velocityMps: vectorOf(velocityMps) },
        ...{ attitude: { rollRad, pitchRad, yawRad }, massKg, dragKgPerM: dragPerM(airframe) * massKg },
      });
    },
    remove: (id) => falls?.remove(id),
    step(stepS, weather, timeS) {
      const windAt = (_id: number, { x, y, z }: Vector): Vector => {
        weather.windAt(x, y, z - heightAt(ground, x, y), timeS, windMps);
        return { x: windMps[0], y: windMps[1], z: 0 };
      };
      const parts = Math.ceil(stepS / LONGEST_STEP_S);
      for (let part = 0; part < parts; part++) falls?.step(stepS / parts, windAt);
    },
    read(id, to) {
      const pose = falls?.pose(id);
      if (!pose) return true;
      const { positionM: at, velocityMps: velocity, attitude } = pose;
      const [roll, pitch] = [turned(attitude.rollRad + Math.PI) - 180, turned(attitude.pitchRad + Math.PI) - 180];
      to.set([at.x, at.y, at.z, velocity.x, velocity.y, velocity.z, roll, pitch, turned(attitude.yawRad)]);
      return pose.isAtRest;
    },
  };
}

function vectorOf([x, y, z]: number[]): Vector {
  return { x, y, z };
}

/** From 0 to 360°. */
function turned(angleRad: number): number {
  return (((angleRad * DEG_PER_RAD) % 360) + 360) % 360;
}
