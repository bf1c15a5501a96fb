import type { Vector3 } from "three";

/** What a driver reports about its shot. */
export interface Focus {
  /** How far ahead the subject is. */
  distanceM: number;
  /** Nothing nearer than this is drawn. */
  clearM: number;
}

/** Controls the camera in place of the rig. */
export interface CameraDriver {
  /**
   * Only the plan view has this: the ground in view. Its camera is too far up to orbit on from, so the orbit is left as
   * it was, and the pointer does not take the camera back.
   */
  readonly plan?: { targetM: Vector3; rangeM: number };
  /** Positions the camera, and sets the focus. Returns whether to render again. */
  place(nowMs: number, focus: Focus): boolean;
  /** The rig has the camera again, or has lent it to another. */
  onReturned(): void;
}
