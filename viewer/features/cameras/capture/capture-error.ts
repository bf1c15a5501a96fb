export type Obstacle = "graphics" | "encoder" | "audio" | "scenery";

/** A failure with a translated message in this feature's strings. */
export class CaptureError extends Error {
  override readonly name = "CaptureError";
  readonly obstacle: Obstacle;

  constructor(obstacle: Obstacle, options?: ErrorOptions) {
    super(`Stopped by the ${obstacle}`, options);
    this.obstacle = obstacle;
  }
}
