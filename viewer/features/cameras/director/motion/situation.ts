import { Vector3 } from "three";
import { FLAT_GROUND, type Obstacles } from "#scene/viewport/obstacles.ts";

export interface Attitude {
  /** Clockwise from north. */
  headingRad: number;
  /** Nose up. */
  pitchRad: number;
  /** Right side down. */
  rollRad: number;
}

/** What is filmed, in the scene's frame: x east, y up, z south. */
export interface Subject {
  isGroup: boolean;
  positionM: Vector3;
  velocityMps: Vector3;
  accelerationMps2: Vector3;
  /** Unset, it is derived from the motion. */
  attitude?: Attitude;
  /** Half the size of the box around the subject. */
  extentM: Vector3;
}

/** Places are identified by name. The director keeps the object, so it follows a place that moves. */
export interface Place {
  name: string;
  positionM: Vector3;
}

/** The director's input for one frame. The object may be reused for the next. */
export interface Situation {
  subject: Subject;
  pointsOfInterest: readonly Place[];
  /** Those still to come, the next one first. */
  waypoints: readonly Place[];
  /** The audience's eye position. If unset, it is to the south, far enough away to see the subject. */
  seatM?: Vector3;
  /** The names of the cues passed since the last step. */
  cues: readonly string[];
  /** The subject jumped, after a seek or a change of subject. The camera cuts with it. */
  isCut: boolean;
  /** Width over height. */
  aspect: number;
  obstacles: Obstacles;
  reducedMotion: boolean;
}

/** One drone at rest at the origin. */
export function createSubject(): Subject {
  return {
    isGroup: false,
    positionM: new Vector3(),
    velocityMps: new Vector3(),
    accelerationMps2: new Vector3(),
    extentM: new Vector3(0.3, 0.1, 0.3),
  };
}

export function createSituation(): Situation {
  return {
    subject: createSubject(),
    pointsOfInterest: [],
    waypoints: [],
    cues: [],
    isCut: false,
    aspect: 16 / 9,
    obstacles: FLAT_GROUND,
    reducedMotion: false,
  };
}

export function nearestPlace(places: readonly Place[], toM: Vector3): Place | undefined {
  let nearest: Place | undefined;
  for (const place of places) {
    if (!nearest || place.positionM.distanceToSquared(toM) < nearest.positionM.distanceToSquared(toM)) nearest = place;
  }
  return nearest;
}
