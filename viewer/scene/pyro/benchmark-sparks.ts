import { type Object3D, Vector3 } from "three";
import { samplePaths } from "#model/shows/sample-paths.ts";
import type { Poses } from "#model/swarm/player.ts";
import { FLAT_GROUND } from "../viewport/obstacles.ts";
import type { PlacedEffect } from "./spark-window.ts";
import { Sparks } from "./sparks.ts";

const BURN_S = 600;
const DESCRIPTIONS = ["Gold Glittering Gerb", "Silver Waterfall", "Red Gerb"];

/** A turning cylinder of drones, each with an effect that burns at all times. */
export function benchmarkSparks(count: number): { object: Object3D; update(timeS: number): void } {
  const ids = Uint16Array.from({ length: count }, (_, id) => id);
  const mount = { positionM: new Vector3(), aim: new Vector3(0, 0, -1), across: new Vector3(0, 1, 0) };
  const effects = Array.from(ids, (droneId): PlacedEffect => {
    return { droneId, timeS: 0, durationS: BURN_S, description: DESCRIPTIONS[droneId % DESCRIPTIONS.length], ...mount };
  });
  const poses: Poses = {
    positionsCm: new Float32Array(count * 3),
    attitudesDeg: new Float32Array(),
    colors: new Uint8Array(),
  };
  const sample = (timeS: number): Poses => {
    for (let id = 0; id < count; id++) {
      poses.positionsCm[id * 3] = 6000 * Math.cos(id * 2.4 + timeS / 20);
      poses.positionsCm[id * 3 + 1] = 6000 * Math.sin(id * 2.4 + timeS / 20);
      poses.positionsCm[id * 3 + 2] = 2000 + (5000 * id) / count;
    }
    return poses;
  };
  const sparks = new Sparks(FLAT_GROUND);
  sparks.setPlan({ effectsBetween: () => effects, pathsOf: (request) => samplePaths({ ids, sample }, request) });
  return { object: sparks.mesh.object, update: (timeS) => void sparks.update(4 + (timeS % (BURN_S - 4))) };
}
