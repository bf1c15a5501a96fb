import { dragPerM } from "../../lib/simulation/airframes.ts";
import type { Falls } from "../../lib/simulation/falls/falls.ts";
import { type Ground, heightAt } from "../../lib/simulation/falls/ground.ts";
import type { FleetWorld } from "../../lib/simulation/fleet.ts";

const RAD_PER_DEG = Math.PI / 180;

/** Where a fleet's drones fall. */
export function fallWorld(falls: Falls, ground: Ground): FleetWorld {
  const wind = new Float64Array(2);
  return {
    groundM: (northM, eastM) => heightAt(ground, northM, eastM),
    drop(id, [x, y, z], [north, east, up], attitudeDeg, airframe) {
      const [rollRad, pitchRad, yawRad] = attitudeDeg.map((degrees) => degrees * RAD_PER_DEG);
      falls.add(id, {
        positionM: { x, y, z },
        velocityMps: { x: north, y: east, z: up },
        attitude: { rollRad, pitchRad, yawRad },
        massKg: airframe.massKg,
        dragKgPerM: dragPerM(airframe) * airframe.massKg,
      });
    },
    remove: (id) => falls.remove(id),
    step: (stepS, weather, timeS) =>
      falls.step(stepS, (_id, { x, y, z }) => {
        weather.windAt(x, y, Math.max(0, z - heightAt(ground, x, y)), timeS, wind, 0);
        return { x: wind[0], y: wind[1], z: 0 };
      }),
    read(id, to) {
      const pose = falls.pose(id);
      if (!pose) return true;
      const { positionM: at, velocityMps: velocity, attitude } = pose;
      const attitudeDeg = [attitude.rollRad, attitude.pitchRad, attitude.yawRad].map((rad) => rad / RAD_PER_DEG);
      to.set([at.x, at.y, at.z, velocity.x, velocity.y, velocity.z, ...attitudeDeg]);
      return pose.isAtRest;
    },
  };
}
