import { Vector3 } from "three";
import type { Cue, Poses } from "#client/index.ts";
import type { RuleTable } from "#contract/api/director-rules.ts";
import { rowOf } from "#contract/stream/attitudes.ts";
import { sceneFromStage } from "#session/swarm/scene-frame.ts";
import type { Picture } from "../director/camera-solver.ts";
import { Director } from "../director/director.ts";
import { subjectOfGroup } from "../director/group.ts";
import { createSituation, type Place, type Situation } from "../director/motion/situation.ts";
import type { ShotName } from "../director/shots/shots.ts";
import { CueWatch } from "../live-director/cue-watch.ts";
import { subjectOfDrone } from "../live-director/drone-subject.ts";
import type { Waypoint } from "../live-director/waypoints.ts";
import { FilmedDrones } from "../tracked/filmed-drones.ts";

/** Everything that determines the camera's path, besides the poses. */
export interface DirectorSetup {
  rules: RuleTable;
  /** A fixed shot for the whole video. If unset, the rules choose. */
  shot: ShotName | undefined;
  /** What a target lock is on: a drone's id, or a place. */
  target: number | Place | undefined;
  /** Unset for the whole swarm. */
  subjectIds: readonly number[] | undefined;
  droneRadiusM: number;
  cues: readonly Cue[];
  waypoints: readonly Waypoint[];
  setting: Pick<Situation, "aspect" | "obstacles" | "pointsOfInterest" | "reducedMotion" | "seatM">;
}

/** Runs a director over a show, in show time. The same setup and poses always give the same camera path. */
export class DirectedCamera {
  readonly #setup: DirectorSetup;
  readonly #director: Director;
  readonly #situation: Situation;
  readonly #drones = new FilmedDrones();
  readonly #cues = new CueWatch();
  readonly #targetDrone: Place = { name: "", positionM: new Vector3() };
  readonly #pointM = new Vector3();
  #former: { poses: Poses; timeS: number } | undefined;
  /** Unset while there is no subject. */
  #shotAtS: number | undefined;

  constructor(setup: DirectorSetup) {
    const { rules, shot, target, setting } = setup;
    this.#setup = setup;
    this.#situation = { ...createSituation(), ...setting };
    this.#director = new Director(rules);
    if (!shot) this.#director.mode = "automatic";
    else if (shot !== "targetLock" || target === undefined) this.#director.choose(shot);
    else this.#director.lockOn(typeof target === "number" ? this.#targetDrone : target);
  }

  /** Updates only the subject's motion estimate, for the pre-roll. Returns whether the subject exists. */
  watch(poses: Poses, timeS: number): boolean {
    const ids = this.#setup.subjectIds ?? poses.ids;
    this.#drones.poses = poses;
    const isThere = ids.length === 1 ? this.#watchDrone(ids[0], timeS) : this.#watchGroup(poses, timeS);
    this.#former = { poses, timeS };
    return isThere;
  }

  /** Undefined while the subject is not in the show. */
  shoot(poses: Poses, timeS: number): Picture | undefined {
    const { cues, waypoints, target } = this.#setup;
    const situation = this.#situation;
    const shotAtS = this.#shotAtS;
    situation.cues = this.#cues.passed(cues, timeS, true);
    this.#shotAtS = this.watch(poses, timeS) ? timeS : undefined;
    if (this.#shotAtS === undefined) return undefined;
    if (typeof target === "number") locate(poses, target, this.#targetDrone.positionM);
    situation.waypoints = waypoints.filter((waypoint) => waypoint.timeS > timeS);
    situation.isCut = shotAtS === undefined;
    return this.#director.step(timeS - (shotAtS ?? timeS), situation);
  }

  #watchDrone(id: number, timeS: number): boolean {
    const flight = this.#drones.flightOf(id, timeS * 1000);
    if (flight) subjectOfDrone(flight, this.#setup.droneRadiusM, this.#situation.subject);
    return !!flight;
  }

  #watchGroup(poses: Poses, timeS: number): boolean {
    const { subject } = this.#situation;
    const former = this.#former;
    const ids = this.#setup.subjectIds ?? poses.ids;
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
function locate({ ids, positionsCm }: Poses, id: number, sceneM: Vector3): number {
  const row = rowOf(id, ids);
  if (row >= 0) sceneFromStage(positionsCm[row * 3], positionsCm[row * 3 + 1], positionsCm[row * 3 + 2], sceneM);
  return row;
}
