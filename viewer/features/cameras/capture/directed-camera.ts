import { Vector3 } from "three";
import type { Cue, Poses } from "#client/index.ts";
import type { RuleTable } from "#contract/api/director-rules.ts";
import type { Picture } from "../director/camera-solver.ts";
import { Director } from "../director/director.ts";
import { createSituation, type Place, type Situation } from "../director/motion/situation.ts";
import type { ShotName } from "../director/shots/shots.ts";
import { CueWatch } from "../live-director/cue-watch.ts";
import type { Waypoint } from "../live-director/waypoints.ts";
import { FilmedSubject, locate } from "./filmed-subject.ts";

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
  readonly #subject: FilmedSubject;
  readonly #cues = new CueWatch();
  readonly #targetDrone: Place = { name: "", positionM: new Vector3() };
  /** Unset while there is no subject. */
  #shotAtS: number | undefined;

  constructor(setup: DirectorSetup) {
    const { rules, shot, target, setting } = setup;
    this.#setup = setup;
    this.#subject = new FilmedSubject(setup.subjectIds, setup.droneRadiusM);
    this.#situation = { ...createSituation(), ...setting, subject: this.#subject.subject };
    this.#director = new Director(rules);
    if (!shot) this.#director.mode = "automatic";
    else if (shot !== "targetLock" || target === undefined) this.#director.choose(shot);
    else this.#director.lockOn(typeof target === "number" ? this.#targetDrone : target);
  }

  /** Updates only the subject's motion estimate, for the pre-roll. Returns whether the subject exists. */
  watch(poses: Poses, timeS: number): boolean {
    return this.#subject.watch(poses, timeS);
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
}
