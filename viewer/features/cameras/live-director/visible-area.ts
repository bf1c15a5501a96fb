import { MathUtils, Quaternion, Vector3 } from "three";
import type { Picture } from "../director/camera-solver.ts";
import { halfHeightOf } from "../director/motion/framing.ts";

const UP = new Vector3(0, 1, 0);
const EASE_PER_S = 5;
/** The visible area is never taken to be narrower than this fraction of the window. */
const LEAST_SHARE = 0.3;

/** The part of the window that the docks leave free, in which the director frames its shots. */
export class VisibleArea {
  /** As a fraction of the window's width. */
  share = 1;
  /** From −1 at the window's left edge to 1 at its right. */
  #middle = 0;
  #wanted = { share: 1, middle: 0 };
  readonly #pan = new Quaternion();

  /** Follows an element that fills the free part, until the returned function is called. */
  watch(element: Element): () => void {
    const observer = new ResizeObserver(() => {
      const { left, right, width } = element.getBoundingClientRect();
      const share = width / innerWidth;
      this.#wanted = share < LEAST_SHARE ? { share: 1, middle: 0 } : { share, middle: (left + right) / innerWidth - 1 };
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      this.#wanted = { share: 1, middle: 0 };
    };
  }

  /** Resets the pan, so that the next frame starts from the camera's current direction. */
  reset(): void {
    this.#middle = 0;
  }

  /** The shot's rotation, panned so that it is centred in the visible area. The returned object is reused. */
  pan({ quaternion, fovDeg, isInside }: Picture, aspect: number, elapsedS: number): Quaternion {
    this.share = MathUtils.damp(this.share, this.#wanted.share, EASE_PER_S, elapsedS);
    this.#middle = MathUtils.damp(this.#middle, isInside ? 0 : this.#wanted.middle, EASE_PER_S, elapsedS);
    return this.#pan.setFromAxisAngle(UP, Math.atan(this.#middle * halfHeightOf(fovDeg) * aspect)).multiply(quaternion);
  }
}
