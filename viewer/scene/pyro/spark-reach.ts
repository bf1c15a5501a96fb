import { type Box3, MathUtils, Vector3 } from "three";
import { PATHS } from "#contract/limits/drone-paths.ts";
import { CM_PER_M } from "#core/geo/units.ts";
import { sceneFromStage } from "#session/swarm/scene-frame.ts";
import type { Obstacles } from "../viewport/obstacles.ts";
import { AT, FORM, ON_GROUND_M, ROW_SIZE } from "./emitter-row.ts";
import type { SparkWindow } from "./spark-window.ts";

const UP = new Vector3(0, 1, 0);
const [placeM, aim, cornerM] = [new Vector3(), new Vector3(), new Vector3()];

/** Adds to a box of the scene where a window's sparks go. A jet on a drone keeps close to it, and adds nothing. */
export function widenBySparks(boxM: Box3, window: SparkWindow, ground: Pick<Obstacles, "groundAtM">): void {
  const { rows, count, paths, pathsFromS, steps } = window;
  for (let at = 0; at < count * ROW_SIZE; at += ROW_SIZE) {
    const [form, pathRow, reachM] = [rows[at + AT.form], rows[at + AT.pathRow], rows[at + AT.reachM]];
    if (form === FORM.jet && pathRow >= 0) continue;
    sceneFromStage(rows[at + AT.aimForward], rows[at + AT.aimRight], rows[at + AT.aimUp], aim).normalize();
    if (pathRow >= 0) {
      const step = MathUtils.clamp(Math.round((rows[at + AT.launchS] - pathsFromS) * PATHS.rateHz), 0, steps - 1);
      const sample = (pathRow * steps + step) * PATHS.sampleSize;
      sceneFromStage(paths[sample], paths[sample + 1], paths[sample + 2], placeM);
      aim.applyAxisAngle(UP, -MathUtils.degToRad(paths[sample + 3]));
    } else {
      sceneFromStage(rows[at + AT.north], rows[at + AT.east], rows[at + AT.up], placeM).multiplyScalar(CM_PER_M);
      if (rows[at + AT.up] === ON_GROUND_M) placeM.y = ground.groundAtM(placeM.x, placeM.z);
    }
    boxM.expandByPoint(placeM);
    const breaks = form === FORM.sphere || form === FORM.ring;
    placeM.addScaledVector(aim, rows[at + AT.liftM] + (breaks ? 0 : reachM));
    const radiusM = breaks ? reachM : reachM * Math.sin(rows[at + AT.spread]);
    const floorM = ground.groundAtM(placeM.x, placeM.z);
    for (const sideM of [-radiusM, radiusM]) {
      boxM.expandByPoint(cornerM.copy(placeM).addScalar(sideM).setY(Math.max(cornerM.y, floorM)));
    }
  }
}
