export type Obstacle = "graphics" | "encoder" | "audio";

/** A failure that the page has its own words for. */
export class CaptureError extends Error {
  override readonly name = "CaptureError";
  readonly obstacle: Obstacle;

  constructor(obstacle: Obstacle, options?: ErrorOptions) {
    super(`Stopped by the ${obstacle}`, options);
    this.obstacle = obstacle;
  }
}
