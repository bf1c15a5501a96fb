import { Vector3 } from "three";
import type { Poses } from "#client/index.ts";
import { rowOf } from "#contract/stream/attitudes.ts";
import { sceneFromStage } from "#session/swarm/scene-frame.ts";
import { subjectOfGroup } from "../director/group.ts";
import { createSubject } from "../director/motion/situation.ts";
import { subjectOfDrone } from "../live-director/drone-subject.ts";
import { FilmedDrones } from "../tracked/filmed-drones.ts";

/** Works out a director's subject from a show's poses. */
export class FilmedSubject {
  readonly subject = createSubject();
  readonly #ids: readonly number[] | undefined;
  readonly #droneRadiusM: number;
  readonly #drones = new FilmedDrones();
  readonly #pointM = new Vector3();
  #former: { poses: Poses; timeS: number } | undefined;

  /** Without ids, it is the whole swarm. */
  constructor(ids: readonly number[] | undefined, droneRadiusM: number) {
    this.#ids = ids;
    this.#droneRadiusM = droneRadiusM;
  }

  /** Call it with increasing times. Returns whether the subject exists. */
  watch(poses: Poses, timeS: number): boolean {
    const ids = this.#ids ?? poses.ids;
    this.#drones.poses = poses;
    const isThere = ids.length === 1 ? this.#watchDrone(ids[0], timeS) : this.#watchGroup(poses, timeS);
    this.#former = { poses, timeS };
    return isThere;
  }

  #watchDrone(id: number, timeS: number): boolean {
    const flight = this.#drones.flightOf(id, timeS * 1000);
    if (flight) subjectOfDrone(flight, this.#droneRadiusM, this.subject);
    return !!flight;
  }

  #watchGroup(poses: Poses, timeS: number): boolean {
    const { subject } = this;
    const former = this.#former;
    const ids = this.#ids ?? poses.ids;
    const positionsM = new Float32Array(ids.length * 3).fill(NaN);
    const colors = new Uint8Array(ids.length * 4);
    const travelM = new Vector3();
    let travellers = 0;
    for (let index = 0; index < ids.length; index++) {
      const row = locate(poses, ids[index], this.#pointM);
      if (row < 0) continue;
      this.#pointM.toArray(positionsM, index * 3);
      for (let channel = 0; channel < 4; channel++) colors[index * 4 + channel] = poses.colors[row * 4 + channel];
      travelM.add(this.#pointM);
      if (former && locate(former.poses, ids[index], this.#pointM) >= 0) travellers++;
      travelM.sub(this.#pointM);
    }
    subject.velocityMps
      .copy(travelM)
      .multiplyScalar(former && travellers ? 1 / travellers / (timeS - former.timeS) : 0);
    subject.accelerationMps2.setScalar(0);
    return subjectOfGroup({ count: ids.length, positionsM, colors }, subject);
  }
}

/** Returns the drone's row. If it has none, that is −1 and `sceneM` is left as it was. */
export function locate({ ids, positionsCm }: Poses, id: number, sceneM: Vector3): number {
  const row = rowOf(id, ids);
  if (row >= 0) sceneFromStage(positionsCm[row * 3], positionsCm[row * 3 + 1], positionsCm[row * 3 + 2], sceneM);
  return row;
}
