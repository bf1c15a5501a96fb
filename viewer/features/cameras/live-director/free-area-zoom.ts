import type { FreeArea } from "#scene/camera/free-area.ts";
import { fovDegOf, halfHeightOf } from "../director/motion/framing.ts";
import { Spring } from "../director/motion/spring.ts";

const LAG_S = 0.3;
/** How far from the middle of the frame the shots put their subject and target. */
const REACH = { group: 1, drone: 0.7 };

/** The director composes for the stage's free area. This widens the lens, so that the picture goes on around it. */
export class FreeAreaZoom {
  readonly #springs = { across: new Spring(LAG_S), up: new Spring(LAG_S) };
  /** The shares of the picture that the director's frame takes. */
  readonly #frame: FreeArea = { across: 1, up: 1 };

  follow(free: FreeArea, isGroup: boolean, elapsedS: number): void {
    for (const axis of ["across", "up"] as const) {
      const share = Math.min(1, free[axis] / REACH[isGroup ? "group" : "drone"]);
      this.#frame[axis] = this.#springs[axis].follow(share, elapsedS);
    }
  }

  directorAspect(cameraAspect: number): number {
    return (cameraAspect * this.#frame.across) / this.#frame.up;
  }

  directorFovDeg(cameraFovDeg: number): number {
    return fovDegOf(halfHeightOf(cameraFovDeg) * this.#frame.up);
  }

  cameraFovDeg(directorFovDeg: number): number {
    return fovDegOf(halfHeightOf(directorFovDeg) / this.#frame.up);
  }
}
