import { type PerspectiveCamera, Quaternion } from "three";

const EASE_PER_S = 6;
const LEVEL = new Quaternion();

/**
 * The orbit rig has no roll and a fixed field of view. This eases out the roll and zoom that a `CameraDriver` leaves
 * behind.
 */
export class CameraHandoff {
  /** The field of view that the camera returns to. */
  readonly usualFovDeg: number;
  readonly #camera: PerspectiveCamera;
  readonly #twist = new Quaternion();
  readonly #twistLeft = new Quaternion();
  #extraFovDeg = 0;
  #shareLeft = 0;

  constructor(camera: PerspectiveCamera) {
    this.#camera = camera;
    this.usualFovDeg = camera.fov;
  }

  /** Call it once the rig has aimed the camera, with the orientation that the driver left. */
  begin(driven: Quaternion): void {
    this.#twist.copy(this.#camera.quaternion).invert().multiply(driven);
    this.#extraFovDeg = this.#camera.fov - this.usualFovDeg;
    this.#shareLeft = 1;
  }

  /** Returns to the usual field of view at once. */
  cut(): void {
    this.#shareLeft = 0;
    this.#camera.fov = this.usualFovDeg;
    this.#camera.updateProjectionMatrix();
  }

  /** Call it each time the rig has aimed the camera. Returns whether it changed anything. */
  ease(elapsedS: number): boolean {
    if (this.#shareLeft === 0) return false;
    this.#shareLeft *= Math.exp(-EASE_PER_S * elapsedS);
    if (this.#shareLeft < 0.002) this.#shareLeft = 0;
    const camera = this.#camera;
    camera.quaternion.multiply(this.#twistLeft.slerpQuaternions(LEVEL, this.#twist, this.#shareLeft));
    camera.fov = this.usualFovDeg + this.#extraFovDeg * this.#shareLeft;
    camera.updateProjectionMatrix();
    return true;
  }
}
